//! What a learner expects, before the answer is shown.

mod chance;
mod sketch;
pub(crate) mod verdict;

pub(crate) use chance::GuessedChance;
use serde::Deserialize;
pub(crate) use sketch::Sketch;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum GuessKind {
    Bars,
    Sum,
    Chance,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Guess {
    Bars(Sketch),
    /// The most likely sum. The pick is the scene's selected sum.
    Sum,
    /// Of the scene's selection, or of its comparison.
    Chance(Option<GuessedChance>),
}

impl Guess {
    pub fn blank(kind: GuessKind) -> Self {
        match kind {
            GuessKind::Bars => Self::Bars(Sketch::default()),
            GuessKind::Sum => Self::Sum,
            GuessKind::Chance => Self::Chance(None),
        }
    }

    pub fn kind(&self) -> GuessKind {
        match self {
            Self::Bars(_) => GuessKind::Bars,
            Self::Sum => GuessKind::Sum,
            Self::Chance(_) => GuessKind::Chance,
        }
    }
}
