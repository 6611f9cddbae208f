//! The stored table: one row of running totals, which answers exactly, at most and at least alike.
//!
//! Possible sums are numbered from 0 by their *index*. `below(i)` is the count of the first `i` of them.

use std::ops::Range;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::Zero;

use super::counts::Counts;
use super::row::{Row, difference, from_limbs, leading_difference};
use super::term::Lattice;

#[derive(Debug)]
pub(crate) struct Table {
    /// For a symmetric table only the first half, the middle included.
    running: Row,
    total: BigUint,
    leading_total: (f64, i32),
    len: usize,
    first: i64,
    spacing: i64,
    /// Each sum's distance from the first, where some of the evenly spaced ones are impossible.
    offsets: Option<Vec<i64>>,
}

impl Table {
    fn new(
        running: Row,
        total: BigUint,
        len: usize,
        first: i64,
        spacing: i64,
        offsets: Option<Vec<i64>>,
    ) -> Self {
        let leading_total = leading_difference(&total.to_u64_digits(), &[]);
        Self {
            running,
            total,
            leading_total,
            len,
            first,
            spacing: spacing.max(1),
            offsets,
        }
    }

    /// From a running total for each point of the lattice, or for the first half of them.
    pub(super) fn from_running_totals(mut running: Row, lattice: Lattice, total: BigUint) -> Self {
        let possible =
            |&index: &usize| index == 0 || running.cell(index).iter().ne(running.cell(index - 1));
        let len = lattice.len() as usize;
        if (0..running.len()).all(|index| possible(&index)) {
            return Self::new(running, total, len, lattice.first, lattice.spacing, None);
        }
        let stored: Vec<usize> = (0..running.len()).filter(possible).collect();
        let mirrored = stored
            .iter()
            .rev()
            .map(|index| len - 1 - index)
            .filter(|&index| index >= running.len());
        let offsets: Vec<i64> = stored
            .iter()
            .copied()
            .chain(mirrored)
            .map(|index| index as i64 * lattice.spacing)
            .collect();
        running.retain(&stored);
        Self::new(
            running,
            total,
            offsets.len(),
            lattice.first,
            lattice.spacing,
            Some(offsets),
        )
    }

    /// There must be at least one sum.
    pub fn from_counts(counts: Counts) -> Self {
        let (len, first) = (counts.0.len(), counts.0[0].0);
        let offsets: Vec<i64> = counts.0.iter().map(|(sum, _)| sum - first).collect();
        let spacing = offsets.iter().fold(0, |spacing, offset| {
            if spacing == 1 {
                1
            } else {
                offset.gcd(&spacing)
            }
        });
        let total = counts.0.iter().map(|(_, count)| count).sum();
        let (mut running, mut so_far) = (Row::with_room(len, &total), BigUint::zero());
        for (_, count) in counts.0 {
            so_far += count;
            running.push(&so_far);
        }
        let has_gaps = offsets[len - 1] != spacing * (len as i64 - 1);
        Self::new(
            running,
            total,
            len,
            first,
            spacing,
            has_gaps.then_some(offsets),
        )
    }

    pub(super) fn shifted(mut self, constant: i64) -> Self {
        self.first += constant;
        self
    }

    /// How many sums are possible.
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn total(&self) -> &BigUint {
        &self.total
    }

    /// The largest number that divides every difference of sums; 1 for a single sum.
    pub fn spacing(&self) -> i64 {
        self.spacing
    }

    pub fn bytes(&self) -> usize {
        self.running.bytes() + 8 * self.offsets.as_ref().map_or(0, Vec::len)
    }

    pub fn sum(&self, index: usize) -> i64 {
        self.first
            + self
                .offsets
                .as_ref()
                .map_or(index as i64 * self.spacing, |offsets| offsets[index])
    }

    pub fn lowest(&self) -> i64 {
        self.first
    }

    pub fn highest(&self) -> i64 {
        self.sum(self.len - 1)
    }

