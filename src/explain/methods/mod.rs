//! Four ways to the same table, and what each costs.

mod cost;
mod listing;
#[cfg(test)]
mod tests;
mod textbook;
mod timing;
mod trace;
mod watch;

use std::iter::repeat_n;

use web_time::Instant;

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

pub(crate) use cost::{MethodCost, costs, outgrown, recursion_calls};
use textbook::{TextbookDie, TextbookFace};
pub(crate) use timing::{Timing, time};
pub(crate) use trace::{StackFrame, Trace};
pub(crate) use watch::Moment;
use watch::{Meter, Watch};

use super::Addends;
use crate::dice::{Dice, Die};
use crate::distribution::{Counts, Distribution, Lattice, Moments, Table};
use crate::error::{Error, Result};
use crate::progress::Progress;
use crate::text::listed;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Method {
    Recursion,
    Rolling,
    Grid,
    Fast,
}

impl Method {
    pub const ALL: [Self; 4] = [Self::Recursion, Self::Rolling, Self::Grid, Self::Fast];

    pub fn name(self) -> &'static str {
        match self {
            Self::Recursion => "recursion",
            Self::Rolling => "rolling",
            Self::Grid => "grid",
            Self::Fast => "fast",
        }
    }

    /// What its steps are called.
    pub fn unit(self) -> &'static str {
        match self {
            Self::Recursion => "calls",
            Self::Rolling | Self::Grid => "additions",
            Self::Fast => "cells",
        }
    }

    pub fn summary(self) -> &'static str {
        match self {
            Self::Recursion => "try every roll, one die at a time",
            Self::Rolling => "two rows that swap roles; each cell adds a window of the last",
            Self::Grid => "the whole table of probabilities, a row for each die",
            Self::Fast => "each cell of the last row from a few cells before it",
        }
    }

    pub fn distribution(self, dice: &Dice, progress: &Progress) -> Result<Distribution> {
        if self == Self::Fast {
            return Distribution::compute(dice, progress);
        }

        let addends = Addends::of(dice)
            .map_err(|error| Error::refused(error.cause(), "use --method fast"))?;
        self.admit(&addends)?;

        let start = Instant::now();
        let (counts, _steps) = self.run(&addends, progress)?;
        let runs_of_one_sum = counts.0.iter().map(|(sum, count)| (*sum, *sum, count));
        let moments = Moments::of_runs(runs_of_one_sum);
        Ok(Distribution {
            table: Table::from_counts(counts)?,
            moments,
            recurrence: None,
            time: start.elapsed(),
        })
    }

    /// A refusal names the methods that would work.
    fn admit(self, addends: &Addends) -> Result<()> {
        let Some(obstacle) = self.obstacle(addends) else {
            return Ok(());
        };

        let mut working = Vec::new();
        for method in Self::ALL {
            if method.obstacle(addends).is_none() {
                working.push(method.name());
            }
        }
        Err(Error::refused(
            format!("{} {obstacle}", self.name()),
            format!("use --method {}", listed(&working, "or")),
        ))
    }

    /// Runs a textbook method that is within its limits, and counts its steps on the way.
    fn run(self, addends: &Addends, progress: &Progress) -> Result<(Counts, u64)> {
        let predicted_steps = self.predicted_cost(addends).steps;
        let mut meter = Meter {
            steps: 0,
            expected: predicted_steps.to_u64().unwrap_or(u64::MAX),
            progress,
        };

        // Faces are counted from each die's lowest, so that index 0 of a row is the smallest sum.
        let row = self.last_row(addends, Die::lowest, &mut meter)?;

        let lowest_sum = Lattice::of(&addends.terms()).first + addends.constant;
        let cells = (lowest_sum..).zip(row);
        let possible = cells.filter(|(_, count)| !count.is_zero());
        Ok((Counts(possible.collect()), meter.steps))
    }

    /// Each face's value is its distance from the `origin` of its die.
    fn last_row(
        self,
        addends: &Addends,
        origin: fn(&Die) -> i64,
        watch: &mut impl Watch,
    ) -> Result<Vec<BigUint>> {
        if self == Self::Recursion {
            let narrowed = |weight: &BigUint| weight.to_u128().unwrap_or(u128::MAX);
            let kinds = die_of_each_group(addends, origin, narrowed);
            let dice = every_die(addends, &kinds);

            let mut counts = vec![0; textbook::row_width(&dice)];
            textbook::recursion(&dice, 0, 1, &mut counts, watch)?;
            return Ok(counts.into_iter().map(BigUint::from).collect());
        }

        let kinds = die_of_each_group(addends, origin, BigUint::clone);
        let dice = every_die(addends, &kinds);
        if self == Self::Rolling {
            return textbook::rolling(&dice, watch);
        }
        let mut table = textbook::grid(&dice, watch)?;
        Ok(table.pop().map(|row| row.ways).unwrap_or_default())
    }
}

/// In the textbook's form, with weights of the type that an algorithm counts in.
fn die_of_each_group<Weight>(
    addends: &Addends,
    origin: fn(&Die) -> i64,
    convert: fn(&BigUint) -> Weight,
) -> Vec<Vec<TextbookFace<Weight>>> {
    let listed = |die: &Die| {
        let faces = die.faces().map(|(face, weight)| TextbookFace {
            value: (face - origin(die)) as usize,
            weight: convert(weight),
        });
        faces.collect()
    };
    let groups = addends.groups.iter();
    groups.map(|group| listed(&group.die)).collect()
}

/// The dice of a group share one list of faces.
fn every_die<'a, Weight>(
    addends: &Addends,
    kinds: &'a [Vec<TextbookFace<Weight>>],
) -> Vec<&'a TextbookDie<Weight>> {
    let mut dice = Vec::new();
    for (group, faces) in addends.groups.iter().zip(kinds) {
        dice.extend(repeat_n(faces.as_slice(), group.count as usize));
    }
    dice
}
