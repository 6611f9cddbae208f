//! The exact mean and variance.
//!
//! Both add up over independent terms, so no table is needed but for kept dice.

use num_bigint::{BigInt, BigUint};

use super::counts::Counts;
use super::term::Term;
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
        let mut total = BigInt::ZERO;
        let mut sum = BigInt::ZERO;
        let mut squares = BigInt::ZERO;

        for (first, last, weight) in runs {
            let weight = BigInt::from(weight.clone());
            total += &weight * (last - first + 1);
            sum += &weight * (sum_up_to(last) - sum_up_to(first - 1));
            squares += weight * (squares_up_to(last) - squares_up_to(first - 1));
        }

        // The variance is squares/total - (sum/total)².
        let variance_numerator = squares * &total - &sum * &sum;
        let total = total.magnitude();
        Self {
            mean: Fraction::new(sum, total.clone()),
            variance: Fraction::new(variance_numerator, total.pow(2)),
        }
    }

    pub(super) fn of_counts(counts: &Counts) -> Self {
        let entries = counts.entries().iter();
        Self::of_runs(entries.map(|(sum, count)| (*sum, *sum, count)))
    }

    /// Of a term that adds all its dice.
    pub(super) fn of_added(term: &Term) -> Self {
        let runs = term.die.runs().iter();
        let one_die = Self::of_runs(runs.map(|run| (run.first, run.last, &run.weight)));

        let multiplier = BigInt::from(term.multiplier);
        Self {
            mean: one_die.mean * (&multiplier * term.count),
            variance: one_die.variance * (multiplier.pow(2) * term.count),
        }
    }

    /// Adds the moments of an independent term.
    pub(super) fn add(&mut self, other: Self) {
        self.mean = self.mean.clone() + other.mean;
        self.variance = self.variance.clone() + other.variance;
    }
}

/// `1 + 2 + … + n`. A difference of two of these is right for negative `n` too.
fn sum_up_to(n: i64) -> BigInt {
    BigInt::from(n) * (n + 1) / 2
}

/// `1² + 2² + … + n²`, likewise.
fn squares_up_to(n: i64) -> BigInt {
    BigInt::from(n) * (n + 1) * (2 * n + 1) / 6
}
