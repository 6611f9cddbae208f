//! A row of big integers packed into one allocation.

use num_bigint::BigUint;

use super::arena::Arena;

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
    pub fn with_room(cells: usize, largest: &BigUint) -> Self {
        let mut bounds = Vec::with_capacity(cells + 1);
        bounds.push(0);
        Self {
            limbs: Arena::zeroed(cells * largest.iter_u64_digits().len() + 1),
            bounds,
        }
    }

    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    #[inline]
    pub fn cell(&self, index: usize) -> &[u64] {
        Earlier {
            limbs: &self.limbs,
            bounds: &self.bounds,
        }
        .cell(index)
    }

    pub fn bytes(&self) -> usize {
        8 * (self.bounds[self.len()] + self.bounds.len())
    }

    /// Adds a cell of at most `width` limbs, which `write` fills.
    #[inline(always)]
    pub fn push_with(&mut self, width: usize, write: impl FnOnce(Earlier, &mut [u64])) {
        let start = self.bounds[self.len()];
        let (limbs, free) = self.limbs.split_at_mut(start);
        let cell = &mut free[..width];
        write(
            Earlier {
                limbs,
                bounds: &self.bounds,
            },
            cell,
        );
        self.bounds.push(
            start
                + cell
                    .iter()
                    .rposition(|&limb| limb != 0)
                    .map_or(0, |top| top + 1),
        );
    }

    pub fn push(&mut self, number: &BigUint) {
        self.push_with(number.iter_u64_digits().len(), |_, cell| {
            cell.iter_mut()
                .zip(number.iter_u64_digits())
                .for_each(|(slot, limb)| *slot = limb);
        });
    }

    /// Keeps the cells at the ascending `indices`.
    pub fn retain(&mut self, indices: &[usize]) {
        let mut bounds = vec![0];
        for &index in indices {
            let (cell, end) = (
                self.bounds[index]..self.bounds[index + 1],
                bounds[bounds.len() - 1],
            );
            bounds.push(end + cell.len());
            self.limbs.copy_within(cell, end);
        }
        self.bounds = bounds;
    }
}

pub(super) fn from_limbs(limbs: &[u64]) -> BigUint {
    match limbs {
        [only] => BigUint::from(*only),
        // num-bigint takes only 32-bit digits, which on these machines are the same bytes.
        _ if cfg!(target_endian = "little") => BigUint::from_slice(bytemuck::cast_slice(limbs)),
        _ => BigUint::new(
            limbs
                .iter()
                .flat_map(|&limb| [limb as u32, (limb >> 32) as u32])
                .collect(),
        ),
    }
}

/// `larger - smaller`, by way of `scratch`, so that the result is the only allocation.
pub(super) fn difference(larger: &[u64], smaller: &[u64], scratch: &mut Vec<u64>) -> BigUint {
    let mut borrow = false;
    let mut subtract = |limb: u64, other: u64| {
        let (rest, under) = limb.overflowing_sub(other);
        let (rest, under_again) = rest.overflowing_sub(borrow.into());
        borrow = under | under_again;
        rest
    };
    scratch.clear();
    scratch.extend(
        larger
            .iter()
            .zip(smaller)
            .map(|(limb, other)| subtract(*limb, *other)),
    );
    scratch.extend(
        larger[smaller.len()..]
            .iter()
            .map(|limb| subtract(*limb, 0)),
    );
    from_limbs(scratch)
}

/// `larger - smaller ≈ mantissa · 2^exponent`, reading only as many top limbs as that takes.
pub(super) fn leading_difference(larger: &[u64], smaller: &[u64]) -> (f64, i32) {
    let mut difference = 0i128;
    for index in (0..larger.len()).rev() {
        difference = (difference << 64) + i128::from(larger[index])
            - i128::from(smaller.get(index).copied().unwrap_or(0));
        if difference >= 1 << 62 {
            return (difference as f64, 64 * index as i32);
        }
    }
    (difference as f64, 0)
}
