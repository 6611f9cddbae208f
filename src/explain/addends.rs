//! Dice in the form that every explanation needs: added one at a time.

use std::iter::repeat_n;

use crate::dice::{Dice, Die};
use crate::distribution::Term;
use crate::error::{Error, Result};
use crate::number::log2;
use crate::text::grouped;

const MAX_DICE: u64 = 100_000;
/// A multiplied die is listed face by face.
const MAX_MULTIPLIED_FACES: u64 = 100_000;

/// Some dice that are all alike.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct DiceGroup {
    pub count: u64,
    pub die: Die,
}

/// Dice that are simply added, each showing what it adds to the sum.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Addends {
    /// A group for each different die. None is empty.
    pub groups: Vec<DiceGroup>,
    pub constant: i64,
}

pub(super) fn check_is_a_sum(dice: &Dice) -> Result<()> {
    let (cause, cure) = if dice.series().is_some() {
        (
            "this explains one roll, and not a series of them",
            "the Events view has the tree of the rolls, and `dicesum table` their chances",
        )
    } else if dice.asked_value().is_some() {
        (
            "this explains how dice add up to a sum, and not any other value",
            "leave out what follows the colon, or look at the Chart, Roll or Events view",
        )
    } else if dice.scale().has_names() {
        (
            "this explains a sum, and one name is none",
            "take more than one, or look at the Chart, Roll or Events view",
        )
    } else if !dice.formula().adds_pools() {
        (
            "this explains a fixed number of dice that are simply added",
            "the Chart view and `dicesum table` have the exact chances of these",
        )
    } else {
        return Ok(());
    };
    Err(Error::refused(cause, cure))
}

impl Addends {
    pub fn of(dice: &Dice) -> Result<Self> {
        check_is_a_sum(dice)?;
        check_number_of_dice(dice)?;
        if dice.formula().has_dependent_draws() {
            return Err(Error::refused(
                "this explains draws that are independent, and here one draw changes the next",
                "the Events view has their tree, and `dicesum table` their chances",
            ));
        }

        let mut addends = Self {
            groups: Vec::new(),
            constant: dice.constant(),
        };
        for term in Term::all(dice) {
            addends.add(term.count, added_die(&term)?);
        }
        Ok(addends)
    }

    fn add(&mut self, count: u64, die: Die) {
        match self.groups.iter_mut().find(|group| group.die == die) {
            Some(group) => group.count += count,
            None => self.groups.push(DiceGroup { count, die }),
        }
    }

    /// How many dice there are.
    pub fn count(&self) -> u64 {
        self.groups.iter().map(|group| group.count).sum()
    }

    /// The length of the total, without working it out.
    pub fn total_bits(&self) -> f64 {
        self.groups
            .iter()
            .map(|group| group.count as f64 * log2(&group.die.total()))
            .sum()
    }

    /// Every die in turn.
    pub fn dice(&self) -> impl Iterator<Item = &Die> {
        self.groups
            .iter()
            .flat_map(|group| repeat_n(&group.die, group.count as usize))
    }

    /// The first `count` dice.
    pub fn first(&self, count: u64) -> Self {
        let mut groups = Vec::new();
        let mut wanted = count;
        for group in &self.groups {
            if wanted == 0 {
                break;
            }

            let taken = wanted.min(group.count);
            wanted -= taken;
            groups.push(DiceGroup {
                count: taken,
                die: group.die.clone(),
            });
        }

        Self {
            groups,
            constant: self.constant,
        }
    }

    pub fn terms(&self) -> Vec<Term> {
        self.groups.iter().map(DiceGroup::term).collect()
    }
}

impl DiceGroup {
    fn term(&self) -> Term {
        Term {
            multiplier: 1,
            count: self.count,
            die: self.die.clone(),
            keep: None,
        }
    }
}

pub(super) fn check_number_of_dice(dice: &Dice) -> Result<()> {
    if dice.count() > MAX_DICE {
        let limit = grouped(MAX_DICE);
        return Err(Error::limit(format!("{limit} for going die by die")));
    }
    Ok(())
}

/// A die that shows what each die of `term` adds to the sum.
fn added_die(term: &Term) -> Result<Die> {
    if term.keep.is_some() {
        return Err(refusal(
            "whether a die is kept depends on the others, \
             so this sum is not built one die at a time",
        ));
    }

    let is_multiplied = term.multiplier.abs() > 1;
    if is_multiplied && term.die.face_count() > MAX_MULTIPLIED_FACES {
        let limit = grouped(MAX_MULTIPLIED_FACES);
        let cause =
            format!("a multiplied die passes the limit of {limit} faces for going die by die");
        return Err(refusal(&cause));
    }

    Ok(term.die.times(term.multiplier))
}

fn refusal(cause: &str) -> Error {
    Error::refused(
        cause,
        "the Chart view and `dicesum prob` still have their chances",
    )
}
