//! The normal curve with the mean and variance of a distribution. Everything here is an estimate.

use std::f64::consts::{FRAC_1_SQRT_2, TAU};
use std::ops::RangeInclusive;

use super::{Moments, PossibleSums, Source, Table};
use crate::dice::SumRange;
use crate::number::Fraction;

/// A tail with less probability than this cannot hold the largest error.
const NEGLIGIBLE_TAIL: f64 = 1e-9;

/// This many standard deviations from the mean, the curve's own tail is negligible.
const NEGLIGIBLE_SCORE: f64 = 6.0;

/// In the units of the table.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Normal {
    pub mean: f64,
    pub sd: f64,
    /// The lowest sum. Areas are measured from it, so that a large constant costs no precision.
    lowest: i64,
    mean_above_lowest: f64,
    /// Of the sums.
    spacing: i64,
}

/// Under the standard normal curve.
fn area_below(score: f64) -> f64 {
    0.5 * libm::erfc(-score * FRAC_1_SQRT_2)
}

fn area_above(score: f64) -> f64 {
    area_below(-score)
}

/// Subtracts within the nearer tail, where the small values keep their digits.
fn area_between(left: f64, right: f64) -> f64 {
    if left > 0.0 {
        area_above(left) - area_above(right)
    } else {
        area_below(right) - area_below(left)
    }
}

impl Normal {
    /// Dice with one possible sum have no curve.
    pub fn fitted(table: &PossibleSums, moments: &Moments) -> Option<Self> {
        let moments = moments.clone().scaled(table.parts());
        let sd = moments.variance.to_f64().sqrt();
        if sd == 0.0 {
            return None;
        }

        let mean_above_lowest = moments.mean.clone() + Fraction::whole(-table.lowest());
        Some(Self {
            mean: moments.mean.to_f64(),
            sd,
            lowest: table.lowest(),
            mean_above_lowest: mean_above_lowest.to_f64(),
            spacing: table.spacing(),
        })
    }

    pub fn density(self, x: f64) -> f64 {
        let score = self.score(x);
        (-0.5 * score.powi(2)).exp() / (self.sd * TAU.sqrt())
    }

    pub fn below(self, x: f64) -> f64 {
        area_below(self.score(x))
    }

    pub fn above(self, x: f64) -> f64 {
        area_above(self.score(x))
    }

    /// How many standard deviations `x` lies above the mean.
    fn score(self, x: f64) -> f64 {
        (x - self.mean) / self.sd
    }

    /// The continuity correction: the score halfway between the last evenly spaced sum up to `sum`
    /// and the next.
    fn edge_after(self, sum: i64) -> f64 {
        let steps = (sum - self.lowest).div_euclid(self.spacing);
        let edge_above_lowest = (steps * self.spacing) as f64 + self.spacing as f64 / 2.0;
        (edge_above_lowest - self.mean_above_lowest) / self.sd
    }

    /// The estimate for at most `sum`.
    pub(super) fn up_to(self, sum: i64) -> f64 {
        area_below(self.edge_after(sum))
    }

    pub fn estimate(self, event: SumRange) -> f64 {
        let mut area = 0.0;
        for (low, high) in event.intervals() {
            area += area_between(self.edge_after(low - 1), self.edge_after(high));
        }
        area
    }

    /// The largest gap between an exact at-most value and its estimate.
    pub fn largest_error(self, table: &Table) -> f64 {
        let indices = self.without_negligible_tails(table);

        // The exact value stays level from one possible sum until just before the next, while the
        // curve climbs. So the gap is largest at an end of such a stretch, and one of them ends
        // just before the first sum.
        let start = *indices.start();
        let before_first = table.sum(start) - self.spacing;
        let mut largest = self.error_at(before_first, table.share_of(0..start));

        for index in indices {
            let sum = table.sum(index);
            let at_most = table.share_of(0..index + 1);
            largest = largest.max(self.error_at(sum, at_most));

            if index + 1 < table.len() {
                let before_next = table.sum(index + 1) - self.spacing;
                if before_next > sum {
                    largest = largest.max(self.error_at(before_next, at_most));
                }
            }
        }
        largest
    }

    /// How far the estimate for at most `sum` is from the `exact` value.
    fn error_at(self, sum: i64, exact: f64) -> f64 {
        (self.up_to(sum) - exact).abs()
    }

