//! What dashu does with very long numbers in a fraction of the time that num-bigint takes.

use std::f64::consts::LOG10_2;

use dashu_int::UBig;
use dashu_int::ops::{DivRem, Gcd};
use num_bigint::BigUint;

/// From this length on, the gain outweighs a copy, or the start of a thread.
pub(super) const LONG_BITS: u64 = 30_000;
const HALVINGS: usize = 5;

fn to_dashu(number: &BigUint) -> UBig {
    UBig::from_le_bytes(&number.to_bytes_le())
}

fn from_dashu(number: UBig) -> BigUint {
    BigUint::from_bytes_le(&number.to_le_bytes())
}

pub(crate) fn power(base: &BigUint, exponent: u64) -> BigUint {
    match base.bits() * exponent {
        ..LONG_BITS => base.pow(exponent as u32),
        _ => from_dashu(to_dashu(base).pow(exponent as usize)),
    }
}

pub(crate) fn product(one: &BigUint, other: &BigUint) -> BigUint {
    match one.bits().min(other.bits()) {
        ..LONG_BITS => one * other,
        _ => from_dashu(to_dashu(one) * to_dashu(other)),
    }
}

/// num-bigint's own goes bit by bit. One of the two must be above 0.
pub(super) fn gcd(one: &BigUint, other: &BigUint) -> BigUint {
    from_dashu(to_dashu(one).gcd(to_dashu(other)))
}

/// By halves. To divide by `10^k` is to shift, and then to divide by the shorter `5^k`.
pub(super) fn in_decimal(number: &BigUint) -> String {
    let width = (number.bits() as f64 * LOG10_2) as usize / (1 << HALVINGS) + 1;
    let mut pieces = vec![to_dashu(number)];
    for digits in (0..HALVINGS).rev().map(|level| width << level) {
        let fives = UBig::from(5u8).pow(digits);
        let halves = |piece: UBig| {
            let (low_bits, high_bits) = piece.split_bits(digits);
            let (high, rest) = high_bits.div_rem(&fives);
            [high, (rest << digits) | low_bits]
        };
        pieces = pieces.into_iter().flat_map(halves).collect();
    }
    let digits: String = pieces.iter().map(|it| format!("{it:0width$}")).collect();
    digits.trim_start_matches('0').to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_results_are_those_of_num_bigint() {
        let (ten, seven) = (BigUint::from(10u32), BigUint::from(7u32));
        assert_eq!(power(&seven, 20_000), seven.pow(20_000));
        for number in [ten.pow(12_000), ten.pow(12_000) - 1u32, seven.pow(20_000)] {
            assert_eq!(in_decimal(&number), number.to_string());
            assert_eq!(product(&number, &number), number.pow(2));
        }
    }
}
