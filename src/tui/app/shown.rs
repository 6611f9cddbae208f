//! The tables on screen, and the selection within them.

use std::sync::Arc;

use super::App;
use crate::dice::Event;
use crate::distribution::{Summary, Table};
use crate::scene::View;

#[derive(Clone, Debug)]
pub(in crate::tui) struct Shown {
    pub main: Arc<Summary>,
    pub pinned: Option<Arc<Summary>>,
    pub frozen: Option<Arc<Summary>>,
}

/// The sums that are possible in any of some tables. There is always at least one table.
pub(in crate::tui) struct Sums<'a>(pub Vec<&'a Table>);

impl Sums<'_> {
    pub fn lowest(&self) -> i64 {
        self.nearest(-Event::UNBOUNDED)
    }

    pub fn highest(&self) -> i64 {
        self.nearest(Event::UNBOUNDED)
    }

    pub fn nearest(&self, sum: i64) -> i64 {
        self.0
            .iter()
            .map(|table| table.nearest(sum))
            .min_by_key(|near| (near.abs_diff(sum), *near))
            .unwrap_or(sum)
    }

    pub fn after(&self, sum: i64) -> Option<i64> {
        self.0
            .iter()
            .filter_map(|table| {
                table
                    .indices(sum + 1, Event::UNBOUNDED)
                    .next()
                    .map(|index| table.sum(index))
            })
            .min()
    }

    pub fn before(&self, sum: i64) -> Option<i64> {
        self.0
            .iter()
            .filter_map(|table| table.rank(sum).checked_sub(1).map(|index| table.sum(index)))
            .max()
    }

    /// The sum `by` places on, or the last one on the way.
    pub fn moved(&self, sum: i64, by: i64) -> i64 {
        let step = |sum| {
            if by < 0 {
                self.before(sum)
            } else {
                self.after(sum)
            }
        };
        (0..by.abs()).fold(sum, |sum, _| step(sum).unwrap_or(sum))
    }

    /// How far down the list a sum is, from 0 to 1.
    pub fn share_before(&self, sum: i64) -> f64 {
        self.0.iter().map(|table| table.rank(sum)).sum::<usize>() as f64
            / self.0.iter().map(|table| table.len()).sum::<usize>() as f64
    }

    /// The inverse of [`Self::share_before`], near enough for a scrollbar.
    pub fn at_share(&self, share: f64) -> i64 {
        match self.0.as_slice() {
            [table] => table.sum((share * (table.len() - 1) as f64).round() as usize),
            _ => self
                .nearest(self.lowest() + (share * (self.highest() - self.lowest()) as f64) as i64),
        }
    }
}

impl App {
    /// The newest tables that have arrived, which may be those of earlier dice.
    pub fn shown(&self) -> Option<&Shown> {
        self.results.tables.latest()
    }

    /// The summary of the scene's own dice, once it has arrived.
    pub fn current(&self) -> Option<&Arc<Summary>> {
        self.shown()
            .map(|shown| &shown.main)
            .filter(|main| main.dice == self.scene.dice)
    }

    /// The pinned dice, where the view compares them.
    pub fn rival<'a>(&self, shown: &'a Shown) -> Option<&'a Summary> {
        shown
            .pinned
            .as_deref()
            .filter(|_| self.scene.view == View::Chart && self.scene.pinned.is_some())
    }

    pub fn sums<'a>(&self, shown: &'a Shown) -> Sums<'a> {
        Sums(
            [Some(&*shown.main), self.rival(shown)]
                .into_iter()
                .flatten()
                .map(Summary::table)
                .collect(),
        )
    }

    /// Always a possible sum.
    pub fn selected_sum(&self, shown: &Shown) -> i64 {
        self.scene
            .selection
            .chosen
            .map_or(shown.main.modes[0], |sum| self.sums(shown).nearest(sum))
    }

    /// The selected range or sum.
    pub fn selected_event(&self, shown: &Shown) -> Event {
        let sum = self.selected_sum(shown);
        self.scene
            .selection
            .range(sum)
            .unwrap_or(Event::exactly(sum))
    }

    /// While the answers are hidden, a selection that follows the most likely sum would give it away.
    pub fn selection_is_secret(&self) -> bool {
        self.scene.hidden
            && self.scene.selection.chosen.is_none()
            && self.scene.view != View::Steps
            && self.scene.pane() != crate::scene::Pane::Combinations
            && self.scene.pane() != crate::scene::Pane::Ordered
    }
}
