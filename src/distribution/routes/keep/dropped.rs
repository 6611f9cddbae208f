//! Dropping a few of many dice, by a few plain sums of nearly all of them.
//!
//! Say `d` dice are dropped, and take a face `t`. Of the rolls with `s < d` dice worse than `t`,
//! pretend that the dropped dice are those and `d - s` more that show `t`. Such rolls are a plain
//! sum of the other dice, over the faces from `t` on. The pretence is right unless fewer than `d`
//! dice show `t` or worse, and those rolls are just what the next face counts, so they can be taken
//! away there. With `G(x)` for a die of the faces from `t` on, `L` for the weight of the worse
//! faces and `u` for the face before `t`, the counts are the coefficients of
//!
//! `Σ_t Σ_{s < d} C(n, s) · L^s · G(x)^(n - s) · (x^(-(d - s)·t) - x^(-(d - s)·u))`,
//!
//! where the worst face has no `u`, and so nothing to take away.

use num_bigint::{BigInt, BigUint};
use num_traits::{One, Zero};

use super::{DenseCounts, at_least_as_good, binomials, worst_first};
use crate::distribution::counts::Counts;
use crate::distribution::routes::terms;
use crate::distribution::term::{Kept, Term};
use crate::error::Result;
use crate::progress::Progress;

pub(super) fn counts(term: &Term, keep: Kept, progress: &Progress) -> Result<Counts> {
    let dropped = term.count - keep.number;
    let binomials = binomials(term.count, dropped);

    let mut all = DenseCounts::for_scores_of(term);
    let mut worse_weight = BigUint::zero();
    let mut earlier_score = None;

    for (done, (face, weight)) in worst_first(&term.die, keep).enumerate() {
        progress.report(done as u64, term.die.face_count())?;
        let score = keep.score_of(face);

        for (worse, binomial) in (0..).zip(&binomials) {
            let ways = binomial * worse_weight.pow(worse as u32);
            if ways.is_zero() {
                break;
            }

            let others = Term {
                multiplier: 1,
                count: term.count - worse,
                die: at_least_as_good(face, &term.die, keep),
                keep: None,
            };
            let table = terms::plan(others).table(&progress.unreported())?;

            let at_face = (dropped - worse) as i64;
            for (sum, count) in table.all_rows() {
                let rolls = BigInt::from(if ways.is_one() { count } else { count * &ways });
                all.add(sum - at_face * score, &rolls);
                if let Some(earlier_score) = earlier_score {
                    all.add(sum - at_face * earlier_score, &-rolls);
                }
            }
        }

        worse_weight += weight;
        earlier_score = Some(score);
    }
    Ok(all.into_counts())
}
