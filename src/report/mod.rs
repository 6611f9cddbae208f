//! Results as text, CSV, JSON, Markdown and SVG, and saving them safely.
//!
//! A tabular result is a [`Head`], rows that are streamed, and a [`Foot`]. Each format writes what it has a place for.

pub(crate) mod bundle;
mod csv;
pub(crate) mod distribution;
pub(crate) mod experiment;
mod json;
pub(crate) mod markdown;
pub(crate) mod save;
pub(crate) mod svg;
mod text;

use std::borrow::Cow;
use std::io::{self, Write};

pub(crate) use json::write_object;

use crate::error::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Text,
    Csv,
    Json,
    Markdown,
}

#[derive(Clone, Debug)]
pub(crate) enum Value {
    /// Written without quotes in JSON, and with all its digits.
    Number(String),
    Text(String),
    List(Vec<i64>),
    Flag(bool),
    Missing,
}

impl Value {
    pub fn number(number: impl ToString) -> Self {
        Self::Number(number.to_string())
    }

    pub fn text(text: impl ToString) -> Self {
        Self::Text(text.to_string())
    }

    fn plain(&self) -> Cow<'_, str> {
        match self {
            Self::Number(text) | Self::Text(text) => text.into(),
            Self::List(numbers) => crate::text::joined(numbers, " ").into(),
            Self::Flag(flag) => flag.to_string().into(),
            Self::Missing => "".into(),
        }
    }
}

pub(crate) type Fields = Vec<(&'static str, Value)>;

#[derive(Default)]
pub(crate) struct Head {
    /// For people.
    pub lines: Vec<String>,
    /// For JSON.
    pub fields: Fields,
    /// What JSON calls the list of rows.
    pub list: &'static str,
    /// Each name, with the width of its widest value as text.
    pub columns: Vec<(&'static str, usize)>,
}

#[derive(Default)]
pub(crate) struct Foot {
    /// For people, as are the `lines`.
    pub total: Vec<String>,
    pub lines: Vec<String>,
    pub fields: Fields,
}

trait Style {
    fn head(&mut self, out: &mut dyn Write, head: &Head) -> io::Result<()>;
    fn row(&mut self, out: &mut dyn Write, head: &Head, values: &[Value]) -> io::Result<()>;
    fn foot(&mut self, out: &mut dyn Write, head: &Head, foot: &Foot) -> io::Result<()>;
}

impl Format {
    /// Such formats may round and abbreviate; the others never do.
    pub fn is_for_people(self) -> bool {
        matches!(self, Self::Text | Self::Markdown)
    }
}

pub(crate) struct Report<'a> {
    style: Box<dyn Style>,
    head: Head,
    out: &'a mut dyn Write,
}

impl<'a> Report<'a> {
    pub fn begin(out: &'a mut dyn Write, format: Format, head: Head) -> Result<Self> {
        let mut style: Box<dyn Style> = match format {
            Format::Text => Box::new(text::Text),
            Format::Csv => Box::new(csv::Csv),
            Format::Json => Box::new(json::Json::default()),
            Format::Markdown => Box::new(markdown::Markdown),
        };
        style.head(out, &head).map_err(Error::output)?;
        Ok(Self { style, head, out })
    }

    pub fn row(&mut self, values: &[Value]) -> Result<()> {
        self.style
            .row(self.out, &self.head, values)
            .map_err(Error::output)
    }

    pub fn end(mut self, foot: &Foot) -> Result<()> {
        self.style
            .foot(self.out, &self.head, foot)
            .map_err(Error::output)
    }
}
