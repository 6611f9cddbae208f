//! The exact mean and variance of endless dice, from those of their parts.

use super::recipe::Recipe;
use crate::dice::{Chain, Formula, Function, Part, Pool, Span};
use crate::distribution::limits::refusal;
use crate::distribution::{Moments, Term};
use crate::error::Result;
use crate::number::Fraction;
use crate::progress::Progress;

/// Endless dice have none if they are kept, rounded or set against others.
pub(super) fn has_closed_form(formula: &Formula) -> bool {
    formula.parts.iter().all(|(multiplier, part)| {
        let has_rule = match part {
            Part::Pool(pool) => pool.kept() == pool.count,
            Part::RolledCount(_, pool) => pool.keep.is_none(),
            Part::Call(Function::Product | Function::Pick | Function::Abs, arguments) => {
                arguments.iter().all(has_closed_form)
            }
            Part::Call(..) => false,
        };
        has_rule || !part.span().scaled(*multiplier).is_endless()
    })
}

/// The formula must have a closed form.
pub(super) fn moments_of(formula: &Formula, progress: &Progress) -> Result<Moments> {
    let mut moments = Moments::constant(formula.constant);
    for (multiplier, part) in formula.parts.iter().filter(|(it, _)| *it != 0) {
        moments.add(moments_of_part(part, progress)?.scaled(*multiplier));
    }
    Ok(moments)
}

fn moments_of_part(part: &Part, progress: &Progress) -> Result<Moments> {
    Ok(match part {
        Part::Pool(pool) if pool.explosion.is_none() && pool.keep.is_none() => {
            Moments::of_added(&Term::of(1, pool))
        }
        _ if !part.span().is_endless() => by_counting(part, progress)?,
        Part::Pool(pool) => of_one_die(pool).repeated(&Moments::constant(pool.count as i64)),
        Part::RolledCount(count, pool) => of_one_die(pool).repeated(&moments_of(count, progress)?),
        Part::Call(Function::Abs, arguments) => of_size(&arguments[0], progress)?,
        Part::Call(function, arguments) => {
            let each = arguments.iter().map(|it| moments_of(it, progress));
            of_product_or_pick(*function, &each.collect::<Result<Vec<_>>>()?)
        }
    })
}

fn by_counting(part: &Part, progress: &Progress) -> Result<Moments> {
    let recipe = Recipe::of(&Formula::of(part.clone()), Span::ALL).map_err(refusal)?;
    Ok(Moments::of_counts(&recipe.counts(progress)?))
}

/// One throw that stops, after some that go on. With `p` to stop and `q` to go on, their number has
/// the mean `q/p` and the variance `q/p²`.
fn of_one_die(pool: &Pool) -> Moments {
    let Chain { stops, goes_on } = pool.chain();
    let odds = Fraction::new(goes_on.total(), stops.total());
    let explosions = Moments::new(odds.clone(), odds.squared() + odds);

    let mut moments = Moments::of_die(&goes_on).repeated(&explosions);
    moments.add(Moments::of_die(&stops));
    moments
}

/// `|x| = x - 2·min(x, 0)`, and that minimum has an end.
fn of_size(argument: &Formula, progress: &Progress) -> Result<Moments> {
    let sign = if argument.span().low.is_infinite() {
        -1
    } else {
        1
    };
    let upward = argument.clone().scaled(sign)?;
    let moments = moments_of(&upward, progress)?;

    let below_zero = Part::Call(Function::Min, vec![upward, Formula::constant(0)]);
    let correction = by_counting(&below_zero, progress)?.scaled(-2).mean;
    Ok(Moments::from_mean_square(
        moments.mean.clone() + correction,
        moments.mean_square(),
    ))
}

/// Means and mean squares multiply for a product, and are averaged for a pick.
fn of_product_or_pick(function: Function, each: &[Moments]) -> Moments {
    let share = Fraction::new(1, each.len().into());
    let joined = |of_one: fn(&Moments) -> Fraction| {
        let numbers = each.iter().map(of_one);
        match function {
            Function::Product => numbers.fold(Fraction::whole(1), |all, one| all * one),
            _ => numbers.fold(Fraction::whole(0), |all, one| all + one) * share.clone(),
        }
    };
    Moments::from_mean_square(joined(|it| it.mean.clone()), joined(Moments::mean_square))
}
