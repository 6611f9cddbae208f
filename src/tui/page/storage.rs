//! The class's tallies in the browser's storage.
//!
//! A tab has a record of its own, from which a reload puts everything back. Tallies that must outlast
//! the tab are also on a list that all tabs share, where each is its own key. So no tab can write
//! over another's, and a new tab offers them as the program does at its next launch.

use serde::{Deserialize, Serialize};

use crate::tui::app::TallyRecord;
use crate::tui::work::KeptTally;

/// What the browser had when the page was opened. A shared entry that cannot be read is left as it is.
#[derive(Default, Deserialize)]
pub struct Stored {
    own: Option<String>,
    /// The newest last.
    shared: Vec<String>,
}

#[derive(Serialize)]
pub struct StorageChange {
    own: String,
    /// Another tab may take these off the list, so this one puts them back as it closes.
    in_use: Vec<String>,
    added: Vec<String>,
    removed: Vec<String>,
}

impl Stored {
    /// `None` in a new tab.
    pub fn own(&self) -> Option<TallyRecord> {
        serde_json::from_str(self.own.as_ref()?).ok()
    }

    /// The shared ones that are not in `own`. Drafts are offered last, since they open a prompt.
    pub fn others(&self, own: &TallyRecord) -> Vec<KeptTally> {
        let shared = self
            .shared
            .iter()
            .filter_map(|it| serde_json::from_str(it).ok());
        let mut others = Vec::from_iter(
            shared.filter(|it| !own.in_use.contains(it) && !own.put_aside.contains(it)),
        );
        others.sort_by_key(|it: &KeptTally| it.rolls.is_some());
        others
    }
}

impl StorageChange {
    pub fn between(old: &TallyRecord, new: &TallyRecord) -> Option<Self> {
        let only_in = |one: &TallyRecord, other: &TallyRecord| {
            let [one, other] = [one, other].map(|it| [&it.not_given_up[..], &it.in_use].concat());
            one.iter()
                .filter(|it| !other.contains(it))
                .map(to_json)
                .collect()
        };
        (old != new).then(|| Self {
            own: to_json(new),
            in_use: new.in_use.iter().map(to_json).collect(),
            added: only_in(new, old),
            removed: only_in(old, new),
        })
    }
}

pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}
