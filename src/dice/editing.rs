//! The changes to dice that a single key makes.

use num_traits::{One, ToPrimitive};

use super::pool::{FaceWeight, ListedFaces};
use super::{AskedValue, Device, Dice, Faces, MAX_SUM, Pool};
use crate::error::{Error, Result};

const FEWEST_FACES: i64 = 2;

impl Dice {
    /// More or fewer dice in the first pool, down to 1. If they are rolled a number of times, it is
    /// that number which changes.
    pub(crate) fn with_more_dice(&self, more: i64) -> Result<Self> {
        if self.waits_on_one_die() && self.series().is_some_and(|it| it.is_a_chain(self)) {
            let cause = self.reworded("this is played with one die at a time");
            return Err(Error::refused(cause, "press e to change it"));
        }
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

    /// More dice would make another game of it.
    pub(crate) fn waits_on_one_die(&self) -> bool {
        self.count() == 1 && self.series().is_some_and(|it| it.rolls.is_none())
    }

    pub(crate) fn with_ten_times_the_dice(&self) -> Result<Self> {
        self.with_more_dice(9 * self.adjustable_count().max(1))
    }

    /// It rounds down, but not below 1.
    pub(crate) fn with_a_tenth_of_the_dice(&self) -> Result<Self> {
        let count = self.adjustable_count();
        self.with_more_dice(count / 10 - count)
    }

    /// The same with just so many, if the question can be asked of those.
    pub(crate) fn with_number(&self, number: u64) -> Option<Self> {
        let changed = self
            .with_more_dice(number as i64 - self.adjustable_count())
            .ok()?;
        (changed.adjustable_count() == number as i64).then_some(changed)
    }

    /// What [`Self::with_more_dice`] adds: "dice", "draws" or "rolls".
    pub(crate) fn adjustable_noun(&self) -> &'static str {
        match (self.repeats(), self.pools().first()) {
            (None, Some((_, pool))) => pool.device.plural(),
            _ => self.goes()[1],
        }
    }

    /// The number that [`Self::with_more_dice`] changes.
    pub(crate) fn adjustable_count(&self) -> i64 {
        let of_first_pool = || self.pools().first().map(|(_, pool)| pool.count);
        self.repeats().or_else(of_first_pool).unwrap_or(0) as i64
    }

    /// More or fewer faces on the dice of the first pool, down to 2.
    pub(crate) fn with_more_faces(&self, more: i64) -> Result<Self> {
        self.with_pool(0, |pool| pool.add_faces(more))
    }

    /// With what is drawn from the first bag or pack put back, or else no longer so.
    pub(crate) fn with_other_replacement(&self) -> Result<Self> {
        let Some(index) = self
            .pools()
            .iter()
            .position(|(_, it)| it.device.is_drawn_from())
        else {
            return Err(Error::refused(
                "nothing is drawn here that could be put back",
                "press b for a bag or cards",
            ));
        };
        self.with_pool(index, |pool| {
            pool.stays_out = !pool.stays_out;
            Ok(())
        })
    }

    /// Each name of the first pool with how many have it, if that is a bag or a spinner of such parts.
    pub(crate) fn contents(&self) -> Option<Vec<(String, u64)>> {
        let (_, pool) = self.pools().first()?;
        let is_whole =
            |it: &ListedFaces| it.weight.iter().all(|it| it.value.denominator().is_one());
        let is_counted = matches!(pool.device, Device::Bag | Device::Spinner)
            && pool.faces.listed().iter().all(is_whole);
        let mut contents: Vec<(String, u64)> = Vec::new();
        for item in pool.faces.listed() {
            let name = pool.name_of(item.first)?.text();
            let count = item
                .weight
                .as_ref()
                .map_or(Some(1), |it| it.value.magnitude().to_u64())?;
            match contents.iter_mut().find(|it| it.0 == name) {
                Some((_, all)) => *all = all.checked_add(count)?,
                None => contents.push((name.into(), count)),
            }
        }
        is_counted.then_some(contents)
    }

    /// With more or fewer of one name among those.
    pub(crate) fn with_more_of(&self, name: &str, more: i64) -> Result<Self> {
        let mut contents = self.contents().unwrap_or_default();
        match contents.iter_mut().find(|it| it.0 == name) {
            Some((_, count)) => *count = count.saturating_add_signed(more).min(MAX_SUM as u64),
            None => contents.extend((more > 0).then(|| (name.into(), more as u64))),
        }
        if contents.iter().all(|it| it.1 == 0) {
            return Err(Error::refused(
                "something must be left",
                "add another colour first",
            ));
        }
        let item = |(name, count): &(String, u64)| ListedFaces {
            weight: Some(FaceWeight::whole((*count).into())),
            ..ListedFaces::named(name)
        };
        self.with_pool(0, |pool| {
            pool.faces = Faces::Listed(contents.iter().map(item).collect());
            Ok(())
        })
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

        let has_more = self.stays_out && self.count < self.size();
        let ceiling = if has_more { self.size() } else { u64::MAX };
        self.count = self
            .count
            .saturating_add_signed(more)
            .max(floor)
            .min(ceiling);
        Ok(())
    }

    fn add_faces(&mut self, more: i64) -> Result<()> {
        let Faces::Numbered(faces) = self.faces else {
            return Err(Error::refused(
                "these faces are not simply numbered",
                "press e to edit them",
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
