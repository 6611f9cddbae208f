//! A walk that may go on for ever, as it does where dice explode.
//!
//! Its states are finite, so the chance of each ending solves a linear system.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::Walk;
use super::elimination::eliminate;
use super::state::State;
use crate::distribution::cost::{Cost, NANOSECOND, limbs, listed_bytes};
use crate::distribution::counts::{Accumulator, Counts};
use crate::distribution::plan::Plan;
use crate::error::{Error, Result};
use crate::number::{Fraction, log2};
use crate::progress::Progress;
use crate::text::grouped;

/// The first state is where the walk starts.
#[derive(Default)]
pub(super) struct Graph {
    /// From each state, the chance of each next one. An ending has none.
    pub moves: Vec<BTreeMap<usize, Fraction>>,
    /// With their values.
    pub endings: Vec<(usize, i64)>,
}

pub(super) fn plan(walk: &Walk, steps: u64) -> Result<Plan> {
    // A state is a layer, how many of its dice are done, and a key. Each has its depth in bits.
    let first = (0, 0, walk.layout.first_key(&walk.layers));
    let mut numbers = FxHashMap::<(usize, i64, State), usize>::from_iter([(first.clone(), 0)]);
    let (mut states, mut graph, mut moves) = (vec![(first, 0.0)], Graph::default(), 0);
    while let Some(((index, done, key), bits)) = states.get(graph.moves.len()).cloned() {
        let Some(layer) = walk.layers.get(index) else {
            graph
                .endings
                .push((graph.moves.len(), walk.layout.outcome(&key, 0)[0]));
            graph.moves.push(BTreeMap::new());
            continue;
        };
        let mut weights = BTreeMap::<usize, BigUint>::new();
        for step in &layer.moves {
            for (seen, faces) in key.repeats(step) {
                let mut next = (index, done + i64::from(!step.goes_on), key.clone());
                walk.layout.take(&mut next.2, step, seen);
                if next.1 == layer.dice {
                    walk.layout.close(&mut next.2, layer);
                    (next.0, next.1) = (index + 1, 0);
                }
                let number = *numbers.entry(next).or_insert_with_key(|next| {
                    states.push((next.clone(), bits + log2(&layer.total)));
                    states.len() - 1
                });
                *weights.entry(number).or_default() += step.weight_of(faces, seen);
                moves += 1;
            }
        }
        if moves > steps {
            return Err(Error::limit(format!(
                "{} steps for words about dice that explode",
                grouped(steps)
            )));
        }
        let chance = |(next, weight)| (next, Fraction::new(weight, layer.total.clone()));
        graph.moves.push(weights.into_iter().map(chance).collect());
    }

    // A state on a cycle takes on moves to many others, whose chances are long fractions.
    let cycle: f64 = walk
        .layout
        .slots
        .iter()
        .map(|it| it.wanted.period as f64)
        .product();
    let bits = 2.0 * states.last().map_or(0.0, |(_, bits)| *bits);
    let on_cycles = cycle * cycle * (100.0 + cycle * limbs(cycle * 8.0)) * 100.0;
    let cost = Cost {
        seconds: (moves as f64 * (1000.0 + 30.0 * limbs(bits))
            + moves as f64 * on_cycles / cycle.max(10.0))
            * NANOSECOND,
        bytes: listed_bytes(moves as f64, 0.0) + listed_bytes(graph.endings.len() as f64, bits),
        sums: graph.endings.len() as f64,
        bits,
    };
    Ok(Plan::new(cost, move |progress| graph.solved(progress)))
}

impl Graph {
    pub fn solved(self, progress: &Progress) -> Result<Counts> {
        let mut reached = vec![Fraction::whole(0); self.moves.len()];
        reached[0] = Fraction::whole(1);
        eliminate(self.moves, |removed| {
            let share = std::mem::replace(&mut reached[removed.state], Fraction::whole(0));
            for (to, chance) in removed.onward {
                reached[to] = reached[to].clone() + share.clone() * chance;
            }
            progress.check()
        })?;

        let endings = self
            .endings
            .iter()
            .map(|(state, _)| reached[*state].denominator());
        let total = Fraction::common_denominator(endings);
        let mut counts = Accumulator::default();
        for (state, value) in self.endings {
            let share = &reached[state];
            counts.add(value, &total / share.denominator() * share.magnitude());
        }
        Ok(counts.finish())
    }
}
