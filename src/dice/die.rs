//! One die, as runs of consecutive faces of equal weight, so that `d1000000` is as small as `d6`.

use std::collections::BTreeMap;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, Zero};

use super::{Span, SumRange};

/// The faces from `first` to `last`, both included.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub first: i64,
    pub last: i64,
    /// Of each face in the run.
    pub weight: BigUint,
}

impl Run {
    pub fn new(first: i64, last: i64, weight: BigUint) -> Self {
        Self {
            first,
            last,
            weight,
        }
    }

    pub fn single(face: i64, weight: BigUint) -> Self {
        Self::new(face, face, weight)
    }

    pub fn len(&self) -> u64 {
        self.last.abs_diff(self.first) + 1
    }

    fn faces(&self) -> impl DoubleEndedIterator<Item = (i64, &BigUint)> {
        (self.first..=self.last).map(|face| (face, &self.weight))
    }

    fn negated(&self) -> Self {
        Self::new(-self.last, -self.first, self.weight.clone())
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
            runs: vec![Run::new(first, last, BigUint::one())],
        }
    }

    /// Where runs overlap, their weights add up.
    pub fn from_runs(runs: impl IntoIterator<Item = Run>) -> Self {
        // By how much each face outweighs the one before it.
        let mut changes = BTreeMap::<i64, BigInt>::new();
        for run in runs {
            let weight = BigInt::from(run.weight);
            *changes.entry(run.first).or_default() += &weight;
            *changes.entry(run.last + 1).or_default() -= weight;
        }
        changes.retain(|_, change| !change.is_zero());

        // Each change ends one run and starts the next.
        let mut runs = Vec::new();
        let mut first = 0;
        let mut weight = BigInt::zero();
        for (face, change) in changes {
            if !weight.is_zero() {
                runs.push(Run::new(first, face - 1, weight.magnitude().clone()));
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
        self.runs.iter().flat_map(Run::faces)
    }

    /// The smallest face that is at least `least`, with its weight.
    pub fn face_from(&self, least: i64) -> Option<(i64, &BigUint)> {
        let runs_below = self.runs().partition_point(|run| run.last < least);
        let run = self.runs().get(runs_below)?;
        Some((run.first.max(least), &run.weight))
    }

    pub fn has_face(&self, number: i64) -> bool {
        self.face_from(number)
            .is_some_and(|(face, _weight)| face == number)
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

    pub fn span(&self) -> Span {
        Span::of(self.lowest(), self.highest())
    }

    /// The weight of all faces together.
    pub fn total(&self) -> BigUint {
        self.runs.iter().map(|run| &run.weight * run.len()).sum()
    }

    /// The largest number that divides every difference of faces; 0 for a single face.
    pub fn spacing(&self) -> i64 {
        let mut spacing = 0;
        for run in &self.runs {
            if run.len() > 1 {
                return 1;
            }
            spacing = (run.first - self.lowest()).gcd(&spacing);
        }
        spacing
    }

    pub fn is_symmetric(&self) -> bool {
        let sum_of_ends = self.lowest() + self.highest();
        let mut opposites = self.runs.iter().zip(self.runs.iter().rev());

        opposites.all(|(run, opposite)| {
            run.first + opposite.last == sum_of_ends && run.weight == opposite.weight
        })
    }

    /// The faces in `event`. There may be none.
    pub fn only(&self, event: SumRange) -> Self {
        let mut runs = Vec::new();
        for run in &self.runs {
            for (low, high) in event.intervals() {
                let first = run.first.max(low);
                let last = run.last.min(high);
                if first <= last {
                    runs.push(Run::new(first, last, run.weight.clone()));
                }
            }
        }
        Self { runs }
    }

    /// Weighs every pair of throws, of which the second counts only if the first is `rerolled`.
    pub fn rerolled_once(&self, rerolled: SumRange) -> Self {
        let mut runs = Vec::new();

        // A face that stays comes up at once, whatever the second throw would have been.
        let any_throw = self.total();
        for run in self.only(rerolled.complement()).runs {
            runs.push(Run::new(run.first, run.last, run.weight * &any_throw));
        }

        // And every face can come up after one that is rerolled.
        let rerolled_throw = self.only(rerolled).total();
        for run in &self.runs {
            runs.push(Run::new(run.first, run.last, &run.weight * &rerolled_throw));
        }

        Self::from_runs(runs)
    }

    /// Every face below `lowest` becomes that face.
    pub fn raised_to(&self, lowest: i64) -> Self {
        let too_low = self.only(SumRange::at_most(lowest - 1)).total();
        let others = self.only(SumRange::at_least(lowest)).runs;
        Self::from_runs(others.into_iter().chain([Run::single(lowest, too_low)]))
    }

    /// Every face outside `window` moves to its edge.
    pub fn within(&self, window: Span) -> Self {
        let window = window.within(self.span());
        let raised = self.raised_to(window.low as i64);
        raised.times(-1).raised_to(-window.high as i64).times(-1)
    }

    /// A die that shows 1 where this one is in `event`, and 0 elsewhere.
    pub fn counting(&self, event: SumRange) -> Self {
        let failures = self.only(event.complement()).total();
        let successes = self.only(event).total();
        Self::from_runs([Run::single(0, failures), Run::single(1, successes)])
    }

    /// Every face multiplied. Beyond a change of sign, this takes a run for each face.
    pub fn times(&self, factor: i64) -> Self {
        match factor {
            1 => self.clone(),
            0 => Self::from_runs([Run::single(0, self.total())]),
            -1 => Self::from_runs(self.runs.iter().map(Run::negated)),
            _ => {
                let spread_out = self
                    .faces()
                    .map(|(face, weight)| Run::single(face * factor, weight.clone()));
                Self::from_runs(spread_out)
            }
        }
    }
}
