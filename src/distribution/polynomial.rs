//! Polynomials in `x` with few terms, whose powers may be huge.

use std::collections::BTreeMap;

use num_bigint::{BigInt, BigUint};
use num_traits::{One, Zero};

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Polynomial {
    /// By power of `x`.
    coefficients: BTreeMap<u64, BigInt>,
}

impl Polynomial {
    pub fn one() -> Self {
        Self {
            coefficients: BTreeMap::from([(0, BigInt::one())]),
        }
    }

    /// `1 - x^power`.
    pub fn one_minus_power(power: u64) -> Self {
        let mut polynomial = Self::one();
        polynomial.add_term(power, -BigInt::one());
        polynomial
    }

    /// Each power with its coefficient, ascending.
    pub fn terms(&self) -> impl Iterator<Item = (u64, &BigInt)> {
        self.coefficients
            .iter()
            .map(|(&power, coefficient)| (power, coefficient))
    }

    pub fn term_count(&self) -> usize {
        self.coefficients.len()
    }

    pub fn coefficient(&self, power: u64) -> BigInt {
        self.coefficients.get(&power).cloned().unwrap_or_default()
    }

    pub fn degree(&self) -> u64 {
        self.coefficients.keys().last().copied().unwrap_or(0)
    }

    /// The coefficients added up without their signs.
    pub fn size(&self) -> BigUint {
        self.coefficients.values().map(BigInt::magnitude).sum()
    }

    /// Adds `coefficient · x^power`. The power stays among the terms even if it cancels.
    pub fn add_term(&mut self, power: u64, coefficient: BigInt) {
        *self.coefficients.entry(power).or_default() += coefficient;
    }

    /// Adds the terms of `left · right` with powers below `limit`, and drops those that cancel.
    pub fn add_product(&mut self, left: &Self, right: &Self, limit: u64) {
        for (left_power, left_coefficient) in left.terms() {
            let right_limit = limit.saturating_sub(left_power);
            for (right_power, right_coefficient) in right.coefficients.range(..right_limit) {
                self.add_term(
                    left_power + right_power,
                    left_coefficient * right_coefficient,
                );
            }
        }

        self.coefficients
            .retain(|_, coefficient| !coefficient.is_zero());
    }

    /// `factor · x · P'`, which multiplies each coefficient by its power.
    pub fn scaled_derivative(&self, factor: i64) -> Self {
        let mut derivative = Self::default();
        for (power, coefficient) in self.terms() {
            derivative.add_term(power, coefficient * power * factor);
        }
        derivative
    }
}
