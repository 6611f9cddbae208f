//! Dice taken one by one: what a roll of them shows, and every roll that there is.

use std::iter;

use num_traits::ToPrimitive;

use super::ask::Roll;
use super::{Dice, Events, Faces, Pool, Region, SumRange};

impl Dice {
    /// How many dice go into the sum.
    pub(crate) fn kept(&self) -> u64 {
        self.pools().iter().map(|(_, pool)| pool.kept()).sum()
    }

    /// Whether counts are weights, in that the rolls behind them are not equally likely.
    pub(crate) fn is_weighted(&self) -> bool {
        let is_weighted = |pool: &Pool| pool.reroll.is_some() || pool.faces.is_weighted();
        let waits = self.series().is_some_and(|it| it.rolls.is_none());
        waits
            || !self.formula().has_fixed_dice()
            || self.pools().iter().any(|(_, pool)| is_weighted(pool))
    }

    /// The sum of those faces, or the value that takes its place. `None` if a condition sets the
    /// roll aside.
    pub(crate) fn value_of(&self, faces: &[i64]) -> Option<i64> {
        match self.asked_value() {
            Some(asked) => asked.of(&Roll::of(self, faces)),
            None => Some(self.sum_of(&mut faces.to_vec())),
        }
    }

    pub(crate) fn region_of(&self, events: &Events, faces: &[i64]) -> Region {
        events.region_of(&Roll::of(self, faces))
    }

    /// The faces of each roll in turn, if there are at most `most` rolls. A face that is listed
    /// twice comes twice.
    pub(crate) fn every_roll(&self, most: usize) -> Option<Vec<Vec<i64>>> {
        if self.count() > most.ilog2().into() || !self.has_fixed_dice() {
            return None;
        }

        let mut rolls = vec![Vec::new()];
        for pool in self.each_die() {
            let die = pool.settled_die();
            let mut faces = Vec::new();
            for (face, weight) in die.faces() {
                let times = if self.is_weighted() {
                    1
                } else {
                    weight.to_usize()?
                };
                faces.extend(iter::repeat_n(face, times));
                if rolls.len() * faces.len() > most {
                    return None;
                }
            }

            let longer = |roll: &Vec<i64>, face: &i64| [roll.as_slice(), &[*face]].concat();
            let pairs = rolls
                .iter()
                .flat_map(|roll| faces.iter().map(move |face| (roll, face)));
            rolls = pairs.map(|(roll, face)| longer(roll, face)).collect();
        }
        Some(rolls)
    }
}

impl Pool {
    /// Whether the dice are drawn with pips, as ordinary dice are, and not with numerals.
    pub fn has_pips(&self) -> bool {
        let die = self.faces.die();
        (die.lowest(), die.highest(), die.face_count()) == (1, 6, 6)
    }
}

impl Faces {
    pub fn is_weighted(&self) -> bool {
        match self {
            Self::Numbered(_) | Self::Fudge => false,
            Self::Listed(items) => items.iter().any(|item| item.weight.is_some()),
        }
    }
}

impl SumRange {
    /// Whether any number from `first` to `last` is in the event.
    pub fn overlaps(self, first: i64, last: i64) -> bool {
        self.intervals()
            .any(|(low, high)| low <= last && first <= high)
    }
}
