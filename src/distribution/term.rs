//! Dice as the arithmetic sees them: rerolls folded into the weights, and brackets multiplied out.

use num_bigint::BigUint;
use num_integer::Integer;

use crate::dice::{Dice, Die, Pool, SumRange};

/// `multiplier` times the sum of `count` dice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Term {
    pub multiplier: i64,
    pub count: u64,
    pub die: Die,
    pub keep: Option<Kept>,
}

/// Only some of a term's dice are added.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Kept {
    pub number: u64,
    /// How many of the lowest dice are dropped, and how many of the highest.
    pub below: u64,
    pub above: u64,
    /// Dice are ranked by face and only then counted, so this cannot be folded into the die.
    pub success: Option<SumRange>,
}

/// Evenly spaced numbers that include every possible sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lattice {
    pub first: i64,
    pub last: i64,
    /// 0 where `first` is the only one.
    pub spacing: i64,
}

impl Kept {
    pub fn of(pool: &Pool) -> Self {
        let ranks = pool.kept_ranks();
        Self {
            number: pool.kept(),
            below: ranks.start,
            above: pool.count - ranks.end,
            success: pool.success.map(|test| test.event()),
        }
    }

    /// Whether it is the highest dice that are kept, where all those dropped lie at one end.
    pub fn is_highest(self) -> bool {
        self.above <= self.below
    }

    /// What a kept die that shows `face` adds to the sum.
    pub fn score_of(self, face: i64) -> i64 {
        self.success.map_or(face, |it| it.contains(face).into())
    }
}

impl Lattice {
    pub fn of(terms: &[Term]) -> Self {
        let mut whole = Self {
            first: 0,
            last: 0,
            spacing: 0,
        };

        for term in terms {
            let part = term.lattice();
            whole.first += part.first;
            whole.last += part.last;
            whole.spacing = whole.spacing.gcd(&part.spacing);
        }
        whole
    }

    pub fn len(self) -> u64 {
        let steps = (self.last - self.first) / self.spacing.max(1);
        steps as u64 + 1
    }
}

impl Term {
    /// The terms of `dice`, less any with no dice. Their formula must be linear, and its constant
    /// is left out.
    pub fn all(dice: &Dice) -> Vec<Self> {
        Self::of_pools(dice.pools())
    }

    pub(super) fn of_pools(pools: &[(i64, Pool)]) -> Vec<Self> {
        Self::joined(
            pools
                .iter()
                .map(|(multiplier, pool)| Self::of(*multiplier, pool)),
        )
    }

    /// The same dice, as if the face of each were simply added.
    pub fn faces_of(dice: &Dice) -> Vec<Self> {
        Self::joined(
            dice.pools()
                .iter()
                .map(|(_, pool)| Self::of(1, &pool.as_thrown())),
        )
    }

    pub(super) fn joined(all: impl Iterator<Item = Self>) -> Vec<Self> {
        let mut terms: Vec<Self> = Vec::new();
        for term in all.filter(|term| term.count > 0) {
            match terms.last_mut() {
                Some(last) if last.can_join(&term) => {
                    last.count = last.count.saturating_add(term.count);
                }
                _ => terms.push(term),
            }
        }
        terms
    }

    /// Whether the two are one term with more dice, so that `d6+d6` costs what `2d6` does.
    fn can_join(&self, other: &Self) -> bool {
        let both_add_all = self.keep.is_none() && other.keep.is_none();
        both_add_all && self.multiplier == other.multiplier && self.die == other.die
    }

    pub(super) fn of(multiplier: i64, pool: &Pool) -> Self {
        Self::with_die(multiplier, pool, pool.settled_die())
    }

    /// With the faces of `die` in the place of the pool's own.
    pub(super) fn with_die(multiplier: i64, pool: &Pool, die: Die) -> Self {
        let success = pool.success.map(|test| test.event());
        let mut term = Self {
            multiplier,
            count: pool.count,
            die,
            keep: None,
        };

        if multiplier == 0 {
            // The dice add nothing, but their rolls still count towards the total.
            term.multiplier = 1;
            term.die = term.die.times(0);
        } else if pool.kept() < pool.count {
            term.keep = Some(Kept::of(pool));
        } else if let Some(success) = success {
            term.die = term.die.counting(success);
        }
        term
    }

    /// How many dice are added.
    pub fn added(&self) -> u64 {
        match self.keep {
            Some(keep) => keep.number,
            None => self.count,
        }
    }

    /// What an added die contributes, before the multiplier.
    pub fn scores(&self) -> Die {
        match self.keep.and_then(|keep| keep.success) {
            Some(success) => self.die.counting(success),
            None => self.die.clone(),
        }
    }

    /// The weight of all rolls together.
    pub fn total(&self) -> BigUint {
        self.die.total().pow(self.count as u32)
    }

    /// How far from zero the term, or a step on the way to it, can get.
    pub fn reach(&self) -> f64 {
        let scores = self.scores();
        let largest = scores.lowest().abs().max(scores.highest().abs());
        largest as f64 * self.added() as f64 * self.multiplier.abs() as f64
    }

    /// The term's [`Self::reach`] must be within the limit on sums.
    pub fn lattice(&self) -> Lattice {
        let scores = self.scores();
        let added = self.added() as i64;
        let all_lowest = scores.lowest() * added * self.multiplier;
        let all_highest = scores.highest() * added * self.multiplier;

        // A negative multiplier turns the two around.
        Lattice {
            first: all_lowest.min(all_highest),
            last: all_lowest.max(all_highest),
            spacing: scores.spacing() * self.multiplier.abs(),
        }
    }
}
