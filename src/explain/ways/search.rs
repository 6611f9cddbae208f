//! A depth-first search that builds each combination from picks.
//!
//! Faces are picked in ascending order, so each die's rank is known, and with it whether it is
//! kept. The search makes only picks after which the remaining dice can still span the remaining
//! sum, which never leads astray for dice without gaps. For dice with gaps it remembers its dead
//! ends.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::arrangements::{arrangements_after, nothing_picked};
use super::combination::{Combination, Pick};
use super::group_task::GroupTask;
use super::groups::{WaysDice, WaysGroup};
use crate::error::{Error, Result};
use crate::progress::Progress;
use crate::text::grouped;

const MAX_DEAD_ENDS: u64 = 5_000_000;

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
    pub(super) dice: &'a WaysDice,
    pub(super) sum: i64,
    /// For each group, the least and the most that all later groups can add.
    later_reach: Vec<RangeInclusive<i64>>,
    /// The whole task, until the search begins.
    start: Option<Remainder>,
    decisions: Vec<Decision>,
    dead_ends: HashSet<Remainder>,
    /// Tries that have led nowhere since the last combination.
    misses: u64,
    most_dead_ends: u64,
    found: u64,
    /// The last combination handed out, from which the next one's arrangements are a small step.
    previous: Option<Combination>,
    progress: &'a Progress,
}

impl<'a> Ways<'a> {
    pub fn new(dice: &'a WaysDice, sum: i64, progress: &'a Progress) -> Self {
        let groups = dice.groups.as_slice();
        Self {
            dice,
            sum,
            later_reach: reach_after_each(groups),
            start: Some(Remainder::from_group(groups, 0, sum - dice.constant)),
            decisions: Vec::new(),
            dead_ends: HashSet::new(),
            misses: 0,
            most_dead_ends: MAX_DEAD_ENDS,
            found: 0,
            previous: None,
            progress,
        }
    }

    /// A search that gives up sooner.
    pub fn with_most_dead_ends(self, most_dead_ends: u64) -> Self {
        Self {
            most_dead_ends,
            ..self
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
            None => nothing_picked(&self.dice.groups),
        };
        let arrangements = arrangements_after(previous, &picks, &self.dice.groups);

        let combination = Combination {
            picks,
            arrangements,
        };
        self.previous = Some(combination.clone());
        combination
    }

    fn check_dead_ends(&self) -> Result<()> {
        if self.misses.max(self.dead_ends.len() as u64) <= self.most_dead_ends {
            return Ok(());
        }

        let limit = grouped(self.most_dead_ends);
        Err(Error::refused(
            format!("the search for combinations passed its limit of {limit} dead ends"),
            "use fewer dice, or faces with fewer gaps",
        ))
    }

    fn is_complete(&self, remainder: Remainder) -> bool {
        remainder.group == self.dice.groups.len() && remainder.sum == 0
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
        let after = decision.before.after(decision.pick, &self.dice.groups);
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
        let group = self.dice.groups.get(remainder.group)?;
        let later = &self.later_reach[remainder.group];
        let share_of_sum = remainder.sum - later.end()..=remainder.sum - later.start();
        let task = GroupTask::new(group, remainder.dice, share_of_sum)?;

        let mut candidate = from_face.max(task.least_face());
        loop {
            let (face, _) = group.die.face_from(candidate)?;
            if task.is_overshot_from(face) {
                return None;
            }

            let is_same_face = face == from_face;
            let most = if is_same_face {
                most_times
            } else {
                remainder.dice
            };
            if let Some(times) = task.most_showing(face, most.min(group.most_showing(face))) {
                return Some(Pick {
                    group: remainder.group,
                    face,
                    times,
                });
            }

            if is_same_face {
                candidate = face + 1;
            } else {
                self.misses += 1;
                candidate = group.next_score_after(face);
            }
        }
    }
}

fn reach_after_each(groups: &[WaysGroup]) -> Vec<RangeInclusive<i64>> {
    let mut reaches = Vec::new();
    let mut later = 0..=0;
    for group in groups.iter().rev() {
        reaches.push(later.clone());
        let own = group.reach();
        later = later.start() + own.start()..=later.end() + own.end();
    }
    reaches.reverse();
    reaches
}

impl Remainder {
    /// All the dice from the group at `index` on. Past the last group there are none.
    fn from_group(groups: &[WaysGroup], index: usize, sum: i64) -> Self {
        let group = groups.get(index);
        Self {
            group: index,
            dice: group.map_or(0, |group| group.count),
            least_face: group.map_or(0, |group| group.die.lowest()),
            sum,
        }
    }

    fn after(self, pick: Pick, groups: &[WaysGroup]) -> Self {
        let group = &groups[self.group];
        let dice = self.dice - pick.times;
        let kept = group.kept_of_highest(self.dice) - group.kept_of_highest(dice);
        let sum = self.sum - group.score(pick.face) * kept * group.multiplier;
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
