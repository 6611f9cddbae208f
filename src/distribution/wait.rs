//! A wait for something so rare that its exact counts would be too long.
//!
//! With `p` for the event and `q` for a miss, to wait from `a` rolls to `b` has the chance
//! `q^(a-1) · p · (1 + q + … + q^(b-a))`. That only adds and multiplies, so its bounds stay close.

use std::ops::{Deref, Range};

use super::closed_form::moments_of;
use super::endless::REST_OF_A_TABLE;
use super::landmarks::{Landmark, Landmarks, TAIL_ONE_IN, error_digits};
use super::{End, Estimate, Lattice, Moments, Normal, PossibleSums, Source};
use crate::dice::{Die, Expression, SumRange};
use crate::error::Result;
use crate::number::{Bounds, Chance, Count, estimate, ratio_to_f64};
use crate::progress::Progress;

/// With a rarer event, floats could misplace the median.
const CHANCES: Range<f64> = 1e-10..0.99;

#[derive(Debug)]
pub(super) struct LongWait {
    sums: PossibleSums,
    hit: Bounds,
    miss: Bounds,
    /// The natural logarithm of `miss`.
    slope: f64,
    moments: Moments,
}

impl LongWait {
    /// `None` unless the dice only count throws until a rare one.
    pub fn of(dice: &Expression) -> Option<Self> {
        let Expression::Pool(pool) = dice else {
            return None;
        };
        let chain = pool.exploding_die();
        let adds_one = |die: &Die| (die.lowest(), die.highest()) == (1, 1);
        let total = chain.stops.total() + chain.goes_on.total();
        let chance = ratio_to_f64(&chain.stops.total(), &total);
        let is_a_wait = pool.count == 1
            && pool.counts_every_throw()
            && adds_one(&chain.stops)
            && adds_one(&chain.goes_on);
        if !is_a_wait || !CHANCES.contains(&chance) {
            return None;
        }

        let slope = (-chance).ln_1p();
        let last = (REST_OF_A_TABLE.ln() / slope) as i64 + 2;
        let lattice = Lattice {
            first: 1,
            last,
            spacing: 1,
        };
        let [hit, miss] = [chain.stops, chain.goes_on]
            .map(|it| Bounds::around(&it.total()).over(&Bounds::around(&total)));
        Some(Self {
            sums: PossibleSums::on(lattice, [0..=last - 1]).with_rest(Some(End::High)),
            moments: moments_of(dice, &Progress::default()).ok()?,
            hit,
            miss,
            slope,
        })
    }

    /// `1 + q + … + q^(terms-1)`, by doubling.
    fn geometric_sum(&self, terms: u64) -> Bounds {
        let (mut sum, mut power) = (Bounds::between(0.0, 0.0), Bounds::one());
        for bit in (0..=terms.ilog2()).rev() {
            sum = sum.plus(&sum.times(&power));
            power = power.times(&power);
            if (terms >> bit) & 1 == 1 {
                sum = sum.plus(&power);
                power = power.times(&self.miss);
            }
        }
        sum
    }

    /// The first wait whose at-most value reaches `share`.
    fn quantile(&self, share: f64) -> i64 {
        let at_most = |index| self.chance(SumRange::at_most(self.sum(index))).to_f64();
        self.sum(self.first_index(|index| at_most(index) >= share))
    }
}

impl Deref for LongWait {
    type Target = PossibleSums;

    fn deref(&self) -> &PossibleSums {
        &self.sums
    }
}

impl Source for LongWait {
    fn chance(&self, event: SumRange) -> Chance {
        let waits = event.intervals().map(|(low, high)| (low.max(1), high));
        let of_waits = |(low, high): (i64, i64)| {
            let misses = self.miss.pow(low as u64 - 1);
            match high {
                SumRange::UNBOUNDED => misses,
                _ => misses
                    .times(&self.hit)
                    .times(&self.geometric_sum((high - low + 1) as u64)),
            }
        };
        let bounds = waits.filter(|(low, high)| low <= high).map(of_waits);
        match bounds.reduce(|sum, it| sum.plus(&it)) {
            None => Chance::of_fraction(0, 1),
            Some(_) if !event.complement().overlaps(1, SumRange::UNBOUNDED) => {
                Chance::of_fraction(1, 1)
            }
            Some(bounds) => Chance::Bounded(bounds),
        }
    }

    /// Endless dice have no total, so their weights are the chances themselves.
    fn ways(&self, event: SumRange) -> Count {
        Count::Bounded(self.chance(event).bounds())
    }

    fn all_ways(&self) -> Count {
        Count::Bounded(Bounds::one())
    }

    fn share_of(&self, indices: Range<usize>) -> f64 {
        let misses = (self.slope * indices.start as f64).exp();
        match indices.end == self.len() && !indices.is_empty() {
            true => misses,
            false => -misses * (self.slope * indices.len() as f64).exp_m1(),
        }
    }
}

impl Estimate for LongWait {
    fn moments(&self) -> &Moments {
        &self.moments
    }

    fn is_sharp(&self, _: &Progress) -> Result<bool> {
        Ok(true)
    }

    fn landmarks(&self, normal: Option<Normal>, _: &Progress) -> Result<Landmarks> {
        let tail = 1.0 / f64::from(TAIL_ONE_IN);
        // The curve is furthest out where it has waits of no rolls at all.
        let error = normal.map(|normal| normal.up_to(0));
        Ok(Landmarks {
            modes: Landmark::Exactly(vec![1]),
            median: Landmark::Exactly(self.quantile(0.5)),
            middle: Landmark::Exactly(self.quantile(tail)..=self.quantile(1.0 - tail)),
            normal_error: error.map(|error| estimate(error, error_digits(error))),
        })
    }
}
