//! What the whole numbers of a table stand for: so many parts of 1, or names.

use std::fmt;
use std::sync::Arc;

use super::Amount;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Scale {
    /// How many units make 1. It is 100 for a game that pays 1.50.
    pub parts: i64,
    /// The number of the first name, and the names.
    names: Option<(i64, Arc<[Arc<str>]>)>,
}

/// One number of a table, as people write it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Label {
    Amount(Amount),
    Name(Arc<str>),
}

impl Scale {
    pub const WHOLE: Self = Self::in_parts(1);

    pub const fn in_parts(parts: i64) -> Self {
        Self { parts, names: None }
    }

    pub fn of_names(first: i64, names: Arc<[Arc<str>]>) -> Self {
        let names = Some((first, names));
        Self { parts: 1, names }
    }

    /// Names have no mean and no order, so none is "at most" another.
    pub fn has_names(&self) -> bool {
        self.names.is_some()
    }

    /// Each with its number.
    pub fn names(&self) -> impl Iterator<Item = (i64, &Arc<str>)> {
        self.names
            .iter()
            .flat_map(|(first, names)| (*first..).zip(names.iter()))
    }

    pub fn label(&self, units: i64) -> Label {
        let name = self.names.as_ref().and_then(|(first, names)| {
            names.get(usize::try_from(units.checked_sub(*first)?).ok()?)
        });
        name.cloned()
            .map_or(Label::Amount(Amount::new(units, self.parts)), Label::Name)
    }
}

impl Label {
    /// For JSON and CSV, which have no fractions.
    pub fn for_programs(&self) -> String {
        match self {
            Self::Amount(amount) => amount.for_programs(),
            Self::Name(name) => name.to_string(),
        }
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Amount(amount) => amount.fmt(f),
            Self::Name(name) => name.fmt(f),
        }
    }
}
