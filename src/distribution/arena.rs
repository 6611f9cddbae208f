//! Zeroed memory for a row's limbs.

use std::ops::{Deref, DerefMut};

use memmap2::MmapMut;

use crate::error::Result;
use crate::memory::no_room;

/// From this size on, page faults would take as long as the arithmetic.
const MAPPED_FROM: usize = 4 << 20;

#[derive(Debug)]
pub(super) enum Arena {
    Heap(Vec<u64>),
    /// Of this, what is never written is never taken.
    Mapped(MmapMut),
}

impl Arena {
    pub fn zeroed(limb_count: usize) -> Result<Self> {
        let bytes = limb_count.saturating_mul(size_of::<u64>());

        if bytes >= MAPPED_FROM
            && let Ok(map) = MmapMut::map_anon(bytes)
        {
            // Only advice: without it the pages are small, and all else is the same.
            #[cfg(target_os = "linux")]
            let _ = map.advise(memmap2::Advice::HugePage);
            return Ok(Self::Mapped(map));
        }

        let mut limbs = Vec::new();
        if limbs.try_reserve_exact(limb_count).is_err() {
            return Err(no_room(bytes as f64));
        }
        limbs.resize(limb_count, 0);
        Ok(Self::Heap(limbs))
    }
}

impl Deref for Arena {
    type Target = [u64];

    #[inline]
    fn deref(&self) -> &[u64] {
        match self {
            Self::Heap(limbs) => limbs,
            Self::Mapped(map) => bytemuck::cast_slice(map),
        }
    }
}

impl DerefMut for Arena {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u64] {
        match self {
            Self::Heap(limbs) => limbs,
            Self::Mapped(map) => bytemuck::cast_slice_mut(map),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn more_than_any_machine_has_is_refused() {
        let error = Arena::zeroed(usize::MAX / 8).unwrap_err();
        assert!(error.cause().starts_with("there is not enough free memory"));
    }
}
