//! One die, as runs of consecutive faces of equal weight, so that `d1000000` is as small as `d6`.

use std::collections::BTreeMap;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, Zero};

use super::Event;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub first: i64,
    pub last: i64,
    /// Of each face in the run.
    pub weight: BigUint,
}

impl Run {
    pub fn len(&self) -> u64 {
        self.last.abs_diff(self.first) + 1
    }
}

/// The runs ascend, do not overlap and weigh more than zero.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Die {
    runs: Vec<Run>,
}

impl Die {
    pub fn uniform(first: i64, last: i64) -> Self {
        Self {
            runs: vec![Run {
                first,
                last,
                weight: BigUint::one(),
            }],
        }
    }

    /// Where runs overlap, their weights add up.
    pub fn from_runs(runs: impl IntoIterator<Item = Run>) -> Self {
        let mut changes = BTreeMap::<i64, BigInt>::new();
        for Run {
            first,
            last,
            weight,
        } in runs
        {
            let weight = BigInt::from(weight);
            *changes.entry(first).or_default() += &weight;
            *changes.entry(last + 1).or_default() -= weight;
        }
        let (mut runs, mut first, mut weight) = (Vec::new(), 0, BigInt::zero());
        for (face, change) in changes.into_iter().filter(|(_, change)| !change.is_zero()) {
            if !weight.is_zero() {
                runs.push(Run {
                    first,
                    last: face - 1,
                    weight: weight.magnitude().clone(),
                });
            }
            first = face;
            weight += change;
        }
        Self { runs }
    }

    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    /// Each distinct face with its weight, ascending.
    pub fn faces(&self) -> impl DoubleEndedIterator<Item = (i64, &BigUint)> {
        self.runs
            .iter()
            .flat_map(|run| (run.first..=run.last).map(move |face| (face, &run.weight)))
    }

    pub fn face_count(&self) -> u64 {
        self.runs.iter().map(Run::len).sum()
    }

    pub fn lowest(&self) -> i64 {
        self.runs.first().map_or(0, |run| run.first)
    }

    pub fn highest(&self) -> i64 {
        self.runs.last().map_or(0, |run| run.last)
    }

    /// The smallest face that is at least `least`, with its weight.
    pub fn face_from(&self, least: i64) -> Option<(i64, &BigUint)> {
        let run = self
            .runs
            .get(self.runs.partition_point(|run| run.last < least))?;
        Some((run.first.max(least), &run.weight))
    }

    /// The weight of all faces together.
    pub fn total(&self) -> BigUint {
        self.runs.iter().map(|run| &run.weight * run.len()).sum()
    }

    /// The largest number that divides every difference of faces; 0 for a single face.
    pub fn spacing(&self) -> i64 {
        let from_lowest = |run: &Run| (run.first - self.lowest()).gcd(&i64::from(run.len() > 1));
        self.runs
            .iter()
            .fold(0, |spacing, run| spacing.gcd(&from_lowest(run)))
    }

    pub fn is_symmetric(&self) -> bool {
        let ends = self.lowest() + self.highest();
        let mirror = |(a, b): (&Run, &Run)| a.first + b.last == ends && a.weight == b.weight;
        self.runs.iter().zip(self.runs.iter().rev()).all(mirror)
    }

    /// The faces in `event`. There may be none.
    pub fn only(&self, event: Event) -> Self {
        let pieces = |run: &Run| {
            let clipped = |(low, high): (i64, i64)| Run {
                first: run.first.max(low),
                last: run.last.min(high),
                weight: run.weight.clone(),
            };
            event
                .intervals()
                .map(clipped)
                .filter(|piece| piece.first <= piece.last)
                .collect::<Vec<_>>()
        };
        Self {
            runs: self.runs.iter().flat_map(pieces).collect(),
        }
    }

    /// Weighs every pair of throws: a face comes up at once, or after any of the `rerolled` faces.
    pub fn rerolled_once(&self, rerolled: Event) -> Self {
        let weighted = |die: Self, factor: BigUint| {
            die.runs.into_iter().map(move |run| Run {
                weight: run.weight * &factor,
                ..run
            })
        };
        let at_once = weighted(self.only(rerolled.complement()), self.total());
        Self::from_runs(at_once.chain(weighted(self.clone(), self.only(rerolled).total())))
    }

    /// A die that shows 1 where this one is in `event`, and 0 elsewhere.
    pub fn counting(&self, event: Event) -> Self {
        let face = |score, event| Run {
            first: score,
            last: score,
            weight: self.only(event).total(),
        };
        Self::from_runs([face(0, event.complement()), face(1, event)])
    }

    /// Every face multiplied. Beyond a change of sign, this takes a run for each face.
    pub fn times(&self, factor: i64) -> Self {
        match factor {
            1 => self.clone(),
            0 => Self::from_runs([Run {
                first: 0,
                last: 0,
                weight: self.total(),
            }]),
            -1 => Self::from_runs(self.runs.iter().map(|run| Run {
                first: -run.last,
                last: -run.first,
                weight: run.weight.clone(),
            })),
            _ => Self::from_runs(self.faces().map(|(face, weight)| Run {
                first: face * factor,
                last: face * factor,
                weight: weight.clone(),
            })),
        }
    }
}
