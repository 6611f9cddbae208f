//! Finding one's way about the sums, to show them.

use super::PossibleSums;

impl PossibleSums {
    pub fn bytes(&self) -> usize {
        size_of_val(self.stretches.as_slice())
    }

    /// Every sum that can be rolled, ascending.
    pub fn sums(&self) -> impl Iterator<Item = i64> {
        (0..self.len()).map(|index| self.sum(index))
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
