//! Single rolls, to be drawn as dice or written on bricks.

use std::cmp::Reverse;

use super::Figures;
use crate::experiment::Throw;
use crate::explain::events::CountedEvents;
use crate::explain::ways::WaysDice;

/// More dice than this make no picture.
const MOST_DICE: u64 = 24;
const MOST_ROLLS_GONE_THROUGH: usize = 1296;

impl Figures<'_> {
    /// A roll that shows what the dice look like, if they are few enough to be drawn.
    pub fn roll_for_show(&self) -> Option<Throw> {
        let typed = self.dice().pools().iter().map(|(_, pool)| pool.count);
        (typed.fold(0, u64::saturating_add) <= MOST_DICE).then(|| Throw::for_show(self.dice()))
    }

    /// A roll that makes the selected sum, where there is a way to find one.
    pub fn roll_of_selection(&self) -> Option<Throw> {
        let sum = self.selected.sum;
        if !self.dice().has_fixed_dice() {
            return Throw::found_by_rolling(self.mask.reveal(self.dice())?, sum);
        }

        let faces = match self.dice_to_search() {
            Some(dice) => dice.typical_roll(sum)?,
            None => {
                let mut rolls = self.rolls_with_value(sum)?;
                rolls.drain(rolls.len() / 2..).next()?
            }
        };
        Some(Throw::showing(self.dice(), &faces))
    }

    /// `1+6`, `2+5` and so on, for a sum that has `count` rolls. Those in an event come first, and
    /// those that a condition rules out last.
    pub fn rolls_in_brief(&self, sum: i64, count: usize) -> Option<Vec<String>> {
        let mut rolls = match self.dice_to_search() {
            Some(dice) => dice.every_roll(sum, count)?,
            None => self.rolls_with_value(sum)?,
        };
        if let Some(CountedEvents { dice, events, .. }) = self.events {
            let verdict = |faces: &[i64]| events.link.verdict(dice.region_of(events, faces));
            rolls.sort_by_key(|faces| Reverse(verdict(faces)));
        }

        let brief = |faces: &Vec<i64>| self.dice().roll_in_brief(faces);
        Some(rolls.iter().map(brief).collect())
    }

    /// There is no search for the rolls that have some other value than a sum, so few dice are
    /// simply gone through.
    fn rolls_with_value(&self, value: i64) -> Option<Vec<Vec<i64>>> {
        let dice = self.mask.reveal(self.dice())?;
        let mut rolls = dice.every_roll(MOST_ROLLS_GONE_THROUGH)?;
        rolls.retain(|faces| dice.value_of(faces) == Some(value));
        Some(rolls)
    }

    fn dice_to_search(&self) -> Option<WaysDice> {
        let dice = self.mask.reveal(self.dice())?;
        if dice.count() > MOST_DICE {
            return None;
        }
        WaysDice::as_thrown(dice).ok()
    }
}
