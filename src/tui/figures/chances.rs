//! The figures of one set of dice.

use super::{Figure, Mask};
use crate::dice::{Dice, Event};
use crate::distribution::{Summary, Table};
use crate::explain::methods::outgrown;
use crate::number::Probability;
use crate::number::digits::{abbreviated, in_full};
use crate::report::experiment::expected;

/// With a total of up to this many bits, no probability is small enough to need an exponent.
const MOST_BITS_WITHOUT_EXPONENT: u64 = 14;

/// The columns of a percentage that needs no exponent.
pub const PLAIN_PERCENT_WIDTH: usize = "99.99%".len();

#[derive(Clone, Copy)]
pub struct Chances<'a> {
    summary: &'a Summary,
    mask: Mask,
}

pub struct Statistics {
    pub mean: Figure,
    pub sd: Figure,
    /// `None` where several sums are possible and all are equally likely.
    pub most_likely: Option<String>,
    pub median: i64,
    /// The middle 95%.
    pub middle: String,
}

/// The mean and the SD as floats, for drawing.
#[derive(Clone, Copy)]
pub struct Spread {
    pub mean: f64,
    pub sd: f64,
}

/// The normal curve's guess at an event, and how good the curve is.
pub struct NormalEstimate {
    pub estimate: Figure,
    pub largest_error: Figure,
}

/// What gives no answer away.
impl<'a> Chances<'a> {
    pub(super) fn new(summary: &'a Summary, mask: Mask) -> Self {
        Self { summary, mask }
    }

    pub fn dice(&self) -> &'a Dice {
        &self.summary.dice
    }

    pub fn can_make(&self, sum: i64) -> bool {
        self.table().index_of(sum).is_some()
    }

    /// The columns that any count needs, if it is abbreviated beyond `most`.
    pub fn count_width(&self, most: usize) -> usize {
        abbreviated(self.table().total(), most).len()
    }

    /// The same for the count of any one sum.
    pub(super) fn largest_count_width(&self, most: usize) -> usize {
        let largest = self.summary.distribution.count(self.summary.modes[0]);
        abbreviated(&largest, most).len()
    }

    /// The columns that any probability needs.
    pub fn percent_width(&self) -> usize {
        let bits = self.table().total().bits();
        if bits <= MOST_BITS_WITHOUT_EXPONENT {
            return PLAIN_PERCENT_WIDTH;
        }
        let largest_exponent = bits / 3;
        format!("1.00e-{largest_exponent}").len()
    }

    /// For what is no answer, such as which sums are possible.
    pub(super) fn table(&self) -> &'a Table {
        self.summary.table()
    }
}

/// The answers.
impl<'a> Chances<'a> {
    pub(super) fn revealed(&self) -> Option<&'a Summary> {
        self.mask.reveal(self.summary)
    }

    fn probability(&self, event: Event) -> Option<Probability> {
        Some(self.revealed()?.distribution.chance(event))
    }

    pub fn percent(&self, event: Event) -> Figure {
        Figure::chance(self.probability(event))
    }

    /// The rolls in an event, abbreviated beyond `width`.
    pub fn count(&self, event: Event, width: usize) -> Figure {
        let chance = self.probability(event);
        Figure::count(chance.as_ref().map(Probability::count), width)
    }

    pub fn total(&self, width: usize) -> Figure {
        let total = self.revealed().map(|summary| summary.table().total());
        Figure::count(total, width)
    }

    /// `25/216`, if the total has at most so many digits.
    pub fn fraction(&self, event: Event, most_digits: usize) -> Option<String> {
        let total = in_full(self.revealed()?.table().total(), most_digits)?;
        Some(format!("{}/{total}", self.probability(event)?.count()))
    }

    /// How often an event is expected in so many rolls.
    pub fn expected(&self, event: Event, rolls: u64, decimals: usize) -> Figure {
        let chance = self.probability(event);
        Figure::rounded(chance.map(|it| expected(it.count(), it.total(), rolls, decimals)))
    }

    /// A probability from 0 to 1: for drawing, never for printing.
    pub fn share(&self, event: Event) -> Option<f64> {
        let table = self.revealed()?.table();
        let shares = event
            .intervals()
            .map(|(low, high)| table.share_of(table.indices(low, high)));
        Some(shares.sum())
    }

    /// The smallest, if there are several.
    pub fn most_likely_sum(&self) -> Option<i64> {
        self.revealed()?.modes.first().copied()
    }

    pub fn spread(&self) -> Option<Spread> {
        let summary = self.revealed()?;
        Some(Spread {
            mean: summary.distribution.moments.mean.to_f64(),
            sd: summary.normal.map_or(0.0, |normal| normal.sd),
        })
    }

    pub fn mean(&self) -> Figure {
        Figure::decimal(self.revealed().map(|summary| &summary.mean))
    }

    pub fn statistics(&self) -> Option<Statistics> {
        let summary = self.revealed()?;
        let sums = summary.table().len();
        let is_flat = sums > 1 && summary.modes.len() == sums;
        Some(Statistics {
            mean: self.mean(),
            sd: Figure::decimal(Some(&summary.sd)),
            most_likely: (!is_flat).then(|| summary.modes_in_words()),
            median: summary.median,
            middle: summary.middle_in_words(),
        })
    }

    /// "216 equally likely rolls".
    pub fn total_in_words(&self) -> Option<String> {
        let total = self.revealed()?.table().total();
        Some(self.dice().total_in_words(total))
    }

    /// Which machine numbers can no longer hold the total, in a sentence.
    pub fn outgrown_numbers(&self) -> Option<String> {
        Some(outgrown(self.revealed()?.table().total()))
    }

    /// `None` for dice with one possible sum, which have no curve.
    pub fn normal_estimate(&self, event: Event) -> Option<NormalEstimate> {
        let estimate = match self.mask.reveal(self.summary.normal?) {
            Some(normal) => estimated_percent(normal.estimate(event)),
            None => Figure::Hidden,
        };
        Some(NormalEstimate {
            estimate,
            largest_error: Figure::rounded(self.revealed().and_then(Summary::normal_error)),
        })
    }
}

fn estimated_percent(share: f64) -> Figure {
    match share {
        0.99995.. => Figure::MoreThan("99.99%".into()),
        0.00005.. => Figure::Rounded(format!("{:.2}%", 100.0 * share)),
        1e-300.. => Figure::Rounded(format!("{share:.2e}")),
        _ => Figure::Rounded("0".into()),
    }
}
