//! Answers to questions, among them those that set two dice against each other.

use num_bigint::BigUint;

use super::limits::admit_size;
use super::variable::Variable;
use super::{Counts, Distribution, FourCounts, admit_events, admit_figures, too_uneven};
use crate::dice::{
    Comparison, Dice, Expression, Faces, Link, Pool, Question, Span, SumRange, Target,
};
use crate::error::{Error, Kind, Result};
use crate::number::Probability;
use crate::page_limits::admit_rows;
use crate::progress::Progress;

impl Question {
    /// The exact probability of a yes. It refuses a condition that cannot happen, and `vs`, which
    /// has no one probability.
    pub fn probability(&self) -> std::result::Result<Probability, Error> {
        self.answer(&Progress::default())
    }

    pub(crate) fn answer(&self, progress: &Progress) -> Result<Probability> {
        match &self.target {
            Target::Sums(range) => self.dice.chance_of(*range, progress),
            Target::Rival(comparison, rival) => {
                Ok(Duel::of(&self.dice, rival, progress)?.chance(*comparison))
            }
            Target::Events(events) if events.link == Link::Versus => Err(Error::refused(
                "vs sets two events side by side, and has no one probability",
                "join them with and, or, or given",
            )),
            Target::Events(events) => {
                Ok(FourCounts::of(&self.dice, events, progress)?.answer(events.link))
            }
        }
    }
}

impl Dice {
    /// Of a range of their table, which need not be made for that. It may lie beyond an endless one.
    pub(crate) fn chance_of(&self, range: SumRange, progress: &Progress) -> Result<Probability> {
        let events = self.events_of(range);
        Ok(FourCounts::of(self, &events, progress)?.answer(events.link))
    }
}

/// Refuses a question whose exact answer would cost too much.
pub(crate) fn admit_answer(Question { dice, target, .. }: &Question) -> Result<()> {
    match target {
        Target::Events(events) => admit_events(dice, events),
        Target::Sums(range) => admit_events(dice, &dice.events_of(*range)),
        Target::Rival(_, rival) => sign_of_difference(dice, rival, None)?.plan().map(drop),
    }
}

/// The question, or else the same in a form that can be estimated.
pub(crate) fn admit_answer_or_estimate(question: Question) -> Result<Question> {
    let refusal = match admit_answer(&question) {
        Err(refusal) if refusal.kind() == Kind::Limit => refusal,
        exact => return exact.map(|()| question),
    };
    let question = question.as_range().unwrap_or(question);
    match (question.estimate(), &question.target) {
        (Some((estimate, _)), _) => admit_rows(estimate.len()).map(|()| question),
        (None, Target::Sums(_)) if question.dice.is_plain_sum() => {
            admit_figures(&question.dice).and(Err(too_uneven(refusal)))
        }
        _ => Err(refusal),
    }
}

/// -1, 0 or 1. Without `progress`, it is only for planning.
fn sign_of_difference(
    first: &Dice,
    second: &Dice,
    progress: Option<&Progress>,
) -> Result<Variable> {
    let [first, second] = [first, second].map(|dice| {
        admit_size(dice)?;
        dice.check_has_numbers()?;
        match Variable::tabled(dice, progress)?.as_dice() {
            Some(sum) => Ok(sum),
            // Any other value is one die with its counts.
            None => {
                let distribution =
                    Distribution::compute(dice, progress.unwrap_or(&Progress::default()))?;
                if distribution.table.rest().is_some() {
                    return Err(both_are_endless());
                }
                Ok(Expression::Pool(Pool::plain(
                    1,
                    Faces::weighing(distribution.counts()),
                )))
            }
        }
    });
    let difference = Variable::sum_of(first?.minus(second?));
    match difference.span() == Span::ALL {
        true => Err(both_are_endless()),
        false => Ok(difference.within(Span::of(-1, 1))),
    }
}

fn both_are_endless() -> Error {
    Error::refused(
        "both sides are endless, so no number of throws settles which is greater",
        "give one side an end, as in d6! > min(d6!,60)",
    )
}

/// How often one roll is less than, equal to and greater than another, independent one.
#[derive(Clone, Debug)]
pub(crate) struct Duel {
    signs: Counts,
    base: Option<BigUint>,
}

impl Duel {
    /// They must have the same units.
    pub fn of(first: &Dice, second: &Dice, progress: &Progress) -> Result<Self> {
        let sign = sign_of_difference(first, second, Some(progress))?;
        Ok(Self {
            signs: sign.counts(progress)?,
            base: sign.base(),
        })
    }

    /// The chance that the first compares so with the second.
    pub fn chance(&self, comparison: Comparison) -> Probability {
        let entries = self.signs.entries().iter();
        let holding = entries.filter(|(sign, _)| comparison.holds_for(sign.cmp(&0)));
        let count = holding.map(|(_, count)| count).sum();
        Probability::new(count, self.signs.total()).with_base(self.base.clone())
    }
}
