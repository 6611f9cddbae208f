//! Typed text to dice or a question, or else to a refusal with offers that work.
//!
//! The grammar knows nothing of cost. Whoever reads some text says what it will admit, and only what
//! passes that same check is ever offered. The library's `parse` admits what can be counted exactly.

mod offers;
mod sameness;
mod smaller;
#[cfg(test)]
mod tests;

use std::str::FromStr;

use crate::dice::{Dice, Entry, Link, Question, Readings, Target, parse};
use crate::distribution::{
    Distribution, admit_answer, admit_answer_or_estimate, admit_figures, admit_table,
    estimated_seconds,
};
use crate::error::{Error, Result};
use sameness::are_the_same;

/// Refuses an entry that will not do for the work that is to follow. It may put it in another form.
pub(crate) type Admit<'a> = &'a dyn Fn(Entry) -> Result<Entry>;

/// The same for work that needs dice.
pub(crate) type AdmitDice<'a> = &'a dyn Fn(&Dice) -> Result<()>;

/// How some text is to be read.
#[derive(Clone, Copy)]
struct EntryReader<'a> {
    at_hand: Option<&'a Dice>,
    admit: Admit<'a>,
}

impl EntryReader<'_> {
    fn read(self, text: &str) -> Result<Entry> {
        let Readings { mut entries, doubt } =
            parse(text, self.at_hand).map_err(|error| self.with_offers(error, Vec::new()))?;
        if let Some(doubt) =
            doubt.filter(|_| !entries.iter().all(|it| are_the_same(it, &entries[0])))
        {
            return Err(self.with_offers(doubt, entries));
        }
        let entry = entries.swap_remove(0);
        (self.admit)(entry.clone()).map_err(|error| {
            let whole_text = 0..text.chars().count();
            self.with_smaller_offer(error.at(text, whole_text), &entry)
        })
    }
}

impl Entry {
    /// Words that name no dice are about any that are `at_hand`.
    pub(crate) fn read(text: &str, at_hand: Option<&Dice>, admit: Admit) -> Result<Self> {
        EntryReader { at_hand, admit }.read(text)
    }

    /// For a screen, which shows the figures of the dice beside the answer.
    pub(crate) fn admitted_to_screen(self) -> Result<Self> {
        let Self::Question(question) = self else {
            return admit_figures(self.dice()).map(|()| self);
        };
        let question = admit_answer_or_estimate(question)?;
        admit_figures(&question.dice)?;
        if let Target::Rival(_, rival) = &question.target {
            admit_figures(rival)?;
        }
        Ok(Self::Question(question))
    }

    /// Refuses a condition or an awaited event that cannot happen, where that is quick to find out.
    /// Otherwise it is found out with the answer.
    pub(crate) fn check_condition(&self) -> Result<()> {
        const MOST_SECONDS: f64 = 0.01;

        let conditioned = match self {
            Self::Dice(dice) => dice.clone(),
            Self::Question(Question { dice, target, .. }) => match target {
                Target::Events(events) => dice.asking(events.as_value())?,
                Target::Sums(_) | Target::Rival(..) => return Ok(()),
            },
        };
        let is_quick = || estimated_seconds(&conditioned).is_ok_and(|it| it <= MOST_SECONDS);
        if conditioned.condition().is_some() && is_quick() {
            Distribution::compute(&conditioned, &Default::default())?;
        }
        Ok(())
    }

    /// An event is a value too: 1 where it holds, and else 0.
    pub(crate) fn into_dice(self) -> Result<Dice> {
        match self {
            Self::Dice(dice) => Ok(dice),
            Self::Question(Question {
                dice,
                target: Target::Events(events),
                ..
            }) if events.link != Link::Versus => dice.asking(events.as_value()),
            Self::Question(question) => {
                let cause = "dice were expected, but this is a question";
                let error = Error::refused(cause, "`dicesum prob` answers questions");
                Err(error.with_drafts([question.dice.to_string()]))
            }
        }
    }

    /// The same, where a comparison with a number is an event too.
    pub(crate) fn into_value(self) -> Result<Dice> {
        match self {
            Self::Question(Question {
                dice,
                target: Target::Sums(range),
                ..
            }) => dice.asking(dice.events_of(range).as_value()),
            entry => entry.into_dice(),
        }
    }

    pub(crate) fn into_question(self) -> Result<Question> {
        match self {
            Self::Question(question) => Ok(question),
            Self::Dice(_) => Err(Error::refused(
                "this is a value, and a question needs an event",
                "give it a test, as in 3d6 >= 15 or 2d6: max = 6",
            )),
        }
    }
}

impl Dice {
    pub(crate) fn read(text: &str, admit: AdmitDice) -> Result<Self> {
        let as_dice = |entry: Entry| {
            let dice = entry.into_dice()?;
            admit(&dice).map(|()| Entry::Dice(dice))
        };
        Entry::read(text, None, &as_dice)?.into_dice()
    }

    /// For a limit that shows only in some views: says how many such dice `admit` would take.
    pub(crate) fn with_what_fits(&self, error: Error, admit: AdmitDice) -> Error {
        let admit = |entry: Entry| admit(entry.dice()).map(|()| entry);
        let reader = EntryReader {
            at_hand: None,
            admit: &admit,
        };
        reader.with_smaller_offer(error, &Entry::Dice(self.clone()))
    }
}

impl FromStr for Entry {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(text, None, &Self::admitted_to_screen)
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
        let as_question = |entry: Entry| {
            let question = entry.into_question()?;
            admit_answer(&question).map(|()| Entry::Question(question))
        };
        Entry::read(text, None, &as_question)?.into_question()
    }
}
