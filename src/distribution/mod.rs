//! The dynamic-programming core, questions, statistics, the normal curve and the limits.
//!
//! Dice become [`Term`]s, a plan picks the cheapest route for them, and a computation follows that
//! route to a [`Table`]. Questions about more than the sum go through `events`, and
//! dice that do more than add up through `compound`. Where a table would be too large or too slow,
//! `transform` finds the leading digits of any figure in it.

mod answer;
mod arena;
mod compound;
mod computation;
mod counts;
mod events;
mod keep;
mod kernel;
mod limits;
mod moments;
mod plan;
mod polynomial;
mod ranked;
mod recurrence;
mod row;
mod rule;
mod sums;
mod table;
mod term;
#[cfg(test)]
mod tests;
mod what_fits;

mod budget;
mod contest;
mod decimal_counts;
mod estimate;
mod landmarks;
mod normal;
mod source;
mod summary;
mod transform;

use std::fmt;
use std::ops::{Bound, RangeBounds};
use std::time::Duration;

use num_bigint::BigUint;

pub(crate) use answer::admit_question;
pub(crate) use events::{FourCounts, admit_events};
pub(crate) use limits::admit_table;
pub(crate) use moments::Moments;
pub(crate) use sums::End;
pub(crate) use table::Table;
pub(crate) use term::Term;
pub(crate) use {
    budget::{
        admit_figures, admit_size, admit_together, estimated_seconds, estimated_sums,
        seconds_for_figures, too_uneven,
    },
    compound::{could_overflow, mean_throws},
    contest::Contest,
    counts::Counts,
    estimate::{BestAnswer, LEAST_DIGITS},
    events::{ChartParts, PartOfChart, estimated_event_seconds},
    limits::MAX_SECONDS,
    normal::Normal,
    plan::MAX_BYTES,
    source::Source,
    summary::Summary,
    sums::PossibleSums,
    term::Lattice,
    transform::Transform,
};

use crate::dice::{Dice, SumRange};
use crate::error::{Error, Result};
use crate::number::Probability;
use crate::progress::Progress;

/// The exact count of rolls behind every sum of some dice, or behind every number of the value
/// that takes its place, as in `2d6: max`.
///
/// ```
/// use dicesum::Distribution;
///
/// let three_dice = Distribution::of(&"3d6".parse()?)?;
/// assert_eq!(three_dice.total(), &216u32.into());
/// assert_eq!(three_dice.count(9), 25u32.into());
/// assert_eq!(three_dice.counts().next(), Some((3, 1u32.into())));
/// assert_eq!(three_dice.probability(15..).to_string(), "5/54");
/// # Ok::<(), dicesum::Error>(())
/// ```
pub struct Distribution {
    pub(crate) table: Table,
    pub(crate) moments: Moments,
    /// How many cells were computed on the way.
    pub(crate) cells: u64,
    /// How long that took.
    pub(crate) time: Duration,
    /// The one that gave the table, if one did.
    pub(crate) recurrence: Option<recurrence::Recurrence>,
}

impl Distribution {
    /// Computes the whole table. Exploding dice and waits have no last sum, and are refused: a
    /// [`Question`](crate::Question) about them has an exact answer.
    pub fn of(dice: &Dice) -> std::result::Result<Self, Error> {
        if dice.has_no_end() {
            let cause = "these dice have no last sum, and so no whole table";
            return Err(Error::refused(cause, "ask a question, such as d6! >= 10"));
        }
        Self::compute(dice, &Progress::default())
    }

    /// The number of rolls. For weighted or rerolled dice, their weight.
    pub fn total(&self) -> &BigUint {
        self.table.total()
    }

    /// How many rolls make `sum`: 0 if none does.
    pub fn count(&self, sum: i64) -> BigUint {
        self.table.count_in(SumRange::exactly(sum))
    }

    /// Every possible sum with its count, ascending.
    pub fn counts(&self) -> impl Iterator<Item = (i64, BigUint)> {
        self.table.all_rows()
    }

    /// The probability of a sum in a range, such as `7..=7`, `..=4` or `15..`.
    pub fn probability(&self, sums: impl RangeBounds<i64>) -> Probability {
        let low = match sums.start_bound() {
            Bound::Included(&sum) => sum,
            Bound::Excluded(&sum) => sum.saturating_add(1),
            Bound::Unbounded => -SumRange::UNBOUNDED,
        };
        let high = match sums.end_bound() {
            Bound::Included(&sum) => sum,
            Bound::Excluded(&sum) => sum.saturating_sub(1),
            Bound::Unbounded => SumRange::UNBOUNDED,
        };
        self.chance(SumRange::between(low, high))
    }

    /// The event must have all of an endless table's rest, or none of it.
    pub(crate) fn chance(&self, event: SumRange) -> Probability {
        Probability::new(self.table.count_in(event), self.total().clone())
    }

    pub(crate) fn compute(dice: &Dice, progress: &Progress) -> Result<Self> {
        if dice.is_compound() {
            return Self::of_compound(dice, progress);
        }
        if let Some(asked) = dice.asked_value() {
            return Self::of_value(dice, asked, progress);
        }
        let plan = limits::plan_for(dice)?;
        Self::by_plan(&plan, &Term::all(dice), dice.constant(), progress)
    }
}

/// Leaves out the counts, which can fill a gigabyte.
impl fmt::Debug for Distribution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Distribution")
            .field("sums", &self.table.len())
            .field("rest", &self.table.rest())
            .field("moments", &self.moments)
            .field("cells", &self.cells)
            .field("time", &self.time)
            .finish_non_exhaustive()
    }
}
