//! A plain list of sums and counts, with the textbook operations on it. It costs nothing for impossible sums.

use std::collections::HashMap;

use num_bigint::BigUint;
use num_traits::{One, Zero};

use crate::dice::{Die, Run};
use crate::error::Result;
use crate::progress::Progress;

/// Sums ascend, and no count is zero.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Counts(pub Vec<(i64, BigUint)>);

/// Counts being added up in any order.
#[derive(Default)]
pub(super) struct Accumulator(HashMap<i64, BigUint>);

impl Accumulator {
    pub fn add_all(&mut self, counts: Counts) {
        for (sum, count) in counts.0 {
            *self.0.entry(sum).or_default() += count;
        }
    }

    pub fn finish(self) -> Counts {
        let mut entries: Vec<_> = self.0.into_iter().collect();
        entries.sort_unstable_by_key(|(sum, _)| *sum);
        Counts(entries)
    }
}

impl Counts {
    /// No dice yet: one way to have `sum`.
    pub fn certain(sum: i64) -> Self {
        Self(vec![(sum, BigUint::one())])
    }

    /// The entries with sums from `low` to `high`.
    pub fn between(&self, low: i64, high: i64) -> &[(i64, BigUint)] {
        let start = self.0.partition_point(|(sum, _)| *sum < low);
        &self.0[start..self.0.partition_point(|(sum, _)| *sum <= high).max(start)]
    }

    pub fn get(&self, sum: i64) -> Option<&BigUint> {
        self.between(sum, sum).first().map(|(_, count)| count)
    }

    pub(super) fn add(&mut self, sum: i64, count: BigUint) {
        match self.0.binary_search_by_key(&sum, |(sum, _)| *sum) {
            Ok(index) => self.0[index].1 += count,
            Err(index) if !count.is_zero() => self.0.insert(index, (sum, count)),
            Err(_) => {}
        }
    }

    /// The counts with one more die.
    pub fn with_die(&self, die: &Die, progress: &Progress) -> Result<Self> {
        self.with_runs(die.runs(), progress)
    }

    /// By halves, so that no count is merged more often than the logarithm of the number of runs.
    fn with_runs(&self, runs: &[Run], progress: &Progress) -> Result<Self> {
        progress.check()?;
        match runs.split_at(runs.len() / 2) {
            ([], []) => Ok(Self::default()),
            ([], [run]) => Ok(self.slide(run)),
            (low, high) => Ok(self
                .with_runs(low, progress)?
                .merged(self.with_runs(high, progress)?)),
        }
    }

    fn merged(self, other: Self) -> Self {
        let mut row = Vec::with_capacity(self.0.len().max(other.0.len()));
        let mut others = other.0.into_iter().peekable();
        for (sum, mut count) in self.0 {
            while let Some(entry) = others.next_if(|(other, _)| *other <= sum) {
                if entry.0 == sum {
                    count += entry.1
                } else {
                    row.push(entry)
                }
            }
            row.push((sum, count));
        }
        row.extend(others);
        Self(row)
    }

    /// The sliding window: each new count is the one before, plus the cell that enters, less the one that leaves.
    fn slide(&self, run: &Run) -> Self {
        let (cells, mut row) = (&self.0, Vec::new());
        let (mut entering, mut leaving, mut window, mut sum) = (0, 0, BigUint::zero(), 0);
        while leaving < cells.len() {
            if entering == leaving {
                sum = cells[entering].0 + run.first;
            }
            if let Some((_, count)) = cells
                .get(entering)
                .filter(|(from, _)| from + run.first == sum)
            {
                window += count;
                entering += 1;
            }
            row.push((
                sum,
                if run.weight.is_one() {
                    window.clone()
                } else {
                    &window * &run.weight
                },
            ));
            if cells[leaving].0 + run.last == sum {
                window -= &cells[leaving].1;
                leaving += 1;
            }
            sum += 1;
        }
        Self(row)
    }

    /// The counts of the sum of two independent rolls.
    pub(super) fn convolved(&self, other: &Self, progress: &Progress) -> Result<Self> {
        let (short, long) = if self.0.len() <= other.0.len() {
            (self, other)
        } else {
            (other, self)
        };
        let mut result = Accumulator::default();
        for (done, (sum, count)) in short.0.iter().enumerate() {
            progress.report(done as u64, short.0.len() as u64)?;
            for (other_sum, other_count) in &long.0 {
                *result.0.entry(sum + other_sum).or_default() += count * other_count;
            }
        }
        Ok(result.finish())
    }

    /// Every sum multiplied by a number other than 0.
    pub(super) fn times(mut self, multiplier: i64) -> Self {
        self.0.iter_mut().for_each(|(sum, _)| *sum *= multiplier);
        if multiplier < 0 {
            self.0.reverse();
        }
        self
    }
}
