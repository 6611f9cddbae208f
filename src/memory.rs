//! Refuses work that the free memory cannot hold, since a failed allocation aborts the program.

use std::hint::black_box;

use crate::error::{Error, Result};
use crate::text::grouped;

const MEBIBYTE: f64 = (1 << 20) as f64;

/// Smaller work is not worth asking the system about.
const CHECKED_FROM: f64 = 8.0 * MEBIBYTE;

/// For whatever an estimate leaves out, such as printing the result.
const HEADROOM: f64 = 32.0 * MEBIBYTE;

/// Checks that about `bytes` can be allocated, by reserving them for a moment.
///
/// This covers work that makes many small allocations, which cannot each be checked.
pub(crate) fn ensure_room(bytes: f64) -> Result<()> {
    if bytes <= CHECKED_FROM {
        return Ok(());
    }

    let wanted = bytes + HEADROOM;
    let mut trial = Vec::<u8>::new();
    if wanted > room_in_container() || trial.try_reserve_exact(wanted as usize).is_err() {
        return Err(no_room(wanted));
    }

    // Otherwise the compiler may remove an allocation that is never used.
    black_box(&mut trial);
    Ok(())
}

/// A container lets memory be reserved freely, and kills the program that uses too much.
fn room_in_container() -> f64 {
    #[cfg(target_os = "linux")]
    {
        let mut system = sysinfo::System::new();
        system.refresh_memory();
        // Its figure for free memory leaves out the file cache, which would give way.
        if let Some(limits) = system.cgroup_limits() {
            return limits.total_memory.saturating_sub(limits.rss) as f64;
        }
    }
    f64::INFINITY
}

pub(crate) fn no_room(bytes: f64) -> Error {
    let mebibytes = grouped((bytes / MEBIBYTE).ceil() as u64);
    Error::past_limit(
        format!("there is not enough free memory for this work, which needs about {mebibytes} MiB"),
        "use fewer dice, or close other programs",
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn there_is_room_for_modest_work() {
        assert!(ensure_room(0.0).is_ok());
        assert!(ensure_room(20e6).is_ok());
    }

    #[test]
    fn more_than_any_machine_has_is_refused() {
        let error = ensure_room(1e18).unwrap_err();
        assert!(error.cause().starts_with("there is not enough free memory"));
    }
}
