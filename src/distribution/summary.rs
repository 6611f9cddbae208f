//! Some dice, their table and every statistic of it, worked out once so that showing them costs nothing.

use std::ops::RangeInclusive;

use num_bigint::BigUint;

use super::{Distribution, Normal, Table};
use crate::dice::Dice;
use crate::error::Result;
use crate::number::Decimal;
use crate::progress::Progress;
use crate::text::{grouped, joined};

#[derive(Debug)]
pub(crate) struct Summary {
    pub dice: Dice,
    pub distribution: Distribution,
    pub mean: Decimal,
    pub sd: Decimal,
    /// The most likely sums, ascending.
    pub modes: Vec<i64>,
    /// The smallest sum whose at-most value reaches a half.
    pub median: i64,
    /// The narrowest range that leaves at most 2.5% on each side.
    pub middle: RangeInclusive<i64>,
    pub normal: Option<Normal>,
    /// The curve's largest error over all at-most values.
    pub largest_normal_error: Option<f64>,
}

impl Summary {
    pub fn compute(dice: &Dice, progress: &Progress) -> Result<Self> {
        let distribution = Distribution::compute(dice, progress)?;
        let (table, total) = (&distribution.table, distribution.total());
        let first_sum = |reached: &dyn Fn(BigUint) -> bool| {
            table.sum(table.first_index(|index| reached(table.below(index + 1))))
        };
        let normal = Normal::fitted(&distribution);
        Ok(Self {
            dice: dice.clone(),
            mean: distribution.moments.mean.decimal(),
            sd: distribution.moments.variance.root_decimal(),
            modes: modes(table),
            median: first_sum(&|at_most| at_most * 2u32 >= *total),
            middle: first_sum(&|at_most| at_most * 40u32 > *total)..=first_sum(&|at_most| {
                (total - at_most) * 40u32 <= *total
            }),
            normal,
            largest_normal_error: normal.map(|normal| normal.largest_error(table)),
            distribution,
        })
    }

    pub fn table(&self) -> &Table {
        &self.distribution.table
    }

    /// The normal curve's largest error, as text.
    pub fn normal_error(&self) -> Option<String> {
        self.largest_normal_error
            .map(|error| crate::number::estimate(error, if error < 0.001 { 2 } else { 3 }))
    }

    /// `317 to 383`.
    pub fn middle_in_words(&self) -> String {
        format!("{} to {}", self.middle.start(), self.middle.end())
    }

    /// `10, 11`, or a range or a number of them where there are many.
    pub fn modes_in_words(&self) -> String {
        let (first, last) = (self.modes[0], self.modes[self.modes.len() - 1]);
        match self.modes.len() {
            1..=3 => joined(&self.modes, ", "),

            many if many == self.table().indices(first, last).len() => format!("{first} to {last}"),
            many => format!("{} sums from {first} to {last}", grouped(many)),
        }
    }
}

/// Floats pick the few candidates, and the integers decide among them.
fn modes(table: &Table) -> Vec<i64> {
    let shares: Vec<f64> = (0..table.stored())
        .map(|index| table.share_of(index..index + 1))
        .collect();
    let share = |index: usize| {
        shares
            .get(index)
            .copied()
            .unwrap_or_else(|| shares[table.len() - 1 - index])
    };
    let peak = shares.iter().copied().fold(0.0, f64::max);
    let (mut largest, mut modes) = (BigUint::ZERO, Vec::new());
    for index in (0..table.len()).filter(|&index| share(index) >= peak * (1.0 - 1e-12)) {
        let count = table.count(index);
        if count > largest {
            largest.clone_from(&count);
            modes.clear();
        }
        if count == largest {
            modes.push(table.sum(index));
        }
    }
    modes
}
