//! The stored table: one row of running totals, which answers exactly, at most and at least alike.
//!
//! Possible sums are numbered from 0 by their *index*. The count of a stretch of them is the
//! difference of two running totals. A symmetric table stores only its first half, and finds the
//! rest in the mirror.

#[cfg(feature = "app")]
mod lookup;
#[cfg(feature = "app")]
mod rest;
#[cfg(feature = "app")]
mod share;

use std::ops::Range;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::Zero;

use super::counts::Counts;
use super::row::{Row, difference};
use super::term::Lattice;
use crate::error::Result;

#[derive(Debug)]
pub(crate) struct Table {
    /// For a symmetric table only the first half, the middle included.
    running: Row,
    total: BigUint,
    #[cfg(feature = "app")]
    rough_total: share::RoughCount,
    sums: PossibleSums,
    /// Of endless dice: the last row also has every higher sum, or the first every lower one.
    rest: Option<End>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Low,
    High,
}

#[derive(Debug)]
struct PossibleSums {
    len: usize,
    first: i64,
    /// At least 1.
    spacing: i64,
    /// Each sum's distance from the first, where some of the evenly spaced ones are impossible.
    offsets: Option<Vec<i64>>,
}

impl Table {
    fn new(running: Row, total: BigUint, sums: PossibleSums) -> Self {
        Self {
            running,
            #[cfg(feature = "app")]
            rough_total: share::RoughCount::of(&total),
            total,
            sums,
            rest: None,
        }
    }

    /// From a running total for each point of the lattice, or for the first half of them.
    pub(super) fn from_running_totals(mut running: Row, lattice: Lattice, total: BigUint) -> Self {
        let mut sums = PossibleSums {
            len: lattice.len() as usize,
            first: lattice.first,
            spacing: lattice.spacing.max(1),
            offsets: None,
        };

        let all_are_possible = (0..running.len()).all(|point| is_possible(&running, point));
        if !all_are_possible {
            let offsets = drop_impossible_sums(&mut running, lattice);
            sums.len = offsets.len();
            sums.offsets = Some(offsets);
        }
        Self::new(running, total, sums)
    }

    /// There must be at least one sum.
    pub fn from_counts(counts: Counts) -> Result<Self> {
        let sums = PossibleSums::of(&counts);
        let total = counts.total();

        let mut running = Row::with_room(sums.len, &total)?;
        let mut so_far = BigUint::zero();
        for (_, count) in counts.into_entries() {
            so_far += count;
            running.push(&so_far);
        }
        Ok(Self::new(running, total, sums))
    }

    pub(super) fn with_rest(self, rest: Option<End>) -> Self {
        Self { rest, ..self }
    }

    pub fn rest(&self) -> Option<End> {
        self.rest
    }

    pub(super) fn shifted(mut self, constant: i64) -> Self {
        self.sums.first += constant;
        self
    }

    /// How many sums are possible.
    pub fn len(&self) -> usize {
        self.sums.len
    }

    pub fn total(&self) -> &BigUint {
        &self.total
    }

    /// The largest number that divides every difference of sums; 1 for a single sum.
    pub fn spacing(&self) -> i64 {
        self.sums.spacing
    }

    pub fn sum(&self, index: usize) -> i64 {
        let offset = match &self.sums.offsets {
            Some(offsets) => offsets[index],
            None => index as i64 * self.spacing(),
        };
        self.lowest() + offset
    }

    /// Every sum that can be rolled, ascending.
    #[cfg(feature = "app")]
    pub fn sums(&self) -> impl Iterator<Item = i64> {
        (0..self.len()).map(|index| self.sum(index))
    }

    pub fn lowest(&self) -> i64 {
        self.sums.first
    }

    pub fn highest(&self) -> i64 {
        self.sum(self.len() - 1)
    }

    /// How many possible sums are less than `sum`.
    pub fn rank(&self, sum: i64) -> usize {
        let offset = sum.saturating_sub(self.lowest());
        if let Some(offsets) = &self.sums.offsets {
            return offsets.partition_point(|&other| other < offset);
        }

        let steps = (offset.max(0) as u64).div_ceil(self.spacing() as u64);
        steps.min(self.len() as u64) as usize
    }

