//! Signed fractions in lowest terms: means, variances and weights.

use std::fmt;
use std::ops::{Add, Mul, Sub};

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Fraction {
    pub(super) numerator: BigInt,
    denominator: BigUint,
}

impl Fraction {
    /// The denominator must be above zero.
    pub fn new(numerator: impl Into<BigInt>, denominator: BigUint) -> Self {
        let numerator = numerator.into();
        let common_factor = numerator.magnitude().gcd(&denominator);

        Self {
            denominator: denominator / &common_factor,
            numerator: numerator / BigInt::from(common_factor),
        }
    }

    pub fn whole(number: impl Into<BigInt>) -> Self {
        Self {
            numerator: number.into(),
            denominator: BigUint::one(),
        }
    }

    /// The numerator without its sign.
    pub fn magnitude(&self) -> &BigUint {
        self.numerator.magnitude()
    }

    pub fn denominator(&self) -> &BigUint {
        &self.denominator
    }

    pub fn is_zero(&self) -> bool {
        self.numerator.is_zero()
    }

    pub fn squared(&self) -> Self {
        Self {
            numerator: self.numerator.pow(2),
            denominator: self.denominator.pow(2),
        }
    }

    /// To so many significant digits, if everything within `2^-bits` of it rounds to the same.
    pub fn rounded_for_sure(&self, digits: u32, bits: u64) -> Option<Self> {
        let denominator = &self.denominator << bits;
        let size = self.magnitude() << bits;
        if size <= self.denominator {
            return None;
        }

        let [low, high] = [&size - &self.denominator, &size + &self.denominator];
        let rounded = rounded_ratio(&low, &denominator, digits);
        let sign = Self::whole(self.numerator.signum());
        (rounded == rounded_ratio(&high, &denominator, digits)).then(|| rounded * sign)
    }
}

impl Add for Fraction {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let left = self.numerator * BigInt::from(other.denominator.clone());
        let right = other.numerator * BigInt::from(self.denominator.clone());
        Self::new(left + right, self.denominator * other.denominator)
    }
}

impl Sub for Fraction {
    type Output = Self;

    fn sub(self, mut other: Self) -> Self {
        other.numerator = -other.numerator;
        self.add(other)
    }
}

impl Mul for Fraction {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::new(
            self.numerator * other.numerator,
            self.denominator * other.denominator,
        )
    }
}

/// A ratio above 0, to so many significant digits.
fn rounded_ratio(numerator: &BigUint, denominator: &BigUint, digits: u32) -> Fraction {
    let ten = BigUint::from(10u32);

    // With this many decimals there are more than enough digits.
    let missing_bits = denominator.bits().saturating_sub(numerator.bits());
    let places = digits + 3 + missing_bits as u32 / 3;
    let scaled = numerator * ten.pow(places) / denominator;

    let unit = ten.pow(scaled.to_string().len() as u32 - digits);
    let rounded = (scaled + &unit / 2u32) / &unit * unit;
    Fraction::new(rounded, ten.pow(places))
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.denominator.is_one() {
            write!(f, "{}", self.numerator)
        } else {
            write!(f, "{}/{}", self.numerator, self.denominator)
        }
    }
}
