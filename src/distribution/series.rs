//! A series of rolls as a variable of its own.
//!
//! Where each roll is like the last, that is a sum of dice, with all their fast routes. Otherwise it
//! is a chain.

use std::sync::Arc;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{One, Zero};

use super::counts::Counts;
use super::planner::QUICK_SECONDS;
use super::variable::{Variable, quoted};
use super::walk::{Chain, NoEnd};
use crate::dice::{Comparison, Dice, Expression, Goal, NumberTest, Series};
use crate::error::{Error, Result};
use crate::progress::Progress;

/// The states of a chain follow from the chances of one roll, so those are counted even for a plan.
const MOST_SECONDS_FOR_ONE_ROLL: f64 = 0.3;

impl Variable {
    /// Its sum is the number of the lowered series. Without `progress`, it is only for planning, and a
    /// slow chance is not counted.
    pub(super) fn of_series(
        series: &Series,
        dice: &Dice,
        progress: Option<&Progress>,
    ) -> Result<Self> {
        if let Some(chain) = Chain::of_series(series, dice)? {
            let mut variable = Self::sum_of(Expression::whole(0));
            variable.thrown.sum = chain.span();
            variable.chain = Some(Arc::new(chain));
            return Ok(variable);
        }

        let plan = Self::of_one_roll(dice, series.event.clone()).plan()?;
        let seconds = plan.cost.seconds;
        let is_provisional = progress.is_none() && seconds > QUICK_SECONDS;
        let half = BigUint::one() << plan.cost.bits as u64;
        let counts = match is_provisional {
            true => Counts(vec![(0, &half + 1u32), (1, half)]),
            false => plan.counts(progress.unwrap_or(&Progress::default()))?,
        };
        let mut variable = Self::sum_of(dice_of_series(series, &counts, dice)?);
        (variable.is_provisional, variable.seconds) = (is_provisional, seconds);
        Ok(variable)
    }
}

impl Chain {
    /// `None` if the lowered series needs none.
    pub(crate) fn of_series(series: &Series, dice: &Dice) -> Result<Option<Self>> {
        let Some(face) = series.face.clone() else {
            return Ok(None);
        };
        let plan = Variable::of_one_roll(dice, face).plan()?;
        if plan.cost.seconds > MOST_SECONDS_FOR_ONE_ROLL {
            return Err(Error::limit("a moment's work for one roll of such a wait"));
        }
        let faces = plan.counts(&Progress::default())?;
        let chain = Self::of(series, faces, dice.bag_that_empties().is_some())?;
        chain.map(Some).map_err(|why| no_end(why, dice))
    }
}

/// From the counts of its event.
fn dice_of_series(series: &Series, counts: &Counts, dice: &Dice) -> Result<Expression> {
    let [misses, hits] = [0, 1].map(|it| counts.get(it).cloned().unwrap_or_default());
    if series.rolls.is_some() {
        return Ok(series.as_dice(&hits, &misses));
    }
    if hits.is_zero() {
        let event = dice.series().map_or(&series.event, |typed| &typed.event);
        let [event, dice] = quoted(event, dice);
        return Err(Error::refused(
            format!("{event} can never happen with {dice}, so the wait would never end"),
            "wait for something that these dice can roll",
        ));
    }
    // A wait takes many powers, and its counts are only weights.
    let common = hits.gcd(&misses);
    Ok(series.as_dice(&(hits / &common), &(misses / &common)))
}

fn no_end(why: NoEnd, dice: &Dice) -> Error {
    let error = match (why, dice.bag_that_empties()) {
        (_, Some(bag)) => Error::refused(
            format!(
                "this may not happen before nothing is left of {}",
                bag.held_in_words()
            ),
            "wait for less, or add \"with replacement\"",
        ),
        (NoEnd::MayNeverFinish, _) => Error::refused(
            "this may never happen, so the rolling might never end",
            "wait for something that is sure to come in the end",
        ),
        (NoEnd::Strays, _) => Error::refused(
            "the running total can stray without end, so this has no exact count",
            "stop the rolling on both sides of 0",
        ),
    };
    let put_back = dice
        .with_other_replacement()
        .ok()
        .filter(|_| dice.bag_that_empties().is_some());
    let bounded = dice.series().into_iter().flat_map(with_sure_ends);
    let bounded = bounded.map(|it| format!("{}: {it}", dice.without_value()));
    error.with_drafts(put_back.map(|it| it.to_string()).into_iter().chain(bounded))
}

/// With totals that cannot be jumped over, and then also with an end on the other side.
fn with_sure_ends(series: &Series) -> Vec<Series> {
    let mut totals = Vec::new();
    let mut open_ended = |event: &Expression| {
        event.replacing(&mut |node| {
            let Expression::Goal(goal) = node else {
                return None;
            };
            let Goal::Total(NumberTest::Compared(sign, total)) = **goal else {
                return None;
            };
            totals.push(total);
            (sign == Comparison::Equal).then(|| at_or_beyond(total))
        })
    };
    let mut sure = series.clone();
    (sure.event, sure.rival) = (
        open_ended(&series.event),
        series.rival.as_ref().map(open_ended),
    );
    let other_side = totals
        .first()
        .map(|it| at_or_beyond(if *it < 0 { 10 } else { -10 }));
    let race = other_side.map(|it| Series::race(sure.event.clone(), it));
    [sure]
        .into_iter()
        .chain(race.filter(|_| series.rival.is_none()))
        .collect()
}

fn at_or_beyond(total: i64) -> Expression {
    let comparison = if total < 0 {
        Comparison::AtMost
    } else {
        Comparison::AtLeast
    };
    Goal::Total(NumberTest::Compared(comparison, total)).event()
}
