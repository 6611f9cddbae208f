//! The faces along one side of a grid. A *place* is one of its rows, or one of its columns.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::dice::{Die, FaceLook, Pool, Run};
use crate::number::digits::abbreviated;

/// A face that is listed twice gets two rows, up to this many rows in all.
const MOST_REPEATED_FACES: u64 = 100;
const MOST_DIGITS_IN_A_WEIGHT: usize = 6;

pub(crate) struct GridSide<'a> {
    pub pool: &'a Pool,
    pub(super) die: Die,
    /// Whether a face has a place for each unit of its weight, so that all are equally likely.
    pub repeats: bool,
}

pub(super) fn weight_in_brief(weight: &BigUint) -> String {
    abbreviated(weight, MOST_DIGITS_IN_A_WEIGHT)
}

impl<'a> GridSide<'a> {
    pub fn of(pool: &'a Pool) -> Self {
        let die = pool.settled_die();
        let each_face_once = die.total() == die.face_count().into();
        let weights_are_repeats = !pool.faces.listed().is_empty() && !pool.is_weighted();
        let has_few_repeats = weights_are_repeats && die.total() <= MOST_REPEATED_FACES.into();
        let repeats = each_face_once || has_few_repeats;
        Self { pool, die, repeats }
    }

    /// How many places there are.
    pub fn len(&self) -> u64 {
        let runs = self.die.runs().iter();
        runs.map(|run| run.len() * self.places_per_face(run)).sum()
    }

    pub fn face(&self, place: u64) -> i64 {
        self.run_at(place)
            .map_or(self.die.highest(), |(_, face)| face)
    }

    /// `None` where all places weigh the same.
    pub fn weight(&self, place: u64) -> Option<&BigUint> {
        Some(&self.run_at(place).filter(|_| !self.repeats)?.0.weight)
    }

    pub fn look(&self, place: u64) -> FaceLook {
        self.pool.look_of(self.face(place))
    }

    /// `3` or `H`, and `3:2` where it weighs 2.
    pub fn heading(&self, place: u64) -> String {
        let label = self.look(place).label;
        match self.weight(place) {
            Some(weight) => format!("{label}:{}", weight_in_brief(weight)),
            None => label,
        }
    }

    fn run_at(&self, mut place: u64) -> Option<(&Run, i64)> {
        for run in self.die.runs() {
            let per_face = self.places_per_face(run);
            match place.checked_sub(run.len() * per_face) {
                Some(beyond) => place = beyond,
                None => return Some((run, run.first + (place / per_face) as i64)),
            }
        }
        None
    }

    fn places_per_face(&self, run: &Run) -> u64 {
        run.weight.to_u64().filter(|_| self.repeats).unwrap_or(1)
    }
}