    /// The indices outside which the table and the curve both have next to nothing.
    fn without_negligible_tails(self, table: &Table) -> RangeInclusive<usize> {
        let len = table.len();
        let table_start = table.first_index(|index| table.share_of(0..index + 1) > NEGLIGIBLE_TAIL);
        let table_end = table.first_index(|index| table.share_of(index + 1..len) < NEGLIGIBLE_TAIL);

        let reach = NEGLIGIBLE_SCORE * self.sd;
        let curve_start = table.rank((self.mean - reach) as i64);
        let curve_end = table.rank((self.mean + reach) as i64).min(len - 1);

        table_start.min(curve_start)..=table_end.max(curve_end)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;
    use std::f64::consts::SQRT_2;

    use num_bigint::BigUint;
    use num_integer::Integer;
    use num_traits::ToPrimitive;
    use proptest::prelude::*;

    use super::*;
    use crate::Distribution;
    use crate::testing::{Enumerated, seeded, small_dice};

    fn distribution(notation: &str) -> Distribution {
        Distribution::of(&notation.parse().unwrap()).unwrap()
    }

    fn fitted(distribution: &Distribution) -> Option<Normal> {
        Normal::fitted(&distribution.table, &distribution.moments)
    }

    fn estimate(notation: &str, sum: i64) -> f64 {
        let normal = fitted(&distribution(notation)).unwrap();
        normal.estimate(SumRange::exactly(sum))
    }

    fn largest_error(notation: &str) -> f64 {
        let distribution = distribution(notation);
        let normal = fitted(&distribution).unwrap();
        normal.largest_error(&distribution.table)
    }

    /// How far the highest sum is from the lowest.
    fn width(dice: &Enumerated) -> i64 {
        dice.counts.keys().max().unwrap() - dice.counts.keys().min().unwrap()
    }

    /// Tries every evenly spaced number, from well below the lowest sum to well above the highest.
    fn largest_error_by_scan(dice: &Enumerated) -> f64 {
        let lowest = dice.counts.keys().min().unwrap();
        let total: BigUint = dice.counts.values().sum();

        // Sums are measured from the lowest.
        let mut chances = BTreeMap::new();
        let mut spacing = 0;
        for (sum, count) in &dice.counts {
            let chance = count.to_f64().unwrap() / total.to_f64().unwrap();
            chances.insert(sum - lowest, chance);
            spacing = (sum - lowest).gcd(&spacing);
        }

        let mut mean = 0.0;
        for (&sum, chance) in &chances {
            mean += sum as f64 * chance;
        }
        let mut variance = 0.0;
        for (&sum, chance) in &chances {
            variance += (sum as f64 - mean).powi(2) * chance;
        }

        let mut largest = 0.0f64;
        let mut at_most = 0.0;
        for step in -5..=width(dice) / spacing + 5 {
            at_most += chances.get(&(step * spacing)).unwrap_or(&0.0);

            let edge = (step as f64 + 0.5) * spacing as f64;
            let score = (edge - mean) / variance.sqrt();
            let area = (1.0 + libm::erf(score / SQRT_2)) / 2.0;
            largest = largest.max((area - at_most).abs());
        }
        largest
    }

    fn dice_to_scan() -> impl Strategy<Value = Enumerated> {
        small_dice(true).prop_filter("a scan needs several sums, close together", |dice| {
            (1..10_000).contains(&width(dice))
        })
    }

    #[test]
    fn a_single_sum_has_no_curve() {
        assert!(fitted(&distribution("3d1")).is_none());
    }

    #[test]
    fn the_continuity_correction_follows_the_spacing() {
        let plain = estimate("2d6", 7);
        let stretched = estimate("10*2d6+900000000000003", 900_000_000_000_073);
        assert!((plain - stretched).abs() < 1e-12);

        assert_eq!(estimate("10*2d6", 71), 0.0);
    }

    #[test]
    fn largest_errors_of_classroom_dice() {
        assert_eq!(format!("{:.4}", largest_error("2d6")), "0.0164");
        assert_eq!(format!("{:.5}", largest_error("100d6")), "0.00026");
    }

    #[test]
    fn the_largest_error_can_lie_below_the_lowest_sum() {
        // The mean is 6.45 and the variance 6.6825, so the curve has Φ(-1.528) below 2.5.
        let error = largest_error("3d{1:10,2:4,3:2,4:2,5:1,6:1}");
        assert_eq!(format!("{error:.4}"), "0.0633");
    }

    #[test]
    fn the_largest_error_can_lie_just_above_a_negligible_tail() {
        // All but a coin that shows 1 one time in ten: the curve has Φ(-0.6 / 0.3) below -0.5.
        let error = largest_error("d{-10:1,0:900000000000,1:100000000000}");
        assert_eq!(format!("{error:.5}"), "0.02275");
    }

    proptest! {
        #![proptest_config(seeded(400))]

        #[test]
        fn the_largest_error_matches_a_plain_scan(dice in dice_to_scan()) {
            let found = largest_error(&dice.notation);
            let expected = largest_error_by_scan(&dice);
            prop_assert!((found - expected).abs() < 1e-9, "{found} is not {expected}");
        }
    }
}
