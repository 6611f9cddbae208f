//! How many ordered rolls show a combination: `Π dice! / Π times! · Π weight^times`. For a bag, the
//! weight falls by one each time.
//!
//! The factorials of many dice are huge, but one combination differs little from the one before.
//! So each count is made from the last, by the few factors that change.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_traits::One;

use super::combination::{Combination, Pick};
use super::groups::WaysGroup;
use crate::number::factorial_ratio;

/// How many dice show some face, in one combination and in the next.
#[derive(Default)]
struct TimesChange {
    old: u64,
    new: u64,
}

/// The formula's value before any face is picked: `Π dice!`.
pub(super) fn nothing_picked(groups: &[WaysGroup]) -> Combination {
    let factorials = groups.iter().map(|group| factorial_ratio(group.count, 0));
    Combination {
        picks: Vec::new(),
        arrangements: factorials.product(),
    }
}

pub(super) fn arrangements_after(
    previous: Combination,
    picks: &[Pick],
    groups: &[WaysGroup],
) -> BigUint {
    let mut numerator = previous.arrangements;
    let mut denominator = BigUint::one();

    for ((group, face), TimesChange { old, new }) in changes(&previous.picks, picks) {
        let weight = groups[group].weight_of(face, old.min(new)..old.max(new));
        if new > old {
            numerator *= weight;
            denominator *= factorial_ratio(new, old);
        } else {
            numerator *= factorial_ratio(old, new);
            denominator *= weight;
        }
    }
    numerator / denominator
}

/// By group and face, leaving out the picks with which both lists begin.
fn changes(old_picks: &[Pick], new_picks: &[Pick]) -> BTreeMap<(usize, i64), TimesChange> {
    let pairs = old_picks.iter().zip(new_picks);
    let shared = pairs.take_while(|(old, new)| old == new).count();

    let mut changes = BTreeMap::<_, TimesChange>::new();
    for pick in &old_picks[shared..] {
        changes.entry((pick.group, pick.face)).or_default().old = pick.times;
    }
    for pick in &new_picks[shared..] {
        changes.entry((pick.group, pick.face)).or_default().new = pick.times;
    }
    changes
}
