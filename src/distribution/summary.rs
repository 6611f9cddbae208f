//! Some dice, their table and its statistics, worked out once so that showing them costs nothing.

use std::ops::RangeInclusive;

use num_bigint::BigUint;

use super::{Distribution, Normal, Table};
use crate::dice::Dice;
use crate::error::Result;
use crate::number::{Decimal, Fraction, estimate};
use crate::progress::Progress;
use crate::text::{grouped, joined};

/// The middle leaves out at most one roll in this many on each side, which is 2.5%.
const TAIL_ONE_IN: u32 = 40;

/// More than the relative error of a probability as a float.
const FLOAT_MARGIN: f64 = 1e-12;

const MOST_MODES_LISTED: usize = 3;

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
        let Distribution { table, moments, .. } = &distribution;
        let normal = Normal::fitted(&distribution);

        Ok(Self {
            dice: dice.clone(),
            mean: moments.mean_as_decimal(),
            sd: moments.sd(),
            modes: modes(table),
            median: median(table),
            middle: middle(table),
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
        let error = self.largest_normal_error?;
        let digit_count = if error < 0.001 { 2 } else { 3 };
        Some(estimate(error, digit_count))
    }

    /// `317 to 383`.
    pub fn middle_in_words(&self) -> String {
        format!("{} to {}", self.middle.start(), self.middle.end())
    }

    /// `10, 11`, or a range or a number of them where there are many.
    pub fn modes_in_words(&self) -> String {
        let mode_count = self.modes.len();
        if mode_count <= MOST_MODES_LISTED {
            return joined(&self.modes, ", ");
        }

        let first = self.modes[0];
        let last = self.modes[mode_count - 1];
        let all_between_are_modes = self.table().indices(first, last).len() == mode_count;
        if all_between_are_modes {
            format!("{first} to {last}")
        } else {
            let noun = self.dice.value_name().noun;
            format!("{} {noun}s from {first} to {last}", grouped(mode_count))
        }
    }
}

impl Distribution {
    /// Whether every sum has the same probability in both, whatever their totals.
    pub(crate) fn is_same_as(&self, other: &Self, progress: &Progress) -> Result<bool> {
        // Endless tables could differ where they are not listed.
        let looks_alike = self.table.rest().is_none()
            && self.table.len() == other.table.len()
            && self.moments.mean == other.moments.mean
            && self.moments.variance == other.moments.variance;
        if !looks_alike {
            return Ok(false);
        }

        // Cross-multiplying by the ratio in lowest terms keeps the products short.
        let ratio = Fraction::new(self.total().clone(), other.total().clone());
        for index in 0..self.table.len() {
            progress.check()?;

            let own_below = self.table.below(index) * ratio.denominator();
            let other_below = other.table.below(index) * ratio.magnitude();
            if self.table.sum(index) != other.table.sum(index) || own_below != other_below {
                return Ok(false);
            }
        }
        Ok(true)
    }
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
    let shares: Vec<f64> = (0..table.stored())
        .map(|index| table.share_of(index..index + 1))
        .collect();
    let peak = shares.iter().copied().fold(0.0, f64::max);
    let near_the_peak = peak * (1.0 - FLOAT_MARGIN);

    let mut modes = Vec::new();
    let mut largest = BigUint::ZERO;
    for index in 0..table.len() {
        if shares[table.stored_index(index)] < near_the_peak {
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{seeded, small_dice};

    fn summary(notation: &str) -> Summary {
        Summary::compute(&notation.parse().unwrap(), &Progress::default()).unwrap()
    }

    fn are_the_same(one: &str, other: &str) -> bool {
        let one = summary(one).distribution;
        let other = summary(other).distribution;
        one.is_same_as(&other, &Progress::default()).unwrap()
    }

    #[test]
    fn statistics_of_classroom_dice() {
        let hundred = summary("100d6");
        assert_eq!(hundred.median, 350);
        assert_eq!(hundred.middle, 317..=383);

        assert_eq!(summary("3d6").modes, [10, 11]);
    }

    #[test]
    fn sameness_ignores_the_totals() {
        assert!(are_the_same("d{1,2,2,3,3,4}+d{1,3,4,5,6,8}", "2d6"));
        assert!(are_the_same("d{1,1,2,2}", "d2"));
        assert!(!are_the_same("d{-3,0,3}", "d{-6:1,0:10,6:1}"));
    }

    proptest! {
        #![proptest_config(seeded(400))]

        #[test]
        fn modes_match_enumeration(expected in small_dice(true)) {
            let peak = expected.counts.values().max().unwrap();
            let mut modes = Vec::new();
            for (&sum, count) in &expected.counts {
                if count == peak {
                    modes.push(sum);
                }
            }

            prop_assert_eq!(summary(&expected.notation).modes, modes);
        }
    }
}
