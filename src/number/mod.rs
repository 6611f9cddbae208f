//! Exact fractions, and their decimal digits.

mod float;
mod fraction;
mod probability;

// Only the program prints decimals.
#[cfg(feature = "app")]
mod decimal;
#[cfg(feature = "app")]
pub(crate) mod digits;
#[cfg(feature = "app")]
mod leading;

#[cfg(feature = "app")]
pub(crate) use decimal::{Decimal, estimate};
pub(crate) use float::{log2, ratio_to_f64};
pub(crate) use fraction::Fraction;
pub use probability::Probability;
