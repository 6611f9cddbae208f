//! Two things that dashu does with very long numbers in far less time than num-bigint.

use dashu_int::UBig;
use num_bigint::BigUint;

/// From this length on, the gain outweighs a copy, or the start of a thread.
pub(super) const LONG_BITS: u64 = 30_000;

fn copied(number: &BigUint) -> UBig {
    UBig::from_le_bytes(&number.to_bytes_le())
}

pub(super) fn in_decimal(number: &BigUint) -> String {
    copied(number).to_string()
}

pub(crate) fn power(base: &BigUint, exponent: u64) -> BigUint {
    match base.bits() * exponent {
        ..LONG_BITS => base.pow(exponent as u32),
        _ => BigUint::from_bytes_le(&copied(base).pow(exponent as usize).to_le_bytes()),
    }
}
