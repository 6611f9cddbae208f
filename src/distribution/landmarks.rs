//! The modes, the median, the middle 95% and the normal curve's largest error.

use std::ops::RangeInclusive;

use num_bigint::BigUint;

use super::{Normal, Source, Table};
use crate::number::estimate;

/// The middle leaves out at most one roll in this many on each side, which is 2.5%.
pub(super) const TAIL_ONE_IN: u32 = 40;

/// More than the relative error of a probability as a float.
const FLOAT_MARGIN: f64 = 1e-12;

#[derive(Debug)]
pub(crate) struct Landmarks {
    /// The most likely sums, ascending.
    pub modes: Landmark<Vec<i64>>,
    /// The smallest sum whose at-most value reaches a half.
    pub median: Landmark<i64>,
    /// The narrowest range that leaves at most 2.5% on each side.
    pub middle: Landmark<RangeInclusive<i64>>,
    /// The curve's largest error over all at-most values.
    pub normal_error: Option<String>,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Landmark<T> {
    Exactly(T),
    /// The transform's bounds cannot tell these sums apart.
    Within(RangeInclusive<i64>),
}

impl Landmarks {
    pub fn of(table: &Table, normal: Option<Normal>) -> Self {
        let error = normal.map(|normal| normal.largest_error(table));
        Self {
            modes: Landmark::Exactly(modes(table)),
            median: Landmark::Exactly(median(table)),
            middle: Landmark::Exactly(middle(table)),
            normal_error: error.map(|error| estimate(error, error_digits(error))),
        }
    }
}

/// How many digits are shown of the normal curve's error.
pub(super) fn error_digits(error: f64) -> usize {
    if error < 0.001 { 2 } else { 3 }
}

/// The smallest sum for which `reached` holds, given the count of that sum and all below it.
fn first_sum(table: &Table, reached: impl Fn(BigUint) -> bool) -> i64 {
    let index = table.first_index(|index| reached(table.below(index + 1)));
    table.sum(index)
}

fn median(table: &Table) -> i64 {
    first_sum(table, |at_most| at_most * 2u32 >= *table.total())
}

fn middle(table: &Table) -> RangeInclusive<i64> {
    let total = table.total();
    let low = first_sum(table, |at_most| at_most * TAIL_ONE_IN > *total);
    let high = first_sum(table, |at_most| (total - at_most) * TAIL_ONE_IN <= *total);
    low..=high
}

/// Floats pick the few candidates, and the integers decide among them.
fn modes(table: &Table) -> Vec<i64> {
    let shares: Vec<f64> = (0..table.len())
        .map(|index| table.share_of(index..index + 1))
        .collect();
    let peak = shares.iter().copied().fold(0.0, f64::max);
    let near_the_peak = peak * (1.0 - FLOAT_MARGIN);

    let mut modes = Vec::new();
    let mut largest = BigUint::ZERO;
    for (index, share) in shares.into_iter().enumerate() {
        if share < near_the_peak {
            continue;
        }

        let count = table.count(index);
        if count > largest {
            largest = count;
            modes.clear();
            modes.push(table.sum(index));
        } else if count == largest {
            modes.push(table.sum(index));
        }
    }
    modes
}
