//! Which dice are thrown, and what their faces add up to.

use std::iter;

use super::{Dice, Formula, Part, Pool};

impl Dice {
    /// The pool of each die in turn. There are none unless the dice are fixed.
    pub(crate) fn each_die(&self) -> impl Iterator<Item = &Pool> {
        let pools = if self.has_fixed_dice() {
            self.pools()
        } else {
            &[]
        };
        pools
            .iter()
            .flat_map(|(_, pool)| iter::repeat_n(pool, pool.count as usize))
    }

    /// The sum when fixed dice, in the order typed, have settled on `faces`. It may reorder them.
    pub(crate) fn sum_of(&self, mut faces: &mut [i64]) -> i64 {
        self.formula().take_sum(&mut faces)
    }
}

impl Formula {
    /// Takes its own faces off the front of `faces`.
    fn take_sum(&self, faces: &mut &mut [i64]) -> i64 {
        let mut sum = self.constant;
        for (multiplier, part) in &self.parts {
            let score = match part {
                Part::Pool(pool) | Part::RolledCount(_, pool) => {
                    let own_faces = faces.split_off_mut(..pool.count as usize);
                    pool.score(own_faces.unwrap_or_default())
                }
                Part::Call(function, arguments) => {
                    function.of(arguments.iter().map(|it| it.take_sum(faces)))
                }
            };
            sum += multiplier * score;
        }
        sum
    }
}

impl Pool {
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
