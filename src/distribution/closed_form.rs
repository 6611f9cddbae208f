//! The exact mean and variance of some dice from those of their parts, with no table of the whole.

use super::variable::Variable;
use super::{Moments, Term};
use crate::dice::{ExplodingDie, Expression, Function, Pool};
use crate::error::Result;
use crate::number::Fraction;
use crate::progress::Progress;

/// Whether the moments of a part follow from those of what is within it.
fn has_rule(part: &Expression) -> bool {
    match part {
        Expression::Pool(pool) | Expression::RolledCount(_, pool) => {
            let keeps_all =
                pool.keep.is_none() || part.arguments().is_empty() && pool.kept() == pool.count;
            keeps_all && !pool.counts_whole_dice() && !pool.has_dependent_draws()
        }
        Expression::Apply(Function::Abs, _) => part.span().is_endless(),
        _ => matches!(
            part,
            Expression::Apply(Function::Multiply | Function::Pick, _)
        ),
    }
}

/// The parts that have no rule, and so need their tables. `None` if one of them is endless, as
/// exploding dice that are kept or rounded are.
pub(super) fn parts_to_count(dice: &Expression) -> Option<Vec<&Expression>> {
    let mut parts = Vec::new();
    for (_, part) in dice.linear().parts.into_iter().filter(|(it, _)| *it != 0) {
        if !has_rule(part) {
            parts.push(Some(part).filter(|it| !it.span().is_endless())?);
            continue;
        }
        for argument in part.arguments() {
            parts.extend(parts_to_count(argument)?);
        }
    }
    Some(parts)
}

/// There must be [`parts_to_count`].
pub(super) fn moments_of(dice: &Expression, progress: &Progress) -> Result<Moments> {
    let linear = dice.linear();
    let mut moments = Moments::constant(linear.constant);
    for (multiplier, part) in linear.parts.into_iter().filter(|(it, _)| *it != 0) {
        moments.add(moments_of_part(part, progress)?.scaled(multiplier));
    }
    Ok(moments)
}

fn moments_of_part(part: &Expression, progress: &Progress) -> Result<Moments> {
    Ok(match part {
        Expression::Pool(pool) if has_rule(part) => {
            of_one_die(pool).repeated(&Moments::constant(pool.count as i64))
        }
        Expression::RolledCount(count, pool) if has_rule(part) => {
            of_one_die(pool).repeated(&moments_of(count, progress)?)
        }
        Expression::Apply(Function::Abs, only) if has_rule(part) => of_size(&only[0], progress)?,
        Expression::Apply(function, arguments) if has_rule(part) => {
            let each = arguments.iter().map(|it| moments_of(it, progress));
            of_product_or_pick(function, &each.collect::<Result<Vec<_>>>()?)
        }
        _ => by_counting(part, progress)?,
    })
}

fn by_counting(part: &Expression, progress: &Progress) -> Result<Moments> {
    let variable = Variable::sum_of(part.clone());
    Ok(Moments::of_table(
        &variable.plan()?.table(progress)?,
        variable.base().as_ref(),
    ))
}

/// One throw that stops, after some that go on. With `p` to stop and `q` to go on, their number has
/// the mean `q/p` and the variance `q/p²`.
fn of_one_die(pool: &Pool) -> Moments {
    if pool.explosion.is_none() {
        return Moments::of_die(&Term::of(1, pool).die);
    }
    let ExplodingDie { stops, goes_on } = pool.exploding_die();
    if goes_on.face_count() == 0 {
        return Moments::of_die(&stops);
    }
    let odds = Fraction::new(goes_on.total(), stops.total());
    let explosions = Moments::new(odds.clone(), odds.squared() + odds);

    let mut moments = Moments::of_die(&goes_on).repeated(&explosions);
    moments.add(Moments::of_die(&stops));
    moments
}

/// `|x| = x - 2·min(x, 0)`, and that minimum has an end.
fn of_size(argument: &Expression, progress: &Progress) -> Result<Moments> {
    let upward = argument
        .clone()
        .times(if argument.span().low.is_infinite() {
            -1
        } else {
            1
        });
    let moments = moments_of(&upward, progress)?;
    let below_zero = Expression::apply(Function::Min, [upward, Expression::whole(0)]);
    let correction = by_counting(&below_zero, progress)?.scaled(-2).mean;
    Ok(Moments::from_mean_square(
        moments.mean.clone() + correction,
        moments.mean_square(),
    ))
}

/// Means and mean squares multiply for a product, and are averaged for a pick.
fn of_product_or_pick(function: &Function, each: &[Moments]) -> Moments {
    let share = Fraction::new(1, each.len().into());
    let joined = |of_one: fn(&Moments) -> Fraction| {
        let numbers = each.iter().map(of_one);
        match function {
            Function::Multiply => numbers.fold(Fraction::whole(1), |all, one| all * one),
            _ => numbers.fold(Fraction::whole(0), |all, one| all + one) * share.clone(),
        }
    };
    Moments::from_mean_square(joined(|it| it.mean.clone()), joined(Moments::mean_square))
}
