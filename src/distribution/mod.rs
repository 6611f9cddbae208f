//! Counting: tables, questions, statistics, the normal curve and the limits.
//!
//! Every table and every answer is the counts of one lowered expression. `planner` finds the
//! cheapest [`plan`] for those: one of the fast `routes`, or else the `walk`. Where that would pass
//! the budget in `cost`, an `estimate` may still find the leading digits of any figure.

mod answer;
mod arena;
mod as_dice;
mod closed_form;
mod contest;
mod cost;
mod counts;
mod decimal_counts;
mod endless;
mod estimate;
mod four_counts;
mod kernel;
mod landmarks;
mod limits;
mod moments;
mod normal;
mod parts;
mod plan;
mod planner;
mod polynomial;
mod recurrence;
mod routes;
mod row;
mod rule;
mod series;
mod source;
mod stepped_wait;
mod summary;
mod sums;
mod table;
mod term;
#[cfg(test)]
mod tests;
mod throws;
mod transform;
mod trend;
mod variable;
mod wait;
mod walk;

use std::fmt;
use std::ops::{Bound, RangeBounds};
use std::time::Duration;

use web_time::Instant;

use num_bigint::BigUint;

pub(crate) use {
    answer::{admit_answer, admit_answer_or_estimate},
    contest::Contest,
    cost::{MAX_BYTES, MAX_SECONDS},
    counts::Counts,
    estimate::{BestAnswer, Estimate, LEAST_DIGITS, estimate_of},
    four_counts::{FourCounts, admit_events, estimated_event_seconds},
    limits::{
        admit_figures, admit_moments, admit_saved_table, admit_size, admit_table, admit_together,
        estimated_seconds, estimated_sums, seconds_for_figures, too_uneven,
    },
    moments::Moments,
    normal::Normal,
    parts::{ChartParts, PartOfChart},
    source::Source,
    summary::Summary,
    sums::{End, PossibleSums},
    table::Table,
    term::{Lattice, Term},
    throws::{could_overflow, mean_throws},
    trend::{Trend, TrendPlan, TrendPoint},
    walk::Chain,
};
use {closed_form::moments_of, transform::Transform, variable::Variable};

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
    /// How long it took.
    pub(crate) time: Duration,
    /// The one that gave the table, if one did.
    pub(crate) recurrence: Option<recurrence::Recurrence>,
}

impl Distribution {
    /// Computes the whole table. Exploding dice and waits have no last sum, and are refused: a
    /// [`Question`](crate::Question) about them has an exact answer. So are values that are not
    /// always whole, such as the `median` of two dice: `2 * median` is.
    pub fn of(dice: &Dice) -> std::result::Result<Self, Error> {
        if dice.has_no_end() {
            let cause = "these dice have no last sum, and so no whole table";
            return Err(Error::refused(cause, "ask a question, such as d6! >= 10"));
        }
        let mut distribution = Self::compute(dice, &Progress::default())?;
        let parts = dice.parts();
        if parts > 1 {
            if distribution.table.sums().any(|sum| sum % parts != 0) {
                let cause = "this value is not always a whole number";
                return Err(Error::refused(cause, format!("multiply it by {parts}")));
            }
            let counts = Counts(distribution.counts().collect());
            distribution.table = Table::from_counts(counts.mapped(|sum| sum / parts))?;
        }
        Ok(distribution)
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
        admit_size(dice)?;
        let start = Instant::now();
        let variable = Variable::tabled(dice, Some(progress))?;
        let (table, moments, recurrence) = if variable.span().is_endless() {
            variable.cost_of_endless_table()?.admit()?;
            let (table, moments) = variable.endless_table(progress)?;
            (table, moments, None)
        } else {
            let (table, recurrence) = variable.plan()?.table_and_recurrence(progress)?;
            let needs_no_table =
                |it: &_| closed_form::parts_to_count(it).is_some_and(|it| it.is_empty());
            let moments = match variable.as_dice().filter(needs_no_table) {
                Some(dice) => moments_of(&dice, progress)?,
                None => Moments::of_table(&table, variable.base().as_ref()),
            };
            (table, moments, recurrence)
        };
        Ok(Self {
            table: table.on_scale(dice.scale()),
            moments: moments.in_wholes(dice.parts()),
            time: start.elapsed(),
            recurrence,
        })
    }
}

impl Moments {
    /// With no table of the whole, where they can be had without one.
    pub(crate) fn of(dice: &Dice, progress: &Progress) -> Result<Self> {
        admit_moments(dice)?;
        match Variable::tabled(dice, Some(progress))?.closed_form() {
            Some(form) => Ok(form.moments(progress)?.in_wholes(dice.parts())),
            None => Ok(Distribution::compute(dice, progress)?.moments),
        }
    }
}

impl Table {
    /// For a row of the steps, which has only the first few of some dice.
    pub(crate) fn of_terms(terms: &[Term], constant: i64, progress: &Progress) -> Result<Self> {
        let plan = routes::added(terms)?;
        plan.cost.admit()?;
        Ok(plan.table(progress)?.shifted(constant))
    }
}

/// Leaves out the counts, which can fill a gigabyte.
impl fmt::Debug for Distribution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Distribution")
            .field("sums", &self.table.len())
            .field("rest", &self.table.rest())
            .field("moments", &self.moments)
            .field("time", &self.time)
            .finish_non_exhaustive()
    }
}
