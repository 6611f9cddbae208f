//! Aligned columns for a terminal.

use std::io::{self, Write};
use std::iter::repeat_n;

use unicode_width::UnicodeWidthStr;

use super::{Foot, FormatWriter, Head, Value};
use crate::text::printable;

const COLUMN_GAP: &str = "  ";

pub(super) struct TextWriter;

impl FormatWriter for TextWriter {
    fn head(&mut self, out: &mut dyn Write, head: &Head) -> io::Result<()> {
        write_lines(out, &head.lines)?;
        writeln!(out)?;
        write_aligned(out, head, head.column_names())
    }

    fn row(&mut self, out: &mut dyn Write, head: &Head, values: &[Value]) -> io::Result<()> {
        write_aligned(out, head, values.iter().map(Value::plain))
    }

    fn foot(&mut self, out: &mut dyn Write, head: &Head, foot: &Foot) -> io::Result<()> {
        if !foot.total.is_empty() {
            write_aligned(out, head, foot.total.iter())?;
        }

        if !foot.lines.is_empty() {
            writeln!(out)?;
            write_lines(out, &foot.lines)?;
        }
        Ok(())
    }
}

fn write_lines(out: &mut dyn Write, lines: &[String]) -> io::Result<()> {
    for line in lines {
        writeln!(out, "{}", printable(line))?;
    }
    Ok(())
}

/// Each cell at the right of its column.
fn write_aligned(
    out: &mut dyn Write,
    head: &Head,
    cells: impl Iterator<Item = impl AsRef<str>>,
) -> io::Result<()> {
    let mut line = String::new();
    for (column, cell) in head.columns.iter().zip(cells) {
        let cell = cell.as_ref();
        let padding = column.width.saturating_sub(cell.width());

        line.extend(repeat_n(' ', padding));
        line.push_str(cell);
        line.push_str(COLUMN_GAP);
    }
    writeln!(out, "{}", line.trim_end())
}
