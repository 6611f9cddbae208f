//! The sums that are possible, which are never hidden.

use super::Chances;
use crate::dice::SumRange;
use crate::distribution::{End, Source};

/// The sums of the dice on screen, together with those of their rival.
#[derive(Clone, Copy)]
pub struct Sums<'a> {
    main: &'a dyn Source,
    rival: Option<&'a dyn Source>,
}

impl<'a> Sums<'a> {
    pub(super) fn of(main: Chances<'a>, rival: Option<Chances<'a>>) -> Self {
        Self {
            main: main.table(),
            rival: rival.map(|rival| rival.table()),
        }
    }

    pub(super) fn tables(self) -> impl Iterator<Item = &'a dyn Source> {
        [self.main].into_iter().chain(self.rival)
    }

    /// The table whose rest is the first or the last row of all.
    fn with_rest_in_sight(self) -> impl Iterator<Item = &'a dyn Source> {
        self.tables().filter(move |table| match table.rest() {
            Some(End::Low) => table.lowest() == self.lowest(),
            Some(End::High) => table.highest() == self.highest(),
            None => false,
        })
    }

    /// With all of any endless rest that it touches.
    pub fn widened(self, event: SumRange) -> SumRange {
        self.with_rest_in_sight()
            .fold(event, |event, table| table.widened(event))
    }

    /// `7`, or `73 or more`.
    pub fn label_of(self, sum: i64) -> String {
        let mut tables = self.with_rest_in_sight();
        let with_rest = tables.find(|table| table.rest_from() == Some(sum));
        with_rest.map_or(self.main.amount(sum).to_string(), |table| {
            table.label_of(sum)
        })
    }

    pub fn lowest(self) -> i64 {
        self.nearest(-SumRange::UNBOUNDED)
    }

    pub fn highest(self) -> i64 {
        self.nearest(SumRange::UNBOUNDED)
    }

    /// Of two that are equally near, the smaller.
    pub fn nearest(self, sum: i64) -> i64 {
        self.tables()
            .map(|table| table.nearest(sum))
            .min_by_key(|near| (near.abs_diff(sum), *near))
            .unwrap_or(sum)
    }

    pub fn after(self, sum: i64) -> Option<i64> {
        let next_in = |table: &dyn Source| {
            let index = table.rank(sum + 1);
            (index < table.len()).then(|| table.sum(index))
        };
        self.tables().filter_map(next_in).min()
    }

    pub fn before(self, sum: i64) -> Option<i64> {
        let previous_in = |table: &dyn Source| Some(table.sum(table.rank(sum).checked_sub(1)?));
        self.tables().filter_map(previous_in).max()
    }

    /// `first` and the sums after it.
    pub fn starting_at(self, first: i64) -> impl Iterator<Item = i64> {
        std::iter::successors(Some(first), move |sum| self.after(*sum))
    }

    /// The sum `places` further on, or the last one on the way there.
    pub fn moved(self, mut sum: i64, places: i64) -> i64 {
        for _ in 0..places.abs() {
            let next = if places < 0 {
                self.before(sum)
            } else {
                self.after(sum)
            };
            sum = next.unwrap_or(sum);
        }
        sum
    }

    /// How many sums are less than `sum`. One that both can make counts twice, which is near
    /// enough for a scrollbar.
    pub fn rank(self, sum: i64) -> usize {
        self.tables().map(|table| table.rank(sum)).sum()
    }

    /// The sum that lies this share of the way from the lowest to the highest.
    pub fn at_share(self, share: f64) -> i64 {
        if self.rival.is_some() {
            let span = (self.highest() - self.lowest()) as f64;
            return self.nearest(self.lowest() + (share * span) as i64);
        }
        let last = self.main.len() - 1;
        self.main.sum((share * last as f64).round() as usize)
    }
}
