//! Exact fractions, and their decimal digits.

mod float;
mod fraction;
mod probability;

// Only the program prints decimals.
mod decimal;
pub(crate) mod digits;
mod leading;

pub(crate) use decimal::{Decimal, estimate};
pub(crate) use float::{log2, ratio_to_f64};
pub(crate) use fraction::Fraction;
pub use probability::Probability;
