//! Answers to questions whose exact count would pass a limit.

use super::{Source, Transform, too_uneven};
use crate::dice::{Dice, Question, SumRange, Target};
use crate::error::{Kind, Result};
use crate::number::{Chance, Probability};
use crate::progress::Progress;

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
        BestAnswer::of(self.answer(progress), || match &self.target {
            Target::Sums(event) => Some((Transform::of(&self.dice)?, *event)),
            Target::Rival(comparison, rival) => {
                let difference = Transform::of_difference(&self.dice, rival)?;
                Some((difference, comparison.with(0)))
            }
            Target::Events(_) => None,
        })
    }
}

impl Dice {
    pub(crate) fn chance_or_estimate(
        &self,
        range: SumRange,
        progress: &Progress,
    ) -> Result<BestAnswer> {
        let exact = self.chance_of(range, progress);
        BestAnswer::of(exact, || Some((Transform::of(self)?, range)))
    }
}

impl BestAnswer {
    /// Where the transform cannot stand in, the refusal is that of the exact count.
    fn of(
        exact: Result<Probability>,
        stand_in: impl FnOnce() -> Option<(Transform, SumRange)>,
    ) -> Result<Self> {
        let refusal = match exact {
            Err(error) if error.kind() == Kind::Refused => error,
            exact => return exact.map(Self::Exact),
        };
        let Some((transform, event)) = stand_in() else {
            return Err(refusal);
        };

        let chance = transform.chance(event);
        if !chance.has_digits(LEAST_DIGITS) {
            return Err(too_uneven(refusal));
        }
        let opposite = transform.chance(event.complement());
        Ok(Self::Estimated { chance, opposite })
    }

    pub fn into_chance(self) -> Chance {
        match self {
            Self::Exact(chance) => Chance::Exact(chance),
            Self::Estimated { chance, .. } => chance,
        }
    }
}
