//! How long work reports how far it is, and learns that it is no longer wanted.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use crate::error::{Error, Result};

/// Shared between the thread that works and the thread that watches.
#[derive(Debug, Default)]
pub(crate) struct Progress {
    cancelled: Arc<AtomicBool>,
    percent: AtomicU32,
}

/// The side that works.
impl Progress {
    /// Fails once the work is cancelled, so that `?` abandons it.
    pub fn check(&self) -> Result<()> {
        if self.cancelled.load(Relaxed) {
            return Err(Error::cancelled());
        }
        Ok(())
    }

    /// For one of many like steps: it is cancelled with the whole, but its reports go nowhere.
    pub fn unreported(&self) -> Self {
        Self {
            cancelled: Arc::clone(&self.cancelled),
            percent: AtomicU32::default(),
        }
    }

    /// Records that `done` of `total` steps are over, then does what [`Self::check`] does.
    pub fn report(&self, done: u64, total: u64) -> Result<()> {
        let percent = 100.0 * done as f64 / total.max(1) as f64;
        self.percent.store(percent as u32, Relaxed);
        self.check()
    }
}

/// The side that watches.
impl Progress {
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn percent(&self) -> u32 {
        self.percent.load(Relaxed).min(100)
    }
}
