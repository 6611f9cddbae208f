//! Why a file is not TOML, in words that name what an editor or a paste has done to it.

use crate::error::Error;
use crate::text::{plain_form, shortened};

/// As much of the TOML reader's message as is passed on.
const LONGEST_MESSAGE: usize = 300;
/// What word processors put in place of straight quotes.
const TYPOGRAPHIC_QUOTES: [char; 8] = ['“', '”', '„', '‘', '’', '«', '»', '＂'];
const FENCES: [&str; 2] = ["```", "~~~"];

/// Counted from 1.
pub(super) fn line_at(text: &str, offset: usize) -> usize {
    let before = text.bytes().take(offset);
    let line_breaks = before.filter(|&byte| byte == b'\n').count();
    line_breaks + 1
}

fn line_of(text: &str, error: &toml::de::Error) -> usize {
    line_at(text, error.span().map_or(0, |span| span.start))
}

pub(super) fn syntax_error(text: &str, error: &toml::de::Error) -> Error {
    let line = line_of(text, error);
    let line_text = text.lines().nth(line - 1).unwrap_or("");

    if let Some(fence_line) = fence_to_blame(text, line) {
        let refusal = Error::refused(
            "this is a Markdown code fence (```), which came along with the lesson",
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
        with_cure(&in_plain_words(error))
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
