//! What simulation must know of compound dice before it throws any.

use super::{Subject, far_span};
use crate::dice::{Dice, Formula, Part, Pool, Series};
use crate::distribution::limits::check_reach;
use crate::number::ratio_to_f64;

/// No roll that is ever made will be as unlikely.
const NEVER: f64 = 1e-30;

/// Whether exploding dice could take a sum past its limit.
pub(crate) fn could_overflow(dice: &Dice) -> bool {
    let far = |formula: &Formula| far_span(formula, NEVER);
    let formula = dice.formula();
    !formula.is_linear() && (check_reach(formula, &far).is_err() || far(formula).is_endless())
}

/// About how many dice are thrown for one value: all those of a series, and all that explode.
/// `None` for a wait whose event is slow to count.
pub(crate) fn mean_throws(dice: &Dice) -> Option<f64> {
    let rolls = match dice.series() {
        Some(Series {
            rolls: Some(rolls), ..
        }) => *rolls as f64,
        Some(wait) => {
            let subject = Subject::planned(dice, Some(wait)).ok()?;
            (!subject.is_stand_in).then(|| throws_in(&subject.formula))?
        }
        None => 1.0,
    };
    Some(rolls * throws_in(dice.formula()).max(1.0))
}

fn throws_in(formula: &Formula) -> f64 {
    let pools = formula.all_parts().into_iter().filter_map(Part::pool);
    pools
        .map(|pool| pool.count as f64 * throws_of_one_die(pool))
        .sum()
}

fn throws_of_one_die(pool: &Pool) -> f64 {
    let Some(exploding) = pool.exploding_faces() else {
        return 1.0;
    };
    let die = pool.settled_die();
    ratio_to_f64(&die.total(), &die.only(exploding.complement()).total())
}
