//! The lesson file, version 1.
//!
//! Teachers keep these for years: keys may be added, but none may change its meaning.

use std::str::FromStr;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;

use crate::chart::{Axis, Mode};
use crate::dice::Dice;
use crate::error::{Error, Result};
use crate::scene::View;
use crate::text::shortened;

const VERSION: i64 = 1;
/// As much of the TOML reader's message as is passed on.
const LONGEST_MESSAGE: usize = 300;
/// What word processors put in place of straight quotes.
const TYPOGRAPHIC_QUOTES: [char; 8] = ['“', '”', '„', '‘', '’', '«', '»', '＂'];

/// The one key that files of every version have.
#[derive(Deserialize)]
struct VersionOnly {
    format: Option<Spanned<i64>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LessonFile {
    #[serde(rename = "format")]
    _format: i64,
    pub title: Spanned<String>,
    /// For the steps that name none.
    pub dice: Option<Spanned<String>>,
    #[serde(default, rename = "step")]
    pub steps: Vec<Spanned<StepEntry>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StepEntry {
    pub ask: Option<Spanned<String>>,
    pub explain: Spanned<String>,
    pub dice: Option<Spanned<String>>,
    pub view: Option<View>,
    pub pane: Option<Spanned<String>>,
    pub select: Option<Spanned<toml::Value>>,
    #[serde(default)]
    pub show: Mode,
    pub axis: Option<Spanned<Axis>>,
    #[serde(default)]
    pub normal: bool,
    pub compare: Option<Spanned<String>>,
    pub freeze: Option<Spanned<String>>,
    pub seed: Option<u64>,
    pub rolls: Option<Spanned<u64>>,
    pub tally: Option<Spanned<toml::Value>>,
}

/// The text of a lesson file, which knows the line that each value came from.
#[derive(Clone, Copy)]
pub(super) struct LessonSource<'a> {
    text: &'a str,
}

impl<'a> LessonSource<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text }
    }

    /// The version comes first, so that a newer file is not blamed for its new keys.
    pub fn parse(self) -> Result<LessonFile> {
        self.check_version()?;
        self.deserialize()
    }

    pub fn notation_in<T: FromStr<Err = Error>>(self, text: &Spanned<String>) -> Result<T> {
        let parsed = text.get_ref().parse();
        parsed.map_err(|error| self.blame(text, error))
    }

    pub fn dice_in(self, optional_key: &Option<Spanned<String>>) -> Result<Option<Dice>> {
        match optional_key {
            Some(text) => Ok(Some(self.notation_in(text)?)),
            None => Ok(None),
        }
    }

    /// Puts the line of `value` before `error`.
    pub fn blame<T>(self, value: &Spanned<T>, error: Error) -> Error {
        let line = self.line_at(value.span().start);
        error.within(format_args!("line {line}"))
    }

    fn check_version(self) -> Result<()> {
        let VersionOnly { format } = self.deserialize()?;
        let Some(format) = format else {
            return Err(Error::refused(
                "line 1: the lesson does not state its format",
                format!("begin the file with format = {VERSION}"),
            ));
        };

        let version = *format.get_ref();
        if version > VERSION {
            let cause = format!(
                "format {version} is newer than this dicesum, which reads format {VERSION}"
            );
            let error = Error::refused(cause, "install a newer dicesum");
            return Err(self.blame(&format, error));
        }
        if version < VERSION {
            let cure = format!("write format = {VERSION}");
            let error = Error::refused("there is no such format", cure);
            return Err(self.blame(&format, error));
        }
        Ok(())
    }

    fn deserialize<T: DeserializeOwned>(self) -> Result<T> {
        toml::from_str(self.text).map_err(|error| self.syntax_error(&error))
    }

    fn syntax_error(self, error: &toml::de::Error) -> Error {
        let offset = error.span().map_or(0, |span| span.start);
        let line = self.line_at(offset);
        let line_text = self.text.lines().nth(line - 1).unwrap_or("");

        let refusal = if has_typographic_quotes(line_text) {
            Error::refused(
                "typographic quotes (“ ”) cannot enclose text",
                "type straight quotes (\"), and turn off smart quotes in the editor",
            )
        } else {
            with_cure(&in_plain_words(error))
        };
        refusal.within(format_args!("line {line}"))
    }

    /// Counted from 1.
    fn line_at(self, offset: usize) -> usize {
        let before = self.text.bytes().take(offset);
        let line_breaks = before.filter(|&byte| byte == b'\n').count();
        line_breaks + 1
    }
}

/// Whether they stand where the quotes of a value belong.
fn has_typographic_quotes(line: &str) -> bool {
    let value = match line.split_once('=') {
        Some((_key, value)) => value.trim(),
        None => line.trim(),
    };
    value.starts_with(TYPOGRAPHIC_QUOTES) || value.ends_with(TYPOGRAPHIC_QUOTES)
}

/// The TOML reader's message, without the words of Rust.
fn in_plain_words(error: &toml::de::Error) -> String {
    let first_line = error.message().lines().next().unwrap_or("");
    shortened(first_line, LONGEST_MESSAGE)
        .replace("expected i64", "expected a whole number, without quotes")
        .replace("expected u64", "expected a whole number, without quotes")
        .replace("field", "key")
        .replace("variant", "value")
}

fn with_cure(message: &str) -> Error {
    if let Some((cause, expected)) = message.split_once(", expected ")
        && (cause.starts_with("unknown") || cause.starts_with("invalid type"))
    {
        return Error::refused(cause, format!("use {expected}"));
    }

    if message.starts_with("missing key") {
        let cure = "add it; a lesson needs a title, and each [[step]] an explain";
        return Error::refused(message, cure);
    }

    Error::refused(
        format!("this is not valid TOML: {message}"),
        "write key = \"text\" on each line, and [[step]] before each step",
    )
}
