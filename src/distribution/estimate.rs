//! Figures whose exact count would pass a limit, to the digits that are sure.

use std::fmt::Debug;

use super::landmarks::Landmarks;
use super::limits::check_size_up_to;
use super::stepped_wait::SteppedWait;
use super::variable::Variable;
use super::wait::LongWait;
use super::{Moments, Normal, Source, Transform, too_uneven};
use crate::dice::{Dice, Expression, MAX_ESTIMATED_DICE, Question, SumRange, Target};
use crate::error::{Kind, Result};
use crate::number::{Chance, Probability};
use crate::page_limits::admit_rows;
use crate::progress::Progress;

/// It stands in for a table, with each figure between proven bounds.
pub(crate) trait Estimate: Source + Debug + Send + Sync {
    fn moments(&self) -> &Moments;

    /// Whether the bounds are close all over, as a whole chart needs.
    fn is_sharp(&self, progress: &Progress) -> Result<bool>;

    fn landmarks(&self, normal: Option<Normal>, progress: &Progress) -> Result<Landmarks>;
}

/// `None` unless their table is that of a smooth sum, or of a long wait.
pub(crate) fn estimate_of(dice: &Dice) -> Option<Box<dyn Estimate>> {
    estimate_of_any_length(dice).filter(|it| admit_rows(it.len()).is_ok())
}

pub(super) fn estimate_of_any_length(dice: &Dice) -> Option<Box<dyn Estimate>> {
    if dice.series().is_some_and(|it| it.is_a_chain(dice)) {
        return Some(Box::new(SteppedWait::of(dice)?));
    }
    let sum = as_a_sum(dice)?;
    match LongWait::of(&sum).filter(|_| dice.parts() == 1) {
        Some(wait) => Some(Box::new(wait)),
        None => Some(Box::new(Transform::of(&sum, dice.parts())?)),
    }
}

/// Of the first less the second. They must have the same units.
pub(super) fn estimate_of_difference(first: &Dice, second: &Dice) -> Option<Transform> {
    difference_of_any_length(first, second).filter(|it| admit_rows(it.len()).is_ok())
}

fn difference_of_any_length(first: &Dice, second: &Dice) -> Option<Transform> {
    Transform::of(&as_a_sum(first)?.minus(as_a_sum(second)?), 1)
}

fn as_a_sum(dice: &Dice) -> Option<Expression> {
    check_size_up_to(dice, MAX_ESTIMATED_DICE).ok()?;
    let variable = Variable::tabled(dice, None).ok()?;
    variable.as_dice().filter(|_| !variable.is_provisional)
}

/// Fewer true digits than this are no answer.
pub(crate) const LEAST_DIGITS: usize = 6;

pub(crate) enum BestAnswer {
    Exact(Probability),
    /// Near 1 it is the opposite that has the digits that tell something.
    Estimated {
        chance: Chance,
        opposite: Chance,
    },
}

impl Question {
    pub(crate) fn answer_or_estimate(&self, progress: &Progress) -> Result<BestAnswer> {
        BestAnswer::of(self.answer(progress), || self.estimate())
    }

    /// With the range of it that answers yes. It may have too many rows for the web page.
    pub(super) fn estimate(&self) -> Option<(Box<dyn Estimate>, SumRange)> {
        match &self.target {
            Target::Sums(event) => Some((estimate_of_any_length(&self.dice)?, *event)),
            Target::Rival(comparison, rival) => {
                let difference = difference_of_any_length(&self.dice, rival)?;
                Some((Box::new(difference), comparison.with(0)))
            }
            Target::Events(_) => None,
        }
    }
}

impl Dice {
    pub(crate) fn chance_or_estimate(
        &self,
        range: SumRange,
        progress: &Progress,
    ) -> Result<BestAnswer> {
        let exact = self.chance_of(range, progress);
        BestAnswer::of(exact, || Some((estimate_of_any_length(self)?, range)))
    }
}

impl BestAnswer {
    /// Where the estimate cannot stand in, the refusal is that of the exact count.
    fn of(
        exact: Result<Probability>,
        stand_in: impl FnOnce() -> Option<(Box<dyn Estimate>, SumRange)>,
    ) -> Result<Self> {
        let refusal = match exact {
            Err(error) if error.kind() == Kind::Limit => error,
            exact => return exact.map(Self::Exact),
        };
        let Some((estimate, event)) = stand_in() else {
            return Err(refusal);
        };
        admit_rows(estimate.len())?;

        let chance = estimate.chance(event);
        if !chance.has_digits(LEAST_DIGITS) {
            return Err(too_uneven(refusal));
        }
        let opposite = estimate.chance(event.complement());
        Ok(Self::Estimated { chance, opposite })
    }

    pub fn into_chance(self) -> Chance {
        match self {
            Self::Exact(chance) => Chance::Exact(chance),
            Self::Estimated { chance, .. } => chance,
        }
    }
}
