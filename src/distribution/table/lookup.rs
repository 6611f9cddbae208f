//! What only the program asks of a table.

use num_bigint::BigUint;

use super::Table;
use crate::distribution::row::Row;

impl Table {
    pub fn bytes(&self) -> usize {
        self.running.bytes() + self.from_top.as_ref().map_or(0, Row::bytes) + self.sums.bytes()
    }

    pub fn count(&self, index: usize) -> BigUint {
        self.count_of(index..index + 1)
    }

    /// The count of the first `index` sums together.
    pub fn below(&self, index: usize) -> BigUint {
        match index <= self.running.len() {
            true => self.count_of(0..index),
            false => &self.total - self.count_of(index..self.len()),
        }
    }
}
