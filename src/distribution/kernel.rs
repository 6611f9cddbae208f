//! The inner loop: one cell of a recurrence, in one pass over 64-bit limbs, lowest first.

/// An earlier cell and the small number that multiplies it.
#[derive(Clone, Copy)]
pub(super) struct Operand<'a> {
    limbs: &'a [u64],
    /// The multiplier without its sign.
    size: u64,
    /// All ones for a negative multiplier, and else zero. Since `-m·a = m·!a + m`, one unsigned
    /// sum then serves both signs.
    flip: u64,
}

impl<'a> Operand<'a> {
    pub fn new(limbs: &'a [u64], multiplier: i64) -> Self {
        Self {
            limbs,
            size: multiplier.unsigned_abs(),
            flip: (multiplier >> 63) as u64,
        }
    }

    fn product(&self, limb: u64) -> u128 {
        u128::from(limb ^ self.flip) * u128::from(self.size)
    }
}

/// Writes `Σ operands / divisor` to `out`, which must be a limb longer than the longest operand.
///
/// The sum must be a multiple of the divisor and not negative, and the multipliers' sizes must add
/// up to less than 2^63.
#[inline(always)]
pub(super) fn combine<const N: usize>(operands: [Operand; N], divisor: u64, out: &mut [u64]) {
    let mut division = ExactDivision::new(&operands, divisor);

    // Every operand has the low limbs, so their loop needs no checks on the bounds.
    let shared = operands.iter().fold(out.len(), |shortest, operand| {
        shortest.min(operand.limbs.len())
    });
    let (low, high) = out.split_at_mut(shared);
    let limbs = operands.map(|operand| &operand.limbs[..low.len()]);
    for (index, slot) in low.iter_mut().enumerate() {
        *slot = division.next(
            (0..N)
                .map(|which| operands[which].product(limbs[which][index]))
                .sum(),
        );
    }

    division.finish(&operands, shared, high);
    shift_down(out, divisor.trailing_zeros());
}

/// The same for a number of operands that is too large to keep in registers.
pub(super) fn combine_many(operands: &[Operand], divisor: u64, out: &mut [u64]) {
    ExactDivision::new(operands, divisor).finish(operands, 0, out);
    shift_down(out, divisor.trailing_zeros());
}

/// Divides by the odd part of the divisor from the low end, which is possible because nothing
/// remains: each limb of the quotient is the limb of the sum times the inverse of that odd part.
struct ExactDivision {
    /// The divisor without its factors of two, which are shifted out afterwards.
    odd: u64,
    /// `odd · inverse = 1` modulo 2^64.
    inverse: u64,
    /// What the sum of the products carries into the next limb.
    carry: u64,
    /// What the quotient so far, times `odd`, takes from the next limb.
    borrow: u64,
}

impl ExactDivision {
    fn new(operands: &[Operand], divisor: u64) -> Self {
        let odd = divisor >> divisor.trailing_zeros();

        // The `+ m` of each negative multiplier enters as a carry into the lowest limb.
        let carry = operands
            .iter()
            .map(|operand| operand.size & operand.flip)
            .sum();

        Self {
            odd,
            inverse: wrapping_inverse(odd),
            carry,
            borrow: 0,
        }
    }

    /// The next limb of the quotient, from the sum of the operands' products at that limb.
    #[inline(always)]
    fn next(&mut self, products: u128) -> u64 {
        let sum = products + u128::from(self.carry);
        let (limb, wrapped) = (sum as u64).overflowing_sub(self.borrow);
        let quotient = limb.wrapping_mul(self.inverse);
        self.carry = (sum >> 64) as u64;
        self.borrow =
            ((u128::from(quotient) * u128::from(self.odd)) >> 64) as u64 + u64::from(wrapped);
        quotient
    }

    /// The limbs from `start` up, where some operands have run out.
    #[inline(always)]
    fn finish(&mut self, operands: &[Operand], start: usize, out: &mut [u64]) {
        for (index, slot) in (start..).zip(out) {
            let product =
                |operand: &Operand| operand.product(operand.limbs.get(index).copied().unwrap_or(0));
            *slot = self.next(operands.iter().map(product).sum());
        }
    }
}

/// The inverse of an odd number modulo 2^64.
fn wrapping_inverse(odd: u64) -> u64 {
    // Right to 5 bits at the start; each of Newton's steps doubles that.
    let mut inverse = odd.wrapping_mul(3) ^ 2;
    for _ in 0..4 {
        let correction = 2u64.wrapping_sub(odd.wrapping_mul(inverse));
        inverse = inverse.wrapping_mul(correction);
    }
    inverse
}

/// Divides by `2^bits`.
fn shift_down(limbs: &mut [u64], bits: u32) {
    if bits == 0 {
        return;
    }

    for index in 1..limbs.len() {
        limbs[index - 1] = limbs[index - 1] >> bits | limbs[index] << (64 - bits);
    }
    if let Some(top) = limbs.last_mut() {
        *top >>= bits;
    }
}

#[cfg(test)]
mod tests {
    use num_bigint::BigInt;
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::distribution::row::from_limbs;
    use crate::testing::seeded;

    /// The limbs of a cell, and its multiplier.
    fn any_operand() -> impl Strategy<Value = (Vec<u64>, i64)> {
        let limb = prop_oneof![Just(0), Just(u64::MAX), any::<u64>()];
        let multiplier = -(1i64 << 60)..1 << 60;
        (vec(limb, 0..6), multiplier)
    }

    fn any_divisor() -> impl Strategy<Value = u64> {
        let power_of_two = (0u32..63).prop_map(|bits| 1 << bits);
        prop_oneof![1u64..100, 1u64..1 << 63, power_of_two]
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn agrees_with_num_bigint(cells in vec(any_operand(), 1..6), divisor in any_divisor()) {
            let mut sum = BigInt::ZERO;
            for (limbs, multiplier) in &cells {
                sum += BigInt::from(from_limbs(limbs)) * multiplier;
            }

            // The kernel needs a sum that is not negative, and that leaves no remainder.
            let sign = if sum < BigInt::ZERO { -1 } else { 1 };
            let remainder = (sum.magnitude() % divisor).to_u64_digits();
            let mut operands = Vec::new();
            for (limbs, multiplier) in &cells {
                operands.push(Operand::new(limbs, sign * multiplier));
            }
            operands.push(Operand::new(&remainder, -1));

            let mut out = [0; 7];
            combine_many(&operands, divisor, &mut out);
            prop_assert_eq!(from_limbs(&out), sum.magnitude() / divisor);

            if let Ok(three) = <[Operand; 3]>::try_from(operands) {
                let mut unrolled = [0; 7];
                combine(three, divisor, &mut unrolled);
                prop_assert_eq!(unrolled, out);
            }
        }
    }
}
