//! A mean and a variance: from a formula, or else from the table.

use super::series::{chance_in_one_roll, one_roll};
use super::{Arithmetic, MOST_SECONDS, Solver, Working};
use crate::dice::facts::NumberOf;
use crate::dice::{Dice, Expression, Goal, Series};
use crate::distribution::{Distribution, estimated_seconds};
use crate::error::Result;
use crate::explain::unreduced::Unreduced;
use crate::number::Amount;
use crate::progress::Progress;
use crate::text::{capitalised, grouped, listed, spelled};

const MOST_VALUES: usize = 20;
/// With more, they share one denominator.
const MOST_FRACTIONS: usize = 6;

/// With the variance, it ends by saying the mean again, since that is the answer.
pub(super) fn of(dice: &Dice, with_variance: bool, progress: &Progress) -> Result<Option<Working>> {
    let (mut working, mut later) = (Working::default(), Working::default());
    let mean = match by_formula(dice, &mut working, &mut later, progress) {
        Some(mean) if !with_variance || !later.lines.is_empty() => Some(mean),
        _ => {
            (working, later) = Default::default();
            by_table(dice, &mut working, &mut later, progress)
        }
    };
    progress.check()?;
    let Some(mean) = mean else {
        return Ok(None);
    };
    if with_variance {
        working.take_in(later);
        working.work("So in the long run, the average is", mean.reduced());
    }
    Ok(Some(working))
}

/// The lines for the variance go into `later`.
fn by_formula(
    dice: &Dice,
    working: &mut Working,
    later: &mut Working,
    progress: &Progress,
) -> Option<Unreduced> {
    let solver = Solver {
        dice: &dice.without_value(),
        depth: 1,
    };
    let is_repeated = matches!(dice.pools(), [(_, pool)] if pool.count > 1 && pool.keep.is_none());
    let stays_out = dice.formula().has_dependent_draws();
    let one = solver
        .dice
        .with_number(1)
        .filter(|_| is_repeated && solver.dice.has_fixed_dice());
    let value = Some(dice.charted_value()).filter(|_| dice.condition().is_none())?;

    let (tries, chance) = match &value {
        Expression::Series(series) if series.rolls.is_none() => {
            return of_wait(&solver, series, working, later);
        }
        Expression::Series(series) => {
            (series.rolls?, chance_in_one_roll(&solver, series, working)?)
        }
        Expression::Sum if solver.dice.is_addition() && !stays_out => {
            let mut of_one = Working::default();
            working.say(solver.dice.reworded("Begin with one die."));
            let mean = by_table(&one?, working, &mut of_one, progress)?;
            let times =
                |it: Unreduced| Arithmetic::product([Arithmetic::whole(dice.count()), it.into()]);
            let variance = later.take_in(of_one)?;
            later.work(
                &format!(
                    "Variances add up too, so that of {} is",
                    grouped(dice.count())
                ),
                times(variance),
            );
            return Some(working.work(
                &format!("Means add up, so that of {} is", grouped(dice.count())),
                times(mean),
            ));
        }
        _ => {
            let NumberOf(faces) = value.as_fact()?;
            // Only its face matters, and not what the dice add to it.
            let bare = one?
                .with_pool(0, |pool| {
                    pool.success = None;
                    Ok(())
                })
                .ok()?;
            let dice = &Some(bare).filter(|it| it.is_addition() || faces.has_names())?;
            let shows = Solver { dice, ..solver }.solve(&Expression::Sum.passes(faces.clone()))?;
            (solver.dice.count(), working.take_in(shows)?)
        }
    };
    let tries = Arithmetic::whole(tries);
    let fails = Arithmetic::whole(1).minus(chance.clone());
    if stays_out && dice.series().is_none() {
        working.say("Each draw has that chance, as long as the others are not known.");
    } else {
        let variance = Arithmetic::product([tries.clone(), chance.clone().into(), fails]);
        later.work(
            "For the variance, multiply by the chance of failing too",
            variance,
        );
    }
    Some(working.work(
        "The mean is the number of tries times that chance",
        Arithmetic::product([tries, chance.into()]),
    ))
}

