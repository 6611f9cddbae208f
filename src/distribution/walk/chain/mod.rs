//! A wait or a race: the states of the walk for one die after another, until a rule stops it.
//!
//! Here they are found. `solving` gives their means and a race's chances, with nothing cut off.
//! `waits` steps through the rolls, for the chance of each wait.

mod solving;
mod waits;

use std::collections::BTreeMap;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

pub(in crate::distribution) use waits::RoughWaits;

use super::layers::{Stride, layers};
use super::state::StateLayout;
use crate::dice::{Expression, Faces, Pool, Series, Span};
use crate::distribution::Counts;
use crate::distribution::variable::Variable;
use crate::error::{Error, Result};
use crate::text::grouped;

/// From one state to another. Finding so many takes a tenth of a second.
const MOST_MOVES: usize = 300_000;

#[derive(Debug)]
pub(crate) struct Chain {
    /// The start and the two finishes, and then the others in the order in which they are reached.
    pub states: Vec<ChainState>,
    pub is_race: bool,
}

#[derive(Debug, Default)]
pub(crate) struct ChainState {
    /// The states of the facts.
    pub numbers: Vec<i64>,
    /// The fewest rolls that reach it.
    pub rolls: u64,
    /// The weight of each next state. A finish has none.
    pub moves: BTreeMap<usize, BigUint>,
}

/// Why there is no chain.
pub(in crate::distribution) enum NoEnd {
    /// From some state, no finish can be reached.
    MayNeverFinish,
    /// The states have no end.
    Strays,
}

impl ChainState {
    pub fn total(&self) -> BigUint {
        self.moves.values().sum()
    }
}

impl Chain {
    pub const START: usize = 0;
    pub const WON: usize = 1;
    pub const LOST: usize = 2;

    /// `faces` has the counts of the lowered series' face in one roll.
    pub(in crate::distribution) fn of(
        series: &Series,
        faces: Counts,
        stays_out: bool,
    ) -> Result<std::result::Result<Self, NoEnd>> {
        // Two draws, so that they depend on each other if they stay out.
        let pool = Pool {
            stays_out,
            ..Pool::plain(2, Faces::weighing(faces.into_entries().into_iter()))
        };
        let mut variable = Variable::sum_of(Expression::Pool(pool.clone())).about(series.finish());
        variable.thrown.throws = Span::new(1.0, f64::INFINITY);
        let layout = StateLayout::of(&variable, true)?;
        let layers = layers(&[pool], &layout, Stride::DieByDie)?;

        let first = layout.first_key(&layers);
        let mut keys = vec![first.clone(); 3];
        let mut indices = FxHashMap::from_iter([(first, Self::START)]);
        let mut states = Vec::from_iter((0..3).map(|_| ChainState::default()));
        let (mut waiting, mut moves) = ([Self::START].into_iter().chain(3..), 0);
        while let Some(from) = waiting.next().filter(|it| *it < states.len()) {
            let key = std::mem::take(&mut keys[from]);
            states[from].numbers = key.numbers[..layout.length()].into();
            for step in &layers[0].moves {
                for (seen, faces) in key.repeats(step) {
                    let mut next = key.clone();
                    layout.take(&mut next, step, seen);
                    let rolls = states[from].rolls + 1;
                    let to = match layout.value_so_far(&next, 0) {
                        0 => *indices.entry(next).or_insert_with_key(|next| {
                            keys.push(next.clone());
                            states.push(ChainState {
                                rolls,
                                ..ChainState::default()
                            });
                            states.len() - 1
                        }),
                        1 => Self::WON,
                        _ => Self::LOST,
                    };
                    *states[from].moves.entry(to).or_default() += step.weight_of(faces, seen);
                    moves += 1;
                }
            }
            if moves > MOST_MOVES && layout.has_strayed(&key) {
                return Ok(Err(NoEnd::Strays));
            }
            if moves > MOST_MOVES {
                let limit = grouped(MOST_MOVES);
                return Err(Error::limit(format!(
                    "{limit} moves from one state of a wait to another"
                )));
            }
        }
        let is_race = series.rival.is_some();
        let chain = Self { states, is_race };
        Ok(chain
            .always_finishes()
            .then_some(chain)
            .ok_or(NoEnd::MayNeverFinish))
    }

    /// Those that are no finish.
    pub fn under_way(&self) -> impl Iterator<Item = usize> + use<> {
        [Self::START].into_iter().chain(3..self.states.len())
    }

    fn always_finishes(&self) -> bool {
        let mut comes_from = vec![Vec::new(); self.states.len()];
        for (from, state) in self.states.iter().enumerate() {
            state.moves.keys().for_each(|to| comes_from[*to].push(from));
        }
        let mut finishes = vec![false; self.states.len()];
        let mut waiting = vec![Self::WON, Self::LOST];
        while let Some(state) = waiting.pop() {
            if !std::mem::replace(&mut finishes[state], true) {
                waiting.append(&mut comes_from[state]);
            }
        }
        !finishes.contains(&false)
    }

    fn moves(&self) -> usize {
        self.states.iter().map(|it| it.moves.len()).sum()
    }

    /// Of a race's result, or of the wait.
    pub(in crate::distribution) fn span(&self) -> Span {
        if self.is_race {
            return Span::of(0, 1);
        }
        let last_but_one = self
            .states
            .iter()
            .find(|it| it.moves.contains_key(&Self::WON));
        let shortest = last_but_one.map_or(0, |it| it.rolls) + 1;

        // A state's longest way is known once those of all that lead to it are. On a cycle it never is.
        let mut unknown = vec![0; self.states.len()];
        let targets = self.states.iter().flat_map(|it| it.moves.keys());
        targets.for_each(|to| unknown[*to] += 1);
        let mut longest = vec![0; self.states.len()];
        let mut known = Vec::from_iter(Some(Self::START).filter(|it| unknown[*it] == 0));
        while let Some(from) = known.pop() {
            for &to in self.states[from].moves.keys() {
                longest[to] = longest[to].max(longest[from] + 1);
                unknown[to] -= 1;
                known.extend((unknown[to] == 0).then_some(to));
            }
        }
        match unknown[Self::WON] {
            0 => Span::of(shortest as i64, longest[Self::WON]),
            _ => Span::new(shortest as f64, f64::INFINITY),
        }
    }
}
