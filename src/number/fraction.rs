//! Signed fractions in lowest terms: means, variances and weights.

use std::fmt;
use std::ops::{Add, Mul, Sub};

use num_bigint::{BigInt, BigUint};
use num_traits::{One, Signed, Zero};

use super::long::{LONG_BITS, gcd, in_decimal};
use crate::two_cores::side_by_side;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Fraction {
    pub(super) numerator: BigInt,
    denominator: BigUint,
}

impl Fraction {
    /// The denominator must be above zero.
    pub fn new(numerator: impl Into<BigInt>, denominator: BigUint) -> Self {
        let numerator = numerator.into();
        let common_factor = gcd(numerator.magnitude(), &denominator);
        Self::cancelled(numerator, denominator, common_factor)
    }

    /// The denominator must divide a power of `base`. The common factor is then found from short
    /// powers of that, where the gcd of two long numbers would take quadratic time.
    pub fn over_power(numerator: impl Into<BigInt>, denominator: BigUint, base: &BigUint) -> Self {
        let numerator = numerator.into();
        let mut common_factor = BigUint::one();
        let mut power = base.clone();
        loop {
            let larger_factor = gcd(numerator.magnitude(), &gcd(&denominator, &power));
            if larger_factor == common_factor {
                return Self::cancelled(numerator, denominator, common_factor);
            }
            common_factor = larger_factor;
            power = power.pow(2);
        }
    }

    fn cancelled(numerator: BigInt, denominator: BigUint, common_factor: BigUint) -> Self {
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

    pub fn common_denominator<'a>(each: impl IntoIterator<Item = &'a BigUint>) -> BigUint {
        each.into_iter()
            .fold(BigUint::one(), |all, it| it / gcd(&all, it) * all)
    }

    /// The numerator without its sign.
    pub fn magnitude(&self) -> &BigUint {
        self.numerator.magnitude()
    }

    pub fn denominator(&self) -> &BigUint {
        &self.denominator
    }

    /// The numerator and the denominator.
    pub fn into_parts(self) -> (BigInt, BigUint) {
        (self.numerator, self.denominator)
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
        // Only a factor that the denominators share can cancel, and that is mostly short.
        let shared = gcd(&self.denominator, &other.denominator);
        let other_part = other.denominator / &shared;
        let left = self.numerator * BigInt::from(other_part.clone());
        let sum = left + other.numerator * BigInt::from(&self.denominator / &shared);

        let common_factor = gcd(sum.magnitude(), &shared);
        Self::cancelled(sum, self.denominator * other_part, common_factor)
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
        // Crosswise, since one of the two is mostly short.
        let left = Self::new(self.numerator, other.denominator);
        let right = Self::new(other.numerator, self.denominator);
        Self {
            numerator: left.numerator * right.numerator,
            denominator: left.denominator * right.denominator,
        }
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
        } else if self.magnitude().min(&self.denominator).bits() < LONG_BITS {
            write!(f, "{}/{}", self.numerator, self.denominator)
        } else {
            let sign = if self.numerator.is_negative() {
                "-"
            } else {
                ""
            };
            let (numerator, denominator) = side_by_side(
                || in_decimal(self.magnitude()),
                || in_decimal(&self.denominator),
            );
            write!(f, "{sign}{numerator}/{denominator}")
        }
    }
}
