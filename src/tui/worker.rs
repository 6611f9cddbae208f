//! A thread for each kind of job. Within a kind, a newer job cancels the older one.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};
use std::thread::JoinHandle;

use super::Message;
use super::app::App;
use crate::progress::Progress;

/// A result, as the change that it makes.
pub(super) type Update = Box<dyn FnOnce(&mut App) + Send>;
type Work = Box<dyn FnOnce(&Progress, &dyn Fn(Update)) + Send>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Slot {
    Tables,
    Duel,
    Details,
    Ways,
    Steps,
    Costs,
    Timings,
    Rolls,
    /// Reading a tally or a lesson, or finding a free name.
    Errand,
    /// Never replaced by a newer one.
    Save,
    /// Freeing what is no longer shown.
    Discard,
}

impl Slot {
    /// Whether a frame is worth holding back a moment for.
    pub fn is_awaited(self) -> bool {
        !matches!(self, Self::Timings | Self::Discard)
    }
}

pub(super) struct Job {
    pub slot: Slot,
    pub work: Work,
}

impl Job {
    pub fn new(slot: Slot, work: impl FnOnce(&Progress, &dyn Fn(Update)) + Send + 'static) -> Self {
        Self {
            slot,
            work: Box::new(work),
        }
    }

    /// Only cancels what the slot is doing.
    pub fn nothing(slot: Slot) -> Self {
        Self::new(slot, |_, _| ())
    }
}

struct Worker {
    queue: Sender<(Work, Arc<Progress>)>,
    latest: Arc<Progress>,
    thread: JoinHandle<()>,
}

pub(super) struct Workers {
    results: Sender<Message>,
    by_slot: HashMap<Slot, Worker>,
}

impl Workers {
    pub fn new(results: Sender<Message>) -> Self {
        Self {
            results,
            by_slot: HashMap::new(),
        }
    }

    pub fn submit(&mut self, Job { slot, work }: Job) {
        let worker = self.by_slot.entry(slot).or_insert_with(|| {
            let (queue, jobs) = channel::<(Work, Arc<Progress>)>();
            let results = self.results.clone();
            let thread = std::thread::spawn(move || {
                for (work, progress) in jobs
                    .into_iter()
                    .filter(|(_, progress)| progress.check().is_ok())
                {
                    work(&progress, &|update| {
                        drop(
                            progress
                                .check()
                                .map(|()| results.send(Message::Result(update))),
                        )
                    });
                }
            });
            Worker {
                queue,
                latest: Arc::default(),
                thread,
            }
        });
        if slot != Slot::Save {
            std::mem::take(&mut worker.latest).cancel();
        }
        let _ = worker.queue.send((work, worker.latest.clone()));
    }

    pub fn percent(&self, slot: Slot) -> u32 {
        self.by_slot
            .get(&slot)
            .map_or(0, |worker| worker.latest.percent())
    }

    /// Cancels all work, and lets a save remove its temporary files.
    pub fn finish(mut self) {
        self.by_slot
            .values()
            .for_each(|worker| worker.latest.cancel());
        if let Some(Worker { queue, thread, .. }) = self.by_slot.remove(&Slot::Save) {
            drop(queue);
            let _ = thread.join();
        }
    }
}
