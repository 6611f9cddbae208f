//! Floats from integers of any size.
//!
//! They are for geometry and estimates only: the digits of an exact value never come from a float.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

/// About `mantissa · 2^exponent`, which may be far beyond the range of a double.
struct WideFloat {
    mantissa: f64,
    exponent: i64,
}

impl WideFloat {
    fn of(number: &BigUint) -> Self {
        let dropped_bits = number.bits().saturating_sub(64);
        let top_bits = number >> dropped_bits;

        Self {
            mantissa: top_bits.to_f64().unwrap_or(0.0),
            exponent: dropped_bits as i64,
        }
    }
}

pub(crate) fn ratio_to_f64(numerator: &BigUint, denominator: &BigUint) -> f64 {
    let numerator = WideFloat::of(numerator);
    let denominator = WideFloat::of(denominator);

    let mantissa = numerator.mantissa / denominator.mantissa;
    let exponent = numerator.exponent - denominator.exponent;
    libm::scalbn(mantissa, exponent as i32)
}

pub(crate) fn log2(number: &BigUint) -> f64 {
    let WideFloat { mantissa, exponent } = WideFloat::of(number);
    mantissa.log2() + exponent as f64
}
