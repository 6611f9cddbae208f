//! Paragraphs and a pipe table.

use std::io::{self, Write};

use super::{Foot, Head, Style, Value};
use crate::text::{joined, printable};

pub(super) struct Markdown;

/// Text that renders as itself: no tag, link, emphasis, heading or list can start in it.
pub(crate) fn escaped(text: &str) -> String {
    let characters: Vec<char> = printable(text).trim().chars().collect();
    let leading_digits = characters.iter().take_while(|c| c.is_ascii_digit()).count();
    let mut result = String::new();
    for (index, &c) in characters.iter().enumerate() {
        let ends_word = characters.get(index + 1).is_none_or(|next| *next == ' ');
        let opens_list =
            index == 0 && "-+=".contains(c) && !characters.get(1).is_some_and(char::is_ascii_digit)
                || index == leading_digits && index > 0 && ".)".contains(c) && ends_word;
        let opens_address = c == ':' && characters.get(index + 1) == Some(&'/');
        match c {
            '<' => result.push_str("&lt;"),
            '>' => result.push_str("&gt;"),
            '&' => result.push_str("&amp;"),
            _ if "\\`*_[]|#~$".contains(c) || opens_list || opens_address => {
                result.extend(['\\', c])
            }
            _ => result.push(c),
        }
    }
    result
}

fn table_row(out: &mut dyn Write, cells: impl Iterator<Item = impl AsRef<str>>) -> io::Result<()> {
    writeln!(
        out,
        "| {} |",
        joined(cells.map(|cell| escaped(cell.as_ref())), " | ")
    )
}

impl Style for Markdown {
    fn head(&mut self, out: &mut dyn Write, head: &Head) -> io::Result<()> {
        head.lines
            .iter()
            .try_for_each(|line| writeln!(out, "{}\n", escaped(line)))?;
        table_row(out, head.columns.iter().map(|(name, _)| name))?;
        writeln!(out, "|{}", " ---: |".repeat(head.columns.len()))
    }

    fn row(&mut self, out: &mut dyn Write, _: &Head, values: &[Value]) -> io::Result<()> {
        table_row(out, values.iter().map(Value::plain))
    }

    fn foot(&mut self, out: &mut dyn Write, _: &Head, foot: &Foot) -> io::Result<()> {
        if !foot.total.is_empty() {
            table_row(out, foot.total.iter())?;
        }
        foot.lines
            .iter()
            .try_for_each(|line| writeln!(out, "\n{}", escaped(line)))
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
        assert_eq!(
            ["# a", "1. a", "- a", "-3", "1.5"].map(escaped),
            [r"\# a", r"1\. a", r"\- a", "-3", "1.5"]
        );
    }
}
