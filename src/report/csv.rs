//! A header and rows.
//!
//! No cell needs quoting: a user's text comes only as names, which begin with a letter and hold no
//! separator or quotation mark.

use std::io::{self, Write};

use super::{Foot, FormatWriter, Head, Value};
use crate::text::joined;

pub(super) struct CsvWriter;

impl FormatWriter for CsvWriter {
    fn head(&mut self, out: &mut dyn Write, head: &Head) -> io::Result<()> {
        writeln!(out, "{}", joined(head.column_names(), ","))
    }

    fn row(&mut self, out: &mut dyn Write, _: &Head, values: &[Value]) -> io::Result<()> {
        for (index, value) in values.iter().enumerate() {
            if index > 0 {
                out.write_all(b",")?;
            }
            out.write_all(value.plain().as_bytes())?;
        }
        out.write_all(b"\n")
    }

    fn foot(&mut self, _: &mut dyn Write, _: &Head, _: &Foot) -> io::Result<()> {
        Ok(())
    }
}
