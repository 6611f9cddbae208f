//! What a user can say about a sheet, where the sheet itself leaves doubt.

use std::fmt::Display;

use encoding_rs::Encoding;
use strum::{Display, IntoStaticStr, VariantArray};

use crate::error::{Error, Result};
use crate::text::listed;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Layout {
    Tally,
    Groups,
    Strokes,
    Pairs,
    Rolls,
    Digits,
    Dice,
}

/// Which way the lines of a table run: its sums, its counts, or the faces of one die.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Direction {
    Down,
    Across,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Options {
    pub sheet: Option<String>,
    pub encoding: Option<&'static Encoding>,
    pub layout: Option<Layout>,
    pub direction: Option<Direction>,
    pub columns: Option<String>,
    pub rows: Option<String>,
    /// The text answers a request for counts, so a line that is one count short or over is not
    /// taken for rolls.
    pub expects_counts: bool,
}

impl Layout {
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Tally => "a count for each sum",
            Self::Groups => "a line of counts for each group",
            Self::Strokes => "a tally in which 111 is three rolls",
            Self::Pairs => "a grid with a count for each pair of faces",
            Self::Rolls => "every cell a roll",
            Self::Digits => "every digit a roll",
            Self::Dice => "every row a roll, with a column for each die",
        }
    }

    /// Whether its cells say how often something came up, and not what came up.
    pub fn holds_counts(self) -> bool {
        !matches!(self, Self::Rolls | Self::Digits | Self::Dice)
    }
}

impl Direction {
    pub fn turned(self) -> Self {
        match self {
            Self::Down => Self::Across,
            Self::Across => Self::Down,
        }
    }
}

impl Options {
    /// As they are typed: `--layout rolls --columns 3`.
    pub fn as_flags(&self) -> String {
        let flags = [
            ("sheet", self.sheet.clone()),
            ("encoding", self.encoding.map(|it| it.name().to_lowercase())),
            ("layout", self.layout.map(|it| it.to_string())),
            ("direction", self.direction.map(|it| it.to_string())),
            ("columns", self.columns.clone()),
            ("rows", self.rows.clone()),
        ];

        let mut typed = Vec::new();
        for (name, value) in flags {
            let quote = if value.as_ref().is_some_and(|it| it.contains(' ')) {
                "\""
            } else {
                ""
            };
            typed.extend(value.map(|value| format!("--{name} {quote}{value}{quote}")));
        }
        typed.join(" ")
    }
}

/// Takes the flags of `dicesum check` off the end of a typed tally. Of two alike, the later counts.
pub(crate) fn without_flags(mut text: &str) -> Result<(&str, Options)> {
    let mut options = Options::default();

    while let Some((before, flag)) = text.rsplit_once("--")
        && let Some((name, value)) = flag.trim().split_once([' ', '='])
    {
        let value = value.trim().trim_matches('"');
        match name {
            "layout" => _ = options.layout.get_or_insert(one_of(name, value)?),
            "direction" => _ = options.direction.get_or_insert(one_of(name, value)?),
            "encoding" => _ = options.encoding.get_or_insert(encoding_named(value)?),
            "columns" => _ = options.columns.get_or_insert(value.to_owned()),
            "rows" => _ = options.rows.get_or_insert(value.to_owned()),
            "sheet" => _ = options.sheet.get_or_insert(value.to_owned()),
            _ => break,
        }
        text = before;
    }
    Ok((text, options))
}

fn one_of<T: Copy + Display + VariantArray>(flag: &str, name: &str) -> Result<T> {
    let is_named = |it: &T| it.to_string().eq_ignore_ascii_case(name);
    let cure = || format!("use {}", listed(T::VARIANTS, "or"));
    let found = T::VARIANTS.iter().copied().find(is_named);
    found.ok_or_else(|| Error::refused(format!("there is no {flag} \"{name}\""), cure()))
}

pub(crate) fn encoding_named(label: &str) -> Result<&'static Encoding> {
    let cure = "use a name such as utf-8, utf-16le, gbk, shift_jis or windows-1252";
    let found = Encoding::for_label_no_replacement(label.as_bytes());
    found.ok_or_else(|| Error::refused(format!("there is no encoding \"{label}\""), cure))
}
