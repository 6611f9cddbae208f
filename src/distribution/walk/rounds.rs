//! Takes all the states through the layers.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_traits::One;
use rustc_hash::FxHashMap;

use super::Walk;
use super::layers::{Layer, Move};
use super::state::State;
use crate::dice::Die;
use crate::distribution::counts::Counts;
use crate::error::Result;
use crate::progress::Progress;

pub(super) type States<Row> = FxHashMap<State, Row>;

/// What is done with the row of each state: counting it, or only measuring it.
pub(super) trait RowWork {
    type Row: Default;
    /// Otherwise the weights are not worked out.
    const ARE_COUNTED: bool;

    fn first_row(sum: i64) -> Self::Row;
    fn with_die(&mut self, row: &Self::Row, die: &Die) -> Result<Self::Row>;
    /// Adds `row` times `ways` to `to`, with each of its sums moved by `shift`.
    fn add_moved(&mut self, to: &mut Self::Row, row: &Self::Row, shift: i64, ways: &BigUint);
    fn add(&mut self, to: &mut Self::Row, row: Self::Row);

    /// A round begins with so many states. Without any `waiting` to join them, it `is_alone`.
    fn begin_round(&mut self, states: usize, is_alone: bool) -> Result<()>;
    /// One of them is done, and so many have been found for the next round.
    fn end_state(&mut self, found: usize) -> Result<()>;
}

impl Layer {
    pub fn rounds(&self) -> i64 {
        if self.is_one_round() { 1 } else { self.dice }
    }
}

impl Move {
    /// The score and its weight, if there is only one. That needs no window, and so no row between.
    pub fn only_score(&self) -> Option<(i64, &BigUint)> {
        match self.scores.runs() {
            [only] if only.len() == 1 => Some((only.first, &only.weight)),
            _ => None,
        }
    }
}

/// The key is copied only if it is new, which it seldom is.
pub(super) fn with_row<Row: Default>(
    states: &mut States<Row>,
    key: &State,
    change: impl FnOnce(&mut Row),
) {
    match states.get_mut(key) {
        Some(row) => change(row),
        None => change(states.entry(key.clone()).or_default()),
    }
}

impl Walk {
    /// Those after the last layer.
    pub fn states<R: RowWork>(&self, rows: &mut R) -> Result<States<R::Row>> {
        let first_row = R::first_row(self.layout.row.map_or(0, |(start, _)| start));
        let mut states = States::from_iter([(self.layout.first_key(&self.layers), first_row)]);
        for layer in &self.layers {
            states = match layer.bag {
                Some(bag) => self.drawing(&states, layer, bag, rows)?,
                None if layer.chooses => self.choosing(&states, layer, rows)?,
                None => self.all_that_are_left(states, layer, rows)?,
            };
        }
        Ok(states)
    }

    /// Any number of the dice that are left take the move, in `C(left, showing) · weight^showing` ways.
    fn choosing<R: RowWork>(
        &self,
        states: &States<R::Row>,
        layer: &Layer,
        rows: &mut R,
    ) -> Result<States<R::Row>> {
        rows.begin_round(states.len(), false)?;
        let step = &layer.moves[0];
        let (mut next, mut running, mut closed) =
            (States::default(), State::default(), State::default());
        for (key, first_row) in states {
            let left = layer.dice - key.numbers[layer.placed_at];
            let (mut ways, mut shift, mut later_row) = (BigUint::one(), 0, None);
            running.copy_from(key);
            for showing in 0..=left {
                if showing > 0 {
                    let seen = running.repeats(step).next().map_or(0, |(seen, _)| seen);
                    let Some(added) = self.layout.take(&mut running, step, seen) else {
                        break;
                    };
                    running.numbers[layer.placed_at] += 1;
                    let (score, weight) = step.only_score().unzip();
                    shift += added + score.unwrap_or(0);
                    if score.is_none() {
                        later_row = Some(
                            rows.with_die(later_row.as_ref().unwrap_or(first_row), &step.scores)?,
                        );
                    }
                    if R::ARE_COUNTED {
                        ways = weight.into_iter().fold(ways, |ways, it| ways * it);
                        ways = ways * (left - showing + 1) as u64 / showing as u64;
                    }
                }
                closed.copy_from(&running);
                self.layout.close(&mut closed, layer);
                let row = later_row.as_ref().unwrap_or(first_row);
                with_row(&mut next, &closed, |to| {
                    rows.add_moved(to, row, shift, &ways)
                });
            }
            rows.end_state(next.len())?;
        }
        Ok(next)
    }

