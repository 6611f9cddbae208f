//! Solves the linear system of some states and the chances of moving between them.
//!
//! The states are taken out one by one, and whatever led to one leads on to where that did. Most need
//! only pass their chance on, since few lie on a cycle.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Add, Mul};

use num_bigint::BigUint;

use crate::error::Result;
use crate::number::{Fraction, log2, ratio_to_f64};

/// From each state, the chance of each next one. An ending has none.
pub(super) type Moves<R> = Vec<BTreeMap<usize, R>>;

/// A number that is never negative.
pub(super) trait Ratio: Clone + Add<Output = Self> + Mul<Output = Self> {
    fn of(part: &BigUint, whole: &BigUint) -> Self;
    fn inverse(self) -> Self;
}

/// It stands in for a fraction, to find how large that is and what it would cost.
#[derive(Clone, Copy)]
pub(super) struct Rough {
    pub value: f64,
    /// About the length of its denominator.
    pub bits: f64,
}

/// A state as it was when it was taken out.
pub(super) struct Removed<R> {
    pub state: usize,
    /// How often it is visited before it is left, unless that is just once.
    visits: Option<R>,
    pub onward: BTreeMap<usize, R>,
    inward: Vec<(usize, R)>,
}

impl<R> Removed<R> {
    /// How many products it took.
    pub fn work(&self) -> usize {
        self.onward.len() * (self.inward.len() + 1)
    }
}

/// Every state must lead to an ending.
pub(super) fn eliminate<R: Ratio>(
    mut moves: Moves<R>,
    mut each: impl FnMut(Removed<R>) -> Result<()>,
) -> Result<()> {
    let mut comes_from = vec![BTreeSet::new(); moves.len()];
    for (from, moves) in moves.iter().enumerate() {
        for to in moves.keys().filter(|to| **to != from) {
            comes_from[*to].insert(from);
        }
    }

    // Those that nothing else leads to go first. On a cycle there are none.
    let (mut free, mut any) = (vec![0], 0..moves.len());
    while let Some(state) = free.pop().or_else(|| any.next()) {
        let mut onward = std::mem::take(&mut moves[state]);
        if onward.is_empty() {
            continue;
        }
        let leaving = onward
            .remove(&state)
            .and_then(|_| onward.values().cloned().reduce(R::add));
        let visits = leaving.map(R::inverse);
        if let Some(visits) = &visits {
            onward
                .values_mut()
                .for_each(|it| *it = it.clone() * visits.clone());
        }

        let sources = std::mem::take(&mut comes_from[state]).into_iter();
        let inward = Vec::from_iter(sources.filter_map(|it| Some((it, moves[it].remove(&state)?))));
        for (to, chance) in &onward {
            for (from, first) in &inward {
                let through = first.clone() * chance.clone();
                let all = moves[*from].remove(to).into_iter().fold(through, R::add);
                moves[*from].insert(*to, all);
                comes_from[*to].extend((from != to).then_some(*from));
            }
            comes_from[*to].remove(&state);
            free.extend(comes_from[*to].is_empty().then_some(*to));
        }
        each(Removed {
            state,
            visits,
            onward,
            inward,
        })?;
    }
    Ok(())
}

/// From each state: the mean of all that is earned until the end, where each visit to a state, and
/// reaching an ending, earns what `earned` has for it.
pub(super) fn mean_earnings<R: Ratio>(
    removed: &[Removed<R>],
    mut earned: Vec<R>,
    mut check: impl FnMut() -> Result<()>,
) -> Result<Vec<R>> {
    for Removed {
        state,
        visits,
        inward,
        ..
    } in removed
    {
        earned[*state] = visits.iter().cloned().fold(earned[*state].clone(), R::mul);
        for (from, chance) in inward {
            earned[*from] = earned[*from].clone() + chance.clone() * earned[*state].clone();
        }
        check()?;
    }
    for Removed { state, onward, .. } in removed.iter().rev() {
        let later = onward
            .iter()
            .map(|(to, chance)| chance.clone() * earned[*to].clone());
        earned[*state] = later.fold(earned[*state].clone(), R::add);
        check()?;
    }
    Ok(earned)
}

impl Ratio for Fraction {
    fn of(part: &BigUint, whole: &BigUint) -> Self {
        Self::new(part.clone(), whole.clone())
    }

    fn inverse(self) -> Self {
        Self::of(self.denominator(), self.magnitude())
    }
}

impl Ratio for Rough {
    fn of(part: &BigUint, whole: &BigUint) -> Self {
        let (value, bits) = (ratio_to_f64(part, whole), log2(whole));
        Self { value, bits }
    }

    fn inverse(self) -> Self {
        let value = self.value.recip();
        Self { value, ..self }
    }
}

impl Add for Rough {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let (value, bits) = (self.value + other.value, self.bits.max(other.bits));
        Self { value, bits }
    }
}

impl Mul for Rough {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let (value, bits) = (self.value * other.value, self.bits + other.bits);
        Self { value, bits }
    }
}
