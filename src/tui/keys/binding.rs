//! Keys, with what they do and what that is called.

use super::Action;
use crate::tui::input::Key;

type KeyActions = &'static [(Key, Action)];

/// Some keys that belong together, what they do, and what that is called.
#[derive(Clone, Copy, Debug)]
pub struct Binding {
    /// A word or two, for the footer.
    pub label: &'static str,
    /// A phrase, for the help and the manual.
    pub meaning: &'static str,
    /// Named in the footer and in the help.
    keys: KeyActions,
    /// Named in the help only.
    other_keys: KeyActions,
    unnamed_keys: KeyActions,
}

impl Binding {
    pub const fn new(label: &'static str, meaning: &'static str, keys: KeyActions) -> Self {
        Self {
            label,
            meaning,
            keys,
            other_keys: &[],
            unnamed_keys: &[],
        }
    }

    /// More keys, which the footer has no room to name.
    pub const fn or(self, other_keys: KeyActions) -> Self {
        Self { other_keys, ..self }
    }

    /// More keys, which go without saying.
    pub const fn or_unnamed(self, unnamed_keys: KeyActions) -> Self {
        Self {
            unnamed_keys,
            ..self
        }
    }

    pub const fn labelled(self, label: &'static str) -> Self {
        Self { label, ..self }
    }

    /// Those that the footer names.
    pub fn main_keys(&self) -> impl Iterator<Item = Key> {
        self.keys.iter().map(|(key, _)| *key)
    }

    /// What the help calls its keys, and the key that each name stands for.
    pub fn names(&self) -> impl Iterator<Item = (String, Option<Key>)> {
        let named = self.keys.iter().chain(self.other_keys);
        let digits = self
            .does(Action::TypeDice(None))
            .then(|| ("0-9".into(), None));
        named.map(|(key, _)| (key.name(), Some(*key))).chain(digits)
    }

    pub fn does(&self, wanted: Action) -> bool {
        self.keys.iter().any(|(_, action)| *action == wanted)
    }

    pub fn shares_a_key_with(&self, other: &Self) -> bool {
        self.keys
            .iter()
            .any(|(key, _)| other.action(*key).is_some())
    }

    pub(super) fn action(&self, pressed: Key) -> Option<Action> {
        let mut all = [self.keys, self.other_keys, self.unnamed_keys]
            .into_iter()
            .flatten();
        let (_, action) = all.find(|(key, _)| *key == pressed)?;
        Some(*action)
    }
}
