//! Dice as the arithmetic sees them: rerolls folded into the weights, and multiples multiplied out.

use num_bigint::BigUint;
use num_integer::Integer;

use crate::dice::{Dice, Die, Event, Pool};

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
    pub highest: bool,
    /// Dice are ranked by face and only then counted, so this test cannot be folded into the die.
    pub success: Option<Event>,
}

/// Evenly spaced numbers that include every possible sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lattice {
    pub first: i64,
    pub last: i64,
    /// 0 where `first` is the only one.
    pub spacing: i64,
}

impl Lattice {
    pub fn of(terms: &[Term]) -> Self {
        terms.iter().map(Term::lattice).fold(
            Self {
                first: 0,
                last: 0,
                spacing: 0,
            },
            |sum, other| Self {
                first: sum.first + other.first,
                last: sum.last + other.last,
                spacing: sum.spacing.gcd(&other.spacing),
            },
        )
    }

    pub fn len(self) -> u64 {
        ((self.last - self.first) / self.spacing.max(1)) as u64 + 1
    }
}

impl Term {
    /// The terms of `dice`, less any with no dice. Their constant is left out.
    pub fn all(dice: &Dice) -> Vec<Self> {
        let mut terms: Vec<Self> = Vec::new();
        for (multiplier, pool) in dice.pools().iter().filter(|(_, pool)| pool.count > 0) {
            let term = Self::of(*multiplier, pool);
            // `d6+d6` costs what `2d6` does.
            match terms.last_mut().filter(|last| {
                term.keep.is_none()
                    && (last.multiplier, &last.die, last.keep) == (term.multiplier, &term.die, None)
            }) {
                Some(last) => last.count = last.count.saturating_add(term.count),
                None => terms.push(term),
            }
        }
        terms
    }

    fn of(multiplier: i64, pool: &Pool) -> Self {
        let (die, count, success) = (
            pool.settled_die(),
            pool.count,
            pool.success.map(|test| test.event()),
        );
        if multiplier == 0 {
            return Self {
                multiplier: 1,
                count,
                die: die.times(0),
                keep: None,
            };
        }
        if pool.kept() < count {
            let keep = Some(Kept {
                number: pool.kept(),
                highest: pool.keeps_highest(),
                success,
            });
            return Self {
                multiplier,
                count,
                die,
                keep,
            };
        }
        Self {
            multiplier,
            count,
            die: success.map_or_else(|| die.clone(), |event| die.counting(event)),
            keep: None,
        }
    }

    /// How many dice are added.
    pub fn added(&self) -> u64 {
        self.keep.map_or(self.count, |keep| keep.number)
    }

    /// What an added die contributes, before the multiplier.
    pub fn scores(&self) -> Die {
        self.keep
            .and_then(|keep| keep.success)
            .map_or_else(|| self.die.clone(), |event| self.die.counting(event))
    }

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
        let [one, other] = [scores.lowest(), scores.highest()]
            .map(|face| face * self.added() as i64 * self.multiplier);
        Lattice {
            first: one.min(other),
            last: one.max(other),
            spacing: scores.spacing() * self.multiplier.abs(),
        }
    }
}
