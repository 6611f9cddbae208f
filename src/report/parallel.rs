//! Making rows on every core, and handing them over in order.

use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread;

use crate::error::Result;
use crate::memory::ensure_room;

const MOST_THREADS: usize = 8;
/// What the system's allocator may reserve for a thread of its own.
const BYTES_FOR_A_THREAD: f64 = (128 << 20) as f64;

/// Calls `take(index, make(index))` for each index below `len`, ascending.
///
/// The threads take turns at the batches, and none runs far ahead, so memory stays bounded.
pub(super) fn make_in_order<T: Send>(
    len: usize,
    batch_size: usize,
    make: impl Fn(usize) -> T + Sync,
    mut take: impl FnMut(usize, T) -> Result<()>,
) -> Result<()> {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let batches = len.div_ceil(batch_size);
    let batching = Batching {
        len,
        batch_size,
        threads: cores.min(batches).min(MOST_THREADS),
    };
    if batching.threads <= 1 || ensure_room(batching.threads as f64 * BYTES_FOR_A_THREAD).is_err() {
        return (0..len).try_for_each(|index| take(index, make(index)));
    }

    let make = &make;
    thread::scope(|scope| {
        let mut receivers = Vec::new();
        for thread_number in 0..batching.threads {
            let (sender, receiver) = sync_channel(1);
            scope.spawn(move || batching.make_share(thread_number, make, &sender));
            receivers.push(receiver);
        }

        for batch in 0..batches {
            // Only a thread that panicked sends nothing, and the scope passes its panic on.
            let rows = receivers[batch % batching.threads]
                .recv()
                .unwrap_or_default();
            for (offset, row) in rows.into_iter().enumerate() {
                take(batch * batch_size + offset, row)?;
            }
        }
        Ok(())
    })
}

#[derive(Clone, Copy)]
struct Batching {
    len: usize,
    batch_size: usize,
    threads: usize,
}

impl Batching {
    /// Makes the batches of one thread, for as long as they are wanted.
    fn make_share<T>(
        self,
        thread_number: usize,
        make: &impl Fn(usize) -> T,
        sender: &SyncSender<Vec<T>>,
    ) {
        let first_start = thread_number * self.batch_size;
        let one_round = self.threads * self.batch_size;
        for start in (first_start..self.len).step_by(one_round) {
            let end = self.len.min(start + self.batch_size);
            let rows = (start..end).map(make).collect();
            if sender.send(rows).is_err() {
                return;
            }
        }
    }
}
