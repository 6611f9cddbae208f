//! Counts that have been planned but not yet computed.

use num_bigint::BigUint;

use super::Table;
use super::cost::{Cost, listed_bytes, product_seconds};
use super::counts::{Accumulator, Counts};
use super::recurrence::Recurrence;
use crate::dice::{Span, SumRange};
use crate::error::Result;
use crate::memory::ensure_room;
use crate::progress::Progress;

/// A plan that is quicker than this is not worth improving on.
const NEGLIGIBLE_SECONDS: f64 = 1e-3;

/// To move one count to another sum, and to fetch one from a table.
const SECONDS_PER_SUM: f64 = 5e-8;
const LOOKUP_SECONDS: f64 = 2e-7;

pub(super) struct Plan {
    pub cost: Cost,
    work: Work,
}

enum Work {
    /// Its table is packed far more tightly than a list is, so it is listed only if it must be.
    Recurrence(Recurrence, i64),
    Listed(Recipe),
}

type Recipe = Box<dyn FnOnce(&Progress) -> Result<Counts>>;

impl Plan {
    pub fn new(cost: Cost, work: impl FnOnce(&Progress) -> Result<Counts> + 'static) -> Self {
        let work = Work::Listed(Box::new(work));
        Self { cost, work }
    }

    pub fn of_recurrence(recurrence: Recurrence, most_sums: f64) -> Self {
        Self {
            cost: Cost::of_recurrence(&recurrence, most_sums),
            work: Work::Recurrence(recurrence, 0),
        }
    }

    /// This one if it is quick, and else the cheaper of it and `other`. One that keeps to the budget
    /// beats one that does not.
    pub fn or_cheaper(self, other: impl FnOnce() -> Option<Self>) -> Self {
        let rank = |plan: &Self| (plan.cost.check_for_planning().is_err(), plan.cost.seconds);
        if rank(&self) < (false, NEGLIGIBLE_SECONDS) {
            return self;
        }
        other()
            .filter(|other| rank(other) < rank(&self))
            .unwrap_or(self)
    }

    pub fn table_and_recurrence(self, progress: &Progress) -> Result<(Table, Option<Recurrence>)> {
        // A plan within the budget can still need more than is free, as under `ulimit -v`.
        ensure_room(self.cost.bytes)?;
        match self.work {
            Work::Listed(work) => Ok((Table::from_counts(work(progress)?)?, None)),
            Work::Recurrence(recurrence, shift) => {
                Ok((recurrence.table(progress)?.shifted(shift), Some(recurrence)))
            }
        }
    }

    pub fn table(self, progress: &Progress) -> Result<Table> {
        Ok(self.table_and_recurrence(progress)?.0)
    }

    pub fn counts(self, progress: &Progress) -> Result<Counts> {
        match self.work {
            Work::Listed(work) => ensure_room(self.cost.bytes).and_then(|()| work(progress)),
            Work::Recurrence(..) => Ok(Counts(self.table(progress)?.all_rows().collect())),
        }
    }

    /// With the cost of [`Self::counts`].
    pub fn listed(self) -> Self {
        match self.work {
            Work::Listed(_) => self,
            Work::Recurrence(..) => self.mapped(|sum| sum),
        }
    }

    pub fn shifted(mut self, constant: i64) -> Self {
        match &mut self.work {
            Work::Recurrence(_, shift) => *shift += constant,
            Work::Listed(_) if constant != 0 => return self.mapped(move |sum| sum + constant),
            Work::Listed(_) => {}
        }
        self
    }

    pub fn mapped(self, change: impl Fn(i64) -> i64 + 'static) -> Self {
        self.mapped_into(f64::INFINITY, change)
    }

    /// With each sum changed into one of at most so many numbers.
    pub fn mapped_into(self, numbers: f64, change: impl Fn(i64) -> i64 + 'static) -> Self {
        let mut cost = self.cost;
        cost.seconds += cost.sums * SECONDS_PER_SUM;
        cost.sums = cost.sums.min(numbers);
        if let Work::Listed(_) = self.work {
            return Self::new(cost, move |progress| {
                Ok(self.counts(progress)?.mapped(change))
            });
        }

        cost.bytes += listed_bytes(cost.sums, cost.bits) / 2.0;
        Self::new(cost, move |progress| {
            // Neighbours that become the same are fetched together, as one difference.
            let table = self.table(progress)?;
            let (mut counts, mut start) = (Accumulator::default(), 0);
            while start < table.len() {
                progress.check()?;
                let number = change(table.sum(start));
                let end = (start + 1..table.len()).find(|it| change(table.sum(*it)) != number);
                let end = end.unwrap_or(table.len());
                counts.add(number, table.count_of(start..end));
                start = end;
            }
            Ok(counts.finish())
        })
    }

    /// With the sums outside the window moved to its edge, if that leaves far fewer.
    pub fn within(self, window: Span) -> Self {
        if 2.0 * window.len() > self.cost.sums {
            return self;
        }
        match self.work {
            Work::Listed(_) => self.mapped_into(window.len(), move |sum| window.nearest(sum)),
            Work::Recurrence(..) => {
                let nothing = Self::new(Cost::OF_NO_DICE, |_| Ok(Counts::certain(0)));
                nothing.paired_with(self, window)
            }
        }
    }

    /// The sum of this roll and another. What lies outside the window may be moved to its edge.
    pub fn plus(self, other: Self, window: Span) -> Self {
        let [short, long] = match self.cost.sums <= other.cost.sums {
            true => [self, other],
            false => [other, self],
        };
        if 4.0 * window.len() < long.cost.sums {
            return short.paired_with(long, window);
        }

        let short = short.listed();
        let cost = short.cost.convolved_with(long.cost, 2.0 * window.len());
        let sum = Self::new(cost, move |progress| {
            short
                .counts(progress)?
                .convolved(&long.counts(progress)?, progress)
        });
        sum.within(window)
    }

    /// Each of its sums takes all of the other's that lead to an edge at once, as a running total.
    fn paired_with(self, other: Self, window: Span) -> Self {
        let each_pair = product_seconds(self.cost.bits, other.cost.bits) + LOOKUP_SECONDS;
        let mut cost = self.cost.beside(other.cost);
        cost.seconds += self.cost.sums * window.len() * each_pair;
        (cost.sums, cost.bits) = (window.len(), self.cost.bits + other.cost.bits);
        cost.bytes += listed_bytes(cost.sums, cost.bits) / 2.0;

        let (low, high) = (window.low as i64, window.high as i64);
        Self::new(cost, move |progress| {
            let (own, other) = (self.table(progress)?, other.table(progress)?);
            let (mut counts, mut below) = (Accumulator::default(), BigUint::ZERO);
            for (done, (sum, count)) in own.all_rows().enumerate() {
                progress.report(done as u64, own.len() as u64)?;
                below += &count * other.count_in(SumRange::at_most(low - sum));
                for (other_sum, ways) in other.rows(other.indices(low + 1 - sum, high - 1 - sum)) {
                    counts.add(sum + other_sum, &count * ways);
                }
            }
            counts.add(low, below);
            Ok(counts
                .finish()
                .with_rest_at(high, &(own.total() * other.total())))
        })
    }
}
