//! The exact means of a chain, and the chances of its finishes.

use num_bigint::BigUint;
use num_traits::One;
use rustc_hash::FxHashMap;

use super::{Chain, ChainState, MOST_MOVES};
use crate::dice::Resolution;
use crate::distribution::Moments;
use crate::distribution::cost::{Cost, NANOSECOND, limbs, listed_bytes};
use crate::distribution::plan::Plan;
use crate::distribution::walk::absorption::Graph;
use crate::distribution::walk::elimination::{
    Moves, Ratio, Removed, Rough, eliminate, mean_earnings,
};
use crate::error::{Error, Result};
use crate::number::{Fraction, log2};
use crate::progress::Progress;
use crate::text::grouped;

/// Even with floats in the place of fractions, more would take too long to refuse.
const MOST_PRODUCTS: usize = 1_500_000;

fn chances<R: Ratio>(states: &[ChainState]) -> Moves<R> {
    let of_state = |state: &ChainState| {
        let total = state.total();
        let chance = |(to, weight): (&usize, _)| (*to, R::of(weight, &total));
        state.moves.iter().map(chance).collect()
    };
    states.iter().map(of_state).collect()
}

fn removed<R: Ratio>(states: &[ChainState], progress: &Progress) -> Result<Vec<Removed<R>>> {
    let (mut all, mut products) = (Vec::new(), 0);
    eliminate(chances(states), |removed| {
        products += removed.work();
        all.push(removed);
        if products > MOST_PRODUCTS {
            let limit = grouped(MOST_PRODUCTS);
            return Err(Error::limit(format!("{limit} steps in solving a wait")));
        }
        progress.check()
    })?;
    Ok(all)
}

/// 1 for each state that is `wanted`, and 0 for the others.
fn marking<R: Ratio>(states: &[ChainState], wanted: impl Fn(usize) -> bool) -> Vec<R> {
    let mark = |state| R::of(&wanted(state).into(), &BigUint::one());
    (0..states.len()).map(mark).collect()
}

fn waits<R: Ratio>(
    states: &[ChainState],
    removed: &[Removed<R>],
    progress: &Progress,
) -> Result<Vec<R>> {
    let one_each = marking(states, |it| !states[it].moves.is_empty());
    mean_earnings(removed, one_each, || progress.check())
}

/// What it costs to solve for one number of each state, and the mean number of rolls from the start.
fn survey(states: &[ChainState]) -> Result<(Cost, f64)> {
    let removed = removed::<Rough>(states, &Progress::default())?;
    let wait = waits(states, &removed, &Progress::default())?[Chain::START];
    // By Cramer's rule, no denominator is longer than this.
    let most_bits = states.len() as f64 * log2(&states[Chain::START].total());
    let (bits, products) = (
        wait.bits.min(most_bits),
        removed.iter().map(Removed::work).sum::<usize>(),
    );
    let cost = Cost {
        seconds: products as f64 * (3000.0 + 4.0 * limbs(bits).powi(2)) * NANOSECOND,
        bytes: listed_bytes(2.0 * products as f64, bits),
        sums: 2.0,
        bits,
    };
    Ok((cost, wait.value))
}

/// The counts of the `endings`, each of which is a state with its value.
fn plan(states: &[ChainState], endings: Vec<(usize, i64)>) -> Result<Plan> {
    let (cost, moves) = (survey(states)?.0, chances(states));
    Ok(Plan::new(cost, move |progress| {
        Graph { moves, endings }.solved(progress)
    }))
}

impl Chain {
    pub(in crate::distribution) fn rough_mean_rolls(&self) -> Result<f64> {
        Ok(survey(&self.states)?.1)
    }

    /// The variance has fractions of twice the length.
    pub(in crate::distribution) fn cost_of_moments(&self) -> Result<Cost> {
        let mut cost = survey(&self.states)?.0;
        cost.seconds *= 5.0;
        Ok(cost)
    }

    /// Of the wait. With `m` for the mean from a state, each roll from it adds `2m - 1` to the square.
    pub(in crate::distribution) fn moments(&self, progress: &Progress) -> Result<Moments> {
        let removed = removed::<Fraction>(&self.states, progress)?;
        let means = waits(&self.states, &removed, progress)?;
        let added = |mean: &Fraction| match mean.is_zero() {
            true => mean.clone(),
            false => mean.clone() * Fraction::whole(2) - Fraction::whole(1),
        };
        let squares = mean_earnings(&removed, means.iter().map(added).collect(), || {
            progress.check()
        })?;
        let [mean, square] = [means, squares].map(|mut it| it.swap_remove(Self::START));
        Ok(Moments::from_mean_square(mean, square))
    }

    /// From each state: the chance to win a race, or the mean of the rest of a wait.
    pub fn prospects(&self, progress: &Progress) -> Result<Vec<Fraction>> {
        let removed = removed(&self.states, progress)?;
        match self.is_race {
            true => mean_earnings(
                &removed,
                marking(&self.states, |it| it == Self::WON),
                || progress.check(),
            ),
            false => waits(&self.states, &removed, progress),
        }
    }

    pub(super) fn plan_of_race(&self) -> Result<Plan> {
        let is_reached = |finish: &(usize, i64)| {
            self.states
                .iter()
                .any(|it| it.moves.contains_key(&finish.0))
        };
        plan(
            &self.states,
            [(Self::WON, 1), (Self::LOST, 0)]
                .into_iter()
                .filter(is_reached)
                .collect(),
        )
    }

    /// For a question such as whether the wait is odd: each state also knows the stand-in of its rolls.
    pub(super) fn plan_by_remainders(&self, wanted: Resolution) -> Result<Plan> {
        let mut keys = vec![(Self::START, 0)];
        let mut indices = FxHashMap::from_iter([(keys[0], 0)]);
        let (mut states, mut endings, mut moves) = (Vec::new(), Vec::new(), 0);
        while let Some(&(own, rolls)) = keys.get(states.len()) {
            endings.extend((own == Self::WON).then_some((states.len(), rolls)));
            let mut state = ChainState::default();
            for (to, weight) in &self.states[own].moves {
                let index = indices
                    .entry((*to, wanted.capped(rolls + 1)))
                    .or_insert_with_key(|key| {
                        keys.push(*key);
                        keys.len() - 1
                    });
                state.moves.insert(*index, weight.clone());
            }
            moves += state.moves.len();
            states.push(state);
            if moves > MOST_MOVES {
                return Err(Error::limit(format!(
                    "{} moves for the remainder of a wait",
                    grouped(MOST_MOVES)
                )));
            }
        }
        plan(&states, endings)
    }
}
