//! Chooses how a table is computed, by estimating each way before anything is allocated.
//!
//! The bare numbers in the formulas were fitted to measurements; `docs/performance.md` has the
//! method.

use std::slice;

use super::keep::KeepMethod;
use super::recurrence::Recurrence;
use super::term::{Kept, Lattice, Term};
use crate::number::log2;

pub(crate) const MAX_BYTES: f64 = (1u64 << 30) as f64;

pub(super) const NANOSECOND: f64 = 1e-9;

/// A plan that is quicker than this is not worth improving on.
const NEGLIGIBLE_SECONDS: f64 = 1e-3;

/// The multipliers of a cell must take fewer bits than this for the kernel to serve.
const KERNEL_BITS: f64 = 63.0;

/// From this many limbs on, num-bigint multiplies by Karatsuba's method.
const KARATSUBA_LIMBS: f64 = 32.0;

#[derive(Clone, Debug)]
pub(super) enum Route {
    Recurrence(Recurrence),
    /// One die at a time, for faces so far apart that most sums between them are impossible.
    Window(Term),
    Keep(Term, Kept, KeepMethod),
    /// For dice that are dropped from both ends.
    Ranked(Term, Kept),
    /// The parts are computed separately, then every pair of their sums is added.
    Convolution(Vec<Route>),
}

/// Upper estimates.
#[derive(Clone, Copy, Debug)]
pub(super) struct RouteCost {
    pub seconds: f64,
    pub bytes: f64,
    pub sums: f64,
    /// Of the total.
    pub bits: f64,
}

/// What the cost of going face by face depends on.
pub(super) struct RankedSize {
    pub faces: f64,
    pub sums: f64,
    pub bits: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub route: Route,
    pub cost: RouteCost,
}

impl Plan {
    /// The terms' sums must be within the limit.
    pub fn of(terms: &[Term]) -> Self {
        let each_alone = terms.iter().map(Self::of_one).collect();
        let separately = Self::convolution(each_alone, terms);

        let (kept, added): (Vec<Term>, Vec<Term>) =
            terms.iter().cloned().partition(|term| term.keep.is_some());
        if added.len() < 2 {
            return separately;
        }

        // One recurrence can serve all the terms that add all their dice.
        let mut parts = vec![Self::recurrence(&added)];
        parts.extend(kept.iter().map(Self::of_one));
        let together = Self::convolution(parts, terms);

        together.or_cheaper(separately)
    }

    fn of_one(term: &Term) -> Self {
        if let Some(keep) = term.keep {
            return Self::keep(term, keep);
        }
        Self::recurrence(slice::from_ref(term)).or_cheaper(Self::window(term))
    }

    /// The plan that fits in memory, or else the quicker.
    fn or_cheaper(self, other: Self) -> Self {
        // Among tiny tables the recurrence stays, so that one algorithm serves all plain dice.
        if self.cost.seconds < NEGLIGIBLE_SECONDS {
            return self;
        }

        let is_cheaper = if self.cost.is_too_large() == other.cost.is_too_large() {
            self.cost.seconds <= other.cost.seconds
        } else {
            other.cost.is_too_large()
        };
        if is_cheaper { self } else { other }
    }

    fn recurrence(terms: &[Term]) -> Self {
        let recurrence = Recurrence::new(terms);
        Self {
            cost: RouteCost::of_recurrence(&recurrence, terms.iter().map(most_sums).product()),
            route: Route::Recurrence(recurrence),
        }
    }

    fn window(term: &Term) -> Self {
        Self {
            route: Route::Window(term.clone()),
            cost: RouteCost::of_window(term),
        }
    }

    fn keep(term: &Term, keep: Kept) -> Self {
        if keep.below > 0 && keep.above > 0 {
            let size = RankedSize {
                faces: term.die.face_count() as f64,
                sums: most_sums(term),
                bits: total_bits(term),
            };
            return Self {
                route: Route::Ranked(term.clone(), keep),
                cost: RouteCost::of_ranked(size, keep),
            };
        }

        let by = |method: KeepMethod| Self {
            route: Route::Keep(term.clone(), keep, method),
            cost: method.cost(term, keep),
        };
        let plans = KeepMethod::all_for(term, keep).into_iter().map(by);
        plans
            .reduce(Self::or_cheaper)
            .unwrap_or_else(|| by(KeepMethod::AnyDie))
    }

    /// The `parts` must cover the `terms` between them.
    fn convolution(mut parts: Vec<Self>, terms: &[Term]) -> Self {
        if parts.is_empty() {
            return Self::recurrence(&[]);
        }
        if parts.len() == 1 {
            return parts.remove(0);
        }

        // The fewest sums first, so that the list so far stays short for longest.
        parts.sort_by(|one, other| one.cost.sums.total_cmp(&other.cost.sums));

        let lattice_points = Lattice::of(terms).len() as f64;
        let mut cost = RouteCost::OF_NO_DICE;
        let mut routes = Vec::new();
        for part in parts {
            cost = cost.convolved_with(part.cost, lattice_points);
            routes.push(part.route);
        }

        Self {
            route: Route::Convolution(routes),
            cost,
        }
    }
}

impl RouteCost {
    pub const OF_NO_DICE: Self = Self {
        seconds: 0.0,
        bytes: 0.0,
        sums: 1.0,
        bits: 0.0,
    };

    fn is_too_large(self) -> bool {
        self.bytes > MAX_BYTES
    }

