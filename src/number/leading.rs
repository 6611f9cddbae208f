//! The leading decimal digits of a ratio of huge integers, found from their top bits.
//!
//! Each operand is squeezed between two short numbers. When both ends of the result round to the same digits,
//! those are the true ones; otherwise the whole operands are used.

use num_bigint::BigUint;
use num_traits::One;

use super::log2;

const QUICK_BITS: u64 = 192;

/// A number that lies between `low · 2^shift` and `high · 2^shift`.
struct Bounds {
    low: BigUint,
    high: BigUint,
    shift: u64,
}

impl Bounds {
    fn new(low: &BigUint, high: &BigUint, shift: u64, bits: u64) -> Self {
        let dropped = high.bits().saturating_sub(bits);
        Self {
            low: low >> dropped,
            high: (high >> dropped) + u32::from(dropped > 0),
            shift: shift + dropped,
        }
    }

    fn times(&self, other: &Self, bits: u64) -> Self {
        Self::new(
            &(&self.low * &other.low),
            &(&self.high * &other.high),
            self.shift + other.shift,
            bits,
        )
    }

    /// `number · 10^exponent`.
    fn scaled(number: &BigUint, exponent: u64, bits: u64) -> Self {
        let mut power = Self {
            low: BigUint::one(),
            high: BigUint::one(),
            shift: 0,
        };
        for bit in (0..u64::BITS - exponent.leading_zeros()).rev() {
            power = power.times(&power, bits);
            if exponent >> bit & 1 == 1 {
                power.low *= 10u32;
                power.high *= 10u32;
            }
        }
        power.times(&Self::new(number, number, 0, bits), bits)
    }
}

/// `numerator / denominator`, rounded half up.
pub(super) fn rounded(numerator: &BigUint, denominator: &BigUint) -> BigUint {
    ((numerator << 1u8) + denominator) / (denominator << 1u8)
}

/// `numerator / denominator · 10^scale` rounded half up, if `bits` of each operand settle it.
fn rounded_within(
    numerator: &BigUint,
    denominator: &BigUint,
    scale: i64,
    bits: u64,
) -> Option<BigUint> {
    let above = Bounds::scaled(numerator, scale.max(0) as u64, bits);
    let below = Bounds::scaled(denominator, (-scale).max(0) as u64, bits);
    let (up, down) = (
        above.shift.saturating_sub(below.shift),
        below.shift.saturating_sub(above.shift),
    );
    let least = rounded(&(above.low << up), &(below.high << down));
    (least == rounded(&(above.high << up), &(below.low << down))).then_some(least)
}

pub(super) fn rounded_scaled(numerator: &BigUint, denominator: &BigUint, scale: i64) -> BigUint {
    let long = numerator.bits().max(denominator.bits()) > 4 * QUICK_BITS;
    long.then(|| rounded_within(numerator, denominator, scale, QUICK_BITS))
        .flatten()
        .unwrap_or_else(|| {
            let power = BigUint::from(10u32).pow(scale.unsigned_abs() as u32);
            if scale >= 0 {
                rounded(&(numerator * power), denominator)
            } else {
                rounded(numerator, &(denominator * power))
            }
        })
}

/// The first `count` digits of a ratio above zero, rounded half up, and the power of ten of the first.
pub(super) fn significant(
    numerator: &BigUint,
    denominator: &BigUint,
    count: usize,
) -> (String, i64) {
    // Start from an exponent that cannot be too high, and raise it until the digits fit.
    let mut exponent =
        ((log2(numerator) - log2(denominator)) * std::f64::consts::LOG10_2 - 1e-6).floor() as i64;
    loop {
        let digits =
            rounded_scaled(numerator, denominator, count as i64 - 1 - exponent).to_string();
        if digits.len() <= count {
            return (digits, exponent);
        }
        exponent += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn power(base: u32, exponent: u32) -> BigUint {
        BigUint::from(base).pow(exponent)
    }

    #[test]
    fn agrees_with_the_full_decimal_expansion() {
        for exponent in (1..4000).step_by(37) {
            let number = power(7, exponent) * 1000u32;
            let text = number.to_string();
            let expected = (text[..4].parse::<u32>().unwrap() + 5) / 10;
            let (digits, ten) = significant(&number, &BigUint::one(), 3);
            assert_eq!(digits, expected.to_string()[..3]);
            assert_eq!(ten as usize, text.len() - 1 + usize::from(expected == 1000));
        }
    }

    #[test]
    fn a_tie_that_the_top_bits_cannot_settle_is_settled_exactly() {
        let tie = power(10, 900) * 1235u32;
        assert_eq!(significant(&tie, &BigUint::one(), 3), ("124".into(), 903));
        assert_eq!(
            significant(&(tie - 1u32), &BigUint::one(), 3),
            ("123".into(), 903)
        );
        assert_eq!(
            significant(&(power(10, 900) - 1u32), &BigUint::one(), 3),
            ("100".into(), 900)
        );
    }
}
