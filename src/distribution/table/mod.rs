//! The stored table: one row of running totals, which answers exactly, at most and at least alike.
//!
//! The count of a stretch of sums is the difference of two running totals. The highest sums may have
//! totals of their own, which run from the top down. A symmetric table needs only one of the two rows.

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
use crate::number::Scale;

#[derive(Debug)]
pub(crate) struct Table {
    /// From the lowest sum up. For a symmetric table it ends with the middle.
    running: Row,
    /// For the other sums, unless they mirror the first.
    from_top: Option<Row>,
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
    fn new(running: Row, from_top: Option<Row>, total: BigUint, sums: PossibleSums) -> Self {
        Self {
            running,
            from_top,
            rough_total: share::RoughCount::of(&total),
            total,
            sums,
        }
    }

    /// The rows have a cell for each point of the lattice, or for the first half of them.
    pub(super) fn from_running_totals(
        mut running: Row,
        mut from_top: Option<Row>,
        lattice: Lattice,
        total: BigUint,
    ) -> Self {
        let last_point = lattice.len() as usize - 1;
        let all_are_possible = |row: &Row| (0..row.len()).all(|point| is_possible(row, point));
        let sums = if all_are_possible(&running) && from_top.iter().all(all_are_possible) {
            PossibleSums::on(lattice, [0..=last_point as i64])
        } else {
            let (stored, low) = (running.len(), keep_possible(&mut running));
            let high = from_top.as_mut().map_or(low.clone(), keep_possible);
            let high = high.into_iter().rev().map(|point| last_point - point);
            let points = low.into_iter().chain(high.filter(|point| *point >= stored));
            PossibleSums::on(lattice, points.map(|point| point as i64..=point as i64))
        };
        Self::new(running, from_top, total, sums)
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
        Ok(Self::new(running, None, total, sums))
    }

    pub(super) fn with_rest(mut self, rest: Option<End>) -> Self {
        self.sums = self.sums.with_rest(rest);
        self
    }

    pub(super) fn on_scale(mut self, scale: Scale) -> Self {
        self.sums = self.sums.on_scale(scale);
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
        self.count_with(indices, &mut Vec::new())
    }

    fn count_with(&self, indices: Range<usize>, scratch: &mut Vec<u64>) -> BigUint {
        let counts = self
            .differences(indices)
            .map(|[end, start]| difference(end, start, scratch));
        counts.reduce(|low, high| low + high).unwrap_or_default()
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
            (
                self.sum(index),
                self.count_with(index..index + 1, &mut scratch),
            )
        })
    }

    pub fn all_rows(&self) -> impl Iterator<Item = (i64, BigUint)> {
        self.rows(0..self.len())
    }

    /// How many sums have their own cell. Any others mirror them.
    pub fn stored(&self) -> usize {
        self.running.len() + self.from_top.as_ref().map_or(0, Row::len)
    }

    /// Pairs of running totals, whose differences add up to the count of the sums at `indices`.
    fn differences(&self, indices: Range<usize>) -> impl Iterator<Item = [&[u64]; 2]> {
        let low = indices.start..indices.end.min(self.running.len());
        let high = self.len() - indices.end..self.len() - indices.start.max(self.running.len());
        let from_top = self.from_top.as_ref().unwrap_or(&self.running);

        let parts = [(&self.running, low), (from_top, high)].into_iter();
        let parts = parts.filter(|(_, cells)| !cells.is_empty());
        parts.map(|(row, cells)| [cells.end, cells.start].map(|cells| total_of_first(row, cells)))
    }
}

fn total_of_first(running: &Row, cells: usize) -> &[u64] {
    cells.checked_sub(1).map_or(&[], |last| running.cell(last))
}

/// A point of the lattice is a possible sum if the running total grows there.
fn is_possible(running: &Row, point: usize) -> bool {
    // Limb by limb, since the very first almost always differs.
    point == 0 || running.cell(point).iter().ne(running.cell(point - 1))
}

/// Leaves only the cells of possible sums, and returns where they were.
fn keep_possible(running: &mut Row) -> Vec<usize> {
    let points = 0..running.len();
    let possible: Vec<usize> = points.filter(|&it| is_possible(running, it)).collect();
    running.retain(&possible);
    possible
}
