//! The leading decimal digits of a ratio of huge integers, found from their top bits.
//!
//! Each operand is squeezed between two short numbers. When both ends of the result round to the
//! same digits, those are the true ones; otherwise the whole operands are used.

use std::f64::consts::LOG10_2;

use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::log2;

/// How many top bits of a number its bounds keep.
const KEPT_BITS: u64 = 192;

/// Operands up to this long are simply divided whole.
const SHORT_BITS: u64 = 4 * KEPT_BITS;

/// More than the rounding error in a difference of two logarithms.
const LOGARITHM_MARGIN: f64 = 1e-6;

/// A number that lies between `low · 2^shift` and `high · 2^shift`.
struct Bounds {
    low: BigUint,
    high: BigUint,
    shift: u64,
}

impl Bounds {
    /// Keeps the top bits alone, rounding `low` down and `high` up.
    fn new(low: &BigUint, high: &BigUint, shift: u64) -> Self {
        let dropped_bits = high.bits().saturating_sub(KEPT_BITS);

        let low = low >> dropped_bits;
        let mut high = high >> dropped_bits;
        if dropped_bits > 0 {
            high += 1u32;
        }

        Self {
            low,
            high,
            shift: shift + dropped_bits,
        }
    }

    fn around(number: &BigUint) -> Self {
        Self::new(number, number, 0)
    }

    fn times(&self, other: &Self) -> Self {
        let low = &self.low * &other.low;
        let high = &self.high * &other.high;
        Self::new(&low, &high, self.shift + other.shift)
    }

    /// By repeated squaring, from the exponent's top bit down.
    fn power_of_ten(exponent: u64) -> Self {
        let exponent_bits = u64::BITS - exponent.leading_zeros();

        let mut power = Self::around(&BigUint::one());
        for bit in (0..exponent_bits).rev() {
            power = power.times(&power);

            let bit_is_set = (exponent >> bit) & 1 == 1;
            if bit_is_set {
                power.low *= 10u32;
                power.high *= 10u32;
            }
        }
        power
    }

    /// `number · 10^exponent`.
    fn scaled(number: &BigUint, exponent: u64) -> Self {
        Self::power_of_ten(exponent).times(&Self::around(number))
    }
}

/// `1.05e776` as `"105"` and 776.
#[derive(Debug)]
pub(super) struct SignificantDigits {
    pub digits: String,
    /// The power of ten of the first digit.
    pub exponent: i64,
}

pub(super) fn power_of_ten(exponent: u32) -> BigUint {
    BigUint::from(10u32).pow(exponent)
}

/// `numerator / denominator`, rounded half up: `⌊(2·numerator + denominator) / (2·denominator)⌋`.
pub(super) fn rounded(numerator: &BigUint, denominator: &BigUint) -> BigUint {
    ((numerator << 1u8) + denominator) / (denominator << 1u8)
}

/// `numerator / denominator · 10^scale`, rounded half up.
pub(super) fn rounded_scaled(numerator: &BigUint, denominator: &BigUint, scale: i64) -> BigUint {
    let is_long = numerator.bits().max(denominator.bits()) > SHORT_BITS;
    if is_long && let Some(settled) = rounded_from_top_bits(numerator, denominator, scale) {
        return settled;
    }

    let power = power_of_ten(scale.unsigned_abs() as u32);
    if scale >= 0 {
        rounded(&(numerator * power), denominator)
    } else {
        rounded(numerator, &(denominator * power))
    }
}

/// The same, if the top bits of each operand settle it.
fn rounded_from_top_bits(
    numerator: &BigUint,
    denominator: &BigUint,
    scale: i64,
) -> Option<BigUint> {
    let above = Bounds::scaled(numerator, scale.max(0) as u64);
    let below = Bounds::scaled(denominator, (-scale).max(0) as u64);

    // The powers of two that the operands share cancel.
    let shared_shift = above.shift.min(below.shift);
    let above_shift = above.shift - shared_shift;
    let below_shift = below.shift - shared_shift;

    let least = rounded(&(above.low << above_shift), &(below.high << below_shift));
    let most = rounded(&(above.high << above_shift), &(below.low << below_shift));
    if least == most { Some(least) } else { None }
}

/// The first `digit_count` digits of a ratio, but at least one, rounded half up.
///
/// Zero has no significant digits, nor an exponent to search for.
pub(super) fn significant(
    numerator: &BigUint,
    denominator: &BigUint,
    digit_count: usize,
) -> Option<SignificantDigits> {
    if numerator.is_zero() {
        return None;
    }
    let digit_count = digit_count.max(1);

    // Start from an exponent that cannot be too high, and raise it until the digits fit.
    let log10 = (log2(numerator) - log2(denominator)) * LOG10_2;
    let mut exponent = (log10 - LOGARITHM_MARGIN).floor() as i64;

    loop {
        let scale = digit_count as i64 - 1 - exponent;
        let digits = rounded_scaled(numerator, denominator, scale).to_string();
        if digits.len() <= digit_count {
            return Some(SignificantDigits { digits, exponent });
        }
        exponent += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_starts(number: &BigUint, digits: &str, exponent: i64) {
        let found = significant(number, &BigUint::one(), 3).unwrap();
        assert_eq!(found.digits, digits);
        assert_eq!(found.exponent, exponent);
    }

    #[test]
    fn agrees_with_the_full_decimal_expansion() {
        for power in (1..4000).step_by(37) {
            let number = BigUint::from(7u32).pow(power) * 1000u32;
            let text = number.to_string();
            let exponent = text.len() as i64 - 1;

            let first_four: u32 = text[..4].parse().unwrap();
            let first_three = (first_four + 5) / 10;
            if first_three == 1000 {
                assert_starts(&number, "100", exponent + 1);
            } else {
                assert_starts(&number, &first_three.to_string(), exponent);
            }
        }
    }

    #[test]
    fn a_tie_that_the_top_bits_cannot_settle_is_settled_exactly() {
        let tie = power_of_ten(900) * 1235u32;
        assert_starts(&tie, "124", 903);
        assert_starts(&(tie - 1u32), "123", 903);

        let all_nines = power_of_ten(900) - 1u32;
        assert_starts(&all_nines, "100", 900);
    }
}
