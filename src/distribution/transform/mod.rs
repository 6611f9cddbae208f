//! The figures of a sum of very many dice, each between proven bounds, without its table.
//!
//! The sums are counted in [`steps`] from the nearer end. The dice are given a [`tilt`] that makes
//! the wanted sum a likely one, and the tilted distribution is added up from a few [`waves`].
//! `docs/methods.md` derives the bounds.
//!
//! A transform exists if the dice are *smooth*: the middle of their sums needs few waves. Its
//! bounds are then always true. It is *sharp* if they are also close all over, as a whole chart
//! needs.

mod ball;
mod ends;
mod landmarks;
mod possible;
mod steps;
#[cfg(test)]
mod tests;
mod tilt;
mod tilted_die;
mod waves;

use std::collections::HashMap;
use std::iter::successors;
use std::ops::{Deref, Range};
use std::sync::{Arc, Mutex, PoisonError};

use ends::FirstSteps;
use steps::{LikeDice, RoughMoments};
use tilt::Tilt;

use super::landmarks::Landmarks;
use super::limits::check_size_of;
use super::{Estimate, Lattice, Moments, Normal, PossibleSums, Source, Term};
use crate::dice::{Expression, MAX_ESTIMATED_DICE, SumRange};
use crate::error::Result;
use crate::number::{Bounds, Chance, Count, Scale};
use crate::progress::Progress;

/// Runs of equally likely faces, in all the kinds of dice together. Every wave needs each of them.
const MOST_RUNS: usize = 256;

/// A screen needs a few tilts. Those of earlier screens are forgotten once there are this many.
const MOST_TILTS_KEPT: usize = 64;

/// Bounds this close settle the three or four digits on a screen, but for a rare straddle.
const SHARP: f64 = 1e-5;

/// Bounds this close leave nothing for another method to gain.
const CLOSE_ENOUGH: f64 = 1e-8;

/// So many sums are tried at each end, and a few in a row at each of some distances from it.
const PROBES_AT_AN_END: usize = 32;
const PROBES_IN_A_ROW: usize = 4;

/// So many plain dice of each kind have close bounds under every tilt.
const SURELY_SHARP: u64 = 100;

/// Like a table it derefs to its [`PossibleSums`], which have `len`, `sum` and `step`.
#[derive(Debug)]
pub(crate) struct Transform {
    sums: PossibleSums,
    total: Bounds,
    moments: Moments,
    from_below: Side,
    from_above: Side,
    /// How many possible sums are no more than the mean.
    up_to_mean: usize,
    untilted: Arc<Tilt>,
}

/// The dice as seen from one end.
#[derive(Debug)]
struct Side {
    kinds: Vec<LikeDice>,
    /// By the bits of their ratio.
    tilts: Mutex<HashMap<u64, Arc<Tilt>>>,
    end: Option<Mutex<FirstSteps>>,
}

impl Transform {
    /// `None` for dice that are past the limits, do more than add up, or are not smooth.
    pub(super) fn of(dice: &Expression, parts: i64) -> Option<Self> {
        let (terms, constant) = (Term::of_pools(&dice.pools()), dice.linear().constant);
        let is_within_limits = check_size_of(dice, 2 * MAX_ESTIMATED_DICE).is_ok();
        (dice.is_linear() && is_within_limits).then(|| Self::if_smooth(&terms, constant, parts))?
    }

    /// `None` if the terms keep only some dice, or are too few or too sparse to be smooth.
    fn if_smooth(terms: &[Term], constant: i64, parts: i64) -> Option<Self> {
        let lattice = Lattice::of(terms);
        let runs: usize = terms.iter().map(|term| term.die.runs().len()).sum();
        if terms.iter().any(|it| it.keep.is_some()) || lattice.spacing == 0 || runs > MOST_RUNS {
            return None;
        }

        let kinds = LikeDice::all(terms, lattice);
        let steps = possible::possible_steps(&kinds)?;
        let sums = PossibleSums::on(lattice, steps.ranges())
            .shifted(constant)
            .on_scale(Scale::in_parts(parts));
        let mean_step = RoughMoments::of(&kinds, 0.0).mean as i64;

        let mut total = Bounds::one();
        let mut moments = Moments::constant(constant);
        for term in terms {
            total = total.times(&Bounds::around(&term.die.total()).pow(term.count));
            moments.add(Moments::of_added(term));
        }

        let from_above = Side::new(kinds.iter().map(LikeDice::mirrored).collect());
        let from_below = Side::new(kinds);
        let untilted = from_below.tilt(1.0);
        untilted.waves.as_ref()?;

        let after_mean = sums.lowest() + (mean_step + 1) * sums.spacing();
        Some(Self {
            up_to_mean: sums.rank(after_mean).min(sums.len() - 1),
            sums,
            total,
            moments: moments.in_wholes(parts),
            from_below,
            from_above,
            untilted,
        })
    }

