//! What a user can say about a sheet, where the sheet itself leaves doubt.

use crate::error::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    Tally,
    Groups,
    Rolls,
    Dice,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Options {
    pub layout: Option<Layout>,
    pub columns: Option<String>,
    pub sheet: Option<String>,
    /// The text answers a request for counts, so a line that is one count short or over is not taken for rolls.
    pub expects_counts: bool,
}

/// Takes the flags of `dicesum check` off the end of a typed tally, since its refusals name them.
pub(crate) fn without_flags(mut text: &str) -> Result<(&str, Options)> {
    let mut options = Options::default();
    while let Some((before, (flag, value))) = text
        .rsplit_once("--")
        .and_then(|(before, rest)| Some((before, rest.trim().split_once([' ', '='])?)))
    {
        let layouts = [
            ("tally", Layout::Tally),
            ("groups", Layout::Groups),
            ("rolls", Layout::Rolls),
            ("dice", Layout::Dice),
        ];
        let unknown = || {
            Error::refused(
                format!("there is no layout \"{value}\""),
                "use tally, groups, rolls or dice",
            )
        };
        match flag {
            "layout" => {
                options.layout = Some(
                    layouts
                        .into_iter()
                        .find(|(name, _)| *name == value.trim())
                        .ok_or_else(unknown)?
                        .1,
                )
            }
            "columns" => options.columns = Some(value.trim().to_owned()),
            "sheet" => options.sheet = Some(value.trim().trim_matches('"').to_owned()),
            _ => break,
        }
        text = before;
    }
    Ok((text, options))
}
