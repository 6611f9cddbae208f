//! What is refused before it starts.

use std::f64::consts::LOG10_2;

use super::cost::{Cost, MAX_BYTES, MAX_SECONDS};
use super::estimate::estimate_of_any_length;
use super::variable::Variable;
use super::{Estimate, estimate_of};
use crate::dice::{Dice, Expression, Faces, MAX_DICE, MAX_ESTIMATED_DICE, MAX_SUM, Span};
use crate::error::{Error, Kind, Result};
use crate::page_limits;
use crate::progress::Progress;
use crate::text::grouped;

const SECONDS_OF_AN_ESTIMATE: f64 = 0.02;
/// In a row of CSV.
const BYTES_BESIDE_A_COUNT: f64 = 60.0;

/// Several tables may together cost this many times what one may.
const TABLES_AT_THE_LIMIT: f64 = 2.0;

/// Refuses dice that are too many, or whose sums are too large, for any work at all.
pub(crate) fn admit_size(dice: &Dice) -> Result<()> {
    check_size_up_to(dice, MAX_DICE)
}

/// Refuses dice whose table would cost too much.
pub(crate) fn admit_table(dice: &Dice) -> Result<()> {
    table_cost(dice).map(drop)
}

/// Refuses dice whose figures can come neither from their table nor from an estimate.
pub(crate) fn admit_figures(dice: &Dice) -> Result<()> {
    let adds_every_die = dice.is_plain_sum() && dice.kept() == dice.count();
    let Err(limit) = admit_table(dice) else {
        return Ok(());
    };
    match estimate_of_any_length(dice) {
        Some(estimate) => page_limits::admit_rows(estimate.len()),
        None if adds_every_die => {
            check_size_up_to(dice, MAX_ESTIMATED_DICE).and(Err(too_uneven(limit)))
        }
        None => Err(limit),
    }
}

/// Refuses a table that cannot be saved with every digit.
pub(crate) fn admit_saved_table(dice: &Dice) -> Result<()> {
    let Cost { sums, bits, .. } = table_cost(dice)?;
    page_limits::admit_file(sums * (bits * LOG10_2 + BYTES_BESIDE_A_COUNT))
}

/// Refuses any that [`admit_figures`] does, and tables that fit one by one, but not all at once.
pub(crate) fn admit_together(all: &[Dice]) -> Result<()> {
    all.iter().try_for_each(admit_figures)?;
    let differ = |dice: &Dice| dice.scale() != all[0].scale();
    if all.iter().any(differ) && all.iter().any(|it| it.scale().has_names()) {
        let cause = "names can share a chart only with the same names, in the same order";
        return Err(Error::refused(cause, "chart them one at a time"));
    }
    if all.iter().any(|dice| dice.parts() != all[0].parts()) {
        return Err(value_limit());
    }
    let share_of_the_limit = |dice: &Dice| {
        table_cost(dice).map_or(0.0, |it| {
            (it.bytes / MAX_BYTES).max(it.seconds / MAX_SECONDS)
        })
    };
    let is_sharp = |it: Box<dyn Estimate>| it.is_sharp(&Progress::default()).unwrap_or(false);
    let with_tables = all
        .iter()
        .filter(|it| !estimate_of(it).is_some_and(is_sharp));
    if all.len() > 1
        && all.iter().map(share_of_the_limit).sum::<f64>() > TABLES_AT_THE_LIMIT
        && with_tables.map(share_of_the_limit).sum::<f64>() > TABLES_AT_THE_LIMIT
    {
        return Err(Error::refused(
            "together these dice pass the limit of 2 GiB, or about two minutes' work",
            "use fewer of them at once",
        ));
    }
    Ok(())
}

/// Refuses dice whose mean and variance would cost too much.
pub(crate) fn admit_moments(dice: &Dice) -> Result<()> {
    check_size_up_to(dice, MAX_ESTIMATED_DICE)?;
    let variable = Variable::tabled(dice, None)?;
    variable
        .closed_form()
        .map_or_else(|| admit_table(dice), |it| it.admit())
}

