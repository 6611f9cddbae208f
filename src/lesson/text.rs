//! A lesson's prose: finding the placeholders in it, and making it one paragraph.

use unicode_width::UnicodeWidthStr;

use crate::error::{Error, Result};
use crate::text::{joined, printable, shortened};

/// As much of a placeholder as an error quotes.
const LONGEST_QUOTE: usize = 40;

/// What stands before a figure that is rounded, and all that can stand in for it.
pub(super) const ABOUT: &str = "about ";
const HEDGES: [&str; 5] = [ABOUT, "roughly ", "around ", "approximately ", "≈ "];

/// Line breaks and runs of blanks become single spaces.
pub(super) fn single_spaced(text: &str) -> String {
    joined(text.split_whitespace(), " ")
}

pub(super) fn one_paragraph(text: &str, limit: usize) -> Result<String> {
    let paragraph = printable(&single_spaced(text));

    let width = paragraph.width();
    if width == 0 {
        return Err(Error::refused("this text is empty", "write a few words"));
    }
    if width > limit {
        return Err(Error::refused(
            format!("this text has {width} characters, past the limit of {limit}"),
            "shorten it, or split the step in two",
        ));
    }
    Ok(paragraph)
}

/// Replaces each `{placeholder}` by its figure. A doubled brace is a plain one.
pub(super) fn fill_placeholders(
    text: &str,
    mut figure_for: impl FnMut(&str) -> Result<String>,
) -> Result<String> {
    let mut filled = String::new();
    let mut rest = text;
    while let Some(brace) = rest.find(['{', '}']) {
        filled.push_str(&rest[..brace]);
        rest = &rest[brace..];

        if rest.starts_with("{{") || rest.starts_with("}}") {
            filled.push_str(&rest[..1]);
            rest = &rest[2..];
            continue;
        }

        let end = closing_brace(rest)?;
        let placeholder = rest[1..end].trim();
        let figure = figure_for(placeholder).map_err(|error| blame(placeholder, error))?;
        // Its author may have said so already.
        let is_hedged = HEDGES.iter().any(|it| filled.to_lowercase().ends_with(it));
        filled.push_str(
            figure
                .strip_prefix(ABOUT)
                .filter(|_| is_hedged)
                .unwrap_or(&figure),
        );
        rest = &rest[end + 1..];
    }

    filled.push_str(rest);
    Ok(filled)
}

/// Where the brace closes that `text` starts with. Braces nest, since `d{1,2,2}` has its own.
fn closing_brace(text: &str) -> Result<usize> {
    let mut depth = 0;
    for (position, character) in text.char_indices() {
        match character {
            '{' => depth += 1,
            '}' if depth == 0 => break,
            '}' if depth == 1 => return Ok(position),
            '}' => depth -= 1,
            _ => {}
        }
    }

    Err(Error::refused(
        "a brace has no partner",
        "close the placeholder, or write {{ or }} for a plain brace",
    ))
}

fn blame(placeholder: &str, error: Error) -> Error {
    let quote = shortened(placeholder, LONGEST_QUOTE);
    error.within(format!("in {{{quote}}}"))
}
