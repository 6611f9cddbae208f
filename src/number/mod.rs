//! Exact fractions, and their decimal digits.

mod float;
mod fraction;
mod probability;

mod bounds;
mod chance;
mod decimal;
pub(crate) mod digits;
mod leading;
mod true_digits;

pub(crate) use float::{log2, ratio_to_f64};
pub(crate) use fraction::Fraction;
pub use probability::Probability;
pub(crate) use {
    bounds::Bounds,
    chance::{Chance, Count},
    decimal::{Decimal, estimate},
    true_digits::LEAST_WITH_TWO_DIGITS,
};
