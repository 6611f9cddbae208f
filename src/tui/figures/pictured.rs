//! Single rolls, to be drawn as dice or written on bricks.

use super::Figures;
use crate::experiment::Throw;
use crate::explain::ways::WaysDice;

/// More dice than this make no picture.
const MOST_DICE: u64 = 24;

impl Figures<'_> {
    /// A roll that shows what the dice look like, if they are few enough to be drawn.
    pub fn roll_for_show(&self) -> Option<Throw> {
        (self.dice().count() <= MOST_DICE).then(|| Throw::for_show(self.dice()))
    }

    /// A roll that makes the selected sum.
    pub fn roll_of_selection(&self) -> Option<Throw> {
        let faces = self.dice_to_search()?.typical_roll(self.selected.sum)?;
        Some(Throw::showing(self.dice(), &faces))
    }

    /// `1+6`, `2+5` and so on, for a sum that has `count` rolls.
    pub fn rolls_in_brief(&self, sum: i64, count: usize) -> Option<Vec<String>> {
        let rolls = self.dice_to_search()?.every_roll(sum, count)?;
        let brief = |faces: &Vec<i64>| self.dice().roll_in_brief(faces);
        Some(rolls.iter().map(brief).collect())
    }

    fn dice_to_search(&self) -> Option<WaysDice> {
        let dice = self.mask.reveal(self.dice())?;
        if dice.count() > MOST_DICE {
            return None;
        }
        WaysDice::as_thrown(dice).ok()
    }
}
