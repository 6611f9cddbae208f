//! Whether a bar shows the chance of exactly its sums, of at most them, or of at least them.

use std::ops::RangeInclusive;

use serde::Deserialize;

use crate::dice::SumRange;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Mode {
    #[default]
    Exactly,
    AtMost,
    AtLeast,
}

impl Mode {
    pub const ALL: [Self; 3] = [Self::Exactly, Self::AtMost, Self::AtLeast];

    /// What is counted for a bar or a row that holds `sums`.
    pub fn event(self, sums: RangeInclusive<i64>) -> SumRange {
        match self {
            Self::Exactly => SumRange::between(*sums.start(), *sums.end()),
            Self::AtMost => SumRange::at_most(*sums.end()),
            Self::AtLeast => SumRange::at_least(*sums.start()),
        }
    }

    pub fn heading(self) -> &'static str {
        match self {
            Self::Exactly => "probability",
            Self::AtMost => "at most",
            Self::AtLeast => "at least",
        }
    }
}
