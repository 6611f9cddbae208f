//! Results as text, CSV, JSON, Markdown and SVG.
//!
//! A tabular result is a [`Head`], rows that are streamed, and a [`Foot`]. Each format writes what
//! it has a place for.

pub(crate) mod bundle;
mod csv;
pub(crate) mod distribution;
pub(crate) mod estimates;
pub(crate) mod events;
pub(crate) mod experiment;
mod json;
pub(crate) mod listing;
pub(crate) mod markdown;
mod parallel;
pub(crate) mod svg;
mod text;
pub(crate) mod verdicts;

use std::borrow::Cow;
use std::io::{self, Write};

pub(crate) use json::write_object;

use crate::error::{Error, Result};
use crate::number::Label;
use crate::text::joined;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Text,
    Csv,
    Json,
    Markdown,
}

impl Format {
    /// Such formats may round and abbreviate; the others never do.
    pub fn is_for_people(self) -> bool {
        matches!(self, Self::Text | Self::Markdown)
    }

    fn writer(self) -> Box<dyn FormatWriter> {
        match self {
            Self::Text => Box::new(text::TextWriter),
            Self::Csv => Box::new(csv::CsvWriter),
            Self::Json => Box::new(json::JsonWriter::default()),
            Self::Markdown => Box::new(markdown::MarkdownWriter),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Value {
    /// Written without quotes in JSON, and with all its digits.
    Number(String),
    Text(String),
    List(Vec<Value>),
    Flag(bool),
    /// Only JSON has a place for these two.
    Object(Vec<JsonField>),
    Several(Vec<Value>),
    Missing,
}

impl From<Label> for Value {
    fn from(label: Label) -> Self {
        match label {
            Label::Amount(amount) => Self::Number(amount.for_programs()),
            Label::Name(name) => Self::text(name),
        }
    }
}

impl Value {
    pub fn number(number: impl ToString) -> Self {
        Self::Number(number.to_string())
    }

    pub fn text(text: impl ToString) -> Self {
        Self::Text(text.to_string())
    }

    /// As every format but JSON writes it.
    fn plain(&self) -> Cow<'_, str> {
        match self {
            Self::Number(text) | Self::Text(text) => text.into(),
            Self::List(items) => joined(items.iter().map(Self::plain), " ").into(),
            Self::Flag(flag) => flag.to_string().into(),
            Self::Object(_) | Self::Several(_) | Self::Missing => "".into(),
        }
    }
}

/// A member of a JSON object: its name and its value.
pub(crate) type JsonField = (&'static str, Value);

pub(crate) struct ReportColumn {
    name: String,
    /// In characters, where columns are aligned.
    width: usize,
}

impl ReportColumn {
    /// A column as wide as its name.
    pub fn named(name: impl Into<String>) -> Self {
        let name = name.into();
        Self {
            width: name.chars().count(),
            name,
        }
    }

    /// Rows are streamed, so the width of their values must be told beforehand.
    pub fn with_room_for(mut self, characters: usize) -> Self {
        self.width = self.width.max(characters);
        self
    }
}

#[derive(Default)]
pub(crate) struct Head {
    /// For people.
    pub lines: Vec<String>,
    pub fields: Vec<JsonField>,
    /// What JSON calls the list of rows.
    pub list_name: &'static str,
    pub columns: Vec<ReportColumn>,
}

impl Head {
    fn column_names(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().map(|column| column.name.as_str())
    }
}

#[derive(Default)]
pub(crate) struct Foot {
    /// A last row, for people.
    pub total: Vec<String>,
    /// For people.
    pub lines: Vec<String>,
    pub fields: Vec<JsonField>,
}

trait FormatWriter {
    fn head(&mut self, out: &mut dyn Write, head: &Head) -> io::Result<()>;
    fn row(&mut self, out: &mut dyn Write, head: &Head, values: &[Value]) -> io::Result<()>;
    fn foot(&mut self, out: &mut dyn Write, head: &Head, foot: &Foot) -> io::Result<()>;
}

/// A tabular result that is being written.
pub(crate) struct Report<'a> {
    writer: Box<dyn FormatWriter>,
    head: Head,
    out: &'a mut dyn Write,
}

impl<'a> Report<'a> {
    pub fn begin(out: &'a mut dyn Write, format: Format, head: Head) -> Result<Self> {
        let mut writer = format.writer();
        writer.head(out, &head).map_err(Error::output)?;
        Ok(Self { writer, head, out })
    }

    pub fn row(&mut self, values: &[Value]) -> Result<()> {
        self.writer
            .row(self.out, &self.head, values)
            .map_err(Error::output)
    }

    pub fn end(mut self, foot: &Foot) -> Result<()> {
        self.writer
            .foot(self.out, &self.head, foot)
            .map_err(Error::output)
    }
}
