//! The numbers of orders and of choices.

use num_bigint::BigUint;
use num_traits::One;

/// Up to this many factors are simply multiplied in turn.
const FEW_FACTORS: u64 = 8;

/// `high! / low!`, by halves so that the factors stay of like size.
pub(crate) fn factorial_ratio(high: u64, low: u64) -> BigUint {
    if high - low <= FEW_FACTORS {
        return (low + 1..=high).product();
    }

    let middle = low.midpoint(high);
    factorial_ratio(high, middle) * factorial_ratio(middle, low)
}

/// `C(n, j)` for `j` below `count`.
pub(crate) fn binomials(n: u64, count: u64) -> Vec<BigUint> {
    let mut binomials = Vec::with_capacity(count as usize);
    let mut binomial = BigUint::one();
    for j in 0..count {
        let next = &binomial * (n - j) / (j + 1);
        binomials.push(binomial);
        binomial = next;
    }
    binomials
}
