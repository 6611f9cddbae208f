//! Chooses how a table is computed, by estimating each way before anything is allocated.
//!
//! The nanoseconds here were fitted to measurements; `docs/performance.md` has the method.

use super::recurrence::Recurrence;
use super::term::{Kept, Lattice, Term};
use crate::number::log2;

#[derive(Clone, Debug)]
pub(super) enum Route {
    Recurrence(Recurrence),
    /// One die at a time, for faces so far apart that most sums between them are impossible.
    Window(Term),
    Keep(Term, Kept),
    /// The parts are computed separately, then every pair of their sums is added.
    Convolution(Vec<Route>),
}

/// Upper estimates.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cost {
    pub seconds: f64,
    pub bytes: f64,
    pub sums: f64,
    /// Of the total.
    pub bits: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub route: Route,
    pub cost: Cost,
}

const NANOSECOND: f64 = 1e-9;
pub(crate) const MAX_BYTES: f64 = (1u64 << 30) as f64;

fn limbs(bits: f64) -> f64 {
    bits / 64.0 + 1.0
}

/// The time of one num-bigint multiplication, which is Karatsuba's past 32 limbs.
pub(super) fn product_seconds(bits: f64, other_bits: f64) -> f64 {
    let (short, long) = (limbs(bits.min(other_bits)), limbs(bits.max(other_bits)));
    (30.0 + 1.5 * long * short.min(32.0 * (short / 32.0).powf(0.585))) * NANOSECOND
}

/// The time to add a count into a hash map of `entries`, which grows as the map leaves the caches.
fn accumulate_seconds(entries: f64, bits: f64) -> f64 {
    (50.0 + 250.0 * (entries / 1e6).min(1.0) + 2.0 * limbs(bits)) * NANOSECOND
}

/// The time to weigh a count by a face of one of some `dice`, and merge it with those of the die's other runs.
fn merge_seconds(runs: f64, sums: f64, bits: f64, dice: u64) -> f64 {
    let beyond_the_caches = 1.0 + 3.5 * (listed_bytes(sums, bits) / 1e8).min(1.0);
    ((50.0 + 15.0 * runs.log2()) * NANOSECOND + product_seconds(bits, bits / dice as f64))
        * beyond_the_caches
}

/// A list of counts, the map in which the next is added up, and the packed row at the end.
fn listed_bytes(sums: f64, bits: f64) -> f64 {
    sums * (150.0 + 20.0 * limbs(bits))
}

fn bits_of(terms: &[Term]) -> f64 {
    terms
        .iter()
        .map(|term| term.count as f64 * log2(&term.die.total()))
        .sum()
}

/// At most how many sums a term has: no more than its lattice, nor than the multisets of its faces.
fn most_sums(term: &Term) -> f64 {
    let (dice, faces) = (term.added() as f64, term.scores().face_count() as f64);
    let multisets = (1..=dice.min(faces - 1.0).min(64.0) as u32)
        .map(|i| (dice + faces - f64::from(i)) / f64::from(i));
    multisets
        .product::<f64>()
        .round()
        .min(term.lattice().len() as f64)
}

impl Plan {
    /// The terms' sums must be within the limit.
    pub fn of(terms: &[Term]) -> Self {
        let (kept, added): (Vec<Term>, Vec<Term>) =
            terms.iter().cloned().partition(|term| term.keep.is_some());
        let separately = Self::convolution(terms.iter().map(Self::of_one).collect(), terms);
        if added.len() < 2 {
            return separately;
        }
        let parts = [Self::recurrence(&added)]
            .into_iter()
            .chain(kept.iter().map(Self::of_one));
        Self::convolution(parts.collect(), terms).or_cheaper(separately)
    }

    fn of_one(term: &Term) -> Self {
        match term.keep {
            Some(keep) => Self::keep(term, keep),
            None => Self::recurrence(std::slice::from_ref(term)).or_cheaper(Self::window(term)),
        }
    }

    fn or_cheaper(self, other: Self) -> Self {
        let rank = |plan: &Self| (plan.cost.bytes > MAX_BYTES, plan.cost.seconds);
        // Among tiny tables the recurrence stays, so that one algorithm serves all plain dice.
        let tiny = self.cost.seconds < 1e-3;
        if tiny || rank(&self) <= rank(&other) {
            self
        } else {
            other
        }
    }

