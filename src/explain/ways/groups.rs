//! Dice as the search for combinations sees them: groups of like dice, and how each group scores.

use std::ops::{Range, RangeInclusive};

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::Combination;
use crate::dice::{Dice, Die, Pool, SumRange};
use crate::error::Result;
use crate::explain::Addends;
use crate::explain::addends::{check_is_a_sum, check_number_of_dice};
use crate::number::factorial_ratio;

/// Dice whose order does not matter to the sum.
#[derive(Clone, Debug)]
pub(crate) struct WaysGroup {
    pub count: u64,
    pub die: Die,
    /// Of the group's score. Never 0.
    pub(super) multiplier: i64,
    /// The faces that score 1, where the others score 0. Without it a face scores itself.
    pub(super) success: Option<SumRange>,
    /// The places of the dice that score, with the dice in ascending order.
    pub(super) kept: Range<u64>,
    /// Whether a face weighs one less after each time that it is drawn.
    stays_out: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct WaysDice {
    /// None is empty.
    pub groups: Vec<WaysGroup>,
    pub constant: i64,
}

impl WaysDice {
    /// With the faces that lie on the table, and the dice in the order typed.
    pub fn as_thrown(dice: &Dice) -> Result<Self> {
        check_is_a_sum(dice)?;
        check_number_of_dice(dice)?;

        let mut groups: Vec<WaysGroup> = Vec::new();
        for (multiplier, pool) in dice.pools().iter().filter(|(_, pool)| pool.count > 0) {
            let group = WaysGroup::of_pool(*multiplier, pool);
            match groups.last_mut() {
                Some(last) if last.can_join(&group) => {
                    last.count += group.count;
                    last.kept = 0..last.count;
                }
                _ => groups.push(group),
            }
        }

        let constant = dice.constant();
        Ok(Self { groups, constant })
    }

    /// With each face as what its die adds to the sum.
    pub fn as_added(addends: &Addends) -> Self {
        let groups = addends.groups.iter().map(|group| WaysGroup {
            count: group.count,
            die: group.die.clone(),
            multiplier: 1,
            success: None,
            kept: 0..group.count,
            stays_out: false,
        });
        Self {
            groups: groups.collect(),
            constant: addends.constant,
        }
    }

    /// Whether any die is subtracted or multiplied, so that its face alone would mislead.
    pub fn is_multiplied(&self) -> bool {
        self.groups.iter().any(|group| group.multiplier != 1)
    }

    /// The same way, with the face of each such die as what it adds.
    pub fn multiplied_out(&self, way: &Combination) -> Combination {
        let mut way = way.clone();
        for pick in &mut way.picks {
            let group = &self.groups[pick.group];
            if group.success.is_none() {
                pick.face *= group.multiplier;
            }
        }
        way
    }

    /// How many dice there are.
    pub fn count(&self) -> u64 {
        self.groups.iter().map(|group| group.count).sum()
    }
}

impl WaysGroup {
    fn of_pool(multiplier: i64, pool: &Pool) -> Self {
        let mut group = Self {
            count: pool.count,
            die: pool.settled_die(),
            multiplier,
            success: pool.success.map(|test| test.event()),
            kept: pool.kept_ranks(),
            stays_out: pool.stays_out,
        };

        // Dice that are multiplied by 0 are dice of which none is kept.
        if multiplier == 0 {
            group.multiplier = 1;
            group.kept = 0..0;
        }
        group
    }

    fn can_join(&self, other: &Self) -> bool {
        let is_plain = |group: &Self| group.kept == (0..group.count) && !group.stays_out;
        let score_alike = self.multiplier == other.multiplier && self.success == other.success;
        is_plain(self) && is_plain(other) && score_alike && self.die == other.die
    }

    /// How many dice can show a face.
    pub(super) fn most_showing(&self, face: i64) -> u64 {
        let held = self.die.face_from(face).filter(|_| self.stays_out);
        held.and_then(|it| it.1.to_u64()).unwrap_or(u64::MAX)
    }

    /// The ways for a face to come up again, from the first of these times to the last.
    pub(super) fn weight_of(&self, face: i64, times: Range<u64>) -> BigUint {
        let held = self.most_showing(face);
        match self.die.face_from(face) {
            _ if self.stays_out => factorial_ratio(held - times.start, held - times.end),
            Some((_, weight)) => weight.pow((times.end - times.start) as u32),
            None => 1u32.into(),
        }
    }

    /// How many dice score, of the highest `dice`.
    pub(super) fn kept_of_highest(&self, dice: u64) -> i64 {
        let first = self.kept.start.max(self.count - dice);
        self.kept.end.saturating_sub(first) as i64
    }

    /// How many of the highest `dice` are dropped for being too low.
    pub(super) fn too_low_of_highest(&self, dice: u64) -> i64 {
        self.kept.start.saturating_sub(self.count - dice) as i64
    }

    pub(super) fn score(&self, face: i64) -> i64 {
        match self.success {
            Some(success) => success.contains(face).into(),
            None => face,
        }
    }

    /// The least and the most that a die can score with this face or a larger one.
    pub(super) fn scores_from(&self, least_face: i64) -> Option<RangeInclusive<i64>> {
        let (lowest, _) = self.die.face_from(least_face)?;
        let highest = self.die.highest();
        let Some(success) = self.success else {
            return Some(lowest..=highest);
        };

        let can_fail = success.complement().overlaps(lowest, highest);
        let can_succeed = success.overlaps(lowest, highest);
        Some(i64::from(!can_fail)..=i64::from(can_succeed))
    }

    /// The least and the most that the whole group can add to the sum.
    pub(super) fn reach(&self) -> RangeInclusive<i64> {
        let scores = self.scores_from(self.die.lowest()).unwrap_or(0..=0);
        let kept = self.kept_of_highest(self.count);
        let one_end = scores.start() * kept * self.multiplier;
        let other_end = scores.end() * kept * self.multiplier;
        one_end.min(other_end)..=one_end.max(other_end)
    }

    /// The next number after `face` that scores differently.
    pub(super) fn next_score_after(&self, face: i64) -> i64 {
        let Some(success) = self.success else {
            return face + 1;
        };
        let borders = [success.low, success.high + 1];
        let next_border = borders.into_iter().find(|border| *border > face);
        next_border.unwrap_or(SumRange::UNBOUNDED)
    }
}