    /// How many possible sums are less than `sum`.
    pub fn rank(&self, sum: i64) -> usize {
        let offset = sum.saturating_sub(self.first);
        match &self.offsets {
            Some(offsets) => offsets.partition_point(|&other| other < offset),
            None => (offset.max(0) as u64)
                .div_ceil(self.spacing as u64)
                .min(self.len as u64) as usize,
        }
    }

    /// The indices of the possible sums from `low` to `high`.
    pub fn indices(&self, low: i64, high: i64) -> Range<usize> {
        let start = self.rank(low);
        start..if high >= self.highest() {
            self.len
        } else {
            self.rank(high + 1).max(start)
        }
    }

    pub fn index_of(&self, sum: i64) -> Option<usize> {
        self.indices(sum, sum).next()
    }

    /// The possible sum nearest to `sum`; of two, the smaller.
    pub fn nearest(&self, sum: i64) -> i64 {
        let rank = self.rank(sum);
        let (below, above) = (
            self.sum(rank.saturating_sub(1)),
            self.sum(rank.min(self.len - 1)),
        );
        if sum.abs_diff(below) <= sum.abs_diff(above) {
            below
        } else {
            above
        }
    }

    fn stored_below(&self, index: usize) -> &[u64] {
        if index == 0 {
            &[]
        } else {
            self.running.cell(index - 1)
        }
    }

    pub fn below(&self, index: usize) -> BigUint {
        if index <= self.running.len() {
            from_limbs(self.stored_below(index))
        } else {
            &self.total - from_limbs(self.stored_below(self.len - index))
        }
    }

    /// `indices` as a stored range, and the mirror image of what lies beyond the stored half.
    fn stored_parts(&self, indices: Range<usize>) -> impl Iterator<Item = (&[u64], &[u64])> {
        let half = self.running.len();
        let parts = [
            indices.start..indices.end.min(half),
            self.len - indices.end..self.len - indices.start.max(half),
        ];
        parts
            .into_iter()
            .filter(|part| !part.is_empty())
            .map(|part| (self.stored_below(part.end), self.stored_below(part.start)))
    }

    /// The count of the sums at `indices` together.
    pub fn count_of(&self, indices: Range<usize>) -> BigUint {
        let parts = self
            .stored_parts(indices)
            .map(|(end, start)| difference(end, start, &mut Vec::new()));
        parts.reduce(|a, b| a + b).unwrap_or_default()
    }

    pub fn count(&self, index: usize) -> BigUint {
        self.count_of(index..index + 1)
    }

    /// Their probability as a float, from the top limbs alone: for drawing, never for printing.
    pub fn share_of(&self, indices: Range<usize>) -> f64 {
        let share = |(end, start)| {
            let (mantissa, exponent) = leading_difference(end, start);
            libm::scalbn(
                mantissa / self.leading_total.0,
                exponent - self.leading_total.1,
            )
        };
        self.stored_parts(indices)
            .map(share)
            .fold(0.0, |a, b| a + b)
    }

    /// How many sums have their own cell. The others mirror them.
    pub fn stored(&self) -> usize {
        self.running.len()
    }

    /// The first index for which `reached` holds. It must hold for the last, and for all after the first.
    pub fn first_index(&self, reached: impl Fn(usize) -> bool) -> usize {
        let (mut low, mut high) = (0, self.len - 1);
        while low < high {
            let middle = low.midpoint(high);
            if reached(middle) {
                high = middle
            } else {
                low = middle + 1
            }
        }
        low
    }

    pub fn rows(&self, indices: Range<usize>) -> impl Iterator<Item = (i64, BigUint)> {
        let mut scratch = Vec::new();
        indices.map(move |index| {
            let stored = if index < self.running.len() {
                index
            } else {
                self.len - 1 - index
            };
            (
                self.sum(index),
                difference(
                    self.running.cell(stored),
                    self.stored_below(stored),
                    &mut scratch,
                ),
            )
        })
    }
}
