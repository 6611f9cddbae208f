//! What a user can say about a sheet, where the sheet itself leaves doubt.

use encoding_rs::Encoding;

use crate::error::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    /// A count for each sum.
    Tally,
    /// A line of counts for each group.
    Groups,
    /// Every cell a roll.
    Rolls,
    /// Every row a roll, with a column for each die.
    Dice,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Options {
    pub layout: Option<Layout>,
    pub columns: Option<String>,
    pub sheet: Option<String>,
    pub encoding: Option<&'static Encoding>,
    /// The text answers a request for counts, so a line that is one count short or over is not
    /// taken for rolls.
    pub expects_counts: bool,
}

/// `--name value` or `--name=value` at the end of some text.
struct TrailingFlag<'a> {
    text_before: &'a str,
    name: &'a str,
    value: &'a str,
}

/// Takes the flags of `dicesum check` off the end of a typed tally, since its refusals name them.
pub(crate) fn without_flags(mut text: &str) -> Result<(&str, Options)> {
    let mut options = Options::default();

    while let Some(flag) = trailing_flag(text) {
        let value = flag.value.trim();
        match flag.name {
            "layout" => options.layout = Some(parse_layout(flag.value)?),
            "columns" => options.columns = Some(value.to_owned()),
            "sheet" => options.sheet = Some(value.trim_matches('"').to_owned()),
            "encoding" => options.encoding = Some(encoding_named(value)?),
            _ => break,
        }
        text = flag.text_before;
    }
    Ok((text, options))
}

fn trailing_flag(text: &str) -> Option<TrailingFlag<'_>> {
    let (text_before, flag) = text.rsplit_once("--")?;
    let (name, value) = flag.trim().split_once([' ', '='])?;
    Some(TrailingFlag {
        text_before,
        name,
        value,
    })
}

fn parse_layout(name: &str) -> Result<Layout> {
    match name.trim() {
        "tally" => Ok(Layout::Tally),
        "groups" => Ok(Layout::Groups),
        "rolls" => Ok(Layout::Rolls),
        "dice" => Ok(Layout::Dice),
        _ => Err(Error::refused(
            format!("there is no layout \"{name}\""),
            "use tally, groups, rolls or dice",
        )),
    }
}

pub(crate) fn encoding_named(label: &str) -> Result<&'static Encoding> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
        Error::refused(
            format!("there is no encoding \"{label}\""),
            "use a name such as utf-8, utf-16le, gbk, shift_jis or windows-1252",
        )
    })
}
