//! The distribution of some tilted dice as a sum of waves: the discrete Fourier series of their
//! steps, over a window that holds all but a sliver of their rolls.
//!
//! The sum of many dice is so smooth that only a few dozen waves have any height. They are found by
//! ruling out whole blocks of the others, and then added one by one.

use std::f64::consts::TAU;
use std::ops::RangeInclusive;

use super::ball::{Angle, Ball};
use super::tilted_die::TiltedDie;

/// A block of waves is left out if their heights add up to less. The first wave's height is 1.
const NEGLIGIBLE: f64 = 1e-18;

/// Past these, the dice are not smooth enough for a figure to be quick.
const MOST_WAVES: usize = 1024;
const MOST_WORK: usize = 200_000;

#[derive(Debug)]
pub(super) struct Waves {
    /// How many steps the series takes to repeat itself. It is odd, so that each wave but the flat
    /// one has a twin that turns the other way.
    period: i64,
    /// The step at which each wave is at its height.
    origin: i64,
    /// Each with how many turns it makes in a period, ascending.
    kept: Vec<(i64, Ball)>,
    /// No less than the heights of all the others together.
    left_out: f64,
}

/// The characteristic function of each kind of dice, less 1, for one wave.
#[derive(Clone)]
struct WaveSample {
    turns: i64,
    of_dice: Vec<Ball>,
}

impl Waves {
    /// `None` if too many waves matter.
    pub fn of(dice: &[TiltedDie], window: &RangeInclusive<i64>) -> Option<Self> {
        let period = (window.end() - window.start() + 1) | 1;
        let mut waves = Self {
            period,
            origin: dice.iter().map(TiltedDie::steps_to_origin).sum(),
            kept: Vec::new(),
            left_out: 0.0,
        };

        let sample = |turns| {
            let of_die = |die: &TiltedDie| die.wave_less_one(Angle::new(turns, period));
            let of_dice = dice.iter().map(of_die).collect();
            WaveSample { turns, of_dice }
        };
        let mut samples_left = MOST_WORK / dice.iter().map(TiltedDie::work).sum::<usize>();

        // A block is the waves after its first sample, up to and including its last.
        let mut blocks = vec![(sample(0), sample(period / 2))];
        while let Some((first, last)) = blocks.pop() {
            let len = last.turns - first.turns;
            let heights = len as f64 * waves.highest_between(dice, &first, &last);
            if heights <= NEGLIGIBLE {
                waves.left_out += heights;
            } else if len == 1 {
                waves.keep(dice, &last)?;
            } else {
                samples_left = samples_left.checked_sub(1)?;
                let middle = sample(first.turns + len / 2);
                blocks.push((middle.clone(), last));
                blocks.push((first, middle));
            }
        }
        Some(waves)
    }

    fn highest_between(&self, dice: &[TiltedDie], first: &WaveSample, last: &WaveSample) -> f64 {
        let start = Angle::new(first.turns, self.period);
        let width = self.radians(last.turns - first.turns);
        let length = |less_one: Ball| (Ball::real(1.0) + less_one).largest();

        let mut logarithm = 0.0;
        for (place, die) in dice.iter().enumerate() {
            let at_ends = length(first.of_dice[place]).max(length(last.of_dice[place]));
            logarithm += die.count as f64 * libm::log(die.largest_between(start, width, at_ends));
        }
        // Ten million roundings of a logarithm come to far less than a hundredth.
        1.01 * libm::exp(logarithm)
    }

    fn keep(&mut self, dice: &[TiltedDie], sample: &WaveSample) -> Option<()> {
        let counts = dice.iter().map(|die| die.count);
        let wave = Ball::product_of_powers(sample.of_dice.iter().copied().zip(counts));
        if wave.largest() <= NEGLIGIBLE {
            self.left_out += wave.largest();
        } else {
            self.kept.push((sample.turns, wave));
        }
        (self.kept.len() <= MOST_WAVES).then_some(())
    }

    fn radians(&self, turns: i64) -> f64 {
        TAU * turns as f64 / self.period as f64
    }

    pub fn len(&self) -> usize {
        self.kept.len()
    }

    /// How many radians a step turns the quickest wave.
    pub fn highest_frequency(&self) -> f64 {
        self.radians(self.kept.last().map_or(0, |(turns, _)| *turns))
    }

    /// The series added up over `len` steps that end on `last`. Each step back from there counts
    /// `e^slope` times as much as the one after it. Only the real part means anything.
    pub fn sum(&self, last: i64, len: i64, slope: f64) -> Ball {
        // Those weights and a wave make a geometric series together.
        let over_the_steps = |angle: Angle| {
            let after_last = Ball::exp_less_one(slope * len as f64, angle.times(len));
            after_last / Ball::exp_less_one(slope, angle)
        };
        let flat = match slope {
            0.0 => Ball::real(len as f64),
            _ => over_the_steps(Angle::new(0, self.period)),
        };

        let mut sum = Ball::ZERO;
        for &(turns, height) in self.kept.iter().rev() {
            let angle = Angle::new(turns, self.period);
            let at_last = height * Ball::turned(angle.times(self.origin - last));
            sum = match len {
                1 => sum + at_last,
                _ => sum + at_last * over_the_steps(angle),
            };
        }
        sum.radius += self.left_out * flat.largest();

        // A wave and its twin add up to twice the real part of either.
        (flat + sum + sum) / Ball::real(self.period as f64)
    }
}
