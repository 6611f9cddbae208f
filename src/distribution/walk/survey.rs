//! What a walk costs, found by walking its states with no counts.
//!
//! A survey stops after so many steps, and the rest is projected from how the states were growing.
//! The bare numbers were fitted to measurements, as those for tables were.

use num_bigint::BigUint;
use num_integer::Integer;

use super::Walk;
use super::layers::Layer;
use super::rounds::RowWork;
use crate::dice::Die;
use crate::distribution::cost::{Cost, NANOSECOND, limbs, product_seconds};
use crate::error::{Error, Result};
use crate::number::log2;

/// A round that is cut short after a smaller share of the steps says less than those before it.
const TELLING_SHARE: f64 = 0.05;
const BYTES_PER_KEY: f64 = 400.0;
const BYTES_PER_CELL: f64 = 64.0;

/// Where the sums of a row lie, and at most how many there are.
#[derive(Clone, Copy, Default)]
struct Extent {
    low: i64,
    high: i64,
    cells: f64,
}

/// What one round does.
#[derive(Clone, Copy, Default)]
struct Round {
    states: f64,
    moves: f64,
    /// How many cells it adds to others.
    additions: f64,
    /// The states that it leaves, and the longest of their rows.
    found: f64,
    longest_row: f64,
}

struct Survey {
    /// What divides every step from one sum of a row to the next.
    spacing: i64,
    steps_left: f64,
    /// From here on, all the rounds are of the last layer.
    first_of_last_layer: usize,
    rounds: Vec<Round>,
    /// How many states had been found after each state of the latest round.
    found: Vec<usize>,
}

pub(super) fn cost(walk: &Walk, steps: u64) -> Result<Cost> {
    let die_bits = |layer: &Layer| log2(&layer.total) * layer.dice as f64;
    let bits = walk
        .layers
        .iter()
        .filter(|it| !it.chooses)
        .map(die_bits)
        .sum();
    Cost {
        bits,
        ..Cost::OF_NO_DICE
    }
    .check_for_planning()?;

    let earlier_layers = walk.layers.iter().filter(|it| !it.is_last);
    let mut survey = Survey {
        spacing: spacing(walk),
        steps_left: steps as f64,
        first_of_last_layer: earlier_layers.map(Layer::rounds).sum::<i64>() as usize,
        rounds: Vec::new(),
        found: Vec::new(),
    };
    if walk.states(&mut survey).is_err() {
        match survey.round().moves < steps as f64 * TELLING_SHARE && survey.steps_left < 0.0 {
            true => drop(survey.rounds.pop()),
            false => survey.finish_latest_round(),
        }
    }

    let all_rounds = walk.layers.iter().map(Layer::rounds).sum::<i64>() as f64;
    let widest_row = walk
        .layout
        .row
        .map_or(1.0, |(_, sums)| (sums.len() / survey.spacing as f64).ceil());
    let outcomes = walk.layout.value.span_with(walk.layout.thrown).len();
    let each_outcome = 25.0 * walk.layout.value.nodes().count() as f64 * NANOSECOND;
    let key_bytes = BYTES_PER_KEY + 8.0 * walk.layout.length() as f64;
    let (mut cost, mut measured) = (
        Cost {
            bits,
            ..Cost::OF_NO_DICE
        },
        survey.rounds.into_iter(),
    );
    let (mut round, mut growth, mut done) = (Round::default(), StateGrowth::default(), 0.0);

    for layer in &walk.layers {
        for left in (0..layer.rounds()).rev() {
            done += 1.0;
            let share = if layer.is_one_round() {
                0.5
            } else {
                done / all_rounds
            };
            match measured.next() {
                Some(next) => (round, growth) = (next, growth.after(next, round, layer)),
                None => round = growth.next(round, layer, (widest_row * share).max(1.0)),
            }
            if layer.is_last && left == 0 && walk.layout.row.is_none() {
                round.found = round.found.min(outcomes);
                cost.seconds += round.moves * each_outcome;
            }
            let cells = round.found * round.longest_row;
            let held = (round.states + round.found)
                * (key_bytes + round.longest_row * (BYTES_PER_CELL + bits * share / 8.0));
            cost.seconds += round.seconds(layer, bits * share, walk.layout.slots.len());
            (cost.bytes, cost.sums) = (cost.bytes.max(held), cells);
        }
    }
    cost.seconds += cost.sums * (each_outcome + 2.0 * limbs(bits) * NANOSECOND);
    cost.sums = cost.sums.min(outcomes);
    if walk.layers.iter().any(|it| it.bag.is_some()) {
        cost.seconds +=
            cost.sums * product_seconds(bits, bits) + limbs(bits).powi(2) * 10.0 * NANOSECOND;
    }
    Ok(cost)
}

fn spacing(walk: &Walk) -> i64 {
    let scores = walk
        .layers
        .iter()
        .flat_map(|it| &it.moves)
        .map(|it| &it.scores);
    let steps = scores.flat_map(|it| [it.spacing(), it.lowest()]);
    let keeps_some = walk.layout.slots.iter().any(|it| it.adds_to_sum());
    steps
        .fold(keeps_some.into(), |all: i64, it| all.gcd(&it))
        .max(1)
}

impl Round {
    fn seconds(self, layer: &Layer, bits: f64, slots: usize) -> f64 {
        // States that have left the processor's caches take several times as long.
        let slowness = |count: f64| 1.0 + 12.0 * (count / 5e5).min(1.0);
        let mut each_move = (50.0 + 12.0 * slots as f64) * NANOSECOND * slowness(self.found);
        let mut each_addition = (25.0 + 1.2 * limbs(bits))
            * NANOSECOND
            * slowness(self.found * self.longest_row / 2.0).sqrt();
        if layer.bag.is_some() {
            each_addition += product_seconds(bits, bits);
        } else if layer.chooses {
            // The more of the dice are chosen, the longer the number of ways.
            let ways_bits = bits * (self.moves / self.states.max(1.0) / layer.dice as f64).min(1.0);
            each_move += 12.0 * limbs(ways_bits) * NANOSECOND;
            each_addition += product_seconds(bits, ways_bits) / 2.0;
        }
        self.moves * each_move + self.additions * each_addition
    }
}

