//! Where the figures of a screen, a chart or a lesson come from: an exact table, or the transform.

use std::ops::{Deref, Range};

use num_traits::ToPrimitive;

use super::{PossibleSums, Table};
use crate::dice::SumRange;
use crate::number::{Bounds, Chance, Count, Decimal, Probability};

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
                // Money keeps its decimals above the line.
                let units = chance
                    .count()
                    .to_i64()
                    .and_then(|count| count.checked_mul(sum));
                let numerator = match units.map(|it| self.amount(it).to_string()) {
                    Some(amount) if amount.contains('/') => format!("({amount})"),
                    Some(amount) => amount,
                    None => format!("({} × {})", self.amount(sum), chance.count()),
                };
                Decimal::exact(format!("{numerator}/{total}"))
            }
            _ if sum == 0 || chance.is_zero() => Decimal::exact("0"),
            // Reducing the fraction would take too long for a row of a screen.
            _ => {
                let sign = if sum < 0 { "-" } else { "" };
                let unit = Bounds::one().over(&Bounds::around(&self.parts().unsigned_abs().into()));
                let chance = if self.parts() == 1 {
                    chance
                } else {
                    Chance::Bounded(chance.bounds().times(&unit))
                };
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
