//! Finding one's way about a table, to show it.

use num_bigint::{BigInt, BigUint};

use super::Table;
use crate::distribution::row::from_limbs;
use crate::number::Decimal;
use crate::number::digits::{general, in_full};

const MOST_DIGITS_OF_A_PLAIN_TOTAL: usize = 5;
const ROUNDED_DIGITS: usize = 4;

impl Table {
    pub fn bytes(&self) -> usize {
        let offsets = self.sums.offsets.as_deref().unwrap_or_default();
        self.running.bytes() + size_of_val(offsets)
    }

    pub fn index_of(&self, sum: i64) -> Option<usize> {
        let sum = self.row_of(sum);
        self.indices(sum, sum).next()
    }

    /// The possible sum nearest to `sum`; of two, the smaller.
    pub fn nearest(&self, sum: i64) -> i64 {
        let rank = self.rank(sum);
        let below = self.sum(rank.saturating_sub(1));
        let above = self.sum(rank.min(self.len() - 1));

        if sum.abs_diff(below) <= sum.abs_diff(above) {
            below
        } else {
            above
        }
    }

    pub fn count(&self, index: usize) -> BigUint {
        self.count_of(index..index + 1)
    }

    /// A sum times its probability. Over all sums, these add up to the mean.
    pub fn part_of_mean(&self, index: usize) -> Decimal {
        let numerator = BigInt::from(self.count(index)) * self.sum(index);
        match in_full(&self.total, MOST_DIGITS_OF_A_PLAIN_TOTAL) {
            Some(total) => Decimal::exact(format!("{numerator}/{total}")),
            None if numerator.bits() == 0 => Decimal::exact("0"),
            // Reducing the fraction would take too long for a row of a screen.
            None => {
                let sign = if self.sum(index) < 0 { "-" } else { "" };
                let digits = general(numerator.magnitude(), &self.total, ROUNDED_DIGITS);
                Decimal::rounded(format!("{sign}{digits}"))
            }
        }
    }

    /// The count of the first `index` sums together.
    pub fn below(&self, index: usize) -> BigUint {
        if index <= self.stored() {
            return from_limbs(self.stored_below(index));
        }

        // The other sums mirror as many at the start.
        let others = from_limbs(self.stored_below(self.len() - index));
        &self.total - others
    }

    /// The first index for which `reached` holds. It must then hold for all the later ones, and it
    /// must hold for the last.
    pub fn first_index(&self, reached: impl Fn(usize) -> bool) -> usize {
        let mut low = 0;
        let mut high = self.len() - 1;

        while low < high {
            let middle = low.midpoint(high);
            if reached(middle) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        low
    }
}