    fn recurrence(terms: &[Term]) -> Self {
        let recurrence = Recurrence::new(terms);
        let (cells, lags, bits) = (
            recurrence.cells() as f64,
            recurrence.most_lags(),
            bits_of(terms),
        );
        let multiplier_bits = recurrence.multiplier_bits();
        let each_cell = if multiplier_bits < 63.0 {
            (20.0 + 5.0 * lags + limbs(bits) * (4.0 + 0.8 * lags)) * NANOSECOND
        } else {
            (lags + 3.0) * (2.0 * product_seconds(bits, multiplier_bits) + 100.0 * NANOSECOND)
        };
        let rule = 3.0
            * lags
            * recurrence.factor_lengths()
            * (product_seconds(multiplier_bits, 64.0) + 60.0 * NANOSECOND);
        let sums = terms
            .iter()
            .map(most_sums)
            .product::<f64>()
            .min(recurrence.lattice.len() as f64);
        let cost = Cost {
            seconds: cells * each_cell + rule,
            bytes: cells * 8.0 * (limbs(bits) + 3.0),
            sums,
            bits,
        };
        Self {
            route: Route::Recurrence(recurrence),
            cost,
        }
    }

    fn window(term: &Term) -> Self {
        let (sums, bits) = (most_sums(term), bits_of(std::slice::from_ref(term)));
        let runs = term.die.runs().len() as f64;
        let cells = sums + (term.count - 1) as f64 * sums * runs / 3.0;
        let seconds = cells * merge_seconds(runs, sums, bits, term.count);
        Self {
            route: Route::Window(term.clone()),
            cost: Cost {
                seconds,
                bytes: listed_bytes(sums, bits),
                sums,
                bits,
            },
        }
    }

    fn keep(term: &Term, keep: Kept) -> Self {
        let (sums, bits) = (most_sums(term), bits_of(std::slice::from_ref(term)));
        let (faces, kept, runs) = (
            term.die.face_count() as f64,
            keep.number as f64,
            term.scores().runs().len() as f64,
        );
        let each_cell = if runs > 1.0 {
            runs * merge_seconds(runs, sums, bits, term.count) / 2.0
        } else {
            (40.0 + 2.5 * limbs(bits)) * NANOSECOND
        };
        let sliding =
            (kept - 1.0) * sums * (each_cell + accumulate_seconds(sums, bits) / kept) / 3.0;
        let binomial_bits = bits
            .min(kept * (term.count as f64).log2())
            .min(term.count as f64);
        let weights = product_seconds(bits, bits) / 2.0
            + kept * (product_seconds(bits, binomial_bits) + 4.0 * product_seconds(bits, 64.0));
        let setup =
            accumulate_seconds(sums, bits) + 300.0 * term.die.runs().len() as f64 * NANOSECOND;
        // The mean and the variance are reduced by a quadratic gcd.
        let moments = 12.0 * bits * limbs(bits) * NANOSECOND;
        let seconds = faces * (sliding + weights + setup) + moments;
        let bytes = listed_bytes(sums, bits) * 1.5 + kept * binomial_bits / 8.0;
        Self {
            route: Route::Keep(term.clone(), keep),
            cost: Cost {
                seconds,
                bytes,
                sums,
                bits,
            },
        }
    }

    fn convolution(mut parts: Vec<Self>, terms: &[Term]) -> Self {
        if parts.len() <= 1 {
            return parts.pop().unwrap_or_else(|| Self::recurrence(&[]));
        }
        parts.sort_by(|a, b| a.cost.sums.total_cmp(&b.cost.sums));
        let span = Lattice::of(terms).len() as f64;
        let mut cost = Cost {
            seconds: 0.0,
            bytes: 0.0,
            sums: 1.0,
            bits: 0.0,
        };
        for Cost {
            seconds,
            bytes,
            sums,
            bits,
        } in parts.iter().map(|part| part.cost)
        {
            let pairs = cost.sums * sums;
            cost.sums = pairs.min(span);
            cost.seconds += seconds
                + pairs
                    * (product_seconds(cost.bits, bits)
                        + accumulate_seconds(cost.sums, cost.bits + bits));
            cost.bits += bits;
            cost.bytes = cost
                .bytes
                .max(bytes + listed_bytes(sums, bits) / 2.0)
                .max(listed_bytes(cost.sums, cost.bits));
        }
        Self {
            route: Route::Convolution(parts.into_iter().map(|part| part.route).collect()),
            cost,
        }
    }
}