/// For dice whose bounds turn out to be too far apart.
pub(crate) fn too_uneven(refusal_of_table: Error) -> Error {
    match refusal_of_table.kind() {
        Kind::Limit => refusal_of_table.adding(", and are too few or uneven to estimate"),
        _ => refusal_of_table,
    }
}

pub(crate) fn estimated_seconds(dice: &Dice) -> Result<f64> {
    Ok(table_cost(dice)?.seconds)
}

pub(crate) fn estimated_sums(dice: &Dice) -> Result<f64> {
    Ok(table_cost(dice)?.sums)
}

/// That of a [`Summary`](super::Summary), which needs no table where there is an estimate.
pub(crate) fn seconds_for_figures(dice: &Dice) -> Result<f64> {
    match estimated_seconds(dice) {
        Ok(seconds) if seconds <= SECONDS_OF_AN_ESTIMATE => Ok(seconds),
        _ if estimate_of(dice).is_some() => Ok(SECONDS_OF_AN_ESTIMATE),
        exact => exact,
    }
}

/// That of the sums, or of the value that takes their place.
fn table_cost(dice: &Dice) -> Result<Cost> {
    admit_size(dice)?;
    let variable = Variable::tabled(dice, None)?;
    let cost = match variable.span().is_endless() {
        true => variable.cost_of_endless_table()?,
        false if variable.span().reach() > MAX_SUM as f64 => return Err(value_limit()),
        false => variable.plan()?.cost,
    };
    cost.admit().map(|()| cost)
}

pub(super) fn check_size_up_to(dice: &Dice, most_dice: u64) -> Result<()> {
    if dice.repeats() > Some(most_dice) {
        return Err(Error::limit(format!(
            "{} rolls in a series",
            grouped(most_dice)
        )));
    }
    check_size_of(dice.formula(), most_dice)
}

pub(super) fn check_size_of(formula: &Expression, most_dice: u64) -> Result<()> {
    // Counting or multiplying by 0 hides the faces from the limit on sums.
    let has_too_many_faces = |leaf: &Expression| match leaf {
        Expression::Pool(pool) | Expression::RolledCount(_, pool) => {
            matches!(pool.faces, Faces::Numbered(faces) if faces > MAX_SUM)
        }
        _ => false,
    };
    if formula.leaves().any(has_too_many_faces) {
        return Err(Error::limit(format!("{} faces", grouped(MAX_SUM))));
    }
    if formula
        .nodes()
        .any(|it| it.number_of_dice().high > most_dice as f64)
    {
        return Err(Error::limit(format!("{} dice", grouped(most_dice))));
    }
    let has_an_end = |end: f64| if end.is_finite() { end } else { 0.0 };
    check_reach(formula, &|leaf| {
        let Span { low, high } = leaf.span_of_dice(0.0);
        Span::new(low, has_an_end(high).max(low))
    })
}

/// So that no step on the way to a sum can overflow.
pub(super) fn check_reach(
    formula: &Expression,
    of_leaf: &dyn Fn(&Expression) -> Span,
) -> Result<()> {
    match reach(formula, of_leaf) > MAX_SUM as f64 {
        true => Err(sum_limit()),
        false => Ok(()),
    }
}

/// How far from zero an expression, or any step on the way to it, can get.
pub(super) fn reach(expression: &Expression, of_leaf: &dyn Fn(&Expression) -> Span) -> f64 {
    let linear = expression.linear();
    let (mut own, mut within) = (linear.constant.unsigned_abs() as f64, 0.0f64);
    for (multiplier, part) in linear.parts {
        let arguments = part.arguments().iter().map(|it| reach(it, of_leaf));
        within = arguments.fold(within, f64::max);
        own += part.span_given(of_leaf).scaled(multiplier).reach();
    }
    own.max(within)
}

pub(super) fn sum_limit() -> Error {
    Error::limit(format!("{} for a sum", grouped(MAX_SUM)))
}

pub(super) fn value_limit() -> Error {
    Error::limit(format!("{} for a value", grouped(MAX_SUM)))
}
