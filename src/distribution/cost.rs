//! What counting is estimated to cost, and the one budget that it must keep to.
//!
//! The bare numbers in the formulas were fitted to measurements; `docs/performance.md` has the
//! method.

use std::f64::consts::LOG10_2;

use super::recurrence::Recurrence;
use super::term::{Kept, Term};
use crate::error::{Error, Result};
use crate::number::log2;
use crate::page_limits;
use crate::text::grouped;

pub(crate) const MAX_SECONDS: f64 = 60.0;
pub(crate) const MAX_BYTES: f64 = (1u64 << 30) as f64;
pub(super) const MAX_SUMS: u64 = 10_000_000;
const MAX_TOTAL_DIGITS: u64 = 100_000;

pub(super) const NANOSECOND: f64 = 1e-9;

/// The multipliers of a cell must take fewer bits than this for the kernel to serve.
const KERNEL_BITS: f64 = 63.0;

/// From this many limbs on, num-bigint multiplies by Karatsuba's method.
const KARATSUBA_LIMBS: f64 = 32.0;

/// Upper estimates.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cost {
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

impl Cost {
    pub const OF_NO_DICE: Self = Self {
        seconds: 0.0,
        bytes: 0.0,
        sums: 1.0,
        bits: 0.0,
    };

    /// For the plan that has been chosen. The choice goes by [`Self::check_for_planning`] alone, so that the web
    /// page makes the same one.
    pub fn admit(self) -> Result<()> {
        self.check_for_planning()?;
        page_limits::admit_work(self.seconds, self.bytes)
    }

    /// Refuses what passes the budget.
    pub fn check_for_planning(self) -> Result<()> {
        Err(Error::limit(if self.bytes > MAX_BYTES {
            "1 GiB of memory for a table".into()
        } else if self.sums > MAX_SUMS as f64 {
            format!("{} sums in a table", grouped(MAX_SUMS))
        } else if self.bits * LOG10_2 > MAX_TOTAL_DIGITS as f64 {
            format!("{} digits in a count", grouped(MAX_TOTAL_DIGITS))
        } else if self.seconds > MAX_SECONDS {
            "about a minute's work".into()
        } else {
            return Ok(());
        }))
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

    pub fn of_window(term: &Term) -> Self {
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

    /// Of this work and some other, whose counts are then put together.
    pub fn beside(self, other: Self) -> Self {
        Self {
            seconds: self.seconds + other.seconds,
            bytes: self.bytes + other.bytes,
            sums: self.sums + other.sums,
            bits: self.bits.max(other.bits),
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
