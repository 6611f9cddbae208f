//! Follows the route that a plan chose, to a finished distribution.

use std::time::Instant;

use super::counts::Counts;
use super::keep::kept_counts;
use super::plan::{Plan, Route};
use super::ranked::ranked_counts;
use super::recurrence::Recurrence;
use super::{Distribution, Moments, Table, Term};
use crate::dice::Event;
use crate::error::Result;
use crate::memory::ensure_room;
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
            cells: computation.cells,
            time: start.elapsed(),
        })
    }
}

impl Route {
    pub(super) fn counts(&self, progress: &Progress) -> Result<Counts> {
        let mut computation = Computation {
            moments: Moments::constant(0),
            cells: 0,
            progress,
        };
        computation.counts(self)
    }
}

/// What is gathered along a route, besides the counts.
struct Computation<'a> {
    /// Those of kept dice are added on the way, since only their counts tell them.
    moments: Moments,
    cells: u64,
    progress: &'a Progress,
}

impl Computation<'_> {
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
            Route::Keep(term, keep) => Ok(self.kept(kept_counts(term, *keep, self.progress)?)),
            Route::Ranked(term, keep) => {
                let counts = ranked_counts(term, *keep, Event::UNBOUNDED, self.progress)?;
                Ok(self.kept(counts.times(term.multiplier)))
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

    fn kept(&mut self, counts: Counts) -> Counts {
        self.cells += counts.entries().len() as u64;
        self.moments.add(Moments::of_counts(&counts));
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
