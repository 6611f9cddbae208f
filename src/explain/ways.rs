//! The combinations of faces that make a sum, one at a time and in ascending order.
//!
//! A combination is built from picks: so many dice of a group show this face. The search keeps only picks after
//! which the remaining dice can still span the remaining sum, which never leads astray for dice without gaps.
//! For dice with gaps it remembers its dead ends.

use std::collections::{BTreeMap, HashSet};

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::One;

use super::{Addends, DiceGroup};
use crate::dice::Die;
use crate::error::{Error, Result};
use crate::progress::Progress;
use crate::text::{grouped, joined};

const MAX_DEAD_ENDS: u64 = 5_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pick {
    pub group: usize,
    pub face: i64,
    pub times: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Combination {
    pub picks: Vec<Pick>,
    /// The ordered rolls that show these faces, or their weight.
    pub arrangements: BigUint,
}

impl Combination {
    /// Die by die.
    pub fn faces(&self) -> impl Iterator<Item = i64> {
        self.picks
            .iter()
            .flat_map(|pick| std::iter::repeat_n(pick.face, pick.times as usize))
    }

    /// `1 2 6`.
    pub fn spelled_out(&self) -> String {
        self.written(false)
    }

    /// `1×500 6×500`.
    pub fn by_multiplicity(&self) -> String {
        self.written(true)
    }

    /// A bar parts different dice, where a group has several.
    fn written(&self, by_multiplicity: bool) -> String {
        let one = |pick: &Pick| match by_multiplicity {
            true => format!("{}×{}", pick.face, pick.times),
            false => joined(std::iter::repeat_n(pick.face, pick.times as usize), " "),
        };
        let groups = self.picks.chunk_by(|a, b| a.group == b.group);
        let single_dice = groups
            .clone()
            .all(|picks| matches!(picks, [Pick { times: 1, .. }]));
        joined(
            groups.map(|picks| joined(picks.iter().map(one), " ")),
            if single_dice { " " } else { " | " },
        )
    }
}

/// What is left to choose: `dice` of `group` showing `least` or more, and all later groups, to make `sum`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Rest {
    group: usize,
    dice: u64,
    least: i64,
    sum: i64,
}

struct Level {
    rest: Rest,
    pick: Pick,
    /// How many combinations had been found when this level was opened.
    found_before: u64,
}

/// Whether rolls that differ only in their order are listed apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum WaysOrder {
    Combinations,
    OrderedRolls,
}

pub(crate) struct Ways<'a> {
    groups: Vec<(u64, &'a Die)>,
    /// The least and the most that the groups after each can add.
    later: Vec<(i64, i64)>,
    start: Option<Rest>,
    levels: Vec<Level>,
    dead_ends: HashSet<Rest>,
    misses: u64,
    found: u64,
    /// The last combination handed out, from which the next one's arrangements are a small step.
    previous: Option<Combination>,
    progress: &'a Progress,
}

impl<'a> Ways<'a> {
    /// For ordered rolls, every die is a group of its own, so that each combination is one ordered roll.
    pub fn new(addends: &'a Addends, sum: i64, order: WaysOrder, progress: &'a Progress) -> Self {
        let groups: Vec<(u64, &Die)> = match order {
            WaysOrder::OrderedRolls => addends.dice().map(|die| (1, die)).collect(),
            WaysOrder::Combinations => addends
                .groups
                .iter()
                .map(|DiceGroup { count, die }| (*count, die))
                .collect(),
        };
        let mut later = vec![(0, 0); groups.len()];
        for index in (1..groups.len()).rev() {
            let ((count, die), (least, most)) = (groups[index], later[index]);
            later[index - 1] = (
                least + count as i64 * die.lowest(),
                most + count as i64 * die.highest(),
            );
        }
        let mut ways = Self {
            groups,
            later,
            start: None,
            levels: Vec::new(),
            dead_ends: HashSet::new(),
            misses: 0,
            found: 0,
            previous: None,
            progress,
        };
        ways.start = Some(ways.whole_group(0, sum - addends.constant));
        ways
    }

