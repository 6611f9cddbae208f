//! The tree and the formulas of a series. The chance of one roll is working, and the rest is answer.

use super::{Figure, Figures};
use crate::dice::{Events, SumRange};
use crate::explain::series::SeriesTree;

impl Figures<'_> {
    /// `(5/6)² × 1/6`.
    pub fn formula_of(&self, range: SumRange) -> Option<String> {
        self.mask.reveal(self.series?)?.formula(range)
    }

    /// `None` unless the dice on screen are about a series.
    pub fn series_tree<'t>(&'t self, events: &'t Events) -> Option<SeriesTree<'t>> {
        Some(SeriesTree {
            dice: self.dice(),
            series: self.dice().plain_series()?,
            events,
            chances: self.mask.reveal_working(self.series?),
            shows_products: self.mask.reveal(()).is_some(),
            unknown: Figure::HIDDEN,
        })
    }
}
