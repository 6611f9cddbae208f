//! A number that is only known to lie between two others.
//!
//! Every operation rounds the lower bound down and the upper bound up, so the true result always
//! lies within the bounds of the computed one.

use std::f64::consts::LOG10_2;
use std::iter::successors;
use std::sync::LazyLock;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{One, Zero, float::FloatCore};

use super::{log2, ratio_to_f64};

/// How many top bits of a number its bounds keep.
pub(super) const KEPT_BITS: u64 = 192;

/// Of a power of ten. Ten million dice with the longest weights need about 32.
const MOST_BITS_OF_AN_EXPONENT: usize = 48;

/// A number that is not negative, from `low · 2^shift` to `high · 2^shift`.
#[derive(Clone, Debug)]
pub(crate) struct Bounds {
    low: BigUint,
    high: BigUint,
    shift: i64,
}

impl Bounds {
    pub fn around(number: &BigUint) -> Self {
        let dropped_bits = number.bits().saturating_sub(KEPT_BITS);
        let low = number >> dropped_bits;
        Self {
            high: &low + u32::from(loses_something(number, dropped_bits)),
            low,
            shift: dropped_bits as i64,
        }
    }

    pub fn one() -> Self {
        Self::around(&BigUint::one())
    }

    /// Both must be finite. A negative one counts as 0.
    pub fn between(low: f64, high: f64) -> Self {
        let [low, high] = [low, high].map(|end| {
            let (mantissa, exponent, _) = end.max(0.0).integer_decode();
            Self::new(mantissa.into(), mantissa.into(), exponent.into())
        });
        let shift = high.finest_shift();
        Self::new(low.ends_at(shift).0, high.ends_at(shift).1, shift)
    }

    /// Keeps the top bits alone.
    fn new(low: BigUint, high: BigUint, shift: i64) -> Self {
        let dropped_bits = high.bits().saturating_sub(KEPT_BITS);
        Self {
            low: low >> dropped_bits,
            high: shifted_down_rounding_up(high, dropped_bits),
            shift: shift + dropped_bits as i64,
        }
    }

    /// How many bits the upper bound has before the point.
    pub fn bits(&self) -> i64 {
        self.high.bits() as i64 + self.shift
    }

    /// The shift at which the bounds use all the bits that are kept.
    fn finest_shift(&self) -> i64 {
        self.bits() - KEPT_BITS as i64
    }

    /// The two bounds in units of `2^shift`.
    fn ends_at(&self, shift: i64) -> (BigUint, BigUint) {
        let distance = self.shift.abs_diff(shift);
        if self.shift >= shift {
            return (&self.low << distance, &self.high << distance);
        }
        let high = shifted_down_rounding_up(self.high.clone(), distance);
        (&self.low >> distance, high)
    }

    pub fn plus(&self, other: &Self) -> Self {
        // Zero has no size, and must not set the shift.
        if self.high.is_zero() {
            return other.clone();
        }
        if other.high.is_zero() {
            return self.clone();
        }

        let shift = self.finest_shift().max(other.finest_shift());
        let (own_low, own_high) = self.ends_at(shift);
        let (other_low, other_high) = other.ends_at(shift);
        Self::new(own_low + other_low, own_high + other_high, shift)
    }

    pub fn times(&self, other: &Self) -> Self {
        let low = &self.low * &other.low;
        let high = &self.high * &other.high;
        Self::new(low, high, self.shift + other.shift)
    }

    /// The divisor's lower bound must be above zero.
    pub fn over(&self, divisor: &Self) -> Self {
        let extra_bits = KEPT_BITS + divisor.high.bits();
        let low = (&self.low << extra_bits) / &divisor.high;
        let high = (&self.high << extra_bits).div_ceil(&divisor.low);
        Self::new(low, high, self.shift - divisor.shift - extra_bits as i64)
    }

    /// By repeated squaring, from the exponent's top bit down.
    pub fn pow(&self, exponent: u64) -> Self {
        let exponent_bits = u64::BITS - exponent.leading_zeros();

        let mut power = Self::one();
        for bit in (0..exponent_bits).rev() {
            power = power.times(&power);
            if (exponent >> bit) & 1 == 1 {
                power = power.times(self);
            }
        }
        power
    }

    pub fn times_power_of_two(mut self, exponent: i64) -> Self {
        self.shift += exponent;
        self
    }

