//! What simulation must know of some dice before it throws any.

use super::limits::check_reach;
use super::variable::Variable;
use crate::dice::{Dice, Expression, Pool, Series};
use crate::number::ratio_to_f64;

/// No roll that is ever made will be as unlikely.
const NEVER: f64 = 1e-30;

/// Whether a sum or a value could pass its limit.
pub(crate) fn could_overflow(dice: &Dice) -> bool {
    let of_sum = check_reach(dice.formula(), &|leaf| leaf.span_of_dice(NEVER));
    let of_value = Variable::tabled(dice, None).and_then(|it| it.check_far_reach(NEVER));
    let of_one_roll = dice
        .tabled()
        .0
        .series()
        .map(|it| it.face.as_ref().unwrap_or(&it.event))
        .map(|it| Variable::of_one_roll(dice, it.clone()).check_far_reach(NEVER));
    of_sum
        .and(of_value)
        .and(of_one_roll.unwrap_or(Ok(())))
        .is_err()
}

/// About how many dice are thrown for one value: all those of a series, and all that explode.
/// `None` for a wait whose event is slow to count.
pub(crate) fn mean_throws(dice: &Dice) -> Option<f64> {
    let rolls = match dice.series() {
        Some(Series {
            rolls: Some(rolls), ..
        }) => *rolls as f64,
        Some(_) => {
            let variable = Variable::tabled(dice, None).ok()?;
            match &variable.chain {
                Some(chain) => chain.rough_mean_rolls().ok()?,
                None => (!variable.is_provisional).then(|| throws_in(&variable.dice))?,
            }
        }
        None => 1.0,
    };
    Some(rolls * throws_in(dice.formula()).max(1.0))
}

fn throws_in(formula: &Expression) -> f64 {
    let throws = |(_, pool): (i64, Pool)| pool.count as f64 * throws_of_one_die(&pool);
    formula.pools().into_iter().map(throws).sum()
}

fn throws_of_one_die(pool: &Pool) -> f64 {
    let Some(exploding) = pool.exploding_faces() else {
        return 1.0;
    };
    let die = pool.settled_die();
    ratio_to_f64(&die.total(), &die.only(exploding.complement()).total())
}
