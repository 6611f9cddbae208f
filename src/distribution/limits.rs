//! What is refused before it starts.

use std::f64::consts::LOG10_2;

use super::compound::cost_of_formula_table;
use super::events::cost_of_value;
use super::plan::{MAX_BYTES, Plan, RouteCost};
use super::term::Term;
use super::what_fits::what_would_fit;
use crate::dice::{Dice, Faces, Formula, MAX_DICE, MAX_SUM, Span};
use crate::error::{Error, Result};
use crate::text::grouped;

pub(crate) const MAX_SECONDS: f64 = 60.0;
pub(super) const MAX_SUMS: u64 = 10_000_000;
const MAX_TOTAL_DIGITS: u64 = 100_000;

/// A value, or else the limit that was passed, in words: "1,000,000 dice".
pub(super) type WithinLimits<T> = std::result::Result<T, String>;

/// Refuses dice whose table would cost too much.
pub(crate) fn admit_table(dice: &Dice) -> Result<()> {
    table_cost(dice)?;
    Ok(())
}

/// That of the sums, or of the value that takes their place.
pub(super) fn table_cost(dice: &Dice) -> Result<RouteCost> {
    checked(dice, &table_cost_or_limit)
}

pub(super) fn table_cost_or_limit(dice: &Dice) -> WithinLimits<RouteCost> {
    match dice.asked_value() {
        _ if dice.is_compound() => cost_of_formula_table(dice),
        Some(asked) => cost_of_value(dice, asked),
        None => Ok(plan_or_limit(dice)?.cost),
    }
}

/// For the table of the sums.
pub(super) fn plan_for(dice: &Dice) -> Result<Plan> {
    checked(dice, &plan_or_limit)
}

/// Runs `check`. A refusal names the largest such dice that the same check accepts.
pub(super) fn checked<T>(dice: &Dice, check: &dyn Fn(&Dice) -> WithinLimits<T>) -> Result<T> {
    let limit = match check(dice) {
        Ok(value) => return Ok(value),
        Err(limit) => limit,
    };

    let cause = format!("these dice pass the limit of {limit}");
    let cure = what_would_fit(dice, &|smaller| check(smaller).is_ok());
    Err(Error::refused(cause, cure))
}

/// For a limit that shows only once the work is under way.
pub(super) fn refusal(limit: String) -> Error {
    Error::refused(
        format!("these dice pass the limit of {limit}"),
        "use fewer dice or rolls, or ask about a nearer number",
    )
}

fn plan_or_limit(dice: &Dice) -> WithinLimits<Plan> {
    check_size(dice)?;
    plan_within_limits(&Term::all(dice), dice.constant())
}

/// The plan for some terms and a constant.
pub(super) fn plan_within_limits(terms: &[Term], constant: i64) -> WithinLimits<Plan> {
    check_size_of_terms(terms, constant, MAX_DICE)?;

    let plan = Plan::of(terms);
    check_cost(plan.cost)?;
    Ok(plan)
}

/// The limits that hold whatever is done with some dice.
pub(super) fn check_size(dice: &Dice) -> WithinLimits<()> {
    check_size_up_to(dice, MAX_DICE)
}

/// The same, with another limit on the dice of a sum.
pub(super) fn check_size_up_to(dice: &Dice, most_dice: u64) -> WithinLimits<()> {
    // Counting or multiplying by 0 hides the faces from the limit on sums.
    for (_, pool) in dice.pools() {
        if let Faces::Numbered(faces) = pool.faces
            && faces > MAX_SUM
        {
            return Err(format!("{} faces", grouped(MAX_SUM)));
        }
    }

    if dice.series().and_then(|it| it.rolls) > Some(MAX_DICE) {
        return Err(format!("{} rolls in a series", grouped(MAX_DICE)));
    }
    if dice.formula().is_linear() {
        return check_size_of_terms(&Term::all(dice), dice.constant(), most_dice);
    }
    if dice.count() > MAX_DICE {
        return Err(format!("{} dice", grouped(MAX_DICE)));
    }
    check_reach(dice.formula(), &Formula::span)
}

/// So that no step on the way to a sum can overflow. An end that `span_of` lacks is not checked.
pub(super) fn check_reach(
    formula: &Formula,
    span_of: &dyn Fn(&Formula) -> Span,
) -> WithinLimits<()> {
    let mut reach = formula.constant.abs() as f64;
    for (multiplier, part) in &formula.parts {
        for argument in part.arguments() {
            check_reach(argument, span_of)?;
        }
        let Span { low, high } = span_of(&Formula::of(part.clone()));
        let ends = [low, high].into_iter().filter(|end| end.is_finite());
        let multiplier = multiplier.abs().max(1) as f64;
        reach += multiplier * ends.map(f64::abs).fold(0.0, f64::max);
    }

    if reach > MAX_SUM as f64 {
        return Err(sum_limit());
    }
    Ok(())
}

pub(super) fn sum_limit() -> String {
    format!("{} for a sum", grouped(MAX_SUM))
}

pub(super) fn check_size_of_terms(
    terms: &[Term],
    constant: i64,
    most_dice: u64,
) -> WithinLimits<()> {
    let dice: f64 = terms.iter().map(|term| term.count as f64).sum();
    if dice > most_dice as f64 {
        return Err(format!("{} dice", grouped(most_dice)));
    }

    let reach: f64 = terms.iter().map(Term::reach).sum();
    if reach + constant.abs() as f64 > MAX_SUM as f64 {
        return Err(sum_limit());
    }
    Ok(())
}

pub(super) fn check_cost(cost: RouteCost) -> WithinLimits<()> {
    if cost.bytes > MAX_BYTES {
        return Err("1 GiB of memory for a table".into());
    }
    if cost.sums > MAX_SUMS as f64 {
        return Err(format!("{} sums in a table", grouped(MAX_SUMS)));
    }
    if cost.bits * LOG10_2 > MAX_TOTAL_DIGITS as f64 {
        return Err(format!("{} digits in a count", grouped(MAX_TOTAL_DIGITS)));
    }
    if cost.seconds > MAX_SECONDS {
        return Err("about a minute's work".into());
    }
    Ok(())
}