    /// Whether sums from all over the table have close bounds. Those of lopsided dice do not: a sum
    /// can be far rarer than its neighbours, whatever the tilt.
    fn has_close_bounds(&self, progress: &Progress) -> Result<bool> {
        if self.has_only_plain_dice() && self.kinds().all(|kind| kind.count >= SURELY_SHARP) {
            return Ok(true);
        }

        let distances = successors(Some(PROBES_AT_AN_END), |distance| distance.checked_mul(4));
        let starts = distances.take_while(|&it| it < self.len());
        let starts = starts.chain([self.up_to_mean]);
        let further_in = starts.flat_map(|start| start..start + PROBES_IN_A_ROW);
        let probes = (0..PROBES_AT_AN_END).chain(further_in);

        for distance in probes.filter(|&it| it < self.len()) {
            progress.check()?;
            for index in [distance, self.len() - 1 - distance] {
                if self.bounds_at(index..index + 1).relative_width() > SHARP {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    fn kinds(&self) -> impl Iterator<Item = &LikeDice> {
        self.from_below.kinds.iter()
    }

    /// Whether each die shows consecutive steps, all equally likely.
    fn has_only_plain_dice(&self) -> bool {
        self.kinds()
            .all(|kind| kind.stride == 1 && kind.die.runs().len() == 1)
    }

    fn is_symmetric(&self) -> bool {
        self.kinds().all(|kind| kind.die.is_symmetric())
    }

    /// Each side of the mean is worked out from its own end, where its likeliest step is the last.
    fn bounds_at(&self, indices: Range<usize>) -> Bounds {
        let mut bounds = Bounds::between(0.0, 0.0);

        let below = indices.start..indices.end.min(self.up_to_mean);
        if !below.is_empty() {
            let (first, last) = (self.step(below.start), self.step(below.end - 1));
            bounds = self.from_below.chance(first, last);
        }

        let above = indices.start.max(self.up_to_mean)..indices.end;
        if !above.is_empty() {
            let from_top = |index| self.step(self.len() - 1) - self.step(index);
            let (first, last) = (from_top(above.end - 1), from_top(above.start));
            bounds = bounds.plus(&self.from_above.chance(first, last));
        }
        bounds
    }
}

impl Side {
    fn new(kinds: Vec<LikeDice>) -> Self {
        Self {
            end: FirstSteps::of(&kinds).map(Mutex::new),
            kinds,
            tilts: Mutex::default(),
        }
    }

    fn chance(&self, first: i64, last: i64) -> Bounds {
        let ratio = Tilt::ratio_for(&self.kinds, last);
        let by_tilt = self.tilt(ratio).chance(first, last);

        let end = self
            .end
            .as_ref()
            .filter(|_| by_tilt.relative_width() > CLOSE_ENOUGH);
        let by_recurrence = end.and_then(|end| {
            let mut end = end.lock().unwrap_or_else(PoisonError::into_inner);
            end.chance(first, last)
        });
        by_recurrence.unwrap_or(by_tilt)
    }

    fn tilt(&self, ratio: f64) -> Arc<Tilt> {
        let mut tilts = self.tilts.lock().unwrap_or_else(PoisonError::into_inner);
        if tilts.len() > MOST_TILTS_KEPT {
            tilts.clear();
        }
        let new = || Arc::new(Tilt::new(&self.kinds, ratio));
        Arc::clone(tilts.entry(ratio.to_bits()).or_insert_with(new))
    }
}

impl Deref for Transform {
    type Target = PossibleSums;

    fn deref(&self) -> &PossibleSums {
        &self.sums
    }
}

impl Estimate for Transform {
    fn moments(&self) -> &Moments {
        &self.moments
    }

    fn is_sharp(&self, progress: &Progress) -> Result<bool> {
        self.has_close_bounds(progress)
    }

    fn landmarks(&self, normal: Option<Normal>, progress: &Progress) -> Result<Landmarks> {
        self.find_landmarks(normal, progress)
    }
}

impl Source for Transform {
    fn chance(&self, event: SumRange) -> Chance {
        let indices = |(low, high)| self.indices(low, high);
        let parts = event.intervals().map(indices).filter(|it| !it.is_empty());
        let parts: Vec<Range<usize>> = parts.collect();

        let sums: usize = parts.iter().map(Range::len).sum();
        let is_one_half = |part: &Range<usize>| {
            2 * part.len() == self.len() && (part.start == 0 || part.end == self.len())
        };
        match &parts[..] {
            [] => Chance::of_fraction(0, 1),
            _ if sums == self.len() => Chance::of_fraction(1, 1),
            [part] if is_one_half(part) && self.is_symmetric() => Chance::of_fraction(1, 2),
            _ => {
                let bounds = parts.into_iter().map(|part| self.bounds_at(part));
                Chance::Bounded(bounds.fold(Bounds::between(0.0, 0.0), |sum, it| sum.plus(&it)))
            }
        }
    }

    fn ways(&self, event: SumRange) -> Count {
        match self.chance(event) {
            chance if chance.is_zero() => Count::Exact(0u32.into()),
            chance => Count::within(chance.bounds().times(&self.total)),
        }
    }

    fn all_ways(&self) -> Count {
        Count::within(self.total.clone())
    }

    /// Without a tilt, since what that would add is too small to draw.
    fn share_of(&self, indices: Range<usize>) -> f64 {
        if indices.is_empty() {
            return 0.0;
        }
        let (first, last) = (self.step(indices.start), self.step(indices.end - 1));
        let (low, high) = self.untilted.tilted_sum(first, last);
        low.midpoint(high)
    }
}
