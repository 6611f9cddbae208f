//! Signed fractions in lowest terms: means, variances and weights.

use std::fmt;
use std::ops::{Add, Mul};

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

use super::digits::{fixed, general, with_point, without_trailing_zeros};
use super::{Decimal, ratio_to_f64};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Fraction {
    numerator: BigInt,
    denominator: BigUint,
}

impl Fraction {
    /// The denominator must be above zero.
    pub fn new(numerator: impl Into<BigInt>, denominator: BigUint) -> Self {
        let numerator = numerator.into();
        let common = numerator.magnitude().gcd(&denominator);
        Self {
            denominator: denominator / &common,
            numerator: numerator / BigInt::from(common),
        }
    }

    pub fn whole(number: impl Into<BigInt>) -> Self {
        Self {
            numerator: number.into(),
            denominator: BigUint::one(),
        }
    }

    pub fn magnitude(&self) -> &BigUint {
        self.numerator.magnitude()
    }

    pub fn denominator(&self) -> &BigUint {
        &self.denominator
    }

    pub fn is_zero(&self) -> bool {
        self.numerator.is_zero()
    }

    pub fn to_f64(&self) -> f64 {
        let size = ratio_to_f64(self.magnitude(), &self.denominator);
        if self.numerator.is_negative() {
            -size
        } else {
            size
        }
    }

    /// Up to three decimals, or three digits of a tiny value, and whether that is exact.
    pub fn decimal(&self) -> Decimal {
        let sign = if self.numerator.is_negative() {
            "-"
        } else {
            ""
        };
        let exact = (BigUint::from(1000u32) % &self.denominator).is_zero();
        let text = fixed(self.magnitude(), &self.denominator, 3);
        let size = match text.as_str() {
            _ if exact => without_trailing_zeros(&text).to_owned(),
            "0.000" => general(self.magnitude(), &self.denominator, 3),
            _ => text,
        };
        Decimal {
            text: format!("{sign}{size}"),
            is_exact: exact,
        }
    }

    /// The square root of the magnitude, in the manner of [`Self::decimal`].
    pub fn root_decimal(&self) -> Decimal {
        // round(√x) = ⌊(⌊√(4x)⌋ + 1) / 2⌋, which needs integers alone.
        let (scaled, remainder) = (self.magnitude() * 4_000_000u32).div_rem(&self.denominator);
        let doubled = scaled.sqrt();
        if remainder.is_zero() && doubled.is_even() && &doubled * &doubled == scaled {
            return Decimal::exact(without_trailing_zeros(&with_point(&(doubled >> 1u8), 3)));
        }
        if doubled.is_zero() {
            let root = ((self.magnitude() * &self.denominator) << 128u8).sqrt();
            return Decimal::rounded(general(&root, &(&self.denominator << 64u8), 3));
        }
        Decimal::rounded(with_point(&((doubled + 1u32) >> 1u8), 3))
    }
}

impl Add for Fraction {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let numerator = self.numerator * BigInt::from(other.denominator.clone())
            + other.numerator * BigInt::from(self.denominator.clone());
        Self::new(numerator, self.denominator * other.denominator)
    }
}

impl Mul<BigInt> for Fraction {
    type Output = Self;

    fn mul(self, factor: BigInt) -> Self {
        Self::new(self.numerator * factor, self.denominator)
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.numerator)?;
        if self.denominator.is_one() {
            Ok(())
        } else {
            write!(f, "/{}", self.denominator)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fraction(numerator: i64, denominator: u64) -> Fraction {
        Fraction::new(numerator, denominator.into())
    }

    #[test]
    fn decimals_say_whether_they_are_exact() {
        assert_eq!(fraction(-21, 2).decimal(), Decimal::exact("-10.5"));
        assert_eq!(fraction(15869, 1296).decimal(), Decimal::rounded("12.245"));
        assert_eq!(
            fraction(1, 3_000_000).decimal(),
            Decimal::rounded("3.33e-7")
        );
    }

    #[test]
    fn roots_come_from_integers() {
        assert_eq!(fraction(35, 4).root_decimal(), Decimal::rounded("2.958"));
        assert_eq!(fraction(1, 4).root_decimal(), Decimal::exact("0.5"));
        assert_eq!(fraction(0, 4).root_decimal(), Decimal::exact("0"));
        assert_eq!(
            fraction(2, 1_000_000_000_000).root_decimal(),
            Decimal::rounded("1.41e-6")
        );
    }
}
