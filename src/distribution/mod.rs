//! The dynamic-programming core, questions, statistics, the normal curve and the limits.

mod answer;
mod arena;
mod counts;
mod keep;
mod kernel;
mod limits;
mod moments;
mod normal;
mod plan;
mod recurrence;
mod row;
mod summary;
mod table;
mod term;
#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

use num_bigint::BigUint;

pub(crate) use answer::Duel;
pub(crate) use counts::Counts;
pub(crate) use limits::{
    MAX_SECONDS, admit_size, admit_table, admit_together, estimated_seconds, estimated_sums,
};
pub(crate) use moments::Moments;
pub(crate) use normal::Normal;
pub(crate) use plan::MAX_BYTES;
use plan::Route;
pub(crate) use summary::Summary;
pub(crate) use table::Table;
pub(crate) use term::{Lattice, Term};

use crate::dice::{Dice, Event};
use crate::error::{Error, Result};
use crate::number::Probability;
use crate::progress::Progress;

/// The exact count of rolls behind every sum of some dice.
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
#[derive(Debug)]
pub struct Distribution {
    pub(crate) table: Table,
    pub(crate) moments: Moments,
    /// How many cells were computed on the way.
    pub(crate) cells: u64,
    /// How long that took.
    pub(crate) time: Duration,
}

impl Distribution {
    /// Computes the whole table.
    pub fn of(dice: &Dice) -> std::result::Result<Self, Error> {
        Self::compute(dice, &Progress::default())
    }

    /// The number of rolls. For weighted or rerolled dice, their weight.
    pub fn total(&self) -> &BigUint {
        self.table.total()
    }

    /// How many rolls make `sum`: 0 if none does.
    pub fn count(&self, sum: i64) -> BigUint {
        self.table.count_of(self.table.indices(sum, sum))
    }

    /// Every possible sum with its count, ascending.
    pub fn counts(&self) -> impl Iterator<Item = (i64, BigUint)> {
        self.table.rows(0..self.table.len())
    }

    /// The probability of a sum in a range, such as `7..=7`, `..=4` or `15..`.
    pub fn probability(&self, sums: impl std::ops::RangeBounds<i64>) -> Probability {
        use std::ops::Bound::{Excluded, Included, Unbounded};
        let end = |bound, inward: i64| match bound {
            Included(&sum) => sum,
            Excluded(&sum) => i64::saturating_add(sum, inward),
            Unbounded => -inward * Event::UNBOUNDED,
        };
        self.chance(Event::between(
            end(sums.start_bound(), 1),
            end(sums.end_bound(), -1),
        ))
    }

    pub(crate) fn chance(&self, event: Event) -> Probability {
        let count = event
            .intervals()
            .map(|(low, high)| self.table.count_of(self.table.indices(low, high)))
            .sum();
        Probability::new(count, self.total().clone())
    }

    pub(crate) fn compute(dice: &Dice, progress: &Progress) -> Result<Self> {
        Self::by_route(
            &limits::plan_for(dice)?.route,
            &Term::all(dice),
            dice.constant(),
            progress,
        )
    }

    pub(crate) fn of_terms(terms: &[Term], constant: i64, progress: &Progress) -> Result<Self> {
        let refusal = |limit| {
            Error::refused(
                format!("going die by die passes the limit of {limit}"),
                "use fewer dice or faces",
            )
        };
        Self::by_route(
            &limits::plan_within_limits(terms, constant)
                .map_err(refusal)?
                .route,
            terms,
            constant,
            progress,
        )
    }

    fn by_route(route: &Route, terms: &[Term], constant: i64, progress: &Progress) -> Result<Self> {
        let start = Instant::now();
        let mut run = Run {
            moments: Moments::constant(constant),
            cells: 0,
            progress,
        };
        for term in terms.iter().filter(|term| term.keep.is_none()) {
            run.moments.add(Moments::of_added(term));
        }
        let table = run.table(route)?.shifted(constant);
        Ok(Self {
            table,
            moments: run.moments,
            cells: run.cells,
            time: start.elapsed(),
        })
    }
}

/// One computation along a route.
struct Run<'a> {
    moments: Moments,
    cells: u64,
    progress: &'a Progress,
}

impl Run<'_> {
    fn table(&mut self, route: &Route) -> Result<Table> {
        let Route::Recurrence(recurrence) = route else {
            return self.counts(route).map(Table::from_counts);
        };
        let total = recurrence.total();
        let running = recurrence.running_totals(&total, self.progress)?;
        self.cells += running.len() as u64;
        Ok(Table::from_running_totals(
            running,
            recurrence.lattice,
            total,
        ))
    }

    fn counts(&mut self, route: &Route) -> Result<Counts> {
        let mut counts = Counts::certain(0);
        match route {
            Route::Recurrence(_) => {
                let table = self.table(route)?;
                counts = Counts(table.rows(0..table.len()).collect());
            }
            Route::Window(term) => {
                for done in 0..term.count {
                    self.progress.report(done, term.count)?;
                    counts = counts.with_die(&term.die, self.progress)?;
                    self.cells += counts.0.len() as u64;
                }
                counts = counts.times(term.multiplier);
            }
            Route::Keep(term, keep) => {
                counts = keep::kept_counts(term, *keep, self.progress)?;
                self.cells += counts.0.len() as u64;
                self.moments.add(Moments::of_runs(
                    counts.0.iter().map(|(sum, count)| (*sum, *sum, count)),
                ));
            }
            Route::Convolution(parts) => {
                for part in parts {
                    counts = counts.convolved(&self.counts(part)?, self.progress)?;
                    self.cells += counts.0.len() as u64;
                }
            }
        }
        Ok(counts)
    }
}
