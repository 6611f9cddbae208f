//! Probabilities as floats, from the top limbs alone: for drawing, never for printing.

use std::ops::Range;

use num_bigint::BigUint;

use super::Table;

/// From this size on a number has more bits than a double, and another limb might overflow it.
const ENOUGH_BITS: i128 = 1 << 62;

/// About `mantissa · 2^exponent`.
#[derive(Clone, Copy, Debug)]
pub(super) struct RoughCount {
    mantissa: f64,
    exponent: i32,
}

impl RoughCount {
    pub fn of(count: &BigUint) -> Self {
        Self::difference(&count.to_u64_digits(), &[])
    }

    /// `larger - smaller`, reading only as many top limbs as that takes.
    fn difference(larger: &[u64], smaller: &[u64]) -> Self {
        let mut difference = 0i128;
        let mut unread_limbs = larger.len();

        while unread_limbs > 0 && difference < ENOUGH_BITS {
            unread_limbs -= 1;
            let limb = i128::from(larger[unread_limbs]);
            let other = i128::from(smaller.get(unread_limbs).copied().unwrap_or(0));
            difference = (difference << 64) + limb - other;
        }

        Self {
            mantissa: difference as f64,
            exponent: 64 * unread_limbs as i32,
        }
    }

    fn divided_by(self, other: Self) -> f64 {
        libm::scalbn(
            self.mantissa / other.mantissa,
            self.exponent - other.exponent,
        )
    }
}

impl Table {
    /// The probability of the sums at `indices` together.
    pub(in crate::distribution) fn rough_share(&self, indices: Range<usize>) -> f64 {
        let counts = self
            .differences(indices)
            .map(|[end, start]| RoughCount::difference(end, start));
        counts.fold(0.0, |share, it| share + it.divided_by(self.rough_total))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use crate::distribution::Distribution;
    use crate::testing::{seeded, small_dice};

    proptest! {
        #![proptest_config(seeded(400))]

        #[test]
        fn shares_match_exact_probabilities(
            dice in small_dice(true),
            low in -10i64..25,
            length in -1i64..20,
        ) {
            let high = low + length;
            let distribution = Distribution::of(&dice.notation.parse().unwrap()).unwrap();
            let exact = distribution.probability(low..=high).to_f64();

            let table = &distribution.table;
            let share = table.rough_share(table.indices(low, high));
            prop_assert!((share - exact).abs() < 1e-14);
        }
    }
}
