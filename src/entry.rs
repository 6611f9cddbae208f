//! Typed text to dice or a question: the notation and the limits together.

use std::str::FromStr;

use crate::dice::{Dice, Entry, Faces, Question, parse};
use crate::distribution::admit;
use crate::error::{Error, Result};

impl Entry {
    /// A number alone is that many dice with `bare_faces`.
    pub(crate) fn read(text: &str, bare_faces: &Faces) -> Result<Self> {
        parse(text, bare_faces, &admit)
    }
}

impl FromStr for Entry {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(text, &Faces::Numbered(6))
    }
}

impl FromStr for Dice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.parse()? {
            Entry::Dice(dice) => Ok(dice),
            Entry::Question(question) => {
                let cure = format!(
                    "write just {}; `dicesum prob` answers questions",
                    crate::text::shortened(&question.dice.to_string(), 40)
                );
                Err(
                    Error::refused("dice were expected, but this is a question", cure)
                        .at(text, 0..text.chars().count()),
                )
            }
        }
    }
}

impl FromStr for Question {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.parse()? {
            Entry::Question(question) => Ok(question),
            Entry::Dice(_) => {
                let end = text.chars().count();
                let cure = "add one, in quotes for the shell: \"3d6 >= 15\" or \"6 <= 2d6 <= 8\"";
                Err(Error::refused("a question needs a comparison", cure).at(text, end..end + 1))
            }
        }
    }
}
