//! The routes for dice that do not explode, and are added or kept.

use std::slice;

use super::keep::KeepMethod;
use super::ranked::ranked_counts;
use crate::dice::SumRange;
use crate::distribution::cost::{Cost, RankedSize, most_sums, total_bits};
use crate::distribution::counts::Counts;
use crate::distribution::plan::Plan;
use crate::distribution::recurrence::Recurrence;
use crate::distribution::term::{Kept, Term};

/// Its sums must be within the limit.
pub(super) fn plan(term: Term) -> Plan {
    match term.keep {
        None => by_recurrence(slice::from_ref(&term)).or_cheaper(|| Some(by_window(term))),
        Some(keep) if keep.below > 0 && keep.above > 0 => by_rank(term, keep),
        Some(keep) => {
            let by = |method: KeepMethod| {
                let term = term.clone();
                Plan::new(method.cost(&term, keep), move |it| {
                    method.counts(&term, keep, it)
                })
            };
            let others = KeepMethod::all_for(&term, keep).into_iter().skip(1);
            others.fold(by(KeepMethod::AnyDie), |best, other| {
                best.or_cheaper(|| Some(by(other)))
            })
        }
    }
}

/// One recurrence serves any terms that add all their dice.
pub(super) fn by_recurrence(terms: &[Term]) -> Plan {
    Plan::of_recurrence(
        Recurrence::new(terms),
        terms.iter().map(most_sums).product(),
    )
}

/// One die at a time, for faces so far apart that most sums between them are impossible.
fn by_window(term: Term) -> Plan {
    Plan::new(Cost::of_window(&term), move |progress| {
        let mut counts = Counts::certain(0);
        for done in 0..term.count {
            progress.report(done, term.count)?;
            counts = counts.with_die(&term.die, progress)?;
        }
        Ok(counts.times(term.multiplier))
    })
}

/// For dice that are dropped from both ends.
fn by_rank(term: Term, keep: Kept) -> Plan {
    let size = RankedSize {
        faces: term.die.face_count() as f64,
        sums: most_sums(&term),
        bits: total_bits(&term),
    };
    Plan::new(Cost::of_ranked(size, keep), move |progress| {
        Ok(ranked_counts(&term, keep, SumRange::UNBOUNDED, progress)?.times(term.multiplier))
    })
}
