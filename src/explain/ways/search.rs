//! A depth-first search that builds each combination from picks.
//!
//! It keeps only picks after which the remaining dice can still span the remaining sum, which never
//! leads astray for dice without gaps. For dice with gaps it remembers its dead ends.

use std::collections::HashSet;

use num_integer::Integer;

use super::arrangements::{arrangements_after, nothing_picked};
use super::combination::{Combination, Pick};
use crate::dice::Die;
use crate::error::{Error, Result};
use crate::explain::Addends;
use crate::progress::Progress;
use crate::text::grouped;

const MAX_DEAD_ENDS: u64 = 5_000_000;

/// Whether rolls that differ only in their order are listed apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum WaysOrder {
    Combinations,
    OrderedRolls,
}

/// Dice whose order does not matter.
pub(super) struct SearchGroup<'a> {
    pub count: u64,
    pub die: &'a Die,
    /// The least that all later groups can add.
    later_least: i64,
    /// The most that they can add.
    later_most: i64,
}

/// What is left to choose: some dice of one group, and all later groups.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Remainder {
    group: usize,
    /// How many dice of that group are left.
    dice: u64,
    /// They show this face or a larger one.
    least_face: i64,
    /// What is still to be made.
    sum: i64,
}

/// A pick that the search has made, and can come back to.
struct Decision {
    before: Remainder,
    pick: Pick,
    /// How many combinations had been found when the search reached `before`.
    found_before: u64,
}

pub(crate) struct Ways<'a> {
    groups: Vec<SearchGroup<'a>>,
    /// The whole task, until the search begins.
    start: Option<Remainder>,
    decisions: Vec<Decision>,
    dead_ends: HashSet<Remainder>,
    /// Tries that have led nowhere since the last combination.
    misses: u64,
    found: u64,
    /// The last combination handed out, from which the next one's arrangements are a small step.
    previous: Option<Combination>,
    progress: &'a Progress,
}

impl<'a> Ways<'a> {
    pub fn new(addends: &'a Addends, sum: i64, order: WaysOrder, progress: &'a Progress) -> Self {
        let groups = search_groups(addends, order);
        let start = Remainder::from_group(&groups, 0, sum - addends.constant);
        Self {
            groups,
            start: Some(start),
            decisions: Vec::new(),
            dead_ends: HashSet::new(),
            misses: 0,
            found: 0,
            previous: None,
            progress,
        }
    }

    /// Moves on to the next combination; false at the end of the list.
    pub fn advance(&mut self) -> Result<bool> {
        self.misses = 0;

        // `None` means that the search must go back to its last decision.
        let mut ahead = self.start.take();
        loop {
            self.progress.check()?;
            self.check_dead_ends()?;

            ahead = match ahead {
                Some(remainder) if self.is_complete(remainder) => {
                    self.found += 1;
                    return Ok(true);
                }
                Some(remainder) => self.go_deeper(remainder),
                None => match self.decisions.pop() {
                    Some(decision) => self.revise(decision),
                    None => return Ok(false),
                },
            };
        }
    }

    /// The combination that [`Self::advance`] reached.
    pub fn current(&mut self) -> Combination {
        let decisions = self.decisions.iter();
        let picks: Vec<Pick> = decisions.map(|decision| decision.pick).collect();

        let previous = match self.previous.take() {
            Some(previous) => previous,
            None => nothing_picked(&self.groups),
        };
        let arrangements = arrangements_after(previous, &picks, &self.groups);

        let combination = Combination {
            picks,
            arrangements,
        };
        self.previous = Some(combination.clone());
        combination
    }

    fn check_dead_ends(&self) -> Result<()> {
        if self.misses <= MAX_DEAD_ENDS && self.dead_ends.len() as u64 <= MAX_DEAD_ENDS {
            return Ok(());
        }

        let limit = grouped(MAX_DEAD_ENDS);
        Err(Error::refused(
            format!("the search for combinations passed its limit of {limit} dead ends"),
            "use fewer dice, or faces with fewer gaps",
        ))
    }

    fn is_complete(&self, remainder: Remainder) -> bool {
        remainder.group == self.groups.len() && remainder.sum == 0
    }

    /// Makes the first pick for `remainder`, and returns what is left after it.
    fn go_deeper(&mut self, remainder: Remainder) -> Option<Remainder> {
        let pick = if self.dead_ends.contains(&remainder) {
            None
        } else {
            self.first_pick(remainder, remainder.least_face, remainder.dice)
        };

        let Some(pick) = pick else {
            self.note_dead_end(remainder);
            return None;
        };
        Some(self.decide(Decision {
            before: remainder,
            pick,
            found_before: self.found,
        }))
    }

