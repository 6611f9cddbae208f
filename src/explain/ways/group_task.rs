//! Which picks leave the rest of one group able to score what it has to.

use std::ops::RangeInclusive;

use num_integer::Integer;

use super::groups::WaysGroup;
use crate::dice::SumRange;

/// The highest dice of a group, which have no faces yet.
pub(super) struct GroupTask<'a> {
    group: &'a WaysGroup,
    dice: i64,
    /// How many of them score.
    kept: i64,
    /// How many are dropped before the first that scores.
    too_low: i64,
    least_score: i64,
    most_score: i64,
}

impl<'a> GroupTask<'a> {
    /// The dice must add one of `sums`. `None` if the group's multiplier divides none of them.
    pub fn new(group: &'a WaysGroup, dice: u64, sums: RangeInclusive<i64>) -> Option<Self> {
        let (least, most) = if group.multiplier > 0 {
            (*sums.start(), *sums.end())
        } else {
            (*sums.end(), *sums.start())
        };
        let task = Self {
            group,
            dice: dice as i64,
            kept: group.kept_of_highest(dice),
            too_low: group.too_low_of_highest(dice),
            least_score: Integer::div_ceil(&least, &group.multiplier),
            most_score: Integer::div_floor(&most, &group.multiplier),
        };

        let can_score = task.kept > 0 || task.allows(0..=0);
        (task.least_score <= task.most_score && can_score).then_some(task)
    }

    /// A smaller face falls short even if all the other dice show their highest.
    pub fn least_face(&self) -> i64 {
        let next_die_scores_its_face =
            self.group.success.is_none() && self.too_low == 0 && self.kept > 0;
        if !next_die_scores_its_face {
            return -SumRange::UNBOUNDED;
        }
        self.least_score - (self.kept - 1) * self.group.die.highest()
    }

    /// Whether the score is missed with this face and with every larger one.
    pub fn is_overshot_from(&self, face: i64) -> bool {
        let scores = self.group.scores_from(face);
        !scores.is_some_and(|each| self.allows(each.start() * self.kept..=each.end() * self.kept))
    }

    /// The most dice, up to `most`, that can show `face` while the others show larger faces.
    pub fn most_showing(&self, face: i64, most: u64) -> Option<u64> {
        let score = self.group.score(face);
        let Some(others) = self.group.scores_from(face + 1) else {
            let all = score * self.kept;
            return (most as i64 >= self.dice && self.allows(all..=all))
                .then_some(self.dice as u64);
        };
        let (least_other, most_other) = others.into_inner();

        // Each kept die on this face moves the ends of what can be scored by a fixed step.
        let mut most_kept = self.kept;
        if score < most_other {
            let slack = most_other * self.kept - self.least_score;
            most_kept = most_kept.min(Integer::div_floor(&slack, &(most_other - score)));
        }
        if score > least_other {
            let slack = self.most_score - least_other * self.kept;
            most_kept = most_kept.min(Integer::div_floor(&slack, &(score - least_other)));
        }

        let times = if most_kept == self.kept {
            self.dice
        } else {
            self.too_low + most_kept
        };
        let times = times.min(most as i64);

        let kept_here = (times - self.too_low).clamp(0, self.kept);
        let with_others = |each: i64| score * kept_here + each * (self.kept - kept_here);
        let is_in_reach = self.allows(with_others(least_other)..=with_others(most_other));
        (times > 0 && is_in_reach).then_some(times as u64)
    }

    fn allows(&self, scores: RangeInclusive<i64>) -> bool {
        *scores.start() <= self.most_score && self.least_score <= *scores.end()
    }
}
