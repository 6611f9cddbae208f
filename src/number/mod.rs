//! Exact fractions, and their decimal digits.

mod float;
mod fraction;
mod probability;

// Only the program prints decimals.
#[cfg(feature = "app")]
mod bounds;
#[cfg(feature = "app")]
mod chance;
#[cfg(feature = "app")]
mod decimal;
#[cfg(feature = "app")]
pub(crate) mod digits;
#[cfg(feature = "app")]
mod leading;
#[cfg(feature = "app")]
mod true_digits;

pub(crate) use float::{log2, ratio_to_f64};
pub(crate) use fraction::Fraction;
pub use probability::Probability;
#[cfg(feature = "app")]
pub(crate) use {
    bounds::Bounds,
    chance::{Chance, Count},
    decimal::{Decimal, estimate},
    true_digits::LEAST_WITH_TWO_DIGITS,
};