fn of_wait(
    solver: &Solver,
    series: &Series,
    working: &mut Working,
    later: &mut Working,
) -> Option<Unreduced> {
    if series.event == Goal::EveryFace.event() {
        let pool = solver.dice.each_die().next()?;
        let faces = pool.settled_die().face_count();
        (pool.size() == faces && !pool.stays_out && (3..=MOST_VALUES as u64).contains(&faces))
            .then_some(())?;
        working.say(format!("For example, with 2 of the {faces} still missing, a new one has the chance 2/{faces}. It takes {faces}/2 tries on average."));
        let waits = (1..=faces)
            .rev()
            .map(|missing| Unreduced::new(faces, missing));
        let variances = (1..faces)
            .rev()
            .map(|missing| Unreduced::new(faces * (faces - missing), missing * missing));
        later.work(
            "The variances of those waits add up too",
            Arithmetic::sum(variances),
        );
        return Some(working.work("Add up the waits for each new one", Arithmetic::sum(waits)));
    }
    let (series, times) = match &series.event {
        Expression::Goal(goal) => match &**goal {
            Goal::Times {
                event,
                times,
                in_a_row: false,
            } => (&Series::new(event.clone(), None), *times),
            _ => return None,
        },
        _ => (series, 1),
    };
    let mut of_one = Working::default();
    let [yes, no] = one_roll(solver, series, &mut of_one)?;
    later.lines.extend(of_one.lines.pop());
    working.take_in(of_one);
    let variance = later.work(
        "The variance of one wait is that, divided by the square of the first chance",
        Arithmetic::from(no).over(Arithmetic::power(&yes, 2)),
    );
    let mean = working.work(
        "The mean of one wait is 1 divided by that chance",
        Arithmetic::whole(1).over(yes),
    );
    if times == 1 {
        return Some(mean);
    }
    let all = |one: Unreduced| Arithmetic::product([Arithmetic::whole(times), one.into()]);
    later.work("The variances of the waits add up too", all(variance));
    Some(working.work(
        &format!("There are {} such waits", spelled(times as u64)),
        all(mean),
    ))
}

fn by_table(
    dice: &Dice,
    working: &mut Working,
    later: &mut Working,
    progress: &Progress,
) -> Option<Unreduced> {
    (estimated_seconds(dice).ok()? <= MOST_SECONDS && !dice.has_no_end()).then_some(())?;
    let table = Distribution::compute(dice, progress).ok()?;
    let rows = Vec::from_iter(table.counts().take(MOST_VALUES + 1));
    let total = Unreduced::new(table.total().clone(), 1u32);
    (rows.len() <= MOST_VALUES && total.in_full().is_some()).then_some(())?;

    let is_decimal = matches!(dice.pools(), [(_, pool)] if pool.has_decimal_chances())
        && dice.condition().is_none();
    let as_value = |units| {
        let Amount { units, parts } = Amount::new(units, dice.parts());
        Unreduced::new(units, parts as u64).decimal_if(parts > 1 && 100 % parts == 0)
    };
    let values = Vec::from_iter(rows.iter().map(|it| as_value(it.0)));
    let chances = Vec::from_iter(
        rows.iter()
            .map(|it| Unreduced::new(it.1.clone(), table.total().clone()).decimal_if(is_decimal)),
    );
    let texts = |all: &[Unreduced]| Vec::from_iter(all.iter().map(Unreduced::text));
    let value = capitalised(&dice.charted_value().in_words(dice));
    let value = if dice.is_game() {
        "The winnings"
    } else {
        &value
    };
    let each = listed(&texts(&values), "or");
    working.say(match chances.iter().all(|it| *it == chances[0]) {
        true => format!(
            "{value} can be {each}, each with the chance {}.",
            chances[0].text()
        ),
        false => format!(
            "{value} can be {each}, with the chances {}.",
            listed(&texts(&chances), "and")
        ),
    });

    let weighed = |power: u64| {
        let is_brief = rows.len() > MOST_FRACTIONS || chances.iter().all(|it| *it == chances[0]);
        let term = |(value, chance): (&Unreduced, &Unreduced)| match is_brief {
            true => Arithmetic::product([
                Arithmetic::power(value, power),
                Arithmetic::whole(chance.part.clone()),
            ]),
            false => {
                Arithmetic::Multiply(vec![Arithmetic::power(value, power), chance.clone().into()])
            }
        };
        let sum = Arithmetic::sum(values.iter().zip(&chances).map(term));
        if is_brief {
            sum.over(total.clone())
        } else {
            sum
        }
    };
    let mean = working.work(
        "For the mean, multiply each by its chance, and add",
        weighed(1),
    );
    let squares = later.work(
        "For the variance, go back to the list of values, and use their squares",
        weighed(2),
    );
    later.work(
        "Take away the square of their mean, which leaves the variance",
        Arithmetic::from(squares).minus(Arithmetic::power(&mean, 2)),
    );
    Some(mean)
}
