//! The lesson file, version 1. Teachers keep these for years: keys may be added, but none may change its meaning.

use serde::Deserialize;
use toml::Spanned;

use crate::chart::{Axis, Mode};
use crate::error::{Error, Result};
use crate::scene::{Pane, View};

const VERSION: i64 = 1;

#[derive(Deserialize)]
struct Versioned {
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
    pub pane: Option<Spanned<Pane>>,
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

/// The text of a lesson file, for naming lines.
#[derive(Clone, Copy)]
pub(super) struct Source<'a>(pub &'a str);

impl Source<'_> {
    fn line_of(self, offset: usize) -> usize {
        1 + self
            .0
            .bytes()
            .take(offset)
            .filter(|byte| *byte == b'\n')
            .count()
    }

    pub fn blame<T>(self, value: &Spanned<T>, error: Error) -> Error {
        error.within(format_args!("line {}", self.line_of(value.span().start)))
    }

    fn syntax_error(self, error: &toml::de::Error) -> Error {
        let line = self.line_of(error.span().map_or(0, |span| span.start));
        let content = self.0.lines().nth(line - 1).unwrap_or("");
        let value = content
            .split_once('=')
            .map_or(content, |(_, value)| value)
            .trim();
        let curly = ['“', '”', '„', '‘', '’', '«', '»', '＂'];
        let message = crate::text::shortened(error.message().lines().next().unwrap_or(""), 300)
            .replace("expected i64", "expected a whole number, without quotes")
            .replace("expected u64", "expected a whole number, without quotes")
            .replace("field", "key")
            .replace("variant", "value");
        let error = match message.split_once(", expected ") {
            _ if value.starts_with(curly) || value.ends_with(curly) => Error::refused(
                "typographic quotes (“ ”) cannot enclose text",
                "type straight quotes (\"), and turn off smart quotes in the editor",
            ),
            Some((cause, expected))
                if cause.starts_with("unknown") || cause.starts_with("invalid type") =>
            {
                Error::refused(cause, format!("use {expected}"))
            }
            _ if message.starts_with("missing key") => Error::refused(
                message,
                "add it; a lesson needs a title, and each [[step]] an explain",
            ),
            _ => Error::refused(
                format!("this is not valid TOML: {message}"),
                "write key = \"text\" on each line, and [[step]] before each step",
            ),
        };
        error.within(format_args!("line {line}"))
    }

    /// The version is read first, so that a newer file is called that and not blamed for its new keys.
    pub fn parse(self) -> Result<LessonFile> {
        match toml::from_str::<Versioned>(self.0)
            .map_err(|error| self.syntax_error(&error))?
            .format
        {
            None => Err(Error::refused(
                "line 1: the lesson does not state its format",
                format!("begin the file with format = {VERSION}"),
            )),
            Some(format) if *format.get_ref() > VERSION => {
                let cause = format!(
                    "format {} is newer than this dicesum, which reads format {VERSION}",
                    format.get_ref()
                );
                Err(self.blame(&format, Error::refused(cause, "install a newer dicesum")))
            }
            Some(format) if *format.get_ref() < VERSION => Err(self.blame(
                &format,
                Error::refused(
                    "there is no such format",
                    format!("write format = {VERSION}"),
                ),
            )),
            Some(_) => toml::from_str(self.0).map_err(|error| self.syntax_error(&error)),
        }
    }
}
