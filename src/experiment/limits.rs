//! How many rolls are too many, and how many would fit.

use super::counters::Counters;
use super::roller::Roller;
use crate::dice::Dice;
use crate::distribution::MAX_SECONDS;
use crate::error::{Error, Result};
use crate::text::grouped;

/// The seconds that some rolls will take, unless that passes the limit.
pub(crate) fn admit_rolls(dice: &Dice, rolls: u64) -> Result<f64> {
    let seconds_per_roll = seconds_per_roll(dice);
    let most_rolls = rounded_down_to_one_digit((MAX_SECONDS / seconds_per_roll) as u64);
    if rolls > most_rolls {
        return Err(refusal("about a minute's work", most_rolls));
    }
    Ok(rolls as f64 * seconds_per_roll)
}

fn refusal(limit: &str, most_rolls: u64) -> Error {
    let most_rolls = grouped(most_rolls);
    Error::refused(
        format!("that many rolls pass the limit of {limit}"),
        format!("up to {most_rolls} rolls of these dice would fit"),
    )
}

fn seconds_per_roll(dice: &Dice) -> f64 {
    let any_seed = 0;
    let rolling = Roller::new(dice, any_seed).nanoseconds();
    let counting = Counters::nanoseconds(dice);
    (rolling + counting) * 1e-9
}

/// 4,718 becomes 4,000.
fn rounded_down_to_one_digit(number: u64) -> u64 {
    let first_digit = 10u64.pow(number.max(1).ilog10());
    number / first_digit * first_digit
}
