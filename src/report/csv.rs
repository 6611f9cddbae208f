//! A header and rows. Cells hold only numbers and our own words, never a user's text, so none needs quoting.

use std::io::{self, Write};

use super::{Foot, Head, Style, Value};
use crate::text::joined;

pub(super) struct Csv;

impl Style for Csv {
    fn head(&mut self, out: &mut dyn Write, head: &Head) -> io::Result<()> {
        writeln!(
            out,
            "{}",
            joined(head.columns.iter().map(|(name, _)| name), ",")
        )
    }

    fn row(&mut self, out: &mut dyn Write, _: &Head, values: &[Value]) -> io::Result<()> {
        for (index, value) in values.iter().enumerate() {
            out.write_all(value.plain().as_bytes())?;
            out.write_all(if index + 1 < values.len() {
                b","
            } else {
                b"\n"
            })?;
        }
        Ok(())
    }

    fn foot(&mut self, _: &mut dyn Write, _: &Head, _: &Foot) -> io::Result<()> {
        Ok(())
    }
}
