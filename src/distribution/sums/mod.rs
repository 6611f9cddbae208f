//! The sums that some dice can make. They are numbered from 0 by their *index*.

mod lookup;
mod rest;

use std::ops::{Range, RangeInclusive};

use num_integer::Integer;

use super::counts::Counts;
use super::term::Lattice;
use crate::number::{Label, Scale, saturating_usize};

#[derive(Debug)]
pub(crate) struct PossibleSums {
    len: usize,
    first: i64,
    /// At least 1.
    spacing: i64,
    /// Ascending, with a gap after each but the last.
    stretches: Vec<Stretch>,
    /// Of endless dice: the last row also has every higher sum, or the first every lower one.
    rest: Option<End>,
    scale: Scale,
}

/// Evenly spaced sums that can all be made, by the first of them.
#[derive(Debug)]
struct Stretch {
    index: usize,
    /// How many spacings it is above the lowest sum.
    step: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Low,
    High,
}

impl PossibleSums {
    /// The sums that are so many spacings above the lattice's first. The steps ascend from 0.
    pub(super) fn on(
        lattice: Lattice,
        steps: impl IntoIterator<Item = RangeInclusive<i64>>,
    ) -> Self {
        let mut stretches = Vec::new();
        let mut len: usize = 0;
        let mut next_step = None;
        for (step, last) in steps.into_iter().map(RangeInclusive::into_inner) {
            if next_step != Some(step) {
                stretches.push(Stretch { index: len, step });
            }
            len = len.saturating_add(saturating_usize(last.abs_diff(step) + 1));
            next_step = Some(last + 1);
        }

        Self {
            len,
            first: lattice.first,
            spacing: lattice.spacing.max(1),
            stretches,
            rest: None,
            scale: Scale::WHOLE,
        }
    }

    /// There must be at least one sum.
    pub(super) fn of(counts: &Counts) -> Self {
        let entries = counts.entries();
        let (first, last) = (entries[0].0, entries[entries.len() - 1].0);
        let offsets = entries.iter().map(|(sum, _)| sum - first);

        let spacing = common_spacing(offsets.clone());
        let steps = offsets.map(|offset| offset / spacing);
        let lattice = Lattice {
            first,
            last,
            spacing,
        };
        Self::on(lattice, steps.map(|step| step..=step))
    }

    pub(super) fn with_rest(self, rest: Option<End>) -> Self {
        Self { rest, ..self }
    }

    pub(super) fn on_scale(self, scale: Scale) -> Self {
        Self { scale, ..self }
    }

    pub fn scale(&self) -> &Scale {
        &self.scale
    }

    pub fn parts(&self) -> i64 {
        self.scale.parts
    }

    /// What a sum stands for.
    pub fn amount(&self, sum: i64) -> Label {
        self.scale.label(sum)
    }

    pub(super) fn shifted(mut self, constant: i64) -> Self {
        self.first += constant;
        self
    }

    pub fn rest(&self) -> Option<End> {
        self.rest
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// The largest number that divides every difference of sums; 1 for a single sum.
    pub fn spacing(&self) -> i64 {
        self.spacing
    }

    pub fn sum(&self, index: usize) -> i64 {
        self.first + self.step(index) * self.spacing
    }

    /// How many spacings a sum is above the lowest.
    pub(super) fn step(&self, index: usize) -> i64 {
        let later = self.stretches.partition_point(|it| it.index <= index);
        let stretch = &self.stretches[later - 1];
        stretch.step + (index - stretch.index) as i64
    }

    pub fn lowest(&self) -> i64 {
        self.first
    }

    pub fn highest(&self) -> i64 {
        self.sum(self.len - 1)
    }

    /// How many possible sums are less than `sum`.
    pub fn rank(&self, sum: i64) -> usize {
        let offset = sum.saturating_sub(self.lowest()).max(0);
        let step = Integer::div_ceil(&offset, &self.spacing);

        let later = self.stretches.partition_point(|it| it.step <= step);
        let stretch = &self.stretches[later - 1];
        let end = self.stretches.get(later).map_or(self.len, |it| it.index);
        stretch.index + (step - stretch.step).min((end - stretch.index) as i64) as usize
    }

    /// The indices of the possible sums from `low` to `high`.
    pub fn indices(&self, low: i64, high: i64) -> Range<usize> {
        let start = self.rank(low);
        if high >= self.highest() {
            return start..self.len;
        }

        let end = self.rank(high + 1);
        start..end.max(start)
    }
}

/// The largest number that divides all the `offsets`; 1 if they are all 0.
fn common_spacing(offsets: impl Iterator<Item = i64>) -> i64 {
    let mut spacing = 0;
    for offset in offsets {
        spacing = offset.gcd(&spacing);
        if spacing == 1 {
            break;
        }
    }
    spacing.max(1)
}
