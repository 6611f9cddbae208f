//! Marking an answer, and naming the mistake behind a wrong one.

use super::mistakes::plain_average;
use super::{Mistake, TypedAnswer, WrongWay, wrong_ways};
use crate::dice::Entry;
use crate::distribution::Moments;
use crate::error::Result;
use crate::explain::Unreduced;
use crate::progress::Progress;
use crate::text::joined;

/// The right answer to a question, and the wrong ones to expect.
#[derive(Clone, Debug)]
pub(crate) struct AnswerKey {
    pub answer: Unreduced,
    pub is_a_chance: bool,
    /// Some may come to the right answer by luck.
    pub wrong_ways: Vec<WrongWay>,
}

pub(crate) struct Marking {
    pub is_correct: bool,
    pub mistakes: Vec<Mistake>,
    pub feedback: String,
}

impl AnswerKey {
    pub fn of(entry: &Entry, progress: &Progress) -> Result<Self> {
        let (answer, wrong_ways) = match entry {
            Entry::Dice(dice) => {
                let mean = Moments::of(dice, progress)?.mean;
                // Where the chart is symmetric, it is a fair way to the mean.
                let average = plain_average(dice, progress).filter(|it| it.value.value() != mean);
                (mean.into(), Vec::from_iter(average))
            }
            Entry::Question(question) => {
                let events = question.as_events();
                let ways = events.map(|(dice, events)| wrong_ways(&dice, &events, progress));
                (
                    (&question.answer(progress)?).into(),
                    ways.unwrap_or_default(),
                )
            }
        };
        progress.check()?;
        let is_a_chance = matches!(entry, Entry::Question(_));
        Ok(Self {
            answer,
            is_a_chance,
            wrong_ways,
        })
    }

    pub fn read(&self, typed: &str) -> Result<TypedAnswer> {
        match self.is_a_chance {
            // A mistake can come to 1.67, which is otherwise taken for a slip of the pen.
            true => TypedAnswer::of_a_chance(typed).or_else(|refusal| {
                let is_expected =
                    |it: &TypedAnswer| self.wrong_ways.iter().any(|way| it.stands_for(&way.value));
                TypedAnswer::of_a_mean(typed)
                    .ok()
                    .filter(is_expected)
                    .ok_or(refusal)
            }),
            false => TypedAnswer::of_a_mean(typed),
        }
    }

    pub fn mark(&self, typed: &TypedAnswer) -> Marking {
        let is_correct = typed.stands_for(&self.answer);
        // A decimal that was cut short is likelier than a mistake that rounds to it.
        let gives_it = |way: &&WrongWay| match typed.is_next_to(&self.answer) {
            true => typed.value.compared_with(&way.value).is_eq(),
            false => typed.stands_for(&way.value),
        };
        let mut ways = Vec::from_iter(
            self.wrong_ways
                .iter()
                .filter(|it| !is_correct && gives_it(it)),
        );
        ways.dedup_by_key(|it| it.mistake);
        let explained = ways.iter().enumerate().map(|(index, way)| {
            let opening = if index == 0 {
                "That is what you get"
            } else {
                "You also get it"
            };
            format!("{opening} if {}. {}", way.cause, way.cure)
        });
        let direction = typed.value.compared_with(&self.answer);
        let side = if direction.is_gt() { "high" } else { "low" };
        let is_over_1 = self.is_a_chance && typed.value.part > typed.value.whole.clone().into();
        let feedback = match (is_correct, &ways[..]) {
            (true, _) if direction.is_eq() => "Exactly right!".into(),
            (true, _) => "Right! That is the answer, rounded.".into(),
            (_, []) if is_over_1 => "That is too high: a chance is never more than 1.".into(),
            (_, []) if typed.is_next_to(&self.answer) => {
                format!(
                    "That is a little too {side}. Give at least two digits after any zeros, and round the last."
                )
            }
            (_, []) => format!("A good try, but that is too {side}."),
            _ => format!("A good try. {}", joined(explained, " ")),
        };
        let mistakes = ways.iter().map(|it| it.mistake).collect();
        Marking {
            is_correct,
            mistakes,
            feedback,
        }
    }
}
