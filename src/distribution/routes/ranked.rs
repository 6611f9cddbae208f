//! Keeping dice from the middle, or only the sums below a ceiling, one face at a time.
//!
//! The dice are dealt out in order of rank. `rows[placed]` counts the sums so far of the rolls in
//! which so many dice show the faces that have gone by. The first `skipped` dice are dropped, and add
//! nothing. Those from there up to `end` are kept. The others are dropped too, and may show any face
//! that is left, which is a plain power. So `rows[end]` gathers the finished rolls.

use num_bigint::BigUint;
use num_traits::{One, Zero};

use crate::distribution::counts::Counts;
use crate::distribution::term::{Kept, Term};
use crate::error::Result;
use crate::progress::Progress;

/// The counts of the sums below `ceiling`, before the term's multiplier.
pub(super) fn ranked_counts(
    term: &Term,
    keep: Kept,
    ceiling: i64,
    progress: &Progress,
) -> Result<Counts> {
    // Starting from the end with fewer dice to drop makes for fewer rows.
    let mut faces: Vec<(i64, &BigUint)> = term.die.faces().collect();
    if keep.is_highest() {
        faces.reverse();
    }
    let skipped = keep.below.min(keep.above) as usize;
    let end = skipped + keep.number as usize;
    let lowest_score = term.scores().lowest();

    let mut rows = vec![Counts::default(); end + 1];
    rows[0] = Counts::certain(0);
    let mut later_weight = term.die.total();
    let mut this_or_later = powers(&later_weight, term.count, end);

    for (done, (face, weight)) in faces.iter().enumerate() {
        later_weight -= *weight;
        let later = powers(&later_weight, term.count, end);
        let score = keep.score_of(*face);

        // From the last row back, so that no die is dealt this face twice.
        for placed in (0..end).rev() {
            progress.report(done as u64, faces.len() as u64)?;
            let (earlier_rows, later_rows) = rows.split_at_mut(placed + 1);
            let row = earlier_rows[placed].entries();
            let left = term.count - placed as u64;

            // `ways` is C(left, showing) · weight^showing.
            let mut ways = BigUint::one();
            let mut ways_to_finish = &this_or_later[placed] - &later[placed];
            for (showing, next_row) in (1..).zip(later_rows) {
                let reached = placed + showing;
                // The last row takes all the rolls that the earlier ones did not.
                if reached < end {
                    ways = ways * *weight * (left + 1 - showing as u64) / showing;
                    ways_to_finish -= &ways * &later[reached];
                } else {
                    ways = std::mem::take(&mut ways_to_finish);
                }

                let added = reached.saturating_sub(placed.max(skipped)) as i64 * score;
                let least_to_come = (end - reached.max(skipped)) as i64 * lowest_score;
                let in_reach =
                    row.partition_point(|(sum, _)| sum + added + least_to_come < ceiling);
                if !ways.is_zero() {
                    next_row.add_moved(&row[..in_reach], added, &ways);
                }
            }
        }
        this_or_later = later;
    }
    Ok(rows.swap_remove(end))
}

/// `weight^(dice - placed)` for each `placed` below `end`.
fn powers(weight: &BigUint, dice: u64, end: usize) -> Vec<BigUint> {
    let mut powers = vec![weight.pow((dice + 1) as u32 - end as u32)];
    for _ in 1..end {
        powers.push(&powers[powers.len() - 1] * weight);
    }
    powers.reverse();
    powers
}
