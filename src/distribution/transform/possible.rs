//! Which steps can be rolled at all. Floats could never tell a tiny chance from none.

use std::ops::RangeInclusive;

use range_set_blaze::RangeSetBlaze;

use super::steps::LikeDice;

/// With more stretches of possible sums than this, dice are too sparse.
const MOST_STRETCHES: usize = 256;

/// If each kind alone leaves too many gaps, this many dice of each are added first. Between them
/// they usually fill each other's gaps.
const FIRST_FEW: u64 = 8;

type Steps = RangeSetBlaze<i64>;

/// `None` if there are too many gaps.
pub(super) fn possible_steps(kinds: &[LikeDice]) -> Option<Steps> {
    let mut by_stride: Vec<&LikeDice> = kinds.iter().collect();
    by_stride.sort_by_key(|kind| kind.stride);

    let first_few = by_stride.iter().map(|it| (it, it.count.min(FIRST_FEW)));
    let the_rest = by_stride
        .iter()
        .map(|it| (it, it.count.saturating_sub(FIRST_FEW)));
    let all_at_once = by_stride.iter().map(|it| (it, it.count));
    added_up(all_at_once).or_else(|| added_up(first_few.chain(the_rest)))
}

fn added_up<'a>(groups: impl Iterator<Item = (&'a &'a LikeDice, u64)>) -> Option<Steps> {
    let mut steps = Steps::from_iter([0]);
    for (kind, count) in groups {
        steps = all_sums(&steps, &possible_pips(kind, count)?, kind.stride)?;
    }
    Some(steps)
}

/// Of `count` dice of a kind, by repeated doubling.
fn possible_pips(kind: &LikeDice, count: u64) -> Option<Steps> {
    let runs = kind.die.runs().iter();
    let faces: Steps = runs.map(|run| run.first..=run.last).collect();

    let mut pips = Steps::from_iter([0]);
    for bit in (0..u64::BITS - count.leading_zeros()).rev() {
        pips = all_sums(&pips, &pips, 1)?;
        if (count >> bit) & 1 == 1 {
            pips = all_sums(&pips, &faces, 1)?;
        }
    }
    Some(pips)
}

/// Every number that is one of `steps` plus `stride` times one of `pips`.
fn all_sums(steps: &Steps, pips: &Steps, stride: i64) -> Option<Steps> {
    let len = |range: &RangeInclusive<i64>| range.end() - range.start() + 1;
    let longest = steps.ranges().max_by_key(len)?;

    let mut sums = Vec::new();
    for (least, most) in pips.ranges().map(RangeInclusive::into_inner) {
        for stretch in steps.ranges() {
            let (first, last) = (*stretch.start(), *stretch.end());
            if len(&stretch) >= stride {
                sums.push(first + stride * least..=last + stride * most);
                continue;
            }

            // Its copies leave gaps. Only those matter that the longest stretch does not cover.
            let covered = match len(&longest) >= stride {
                true => longest.start() + stride * least..=longest.end() + stride * most,
                false => RangeInclusive::new(1, 0),
            };
            let copy = |pips: i64| first + stride * pips..=last + stride * pips;
            let shows = |copy: &RangeInclusive<i64>| {
                !covered.contains(copy.start()) || !covered.contains(copy.end())
            };
            let from_below = (least..=most).map(copy).take_while(shows);
            let from_above = (least..=most).rev().map(copy).take_while(shows);
            for copy in from_below.chain(from_above) {
                sums.push(copy);
                if sums.len() > MOST_STRETCHES * MOST_STRETCHES {
                    return None;
                }
            }
        }
    }

    let sums = Steps::from_iter(sums);
    (sums.ranges_len() <= MOST_STRETCHES).then_some(sums)
}
