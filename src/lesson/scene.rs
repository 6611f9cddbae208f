//! The scene that the keys of a step describe.

use toml::Value;

use super::doubts::{Choices, chosen};
use super::format::{Hiding, LessonFile, StepEntry};
use crate::chart::Axis;
use crate::dice::{Dice, Entry, MAX_SUM, SumRange};
use crate::error::{Error, Result};
use crate::guess::{Guess, GuessKind};
use crate::number::Amount;
use crate::scene::{PaneName, Scene, Selection, View};
use crate::text::{joined, shortened};
use crate::toml_file::TomlFile;

pub(super) fn scene_of(
    entry: &StepEntry,
    file: &LessonFile,
    panes: &[PaneName],
    source: TomlFile,
    choices: &Choices,
) -> Result<Scene> {
    let mut scene = Scene::default();
    scene.dice = source
        .dice_in(&file.dice, choices, false)?
        .unwrap_or_default();
    set_dice(&mut scene, entry, source, choices)?;

    scene.view = view_of(entry, &scene);
    scene.mode = entry.show;
    scene.normal = entry.normal;
    if let Some(pane) = entry.usual_panes.iter().find(|it| it.view == scene.view) {
        scene.show(*pane);
    } else if scene.view == View::Chart && !is_one_die_against_one(&scene) {
        let is_game = scene.dice.is_game();
        scene.show(if is_game {
            PaneName::BALANCE
        } else {
            PaneName::CHART
        });
    }

    let hiding = entry.hide.as_ref().map_or(Hiding::All, |it| *it.get_ref());
    scene.hidden = entry.ask.is_some() && hiding != Hiding::Nothing;
    scene.shows_working = hiding == Hiding::Answer;
    if let Some(seed) = entry.seed {
        scene.seed = seed;
    }
    if let Some(rolls) = &entry.rolls {
        scene.rolls = *rolls.get_ref();
    }

    if let Some(pane) = &entry.pane {
        find_pane(pane.get_ref(), panes)
            .and_then(|found| set_pane(&mut scene, found, entry.view))
            .map_err(|error| source.blame(pane, error))?;
    }
    if scene.shows_a_curve() {
        scene.pinned_curve = scene.pinned.take();
    }
    if let Some(axis) = &entry.axis {
        set_axis(&mut scene, *axis.get_ref()).map_err(|error| source.blame(axis, error))?;
    }
    if let Some(select) = &entry.select {
        set_selection(&mut scene, select.get_ref()).map_err(|error| source.blame(select, error))?;
    }
    if let Some(guess) = &entry.guess {
        set_guess(&mut scene, *guess.get_ref()).map_err(|error| source.blame(guess, error))?;
    }
    Ok(scene)
}

fn is_one_die_against_one(scene: &Scene) -> bool {
    let is_one_die = |dice: &Dice| dice.count() == 1 && dice.has_fixed_dice();
    scene.has_chosen(PaneName::CONTEST)
        && is_one_die(&scene.dice)
        && scene.pinned.as_ref().is_some_and(is_one_die)
}

fn set_guess(scene: &mut Scene, kind: GuessKind) -> Result<()> {
    let has_selection = scene.selection.chosen.is_some();
    let has_contest = scene.pinned.is_some() && scene.view == View::Chart;
    let has_question = has_selection || has_contest || scene.asks_about_events();

    let (cause, cure) = match kind {
        _ if !scene.hidden => (
            "a guess needs a question whose answer is hidden",
            "give the step an ask, and leave out hide = \"nothing\"",
        ),
        GuessKind::Bars if scene.view != View::Chart || has_contest => (
            "bars are guessed on the chart of one set of dice",
            "leave out view, pane, rolls, tally and compare",
        ),
        GuessKind::Bars | GuessKind::Sum if scene.events.is_some() => (
            "an event has only a chance or a count to guess",
            "write guess = \"chance\", or give dice without an event",
        ),
        GuessKind::Sum if has_contest => (
            "the most likely sum is guessed for one set of dice",
            "leave out compare",
        ),
        GuessKind::Sum if has_selection => (
            "the learner picks the sum, so the step cannot select one",
            "leave out select, and give dice without a question",
        ),
        GuessKind::Count if !has_question => (
            "this does not say which rolls are to be counted",
            "add select = 7, or give dice as a question such as \"2d6 >= 10\"",
        ),
        GuessKind::Chance if !has_question => (
            "this does not say which chance is to be guessed",
            "add select = 7, or give dice as a question such as \"2d6 >= 10\"",
        ),
        _ => {
            scene.guess = Some(Guess::blank(kind));
            return Ok(());
        }
    };
    Err(Error::refused(cause, cure))
}

