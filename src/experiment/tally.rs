//! How often each sum came up.

use std::collections::BTreeMap;

use crate::dice::SumRange;
use crate::number::{Amount, Fraction};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    /// Only the sums that came up, ascending.
    running: Vec<RunningCount>,
    /// Of all the sums rolled.
    grand_total: i128,
    /// Sums that share one count, such as "3 or more". They ascend, and do not overlap.
    lumps: Vec<SumRange>,
}

/// One of the tallies that a class's is the total of.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub name: String,
    pub tally: Tally,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct RunningCount {
    sum: i64,
    /// The rolls of this sum or less.
    rolls_up_to: u64,
}

impl Tally {
    /// From sums and their counts. The sums must ascend.
    pub fn from_ascending(counts: impl IntoIterator<Item = (i64, u64)>) -> Self {
        let mut tally = Self::default();
        let mut rolls_up_to = 0;
        for (sum, count) in counts {
            if count == 0 {
                continue;
            }

            rolls_up_to += count;
            tally.running.push(RunningCount { sum, rolls_up_to });
            tally.grand_total += i128::from(sum) * i128::from(count);
        }
        tally
    }

    pub fn sum_of<'a>(tallies: impl IntoIterator<Item = &'a Self>) -> Self {
        let (mut counts, mut lumps) = (BTreeMap::new(), Vec::new());
        for tally in tallies {
            for (sum, count) in tally.counts() {
                *counts.entry(sum).or_default() += count;
            }
            lumps.extend(&tally.lumps);
        }
        Self::from(counts).with_lumps(lumps)
    }

    pub fn with_lumps(mut self, mut lumps: Vec<SumRange>) -> Self {
        lumps.sort_by_key(|it| it.low);
        for lump in lumps {
            match self.lumps.last_mut() {
                Some(last) if lump.low <= last.high => last.high = last.high.max(lump.high),
                _ => self.lumps.push(lump),
            }
        }
        self
    }

    pub fn lumps(&self) -> &[SumRange] {
        &self.lumps
    }

    /// The sums that were counted together with this one, if any were.
    pub fn lump_of(&self, sum: i64) -> Option<SumRange> {
        self.lumps.iter().copied().find(|it| it.contains(sum))
    }

    /// That lump, or else the sum alone.
    pub fn counted_with(&self, sum: i64) -> SumRange {
        self.lump_of(sum).unwrap_or(SumRange::exactly(sum))
    }

    pub fn rolls(&self) -> u64 {
        self.rolls_before_index(self.running.len())
    }

    pub fn count(&self, event: SumRange) -> u64 {
        event
            .intervals()
            .map(|(low, high)| self.rolls_below(high + 1) - self.rolls_below(low))
            .sum()
    }

    /// Each sum that came up, and how often.
    pub fn counts(&self) -> impl Iterator<Item = (i64, u64)> {
        self.running.iter().enumerate().map(|(index, running)| {
            let count = running.rolls_up_to - self.rolls_before_index(index);
            (running.sum, count)
        })
    }

    pub fn different_sums(&self) -> usize {
        self.running.len()
    }

    /// The smallest and the largest sum that came up.
    pub fn extremes(&self) -> Option<(i64, i64)> {
        let smallest = self.running.first()?.sum;
        let largest = self.running.last()?.sum;
        Some((smallest, largest))
    }

    /// There must be at least one roll.
    pub fn mean(&self, parts: i64) -> Fraction {
        Fraction::new(self.grand_total, self.rolls().into()) * Amount::new(1, parts).as_fraction()
    }

    fn rolls_below(&self, sum: i64) -> u64 {
        let index = self.running.partition_point(|running| running.sum < sum);
        self.rolls_before_index(index)
    }

    fn rolls_before_index(&self, index: usize) -> u64 {
        if index == 0 {
            return 0;
        }
        self.running[index - 1].rolls_up_to
    }
}

impl From<BTreeMap<i64, u64>> for Tally {
    fn from(counts: BTreeMap<i64, u64>) -> Self {
        Self::from_ascending(counts)
    }
}