    pub(super) fn times_power_of_ten(&self, exponent: i64) -> Self {
        /// 10, 100, 10,000 and so on. Every figure that is printed needs some of them.
        static SQUARES: LazyLock<Vec<Bounds>> = LazyLock::new(|| {
            let squares = successors(Some(Bounds::around(&10u32.into())), |it| Some(it.times(it)));
            squares.take(MOST_BITS_OF_AN_EXPONENT).collect()
        });

        let is_needed = |bit: &usize| (exponent.unsigned_abs() >> bit) & 1 == 1;
        let bits = (0..MOST_BITS_OF_AN_EXPONENT).filter(is_needed);
        let times_the_power =
            |start: Self| bits.fold(start, |so_far, bit| so_far.times(&SQUARES[bit]));
        if exponent >= 0 {
            times_the_power(self.clone())
        } else {
            self.over(&times_the_power(Self::one()))
        }
    }

    /// What the number rounds to, half up, if both bounds agree on it.
    pub(super) fn rounded(&self) -> Option<BigUint> {
        // In halves, rounding half up is adding one and halving.
        let [low, high] = [&self.low, &self.high].map(|end| {
            let halves = match self.shift + 1 {
                up @ 0.. => end << up,
                down => end >> -down,
            };
            (halves + 1u32) >> 1
        });
        (low == high).then_some(low)
    }

    /// The one whole number within the bounds, if there is just one.
    pub fn only_whole_number(&self) -> Option<BigUint> {
        if self.bits() > KEPT_BITS as i64 {
            return None;
        }
        let (least, most) = match self.shift {
            0.. => self.ends_at(0),
            down => (
                shifted_down_rounding_up(self.low.clone(), down.unsigned_abs()),
                &self.high >> -down,
            ),
        };
        (least == most).then_some(least)
    }

    /// Whether a fraction lies within the bounds, by exact arithmetic.
    #[cfg(test)]
    pub fn holds(&self, numerator: &BigUint, denominator: &BigUint) -> bool {
        let numerator = numerator << (-self.shift).max(0);
        let denominator = denominator << self.shift.max(0);
        (&self.low * &denominator..=&self.high * &denominator).contains(&numerator)
    }

    /// How far apart the bounds are, as a share of the upper one.
    pub fn relative_width(&self) -> f64 {
        ratio_to_f64(&(&self.high - &self.low), &self.high)
    }

    /// About the upper bound, and 0 if that is too small for a float.
    pub fn to_f64(&self) -> f64 {
        let shift = self.shift.clamp(i32::MIN.into(), i32::MAX.into());
        libm::scalbn(ratio_to_f64(&self.high, &BigUint::one()), shift as i32)
    }

    /// About that of the upper bound, which must be above zero.
    pub(super) fn log10(&self) -> f64 {
        (log2(&self.high) + self.shift as f64) * LOG10_2
    }
}

fn shifted_down_rounding_up(number: BigUint, bits: u64) -> BigUint {
    let rounding = u32::from(loses_something(&number, bits));
    (number >> bits) + rounding
}

fn loses_something(number: &BigUint, dropped_bits: u64) -> bool {
    number
        .trailing_zeros()
        .is_some_and(|zeros| zeros < dropped_bits)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn whole(number: u32) -> Bounds {
        Bounds::around(&number.into())
    }

    #[test]
    fn a_long_power_and_its_quotient_hold_the_true_number() {
        let quotient = whole(7).pow(5003).over(&whole(7).pow(5000));
        assert_eq!(quotient.only_whole_number(), Some(343u32.into()));
        assert!(quotient.relative_width() > 0.0);
    }

    #[test]
    fn a_tiny_part_of_a_sum_is_not_lost() {
        let tiny = whole(1).over(&whole(2).pow(100_000));
        assert!(whole(1).plus(&tiny).relative_width() > 0.0);
        assert_eq!(whole(0).plus(&tiny).bits(), -99_999);
    }

    #[test]
    fn bounds_that_straddle_a_rounding_do_not_round() {
        assert_eq!(Bounds::between(2.5, 3.4).rounded(), Some(3u32.into()));
        assert_eq!(Bounds::between(2.4, 2.5).rounded(), None);
        assert_eq!(Bounds::between(-1.0, 0.3).rounded(), Some(0u32.into()));
    }

    #[test]
    fn a_whole_number_is_known_only_if_it_is_alone() {
        let only = |low, high| Bounds::between(low, high).only_whole_number();
        assert_eq!(only(2.1, 3.9), Some(3u32.into()));
        assert_eq!(only(2.0, 3.9), None);
    }
}
