//! The one number that a question about compound dice is about: their sum, or a series.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{One, Zero};

use crate::dice::{Dice, Events, Formula, Region, Series};
use crate::distribution::events::{FourCounts, cost_of_events};
use crate::distribution::limits::{WithinLimits, check_size};
use crate::error::{Error, Result};
use crate::progress::Progress;
use crate::text::shortened;

/// An event whose chance takes no longer is counted while planning.
const QUICK_SECONDS: f64 = 0.005;
const LONGEST_QUOTE: usize = 60;

pub(in crate::distribution) struct Subject {
    pub formula: Formula,
    /// What it takes to count one roll of a series.
    pub seconds: f64,
    /// Whether an even chance stands in for that of its event, which is slow or impossible.
    pub is_stand_in: bool,
}

impl Subject {
    /// To estimate the work by.
    pub fn planned(dice: &Dice, series: Option<&Series>) -> WithinLimits<Self> {
        check_size(dice)?;
        let Some(series) = series else {
            return Ok(Self {
                formula: dice.formula().clone(),
                seconds: 0.0,
                is_stand_in: false,
            });
        };

        let cost = cost_of_events(&dice.without_value(), &one_roll_of(series))?;
        let is_quick = cost.seconds <= QUICK_SECONDS;
        let exact = is_quick.then(|| Self::exact(dice, Some(series), &Progress::default()).ok());
        let exact = exact.flatten();

        let half = BigUint::one() << cost.bits as u64;
        Ok(Self {
            is_stand_in: exact.is_none(),
            formula: exact.unwrap_or_else(|| series.as_dice(&half, &(&half + 1u32))),
            seconds: cost.seconds,
        })
    }

    pub fn exact(dice: &Dice, series: Option<&Series>, progress: &Progress) -> Result<Formula> {
        let Some(series) = series else {
            return Ok(dice.formula().clone());
        };
        let counts = FourCounts::of(&dice.without_value(), &one_roll_of(series), progress)?;
        let hits = counts.count(|region| region == Region::ONLY_A);
        let misses = counts.count(|region| region == Region::NEITHER);
        if series.rolls.is_some() {
            return Ok(series.as_dice(&hits, &misses));
        }
        if hits.is_zero() {
            return Err(never_happens(dice, series));
        }

        // A wait takes many powers, and its counts are only weights.
        let common = hits.gcd(&misses);
        Ok(series.as_dice(&(hits / &common), &(misses / &common)))
    }
}

fn one_roll_of(series: &Series) -> Events {
    Events::alone(series.event.clone())
}

fn never_happens(dice: &Dice, series: &Series) -> Error {
    let event = shortened(&series.event.to_string(), LONGEST_QUOTE);
    let dice = shortened(&dice.without_value().to_string(), LONGEST_QUOTE);
    Error::refused(
        format!("{event} can never happen with {dice}, so the wait would never end"),
        "wait for something that these dice can roll",
    )
}
