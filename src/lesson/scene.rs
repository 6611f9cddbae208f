//! The scene that the keys of a step describe.

use toml::Value;

use super::format::{LessonSource, StepEntry};
use crate::chart::Axis;
use crate::dice::{Dice, Event, MAX_SUM};
use crate::error::{Error, Result};
use crate::scene::{PaneName, Scene, Selection, View};
use crate::text::{joined, shortened};

/// `usual_dice` are shown unless the step names its own.
pub(super) fn scene_of(
    entry: &StepEntry,
    usual_dice: &Dice,
    panes: &[PaneName],
    source: LessonSource,
) -> Result<Scene> {
    let mut scene = Scene::default();
    scene.dice = usual_dice.clone();
    set_dice(&mut scene, entry, source)?;

    scene.view = view_of(entry);
    scene.mode = entry.show;
    scene.normal = entry.normal;
    scene.hidden = entry.ask.is_some();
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
    if let Some(axis) = &entry.axis {
        set_axis(&mut scene, *axis.get_ref()).map_err(|error| source.blame(axis, error))?;
    }
    if let Some(select) = &entry.select {
        set_selection(&mut scene, select.get_ref()).map_err(|error| source.blame(select, error))?;
    }
    Ok(scene)
}

fn set_dice(scene: &mut Scene, entry: &StepEntry, source: LessonSource) -> Result<()> {
    if let Some(text) = &entry.dice {
        let dice_or_question = source.notation_in(text)?;
        scene.enter(dice_or_question);
    }
    if let Some(other) = source.dice_in(&entry.compare)? {
        scene.pinned = Some(other);
    }
    scene.frozen = source.dice_in(&entry.freeze)?;
    Ok(())
}

fn view_of(entry: &StepEntry) -> View {
    let has_rolls = entry.rolls.is_some() || entry.tally.is_some();
    match entry.view {
        Some(view) => view,
        None if has_rolls => View::Roll,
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
    scene.axis = axis;
    Ok(())
}

fn set_selection(scene: &mut Scene, select: &Value) -> Result<()> {
    let Some(event) = selected_sums(select) else {
        return Err(Error::refused(
            "select needs a sum or a range",
            "write select = 7 or select = [6, 8]",
        ));
    };
    scene.selection = Selection::asking(event);
    Ok(())
}

fn selected_sums(select: &Value) -> Option<Event> {
    let Value::Array(ends) = select else {
        return sum_in(select).map(Event::exactly);
    };
    let [low, high] = ends.as_slice() else {
        return None;
    };

    let low = sum_in(low)?;
    let high = sum_in(high)?;
    if low > high {
        return None;
    }
    Some(Event::between(low, high))
}

fn sum_in(value: &Value) -> Option<i64> {
    let within_limit = -MAX_SUM..=MAX_SUM;
    value.as_integer().filter(|sum| within_limit.contains(sum))
}
