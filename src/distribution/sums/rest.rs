//! The row of an endless table that stands for all the rest.

use std::ops::Range;

use super::{End, PossibleSums};
use crate::dice::SumRange;
use crate::number::Label;

impl PossibleSums {
    /// The sum at which that row begins.
    pub fn rest_from(&self) -> Option<i64> {
        Some(match self.rest? {
            End::Low => self.lowest(),
            End::High => self.highest(),
        })
    }

    /// The sum of the row in which `sum` is counted.
    pub fn row_of(&self, sum: i64) -> i64 {
        match self.rest {
            Some(End::Low) => sum.max(self.lowest()),
            Some(End::High) => sum.min(self.highest()),
            None => sum,
        }
    }

    /// An event that has any of the rest is made to have all of it, since no part of it is known.
    pub fn widened(&self, event: SumRange) -> SumRange {
        let (low, high) = (self.row_of(event.low), self.row_of(event.high));
        match self.rest {
            Some(End::Low) if low == self.lowest() => SumRange {
                low: -SumRange::UNBOUNDED,
                high,
                ..event
            },
            Some(End::High) if high == self.highest() => SumRange {
                low,
                high: SumRange::UNBOUNDED,
                ..event
            },
            _ => event,
        }
    }

    /// Whether the event has some of the rest, but not all.
    pub fn splits_rest(&self, event: SumRange) -> bool {
        self.widened(event) != event
    }

    /// All that is counted in some rows, of which there is at least one.
    pub fn event_at(&self, indices: Range<usize>) -> SumRange {
        self.widened(SumRange::between(
            self.sum(indices.start),
            self.sum(indices.end - 1),
        ))
    }

    /// `7`, or `73 or more`.
    pub fn label_of(&self, sum: i64) -> String {
        match self.rest.filter(|_| self.rest_from() == Some(sum)) {
            Some(end) => end.label_of(self.amount(sum)),
            None => self.amount(sum).to_string(),
        }
    }

    /// For sums that share one count: `3 or more`, `4 or less` or `5 to 7`.
    pub fn label_of_lump(&self, sums: SumRange) -> String {
        let (low, high) = (self.amount(sums.low), self.amount(sums.high));
        match (sums.low <= self.lowest(), sums.high >= self.highest()) {
            (false, true) => End::High.label_of(low),
            (true, false) => End::Low.label_of(high),
            _ => format!("{low} to {high}"),
        }
    }

    /// As `label_of`, for JSON and CSV, where `10/3` is a decimal.
    pub fn label_for_programs(&self, sum: i64) -> String {
        match self.rest_from() == Some(sum) {
            true => self.label_of(sum),
            false => self.amount(sum).for_programs(),
        }
    }
}

impl End {
    pub fn label_of(self, sum: Label) -> String {
        match self {
            Self::Low => format!("{sum} or less"),
            Self::High => format!("{sum} or more"),
        }
    }
}
