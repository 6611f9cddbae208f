//! What the four counts of two events say, for the screen, the command line and paper alike.

mod chances;
mod formulas;
mod masked;
mod sentences;
mod shade;
mod table;
mod tree;

pub(crate) use chances::NamedChance;
pub(super) use formulas::product;
pub(crate) use masked::{MaskedEvents, VennPart};
pub(crate) use sentences::in_brief_words;
pub(crate) use shade::Shade;
pub(crate) use table::{TABLE_LINES, TableLine};
use tree::FirstEvent;

use std::sync::Arc;

use num_bigint::BigUint;

use super::series::SeriesChances;
use crate::dice::{Dice, Events, Region};
use crate::distribution::FourCounts;
use crate::error::Result;
use crate::number::Probability;
use crate::number::digits::{always_percent, in_full};
use crate::progress::Progress;
use crate::text::grouped;

/// With a longer total, percentages say more than counts do.
const MOST_DIGITS_TO_COUNT: usize = 6;
/// A longer denominator makes no fraction to read at a glance.
const MOST_DIGITS_IN_A_FRACTION: usize = 5;
/// Reducing a larger fraction takes too long for a frame.
const MOST_BITS_TO_REDUCE: u64 = 4096;

#[derive(Clone, Debug)]
pub(crate) struct CountedEvents {
    pub dice: Dice,
    pub events: Arc<Events>,
    pub counts: FourCounts,
    /// Of one roll, if the events are about a series.
    pub series: Option<SeriesChances>,
}

impl CountedEvents {
    pub fn compute(dice: &Dice, events: &Arc<Events>, progress: &Progress) -> Result<Self> {
        Ok(Self {
            counts: FourCounts::of(dice, events, progress)?,
            series: SeriesChances::of(dice, progress)?,
            dice: dice.clone(),
            events: events.clone(),
        })
    }

    pub fn answer(&self) -> Probability {
        self.counts.answer(self.events.link)
    }

    /// Whether the pictures have counts, and not percentages.
    pub fn shows_counts(&self) -> bool {
        is_countable(&self.counts.total())
    }

    /// What a picture writes for some regions together.
    pub fn amount(&self, wanted: impl Fn(Region) -> bool) -> String {
        let count = self.counts.count(wanted);
        if self.shows_counts() {
            grouped(count)
        } else {
            always_percent(&count, &self.counts.total())
        }
    }
}

fn is_countable(total: &BigUint) -> bool {
    in_full(total, MOST_DIGITS_TO_COUNT).is_some()
}

/// `5/11`, in lowest terms.
pub(crate) fn short_fraction(chance: &Probability) -> Option<String> {
    if chance.total().bits() > MOST_BITS_TO_REDUCE {
        return None;
    }
    let reduced = chance.reduced();
    in_full(reduced.denominator(), MOST_DIGITS_IN_A_FRACTION).map(|_| reduced.to_string())
}

/// A fraction if it is short, and else a percentage.
pub(crate) fn brief(chance: &Probability) -> String {
    short_fraction(chance).unwrap_or_else(|| always_percent(chance.count(), chance.total()))
}

/// `=` before a result that follows exactly from figures that are all brief, and else `≈`.
pub(crate) fn sign_for(figures: &[&Probability]) -> char {
    if figures.iter().all(|it| short_fraction(it).is_some()) {
        '='
    } else {
        '≈'
    }
}
