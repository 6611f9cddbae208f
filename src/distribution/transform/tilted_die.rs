//! One die whose weights are tilted towards its low faces, and its characteristic function: the
//! average of `e^(i · angle · face)` over its rolls.

use std::f64::consts::PI;

use super::ball::{Angle, Ball};
use super::steps::LikeDice;
use crate::dice::Run;
use crate::number::Bounds;

/// The closed form for a run's variance loses at most seven digits of its sixteen.
const VARIANCE_MARGIN: f64 = 1.01;

/// Thousands of roundings, where a bound on a wave makes a few for each run.
const ROUNDING_MARGIN: f64 = 1.0 + 1e-12;

#[derive(Debug)]
pub(super) struct TiltedDie {
    pub count: u64,
    stride: i64,
    runs: Vec<TiltedRun>,
    /// Angles are measured from this face, near which most rolls lie, to keep their errors small.
    origin: i64,
    /// Each pip multiplies a face's weight by this.
    ratio: f64,
    /// In pips, and rounded up.
    variance: f64,
    /// The tilted weight of all its faces, as a share of their true weight.
    pub shrinkage: Bounds,
}

#[derive(Debug)]
struct TiltedRun {
    first: i64,
    /// Of the die's weight.
    share: f64,
    growth: Vec<Growth>,
    /// The weights of the first face and of the one after the last, as a share of the run's.
    ends: f64,
}

/// A run of any length grows from one face in a few of these. In each, `share` of the new weight is
/// a copy of the run so far, moved up by `distance`.
#[derive(Debug)]
enum Growth {
    /// The rest of the weight is the run so far.
    Doubled { share: f64, distance: i64 },
    /// The rest is a new first face, and the distance is 1.
    OneMore { share: f64 },
}

impl TiltedDie {
    /// Each step multiplies a weight by `ratio`, which is at most 1.
    pub fn new(kind: &LikeDice, ratio: f64) -> Self {
        let ratio_of_a_pip = Bounds::between(ratio, ratio).pow(kind.stride as u64);
        let tilted = kind.die.runs().iter();
        let (mut runs, weights): (Vec<_>, Vec<_>) = tilted
            .map(|run| TiltedRun::with_weight(run, &ratio_of_a_pip))
            .unzip();

        let zero = Bounds::between(0.0, 0.0);
        let total = weights.iter().fold(zero, |sum, weight| sum.plus(weight));
        for (run, weight) in runs.iter_mut().zip(&weights) {
            run.share = weight.over(&total).to_f64();
        }

        let heaviest = runs.iter().max_by(|a, b| a.share.total_cmp(&b.share));
        Self {
            count: kind.count,
            stride: kind.stride,
            origin: heaviest.map_or(0, |run| run.first),
            runs,
            ratio: ratio_of_a_pip.to_f64(),
            variance: VARIANCE_MARGIN * kind.moments_of_die(libm::log(ratio)).variance,
            shrinkage: total.over(&Bounds::around(&kind.die.total())),
        }
    }

    /// The steps of all the dice when each shows the origin.
    pub fn steps_to_origin(&self) -> i64 {
        self.count as i64 * self.stride * self.origin
    }

    /// How many terms one value of the characteristic function takes.
    pub fn work(&self) -> usize {
        self.runs.iter().map(|run| 1 + run.growth.len()).sum()
    }

    /// The characteristic function, less 1, where each step turns by `angle`.
    pub fn wave_less_one(&self, angle: Angle) -> Ball {
        let angle = angle.times(self.stride);
        let of_run = |run: &TiltedRun| {
            let start = Ball::exp_less_one(0.0, angle.times(run.first - self.origin));
            Ball::real(run.share) * start.compounded(run.wave_less_one(angle))
        };
        let parts = self.runs.iter().map(of_run);
        parts.fold(Ball::ZERO, |sum, part| sum + part)
    }

    /// A bound on the length of the characteristic function at every angle from `first` on for
    /// `width` radians, given its lengths at those two ends.
    pub fn largest_between(&self, first: Angle, width: f64, at_ends: f64) -> f64 {
        let width = width * self.stride as f64;

        // The squared length bends by at most twice the variance, so it cannot rise far above the
        // line between its ends.
        let by_bending = (at_ends * at_ends + self.variance * width * width / 4.0).sqrt();

        // A run is a geometric series, which is small unless its angle is near a whole turn.
        let start = first.times(self.stride).radians();
        let to_whole_turn = match start {
            0.0.. => start.min(2.0 * PI - start - width),
            _ => (-start - width).min(2.0 * PI + start),
        };
        let half_chord = libm::sin(to_whole_turn.max(0.0) / 2.0);
        let gap_to_one = (1.0 - self.ratio - 4.0 * f64::EPSILON).max(0.0);
        let divisor = libm::hypot(gap_to_one, 2.0 * self.ratio.sqrt() * half_chord);
        let of_run = |run: &TiltedRun| run.share * (run.ends / divisor).min(1.0);
        let by_series: f64 = self.runs.iter().map(of_run).sum();

        by_bending.min(by_series) * ROUNDING_MARGIN
    }
}

impl TiltedRun {
    /// With its tilted weight. Its share is left for the die to fill in.
    fn with_weight(run: &Run, ratio: &Bounds) -> (Self, Bounds) {
        let mut growth = Vec::new();
        let mut len = 1;
        let mut weight = Bounds::one();
        let mut after_last = ratio.clone();

        for bit in (0..run.len().ilog2()).rev() {
            let copy = weight.times(&after_last);
            weight = weight.plus(&copy);
            growth.push(Growth::Doubled {
                share: copy.over(&weight).to_f64(),
                distance: len,
            });
            len *= 2;
            after_last = after_last.times(&after_last);

            if (run.len() >> bit) & 1 == 1 {
                let copy = weight.times(ratio);
                weight = Bounds::one().plus(&copy);
                let share = copy.over(&weight).to_f64();
                growth.push(Growth::OneMore { share });
                len += 1;
                after_last = after_last.times(ratio);
            }
        }

        let tilted = Self {
            first: run.first,
            share: 0.0,
            growth,
            ends: Bounds::one().plus(&after_last).over(&weight).to_f64(),
        };
        let of_first_face = Bounds::around(&run.weight).times(&ratio.pow(run.first as u64));
        (tilted, weight.times(&of_first_face))
    }

    /// As if its first face were 0.
    fn wave_less_one(&self, angle: Angle) -> Ball {
        let moved_by = |distance| Ball::exp_less_one(0.0, angle.times(distance));
        let grown = |wave: Ball, growth: &Growth| match *growth {
            Growth::Doubled { share, distance } => {
                wave.compounded(Ball::real(share) * moved_by(distance))
            }
            Growth::OneMore { share } => Ball::real(share) * wave.compounded(moved_by(1)),
        };
        self.growth.iter().fold(Ball::ZERO, grown)
    }
}