    fn whole_group(&self, group: usize, sum: i64) -> Rest {
        let (dice, least) = self
            .groups
            .get(group)
            .map_or((0, 0), |(count, die)| (*count, die.lowest()));
        Rest {
            group,
            dice,
            least,
            sum,
        }
    }

    fn after(&self, rest: Rest, pick: Pick) -> Rest {
        let sum = rest.sum - pick.face * pick.times as i64;
        match rest.dice - pick.times {
            0 => self.whole_group(rest.group + 1, sum),
            dice => Rest {
                dice,
                least: pick.face + 1,
                sum,
                ..rest
            },
        }
    }

    /// The first pick from `least` upward, with at most `most_times` of that face. More of a small face sorts first.
    fn first_pick(&mut self, rest: Rest, least: i64, most_times: u64) -> Option<Pick> {
        let (die, (later_least, later_most)) =
            (self.groups.get(rest.group)?.1, self.later[rest.group]);
        let (dice, top) = (rest.dice as i64, die.highest());
        let mut from = least.max(rest.sum - later_most - (dice - 1) * top);
        loop {
            let face = die.face_from(from)?.0;
            if dice * face + later_least > rest.sum {
                return None;
            }
            let (fewest, most) = match die.face_from(face + 1) {
                None => (dice, dice),
                Some((next, _)) => (
                    Integer::div_ceil(&(dice * next + later_least - rest.sum), &(next - face))
                        .max(1),
                    ((dice * top + later_most - rest.sum) / (top - face)).min(dice),
                ),
            };
            let times = if face == least {
                most.min(most_times as i64)
            } else {
                most
            };
            if times >= fewest {
                return Some(Pick {
                    group: rest.group,
                    face,
                    times: times as u64,
                });
            }
            self.misses += u64::from(face != least);
            from = face + 1;
        }
    }

    /// Moves on to the next combination; false at the end of the list.
    pub fn advance(&mut self) -> Result<bool> {
        let mut open = self.start.take();
        self.misses = 0;
        loop {
            self.progress.check()?;
            if self.misses > MAX_DEAD_ENDS || self.dead_ends.len() as u64 > MAX_DEAD_ENDS {
                let cause = format!(
                    "the search for combinations passed its limit of {} dead ends",
                    grouped(MAX_DEAD_ENDS)
                );
                return Err(Error::refused(
                    cause,
                    "use fewer dice, or faces with fewer gaps",
                ));
            }
            let (rest, found_before, pick) = match open {
                Some(rest) if rest.group == self.groups.len() && rest.sum == 0 => {
                    self.found += 1;
                    return Ok(true);
                }
                Some(rest) if self.dead_ends.contains(&rest) => (rest, self.found, None),
                Some(rest) => (
                    rest,
                    self.found,
                    self.first_pick(rest, rest.least, rest.dice),
                ),
                None => match self.levels.pop() {
                    Some(Level {
                        rest,
                        pick,
                        found_before,
                    }) => (
                        rest,
                        found_before,
                        self.first_pick(rest, pick.face, pick.times - 1),
                    ),
                    None => return Ok(false),
                },
            };
            open = pick.map(|pick| self.after(rest, pick));
            match pick {
                Some(pick) => self.levels.push(Level {
                    rest,
                    pick,
                    found_before,
                }),
                None if found_before == self.found => {
                    self.misses += 1;
                    self.dead_ends.insert(rest);
                }
                None => {}
            }
        }
    }

