//! How long work reports how far it is, and learns that it is no longer wanted.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use crate::error::{Error, Result};

#[derive(Debug, Default)]
pub(crate) struct Progress {
    cancelled: AtomicBool,
    percent: AtomicU32,
}

impl Progress {
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Fails once the work is cancelled, so that `?` abandons it.
    pub fn check(&self) -> Result<()> {
        if self.cancelled.load(Relaxed) {
            Err(Error::cancelled())
        } else {
            Ok(())
        }
    }

    pub fn report(&self, done: u64, of: u64) -> Result<()> {
        self.percent
            .store((100.0 * done as f64 / of.max(1) as f64) as u32, Relaxed);
        self.check()
    }

    pub fn percent(&self) -> u32 {
        self.percent.load(Relaxed).min(100)
    }
}
