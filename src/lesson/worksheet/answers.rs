//! The probabilities that the screen would show for a step's events, selection and comparison.

use crate::dice::{Comparison, SumRange};
use crate::distribution::{Contest, FourCounts, Summary};
use crate::error::Result;
use crate::explain::working::Working;
use crate::guess::Guess;
use crate::lesson::Step;
use crate::number::Chance;
use crate::number::digits::in_full;
use crate::progress::Progress;
use crate::scene::{PaneName, Scene};

/// In digits of the total. Nobody would work out a longer fraction by hand.
const LONGEST_FRACTION: usize = 6;

pub(super) fn exact(step: &Step, progress: &Progress) -> Result<Vec<String>> {
    let dice = &step.scene.dice;
    let mut answers = Vec::new();

    // A step that shows no figures has only those that its guess is about.
    if !step.shows_figures && step.scene.guess.is_none() {
        return Ok(answers);
    }

    if let Some(events) = step
        .scene
        .events
        .as_ref()
        .filter(|_| step.scene.asks_about_events())
    {
        let chance = FourCounts::of(dice, events, progress)?.answer(events.link);
        answers.push(statement(&events.in_words(dice), &chance.into()));
    } else if let Some(event) = selected_event(&step.scene) {
        let chance = dice.chance_or_estimate(event, progress)?.into_chance();
        answers.push(statement(&dice.value_name().claim(event), &chance));
    }

    if let Some(other) = &step.scene.pinned {
        let [own, rivals] = [dice, other].map(|dice| Summary::compute(dice, progress));
        let duel = Contest::of(&own?, &rivals?, progress)?.outcomes?;
        for comparison in [Comparison::Greater, Comparison::Equal, Comparison::Less] {
            let claim = if step.shows_figures {
                format!("{dice} {comparison} {other}")
            } else {
                format!("first {comparison} second")
            };
            answers.push(statement(&claim, &duel.chance(comparison)));
        }
    }
    Ok(answers)
}

/// Of the chance that a step asks for.
pub(super) fn working(step: &Step, progress: &Progress) -> Result<Option<Working>> {
    let scene = &step.scene;
    let of_selection = || Some(scene.dice.events_of(selected_event(scene)?).into());
    let events = scene
        .events
        .clone()
        .filter(|_| scene.asks_about_events())
        .or_else(of_selection);
    let is_asked =
        matches!(scene.guess, Some(Guess::Chance(_))) || scene.has_chosen(PaneName::WORKING);
    match events.filter(|_| is_asked && !scene.asks_who_wins()) {
        Some(events) => Working::of_events(&scene.dice, &events, progress),
        None => Ok(None),
    }
}

/// A single selected sum means what the bars show: exactly, at most or at least that sum.
pub(super) fn selected_event(scene: &Scene) -> Option<SumRange> {
    let asked = scene.selection.asked?;
    let is_single_sum = asked == SumRange::exactly(asked.low);
    if is_single_sum {
        return Some(scene.mode.event(asked.low..=asked.high));
    }
    Some(asked)
}

/// `P(sum = 7) = 1/6 ≈ 16.67%`.
fn statement(claim: &str, chance: &Chance) -> String {
    let percent = chance.always_percentage().signed();
    match chance
        .exact()
        .filter(|it| in_full(it.total(), LONGEST_FRACTION).is_some())
    {
        Some(fraction) => format!("P({claim}) = {fraction} {percent}"),
        None => format!("P({claim}) {percent}"),
    }
}
