//! What only the program asks of a table.

use num_bigint::BigUint;

use super::Table;
use crate::distribution::row::from_limbs;

impl Table {
    pub fn bytes(&self) -> usize {
        self.running.bytes() + self.sums.bytes()
    }

    pub fn count(&self, index: usize) -> BigUint {
        self.count_of(index..index + 1)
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
}
