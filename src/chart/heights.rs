//! How high the bars and the normal curve stand, and what the bars leave out.

use super::{Bins, Mode};
use crate::distribution::{Normal, Table};
use crate::experiment::Tally;
use crate::number::digits::percent;
use crate::text::grouped;

/// A bar with less probability than this is too low for anyone to see that it is short of sums.
const LEAST_VISIBLE: f64 = 1e-3;

impl Bins {
    /// The probability that each bar shows; `None` where it holds no possible sum.
    pub fn heights(&self, table: &Table, mode: Mode) -> Vec<Option<f64>> {
        (0..self.bars)
            .map(|bar| self.height(bar, table, mode))
            .collect()
    }

    fn height(&self, bar: usize, table: &Table, mode: Mode) -> Option<f64> {
        let sums = self.sums(bar);
        if table.indices(*sums.start(), *sums.end()).is_empty() {
            return None;
        }

        let event = mode.event(sums);
        Some(table.share_of(table.indices(event.low, event.high)))
    }

    /// The share of the rolls that each bar shows; `None` where there were none.
    pub fn shares(&self, tally: &Tally, mode: Mode) -> Vec<Option<f64>> {
        (0..self.bars)
            .map(|bar| self.share(bar, tally, mode))
            .collect()
    }

    fn share(&self, bar: usize, tally: &Tally, mode: Mode) -> Option<f64> {
        let count = tally.count(mode.event(self.sums(bar)));
        if count == 0 {
            return None;
        }
        Some(count as f64 / tally.rolls() as f64)
    }

    /// The height of the normal curve at `sum`, on the scale of these bars.
    pub fn curve(&self, normal: Normal, table: &Table, mode: Mode, sum: f64) -> f64 {
        let width = self.bar_width().max(table.spacing() as f64);
        match mode {
            Mode::Exactly => normal.density(sum) * width,
            Mode::AtMost => normal.below(sum + width / 2.0),
            Mode::AtLeast => normal.above(sum - width / 2.0),
        }
    }

    /// The probability of the sums in no bar, as text, if there are any.
    pub fn outside(&self, table: &Table) -> Option<String> {
        let inside = match self.bars.checked_sub(1) {
            Some(last_bar) => table.indices(self.first, *self.sums(last_bar).end()),
            None => 0..0,
        };
        if inside.len() == table.len() {
            return None;
        }

        let count_outside = table.total() - table.count_of(inside);
        Some(percent(&count_outside, table.total()))
    }

    /// What a bar's height means, where bars hold several sums.
    pub fn grouping(&self, table: &Table, mode: Mode) -> Option<String> {
        if self.bars == 0 || self.per_bar == 1 {
            return None;
        }

        let sums = grouped(self.per_bar);
        Some(match mode {
            Mode::Exactly if self.last_bar_looks_short(table) => {
                format!("bar = chance of {sums} sums (last bar: fewer)")
            }
            Mode::Exactly => format!("bar = chance of {sums} sums together"),
            Mode::AtMost => format!("bar = at most the last of its {sums} sums"),
            Mode::AtLeast => format!("bar = at least the first of its {sums} sums"),
        })
    }

    fn last_bar_looks_short(&self, table: &Table) -> bool {
        let (first, last) = self.sums(self.bars - 1).into_inner();
        let table_ends_within = (first..last).contains(&table.highest());
        table_ends_within && table.share_of(table.indices(first, last)) > LEAST_VISIBLE
    }
}
