//! Statistics as they are shown to people: a few decimals of a fraction, its root or a float.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{Signed, Zero};

use super::digits::{fixed, general, with_point, without_trailing_zeros};
use super::{Fraction, ratio_to_f64};

const MOST_BITS_OF_A_SHORT_DENOMINATOR: u64 = 16;

/// The decimals that are shown, or the significant digits of a value too small to have any.
const PLACES: usize = 3;

/// A number times this has its decimals before the point.
const SCALE: u32 = 10u32.pow(PLACES as u32);

/// A few decimals of a number, and whether they are all of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Decimal {
    pub text: String,
    pub is_exact: bool,
}

impl Decimal {
    pub fn exact(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            is_exact: true,
        }
    }

    pub fn rounded(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            is_exact: false,
        }
    }
}

impl Fraction {
    pub fn to_f64(&self) -> f64 {
        let size = ratio_to_f64(self.magnitude(), self.denominator());
        if self.is_negative() { -size } else { size }
    }

    fn is_negative(&self) -> bool {
        self.numerator.is_negative()
    }

    /// So many significant digits, or for 0 so many decimals.
    pub fn with_digits(&self, digits: usize) -> String {
        let sign = if self.is_negative() { "-" } else { "" };
        let size = general(self.magnitude(), self.denominator(), digits);
        if size.contains('e') {
            return format!("{sign}{size}");
        }

        // The zeros at the end are true digits too.
        let shown = size.trim_start_matches(['0', '.']).replace('.', "").len();
        let point = if size.contains('.') || shown == digits {
            ""
        } else {
            "."
        };
        format!("{sign}{size}{point}{}", "0".repeat(digits - shown))
    }

    /// As a fraction if that is short, and else as a decimal.
    pub fn in_brief(&self) -> Decimal {
        if self.denominator().bits() <= MOST_BITS_OF_A_SHORT_DENOMINATOR {
            return Decimal::exact(self.to_string());
        }
        self.decimal()
    }

    /// Up to three decimals, or three digits of a tiny value, and whether that is exact.
    pub fn decimal(&self) -> Decimal {
        let sign = if self.is_negative() { "-" } else { "" };
        let size = fixed(self.magnitude(), self.denominator(), PLACES);

        let is_exact = BigUint::from(SCALE).is_multiple_of(self.denominator());
        if is_exact {
            let size = without_trailing_zeros(&size);
            return Decimal::exact(format!("{sign}{size}"));
        }

        let rounds_to_zero = without_trailing_zeros(&size) == "0";
        if rounds_to_zero {
            let size = general(self.magnitude(), self.denominator(), PLACES);
            return Decimal::rounded(format!("{sign}{size}"));
        }

        Decimal::rounded(format!("{sign}{size}"))
    }

    /// The square root of the magnitude, in the manner of [`Self::decimal`].
    pub fn root_decimal(&self) -> Decimal {
        // round(√x) = ⌊(⌊√(4x)⌋ + 1) / 2⌋, which needs integers alone.
        let scaled_numerator = self.magnitude() * (4 * SCALE * SCALE);
        let (four_x, remainder) = scaled_numerator.div_rem(self.denominator());
        let twice_the_root = four_x.sqrt();

        let is_perfect_square = remainder.is_zero() && twice_the_root.pow(2) == four_x;
        if is_perfect_square && twice_the_root.is_even() {
            let root = with_point(&(twice_the_root / 2u32), PLACES);
            return Decimal::exact(without_trailing_zeros(&root));
        }

        if twice_the_root.is_zero() {
            return Decimal::rounded(self.tiny_root());
        }

        let rounded_root = (twice_the_root + 1u32) / 2u32;
        Decimal::rounded(with_point(&rounded_root, PLACES))
    }

    /// The root of the top bits alone. It is scaled up by a power of 4 first, and down after.
    fn tiny_root(&self) -> String {
        const BITS_OF_THE_ROOT: u64 = 128;

        let missing_bits = self.denominator().bits() - self.magnitude().bits();
        let scale = missing_bits / 2 + BITS_OF_THE_ROOT;
        let root = ((self.magnitude() << (2 * scale)) / self.denominator()).sqrt();
        general(&root, &(BigUint::from(1u32) << scale), PLACES)
    }
}

/// An inexact value from 0 to 1, to `digit_count` significant digits.
pub(crate) fn estimate(value: f64, digit_count: usize) -> String {
    if value < 1e-300 {
        return "< 1e-300".into();
    }

    if value < 1e-5 {
        let places = digit_count - 1;
        return format!("{value:.places$e}");
    }

    let exponent = value.log10().floor();
    let places = (digit_count as f64 - 1.0 - exponent) as usize;
    format!("{value:.places$}")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decimal(numerator: i64, denominator: u64) -> Decimal {
        Fraction::new(numerator, denominator.into()).decimal()
    }

    fn root(numerator: i64, denominator: u64) -> Decimal {
        Fraction::new(numerator, denominator.into()).root_decimal()
    }

    #[test]
    fn decimals_say_whether_they_are_exact() {
        assert_eq!(decimal(-21, 2), Decimal::exact("-10.5"));
        assert_eq!(decimal(15869, 1296), Decimal::rounded("12.245"));
        assert_eq!(decimal(1, 3_000_000), Decimal::rounded("3.33e-7"));
    }

    #[test]
    fn roots_come_from_integers() {
        assert_eq!(root(35, 4), Decimal::rounded("2.958"));
        assert_eq!(root(1, 4), Decimal::exact("0.5"));
        assert_eq!(root(0, 4), Decimal::exact("0"));
        assert_eq!(root(2, 1_000_000_000_000), Decimal::rounded("1.41e-6"));
    }
}
