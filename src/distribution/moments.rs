//! The exact mean and variance. Both add up over independent terms, so no table is needed but for kept dice.

use num_bigint::{BigInt, BigUint};

use super::term::Term;
use crate::dice::Run;
use crate::number::Fraction;

#[derive(Clone, Debug)]
pub(crate) struct Moments {
    pub mean: Fraction,
    pub variance: Fraction,
}

impl Moments {
    pub(super) fn constant(number: i64) -> Self {
        Self {
            mean: Fraction::whole(number),
            variance: Fraction::whole(0),
        }
    }

    /// From runs of `(first, last, weight of each)`.
    pub fn of_runs<'a>(runs: impl Iterator<Item = (i64, i64, &'a BigUint)>) -> Self {
        // Σ i and Σ i² up to n; the differences hold for negative n too.
        let triangle = |n: i64| BigInt::from(n) * (n + 1) / 2;
        let pyramid = |n: i64| BigInt::from(n) * (n + 1) * (2 * n + 1) / 6;
        let (mut total, mut sum, mut squares) = (BigInt::ZERO, BigInt::ZERO, BigInt::ZERO);
        for (first, last, weight) in runs {
            let weight = BigInt::from(weight.clone());
            total += &weight * (last - first + 1);
            sum += &weight * (triangle(last) - triangle(first - 1));
            squares += weight * (pyramid(last) - pyramid(first - 1));
        }
        let variance = Fraction::new(squares * &total - &sum * &sum, total.magnitude().pow(2));
        Self {
            mean: Fraction::new(sum, total.into_parts().1),
            variance,
        }
    }

    /// Of a term that adds all its dice.
    pub(super) fn of_added(term: &Term) -> Self {
        let die = Self::of_runs(term.die.runs().iter().map(
            |Run {
                 first,
                 last,
                 weight,
             }| (*first, *last, weight),
        ));
        let factor = BigInt::from(term.multiplier) * term.count;
        Self {
            mean: die.mean * factor.clone(),
            variance: die.variance * (factor * term.multiplier),
        }
    }

    pub(super) fn add(&mut self, other: Self) {
        *self = Self {
            mean: other.mean + self.mean.clone(),
            variance: other.variance + self.variance.clone(),
        };
    }
}
