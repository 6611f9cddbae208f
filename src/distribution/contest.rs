//! How two sets of dice fare against each other, exactly or within bounds.

use super::answer::Duel;
use super::estimate::estimate_of_difference;
use super::{Source, Summary, Transform};
use crate::dice::Comparison;
use crate::error::Result;
use crate::number::Chance;
use crate::progress::Progress;

pub(crate) struct Contest {
    /// It can pass a limit even where both tables fit.
    pub outcomes: Result<Outcomes>,
    pub is_same_distribution: bool,
}

pub(crate) enum Outcomes {
    Exact(Duel),
    /// Of the first sum less the second.
    Bounded(Box<Transform>),
}

impl Contest {
    /// It is exact where the figures of both are.
    pub fn of(first: &Summary, second: &Summary, progress: &Progress) -> Result<Self> {
        let exact = || Duel::of(&first.dice, &second.dice, progress).map(Outcomes::Exact);
        let bounded = || {
            let difference = estimate_of_difference(&first.dice, &second.dice)?;
            Some(Outcomes::Bounded(Box::new(difference)))
        };
        let outcomes = match first.exact().and(second.exact()) {
            Some(_) => exact().or_else(|refusal| bounded().ok_or(refusal)),
            None => bounded().map_or_else(exact, Ok),
        };

        // A duel that was cancelled must not be kept as one that was refused.
        progress.check()?;
        Ok(Self {
            outcomes,
            is_same_distribution: first.is_same_as(second, progress)?,
        })
    }
}

impl Outcomes {
    /// That the first compares so with the second.
    pub fn chance(&self, comparison: Comparison) -> Chance {
        match self {
            Self::Exact(duel) => Chance::Exact(duel.chance(comparison)),
            Self::Bounded(difference) => difference.chance(comparison.with(0)),
        }
    }
}
