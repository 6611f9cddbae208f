//! The rules that find one chance from others: for `not`, for `or` and for `given`.

use super::paths::paths_of;
use super::{Arithmetic, DIRECT_METHODS, Solver, UNUSUAL, Working};
use crate::dice::facts::OneDie;
use crate::dice::{Comparison, Event, Expression, Function};
use crate::text::joined;

pub(super) fn by_opposite(solver: &Solver, event: &Event) -> Option<Working> {
    let opposite = event.opposite_as_said();
    let has_plain_words = !opposite.has_function(&Function::Not);
    let mut working = Working::with_thought(if has_plain_words { 0 } else { UNUSUAL });
    if solver.is_at_top() {
        working.say(format!(
            "It is easier to find the chance that {}.",
            solver.words(&opposite)
        ));
    }
    let chance = working.take_in(solver.within().shortest(DIRECT_METHODS.iter(), &opposite)?)?;
    let words = match solver.is_at_top() {
        true => "Take that away from 1".into(),
        false => solver.conclusion(event),
    };
    working.work(&words, Arithmetic::whole(1).minus(chance));
    Some(working)
}

pub(super) fn by_addition(solver: &Solver, event: &Event) -> Option<Working> {
    const MOST_ALTERNATIVES: usize = 4;
    let parts = event
        .alternatives()
        .filter(|it| it.len() <= MOST_ALTERNATIVES)?;
    let mut working = Working::default();
    let each = parts
        .iter()
        .map(|it| working.take_in(solver.within().solve(it)?));
    let sum = Arithmetic::sum(each.collect::<Option<Vec<_>>>()?);

    let how_many = Expression::joined(Function::Add, parts.clone());
    if solver
        .chance(how_many.is(Comparison::Greater, 1))?
        .is_zero()
    {
        working.work("They cannot happen together, so add their chances", sum);
        return Some(working);
    }
    let both = <[Event; 2]>::try_from(parts).ok()?;
    let both = working.take_in(solver.within().solve(&Event::apply(Function::And, both))?)?;
    working.work(
        "Add the two, and take away what was counted twice",
        sum.minus(both),
    );
    Some(working)
}

/// The twentieth card is like the first.
pub(super) fn by_symmetry(solver: &Solver, event: &Event) -> Option<Working> {
    let (die, test) = event.as_test()?;
    let is_later = die.as_fact::<OneDie>()?.0 > 0;
    (is_later && solver.dice.pools().len() == 1 && solver.dice.has_fixed_dice()).then_some(())?;
    let dice = &solver.dice.with_number(1)?;
    let mut working = Working::with_thought(UNUSUAL);
    working.say(
        solver.dice.reworded(
            "While the others are not known, each die has the same chances as the first.",
        ),
    );
    working
        .take_in(Solver { dice, ..*solver }.solve(&Event::fact(OneDie(0)).passes(test.clone()))?)?;
    Some(working)
}

/// With two stages, this is Bayes's rule.
pub(super) fn given(solver: &Solver, event: &Event, condition: &Event) -> Option<Working> {
    let both = Event::apply(Function::And, [event.clone(), condition.clone()]);
    let by_formula = || {
        let mut working = Working::default();
        let known = working.take_in(solver.within().solve(condition)?)?;
        let part = working.take_in(solver.within().solve(&both)?)?;
        let words = format!(
            "Divide the chance of both by the chance that {}",
            solver.words(condition)
        );
        working.work(&words, Arithmetic::from(part).over(known));
        Some(working)
    };
    further_along(solver, &both, condition).or_else(by_formula)
}

/// Where the condition only says how the draws began.
fn further_along(solver: &Solver, both: &Event, condition: &Event) -> Option<Working> {
    let [[known], [whole]] = [condition, both]
        .map(|it| <[_; 1]>::try_from(paths_of(solver, it).unwrap_or_default()).unwrap_or_default());
    let rest = whole
        .strip_prefix(&known[..])
        .filter(|it| !it.is_empty() && !known.is_empty())?;
    let mut working = Working::default();
    working.say(format!(
        "We know that {}, so go on from there.",
        solver.words(condition)
    ));
    let words = joined(rest.iter().map(|it| &it.0), ", then ");
    working.work(
        &format!("The chance of {words} is now"),
        Arithmetic::product(rest.iter().map(|it| it.1.clone())),
    );
    Some(working)
}

/// The test for independence. It comes to the chance of both.
pub(super) fn versus(solver: &Solver, a: &Event, b: &Event) -> Option<Working> {
    let mut working = Working::default();
    let each = [a, b].map(|it| working.take_in(solver.within().solve(it)?));
    let product = Arithmetic::product(each.into_iter().collect::<Option<Vec<_>>>()?);
    let product = working.work(
        "If they were independent, the chance of both would be",
        product,
    );
    let both = working.take_in(
        solver
            .within()
            .solve(&Event::apply(Function::And, [a.clone(), b.clone()]))?,
    )?;
    let words = match product.value() == both.value() {
        true => "That is the same, so they are independent. The chance of both is",
        false => "That differs, so they are not independent. The chance of both is",
    };
    working.work(words, both);
    Some(working)
}
