//! The dice and questions in a placeholder, which are read beside those of its step.

use super::doubts::chosen;
use super::figures::StepFigures;
use crate::dice::{Dice, Entry, Question, Target};
use crate::error::{Error, Result};

impl StepFigures<'_, '_> {
    /// `other` is the dice that the step compares. The rest is read beside the step's own.
    fn entry(&self, text: &str) -> Result<Entry> {
        let (dice, mut text) = (&self.scene.dice, text.to_owned());
        match &self.scene.pinned {
            Some(other) if text == "other" => return Ok(Entry::Dice(other.clone())),
            Some(other) => text = with_dice_for("other", other, &text),
            None => {}
        }

        // Lessons of every format can use `sum` as one more roll in any arithmetic, as in
        // `sum + d4 > sum`. Words look at one roll, so they cannot take that over.
        if dice.asked_value().is_none()
            && let Ok(entry) = with_dice_for("sum", dice, &text).parse::<Entry>()
            && is_plain(&entry)
        {
            return Ok(entry);
        }
        Entry::read(
            chosen(self.choices, &text),
            Some(dice),
            &Entry::admitted_to_screen,
        )
    }

    pub(super) fn dice(&self, text: &str) -> Result<Dice> {
        match self.entry(text)? {
            Entry::Dice(dice) => Ok(dice),
            Entry::Question(_) => Err(Error::refused(
                "dice or a value were expected, but this is a question",
                "write for example {mean of 3d6} or {mean of max}",
            )),
        }
    }

    pub(super) fn question(&self, text: &str) -> Result<Question> {
        self.entry(text)?.into_question()
    }
}

/// Whether it only adds and compares sums, with no words and no function.
fn is_plain(entry: &Entry) -> bool {
    entry.dice().is_plain_sum()
        && match entry {
            Entry::Question(Question {
                target: Target::Rival(_, rival),
                ..
            }) => rival.is_plain_sum(),
            Entry::Question(Question {
                target: Target::Events(_),
                ..
            }) => false,
            _ => true,
        }
}

fn with_dice_for(name: &str, dice: &Dice, text: &str) -> String {
    let pieces = text.split_inclusive(|it: char| !it.is_alphabetic());
    let replaced = |piece: &str| match piece.strip_prefix(name) {
        Some(rest) if !rest.starts_with(char::is_alphabetic) => format!("({dice}){rest}"),
        _ => piece.to_owned(),
    };
    pieces.map(replaced).collect()
}