/// After `n` like rounds there are about `C(n + degree, degree)` states, as there are handfuls of so
/// many things. Since a question merges states, that is seldom too few.
#[derive(Clone, Copy, Default)]
struct StateGrowth {
    rounds: f64,
    degree: f64,
    moves_per_state: f64,
    chooses: bool,
}

impl StateGrowth {
    fn after(self, round: Round, earlier: Round, layer: &Layer) -> Self {
        let rounds = if layer.chooses == self.chooses {
            self.rounds + 1.0
        } else {
            1.0
        };
        // The states that join in by Horner's rule are part of the growth.
        let before = if rounds > 1.0 {
            earlier.found
        } else {
            round.states
        };
        Self {
            rounds,
            degree: rounds * (round.found / before.max(1.0) - 1.0).max(0.0),
            moves_per_state: round.moves / round.states.max(1.0),
            chooses: layer.chooses,
        }
    }

    fn next(&mut self, last: Round, layer: &Layer, longest_row: f64) -> Round {
        let moves_per_state = match (layer.chooses, self.chooses) {
            (true, true) => self.moves_per_state,
            (true, false) => layer.dice as f64 / 2.0 + 1.0,
            // A state that was left by choosing is in about a third of the rounds.
            (false, true) => (layer.moves.len() as f64 / 3.0).max(1.0 / layer.dice as f64),
            (false, false) => self.moves_per_state.max(layer.moves.len() as f64),
        };
        self.rounds += 1.0;
        let factor = match layer.is_named {
            true => moves_per_state,
            false if self.chooses && !layer.chooses => 1.0,
            false => moves_per_state.min(1.0 + self.degree / self.rounds),
        };
        let (states, moves) = (last.found, last.found * moves_per_state);
        Round {
            states,
            moves,
            additions: moves * longest_row,
            found: states * factor.max(1.0),
            longest_row,
        }
    }
}

impl Survey {
    fn round(&mut self) -> &mut Round {
        let latest = self.rounds.len() - 1;
        &mut self.rounds[latest]
    }

    /// Projects a round that was cut short, at the rate at which its second half found new states.
    fn finish_latest_round(&mut self) {
        let (done, found) = (self.found.len(), std::mem::take(&mut self.found));
        let round = self.round();
        let halfway = (done / 2).checked_sub(1).map_or(0, |index| found[index]);
        let rate = (round.found - halfway as f64) / (done - done / 2).max(1) as f64;
        let factor = round.states / done.max(1) as f64;
        round.found += rate * (round.states - done as f64);
        round.moves *= factor;
        round.additions *= factor;
    }

    fn joined(&mut self, to: &mut Extent, row: Extent) {
        let (low, high) = match to.cells {
            0.0 => (row.low, row.high),
            _ => (to.low.min(row.low), to.high.max(row.high)),
        };
        *to = self.extent(low, high, to.cells + row.cells);
        if let Some(round) = self.rounds.last_mut() {
            round.moves += 1.0;
            round.additions += row.cells;
            round.longest_row = round.longest_row.max(to.cells);
        }
        self.steps_left -= 1.0;
    }

    fn extent(&self, low: i64, high: i64, most_cells: f64) -> Extent {
        let cells = most_cells.min(((high - low) as f64 / self.spacing as f64).floor() + 1.0);
        Extent { low, high, cells }
    }
}

impl RowWork for Survey {
    type Row = Extent;
    const ARE_COUNTED: bool = false;

    fn first_row(sum: i64) -> Extent {
        Extent {
            low: sum,
            high: sum,
            cells: 1.0,
        }
    }

    fn with_die(&mut self, row: &Extent, die: &Die) -> Result<Extent> {
        let most_cells = row.cells * die.face_count() as f64;
        let moved = self.extent(row.low + die.lowest(), row.high + die.highest(), most_cells);
        // Each run of its faces slides a window along the row.
        self.round().additions += 2.0 * (moved.cells + row.cells * (die.runs().len() - 1) as f64);
        Ok(moved)
    }

    fn add_moved(&mut self, to: &mut Extent, row: &Extent, shift: i64, _: &BigUint) {
        self.joined(
            to,
            Extent {
                low: row.low + shift,
                high: row.high + shift,
                ..*row
            },
        );
    }

    fn add(&mut self, to: &mut Extent, row: Extent) {
        self.joined(to, row);
    }

    fn begin_round(&mut self, states: usize, is_alone: bool) -> Result<()> {
        // Once the last layer's states stand still, every later round is like this one.
        let of_last_layer = self
            .rounds
            .get(self.first_of_last_layer..)
            .unwrap_or_default();
        let is_still =
            |round: &Round| round.states == states as f64 && round.found == states as f64;
        if is_alone
            && of_last_layer
                .last_chunk::<3>()
                .is_some_and(|it| it.iter().all(is_still))
        {
            // Cancelling is how a survey stops the walk.
            return Err(Error::cancelled());
        }
        self.found.clear();
        self.rounds.push(Round {
            states: states as f64,
            ..Round::default()
        });
        Ok(())
    }

    fn end_state(&mut self, found: usize) -> Result<()> {
        self.found.push(found);
        self.round().found = found as f64;
        match self.steps_left < 0.0 {
            true => Err(Error::cancelled()),
            false => Ok(()),
        }
    }
}
