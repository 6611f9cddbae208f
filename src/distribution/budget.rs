//! The limits and the estimates, for work other than the table of one set of dice.

use super::limits::{
    MAX_SECONDS, check_size, check_size_up_to, checked, plan_within_limits, table_cost,
    table_cost_or_limit,
};
use super::plan::MAX_BYTES;
use super::{Distribution, Term, Transform};
use crate::dice::{Dice, MAX_ESTIMATED_DICE};
use crate::error::{Error, Kind, Result};
use crate::progress::Progress;

/// It follows the limit that the exact counts pass.
const TOO_UNEVEN: &str = ", and are too few or uneven to estimate";

const SECONDS_OF_A_TRANSFORM: f64 = 0.02;

/// Several tables may together cost this many times what one may.
const TABLES_AT_THE_LIMIT: f64 = 2.0;

/// Refuses dice that are too many, or whose sums are too large, for any work at all.
pub(crate) fn admit_size(dice: &Dice) -> Result<()> {
    checked(dice, &check_size)
}

/// Refuses dice whose figures can come neither from their table nor from the transform.
pub(crate) fn admit_figures(dice: &Dice) -> Result<()> {
    checked(dice, &|dice| match table_cost_or_limit(dice) {
        Ok(_) => Ok(()),
        Err(_) if Transform::of(dice).is_some() => Ok(()),
        Err(limit) if Term::adds_every_die(dice) => {
            check_size_up_to(dice, MAX_ESTIMATED_DICE)?;
            Err(format!("{limit}{TOO_UNEVEN}"))
        }
        Err(limit) => Err(limit),
    })
}

/// The same words for dice whose bounds turn out to be too far apart.
pub(crate) fn too_uneven(refusal_of_table: Error) -> Error {
    match refusal_of_table.kind() {
        Kind::Refused => {
            let cause = format!("{}{TOO_UNEVEN}", refusal_of_table.cause());
            Error::refused(cause, refusal_of_table.cure())
        }
        _ => refusal_of_table,
    }
}

/// Refuses that too, and tables that fit one by one, but not all at once.
pub(crate) fn admit_together(all: &[Dice]) -> Result<()> {
    all.iter().try_for_each(admit_figures)?;

    let share_of_the_limit = |dice: &Dice| match table_cost_or_limit(dice) {
        Ok(cost) => (cost.bytes / MAX_BYTES).max(cost.seconds / MAX_SECONDS),
        Err(_) => 0.0,
    };
    let mut shares_of_the_limit: f64 = all.iter().map(share_of_the_limit).sum();
    if shares_of_the_limit > TABLES_AT_THE_LIMIT {
        let is_sharp = |it: Transform| it.is_sharp(&Progress::default()).unwrap_or(false);
        let with_tables = all
            .iter()
            .filter(|it| !Transform::of(it).is_some_and(is_sharp));
        shares_of_the_limit = with_tables.map(share_of_the_limit).sum();
    }

    if shares_of_the_limit > TABLES_AT_THE_LIMIT {
        return Err(Error::refused(
            "together these dice pass the limit of 2 GiB, or about two minutes' work",
            "use fewer of them at once",
        ));
    }
    Ok(())
}

pub(crate) fn estimated_seconds(dice: &Dice) -> Result<f64> {
    Ok(table_cost(dice)?.seconds)
}

/// That of a [`Summary`](super::Summary), which needs no table where there is a transform.
pub(crate) fn seconds_for_figures(dice: &Dice) -> Result<f64> {
    match estimated_seconds(dice) {
        Ok(seconds) if seconds <= SECONDS_OF_A_TRANSFORM => Ok(seconds),
        _ if Transform::of(dice).is_some() => Ok(SECONDS_OF_A_TRANSFORM),
        exact => exact,
    }
}

pub(crate) fn estimated_sums(dice: &Dice) -> Result<f64> {
    Ok(table_cost(dice)?.sums)
}

impl Distribution {
    /// For a row of the steps, which has only the first few of some dice.
    pub(crate) fn of_terms(terms: &[Term], constant: i64, progress: &Progress) -> Result<Self> {
        match plan_within_limits(terms, constant) {
            Ok(plan) => Self::by_plan(&plan, terms, constant, progress),
            Err(limit) => Err(Error::refused(
                format!("going die by die passes the limit of {limit}"),
                "use fewer dice or faces",
            )),
        }
    }
}
