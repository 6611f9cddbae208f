//! Dice whose sums are counted in steps from one end, so that they run 0, 1, 2 and so on.

use num_bigint::BigUint;

use crate::dice::{Die, Run};
use crate::distribution::term::{Lattice, Term};
use crate::number::log2;

/// Below this, the closed forms for a run lose digits, and the start of their series has enough.
const NEARLY_FLAT: f64 = 1e-3;

/// Some dice of one kind.
#[derive(Clone, Debug)]
pub(super) struct LikeDice {
    pub count: u64,
    /// Its lowest face is 0, and its faces have no common factor.
    pub die: Die,
    /// How many steps one of its pips is worth.
    pub stride: i64,
    /// The natural logarithm of each run's weight.
    log_weights: Vec<f64>,
}

/// Of steps, once the weight of each roll is multiplied by `e^(slope · steps)`. These floats carry
/// no bound on their error, so the bounds that use them leave margins far beyond it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RoughMoments {
    pub log_of_weight: f64,
    pub mean: f64,
    pub variance: f64,
}

impl LikeDice {
    /// Those of the terms that can vary, counted from the lowest sum.
    pub fn all(terms: &[Term], lattice: Lattice) -> Vec<Self> {
        let varying = terms.iter().filter(|term| term.die.face_count() > 1);
        let of_term = |term: &Term| {
            let stride = term.lattice().spacing / lattice.spacing;
            let die = term.die.times(term.multiplier.signum());
            Self::new(term.count, &die, stride)
        };
        varying.map(of_term).collect()
    }

    fn new(count: u64, die: &Die, stride: i64) -> Self {
        let (lowest, spacing) = (die.lowest(), die.spacing());
        let pips = |face: i64| (face - lowest) / spacing;
        let in_pips = |run: &Run| Run::new(pips(run.first), pips(run.last), run.weight.clone());
        let die = Die::from_runs(die.runs().iter().map(in_pips));

        let log_weights = die.runs().iter().map(|run| ln(&run.weight)).collect();
        Self {
            count,
            die,
            stride,
            log_weights,
        }
    }

    /// The same dice, counted from the highest sum.
    pub fn mirrored(&self) -> Self {
        Self::new(self.count, &self.die.times(-1), self.stride)
    }

    /// The steps of all the dice at their highest.
    pub fn last_step(&self) -> i64 {
        self.count as i64 * self.stride * self.die.highest()
    }

    /// That of one die, in pips.
    pub fn moments_of_die(&self, slope: f64) -> RoughMoments {
        let slope = slope * self.stride as f64;
        let of_run = |(run, log_weight): (&Run, &f64)| {
            let from_zero = RoughMoments::of_run(run.len() as f64, slope);
            RoughMoments {
                log_of_weight: log_weight + slope * run.first as f64 + from_zero.log_of_weight,
                mean: run.first as f64 + from_zero.mean,
                variance: from_zero.variance,
            }
        };
        let runs = self.die.runs().iter().zip(&self.log_weights);
        runs.map(of_run)
            .reduce(RoughMoments::either)
            .unwrap_or_default()
    }
}

impl RoughMoments {
    pub fn of(kinds: &[LikeDice], slope: f64) -> Self {
        let mut whole = Self::default();
        for kind in kinds {
            let (count, stride) = (kind.count as f64, kind.stride as f64);
            let die = kind.moments_of_die(slope);
            whole.log_of_weight += count * die.log_of_weight;
            whole.mean += count * stride * die.mean;
            whole.variance += count * stride * stride * die.variance;
        }
        whole
    }

    pub fn sd(self) -> f64 {
        self.variance.sqrt()
    }

    /// Of the faces from 0 to `len - 1`, each of weight 1 before the tilt.
    fn of_run(len: f64, slope: f64) -> Self {
        if slope > 0.0 {
            let mirrored = Self::of_run(len, -slope);
            return Self {
                log_of_weight: slope * (len - 1.0) + mirrored.log_of_weight,
                mean: len - 1.0 - mirrored.mean,
                ..mirrored
            };
        }

        let weight = match slope {
            0.0 => len,
            _ => libm::expm1(slope * len) / libm::expm1(slope),
        };
        let (mean, variance) = if -slope * len < NEARLY_FLAT {
            let variance = (len * len - 1.0) / 12.0;
            ((len - 1.0) / 2.0 + slope * variance, variance)
        } else {
            // A run is an endless geometric die, less one that goes in strides of its length.
            let mean = |stride: f64| stride / libm::expm1(-slope * stride);
            let variance = |stride: f64| (stride / 2.0 / libm::sinh(slope * stride / 2.0)).powi(2);
            (mean(1.0) - mean(len), variance(1.0) - variance(len))
        };
        Self {
            log_of_weight: libm::log(weight),
            mean,
            variance,
        }
    }

    /// Of a roll that comes from one or the other, as their weights say.
    fn either(self, other: Self) -> Self {
        if other.log_of_weight > self.log_of_weight {
            return other.either(self);
        }

        let odds = libm::exp(other.log_of_weight - self.log_of_weight);
        let share = odds / (1.0 + odds);
        let gap = other.mean - self.mean;
        Self {
            log_of_weight: self.log_of_weight + libm::log1p(odds),
            mean: self.mean + share * gap,
            variance: (1.0 - share) * (self.variance + share * gap * gap) + share * other.variance,
        }
    }
}

fn ln(number: &BigUint) -> f64 {
    log2(number) * std::f64::consts::LN_2
}
