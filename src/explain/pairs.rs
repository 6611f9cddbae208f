//! The grid of all pairs for two dice.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::dice::{Dice, Die, Faces};

/// A face that is listed twice gets two rows, up to this many rows in all.
const MOST_REPEATED_FACES: u64 = 100;

/// The faces along one side of the grid.
pub(crate) struct GridSide {
    die: Die,
    /// Whether a face has a place for each unit of its weight, so that all places are equally likely.
    pub repeats: bool,
}

/// What heads a row or a column of the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GridFace<'a> {
    pub face: i64,
    /// `None` where all places weigh the same.
    pub weight: Option<&'a BigUint>,
}

impl GridSide {
    fn places(&self, weight: &BigUint) -> u64 {
        if self.repeats {
            weight.to_u64().unwrap_or(1)
        } else {
            1
        }
    }

    pub fn len(&self) -> u64 {
        self.die
            .runs()
            .iter()
            .map(|run| run.len() * self.places(&run.weight))
            .sum()
    }

    /// The face at a place, and its weight unless all places weigh the same.
    pub fn face(&self, mut place: u64) -> GridFace<'_> {
        for run in self.die.runs() {
            let each = self.places(&run.weight);
            if place < run.len() * each {
                return GridFace {
                    face: run.first + (place / each) as i64,
                    weight: (!self.repeats).then_some(&run.weight),
                };
            }
            place -= run.len() * each;
        }
        GridFace {
            face: self.die.highest(),
            weight: None,
        }
    }
}

/// The rows and the columns, if exactly two dice are thrown.
pub(crate) fn sides(dice: &Dice) -> Option<[GridSide; 2]> {
    let sides = dice.each_die().take(3).map(|pool| {
        let die = pool.settled_die();
        let plain = die.total() == die.face_count().into();
        let listed = matches!(pool.faces, Faces::Listed(_))
            && !pool.faces.is_weighted()
            && pool.reroll.is_none();
        GridSide {
            repeats: plain || listed && die.total() <= MOST_REPEATED_FACES.into(),
            die,
        }
    });
    sides.collect::<Vec<_>>().try_into().ok()
}
