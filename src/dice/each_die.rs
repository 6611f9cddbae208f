//! Dice taken one by one: what a roll of them shows, and every roll that there is.

use std::iter;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::{Dice, Expression, Pool};

impl Dice {
    /// How many dice go into the sum.
    pub(crate) fn kept(&self) -> u64 {
        self.pools().iter().map(|(_, pool)| pool.kept()).sum()
    }

    /// Whether counts are weights, in that the rolls behind them are not equally likely.
    pub(crate) fn is_weighted(&self) -> bool {
        let waits = self.series().is_some_and(|it| it.rolls.is_none());
        waits || self.formula_varies() || self.pools().iter().any(|(_, pool)| pool.is_weighted())
    }

    /// The pool of each die in turn. There are none unless the dice are fixed.
    pub(crate) fn each_die(&self) -> impl Iterator<Item = &Pool> {
        let pools = self.pools().iter().filter(|_| self.has_fixed_dice());
        pools.flat_map(|(_, pool)| iter::repeat_n(pool, pool.count as usize))
    }

    /// The sum when fixed dice or two stages, in the order typed, have settled on `faces`. It may reorder them.
    pub(crate) fn sum_of(&self, mut faces: &mut [i64]) -> i64 {
        let stages = self.formula().stages_after(faces.first());
        let mut score = |leaf: &Expression| match leaf {
            Expression::Pool(pool) => {
                let own_faces = faces.split_off_mut(..pool.count as usize);
                pool.score(own_faces.unwrap_or_default())
            }
            _ => 0,
        };
        stages.iter().map(|it| it.of(&mut score)).sum()
    }

    /// The faces of each roll in turn, if there are at most `most` rolls. A face that is listed
    /// twice comes twice.
    pub(crate) fn every_roll(&self, most: usize) -> Option<Vec<Vec<i64>>> {
        if self.count() > u64::from(most.ilog2()) || !self.has_fixed_dice() {
            return None;
        }

        // Each roll is first the place of its face on each die.
        let mut rolls: Vec<Vec<usize>> = vec![Vec::new()];
        let mut each_die = Vec::new();
        for (_, pool) in self.pools() {
            let faces = pool.places(self.is_weighted(), most)?;
            for drawn in 0..pool.count as usize {
                let is_left = |roll: &[usize], place: &usize| {
                    !pool.stays_out || !roll[roll.len() - drawn..].contains(place)
                };
                let longer = |roll: &Vec<usize>| {
                    let places = (0..faces.len()).filter(|it| is_left(roll, it));
                    Vec::from_iter(places.map(|it| [roll, &[it][..]].concat()))
                };
                rolls = rolls.iter().flat_map(longer).take(most + 1).collect();
                (rolls.len() <= most).then_some(())?;
                each_die.push(faces.clone());
            }
        }
        let faces = |roll: &Vec<usize>| {
            roll.iter()
                .zip(&each_die)
                .map(|(place, faces)| faces[*place])
                .collect()
        };
        Some(rolls.iter().map(faces).collect())
    }
}

impl Pool {
    /// Its faces, each as often as it weighs unless `each_once`. `None` if that is over `most`.
    fn places(&self, each_once: bool, most: usize) -> Option<Vec<i64>> {
        let die = self.settled_die();
        let times = |weight: &BigUint| {
            if each_once {
                1
            } else {
                weight.to_usize().unwrap_or(usize::MAX)
            }
        };
        let faces = die
            .faces()
            .flat_map(|(face, weight)| iter::repeat_n(face, times(weight)));
        Some(Vec::from_iter(faces.take(most + 1))).filter(|it| it.len() <= most)
    }

    /// Whether the dice are drawn with pips, as ordinary dice are, and not with numerals.
    pub fn has_pips(&self) -> bool {
        let die = self.faces.die();
        self.is_a_numbered_die() && (die.lowest(), die.highest(), die.face_count()) == (1, 6, 6)
    }

    /// What these settled faces add to the sum. It may reorder them.
    pub fn score(&self, faces: &mut [i64]) -> i64 {
        let kept = self.kept_faces(faces);

        if let Some(test) = self.success {
            let success = test.event();
            let successes = kept.iter().filter(|&&face| success.contains(face));
            return successes.count() as i64;
        }

        // Only a pool that is multiplied by 0 can overflow.
        kept.iter().copied().fold(0, i64::wrapping_add)
    }

    /// Moves the faces that are kept together, and returns them.
    fn kept_faces<'a>(&self, faces: &'a mut [i64]) -> &'a [i64] {
        if self.kept() as usize >= faces.len() {
            return faces;
        }

        let ranks = self.kept_ranks();
        let (start, end) = (ranks.start as usize, ranks.end as usize);
        if end < faces.len() {
            faces.select_nth_unstable(end);
        }
        if start > 0 {
            faces[..end].select_nth_unstable(start);
        }
        &faces[start..end]
    }
}
