//! Where the figures of a screen, a chart or a lesson come from: an exact table, or the transform.

use std::ops::{Deref, Range};

use num_bigint::BigInt;

use super::{PossibleSums, Table};
use crate::dice::SumRange;
use crate::number::{Chance, Count, Decimal, Probability};

const MOST_DIGITS_OF_A_PLAIN_TOTAL: usize = 5;
const ROUNDED_DIGITS: usize = 4;

/// Every event must have all of an endless table's rest, or none of it.
pub(crate) trait Source: Deref<Target = PossibleSums> {
    fn chance(&self, event: SumRange) -> Chance;

    /// The rolls in an event. For weighted or rerolled dice, their weight.
    fn ways(&self, event: SumRange) -> Count;

    fn all_ways(&self) -> Count;

    /// The probability of the sums at `indices` together: for drawing, never for printing.
    fn share_of(&self, indices: Range<usize>) -> f64;

    /// A sum times its probability. Over all sums, these add up to the mean.
    fn part_of_mean(&self, sum: i64) -> Decimal {
        let chance = self.chance(SumRange::exactly(sum));
        let plain_total = self.all_ways().in_full(MOST_DIGITS_OF_A_PLAIN_TOTAL);
        match (chance.exact(), plain_total) {
            (Some(chance), Some(total)) => {
                let numerator = BigInt::from(chance.count().clone()) * sum;
                Decimal::exact(format!("{numerator}/{total}"))
            }
            _ if sum == 0 || chance.is_zero() => Decimal::exact("0"),
            // Reducing the fraction would take too long for a row of a screen.
            _ => {
                let sign = if sum < 0 { "-" } else { "" };
                let digits = chance.general_times(sum.unsigned_abs(), ROUNDED_DIGITS);
                Decimal::rounded(format!("{sign}{digits}"))
            }
        }
    }
}

impl Source for Table {
    fn chance(&self, event: SumRange) -> Chance {
        Chance::Exact(Probability::new(self.count_in(event), self.total().clone()))
    }

    fn ways(&self, event: SumRange) -> Count {
        Count::Exact(self.count_in(event))
    }

    fn all_ways(&self) -> Count {
        Count::Exact(self.total().clone())
    }

    fn share_of(&self, indices: Range<usize>) -> f64 {
        self.rough_share(indices)
    }
}
