//! How high the bars and the normal curve stand, and what the bars leave out.

use std::ops::Range;

use super::{Bins, Mode};
use crate::dice::SumRange;
use crate::distribution::{End, Normal, PartOfChart, Source};
use crate::experiment::Tally;
use crate::text::grouped;

impl Bins {
    /// The probability that each bar shows; `None` where it holds no possible sum.
    ///
    /// A bar of several sums is as high as their average, so that its height is one from the table.
    pub fn heights(&self, table: &dyn Source, mode: Mode) -> Vec<Option<f64>> {
        let height = |bar| {
            let sums_sharing = self.sums_sharing(bar, table, mode)?;
            let event = self.counted(bar, mode);
            Some(table.share_of(table.indices(event.low, event.high)) / sums_sharing)
        };
        (0..self.bars).map(height).collect()
    }

    /// The same for a part of the table's rolls; `None` where a bar has none of them.
    pub fn heights_of_part(
        &self,
        table: &dyn Source,
        part: &PartOfChart,
        mode: Mode,
    ) -> Vec<Option<f64>> {
        let height = |bar| {
            let sums_sharing = self.sums_sharing(bar, table, mode)?;
            let event = self.counted(bar, mode);
            Some(part.share_between(event.low, event.high)? / sums_sharing)
        };
        (0..self.bars).map(height).collect()
    }

    /// The share of some rolls that each bar shows, on the same scale; `None` where there were
    /// none.
    pub fn shares(&self, tally: &Tally, table: &dyn Source, mode: Mode) -> Vec<Option<f64>> {
        let share = |bar| {
            let sums_sharing = self.sums_sharing(bar, table, mode)?;
            let count = tally.count(self.counted(bar, mode));
            (count > 0).then(|| count as f64 / tally.rolls() as f64 / sums_sharing)
        };
        (0..self.bars).map(share).collect()
    }

    /// The probability of all the sums of each bar together.
    pub fn totals(&self, table: &dyn Source) -> Vec<Option<f64>> {
        let total = |bar| {
            let indices = self.indices(bar, table);
            (!indices.is_empty()).then(|| table.share_of(indices))
        };
        (0..self.bars).map(total).collect()
    }

    /// The places in the table of a bar's possible sums.
    pub fn indices(&self, bar: usize, table: &dyn Source) -> Range<usize> {
        let SumRange { low, high, .. } = self.event(bar);
        table.indices(low, high)
    }

    /// What a bar's height is the probability of.
    fn counted(&self, bar: usize, mode: Mode) -> SumRange {
        let SumRange { low, high, .. } = self.event(bar);
        mode.event(low..=high)
    }

    /// How many possible sums lie under a bar. The rest beyond them has no width.
    fn sums_under(&self, bar: usize, table: &dyn Source) -> usize {
        let (first, last) = self.sums(bar).into_inner();
        table.indices(first, last).len().max(1)
    }

    /// What a bar's probability is divided by.
    fn sums_sharing(&self, bar: usize, table: &dyn Source, mode: Mode) -> Option<f64> {
        match (self.indices(bar, table).len(), mode) {
            (0, _) => None,
            (_, Mode::Exactly) => Some(self.sums_under(bar, table) as f64),
            _ => Some(1.0),
        }
    }

    /// The heights of the normal curve at some sums, on the scale of these bars.
    pub fn curve(&self, normal: Normal, table: &dyn Source, mode: Mode) -> impl Fn(f64) -> f64 {
        let width = self.bar_width().max(table.spacing() as f64);
        let most_sums = (0..self.bars).map(|bar| self.sums_under(bar, table));
        let most_sums = most_sums.fold(1, usize::max) as f64;

        move |sum| match mode {
            Mode::Exactly => normal.density(sum) * width / most_sums,
            Mode::AtMost => normal.below(sum + width / 2.0),
            Mode::AtLeast => normal.above(sum - width / 2.0),
        }
    }

    /// The probability of the sums in no bar, as text, if there are any.
    pub fn outside(&self, table: &dyn Source) -> Option<String> {
        let inside = match self.bars.checked_sub(1) {
            Some(last_bar) => table.indices(self.event(0).low, self.event(last_bar).high),
            None => 0..0,
        };
        if inside.len() == table.len() {
            return None;
        }

        let outside = match inside.is_empty() {
            true => SumRange::at_least(-SumRange::UNBOUNDED),
            false => table.event_at(inside).complement(),
        };
        Some(table.chance(outside).percentage().plain())
    }

    /// What each bar at an endless end holds, and for one set of dice how likely that is.
    pub fn rests(&self, tables: &[&dyn Source]) -> Vec<String> {
        let in_words = |bar| {
            let (place, sums) = match (self.rest_at(bar)?, self.event(bar)) {
                (End::Low, event) => ("first", End::Low.label_of(self.amount(event.high))),
                (End::High, event) => ("last", End::High.label_of(self.amount(event.low))),
            };
            let words = format!("the {place} bar is {sums}");
            Some(match tables {
                [table] if !table.splits_rest(self.event(bar)) => {
                    let chance = table.chance(self.event(bar));
                    format!("{words}: {}", chance.percentage().plain())
                }
                _ => words,
            })
        };
        self.rest_bars().filter_map(in_words).collect()
    }

    /// What a bar's height means, where bars hold several sums.
    pub fn grouping(&self, mode: Mode, noun: &str) -> Option<String> {
        if self.bars == 0 || self.per_bar == 1 {
            return None;
        }

        let sums = format!("{} {noun}s", grouped(self.per_bar));
        Some(match mode {
            Mode::Exactly => format!("each bar is the average of {sums}"),
            Mode::AtMost => format!("each bar is for the last of its {sums} or less"),
            Mode::AtLeast => format!("each bar is for the first of its {sums} or more"),
        })
    }
}
