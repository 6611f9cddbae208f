//! The changes to dice that a single key makes.

use super::{AskedValue, Dice, Faces, Pool};
use crate::error::{Error, Result};

const FEWEST_FACES: i64 = 2;

impl Dice {
    /// More or fewer dice in the first pool, down to 1. If they are rolled a number of times, it is
    /// that number which changes.
    pub(crate) fn with_more_dice(&self, more: i64) -> Result<Self> {
        let (Some(asked), Some(rolls)) = (self.asked_value(), self.repeats()) else {
            return self.with_pool(0, |pool| pool.add_dice(more));
        };

        if more < 0 && rolls <= 1 {
            let cause = "there must be at least one roll";
            return Err(Error::refused(cause, "press → for more"));
        }
        let rolls = rolls.saturating_add_signed(more).max(1);
        self.asking(AskedValue {
            value: asked.value.with_rolls(rolls),
            condition: asked.condition.as_ref().map(|it| it.with_rolls(rolls)),
        })
    }

    pub(crate) fn with_ten_times_the_dice(&self) -> Result<Self> {
        self.with_more_dice(9 * self.adjustable_count().max(1))
    }

    /// It rounds down, but not below 1.
    pub(crate) fn with_a_tenth_of_the_dice(&self) -> Result<Self> {
        let count = self.adjustable_count();
        self.with_more_dice(count / 10 - count)
    }

    /// The number that [`Self::with_more_dice`] changes.
    fn adjustable_count(&self) -> i64 {
        let of_first_pool = || self.pools().first().map(|(_, pool)| pool.count);
        self.repeats().or_else(of_first_pool).unwrap_or(0) as i64
    }

    /// More or fewer faces on the dice of the first pool, down to 2.
    pub(crate) fn with_more_faces(&self, more: i64) -> Result<Self> {
        self.with_pool(0, |pool| pool.add_faces(more))
    }
}

impl Pool {
    fn add_dice(&mut self, more: i64) -> Result<()> {
        if more < 0 && self.count <= 1 {
            return Err(Error::refused(
                "there must be at least one die",
                "press → for more",
            ));
        }

        // A long stride stops at the fewest dice that make sense. A step from there goes below
        // them, so that the refusal can say why.
        let fewest = self.keep.map_or(1, |keep| keep.fewest_dice());
        let floor = if self.count > fewest { fewest } else { 1 };

        self.count = self.count.saturating_add_signed(more).max(floor);
        Ok(())
    }

    fn add_faces(&mut self, more: i64) -> Result<()> {
        let Faces::Numbered(faces) = self.faces else {
            return Err(Error::refused(
                "this die has its own list of faces",
                "press e to edit it",
            ));
        };

        if faces + more < FEWEST_FACES {
            return Err(Error::refused(
                "a die needs two faces to be worth rolling",
                "press + for more",
            ));
        }

        self.faces = Faces::Numbered(faces + more);
        Ok(())
    }
}
