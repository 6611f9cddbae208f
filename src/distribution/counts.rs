//! A plain list of sums and counts, with the textbook operations on it.
//!
//! It costs nothing for impossible sums.

use num_bigint::BigUint;
use num_traits::{One, Zero};
use rustc_hash::FxHashMap;

use super::variable::TAGS;
use crate::dice::{Die, Run};
use crate::error::Result;
use crate::progress::Progress;

/// Entries of `(sum, count)`. Sums ascend, and no count is zero.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Counts(pub Vec<(i64, BigUint)>);

/// Counts being added up in any order.
#[derive(Default)]
pub(super) struct Accumulator {
    by_sum: FxHashMap<i64, BigUint>,
}

impl Accumulator {
    pub fn add(&mut self, sum: i64, count: BigUint) {
        if !count.is_zero() {
            *self.by_sum.entry(sum).or_default() += count;
        }
    }

    pub fn add_all(&mut self, counts: Counts) {
        for (sum, count) in counts.into_entries() {
            self.add(sum, count);
        }
    }

    pub fn finish(self) -> Counts {
        let mut entries: Vec<_> = self.by_sum.into_iter().collect();
        entries.sort_unstable_by_key(|&(sum, _)| sum);
        Counts(entries)
    }
}

impl Counts {
    /// No dice yet: one way to have `sum`.
    pub fn certain(sum: i64) -> Self {
        Self(vec![(sum, BigUint::one())])
    }

    pub fn entries(&self) -> &[(i64, BigUint)] {
        &self.0
    }

    pub fn into_entries(self) -> Vec<(i64, BigUint)> {
        self.0
    }

    pub(super) fn add(&mut self, sum: i64, count: BigUint) {
        if count.is_zero() {
            return;
        }

        let Self(entries) = self;
        match entries.binary_search_by_key(&sum, |&(sum, _)| sum) {
            Ok(index) => {
                let (_, earlier_count) = &mut entries[index];
                *earlier_count += count;
            }
            Err(index) => entries.insert(index, (sum, count)),
        }
    }

    pub(super) fn add_all(&mut self, other: Self) {
        *self = std::mem::take(self).merged(other);
    }

    /// Adds each count of `other` times `factor`, at its sum plus `shift`. Sums that are here
    /// already take no new memory.
    pub(super) fn add_moved(&mut self, other: &[(i64, BigUint)], shift: i64, factor: &BigUint) {
        let mut new_sums = Vec::new();
        let first = other.first().map_or(0, |(sum, _)| sum + shift);
        let start = self.0.partition_point(|(sum, _)| *sum < first);
        let mut own = self.0[start..].iter_mut().peekable();

        for (sum, count) in other {
            let sum = sum + shift;
            while own.next_if(|(own_sum, _)| *own_sum < sum).is_some() {}

            match own.next_if(|(own_sum, _)| *own_sum == sum) {
                Some((_, own_count)) if factor.is_one() => *own_count += count,
                Some((_, own_count)) => *own_count += count * factor,
                None => new_sums.push((sum, count * factor)),
            }
        }
        self.add_all(Self(new_sums));
    }

    /// The counts with one more die.
    pub fn with_die(&self, die: &Die, progress: &Progress) -> Result<Self> {
        self.with_die_reusing(die, Self::default(), progress)
    }

    /// The same, written over a `spare` list. Allocating a count costs as much as working it out.
    pub(super) fn with_die_reusing(
        &self,
        die: &Die,
        spare: Self,
        progress: &Progress,
    ) -> Result<Self> {
        self.with_runs(die.runs(), spare, progress)
    }

    /// By halves, so that no count is merged more often than the logarithm of the number of runs.
    fn with_runs(&self, runs: &[Run], spare: Self, progress: &Progress) -> Result<Self> {
        progress.check()?;

        match runs {
            [] => Ok(Self::default()),
            [run] => Ok(self.with_run(run, spare)),
            _ => {
                let (low_runs, high_runs) = runs.split_at(runs.len() / 2);
                let low = self.with_runs(low_runs, spare, progress)?;
                let high = self.with_runs(high_runs, Self::default(), progress)?;
                Ok(low.merged(high))
            }
        }
    }

