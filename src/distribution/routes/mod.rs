//! The fast routes, which count dice whose parts are independent from the counts of those parts.
//!
//! An endless sum has no last count, but only a *window* of its sums is ever wanted. Whatever lies
//! beyond the window may be counted at its edge, and is exactly what the others leave of the total.
//! Each part tells the parts within it which window it needs of them.

mod calls;
mod chains;
mod horner;
mod keep;
mod mixture;
mod ranked;
mod sum;
mod terms;
#[cfg(all(test, feature = "app"))]
mod tests;

pub(super) use chains::MAX_EXPLODING_FACES;
pub(super) use {
    mixture::{by_number, pick},
    sum::added,
};

use super::limits::sum_limit;
use super::plan::Plan;
use crate::dice::{Expression, Function, MAX_SUM, Span};
use crate::error::Result;

/// A window may pass the limit on sums by this factor, as that of a dividend does.
const WIDEST_WINDOW: f64 = 8.0;

/// `None` if no route serves these dice, as where the window has no end and they have none either.
pub(super) fn plan(dice: &Expression, window: Span) -> Result<Option<Plan>> {
    if dice.has_dependent_draws() {
        return Ok(None);
    }
    let plan = sum::plan(dice.linear(), window)?;
    plan.iter()
        .try_for_each(|plan| plan.cost.check_for_planning())?;
    Ok(plan)
}

/// For a part of a sum that is no plain pool.
fn plan_of_part(part: &Expression, window: Span) -> Result<Option<Plan>> {
    let window = window.within(part.span());
    let plan = match part {
        Expression::Pool(pool) => Some(chains::plan(pool, window)?),
        Expression::RolledCount(count, pool) => plan(count, Span::ALL)?
            .map(|numbers| mixture::rolled_count(numbers.listed(), count.span(), pool, window))
            .transpose()?,
        Expression::Apply(Function::Pick, choices) => {
            let plans = choices.iter().map(|choice| plan(choice, window));
            plans
                .collect::<Result<Option<_>>>()?
                .map(|plans: Vec<_>| pick(plans.into_iter().map(|it| (1u32.into(), it)), window))
        }
        Expression::Apply(function, arguments) => calls::plan(function, arguments, window)?,
        _ => None,
    };
    Ok(plan.map(|plan| plan.within(window)))
}

/// The window, without what lies outside the span.
fn narrowed(window: Span, span: Span) -> Result<Span> {
    let window = window.within(span);
    match window.reach() > WIDEST_WINDOW * MAX_SUM as f64 {
        true => Err(sum_limit()),
        false => Ok(window),
    }
}
