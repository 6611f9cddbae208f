//! Exact fractions, and their decimal digits.

mod amount;
mod bounds;
mod chance;
mod counting;
mod decimal;
pub(crate) mod digits;
mod float;
mod fraction;
mod leading;
mod long;
mod probability;
mod scale;
mod true_digits;

pub(crate) use amount::Amount;
pub(crate) use bounds::Bounds;
pub(crate) use chance::{Chance, Count};
pub(crate) use counting::{binomials, factorial_ratio};
pub(crate) use decimal::{Decimal, estimate};
pub(crate) use float::{log2, ratio_to_f64};
pub(crate) use fraction::Fraction;
pub(crate) use long::{power, product};
pub use probability::Probability;
pub(crate) use scale::{Label, Scale};
pub(crate) use true_digits::LEAST_WITH_TWO_DIGITS;

/// For a number that can pass 32 bits, where `as usize` would wrap round in a browser.
pub(crate) fn saturating_usize(number: u64) -> usize {
    usize::try_from(number).unwrap_or(usize::MAX)
}