    /// The sliding window: each new count is the one before, plus the cell that enters, less the
    /// one that leaves.
    fn with_run(&self, run: &Run, spare: Self) -> Self {
        let cells = self.entries();
        let is_weighted = !run.weight.is_one();
        let mut entries = spare.into_entries();
        let mut written = 0;

        // The window is the total of `cells[leaving..entering]`, from which a face leads to `sum`.
        let mut window = BigUint::zero();
        let mut entering = 0;
        let mut leaving = 0;
        let mut sum = 0;

        while let Some((oldest_sum, oldest_count)) = cells.get(leaving) {
            // An empty window jumps over the impossible sums.
            if entering == leaving {
                sum = oldest_sum + run.first;
            }

            if let Some((next_sum, next_count)) = cells.get(entering)
                && next_sum + run.first == sum
            {
                window += next_count;
                entering += 1;
            }

            if written == entries.len() {
                entries.push(Default::default());
            }
            let (entry_sum, count) = &mut entries[written];
            *entry_sum = sum;
            if is_weighted {
                *count = &window * &run.weight;
            } else {
                count.clone_from(&window);
            }
            written += 1;

            if oldest_sum + run.last == sum {
                window -= oldest_count;
                leaving += 1;
            }
            sum += 1;
        }

        entries.truncate(written);
        Self(entries)
    }

    /// Both lists in one, where the counts of a sum that is in both are added.
    fn merged(mut self, other: Self) -> Self {
        let Some((last, _)) = self.0.last() else {
            return other;
        };
        if other.0.first().is_none_or(|(first, _)| first > last) {
            self.0.extend(other.0);
            return self;
        }

        let longer = self.entries().len().max(other.entries().len());
        let mut entries = Vec::with_capacity(longer);
        let mut others = other.into_entries().into_iter().peekable();

        for (sum, mut count) in self.into_entries() {
            while let Some((other_sum, other_count)) = others.next_if(|&(next, _)| next <= sum) {
                if other_sum == sum {
                    count += other_count;
                } else {
                    entries.push((other_sum, other_count));
                }
            }
            entries.push((sum, count));
        }

        entries.extend(others);
        Self(entries)
    }

    /// The counts of the sum of two independent rolls.
    pub(super) fn convolved(&self, other: &Self, progress: &Progress) -> Result<Self> {
        let mut lists = [self.entries(), other.entries()];
        lists.sort_by_key(|list| list.len());
        let [short, long] = lists;

        let mut result = Accumulator::default();
        for (done, (sum, count)) in short.iter().enumerate() {
            progress.report(done as u64, short.len() as u64)?;
            for (other_sum, other_count) in long {
                result.add(sum + other_sum, count * other_count);
            }
        }
        Ok(result.finish())
    }

    /// Sums that `change` makes the same are counted together.
    pub(super) fn mapped(self, change: impl Fn(i64) -> i64) -> Self {
        let mut entries = self.into_entries();
        for (sum, _) in &mut entries {
            *sum = change(*sum);
        }

        entries.sort_by_key(|(sum, _)| *sum);
        entries.dedup_by(|(sum, count), (earlier_sum, earlier_count)| {
            if sum == earlier_sum {
                *earlier_count += &*count;
            }
            sum == earlier_sum
        });
        Self(entries)
    }

    /// From those of a [`tagged`](super::variable::tagged) value, the rolls whose tag is wanted.
    pub(super) fn untagged(mut self, is_wanted: &dyn Fn(i64) -> bool) -> Self {
        self.0
            .retain(|(number, _)| is_wanted(number.rem_euclid(TAGS)));
        self.mapped(|number| number.div_euclid(TAGS))
    }

    pub(super) fn total(&self) -> BigUint {
        self.entries().iter().map(|(_, count)| count).sum()
    }

    /// Each count of `other` must be part of one of these.
    pub(super) fn without(mut self, other: &Self) -> Self {
        for (sum, count) in &mut self.0 {
            *count -= other.get(*sum).unwrap_or(&BigUint::ZERO);
        }
        self.0.retain(|(_, count)| !count.is_zero());
        self
    }

    /// Gives `sum`, which lies above the others, whatever they leave of `total`.
    pub(super) fn with_rest_at(mut self, sum: i64, total: &BigUint) -> Self {
        let rest = total - self.total();
        self.add(sum, rest);
        self
    }

    /// Every sum multiplied by a number other than 0.
    pub(super) fn times(self, multiplier: i64) -> Self {
        let mut entries = self.into_entries();
        for (sum, _) in &mut entries {
            *sum *= multiplier;
        }

        if multiplier < 0 {
            entries.reverse();
        }
        Self(entries)
    }
}

/// Looking up cells, to show them.
impl Counts {
    /// The entries with sums from `low` to `high`.
    pub fn between(&self, low: i64, high: i64) -> &[(i64, BigUint)] {
        let entries = self.entries();
        let start = entries.partition_point(|&(sum, _)| sum < low);
        let end = entries.partition_point(|&(sum, _)| sum <= high);
        &entries[start..end.max(start)]
    }

    pub fn get(&self, sum: i64) -> Option<&BigUint> {
        let (_, count) = self.between(sum, sum).first()?;
        Some(count)
    }
}
