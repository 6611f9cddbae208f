//! Keeping dice whose faces are consecutive and equally likely, however many faces there are.
//!
//! Write the counts as coefficients of powers of `x`. A die that shows one of the `m` faces better
//! than `t` is `x^(t+1) · (1 - x^m) / (1 - x)`. So `j` such dice are `j + 1` terms over
//! `(1 - x)^j`, and every face can share the divisions, each of which is one pass of running
//! totals.

use num_bigint::{BigInt, BigUint};

use super::{DenseCounts, WaysOfTheRest, binomials};
use crate::distribution::counts::Counts;
use crate::distribution::term::{Kept, Term};
use crate::error::Result;
use crate::progress::Progress;

pub(super) fn counts(term: &Term, keep: Kept, progress: &Progress) -> Result<Counts> {
    let (lowest, highest) = (term.die.lowest(), term.die.highest());
    let weight = &term.die.runs()[0].weight;
    let kept = keep.number as i64;
    let binomials = binomials(term.count, keep.number);

    // The weight is put back at the end.
    let one = BigUint::from(1u32);
    let weights = (lowest..=highest).map(|_| &one);
    let mut rests: Vec<_> = WaysOfTheRest::of_each(term.count - keep.number, weights).collect();

    // Horner's rule, from j = k - 1 down. The highest dice are kept, and the row is mirrored if
    // not.
    let mut all = DenseCounts::for_scores_of(term);
    for better in (0..kept).rev() {
        all.make_running_totals();

        for (face, rest) in (lowest..).zip(&mut rests) {
            progress.report((kept - 1 - better) as u64, keep.number)?;
            let ways = rest.with_one_more_die() * &binomials[better as usize];

            // The terms of `(1 - x^m)^better`.
            let mut coefficient = BigInt::from(ways);
            for past_the_top in 0..=better {
                let sum = kept * face + better + past_the_top * (highest - face);
                all.add(sum, &coefficient);
                coefficient *= past_the_top - better;
                coefficient /= past_the_top + 1;
            }
        }
    }

    let mut counts = all.into_counts();
    if *weight != one {
        let weight_of_a_roll = weight.pow(term.count as u32);
        for (_, count) in &mut counts.0 {
            *count *= &weight_of_a_roll;
        }
    }
    Ok(match keep.is_highest() {
        true => counts,
        false => counts.mapped(|sum| kept * (lowest + highest) - sum),
    })
}
