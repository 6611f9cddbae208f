//! The grids of all rolls.

use super::Figures;
use crate::explain::grid::{RollGrid, Subject};
use crate::scene::PaneName;

impl<'a> Figures<'a> {
    /// `None` unless exactly two dice are thrown.
    pub fn pairs(&self) -> Option<RollGrid<'a>> {
        let lit = self.selected.is_lit.then_some(self.selected.counted);
        RollGrid::of_pairs(self.dice(), Subject::Sums { lit }, self.mask)
    }

    pub fn event_grid(&self) -> Option<RollGrid<'a>> {
        RollGrid::of(
            self.dice(),
            Subject::Events(self.events().into()),
            self.mask,
        )
    }

    /// `None` unless one die is compared with one other.
    pub fn contest_pairs(&self) -> Option<RollGrid<'a>> {
        let subject = Subject::Contest(self.rival?.dice(), self.scene.comparison);
        RollGrid::of_pairs(self.dice(), subject, self.mask)
    }

    pub fn shows_contest(&self) -> bool {
        self.scene.has_chosen(PaneName::CONTEST) && self.contest_pairs().is_some()
    }
}
