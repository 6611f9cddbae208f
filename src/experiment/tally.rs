//! How often each sum came up.

use std::collections::BTreeMap;

use crate::dice::Event;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    /// Each sum that came up, ascending, with the rolls of that sum or less.
    running: Vec<(i64, u64)>,
    /// Of all the sums rolled.
    grand_total: i128,
}

impl Tally {
    /// The sums must ascend.
    pub fn from_ascending(counts: impl IntoIterator<Item = (i64, u64)>) -> Self {
        let (mut tally, mut rolls) = (Self::default(), 0);
        for (sum, count) in counts.into_iter().filter(|(_, count)| *count > 0) {
            rolls += count;
            tally.running.push((sum, rolls));
            tally.grand_total += i128::from(sum) * i128::from(count);
        }
        tally
    }

    fn rolls_below(&self, sum: i64) -> u64 {
        self.running
            .partition_point(|(other, _)| *other < sum)
            .checked_sub(1)
            .map_or(0, |index| self.running[index].1)
    }

    pub fn rolls(&self) -> u64 {
        self.rolls_below(i64::MAX)
    }

    pub fn count(&self, event: Event) -> u64 {
        event
            .intervals()
            .map(|(low, high)| self.rolls_below(high + 1) - self.rolls_below(low))
            .sum()
    }

    /// Each sum that came up, and how often.
    pub fn counts(&self) -> impl Iterator<Item = (i64, u64)> {
        self.running.iter().scan(0, |before, &(sum, so_far)| {
            Some((sum, so_far - std::mem::replace(before, so_far)))
        })
    }

    pub fn different_sums(&self) -> usize {
        self.running.len()
    }

    /// The smallest and the largest sum that came up.
    pub fn extremes(&self) -> Option<(i64, i64)> {
        Some((self.running.first()?.0, self.running.last()?.0))
    }

    /// There must be at least one roll.
    pub fn mean(&self) -> crate::number::Fraction {
        crate::number::Fraction::new(self.grand_total, self.rolls().into())
    }
}

impl From<BTreeMap<i64, u64>> for Tally {
    fn from(counts: BTreeMap<i64, u64>) -> Self {
        Self::from_ascending(counts)
    }
}