    /// Makes the next pick in place of that of `old`, and returns what is left after it.
    fn revise(&mut self, old: Decision) -> Option<Remainder> {
        let Some(pick) = self.first_pick(old.before, old.pick.face, old.pick.times - 1) else {
            let led_nowhere = self.found == old.found_before;
            if led_nowhere {
                self.note_dead_end(old.before);
            }
            return None;
        };
        Some(self.decide(Decision { pick, ..old }))
    }

    fn decide(&mut self, decision: Decision) -> Remainder {
        let after = decision.before.after(decision.pick, &self.groups);
        self.decisions.push(decision);
        after
    }

    fn note_dead_end(&mut self, remainder: Remainder) {
        self.misses += 1;
        self.dead_ends.insert(remainder);
    }

    /// The first pick from `from_face` upward, with at most `most_times` of that very face.
    /// More of a small face sorts first.
    fn first_pick(
        &mut self,
        remainder: Remainder,
        from_face: i64,
        most_times: u64,
    ) -> Option<Pick> {
        let group = self.groups.get(remainder.group)?;
        let dice = remainder.dice as i64;

        // A smaller face falls short even if all the other dice show their highest.
        let others_at_most = (dice - 1) * group.die.highest() + group.later_most;
        let mut candidate = from_face.max(remainder.sum - others_at_most);
        loop {
            let (face, _) = group.die.face_from(candidate)?;
            let overshoots = dice * face + group.later_least > remainder.sum;
            if overshoots {
                return None;
            }

            let mut times = group.most_showing(face, remainder);
            if face == from_face {
                times = times.min(most_times as i64);
            }
            if times >= group.fewest_showing(face, remainder) {
                return Some(Pick {
                    group: remainder.group,
                    face,
                    times: times as u64,
                });
            }

            if face != from_face {
                self.misses += 1;
            }
            candidate = face + 1;
        }
    }
}

/// For ordered rolls every die is a group of its own, so that each combination is one roll.
fn search_groups(addends: &Addends, order: WaysOrder) -> Vec<SearchGroup<'_>> {
    let mut groups: Vec<SearchGroup> = match order {
        WaysOrder::OrderedRolls => addends.dice().map(|die| SearchGroup::new(1, die)).collect(),
        WaysOrder::Combinations => addends
            .groups
            .iter()
            .map(|group| SearchGroup::new(group.count, &group.die))
            .collect(),
    };

    let mut least = 0;
    let mut most = 0;
    for group in groups.iter_mut().rev() {
        group.later_least = least;
        group.later_most = most;
        least += group.count as i64 * group.die.lowest();
        most += group.count as i64 * group.die.highest();
    }
    groups
}

impl<'a> SearchGroup<'a> {
    fn new(count: u64, die: &'a Die) -> Self {
        Self {
            count,
            die,
            later_least: 0,
            later_most: 0,
        }
    }

    /// With fewer dice on `face` the sum is passed, even if the others show just the next face.
    fn fewest_showing(&self, face: i64, remainder: Remainder) -> i64 {
        let dice = remainder.dice as i64;
        let Some((next_face, _)) = self.die.face_from(face + 1) else {
            return dice;
        };

        let excess = dice * next_face + self.later_least - remainder.sum;
        Integer::div_ceil(&excess, &(next_face - face)).max(1)
    }

    /// With more dice on `face` the sum is out of reach, even if the others show their highest.
    fn most_showing(&self, face: i64, remainder: Remainder) -> i64 {
        let dice = remainder.dice as i64;
        let highest = self.die.highest();
        if face == highest {
            return dice;
        }

        let slack = dice * highest + self.later_most - remainder.sum;
        (slack / (highest - face)).min(dice)
    }
}

impl Remainder {
    /// All the dice from the group at `index` on. Past the last group there are none.
    fn from_group(groups: &[SearchGroup], index: usize, sum: i64) -> Self {
        let group = groups.get(index);
        Self {
            group: index,
            dice: group.map_or(0, |group| group.count),
            least_face: group.map_or(0, |group| group.die.lowest()),
            sum,
        }
    }

    fn after(self, pick: Pick, groups: &[SearchGroup]) -> Self {
        let sum = self.sum - pick.face * pick.times as i64;
        let dice = self.dice - pick.times;
        if dice == 0 {
            return Self::from_group(groups, self.group + 1, sum);
        }

        Self {
            group: self.group,
            dice,
            least_face: pick.face + 1,
            sum,
        }
    }
}
