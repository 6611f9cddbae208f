//! The leading decimal digits of a ratio of huge integers, found from their top bits.
//!
//! Each operand is squeezed between two short numbers. When both ends of the result round to the
//! same digits, those are the true ones; otherwise the whole operands are used.

use std::f64::consts::LOG10_2;

use num_bigint::BigUint;
use num_traits::Zero;

use super::bounds::{Bounds, KEPT_BITS};
use super::log2;

/// Operands up to this long are simply divided whole.
const SHORT_BITS: u64 = 4 * KEPT_BITS;

/// More than the rounding error in a difference of two logarithms.
pub(super) const LOGARITHM_MARGIN: f64 = 1e-6;

/// `0.0001` is written out, and anything smaller takes an exponent.
const LOWEST_PLAIN_EXPONENT: i64 = -4;

/// `1.05e776` as `"105"` and 776.
#[derive(Debug)]
pub(super) struct SignificantDigits {
    pub digits: String,
    /// The power of ten of the first digit.
    pub exponent: i64,
}

impl SignificantDigits {
    /// `1.05e776`.
    pub fn scientific(&self) -> String {
        let (first, others) = self.digits.split_at(1);
        let point = if others.is_empty() { "" } else { "." };
        format!("{first}{point}{others}e{}", self.exponent)
    }

    /// Written out, unless it is very small or has more whole digits than are known.
    pub fn general(&self) -> String {
        let Self { digits, exponent } = self;
        if !(LOWEST_PLAIN_EXPONENT..digits.len() as i64).contains(exponent) {
            return self.scientific();
        }
        if *exponent < 0 {
            return format!("0.{}{digits}", "0".repeat((-exponent - 1) as usize));
        }
        match digits.split_at(*exponent as usize + 1) {
            (whole, "") => whole.into(),
            (whole, decimals) => format!("{whole}.{decimals}"),
        }
    }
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
    let ratio = Bounds::around(numerator).over(&Bounds::around(denominator));
    ratio.times_power_of_ten(scale).rounded()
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
    use num_traits::One;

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