    /// One die a round. By Horner's rule, the states with fewer dice left join in as their turn comes,
    /// so that all of them share the rounds.
    fn all_that_are_left<R: RowWork>(
        &self,
        states: States<R::Row>,
        layer: &Layer,
        rows: &mut R,
    ) -> Result<States<R::Row>> {
        let mut waiting = BTreeMap::<i64, Vec<(State, R::Row)>>::new();
        for (mut key, row) in states {
            let placed = std::mem::take(&mut key.numbers[layer.placed_at]);
            waiting.entry(placed).or_default().push((key, row));
        }

        let mut states = States::default();
        for placed in 0..=layer.dice {
            for (mut key, row) in waiting.remove(&placed).unwrap_or_default() {
                if placed == layer.dice {
                    self.layout.close(&mut key, layer);
                }
                rows.add(states.entry(key).or_default(), row);
            }
            if placed < layer.dice {
                rows.begin_round(states.len(), waiting.is_empty())?;
                states = self.one_die(&states, layer, placed + 1 == layer.dice, rows)?;
            }
        }
        Ok(states)
    }

    pub fn one_die<R: RowWork>(
        &self,
        states: &States<R::Row>,
        layer: &Layer,
        closes: bool,
        rows: &mut R,
    ) -> Result<States<R::Row>> {
        let room = if closes { 0 } else { states.len() };
        let mut next = States::with_capacity_and_hasher(room, Default::default());
        let mut moved = State::default();
        for (key, row) in states {
            for step in &layer.moves {
                for (seen, faces) in key.repeats(step) {
                    moved.copy_from(key);
                    let Some(added) = self.layout.take(&mut moved, step, seen) else {
                        continue;
                    };
                    if closes {
                        self.layout.close(&mut moved, layer);
                    }
                    match step.only_score() {
                        Some((score, weight)) => {
                            let differs = R::ARE_COUNTED && (faces > 1 || step.stays_out);
                            let of_all = differs.then(|| step.weight_of(faces, seen));
                            let ways = of_all.as_ref().unwrap_or(weight);
                            with_row(&mut next, &moved, |to| {
                                rows.add_moved(to, row, added + score, ways)
                            });
                        }
                        None => {
                            let row = rows.with_die(row, &step.scores)?;
                            with_row(&mut next, &moved, |to| rows.add(to, row));
                        }
                    }
                }
            }
            rows.end_state(next.len())?;
        }
        Ok(next)
    }
}

/// The rows as they really are.
pub(super) struct Counting<'a> {
    progress: &'a Progress,
    rounds: u64,
    begun: u64,
}

impl<'a> Counting<'a> {
    pub fn of(walk: &Walk, progress: &'a Progress) -> Self {
        let rounds = walk.layers.iter().map(Layer::rounds).sum::<i64>() as u64;
        Self {
            progress,
            rounds,
            begun: 0,
        }
    }
}

impl RowWork for Counting<'_> {
    type Row = Counts;
    const ARE_COUNTED: bool = true;

    fn first_row(sum: i64) -> Counts {
        Counts::certain(sum)
    }

    fn with_die(&mut self, row: &Counts, die: &Die) -> Result<Counts> {
        row.with_die(die, self.progress)
    }

    fn add_moved(&mut self, to: &mut Counts, row: &Counts, shift: i64, ways: &BigUint) {
        match (&mut to.0[..], row.entries()) {
            // Where the sum is not named, every row is one cell.
            ([(own, total)], [(sum, count)]) if *own == sum + shift && ways.is_one() => {
                *total += count
            }
            ([(own, total)], [(sum, count)]) if *own == sum + shift => *total += count * ways,
            ([], [(sum, count)]) => to.0 = vec![(sum + shift, count * ways)],
            _ => to.add_moved(row.entries(), shift, ways),
        }
    }

    fn add(&mut self, to: &mut Counts, row: Counts) {
        to.add_all(row);
    }

    fn begin_round(&mut self, _: usize, _: bool) -> Result<()> {
        self.begun += 1;
        self.progress.report(self.begun - 1, self.rounds)
    }

    fn end_state(&mut self, _: usize) -> Result<()> {
        self.progress.check()
    }
}
