//! The stored table: one row of running totals, which answers exactly, at most and at least alike.
//!
//! The count of a stretch of sums is the difference of two running totals. A symmetric table stores
//! only its first half, and finds the rest in the mirror.

mod lookup;
mod share;

use std::ops::{Deref, Range};

use num_bigint::BigUint;
use num_traits::Zero;

use super::counts::Counts;
use super::row::{Row, difference};
use super::sums::{End, PossibleSums};
use super::term::Lattice;
use crate::dice::SumRange;
use crate::error::Result;

#[derive(Debug)]
pub(crate) struct Table {
    /// For a symmetric table only the first half, the middle included.
    running: Row,
    total: BigUint,
    rough_total: share::RoughCount,
    sums: PossibleSums,
}

impl Deref for Table {
    type Target = PossibleSums;

    fn deref(&self) -> &PossibleSums {
        &self.sums
    }
}

impl Table {
    fn new(running: Row, total: BigUint, sums: PossibleSums) -> Self {
        Self {
            running,
            rough_total: share::RoughCount::of(&total),
            total,
            sums,
        }
    }

    /// From a running total for each point of the lattice, or for the first half of them.
    pub(super) fn from_running_totals(mut running: Row, lattice: Lattice, total: BigUint) -> Self {
        let all_are_possible = (0..running.len()).all(|point| is_possible(&running, point));
        let sums = if all_are_possible {
            PossibleSums::on(lattice, [0..=lattice.len() as i64 - 1])
        } else {
            let points = drop_impossible_sums(&mut running, lattice);
            PossibleSums::on(lattice, points.into_iter().map(|point| point..=point))
        };
        Self::new(running, total, sums)
    }

    /// There must be at least one sum.
    pub fn from_counts(counts: Counts) -> Result<Self> {
        let sums = PossibleSums::of(&counts);
        let total = counts.total();

        let mut running = Row::with_room(sums.len(), &total)?;
        let mut so_far = BigUint::zero();
        for (_, count) in counts.into_entries() {
            so_far += count;
            running.push(&so_far);
        }
        Ok(Self::new(running, total, sums))
    }

    pub(super) fn with_rest(mut self, rest: Option<End>) -> Self {
        self.sums = self.sums.with_rest(rest);
        self
    }

    pub(super) fn in_parts(mut self, parts: i64) -> Self {
        self.sums = self.sums.in_parts(parts);
        self
    }

    pub(super) fn shifted(mut self, constant: i64) -> Self {
        self.sums = self.sums.shifted(constant);
        self
    }

    pub fn total(&self) -> &BigUint {
        &self.total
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

    /// The event must have all of an endless table's rest, or none of it.
    pub fn count_in(&self, event: SumRange) -> BigUint {
        let count = |(low, high)| self.count_of(self.indices(low, high));
        event.intervals().map(count).sum()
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

/// A point of the lattice is a possible sum if the running total grows there.
fn is_possible(running: &Row, point: usize) -> bool {
    // Limb by limb, since the very first almost always differs.
    point == 0 || running.cell(point).iter().ne(running.cell(point - 1))
}

/// Leaves only the cells of possible sums, and returns the points of all such sums.
fn drop_impossible_sums(running: &mut Row, lattice: Lattice) -> Vec<i64> {
    let possible: Vec<usize> = (0..running.len())
        .filter(|&point| is_possible(running, point))
        .collect();

    let last_point = lattice.len() as usize - 1;
    let mirrored = possible.iter().rev().map(|point| last_point - point);
    let not_stored = mirrored.filter(|&point| point >= running.len());
    let points = possible.iter().copied().chain(not_stored);
    let points = points.map(|point| point as i64).collect();

    running.retain(&possible);
    points
}