fn set_dice(
    scene: &mut Scene,
    entry: &StepEntry,
    source: TomlFile,
    choices: &Choices,
) -> Result<()> {
    if let Some(text) = &entry.dice {
        scene.enter(
            dice_or_question(chosen(choices, text.get_ref()), &scene.dice)
                .map_err(|it| source.blame(text, it))?,
        );
    }
    let has_curves = entry
        .pane
        .iter()
        .any(|it| it.get_ref() == PaneName::TREND.name);
    scene.pinned = source
        .dice_in(&entry.compare, choices, has_curves)?
        .or(scene.pinned.take());
    scene.frozen = source.dice_in(&entry.freeze, choices, false)?;
    scene.share_units();
    Ok(())
}

/// Words that name no dice are about the file's. A number alone is still that many six-sided dice.
fn dice_or_question(text: &str, of_file: &Dice) -> Result<Entry> {
    let is_a_number = text.trim().chars().all(char::is_numeric);
    Entry::read(
        text,
        (!is_a_number).then_some(of_file),
        &Entry::admitted_to_screen,
    )
}

fn view_of(entry: &StepEntry, scene: &Scene) -> View {
    let has_rolls = entry.rolls.is_some() || entry.tally.is_some();
    match entry.view {
        Some(view) => view,
        None if has_rolls => View::Roll,
        None if scene.events.is_some() => View::Events,
        None => View::Chart,
    }
}

fn find_pane(name: &str, panes: &[PaneName]) -> Result<PaneName> {
    if let Some(pane) = panes.iter().find(|pane| pane.name == name) {
        return Ok(*pane);
    }
    let known = joined(panes.iter().map(|pane| format!("`{}`", pane.name)), ", ");
    Err(Error::refused(
        format!("unknown value `{}`", shortened(name, 60)),
        format!("use one of {known}"),
    ))
}

fn set_pane(scene: &mut Scene, pane: PaneName, named_view: Option<View>) -> Result<()> {
    if named_view.is_some_and(|view| view != pane.view) {
        return Err(Error::refused(
            "this pane belongs to another view",
            "leave out the view, or choose one of its panes",
        ));
    }
    scene.show(pane);
    Ok(())
}

fn set_axis(scene: &mut Scene, axis: Axis) -> Result<()> {
    if scene.pinned.is_some() && axis != Axis::Sum {
        return Err(Error::refused(
            "compared dice share only the axis of sums",
            "leave out axis or compare",
        ));
    }
    if !axis.suits(&scene.dice) {
        let cause = "only a sum has an average per die";
        return Err(Error::refused(cause, "leave out axis"));
    }
    scene.axis = axis;
    Ok(())
}

fn set_selection(scene: &mut Scene, select: &Value) -> Result<()> {
    let Some(event) = selected_sums(select, scene.dice.parts()) else {
        return Err(Error::refused(
            "select needs a sum or a range",
            "write select = 7 or select = [6, 8]",
        ));
    };
    scene.selection = Selection::asking(event);
    Ok(())
}

fn selected_sums(select: &Value, parts: i64) -> Option<SumRange> {
    let Value::Array(ends) = select else {
        return sum_in(select, parts).map(SumRange::exactly);
    };
    let [low, high] = ends.as_slice() else {
        return None;
    };

    let low = sum_in(low, parts)?;
    let high = sum_in(high, parts)?;
    if low > high {
        return None;
    }
    Some(SumRange::between(low, high))
}

fn sum_in(value: &Value, parts: i64) -> Option<i64> {
    let within_limit = -MAX_SUM..=MAX_SUM;
    let units = match value {
        Value::Integer(whole) => whole.checked_mul(parts),
        other => Amount::units_in(&other.as_float()?.to_string(), parts),
    };
    units.filter(|sum| within_limit.contains(sum))
}
