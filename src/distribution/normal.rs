//! The normal curve with the mean and variance of a distribution. Everything here is an estimate.

use std::f64::consts::{FRAC_1_SQRT_2, TAU};

use super::{Distribution, Table};
use crate::dice::Event;
use crate::number::Fraction;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Normal {
    pub mean: f64,
    pub sd: f64,
    /// The mean less `first`. Areas are measured from `first`, so that a large constant costs no precision.
    centre: f64,
    first: i64,
    spacing: i64,
}

fn area_below(score: f64) -> f64 {
    0.5 * libm::erfc(-score * FRAC_1_SQRT_2)
}

impl Normal {
    /// Dice with one possible sum have no curve.
    pub fn fitted(distribution: &Distribution) -> Option<Self> {
        let Distribution { table, moments, .. } = distribution;
        let sd = moments.variance.to_f64().sqrt();
        let centre = (moments.mean.clone() + Fraction::whole(-table.lowest())).to_f64();
        (sd > 0.0).then(|| Self {
            mean: moments.mean.to_f64(),
            sd,
            centre,
            first: table.lowest(),
            spacing: table.spacing(),
        })
    }

    pub fn density(self, x: f64) -> f64 {
        (-0.5 * self.score(x).powi(2)).exp() / (self.sd * TAU.sqrt())
    }

    pub fn below(self, x: f64) -> f64 {
        area_below(self.score(x))
    }

    pub fn above(self, x: f64) -> f64 {
        area_below(-self.score(x))
    }

    fn score(self, x: f64) -> f64 {
        (x - self.mean) / self.sd
    }

    /// The continuity correction: the standard score halfway from the last evenly spaced sum up to `sum` to the next.
    fn edge_after(self, sum: i64) -> f64 {
        let offset = (sum - self.first).div_euclid(self.spacing) * self.spacing;
        (offset as f64 + self.spacing as f64 / 2.0 - self.centre) / self.sd
    }

    pub fn estimate(self, event: Event) -> f64 {
        let area = |(low, high): (i64, i64)| {
            let (left, right) = (self.edge_after(low - 1), self.edge_after(high));
            // Subtract within the nearer tail, where the small values keep their digits.
            if left > 0.0 {
                area_below(-left) - area_below(-right)
            } else {
                area_below(right) - area_below(left)
            }
        };
        event.intervals().map(area).fold(0.0, |a, b| a + b)
    }

    /// The largest gap between an exact at-most value and its estimate.
    pub fn largest_error(self, table: &Table) -> f64 {
        let gap = |sum: i64, exact: f64| (area_below(self.edge_after(sum)) - exact).abs();
        // Outside this stretch both are within 1e-9 of 0 or of 1, so no largest error lies there.
        let start = table
            .first_index(|index| table.share_of(0..index + 1) > 1e-9)
            .min(table.rank((self.mean - 6.0 * self.sd) as i64));
        let end = table
            .first_index(|index| table.share_of(index + 1..table.len()) < 1e-9)
            .max(table.rank((self.mean + 6.0 * self.sd) as i64));
        let mut largest = 0.0f64;
        for index in start..=end.min(table.len() - 1) {
            let exact = table.share_of(0..index + 1);
            largest = largest.max(gap(table.sum(index), exact));
            // Across impossible sums the exact value stays while the curve climbs.
            if index + 1 < table.len() && table.sum(index + 1) - table.sum(index) > self.spacing {
                largest = largest.max(gap(table.sum(index + 1) - self.spacing, exact));
            }
        }
        largest
    }
}
