//! What a learner expects, before the answer is shown.

mod answer_key;
mod learner;
mod mistakes;
mod sketch;
mod typed;
pub(crate) mod verdict;

pub(crate) use answer_key::{AnswerKey, Marking};
pub(crate) use mistakes::{Mistake, WrongWay, wrong_ways};
use serde::Deserialize;
pub(crate) use sketch::Sketch;
pub(crate) use typed::{TypedAnswer, whole_number};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum GuessKind {
    Bars,
    Sum,
    Chance,
    Count,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Guess {
    Bars(Sketch),
    /// The most likely sum. The pick is the scene's selected sum.
    Sum,
    /// Of the scene's selection, or of its comparison.
    Chance(Option<TypedAnswer>),
    /// Of the rolls in the scene's selection. Only a lesson asks for it.
    Count(Option<u64>),
}

impl Guess {
    pub fn blank(kind: GuessKind) -> Self {
        match kind {
            GuessKind::Bars => Self::Bars(Sketch::default()),
            GuessKind::Sum => Self::Sum,
            GuessKind::Chance => Self::Chance(None),
            GuessKind::Count => Self::Count(None),
        }
    }

    pub fn kind(&self) -> GuessKind {
        match self {
            Self::Bars(_) => GuessKind::Bars,
            Self::Sum => GuessKind::Sum,
            Self::Chance(_) => GuessKind::Chance,
            Self::Count(_) => GuessKind::Count,
        }
    }
}
