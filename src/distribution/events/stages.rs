//! The order in which the dice are taken.
//!
//! Most go one at a time. Dice that are ranked against each other cannot, nor can any if the
//! question is how many are alike. Those go one face at a time.

use std::collections::BTreeMap;
use std::ops::Range;

use num_bigint::BigUint;

use super::key::Needs;
use crate::dice::{Dice, Die, Fact, Pool, Run, SumRange};

pub(super) enum DiceStage {
    DieByDie(Group),
    FaceByFace(Vec<Group>),
}

/// Dice that the question cannot tell apart. A die that it names is a group of its own.
#[derive(Clone, Debug)]
pub(super) struct Group {
    pub count: u64,
    pub die: Die,
    /// That of a named die.
    pub place: Option<u64>,
    /// 0 where the sum is not needed.
    multiplier: i64,
    success: Option<SumRange>,
    /// `None` if all of the pool's dice are added.
    pub ranking: Option<Ranking>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Ranking {
    /// The groups of one pool are ranked together.
    pub pool: usize,
    /// The ranks that are added, counted from the lowest die.
    pub kept: Range<u64>,
}

/// Faces that all do the same to a key.
pub(super) struct FaceClass {
    pub effects: Vec<i64>,
    /// What they add to the sum.
    pub scores: Die,
}

impl Group {
    /// What a die that is kept adds to the sum.
    pub fn score_of(&self, face: i64) -> i64 {
        let score = self.success.map_or(face, |it| it.contains(face).into());
        self.multiplier * score
    }

    pub fn classes(&self, needs: &Needs) -> Vec<FaceClass> {
        let mut by_effects = BTreeMap::<Vec<i64>, Vec<Run>>::new();
        for (face, weight) in self.die.faces() {
            let score = self.score_of(face);
            let runs = by_effects.entry(needs.effects_of(face, self.place));
            runs.or_default()
                .push(Run::new(score, score, weight.clone()));
        }

        let class = |(effects, runs)| FaceClass {
            effects,
            scores: Die::from_runs(runs),
        };
        by_effects.into_iter().map(class).collect()
    }

    pub fn weight_of(&self, face: i64) -> Option<&BigUint> {
        let (next_face, weight) = self.die.face_from(face)?;
        (next_face == face).then_some(weight)
    }

    /// So that `d6+d6` costs what `2d6` does.
    fn can_join(&self, other: &Self) -> bool {
        self.place.or(other.place).is_none()
            && self.ranking == other.ranking
            && self.die == other.die
            && self.multiplier == other.multiplier
            && self.success == other.success
    }
}

impl DiceStage {
    pub fn all(dice: &Dice, needs: &Needs) -> Vec<Self> {
        let groups = groups(dice, needs);
        let mut stages = Vec::new();
        for ranked_together in groups.chunk_by(|one, next| one.ranking == next.ranking) {
            if ranked_together[0].ranking.is_some() {
                stages.push(Self::FaceByFace(ranked_together.to_vec()));
            } else {
                stages.extend(ranked_together.iter().cloned().map(Self::DieByDie));
            }
        }
        stages
    }

    /// Dice of different pools can be alike too, so they all go together.
    pub fn all_at_once(dice: &Dice, needs: &Needs) -> Vec<Self> {
        vec![Self::FaceByFace(groups(dice, needs))]
    }

    pub fn groups(&self) -> &[Group] {
        match self {
            Self::DieByDie(group) => std::slice::from_ref(group),
            Self::FaceByFace(groups) => groups,
        }
    }
}

fn groups(dice: &Dice, needs: &Needs) -> Vec<Group> {
    let mut groups: Vec<Group> = Vec::new();
    let mut dice_before = 0;

    for (index, (multiplier, pool)) in dice.pools().iter().enumerate() {
        let multiplier = if needs.sum { *multiplier } else { 0 };
        let mut unnamed = Group {
            count: pool.count,
            die: pool.settled_die(),
            place: None,
            multiplier,
            success: pool.success.map(|test| test.event()),
            ranking: ranking(index, pool).filter(|_| multiplier != 0),
        };

        let places = dice_before + 1..=dice_before + pool.count;
        dice_before += pool.count;
        for slot in &needs.slots {
            if let Fact::Die(place) = slot.fact
                && places.contains(&place)
            {
                unnamed.count -= 1;
                groups.push(Group {
                    count: 1,
                    place: Some(place),
                    ..unnamed.clone()
                });
            }
        }

        match groups.last_mut() {
            _ if unnamed.count == 0 => {}
            Some(last) if last.can_join(&unnamed) => last.count += unnamed.count,
            _ => groups.push(unnamed),
        }
    }
    groups
}

fn ranking(index: usize, pool: &Pool) -> Option<Ranking> {
    let kept = pool.kept_ranks();
    (pool.kept() < pool.count).then_some(Ranking { pool: index, kept })
}
