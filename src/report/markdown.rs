//! Paragraphs and a pipe table.

use std::io::{self, Write};

use super::{Foot, FormatWriter, Head, Value};
use crate::text::printable;

/// These can start markup wherever they stand.
const MARKUP: &str = "\\`*_[]|#~$";

pub(super) struct MarkdownWriter;

impl FormatWriter for MarkdownWriter {
    fn head(&mut self, out: &mut dyn Write, head: &Head) -> io::Result<()> {
        for line in &head.lines {
            writeln!(out, "{}\n", escaped(line))?;
        }

        write_table_row(out, head.column_names())?;
        let right_aligned = " ---: |".repeat(head.columns.len());
        writeln!(out, "|{right_aligned}")
    }

    fn row(&mut self, out: &mut dyn Write, _: &Head, values: &[Value]) -> io::Result<()> {
        write_table_row(out, values.iter().map(Value::plain))
    }

    fn foot(&mut self, out: &mut dyn Write, _: &Head, foot: &Foot) -> io::Result<()> {
        if !foot.total.is_empty() {
            write_table_row(out, foot.total.iter())?;
        }

        for line in &foot.lines {
            writeln!(out, "\n{}", escaped(line))?;
        }
        Ok(())
    }
}

fn write_table_row(
    out: &mut dyn Write,
    cells: impl Iterator<Item = impl AsRef<str>>,
) -> io::Result<()> {
    for cell in cells {
        write!(out, "| {} ", escaped(cell.as_ref()))?;
    }
    writeln!(out, "|")
}

/// Text that renders as itself: no tag, link, emphasis, heading or list can start in it.
pub(crate) fn escaped(text: &str) -> String {
    let text = printable(text);
    let text = text.trim();
    let list_marker = list_marker_position(text);

    let mut result = String::new();
    for (position, character) in text.char_indices() {
        let opens_list = list_marker == Some(position);
        let opens_address = text[position..].starts_with(":/");
        if MARKUP.contains(character) || opens_list || opens_address {
            result.push('\\');
        }

        match character {
            '<' => result.push_str("&lt;"),
            '>' => result.push_str("&gt;"),
            '&' => result.push_str("&amp;"),
            _ => result.push(character),
        }
    }
    result
}

/// Where the character stands that would make `text` an item of a list, or a heading's underline.
fn list_marker_position(text: &str) -> Option<usize> {
    if let Some(after_sign) = text.strip_prefix(['-', '+', '=']) {
        let is_signed_number = after_sign.starts_with(|c: char| c.is_ascii_digit());
        return if is_signed_number { None } else { Some(0) };
    }

    let after_digits = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = text.len() - after_digits.len();
    let after_marker = after_digits.strip_prefix(['.', ')'])?;
    let ends_word = after_marker.is_empty() || after_marker.starts_with(' ');
    if digits > 0 && ends_word {
        Some(digits)
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::escaped;

    #[test]
    fn markup_stays_text() {
        assert_eq!(
            escaped("<b>[a](http://x)|2*d6*3"),
            r"&lt;b&gt;\[a\](http\://x)\|2\*d6\*3"
        );
    }

    #[test]
    fn no_heading_or_list_can_start() {
        assert_eq!(escaped("# a"), r"\# a");
        assert_eq!(escaped("1. a"), r"1\. a");
        assert_eq!(escaped("- a"), r"\- a");
    }

    #[test]
    fn numbers_are_left_alone() {
        assert_eq!(escaped("-3"), "-3");
        assert_eq!(escaped("1.5"), "1.5");
    }
}