    /// The combination that [`Self::advance`] reached. Its arrangements are `Π dice! / Π times! · Π weight^times`.
    pub fn current(&mut self) -> Combination {
        let picks: Vec<Pick> = self.levels.iter().map(|level| level.pick).collect();
        let (old_picks, mut above) = match self.previous.take() {
            Some(previous) => (previous.picks, previous.arrangements),
            None => (
                Vec::new(),
                self.groups
                    .iter()
                    .map(|(count, _)| product(0, *count))
                    .product(),
            ),
        };
        let shared = picks
            .iter()
            .zip(&old_picks)
            .take_while(|(new, old)| new == old)
            .count();
        let mut changes = BTreeMap::<(usize, i64), (u64, u64)>::new();
        old_picks[shared..]
            .iter()
            .for_each(|pick| changes.entry((pick.group, pick.face)).or_default().0 = pick.times);
        picks[shared..]
            .iter()
            .for_each(|pick| changes.entry((pick.group, pick.face)).or_default().1 = pick.times);
        let mut below = BigUint::one();
        for ((group, face), (old, new)) in changes {
            let weight = self.groups[group]
                .1
                .face_from(face)
                .map_or_else(BigUint::one, |(_, weight)| {
                    weight.pow(old.abs_diff(new) as u32)
                });
            let (gains, loses) = if new > old {
                (weight, product(old, new))
            } else {
                (product(new, old), weight)
            };
            above *= gains;
            below *= loses;
        }
        self.previous
            .insert(Combination {
                picks,
                arrangements: above / below,
            })
            .clone()
    }
}

/// `high! / low!`, by halves so that the factors stay of like size.
fn product(low: u64, high: u64) -> BigUint {
    if high - low <= 8 {
        return (low + 1..=high).product();
    }
    product(low, low.midpoint(high)) * product(low.midpoint(high), high)
}

/// A stretch of the list.
#[derive(Clone, Debug)]
pub(crate) struct WaysPage {
    pub sum: i64,
    pub start: usize,
    pub combinations: Vec<Combination>,
    pub goes_on: bool,
}

impl WaysPage {
    /// No line has room for more picks than this.
    const MOST_PICKS: usize = 200;

    pub fn of(mut ways: Ways, sum: i64, start: usize, len: usize) -> Result<Self> {
        let mut page = Self {
            sum,
            start,
            combinations: Vec::new(),
            goes_on: false,
        };
        for index in 0..start + len {
            if !ways.advance()? {
                page.start = start.min(index);
                return Ok(page);
            }
            if index >= start {
                let mut combination = ways.current();
                combination.picks.truncate(Self::MOST_PICKS);
                combination.picks.shrink_to_fit();
                page.combinations.push(combination);
            }
        }
        page.goes_on = ways.advance()?;
        Ok(page)
    }

    pub fn end(&self) -> usize {
        self.start + self.combinations.len()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{seeded, small_dice};

    fn list(notation: &str, sum: i64, ordered: bool, len: usize) -> WaysPage {
        let addends = Addends::of(&notation.parse().unwrap()).unwrap();
        WaysPage::of(
            Ways::new(
                &addends,
                sum,
                if ordered {
                    WaysOrder::OrderedRolls
                } else {
                    WaysOrder::Combinations
                },
                &Progress::default(),
            ),
            sum,
            0,
            len,
        )
        .unwrap()
    }

    #[test]
    fn galileos_nine() {
        let written = |way: &Combination| format!("{}: {}", way.spelled_out(), way.arrangements);
        let found: Vec<String> = list("3d6", 9, false, 99)
            .combinations
            .iter()
            .map(written)
            .collect();
        assert_eq!(
            found,
            [
                "1 2 6: 6", "1 3 5: 6", "1 4 4: 3", "2 2 5: 3", "2 3 4: 6", "3 3 3: 1"
            ]
        );
    }

    #[test]
    fn a_thousand_dice_are_listed_lazily() {
        let page = list("1000d6", 3500, false, 2);
        assert_eq!(page.combinations[0].by_multiplicity(), "1×500 6×500");
        assert_eq!(
            page.combinations[1].by_multiplicity(),
            "1×499 2×1 5×1 6×499"
        );
        assert!(page.goes_on);
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn arrangements_add_up_to_the_enumerated_count(dice in small_dice(false), pick: prop::sample::Index, miss in 0i64..2, ordered: bool) {
            let sum = dice.counts.keys().nth(pick.index(dice.counts.len())).unwrap() + miss;
            let page = list(&dice.notation, sum, ordered, 1_000_000);
            let total: BigUint = page.combinations.iter().map(|way| &way.arrangements).sum();
            prop_assert_eq!(total, dice.counts.get(&sum).cloned().unwrap_or_default());
            prop_assert!(page.combinations.windows(2).all(|pair| pair[0].faces().lt(pair[1].faces())));
        }
    }
}
