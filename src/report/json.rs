//! One object, streamed a row at a time.
//!
//! Numbers are written as given, since some are beyond any double.

use std::io::{self, Write};

use super::{Foot, FormatWriter, Head, JsonField, Value};

#[derive(Default)]
pub(super) struct JsonWriter {
    has_rows: bool,
}

impl FormatWriter for JsonWriter {
    fn head(&mut self, out: &mut dyn Write, head: &Head) -> io::Result<()> {
        write!(out, "{{")?;
        write_fields(out, &head.fields)?;
        write!(out, ",\n  \"{}\": [", head.list_name)
    }

    fn row(&mut self, out: &mut dyn Write, head: &Head, values: &[Value]) -> io::Result<()> {
        if self.has_rows {
            write!(out, ",")?;
        }
        self.has_rows = true;

        write!(out, "\n    ")?;
        write_on_one_line(out, head.column_names().zip(values))
    }

    fn foot(&mut self, out: &mut dyn Write, _: &Head, foot: &Foot) -> io::Result<()> {
        if self.has_rows {
            write!(out, "\n  ")?;
        }
        write!(out, "]")?;

        if !foot.fields.is_empty() {
            write!(out, ",")?;
            write_fields(out, &foot.fields)?;
        }
        writeln!(out, "\n}}")
    }
}

/// An object with no list of rows in it.
pub(crate) fn write_object(out: &mut dyn Write, fields: &[JsonField]) -> io::Result<()> {
    write!(out, "{{")?;
    write_fields(out, fields)?;
    writeln!(out, "\n}}")
}

fn write_on_one_line<'a>(
    out: &mut dyn Write,
    fields: impl Iterator<Item = (&'a str, &'a Value)>,
) -> io::Result<()> {
    write!(out, "{{")?;
    for (index, (name, value)) in fields.enumerate() {
        if index > 0 {
            write!(out, ", ")?;
        }
        write_field(out, name, value)?;
    }
    write!(out, "}}")
}

/// Each on a new line.
fn write_fields(out: &mut dyn Write, fields: &[JsonField]) -> io::Result<()> {
    for (index, (name, value)) in fields.iter().enumerate() {
        if index > 0 {
            write!(out, ",")?;
        }
        write!(out, "\n  ")?;
        write_field(out, name, value)?;
    }
    Ok(())
}

fn write_field(out: &mut dyn Write, name: &str, value: &Value) -> io::Result<()> {
    write!(out, "\"{name}\": ")?;
    write_value(out, value)
}

fn write_value(out: &mut dyn Write, value: &Value) -> io::Result<()> {
    match value {
        Value::Number(digits) => out.write_all(digits.as_bytes())?,
        Value::Text(text) => serde_json::to_writer(out, text)?,
        Value::List(values) => {
            write!(out, "[")?;
            for (index, value) in values.iter().enumerate() {
                write!(out, "{}", if index > 0 { "," } else { "" })?;
                write_value(out, value)?;
            }
            write!(out, "]")?
        }
        Value::Flag(flag) => write!(out, "{flag}")?,
        Value::Object(fields) => {
            write_on_one_line(out, fields.iter().map(|(name, value)| (*name, value)))?
        }
        Value::Several(values) => {
            write!(out, "[")?;
            for (index, value) in values.iter().enumerate() {
                write!(out, "{}\n    ", if index > 0 { "," } else { "" })?;
                write_value(out, value)?;
            }
            write!(out, "{}]", if values.is_empty() { "" } else { "\n  " })?
        }
        Value::Missing => write!(out, "null")?,
    }
    Ok(())
}
