//! A value that a worker computes from a key. Asking with a new key replaces the older request.

use super::{App, Results};
use crate::error::Result;
use crate::progress::Progress;
use crate::tui::worker::{Job, Slot};

pub(in crate::tui) struct Remote<K, V> {
    asked: Option<K>,
    answer: Option<(K, Result<V>)>,
}

impl<K, V> Default for Remote<K, V> {
    fn default() -> Self {
        Self {
            asked: None,
            answer: None,
        }
    }
}

impl<K: PartialEq, V> Remote<K, V> {
    /// The answer to what was last asked.
    pub fn get(&self) -> Option<&Result<V>> {
        self.answer
            .as_ref()
            .filter(|(key, _)| Some(key) == self.asked.as_ref())
            .map(|(_, answer)| answer)
    }

    /// The last answer that came, with its key.
    pub fn last(&self) -> Option<&(K, Result<V>)> {
        self.answer.as_ref()
    }

    pub fn latest(&self) -> Option<&V> {
        self.answer.as_ref()?.1.as_ref().ok()
    }

    pub(super) fn is_pending(&self) -> bool {
        self.asked.is_some() && self.get().is_none()
    }
}

impl App {
    /// With no key, nothing is wanted any more.
    pub(super) fn want<K, V>(
        &mut self,
        slot: Slot,
        remote: fn(&mut Results) -> &mut Remote<K, V>,
        key: Option<K>,
        work: impl FnOnce(&K, &Progress) -> Result<V> + Send + 'static,
    ) where
        K: Clone + PartialEq + Send + 'static,
        V: Send + 'static,
    {
        let wanted = remote(&mut self.results);
        if wanted.asked == key {
            return;
        }
        let was_pending = wanted.is_pending();
        wanted.asked.clone_from(&key);
        match key.filter(|_| wanted.is_pending()) {
            Some(key) => self.jobs.push(Job::new(slot, move |progress, deliver| {
                let answer = work(&key, progress);
                if progress.check().is_ok() {
                    deliver(Box::new(move |app| {
                        let wanted = remote(&mut app.results);
                        let unused = if wanted.asked.as_ref() == Some(&key) {
                            wanted.answer.replace((key, answer))
                        } else {
                            Some((key, answer))
                        };
                        app.discard(unused);
                    }));
                }
            })),
            None if was_pending => self.jobs.push(Job::nothing(slot)),
            None => {}
        }
    }
}
