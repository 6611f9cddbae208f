//! Complex floats that carry a bound on their own rounding errors.

use std::f64::consts::TAU;
use std::ops::{Add, Div, Mul};

use num_complex::Complex64;

/// Twice the relative error of one rounding. A function of `libm` is allowed two of these.
const EPSILON: f64 = f64::EPSILON;

/// The true number is no further than `radius` from `centre`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ball {
    pub centre: Complex64,
    pub radius: f64,
}

/// An exact share of a whole turn. Whole turns are dropped before any float is made, so a large
/// multiple of an angle is as precise as the angle.
#[derive(Clone, Copy, Debug)]
pub(super) struct Angle {
    /// No more than half a turn either way.
    steps: i64,
    steps_in_a_turn: i64,
}

impl Angle {
    pub fn new(steps: i64, steps_in_a_turn: i64) -> Self {
        let one_step = Self {
            steps: 1,
            steps_in_a_turn,
        };
        one_step.times(steps)
    }

    pub fn times(self, factor: i64) -> Self {
        let turn = self.steps_in_a_turn;
        let forwards = (i128::from(self.steps) * i128::from(factor)).rem_euclid(turn.into()) as i64;
        let steps = if forwards > turn / 2 {
            forwards - turn
        } else {
            forwards
        };
        Self { steps, ..self }
    }

    pub fn radians(self) -> f64 {
        TAU * (self.steps as f64 / self.steps_in_a_turn as f64)
    }
}

impl Ball {
    pub const ZERO: Self = Self {
        centre: Complex64::ZERO,
        radius: 0.0,
    };

    /// A float that is within two roundings of the truth.
    pub fn real(number: f64) -> Self {
        Self::rounded(number.into(), 2.0, 0.0)
    }

    /// `centre` came from so many roundings, and from numbers whose errors move it by `inherited`.
    fn rounded(centre: Complex64, roundings: f64, inherited: f64) -> Self {
        // The last factor covers the roundings of this very line, and the last term any underflow.
        let radius = inherited + roundings * EPSILON * centre.l1_norm();
        Self {
            centre,
            radius: radius * (1.0 + 8.0 * EPSILON) + f64::MIN_POSITIVE,
        }
    }

    /// The point of the unit circle at an angle.
    pub fn turned(angle: Angle) -> Self {
        let (sine, cosine) = libm::sincos(angle.radians());
        Self::rounded(Complex64::new(cosine, sine), 8.0, 0.0)
    }

    /// `e^(decay + i·angle) - 1`, with a small relative error even near 0. `decay` is at most 0.
    pub fn exp_less_one(decay: f64, angle: Angle) -> Self {
        let (half_sine, half_cosine) = libm::sincos(angle.radians() / 2.0);
        let one_less_cosine = 2.0 * half_sine * half_sine;
        let length = libm::exp(decay);

        // The two real parts have the same sign, so nothing cancels.
        let real = libm::expm1(decay) - length * one_less_cosine;
        let imaginary = length * 2.0 * half_sine * half_cosine;
        Self::rounded(Complex64::new(real, imaginary), 16.0, 0.0)
    }

    /// `(1 + self)·(1 + other) - 1`, which keeps the digits of small numbers.
    pub fn compounded(self, other: Self) -> Self {
        self + other + self * other
    }

    /// The product of `(1 + base)^exponent` over some bases and exponents, by logarithms.
    pub fn product_of_powers(powers: impl Iterator<Item = (Self, u64)>) -> Self {
        let mut logarithm = Self::ZERO;
        let mut log_of_largest = 0.0;
        let mut relative_slope = 0.0;

        for (base, exponent) in powers {
            let exponent = exponent as f64;
            let log = log_of_one_plus(base.centre);
            logarithm = logarithm + Self::rounded(log * exponent, 4.0, 0.0);

            // That logarithm is the exact one of a base a few roundings away. Within `doubt` of
            // the base, the power's slope is at most `exponent · largest^(exponent - 1)`.
            let doubt = base.radius + 8.0 * EPSILON * base.centre.l1_norm() + f64::MIN_POSITIVE;
            let largest = libm::exp(log.re) + doubt;
            log_of_largest += exponent * libm::log(largest);
            relative_slope += exponent * doubt / largest;
        }

        let (sine, cosine) = libm::sincos(logarithm.centre.im);
        let centre = Complex64::new(cosine, sine) * libm::exp(logarithm.centre.re);

        // A hundredth more covers the roundings of the bound itself.
        let largest = 1.01 * libm::exp(log_of_largest);
        let inherited = largest * (relative_slope + libm::expm1(logarithm.radius));
        Self::rounded(centre, 6.0, inherited)
    }

    /// No number in the ball is further from 0.
    pub fn largest(self) -> f64 {
        self.centre.norm() * (1.0 + 2.0 * EPSILON) + self.radius
    }
}

fn log_of_one_plus(number: Complex64) -> Complex64 {
    let Complex64 { re, im } = number;
    let log_of_length = if number.l1_norm() <= 0.5 {
        libm::log1p(2.0 * re + re * re + im * im) / 2.0
    } else {
        libm::log(libm::hypot(1.0 + re, im).max(f64::MIN_POSITIVE))
    };
    Complex64::new(log_of_length, libm::atan2(im, 1.0 + re))
}

impl Add for Ball {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::rounded(self.centre + other.centre, 1.0, self.radius + other.radius)
    }
}

impl Mul for Ball {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let inherited = self.radius * (other.centre.l1_norm() + other.radius)
            + other.radius * self.centre.l1_norm();
        Self::rounded(self.centre * other.centre, 2.0, inherited)
    }
}

impl Div for Ball {
    type Output = Self;

    /// The divisor's radius must be far less than its distance from 0.
    fn div(self, divisor: Self) -> Self {
        let centre = self.centre / divisor.centre;
        let least = divisor.centre.norm_sqr().sqrt() * (1.0 - 2.0 * EPSILON) - divisor.radius;
        let inherited = (self.radius + centre.l1_norm() * divisor.radius) / least;
        Self::rounded(centre, 4.0, inherited)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_holds(ball: Ball, truth: Complex64, widest: f64) {
        assert!((ball.centre - truth).norm() <= ball.radius, "{ball:?}");
        assert!(ball.radius < widest, "{ball:?}");
    }

    #[test]
    fn a_tiny_turn_taken_ten_million_times_comes_full_circle() {
        let tiny_turn = Ball::exp_less_one(0.0, Angle::new(1, 10_000_000));
        let power = |exponent| Ball::product_of_powers([(tiny_turn, exponent)].into_iter());
        assert_holds(power(10_000_000), Complex64::ONE, 1e-12);
        assert_holds(power(2_500_000), Complex64::I, 1e-12);
    }

    #[test]
    fn a_power_of_zero_is_zero() {
        let power = Ball::product_of_powers([(Ball::real(-1.0), 3)].into_iter());
        assert_holds(power, Complex64::ZERO, 1e-40);
    }

    #[test]
    fn a_huge_multiple_of_an_angle_loses_nothing() {
        let angle = Angle::new(3, 4).times(999_999_999_999_999);
        assert_holds(Ball::turned(angle), Complex64::I, 1e-14);
    }
}
