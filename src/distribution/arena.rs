//! Zeroed memory for a row's limbs.

use std::ops::{Deref, DerefMut};

use memmap2::MmapMut;

/// From this size on, page faults would take as long as the arithmetic.
const HUGE_PAGES_FROM: usize = 4 << 20;

/// Memory that is never written is never taken.
#[derive(Debug)]
pub(super) enum Arena {
    Heap(Vec<u64>),
    Mapped(MmapMut),
}

impl Arena {
    pub fn zeroed(limbs: usize) -> Self {
        let bytes = limbs * size_of::<u64>();

        let wants_huge_pages = cfg!(target_os = "linux") && bytes >= HUGE_PAGES_FROM;
        if wants_huge_pages && let Ok(map) = MmapMut::map_anon(bytes) {
            // Only advice: without it the pages are small, and all else is the same.
            #[cfg(target_os = "linux")]
            let _ = map.advise(memmap2::Advice::HugePage);
            return Self::Mapped(map);
        }

        Self::Heap(vec![0; limbs])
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
