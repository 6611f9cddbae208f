//! Pooling sums, until each group expects enough rolls for a test.

use std::ops::Range;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::FromPrimitive;

use super::Tally;
use crate::distribution::Source;
use crate::number::Chance;

/// The usual rule for the chi-square approximation to hold.
pub(super) const LEAST_EXPECTED: u32 = 5;
/// Floats cannot tell on which side of the rule an expectation this close to it lies.
const TOO_CLOSE_TO_CALL: f64 = 1e-9;

/// Groups of indices that each expect enough rolls: the two tails first, then the rest from the
/// left. Sums that were counted together stay together. `None` if there are not even two groups.
pub(super) fn groups(table: &dyn Source, tally: &Tally) -> Option<Vec<Range<usize>>> {
    let mut groups = with_enough_rolls(table, tally.rolls())?;
    groups.dedup_by(|next, group| {
        let cuts_a_lump = tally
            .lump_of(table.sum(next.start))
            .is_some_and(|it| it.contains(table.sum(next.start - 1)));
        if cuts_a_lump {
            group.end = next.end;
        }
        cuts_a_lump
    });
    (groups.len() > 1).then_some(groups)
}

fn with_enough_rolls(table: &dyn Source, rolls: u64) -> Option<Vec<Range<usize>>> {
    let len = table.len();
    let low_tail_end = shortest(len, |sums| expects_enough(table, 0..sums, rolls))?;
    let in_high_tail = |sums| expects_enough(table, len - sums..len, rolls);
    let high_tail_start = len - shortest(len - low_tail_end, in_high_tail)?;

    let mut groups = Vec::new();
    let mut latest = 0..low_tail_end;
    loop {
        let start = latest.end;
        let is_enough = |sums| expects_enough(table, start..start + sums, rolls);
        let Some(sums) = shortest(high_tail_start - start, is_enough) else {
            break;
        };
        groups.push(latest);
        latest = start..start + sums;
    }

    // Sums left over join the group before them.
    groups.push(latest.start..high_tail_start);
    groups.push(high_tail_start..len);
    Some(groups)
}

/// The fewest sums, from 1 to `most`, that are enough. It doubles and then halves, since a group
/// may have one sum or millions.
fn shortest(most: usize, is_enough: impl Fn(usize) -> bool) -> Option<usize> {
    let (mut too_few, mut enough) = (0, most.min(1));
    while enough > too_few && !is_enough(enough) {
        (too_few, enough) = (enough, most.min(2 * enough));
    }

    while enough - too_few > 1 {
        let middle = too_few.midpoint(enough);
        if is_enough(middle) {
            enough = middle;
        } else {
            too_few = middle;
        }
    }
    (enough > too_few).then_some(enough)
}

fn expects_enough(table: &dyn Source, indices: Range<usize>, rolls: u64) -> bool {
    let expected = table.share_of(indices.clone()) * rolls as f64;
    let surplus = expected - f64::from(LEAST_EXPECTED);
    if surplus.abs() > TOO_CLOSE_TO_CALL {
        return surplus > 0.0;
    }
    rolls_for_enough(table, indices).is_some_and(|needed| needed <= rolls.into())
}

/// The fewest rolls that give two groups, which are best cut on one side of the median.
pub(super) fn rolls_needed(table: &dyn Source) -> BigUint {
    let median = table.first_index(|index| table.share_of(0..index + 1) >= 0.5);
    let with_cut = |cut| {
        let below = rolls_for_enough(table, 0..cut)?;
        Some(below.max(rolls_for_enough(table, cut..table.len())?))
    };
    let cuts = [median, median + 1].into_iter();
    cuts.filter_map(with_cut).min().unwrap_or_default()
}

/// The fewest rolls of which these sums expect enough. `None` if there are no sums.
fn rolls_for_enough(table: &dyn Source, indices: Range<usize>) -> Option<BigUint> {
    if indices.is_empty() {
        return None;
    }
    match table.chance(table.event_at(indices)) {
        Chance::Exact(it) => Some((it.total() * LEAST_EXPECTED).div_ceil(it.count())),
        Chance::Bounded(it) => BigUint::from_f64((f64::from(LEAST_EXPECTED) / it.to_f64()).ceil()),
    }
}
