//! A teacher's TOML file: its format number, the line of each value, and in plain words what an editor
//! or a paste has done to it.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;

use crate::error::{Error, Result};
use crate::text::{plain_form, shortened};

/// As much of the TOML reader's message as is passed on.
const LONGEST_MESSAGE: usize = 300;
/// What word processors put in place of straight quotes.
const TYPOGRAPHIC_QUOTES: [char; 8] = ['“', '”', '„', '‘', '’', '«', '»', '＂'];
const FENCES: [&str; 2] = ["```", "~~~"];

pub(crate) struct FileKind {
    pub noun: &'static str,
    pub newest_format: i64,
    /// What it has a list of.
    pub item: &'static str,
    /// The keys that it cannot do without.
    pub needs: &'static str,
}

#[derive(Clone, Copy)]
pub(crate) struct TomlFile<'a> {
    pub text: &'a str,
    pub kind: &'static FileKind,
}

/// The one key that files of every version have.
#[derive(Deserialize)]
struct VersionOnly {
    format: Option<Spanned<i64>>,
}

impl TomlFile<'_> {
    /// Puts the line of `value` before `error`.
    pub fn blame<T>(self, value: &Spanned<T>, error: Error) -> Error {
        error.within(format_args!("line {}", self.line_of(value)))
    }

    pub fn line_of<T>(self, value: &Spanned<T>) -> usize {
        line_at(self.text, value.span().start)
    }

    pub fn check_version(self) -> Result<()> {
        let newest = self.kind.newest_format;
        let VersionOnly { format } = self.deserialize()?;
        let Some(format) = format else {
            return Err(Error::refused(
                format!("line 1: the {} does not state its format", self.kind.noun),
                format!("begin the file with format = {newest}"),
            ));
        };

        let version = *format.get_ref();
        if version > newest {
            let cause = format!(
                "format {version} is newer than this dicesum, which reads up to format {newest}"
            );
            let error = Error::refused(cause, "install a newer dicesum");
            return Err(self.blame(&format, error));
        }
        if version < 1 {
            let cure = format!("write format = {newest}");
            let error = Error::refused("there is no such format", cure);
            return Err(self.blame(&format, error));
        }
        Ok(())
    }

    pub fn deserialize<T: DeserializeOwned>(self) -> Result<T> {
        toml::from_str(self.text).map_err(|error| syntax_error(self.text, self.kind, &error))
    }
}

/// Counted from 1.
fn line_at(text: &str, offset: usize) -> usize {
    let before = text.bytes().take(offset);
    let line_breaks = before.filter(|&byte| byte == b'\n').count();
    line_breaks + 1
}

fn line_of(text: &str, error: &toml::de::Error) -> usize {
    line_at(text, error.span().map_or(0, |span| span.start))
}

fn syntax_error(text: &str, kind: &FileKind, error: &toml::de::Error) -> Error {
    let line = line_of(text, error);
    let line_text = text.lines().nth(line - 1).unwrap_or("");

    if let Some(fence_line) = fence_to_blame(text, line) {
        let refusal = Error::refused(
            format!(
                "this is a Markdown code fence (```), which came along with the {}",
                kind.noun
            ),
            "delete the fence lines, and any text before the first and after the last",
        );
        return refusal.within(format_args!("line {fence_line}"));
    }

    let refusal = if let Some(refusal) = odd_space(text, line) {
        refusal
    } else if has_typographic_quotes(line_text) {
        Error::refused(
            "typographic quotes (“ ”) cannot enclose text",
            "type straight quotes (\"), and turn off smart quotes in the editor",
        )
    } else {
        with_cure(&in_plain_words(error), kind)
    };
    refusal.within(format_args!("line {line}"))
}

/// The faulty line if it is a fence, or else a fence that comes before the lesson begins.
fn fence_to_blame(text: &str, faulty_line: usize) -> Option<usize> {
    let mut has_begun = false;
    for (number, line) in (1..).zip(text.lines()) {
        let line = line.trim_start();
        let is_fence = FENCES.iter().any(|fence| line.starts_with(fence));
        if is_fence && (number == faulty_line || !has_begun) {
            return Some(number);
        }
        has_begun |= line.starts_with("format") || line.starts_with("title");
    }
    None
}

/// Such spaces are welcome inside quotes, so one is blamed only if the line is sound without them.
fn odd_space(text: &str, faulty_line: usize) -> Option<Error> {
    let is_odd = |character: char| !character.is_ascii() && plain_form(character) == ' ';
    let line = text.lines().nth(faulty_line - 1)?;
    let column = line.chars().position(is_odd)?;

    let mended = |text: &str| text.replace(is_odd, " ");
    let fails_here = |text: &str| {
        let parsed = text.parse::<toml::Table>();
        parsed.is_err_and(|error| line_of(text, &error) == faulty_line)
    };
    if !fails_here(text) || fails_here(&mended(text)) {
        return None;
    }

    let character = line.chars().nth(column)?;
    let name = match character {
        '\u{a0}' | '\u{202f}' | '\u{2007}' => "a no-break space",
        '\u{3000}' => "a full-width space",
        _ if character.is_whitespace() => "a typographic space",
        _ => "an invisible mark",
    };
    Some(Error::refused(
        format!(
            "column {} has {name} (U+{:04X}), as pasted text often does",
            column + 1,
            u32::from(character)
        ),
        "delete each one that is outside quotes, and type an ordinary space in its place",
    ))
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

fn with_cure(message: &str, kind: &FileKind) -> Error {
    if let Some((cause, expected)) = message.split_once(", expected ")
        && (cause.starts_with("unknown") || cause.starts_with("invalid type"))
    {
        let cure = match (cause, expected) {
            ("invalid type: map", "a sequence") => {
                format!("write [[{}]], with two brackets on each side", kind.item)
            }
            _ => format!("use {expected}"),
        };
        return Error::refused(cause, cure);
    }

    if message.starts_with("missing key") {
        let cure = format!("add it; {}", kind.needs);
        return Error::refused(message, cure);
    }

    Error::refused(
        format!("this is not valid TOML: {message}"),
        format!(
            "write key = \"text\" on each line, and [[{0}]] before each {0}",
            kind.item
        ),
    )
}
