//! How many rolls are too many, and how many would fit.

use std::slice;

use super::counters::Counters;
use super::roller::Roller;
use crate::dice::{Dice, MAX_DICE, MAX_SUM};
use crate::distribution::{
    Lattice, MAX_SECONDS, Term, admit_moments, admit_table, could_overflow, mean_throws,
};
use crate::error::{Error, Result};
use crate::text::grouped;

/// Each sum that comes up takes memory in the tally.
const MAX_DIFFERENT_SUMS: u64 = 10_000_000;

/// The seconds that some rolls will take, unless they pass a limit.
pub(crate) fn admit_rolls(dice: &Dice, rolls: u64) -> Result<f64> {
    let seconds_per_roll = seconds_per_roll(dice, admit_throws(dice)?);
    let most_rolls = rounded_down_to_one_digit((MAX_SECONDS / seconds_per_roll) as u64).max(1);

    // Where both limits are passed, the tighter one is named, so that what it offers fits.
    let sums_are_tighter = MAX_DIFFERENT_SUMS < most_rolls;
    if sums_are_tighter && could_overfill_tally(dice, rolls) {
        let limit = format!("{} different sums in a tally", grouped(MAX_DIFFERENT_SUMS));
        return Err(refusal(&limit, MAX_DIFFERENT_SUMS));
    }
    if rolls > most_rolls {
        return Err(refusal("about a minute's work", most_rolls));
    }
    Ok(rolls as f64 * seconds_per_roll)
}

/// The last roll is kept throw by throw, and no roll can be stopped half way.
fn admit_throws(dice: &Dice) -> Result<f64> {
    match mean_throws(dice) {
        Some(throws) if throws <= MAX_DICE as f64 && could_overflow(dice) => Err(Error::refused(
            format!(
                "these dice could explode past the limit of {} for a sum",
                grouped(MAX_SUM)
            ),
            "use smaller numbers",
        )),
        Some(throws) if throws <= MAX_DICE as f64 => Ok(throws),
        Some(_) if dice.is_plain_sum() => Err(Error::limit(format!(
            "{} dice in one roll",
            grouped(MAX_DICE)
        ))),
        Some(_) => Err(Error::past_limit(
            format!(
                "one result would take more throws than the limit of {} on average",
                grouped(MAX_DICE)
            ),
            "use dice that stop sooner, or a shorter series",
        )),
        None => admit_moments(dice).and(Err(Error::refused(
            "with so many dice it cannot be told at once whether this wait would ever end",
            "use fewer dice; `dicesum table` has the exact chances",
        ))),
    }
}

fn could_overfill_tally(dice: &Dice, rolls: u64) -> bool {
    let most_sums_rolled = rolls.min(most_possible_sums(dice));

    // Dice that have a table are known to have few enough sums, whatever the bound says.
    most_sums_rolled > MAX_DIFFERENT_SUMS && admit_table(dice).is_err()
}

/// An upper bound that needs no table.
fn most_possible_sums(dice: &Dice) -> u64 {
    if !dice.formula().is_linear() {
        return dice.formula().span().len() as u64;
    }
    let terms = Term::all(dice);

    let mut choices: u64 = 1;
    for term in &terms {
        let evenly_spaced = Lattice::of(slice::from_ref(term)).len();
        let different_rolls = term.die.face_count().saturating_pow(term.count as u32);
        choices = choices.saturating_mul(evenly_spaced.min(different_rolls));
    }
    choices.min(Lattice::of(&terms).len())
}

fn refusal(limit: &str, most_rolls: u64) -> Error {
    let most_rolls = grouped(most_rolls);
    Error::refused(
        format!("that many rolls pass the limit of {limit}"),
        format!("up to {most_rolls} rolls of these dice would fit"),
    )
}

fn seconds_per_roll(dice: &Dice, throws: f64) -> f64 {
    let any_seed = 0;
    let rolling = Roller::new(dice, any_seed).nanoseconds(throws);
    let counting = Counters::nanoseconds(dice);
    (rolling + counting) * 1e-9
}

/// 4,718 becomes 4,000.
fn rounded_down_to_one_digit(number: u64) -> u64 {
    let first_digit = 10u64.pow(number.max(1).ilog10());
    number / first_digit * first_digit
}
