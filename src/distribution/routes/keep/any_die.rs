//! Keeping the best few of any dice, with a sliding window for each face.

use super::{WaysOfTheRest, at_least_as_good, binomials, worst_first};
use crate::distribution::counts::{Accumulator, Counts};
use crate::distribution::term::{Kept, Term};
use crate::error::Result;
use crate::progress::Progress;

pub(super) fn counts(term: &Term, keep: Kept, progress: &Progress) -> Result<Counts> {
    let binomials = binomials(term.count, keep.number);
    let weights = worst_first(&term.die, keep).map(|(_, weight)| weight);
    let rests = WaysOfTheRest::of_each(term.count - keep.number, weights);
    let one_better = if keep.is_highest() { 1 } else { -1 };

    let mut all = Accumulator::default();
    for (done, ((face, _), mut rest)) in worst_first(&term.die, keep).zip(rests).enumerate() {
        progress.report(done as u64, term.die.face_count())?;

        let better_die = at_least_as_good(face + one_better, &term.die, keep);
        let score = keep.score_of(face);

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
    }
    Ok(all.finish())
}