    pub fn of_recurrence(recurrence: &Recurrence, most_sums: f64) -> Self {
        let bits = recurrence.total_bits();
        let cells = recurrence.cells() as f64;
        let lags = recurrence.most_lags();
        let multiplier_bits = recurrence.multiplier_bits();

        let each_cell = if multiplier_bits < KERNEL_BITS {
            let each_limb = 4.0 + 0.8 * lags;
            (20.0 + 5.0 * lags + limbs(bits) * each_limb) * NANOSECOND
        } else {
            let each_lag = 2.0 * product_seconds(bits, multiplier_bits) + 100.0 * NANOSECOND;
            (lags + 3.0) * each_lag
        };

        // Deriving the rule takes three products of polynomials for each factor.
        let rule_products = 3.0 * lags * recurrence.factor_lengths();
        let each_rule_product = product_seconds(multiplier_bits, 64.0) + 60.0 * NANOSECOND;

        Self {
            seconds: cells * each_cell + rule_products * each_rule_product,
            bytes: cells * 8.0 * (limbs(bits) + 3.0),
            sums: most_sums.min(recurrence.lattice.len() as f64),
            bits,
        }
    }

    fn of_window(term: &Term) -> Self {
        let sums = most_sums(term);
        let bits = total_bits(term);
        let runs = term.die.runs().len() as f64;

        let later_dice = (term.count - 1) as f64;
        let cells = sums + later_dice * sums * runs / 3.0;
        Self {
            seconds: cells * merge_seconds(runs, sums, bits, term.count),
            bytes: listed_bytes(sums, bits),
            sums,
            bits,
        }
    }

    pub fn of_ranked(RankedSize { faces, sums, bits }: RankedSize, keep: Kept) -> Self {
        let rows = (keep.below.min(keep.above) + keep.number) as f64;
        let dice = (keep.below + keep.above + keep.number) as f64;
        let row_bits = bits * rows / dice;

        // Each row feeds every later one, and those before the kept dice have a single cell.
        let cells = sums / 3.0 * (keep.number - 1) as f64 + rows;
        let feeding = cells * rows / 4.0 * product_seconds(row_bits / 2.0, row_bits / 2.0);
        let finishing = cells * product_seconds(bits, row_bits / 2.0);
        let weighing = (1.0 + rows * rows / 2.0) * product_seconds(bits, row_bits / 2.0)
            + product_seconds(bits, bits);
        Self {
            seconds: faces * (feeding + finishing + weighing),
            bytes: listed_bytes(cells + sums + faces, bits) / 2.0,
            sums,
            bits,
        }
    }

    /// This cost, then that of one more `part`, then that of joining every pair of their sums.
    pub fn convolved_with(self, part: Self, lattice_points: f64) -> Self {
        let pairs = self.sums * part.sums;
        let sums = pairs.min(lattice_points);
        let bits = self.bits + part.bits;

        let each_pair = product_seconds(self.bits, part.bits) + accumulate_seconds(sums, bits);
        let added_seconds = part.seconds + pairs * each_pair;

        let bytes_for_part = part.bytes + listed_bytes(part.sums, part.bits) / 2.0;
        let bytes_for_result = listed_bytes(sums, bits);
        Self {
            seconds: self.seconds + added_seconds,
            bytes: self.bytes.max(bytes_for_part).max(bytes_for_result),
            sums,
            bits,
        }
    }
}

pub(super) fn limbs(bits: f64) -> f64 {
    bits / 64.0 + 1.0
}

pub(super) fn total_bits(term: &Term) -> f64 {
    term.count as f64 * log2(&term.die.total())
}

/// At most how many sums a term has: no more than its lattice, nor than the multisets of its faces.
pub(super) fn most_sums(term: &Term) -> f64 {
    let dice = term.added() as f64;
    let faces = term.scores().face_count() as f64;

    // C(dice + faces - 1, dice). After 64 factors it is already larger than any lattice.
    let factors = dice.min(faces - 1.0).min(64.0) as u32;
    let mut multisets = 1.0f64;
    for i in 1..=factors {
        multisets *= (dice + faces - f64::from(i)) / f64::from(i);
    }

    multisets.round().min(term.lattice().len() as f64)
}

/// The time of one num-bigint multiplication.
pub(super) fn product_seconds(bits: f64, other_bits: f64) -> f64 {
    let short = limbs(bits.min(other_bits));
    let long = limbs(bits.max(other_bits));

    // For each limb of the long number. Karatsuba's exponent is log2(3) - 1.
    let karatsuba_steps = KARATSUBA_LIMBS * (short / KARATSUBA_LIMBS).powf(0.585);
    let steps = short.min(karatsuba_steps);
    (30.0 + 1.5 * long * steps) * NANOSECOND
}

/// The time to add a count into a hash map of `entries`, which grows as the map leaves the caches.
pub(super) fn accumulate_seconds(entries: f64, bits: f64) -> f64 {
    let share_beyond_the_caches = (entries / 1e6).min(1.0);
    (50.0 + 250.0 * share_beyond_the_caches + 2.0 * limbs(bits)) * NANOSECOND
}

/// The time to weigh a count by a face of one of some `dice`, and merge it with those of the die's
/// other runs.
pub(super) fn merge_seconds(runs: f64, sums: f64, bits: f64, dice: u64) -> f64 {
    let merging = (50.0 + 15.0 * runs.log2()) * NANOSECOND;
    let weighing = product_seconds(bits, bits / dice as f64);

    let share_beyond_the_caches = (listed_bytes(sums, bits) / 1e8).min(1.0);
    (merging + weighing) * (1.0 + 3.5 * share_beyond_the_caches)
}

/// A list of counts, the map in which the next is added up, and the packed row at the end.
pub(super) fn listed_bytes(sums: f64, bits: f64) -> f64 {
    sums * (150.0 + 20.0 * limbs(bits))
}
