//! One throw of one die.
//!
//! A throw draws a ticket below the die's total weight, and the faces hold the tickets in ascending
//! order. A seed must give the same rolls for ever, so the use of random words here is fixed.

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::Rng;
use rustc_hash::FxHashMap;

use crate::dice::Die;

#[derive(Clone, Debug)]
pub(super) enum Thrower {
    /// Consecutive faces with one ticket each.
    Even { first: i64, faces: u32 },
    Weighted {
        total: u32,
        runs: Vec<TicketRun<u32>>,
    },
    /// More tickets than a word can number.
    Huge {
        total: BigUint,
        runs: Vec<TicketRun<BigUint>>,
    },
}

/// Consecutive faces that hold equally many tickets.
#[derive(Clone, Debug)]
pub(super) struct TicketRun<Number> {
    /// The first ticket that belongs to a later run.
    end: Number,
    last_face: i64,
    tickets_per_face: Number,
}

impl Thrower {
    pub fn new(die: &Die) -> Self {
        let runs = ticket_runs(die);
        let total = die.total();
        let Some(total) = total.to_u32() else {
            return Self::Huge { total, runs };
        };

        if runs.len() == 1 && u64::from(total) == die.face_count() {
            return Self::Even {
                first: die.lowest(),
                faces: total,
            };
        }

        let runs = runs.iter().map(TicketRun::narrowed).collect();
        Self::Weighted { total, runs }
    }

    #[inline]
    pub fn throw(&self, rng: &mut ChaCha8Rng) -> i64 {
        match self {
            Self::Even { faces: total, .. } | Self::Weighted { total, .. } => {
                self.face_of(ticket_below(*total, rng).into())
            }
            Self::Huge { total, runs } => huge_face_of(huge_ticket_below(total, rng), runs),
        }
    }

    /// So many things from a bag, each with one ticket. As in a shuffle, the place of one that is
    /// drawn is filled with the last of those that are left.
    pub fn draw(&self, count: u64, rng: &mut ChaCha8Rng) -> impl Iterator<Item = i64> {
        let size = match self {
            Self::Even { faces: total, .. } | Self::Weighted { total, .. } => u64::from(*total),
            Self::Huge { total, .. } => total.to_u64().unwrap_or(u64::MAX),
        };
        let mut moved = FxHashMap::default();
        (size - count + 1..=size).rev().map(move |left| {
            let place = match u32::try_from(left) {
                Ok(left) => ticket_below(left, rng).into(),
                Err(_) => huge_ticket_below(&left.into(), rng).to_u64().unwrap_or(0),
            };
            let last = moved.get(&(left - 1)).copied().unwrap_or(left - 1);
            self.face_of(moved.insert(place, last).unwrap_or(place))
        })
    }

    #[inline]
    fn face_of(&self, ticket: u64) -> i64 {
        match self {
            Self::Even { first, .. } => first + ticket as i64,
            Self::Weighted { runs, .. } => {
                let run = run_holding(&(ticket as u32), runs);
                run.last_face - i64::from((run.end - 1 - ticket as u32) / run.tickets_per_face)
            }
            Self::Huge { runs, .. } => huge_face_of(ticket.into(), runs),
        }
    }

    /// An estimate for one throw.
    pub fn nanoseconds(&self) -> f64 {
        match self {
            Self::Even { .. } => 5.0,
            Self::Weighted { runs, .. } => 12.0 + 4.0 * (runs.len() as f64).log2(),
            Self::Huge { total, .. } => 250.0 + total.bits() as f64 / 2.0,
        }
    }
}

impl TicketRun<BigUint> {
    /// The die's total weight must fit.
    fn narrowed(&self) -> TicketRun<u32> {
        TicketRun {
            end: self.end.to_u32().unwrap_or(u32::MAX),
            last_face: self.last_face,
            tickets_per_face: self.tickets_per_face.to_u32().unwrap_or(u32::MAX),
        }
    }
}

fn huge_face_of(ticket: BigUint, runs: &[TicketRun<BigUint>]) -> i64 {
    let run = run_holding(&ticket, runs);
    let faces_from_last = (&run.end - 1u32 - ticket) / &run.tickets_per_face;
    run.last_face - faces_from_last.to_i64().unwrap_or(0)
}

fn ticket_runs(die: &Die) -> Vec<TicketRun<BigUint>> {
    let mut runs = Vec::new();
    let mut tickets = BigUint::zero();
    for run in die.runs() {
        tickets += &run.weight * run.len();
        runs.push(TicketRun {
            end: tickets.clone(),
            last_face: run.last,
            tickets_per_face: run.weight.clone(),
        });
    }
    runs
}

#[inline]
fn run_holding<'a, Number: Ord>(
    ticket: &Number,
    runs: &'a [TicketRun<Number>],
) -> &'a TicketRun<Number> {
    &runs[runs.partition_point(|run| run.end <= *ticket)]
}

/// Lemire's method: the high half of a product, drawn again in the few cases that would favour
/// some tickets.
#[inline]
fn ticket_below(bound: u32, rng: &mut ChaCha8Rng) -> u32 {
    loop {
        let product = u64::from(rng.next_u32()) * u64::from(bound);
        let high_half = (product >> 32) as u32;
        let low_half = product as u32;

        // Low halves below `2^32 % bound` are unfair. The first test nearly always saves dividing.
        if low_half >= bound || low_half >= bound.wrapping_neg() % bound {
            return high_half;
        }
    }
}

/// Whole words are cut to the length of `bound`, and drawn again if they are too large.
fn huge_ticket_below(bound: &BigUint, rng: &mut ChaCha8Rng) -> BigUint {
    let word_count = bound.bits().div_ceil(32);
    let spare_bits = 32 * word_count - bound.bits();
    loop {
        let words = (0..word_count).map(|_| rng.next_u32()).collect();
        let ticket = BigUint::new(words) >> spare_bits;
        if ticket < *bound {
            return ticket;
        }
    }
}
