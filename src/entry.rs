//! Typed text to dice or a question.
//!
//! The notation knows nothing of cost. Whoever reads it passes the limit of the work that is to
//! follow, so that a refusal can point at the dice that pass it. The library's `parse` is for
//! tables.

use std::str::FromStr;

use crate::dice::{Admit, Dice, Entry, Faces, Link, Question, Target, parse};
use crate::distribution::admit_figures;
use crate::distribution::{admit_question, admit_table};
use crate::error::{Error, Result};
use crate::text::shortened;

/// A number alone is that many dice with these faces.
const USUAL_FACES: Faces = Faces::Numbered(6);

impl Dice {
    /// An event is read as a value too: 1 where it holds, and else 0.
    pub(crate) fn read(text: &str, admit: Admit) -> Result<Self> {
        let whole_text = 0..text.chars().count();
        let question = match parse(text, &USUAL_FACES, admit)? {
            Entry::Dice(dice) => return Ok(dice),
            Entry::Question(question) => question,
        };

        if let Target::Events(events) = &question.target
            && events.link != Link::Versus
        {
            let dice = question.dice.asking(events.as_value())?;
            admit(&dice).map_err(|error| error.at(text, whole_text))?;
            return Ok(dice);
        }

        let dice = shortened(&question.dice.to_string(), 40);
        let error = Error::refused(
            "dice were expected, but this is a question",
            format!("write just {dice}; `dicesum prob` answers questions"),
        );
        Err(error.at(text, whole_text))
    }
}

impl Entry {
    pub(crate) fn read(text: &str, admit: Admit) -> Result<Self> {
        parse(text, &USUAL_FACES, admit)?.admitted(text)
    }

    /// Words that name no dice are about those `at_hand`.
    pub(crate) fn read_beside(text: &str, at_hand: &Dice) -> Result<Self> {
        crate::dice::parse_beside(text, at_hand, &admit_figures)?.admitted(text)
    }

    /// Refuses a condition or an awaited event that cannot happen, where that is quick to find out.
    /// Otherwise it is found out with the answer.
    pub(crate) fn check_condition(&self) -> Result<()> {
        use crate::distribution::{Distribution, estimated_seconds};
        const MOST_SECONDS: f64 = 0.01;

        let conditioned = match self {
            Self::Dice(dice) => dice.clone(),
            Self::Question(Question { dice, target, .. }) => match target {
                Target::Events(events) => dice.asking(events.as_value())?,
                Target::Sums(_) | Target::Rival(..) => return Ok(()),
            },
        };
        let is_quick = || estimated_seconds(&conditioned).is_ok_and(|it| it <= MOST_SECONDS);
        if (conditioned.condition().is_some() || conditioned.series().is_some()) && is_quick() {
            Distribution::compute(&conditioned, &Default::default())?;
        }
        Ok(())
    }

    /// Whether it only adds and compares sums, with no words and no function.
    pub(crate) fn is_plain(&self) -> bool {
        match self {
            Self::Dice(dice) => dice.is_plain_sum(),
            Self::Question(Question { dice, target, .. }) => match target {
                Target::Sums(_) => dice.is_plain_sum(),
                Target::Rival(_, rival) => dice.is_plain_sum() && rival.is_plain_sum(),
                Target::Events(_) => false,
            },
        }
    }

    pub(crate) fn into_question(self, text: &str) -> Result<Question> {
        let dice = match self {
            Self::Question(question) => return Ok(question),
            Self::Dice(dice) => dice,
        };

        let error = match dice.asked_value() {
            Some(_) if dice.series().is_some() => Error::refused(
                "this is a value, and a question needs an event",
                "write for example 6 at least once in 4 rolls, or (rolls until 6) > 3; `dicesum table` lists its chances",
            ),
            None if dice
                .pools()
                .iter()
                .any(|(_, pool)| pool.explosion.is_some_and(|it| it.test.is_some())) =>
            {
                Error::refused(
                    "a question needs a comparison, and one that touches the ! says which faces explode",
                    "leave a space, as in \"d6! >= 5\"",
                )
            }
            Some(_) => Error::refused(
                "this is a value, and a question needs an event",
                "give the value a test such as >= 3, or list its chances with `dicesum table`",
            ),
            None => Error::refused(
                "a question needs a comparison",
                "add one, in quotes for the shell: \"3d6 >= 15\" or \"6 <= 2d6 <= 8\"",
            ),
        };
        let end = text.chars().count();
        Err(error.at(text, end..end + 1))
    }

    fn admitted(self, text: &str) -> Result<Self> {
        if let Self::Question(question) = &self {
            let whole_text = 0..text.chars().count();
            admit_question(question).map_err(|error| error.at(text, whole_text))?;
        }
        Ok(self)
    }
}

/// The program can show the figures of more dice than have a table.
impl FromStr for Entry {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut entry = parse(text, &USUAL_FACES, &admit_figures)?;

        // Events are only ever counted, but a range of sums can be estimated.
        if let Self::Question(question) = &mut entry
            && admit_table(&question.dice).is_err()
            && admit_question(question).is_err()
            && let Some(range) = question.as_range_of_sums()
        {
            *question = range;
        }
        entry.admitted(text)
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
        Entry::read(text, &admit_table)?.into_question(text)
    }
}