    /// The indices of the possible sums from `low` to `high`.
    pub fn indices(&self, low: i64, high: i64) -> Range<usize> {
        let start = self.rank(low);
        if high >= self.highest() {
            return start..self.len();
        }

        let end = self.rank(high + 1);
        start..end.max(start)
    }

    /// The count of the sums at `indices` together.
    pub fn count_of(&self, indices: Range<usize>) -> BigUint {
        let [own, mirrored] = self.stored_parts(indices);
        let scratch = &mut Vec::new();

        if mirrored.is_empty() {
            self.stored_count(own, scratch)
        } else if own.is_empty() {
            self.stored_count(mirrored, scratch)
        } else {
            self.stored_count(own, scratch) + self.stored_count(mirrored, scratch)
        }
    }

    /// The sum and the count at each of `indices`.
    pub fn rows(&self, indices: Range<usize>) -> impl Iterator<Item = (i64, BigUint)> {
        let mut scratch = Vec::new();
        indices.map(move |index| {
            let stored = self.stored_index(index);
            let count = self.stored_count(stored..stored + 1, &mut scratch);
            (self.sum(index), count)
        })
    }

    pub fn all_rows(&self) -> impl Iterator<Item = (i64, BigUint)> {
        self.rows(0..self.len())
    }

    /// How many sums have their own cell. The others mirror them.
    pub fn stored(&self) -> usize {
        self.running.len()
    }

    /// `index` itself if it is stored, and else its mirror image.
    pub(super) fn stored_index(&self, index: usize) -> usize {
        if index < self.stored() {
            index
        } else {
            self.len() - 1 - index
        }
    }

    /// The part of `indices` that is stored, and the mirror image of the rest. Either may be empty.
    fn stored_parts(&self, indices: Range<usize>) -> [Range<usize>; 2] {
        let own = indices.start..indices.end.min(self.stored());

        let rest = indices.start.max(self.stored())..indices.end;
        let mirrored = self.len() - rest.end..self.len() - rest.start;
        [own, mirrored]
    }

    /// The limbs of the count of the first `index` sums, which must all be stored.
    fn stored_below(&self, index: usize) -> &[u64] {
        if index == 0 {
            return &[];
        }
        self.running.cell(index - 1)
    }

    fn stored_count(&self, indices: Range<usize>, scratch: &mut Vec<u64>) -> BigUint {
        if indices.is_empty() {
            return BigUint::ZERO;
        }

        let up_to_end = self.stored_below(indices.end);
        let up_to_start = self.stored_below(indices.start);
        difference(up_to_end, up_to_start, scratch)
    }
}

impl PossibleSums {
    fn of(counts: &Counts) -> Self {
        let entries = counts.entries();
        let len = entries.len();
        let (first, _) = entries[0];
        let offsets: Vec<i64> = entries.iter().map(|(sum, _)| sum - first).collect();

        let spacing = common_spacing(&offsets);
        let has_gaps = offsets[len - 1] != spacing * (len as i64 - 1);
        Self {
            len,
            first,
            spacing,
            offsets: if has_gaps { Some(offsets) } else { None },
        }
    }
}

/// The largest number that divides all the `offsets`; 1 if they are all 0.
fn common_spacing(offsets: &[i64]) -> i64 {
    let mut spacing = 0;
    for offset in offsets {
        spacing = offset.gcd(&spacing);
        if spacing == 1 {
            break;
        }
    }
    spacing.max(1)
}

/// A point of the lattice is a possible sum if the running total grows there.
fn is_possible(running: &Row, point: usize) -> bool {
    // Limb by limb, since the very first almost always differs.
    point == 0 || running.cell(point).iter().ne(running.cell(point - 1))
}

/// Leaves only the cells of possible sums, and returns the offsets of all such sums.
fn drop_impossible_sums(running: &mut Row, lattice: Lattice) -> Vec<i64> {
    let possible: Vec<usize> = (0..running.len())
        .filter(|&point| is_possible(running, point))
        .collect();

    let mut offsets = Vec::with_capacity(possible.len());
    for &point in &possible {
        offsets.push(point as i64 * lattice.spacing);
    }

    let last_point = lattice.len() as usize - 1;
    for &point in possible.iter().rev() {
        let mirrored = last_point - point;
        if mirrored >= running.len() {
            offsets.push(mirrored as i64 * lattice.spacing);
        }
    }

    running.retain(&possible);
    offsets
}
