//! Why a count is what it is: the ways, the steps and the textbook methods.

pub(crate) mod call_tree;
pub(crate) mod methods;
pub(crate) mod pairs;
pub(crate) mod steps;
pub(crate) mod ways;

use crate::dice::{Dice, Die};
use crate::distribution::Term;
use crate::error::{Error, Result};
use crate::number::log2;
use crate::text::grouped;

/// A multiplied die is listed face by face.
const MAX_MULTIPLIED_FACES: u64 = 100_000;
const MAX_DICE: u64 = 100_000;

/// Some dice that are all alike.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct DiceGroup {
    pub count: u64,
    pub die: Die,
}

/// Dice that are simply added, each showing what it adds to the sum.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Addends {
    /// How many there are of each different die.
    pub groups: Vec<DiceGroup>,
    pub constant: i64,
}

impl Addends {
    pub fn of(dice: &Dice) -> Result<Self> {
        let instead = "the chart and the table still have the exact counts";
        if dice.count() > MAX_DICE {
            return Err(Error::refused(
                format!(
                    "these dice pass the limit of {} for going die by die",
                    grouped(MAX_DICE)
                ),
                instead,
            ));
        }
        let mut groups: Vec<DiceGroup> = Vec::new();
        for term in Term::all(dice) {
            if term.keep.is_some() {
                let cause = "whether a die is kept depends on the others, so this sum is not built one die at a time";
                return Err(Error::refused(cause, instead));
            }
            if term.multiplier.abs() > 1 && term.die.face_count() > MAX_MULTIPLIED_FACES {
                let cause = format!(
                    "a multiplied die passes the limit of {} faces for going die by die",
                    grouped(MAX_MULTIPLIED_FACES)
                );
                return Err(Error::refused(cause, instead));
            }
            let die = term.die.times(term.multiplier);
            match groups.iter_mut().find(|group| group.die == die) {
                Some(group) => group.count += term.count,
                None => groups.push(DiceGroup {
                    count: term.count,
                    die,
                }),
            }
        }
        Ok(Self {
            groups,
            constant: dice.constant(),
        })
    }

    pub fn count(&self) -> u64 {
        self.groups.iter().map(|group| group.count).sum()
    }

    /// A clause to end a sentence with, where a constant is added.
    pub fn constant_in_words(&self) -> String {
        if self.constant == 0 {
            String::new()
        } else {
            format!(" (the faces, then {:+})", self.constant)
        }
    }

    /// The length of the total, without working it out.
    pub fn total_bits(&self) -> f64 {
        self.groups
            .iter()
            .map(|DiceGroup { count, die }| *count as f64 * log2(&die.total()))
            .sum()
    }

    /// Every die in turn.
    pub fn dice(&self) -> impl Iterator<Item = &Die> {
        self.groups
            .iter()
            .flat_map(|DiceGroup { count, die }| std::iter::repeat_n(die, *count as usize))
    }

    /// The first `count` dice.
    pub fn first(&self, mut count: u64) -> Self {
        let taken = self.groups.iter().map_while(
            |DiceGroup {
                 count: available,
                 die,
             }| {
                let taken = count.min(*available);
                count -= taken;
                (taken > 0).then(|| DiceGroup {
                    count: taken,
                    die: die.clone(),
                })
            },
        );
        Self {
            groups: taken.collect(),
            constant: self.constant,
        }
    }

    pub fn terms(&self) -> Vec<Term> {
        self.groups
            .iter()
            .map(|DiceGroup { count, die }| Term {
                multiplier: 1,
                count: *count,
                die: die.clone(),
                keep: None,
            })
            .collect()
    }
}
