//! Typed text to dice or a question.
//!
//! The notation knows nothing of cost. Whoever reads it passes the limit of the work that is to
//! follow, so that a refusal can point at the dice that pass it. The library's `parse` is for
//! tables.

use std::str::FromStr;

use crate::dice::{Admit, Dice, Entry, Faces, Question, parse};
use crate::distribution::admit_table;
use crate::error::{Error, Result};
use crate::text::shortened;

/// A number alone is that many dice with these faces.
const USUAL_FACES: Faces = Faces::Numbered(6);

impl Dice {
    pub(crate) fn read(text: &str, admit: Admit) -> Result<Self> {
        let question = match parse(text, &USUAL_FACES, admit)? {
            Entry::Dice(dice) => return Ok(dice),
            Entry::Question(question) => question,
        };

        let dice = shortened(&question.dice.to_string(), 40);
        let error = Error::refused(
            "dice were expected, but this is a question",
            format!("write just {dice}; `dicesum prob` answers questions"),
        );
        Err(error.at(text, 0..text.chars().count()))
    }
}

impl FromStr for Entry {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        parse(text, &USUAL_FACES, &admit_table)
    }
}

impl FromStr for Dice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(text, &admit_table)
    }
}

impl FromStr for Question {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if let Entry::Question(question) = text.parse()? {
            return Ok(question);
        }

        let end = text.chars().count();
        let error = Error::refused(
            "a question needs a comparison",
            "add one, in quotes for the shell: \"3d6 >= 15\" or \"6 <= 2d6 <= 8\"",
        );
        Err(error.at(text, end..end + 1))
    }
}
