//! Follows the route that a plan chose, to a finished distribution.

use std::time::Instant;

use num_bigint::BigUint;

use super::counts::Counts;
use super::plan::{Plan, Route};
use super::ranked::ranked_counts;
use super::recurrence::Recurrence;
use super::{Distribution, Moments, Table, Term};
use crate::dice::SumRange;
use crate::error::Result;
use crate::memory::ensure_room;
use crate::number::Probability;
use crate::progress::Progress;

impl Distribution {
    /// The plan must be one for these terms.
    pub(super) fn by_plan(
        plan: &Plan,
        terms: &[Term],
        constant: i64,
        progress: &Progress,
    ) -> Result<Self> {
        // A plan within the limits can still need more than is free, as under `ulimit -v`.
        ensure_room(plan.cost.bytes)?;
        Self::by_route(&plan.route, terms, constant, progress)
    }

    /// The route must be one for these terms.
    pub(super) fn by_route(
        route: &Route,
        terms: &[Term],
        constant: i64,
        progress: &Progress,
    ) -> Result<Self> {
        let start = Instant::now();

        let mut moments = Moments::constant(constant);
        for term in terms {
            if term.keep.is_none() {
                moments.add(Moments::of_added(term));
            }
        }

        let mut computation = Computation {
            moments,
            cells: 0,
            progress,
        };
        let table = computation.table(route)?.shifted(constant);

        Ok(Self {
            table,
            moments: computation.moments,
            recurrence: match route {
                Route::Recurrence(recurrence) => Some(recurrence.clone()),
                _ => None,
            },
            cells: computation.cells,
            time: start.elapsed(),
        })
    }
}

impl Route {
    pub(super) fn counts(&self, progress: &Progress) -> Result<Counts> {
        Computation::new(progress).counts(self)
    }

    pub(super) fn table(&self, progress: &Progress) -> Result<Table> {
        Computation::new(progress).table(self)
    }

    /// The chance of one range of the sums plus `constant`. That needs no table of two parts
    /// together: each sum of the others is paired with a running total of the longest.
    pub(super) fn chance(
        &self,
        range: SumRange,
        constant: i64,
        progress: &Progress,
    ) -> Result<Probability> {
        let (longest, others) = match self {
            Self::Convolution(parts) => parts.split_last().unwrap_or((self, &[])),
            _ => (self, &[][..]),
        };
        let others = Computation::new(progress).by_convolution(others)?;
        let longest = longest.table(progress)?;

        let mut count = BigUint::ZERO;
        for (done, (sum, ways)) in others.entries().iter().enumerate() {
            progress.report(done as u64, others.entries().len() as u64)?;
            let still_needed = SumRange {
                low: range.low - sum - constant,
                high: range.high - sum - constant,
                ..range
            };
            count += ways * longest.count_in(still_needed);
        }
        Ok(Probability::new(count, others.total() * longest.total()))
    }
}

/// What is gathered along a route, besides the counts.
struct Computation<'a> {
    /// Those of kept dice are added on the way, since only their counts tell them.
    moments: Moments,
    cells: u64,
    progress: &'a Progress,
}

impl<'a> Computation<'a> {
    fn new(progress: &'a Progress) -> Self {
        Self {
            moments: Moments::constant(0),
            cells: 0,
            progress,
        }
    }

    fn table(&mut self, route: &Route) -> Result<Table> {
        match route {
            Route::Recurrence(recurrence) => self.by_recurrence(recurrence),
            _ => Table::from_counts(self.counts(route)?),
        }
    }

    fn counts(&mut self, route: &Route) -> Result<Counts> {
        match route {
            Route::Recurrence(recurrence) => {
                let table = self.by_recurrence(recurrence)?;
                Ok(Counts(table.all_rows().collect()))
            }
            Route::Window(term) => self.by_window(term),
            Route::Keep(term, keep, method) => {
                Ok(self.kept(term, method.counts(term, *keep, self.progress)?))
            }
            Route::Ranked(term, keep) => {
                let counts = ranked_counts(term, *keep, SumRange::UNBOUNDED, self.progress)?;
                Ok(self.kept(term, counts.times(term.multiplier)))
            }
            Route::Convolution(parts) => self.by_convolution(parts),
        }
    }

    fn by_recurrence(&mut self, recurrence: &Recurrence) -> Result<Table> {
        let total = recurrence.total();
        let running = recurrence.running_totals(&total, self.progress)?;
        self.cells += running.len() as u64;

        Ok(Table::from_running_totals(
            running,
            recurrence.lattice,
            total,
        ))
    }

    fn by_window(&mut self, term: &Term) -> Result<Counts> {
        let mut counts = Counts::certain(0);
        for done in 0..term.count {
            self.progress.report(done, term.count)?;
            counts = counts.with_die(&term.die, self.progress)?;
            self.cells += counts.entries().len() as u64;
        }
        Ok(counts.times(term.multiplier))
    }

    fn kept(&mut self, term: &Term, counts: Counts) -> Counts {
        self.cells += counts.entries().len() as u64;
        self.moments.add(Moments::of_kept(term, &counts));
        counts
    }

    fn by_convolution(&mut self, parts: &[Route]) -> Result<Counts> {
        let mut counts = Counts::certain(0);
        for part in parts {
            let part_counts = self.counts(part)?;
            counts = counts.convolved(&part_counts, self.progress)?;
            self.cells += counts.entries().len() as u64;
        }
        Ok(counts)
    }
}
