//! One object, streamed a row at a time. Numbers are written as given, since some are beyond any double.

use std::io::{self, Write};

use super::{Foot, Head, Style, Value};

#[derive(Default)]
pub(super) struct Json {
    has_rows: bool,
}

fn members<'a>(
    out: &mut dyn Write,
    fields: impl Iterator<Item = (&'a str, &'a Value)>,
    joint: &str,
) -> io::Result<()> {
    for (index, (name, value)) in fields.enumerate() {
        write!(out, "{}\"{name}\": ", if index == 0 { "" } else { joint })?;
        match value {
            Value::Number(_) | Value::Flag(_) => out.write_all(value.plain().as_bytes())?,
            Value::Text(text) => serde_json::to_writer(&mut *out, text)?,
            Value::List(numbers) => serde_json::to_writer(&mut *out, numbers)?,
            Value::Missing => out.write_all(b"null")?,
        }
    }
    Ok(())
}

fn top_level(out: &mut dyn Write, opening: &str, fields: &[(&str, Value)]) -> io::Result<()> {
    write!(out, "{opening}\n  ")?;
    members(
        out,
        fields.iter().map(|(name, value)| (*name, value)),
        ",\n  ",
    )
}

/// An object with no list in it.
pub(crate) fn write_object(out: &mut dyn Write, fields: &[(&str, Value)]) -> io::Result<()> {
    top_level(out, "{", fields)?;
    writeln!(out, "\n}}")
}

impl Style for Json {
    fn head(&mut self, out: &mut dyn Write, head: &Head) -> io::Result<()> {
        top_level(out, "{", &head.fields)?;
        write!(out, ",\n  \"{}\": [", head.list)
    }

    fn row(&mut self, out: &mut dyn Write, head: &Head, values: &[Value]) -> io::Result<()> {
        write!(
            out,
            "{}\n    {{",
            if std::mem::replace(&mut self.has_rows, true) {
                ","
            } else {
                ""
            }
        )?;
        members(
            out,
            head.columns.iter().map(|(name, _)| *name).zip(values),
            ", ",
        )?;
        write!(out, "}}")
    }

    fn foot(&mut self, out: &mut dyn Write, _: &Head, foot: &Foot) -> io::Result<()> {
        write!(out, "{}]", if self.has_rows { "\n  " } else { "" })?;
        if !foot.fields.is_empty() {
            top_level(out, ",", &foot.fields)?;
        }
        writeln!(out, "\n}}")
    }
}
