//! A rolled number of dice that are simply added.
//!
//! With `w(n)` for the weight of `n` dice and `D` for one die, the counts are `Σ w(n)·D^n`. By Horner's
//! rule, each *round* gives the counts so far one more die, and adds the next smaller number's weight.
//! The row can be far larger than the processor's caches, so each cell goes through several rounds at
//! once.

use std::collections::VecDeque;
use std::mem;

use num_bigint::BigUint;
use num_traits::{One, Zero};

use crate::dice::{Die, Span};
use crate::distribution::cost::{Cost, limbs, listed_bytes, product_seconds, total_bits};
use crate::distribution::counts::Counts;
use crate::distribution::plan::Plan;
use crate::distribution::term::Term;
use crate::error::Result;
use crate::progress::Progress;

/// What the rounds that run together may hold.
const CACHED_BYTES: f64 = 4e5;
const MOST_ROUNDS_TOGETHER: f64 = 32.0;

// One cell of one round, for each run of faces.
const SECONDS_PER_CELL: f64 = 3e-8;
const SECONDS_PER_LIMB: f64 = 1.5e-9;

/// `term` has as many dice as there can be.
pub(super) fn cost(numbers: Cost, term: &Term) -> Cost {
    let sums = faces_of(term).scaled(term.count as i64 + 1).len();
    let bits = numbers.bits + total_bits(term);

    let runs = term.die.runs().len() as f64;
    let mut each_run = SECONDS_PER_CELL + limbs(bits) / 1.5 * SECONDS_PER_LIMB;
    if runs > 1.0 || term.die.total() != term.die.face_count().into() {
        each_run += product_seconds(bits, term.die.total().bits() as f64);
    }
    Cost {
        seconds: numbers.seconds + term.count as f64 * sums / 2.0 * runs * each_run,
        bytes: numbers.bytes + listed_bytes(sums, bits),
        sums,
        bits,
    }
}

/// No dice make 0, so the row reaches there whatever the faces are.
fn faces_of(term: &Term) -> Span {
    term.die.span().union(Span::of(0, 0))
}

pub(super) fn plan(numbers: Plan, term: Term) -> Plan {
    let cost = cost(numbers.cost, &term);

    let together = (CACHED_BYTES / listed_bytes(faces_of(&term).len(), cost.bits / 2.0))
        .clamp(1.0, MOST_ROUNDS_TOGETHER);
    Plan::new(cost, move |progress| {
        let weights = weights_from_the_most(numbers.counts(progress)?, &term);
        counts(&weights, &term.die, together as usize, progress)
    })
}

/// `w(n)` for every `n`. Fewer dice are weighed as if the others had been thrown too.
fn weights_from_the_most(numbers: Counts, term: &Term) -> Vec<BigUint> {
    let mut numbers = numbers.into_entries();
    let mut unthrown = BigUint::one();
    let mut weights = Vec::new();
    for dice in (0..=term.count as i64).rev() {
        let own = numbers.pop_if(|(number, _)| *number == dice);
        weights.push(own.map_or(BigUint::ZERO, |(_, weight)| weight * &unthrown));
        unthrown *= term.die.total();
    }
    weights
}

fn counts(weights: &[BigUint], die: &Die, together: usize, progress: &Progress) -> Result<Counts> {
    // Each round moves the start of the row down by this.
    let below_zero = die.lowest().min(0);
    let width = (die.highest().max(0) - below_zero) as usize;
    let mut row = vec![weights[0].clone()];
    let mut done = 0;

    for weights_together in weights[1..].chunks(together) {
        let mut rounds = Vec::new();
        for weight in weights_together {
            done += 1;
            rounds.push(Window::new(
                die,
                width,
                done * below_zero.unsigned_abs() as usize,
                weight,
            ));
        }

        row.resize(done * width + 1, BigUint::ZERO);
        for (index, cell) in row.iter_mut().enumerate() {
            progress.report((done * done) as u64, weights.len().pow(2) as u64)?;
            for round in &mut rounds {
                *cell = round.next(index, mem::take(cell));
            }
        }
    }

    let entries = (done as i64 * below_zero..).zip(row);
    Ok(Counts(
        entries.filter(|(_, count)| !count.is_zero()).collect(),
    ))
}

/// The sliding window of one die, which is given the cells of a row in turn.
struct Window<'a> {
    die: &'a Die,
    /// The cells that its faces still reach, the newest first.
    recent: VecDeque<BigUint>,
    /// For each run of faces, the total of those that it reaches.
    windows: Vec<BigUint>,
    index_of_zero: usize,
    weight: &'a BigUint,
}

impl<'a> Window<'a> {
    fn new(die: &'a Die, width: usize, index_of_zero: usize, weight: &'a BigUint) -> Self {
        Self {
            die,
            recent: vec![BigUint::ZERO; width + 1].into(),
            windows: vec![BigUint::ZERO; die.runs().len()],
            index_of_zero,
            weight,
        }
    }

    fn next(&mut self, index: usize, cell: BigUint) -> BigUint {
        let age_of = |face: i64| (face - self.die.lowest().min(0)) as usize;
        self.recent.push_front(cell);
        for (run, window) in self.die.runs().iter().zip(&mut self.windows) {
            *window += &self.recent[age_of(run.first)];
            *window -= &self.recent[age_of(run.last) + 1];
        }

        // The oldest cell's memory is used again.
        let mut count = self.recent.pop_back().unwrap_or_default();
        match (self.die.runs(), &self.windows[..]) {
            ([run], [window]) if run.weight.is_one() => count.clone_from(window),
            (runs, windows) => {
                count = runs
                    .iter()
                    .zip(windows)
                    .map(|(run, it)| it * &run.weight)
                    .sum()
            }
        }
        if index == self.index_of_zero {
            count += self.weight;
        }
        count
    }
}
