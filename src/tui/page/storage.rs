//! The class's tallies in the browser's storage, so that they outlast a reload.
//!
//! Each has a key of its own, and only changes are written. So two tabs keep each other's tallies.

use std::collections::BTreeMap;

use crate::tui::work::KeptTally;

/// What this page believes to be stored.
#[derive(Default)]
pub struct StoredTallies(BTreeMap<String, String>);

/// A key, and its new value or none.
pub type StorageChange = (String, Option<String>);

/// The finished ones first, since reading one drops the draft for its dice.
pub fn tallies_in(values: &[String]) -> Vec<KeptTally> {
    let mut tallies: Vec<KeptTally> = values
        .iter()
        .filter_map(|it| serde_json::from_str(it).ok())
        .collect();
    tallies.sort_by_key(|it| it.rolls.is_none());
    tallies
}

impl StoredTallies {
    pub fn change_to(&mut self, tallies: &[KeptTally]) -> Vec<StorageChange> {
        let entry = |tally: &KeptTally| {
            let kind = if tally.rolls.is_some() {
                "tally"
            } else {
                "draft"
            };
            Some((
                format!("{kind} {}", tally.dice),
                serde_json::to_string(tally).ok()?,
            ))
        };
        let old = std::mem::replace(&mut self.0, tallies.iter().filter_map(entry).collect());

        let gone = old.keys().filter(|key| !self.0.contains_key(*key));
        let new = self
            .0
            .keys()
            .filter(|key| old.get(*key) != self.0.get(*key));
        gone.chain(new)
            .map(|key| (key.clone(), self.0.get(key).cloned()))
            .collect()
    }
}
