//! Signed fractions in lowest terms: means, variances and weights.

use std::fmt;
use std::ops::{Add, Mul};

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, Zero};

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
}

impl Add for Fraction {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let left = self.numerator * BigInt::from(other.denominator.clone());
        let right = other.numerator * BigInt::from(self.denominator.clone());
        Self::new(left + right, self.denominator * other.denominator)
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
        if self.denominator.is_one() {
            write!(f, "{}", self.numerator)
        } else {
            write!(f, "{}/{}", self.numerator, self.denominator)
        }
    }
}
