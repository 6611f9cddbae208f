//! Counting the rolls in an event, or those with each value: the sum's dynamic programme, with a
//! wider state.
//!
//! A *key* holds the facts that the question mentions, each cut down to what its tests can tell
//! apart. For each key there is a row of counts by sum, which grows by the same sliding window as
//! any other. If the sum is not mentioned, that row is a single cell.
//!
//! 1. `key` finds what has to be tracked, and `stages` puts the dice in order.
//! 2. `cost` estimates the work, and `plan` chooses between it and a plain table.
//! 3. `die_by_die` and `face_by_face` take the states through each stage.
//! 4. `outcomes` asks the question of each state that is left.
//!
//! A series, or a sum that is more than an addition, has its table made by `compound`.

mod compound;
mod cost;
mod die_by_die;
mod face_by_face;
mod four_counts;
mod key;
mod outcomes;
mod parts;
mod plan;
mod stages;
mod states;
#[cfg(test)]
mod tests;

pub(super) use four_counts::cost_of_events;
pub(crate) use four_counts::{FourCounts, admit_events};
pub(crate) use {
    four_counts::estimated_event_seconds,
    parts::{ChartParts, PartOfChart},
};

use std::time::Instant;

use super::counts::Counts;
use super::limits::{WithinLimits, checked};
use super::plan::RouteCost;
use super::{Distribution, Moments, Table};
use crate::dice::{AskedValue, Dice, Event};
use crate::error::{Error, Result};
use crate::progress::Progress;
use crate::text::shortened;
use plan::{EventPlan, Request};

const LONGEST_QUOTE: usize = 60;

fn plan_for_value(dice: &Dice, asked: &AskedValue) -> WithinLimits<EventPlan> {
    let request = Request {
        value: Some(&asked.value),
        events: asked.condition.iter().collect(),
    };
    EventPlan::of(dice, &request)
}

pub(super) fn cost_of_value(dice: &Dice, asked: &AskedValue) -> WithinLimits<RouteCost> {
    Ok(plan_for_value(dice, asked)?.cost)
}

impl Distribution {
    /// Of the value that takes the place of the sum. Its total is that of the rolls which meet the
    /// condition.
    pub(super) fn of_value(dice: &Dice, asked: &AskedValue, progress: &Progress) -> Result<Self> {
        let start = Instant::now();
        let plan = checked(dice, &|dice| plan_for_value(dice, asked))?;

        let by_value = plan.count(|facts| asked.of(facts), progress)?;
        if let Some(condition) = &asked.condition
            && by_value.is_empty()
        {
            return Err(cannot_happen(dice, condition));
        }

        let counts = Counts(by_value.into_iter().collect());
        Ok(Self {
            moments: Moments::of_counts(&counts),
            cells: counts.entries().len() as u64,
            recurrence: None,
            table: Table::from_counts(counts)?,
            time: start.elapsed(),
        })
    }
}

fn cannot_happen(dice: &Dice, condition: &Event) -> Error {
    let condition = shortened(&condition.to_string(), LONGEST_QUOTE);
    let dice = shortened(&dice.without_value().to_string(), LONGEST_QUOTE);
    Error::refused(
        format!("the condition {condition} cannot happen with {dice}"),
        "give a condition that some roll meets, or leave it out",
    )
}
