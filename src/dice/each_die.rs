//! Dice taken one by one: what a roll of them shows, and every roll that there is.

use std::iter;

use num_traits::ToPrimitive;

use super::{Dice, Expression, Pool};

impl Dice {
    /// How many dice go into the sum.
    pub(crate) fn kept(&self) -> u64 {
        self.pools().iter().map(|(_, pool)| pool.kept()).sum()
    }

    /// Whether counts are weights, in that the rolls behind them are not equally likely.
    pub(crate) fn is_weighted(&self) -> bool {
        let is_weighted = |pool: &Pool| pool.reroll.is_some() || pool.faces.is_weighted();
        let waits = self.series().is_some_and(|it| it.rolls.is_none());
        waits || self.formula_varies() || self.pools().iter().any(|(_, pool)| is_weighted(pool))
    }

    /// The pool of each die in turn. There are none unless the dice are fixed.
    pub(crate) fn each_die(&self) -> impl Iterator<Item = &Pool> {
        let pools = self.pools().iter().filter(|_| self.has_fixed_dice());
        pools.flat_map(|(_, pool)| iter::repeat_n(pool, pool.count as usize))
    }

    /// The sum when fixed dice, in the order typed, have settled on `faces`. It may reorder them.
    pub(crate) fn sum_of(&self, mut faces: &mut [i64]) -> i64 {
        self.formula().of(&mut |leaf| match leaf {
            Expression::Pool(pool) => {
                let own_faces = faces.split_off_mut(..pool.count as usize);
                pool.score(own_faces.unwrap_or_default())
            }
            _ => 0,
        })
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
