//! Keeping the best `k` of `n` dice, without enumerating rolls.
//!
//! Every roll has a worst kept face `t`, and some number `j < k` of dice that beat it. Those `j`
//! are a plain sum over the better faces, the other `k - j` kept dice show `t`, and the dropped
//! ones show `t` or worse.

use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::counts::{Accumulator, Counts};
use super::term::{Kept, Term};
use crate::dice::{Die, Event};
use crate::error::Result;
use crate::progress::Progress;

pub(super) fn kept_counts(term: &Term, keep: Kept, progress: &Progress) -> Result<Counts> {
    let dropped = term.count - keep.number;
    let binomials = binomials(term.count, keep.number);
    let face_count = term.die.face_count();

    let mut all = Accumulator::default();
    let mut worse_weight = BigUint::zero();

    for (done, (face, weight)) in worst_first(&term.die, keep).enumerate() {
        progress.report(done as u64, face_count)?;

        let better_die = better_than(face, &term.die, keep);
        let score = keep.score_of(face);
        let mut rest = WaysOfTheRest::new(dropped, &worse_weight, weight);

        // Horner's rule, from j = k - 1 down: each round gives every earlier j one more better die.
        let mut counts = Counts::default();
        let mut spare = Counts::default();
        for j in (0..keep.number).rev() {
            let next = counts.with_die_reusing(&better_die, spare, progress)?;
            spare = std::mem::replace(&mut counts, next);

            let kept_at_face = (keep.number - j) as i64;
            let ways = rest.with_one_more_die() * &binomials[j as usize];
            counts.add(kept_at_face * score, ways);
        }

        all.add_all(counts);
        worse_weight += weight;
    }

    Ok(all.finish().times(term.multiplier))
}

/// The faces with their weights, from the first to be dropped to the first to be kept.
fn worst_first(die: &Die, keep: Kept) -> Box<dyn Iterator<Item = (i64, &BigUint)> + '_> {
    if keep.is_highest() {
        Box::new(die.faces())
    } else {
        Box::new(die.faces().rev())
    }
}

/// What a die that beats `face` adds to the sum.
fn better_than(face: i64, die: &Die, keep: Kept) -> Die {
    let better_faces = if keep.is_highest() {
        die.only(Event::at_least(face + 1))
    } else {
        die.only(Event::at_most(face - 1))
    };

    match keep.success {
        Some(success) => better_faces.counting(success),
        None => better_faces,
    }
}

/// `C(n, j)` for `j` below `count`.
fn binomials(n: u64, count: u64) -> Vec<BigUint> {
    let mut binomials = Vec::with_capacity(count as usize);
    let mut binomial = BigUint::one();
    for j in 0..count {
        let next = &binomial * (n - j) / (j + 1);
        binomials.push(binomial);
        binomial = next;
    }
    binomials
}

/// `S(m)`: the ways for `m` dice to show a face or worse, with at most `dropped` of them worse.
///
/// With `weight` for the face and `worse` for all the worse faces together,
///
/// `S(m + 1) = (worse + weight)·S(m) - C(m, dropped)·worse^(dropped + 1)·weight^(m - dropped)`.
struct WaysOfTheRest<'a> {
    dropped: u64,
    weight: &'a BigUint,
    /// `worse + weight`.
    face_or_worse: BigUint,
    /// `m`, which starts at `dropped`.
    dice: u64,
    /// `S(m)`.
    ways: BigUint,
    /// What the formula subtracts: the ways in which the next die is one worse die too many.
    too_many_worse: BigUint,
}

impl<'a> WaysOfTheRest<'a> {
    fn new(dropped: u64, worse: &BigUint, weight: &'a BigUint) -> Self {
        let face_or_worse = worse + weight;
        Self {
            dropped,
            weight,
            dice: dropped,
            ways: face_or_worse.pow(dropped as u32),
            too_many_worse: worse.pow(dropped as u32 + 1),
            face_or_worse,
        }
    }

    /// Goes on to `S(m + 1)`, and returns it.
    fn with_one_more_die(&mut self) -> &BigUint {
        self.dice += 1;
        self.ways = &self.ways * &self.face_or_worse - &self.too_many_worse;

        // C(m, dropped) = C(m - 1, dropped) · m / (m - dropped).
        let at_face = self.dice - self.dropped;
        self.too_many_worse = &self.too_many_worse * self.weight * self.dice / at_face;

        &self.ways
    }
}
