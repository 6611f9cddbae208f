//! Counting sums as fast as they are rolled.

use std::collections::BTreeMap;

use super::Tally;
use crate::dice::Dice;
use crate::distribution::{Lattice, Term};

/// Wider lattices are counted in a map, which costs only for the sums that come up.
const MOST_COUNTERS: u64 = 10_000_000;
/// Fewer counters than this stay in the processor's cache.
const CACHED_COUNTERS: u64 = 100_000;

#[derive(Clone, Debug)]
pub(super) enum Counters {
    /// A counter for each of the sums `first`, `first + spacing`, and so on.
    Dense {
        first: i64,
        spacing: i64,
        counts: Vec<u64>,
    },
    Sparse(BTreeMap<i64, u64>),
}

/// Only a plain sum has one.
fn lattice_of(dice: &Dice) -> Option<Lattice> {
    let is_plain_sum = dice.asked_value().is_none() && dice.formula().is_linear();
    is_plain_sum.then(|| Lattice::of(&Term::all(dice)))
}

impl Counters {
    pub fn new(dice: &Dice) -> Self {
        let Some(lattice) = lattice_of(dice).filter(|it| it.len() <= MOST_COUNTERS) else {
            return Self::Sparse(BTreeMap::new());
        };

        Self::Dense {
            first: lattice.first + dice.constant(),
            spacing: lattice.spacing.max(1),
            counts: vec![0; lattice.len() as usize],
        }
    }

    /// An estimate for counting one roll of `dice`.
    pub fn nanoseconds(dice: &Dice) -> f64 {
        match lattice_of(dice).map(Lattice::len) {
            None => 50.0,
            Some(..CACHED_COUNTERS) => 0.0,
            Some(CACHED_COUNTERS..=MOST_COUNTERS) => 30.0,
            _ => 150.0,
        }
    }

    #[inline]
    pub fn add(&mut self, sum: i64) {
        match self {
            // Dividing can take longer than rolling, so the usual spacing has an arm of its own.
            Self::Dense {
                first,
                spacing: 1,
                counts,
            } => counts[(sum - *first) as usize] += 1,
            Self::Dense {
                first,
                spacing,
                counts,
            } => counts[((sum - *first) / *spacing) as usize] += 1,
            Self::Sparse(counts) => *counts.entry(sum).or_default() += 1,
        }
    }

    pub fn tally(&self) -> Tally {
        match self {
            Self::Dense {
                first,
                spacing,
                counts,
            } => {
                let sums = (0..).map(|index| first + index * spacing);
                Tally::from_ascending(sums.zip(counts.iter().copied()))
            }
            Self::Sparse(counts) => {
                Tally::from_ascending(counts.iter().map(|(&sum, &count)| (sum, count)))
            }
        }
    }

    /// How many counters [`Self::tally`] goes through even if no sum has come up.
    pub fn preallocated(&self) -> usize {
        match self {
            Self::Dense { counts, .. } => counts.len(),
            Self::Sparse(_) => 0,
        }
    }
}
