//! Keeping the best `k` of `n` dice, without enumerating rolls.
//!
//! Every roll has a worst kept face `t`, and some number `j < k` of dice that beat it. Those `j` are a plain sum
//! over the better faces, the other `k - j` kept dice show `t`, and the dropped ones show `t` or worse.

use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::counts::{Accumulator, Counts};
use super::term::{Kept, Term};
use crate::dice::Event;
use crate::error::Result;
use crate::progress::Progress;

pub(super) fn kept_counts(term: &Term, keep: Kept, progress: &Progress) -> Result<Counts> {
    let (dice, kept) = (term.count, keep.number);
    let choices = binomials(dice, kept);
    let worst_first: Box<dyn Iterator<Item = _>> = if keep.highest {
        Box::new(term.die.faces())
    } else {
        Box::new(term.die.faces().rev())
    };
    let (mut all, mut worse, faces) = (
        Accumulator::default(),
        BigUint::zero(),
        term.die.face_count(),
    );
    for (done, (face, weight)) in worst_first.enumerate() {
        progress.report(done as u64, faces)?;
        let better = term.die.only(if keep.highest {
            Event::at_least(face + 1)
        } else {
            Event::at_most(face - 1)
        });
        let (better, score) = match keep.success {
            Some(event) => (better.counting(event), i64::from(event.contains(face))),
            None => (better, face),
        };
        // Horner's rule, from j = k - 1 down: each round gives every earlier j one more better die.
        let mut counts = Counts::default();
        let rest = ways_of_the_rest(dice - kept, &worse, weight);
        for ((at_face, ways), choice) in (1..).zip(rest).zip(choices.iter().rev()) {
            counts = counts.with_die(&better, progress)?;
            counts.add(at_face * score, ways * choice);
        }
        all.add_all(counts);
        worse += weight;
    }
    Ok(all.finish().times(term.multiplier))
}

/// `C(n, j)` for `j` below `count`.
fn binomials(n: u64, count: u64) -> Vec<BigUint> {
    let mut next = BigUint::one();
    (0..count)
        .map(|j| {
            let following = &next * (n - j) / (j + 1);
            std::mem::replace(&mut next, following)
        })
        .collect()
}

/// For `m = dropped + 1, dropped + 2, …`: the ways for `m` dice to show the face or worse, with at most `dropped`
/// of them worse. `S(m + 1) = (worse + weight)·S(m) - C(m, dropped)·worse^(dropped + 1)·weight^(m - dropped)`.
fn ways_of_the_rest(
    dropped: u64,
    worse: &BigUint,
    weight: &BigUint,
) -> impl Iterator<Item = BigUint> {
    let either = worse + weight;
    let mut ways = either.pow(dropped as u32);
    let mut too_many = worse.pow(dropped as u32 + 1);
    (dropped + 1..).map(move |dice| {
        ways = &ways * &either - &too_many;
        too_many = &too_many * weight * dice / (dice - dropped);
        ways.clone()
    })
}
