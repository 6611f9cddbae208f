//! Exact probabilities of dice sums.
#![cfg_attr(not(feature = "app"), allow(dead_code, unused_imports))]

mod dice;
mod distribution;
mod entry;
mod error;
mod number;
mod progress;
#[cfg(test)]
mod testing;
mod text;

pub use dice::{Dice, Question};
pub use distribution::Distribution;
pub use error::Error;
pub use num_bigint::BigUint;
pub use number::Probability;
