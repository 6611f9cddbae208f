//! Dice that are loaded until a far sum is an ordinary one.
//!
//! Multiply the weight of every roll by `ratio^steps`. Rolls with the same sum all change alike, so
//! the loading is easily undone. But floats that would lose a tail of 1e-18789 can find the middle
//! of the loaded dice to ten digits.

use std::ops::RangeInclusive;

use super::ball::Ball;
use super::steps::{LikeDice, RoughMoments};
use super::tilted_die::TiltedDie;
use super::waves::Waves;
use crate::number::Bounds;

/// The gentlest and the steepest slope that are tried. A slope is the logarithm of a ratio.
const SLOPES: RangeInclusive<f64> = -300.0..=-1e-16;
const MOST_HALVINGS: usize = 80;

/// The chance of a roll beyond one end of the window is less than `e` to the minus this.
const LOG_OF_ODDS_AGAINST_AN_END: f64 = 60.0;

/// Rolls beyond the window are both missed and wrapped into it: at two ends, that is `4 · e^-60`.
const OUTSIDE_THE_WINDOW: f64 = 4e-26;

/// The window reaches at least this many standard deviations, where the normal curve is gone too.
pub(super) const NORMAL_REACH: f64 = 9.0;

#[derive(Debug)]
pub(super) struct Tilt {
    ratio: f64,
    /// The tilted weight of all rolls, as a share of their true weight.
    shrinkage: Bounds,
    pub window: RangeInclusive<i64>,
    /// `None` if the tilted dice are not smooth enough.
    pub waves: Option<Waves>,
}

impl Tilt {
    /// A ratio that puts the mean within a standard deviation of `step`, which is below the true
    /// mean. The search always takes the same path, so steps that are close get the same ratio.
    pub fn ratio_for(kinds: &[LikeDice], step: i64) -> f64 {
        let mut ratio = 1.0;
        let (mut steep, mut gentle) = SLOPES.into_inner();

        for _ in 0..MOST_HALVINGS {
            let slope = libm::log(ratio);
            let moments = RoughMoments::of(kinds, slope);
            let miss = moments.mean - step as f64;
            if miss.abs() <= moments.sd() {
                break;
            }

            if miss > 0.0 {
                gentle = gentle.min(slope);
            } else {
                steep = slope;
            }
            ratio = libm::exp(-(steep * gentle).sqrt());
        }
        ratio
    }

    pub fn new(kinds: &[LikeDice], ratio: f64) -> Self {
        let dice: Vec<_> = kinds.iter().map(|it| TiltedDie::new(it, ratio)).collect();
        let window = window(kinds, libm::log(ratio));

        let mut shrinkage = Bounds::one();
        for die in &dice {
            shrinkage = shrinkage.times(&die.shrinkage.pow(die.count));
        }
        Self {
            ratio,
            shrinkage,
            waves: Waves::of(&dice, &window),
            window,
        }
    }

    /// The true chance of the steps from `first` to `last`.
    pub fn chance(&self, first: i64, last: i64) -> Bounds {
        // Nothing is known of steps beyond the window but that they are rare.
        let (low, high) = match last <= *self.window.end() {
            true => self.tilted_sum(first, last),
            false => (0.0, 1.0),
        };
        let loading_of_last = Bounds::between(self.ratio, self.ratio).pow(last as u64);
        let undoing = self.shrinkage.over(&loading_of_last);
        Bounds::between(low, high).times(&undoing)
    }

    /// Bounds on the tilted chance of the steps from `first` to `last`, each counted
    /// `ratio^(last - step)` times. Unless the ratio is 1, `last` must not be above the window.
    pub fn tilted_sum(&self, first: i64, last: i64) -> (f64, f64) {
        let first = first.max(*self.window.start());
        let last = last.min(*self.window.end());

        let mut sum = match &self.waves {
            _ if first > last => Ball::ZERO,
            Some(waves) => waves.sum(last, last - first + 1, libm::log(self.ratio)),
            None => return (0.0, 1.0),
        };
        sum.radius += OUTSIDE_THE_WINDOW;

        let low = (sum.centre.re - sum.radius).next_down();
        let high = (sum.centre.re + sum.radius).next_up();
        (low.max(0.0), high.min(1.0))
    }
}

fn window(kinds: &[LikeDice], slope: f64) -> RangeInclusive<i64> {
    let moments = RoughMoments::of(kinds, slope);
    let last_step: i64 = kinds.iter().map(LikeDice::last_step).sum();
    let reach = NORMAL_REACH * moments.sd() + 1.0;

    let low = edge(kinds, slope, -1.0).max(0.0);
    let high = edge(kinds, slope, 1.0).min(last_step as f64);
    low.min(moments.mean - reach).floor() as i64..=high.max(moments.mean + reach).ceil() as i64
}

/// A step beyond which, in one `direction`, rolls are rare enough.
///
/// This is Chernoff's bound. If a further tilt by `push` multiplies the total weight by `e^growth`,
/// then the chance of passing `edge` is at most `e^(growth - push · edge)`. Any push gives a true
/// bound, so it does not matter that this search for a good one is rough.
fn edge(kinds: &[LikeDice], slope: f64, direction: f64) -> f64 {
    let here = RoughMoments::of(kinds, slope);
    let distance_with = |push: f64| {
        let pushed = slope + direction * push;
        let there = RoughMoments::of(kinds, pushed);
        // Thousands of roundings, where each logarithm has had a few for each run.
        let rounding = 1e-12 * (there.log_of_weight.abs() + here.log_of_weight.abs());
        let growth = there.log_of_weight - here.log_of_weight + rounding;
        (growth + LOG_OF_ODDS_AGAINST_AN_END) / (pushed - slope).abs() + 1.0
    };

    // The first push is the best for a normal curve.
    let mut push = (2.0 * LOG_OF_ODDS_AGAINST_AN_END / here.variance.max(1e-2)).sqrt();
    let mut distance = distance_with(push);
    loop {
        push /= 2.0;
        let nearer = distance_with(push);
        if nearer < distance {
            distance = nearer;
        } else {
            return direction * distance;
        }
    }
}
