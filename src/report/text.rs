//! Aligned columns for a terminal.

use std::io::{self, Write};

use super::{Foot, Head, Style, Value};
use crate::text::printable;

pub(super) struct Text;

fn aligned(
    out: &mut dyn Write,
    head: &Head,
    cells: impl Iterator<Item = impl AsRef<str>>,
) -> io::Result<()> {
    let mut line = String::new();
    for ((name, width), cell) in head.columns.iter().zip(cells) {
        let padding = name
            .len()
            .max(*width)
            .saturating_sub(cell.as_ref().chars().count());
        line.extend(std::iter::repeat_n(' ', padding));
        line.extend([cell.as_ref(), "  "]);
    }
    writeln!(out, "{}", line.trim_end())
}

impl Style for Text {
    fn head(&mut self, out: &mut dyn Write, head: &Head) -> io::Result<()> {
        head.lines
            .iter()
            .try_for_each(|line| writeln!(out, "{}", printable(line)))?;
        writeln!(out)?;
        aligned(out, head, head.columns.iter().map(|(name, _)| name))
    }

    fn row(&mut self, out: &mut dyn Write, head: &Head, values: &[Value]) -> io::Result<()> {
        aligned(out, head, values.iter().map(Value::plain))
    }

    fn foot(&mut self, out: &mut dyn Write, head: &Head, foot: &Foot) -> io::Result<()> {
        if !foot.total.is_empty() {
            aligned(out, head, foot.total.iter())?;
        }
        if !foot.lines.is_empty() {
            writeln!(out)?;
        }
        foot.lines
            .iter()
            .try_for_each(|line| writeln!(out, "{}", printable(line)))
    }
}
