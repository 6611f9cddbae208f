//! Exact fractions, and their decimal digits.

mod decimal;
pub(crate) mod digits;
mod fraction;
mod leading;
mod probability;

pub(crate) use decimal::Decimal;
pub(crate) use fraction::Fraction;
pub use probability::Probability;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

/// `number ≈ mantissa · 2^exponent`, for numbers of any size.
fn scaled(number: &BigUint) -> (f64, i64) {
    let dropped = number.bits().saturating_sub(64);
    ((number >> dropped).to_f64().unwrap_or(0.0), dropped as i64)
}

/// For geometry and estimates only: the digits of an exact value never come from a float.
pub(crate) fn ratio_to_f64(numerator: &BigUint, denominator: &BigUint) -> f64 {
    let ((above, above_exponent), (below, below_exponent)) =
        (scaled(numerator), scaled(denominator));
    libm::scalbn(above / below, (above_exponent - below_exponent) as i32)
}

pub(crate) fn log2(number: &BigUint) -> f64 {
    let (mantissa, exponent) = scaled(number);
    mantissa.log2() + exponent as f64
}

/// An inexact value from 0 to 1, to `count` significant digits.
pub(crate) fn estimate(value: f64, count: usize) -> String {
    match value {
        ..1e-300 => "< 1e-300".into(),
        ..1e-5 => format!("{value:.*e}", count - 1),
        _ => format!(
            "{value:.*}",
            (count as f64 - 1.0 - value.log10().floor()) as usize
        ),
    }
}
