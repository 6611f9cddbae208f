//! A row of big integers packed into one allocation.

use std::ops::Range;

use num_bigint::BigUint;

use super::arena::Arena;
use crate::error::Result;

/// Cells are little-endian 64-bit limbs with no zero on top.
#[derive(Debug)]
pub(super) struct Row {
    limbs: Arena,
    /// Cell `i` is `limbs[bounds[i]..bounds[i + 1]]`.
    bounds: Vec<usize>,
}

/// The cells that were stored before the one being written.
#[derive(Clone, Copy)]
pub(super) struct Earlier<'a> {
    limbs: &'a [u64],
    bounds: &'a [usize],
}

impl<'a> Earlier<'a> {
    pub fn cell(self, index: usize) -> &'a [u64] {
        &self.limbs[self.bounds[index]..self.bounds[index + 1]]
    }
}

impl Row {
    /// Room for `cells` numbers up to `largest`.
    pub fn with_room(cells: usize, largest: &BigUint) -> Result<Self> {
        // While a cell is being written, it may take a limb more than it keeps.
        let limbs = Arena::zeroed(cells * limb_count(largest) + 1)?;

        let mut bounds = Vec::with_capacity(cells + 1);
        bounds.push(0);
        Ok(Self { limbs, bounds })
    }

    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    fn used_limbs(&self) -> usize {
        self.bounds[self.len()]
    }

    fn limbs_of(&self, index: usize) -> Range<usize> {
        self.bounds[index]..self.bounds[index + 1]
    }

    #[inline]
    pub fn cell(&self, index: usize) -> &[u64] {
        &self.limbs[self.limbs_of(index)]
    }

    pub fn bytes(&self) -> usize {
        size_of::<u64>() * (self.used_limbs() + self.bounds.len())
    }

    /// Adds a cell of at most `width` limbs, which `write` fills.
    #[inline(always)]
    pub fn push_with(&mut self, width: usize, write: impl FnOnce(Earlier, &mut [u64])) {
        let start = self.used_limbs();
        let (used, free) = self.limbs.split_at_mut(start);

        let earlier = Earlier {
            limbs: used,
            bounds: &self.bounds,
        };
        let cell = &mut free[..width];
        write(earlier, cell);

        let length = match cell.iter().rposition(|&limb| limb != 0) {
            Some(top) => top + 1,
            None => 0,
        };
        self.bounds.push(start + length);
    }

    pub fn push(&mut self, number: &BigUint) {
        self.push_with(limb_count(number), |_, cell| {
            for (slot, limb) in cell.iter_mut().zip(number.iter_u64_digits()) {
                *slot = limb;
            }
        });
    }

    /// Keeps the cells at the ascending `indices`.
    pub fn retain(&mut self, indices: &[usize]) {
        let mut bounds = vec![0];
        let mut used = 0;

        for &index in indices {
            let cell = self.limbs_of(index);
            self.limbs.copy_within(cell.clone(), used);
            used += cell.len();
            bounds.push(used);
        }
        self.bounds = bounds;
    }
}

fn limb_count(number: &BigUint) -> usize {
    number.iter_u64_digits().len()
}

pub(super) fn from_limbs(limbs: &[u64]) -> BigUint {
    if let [only] = limbs {
        return BigUint::from(*only);
    }

    // num-bigint takes only 32-bit digits, which on these machines are the same bytes.
    if cfg!(target_endian = "little") {
        return BigUint::from_slice(bytemuck::cast_slice(limbs));
    }

    let mut digits = Vec::with_capacity(2 * limbs.len());
    for &limb in limbs {
        digits.push(limb as u32);
        digits.push((limb >> 32) as u32);
    }
    BigUint::new(digits)
}

/// `larger - smaller`, by way of `scratch`, so that the result is the only allocation.
pub(super) fn difference(larger: &[u64], smaller: &[u64], scratch: &mut Vec<u64>) -> BigUint {
    let (low, high) = larger.split_at(smaller.len());
    let mut borrow = false;
    scratch.clear();

    // `extend` checks for room once, where `push` would at every limb.
    let low_pairs = low.iter().zip(smaller);
    scratch.extend(low_pairs.map(|(&limb, &other)| subtract(limb, other, &mut borrow)));
    scratch.extend(high.iter().map(|&limb| subtract(limb, 0, &mut borrow)));

    from_limbs(scratch)
}

/// One limb of a subtraction, which takes the `borrow` from below and leaves its own.
fn subtract(limb: u64, other: u64, borrow: &mut bool) -> u64 {
    let (rest, wrapped) = limb.overflowing_sub(other);
    let (rest, wrapped_by_borrow) = rest.overflowing_sub(u64::from(*borrow));
    *borrow = wrapped | wrapped_by_borrow;
    rest
}
