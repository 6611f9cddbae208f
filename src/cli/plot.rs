//! `plot`: a chart for a handout, as SVG.

use std::path::Path;

use super::arguments::PlotArguments;
use super::console::Console;
use super::trend;
use crate::dice::{Dice, Events, Question, Target};
use crate::distribution::{ChartParts, MAX_SECONDS, Summary, admit_figures, admit_together};
use crate::error::{Error, Result};
use crate::explain::Mask;
use crate::explain::curves::{Curves, trends_to};
use crate::files::{Disk, Files, NewFile, check_is_free};
use crate::report::svg::{MAX_SERIES, Paper, Plot, curves_as_svg};

pub(super) fn run(console: &mut Console, arguments: &PlotArguments) -> Result<()> {
    if arguments.dice.len() > MAX_SERIES {
        return Err(Error::refused(
            format!("a chart has a limit of {MAX_SERIES} sets of dice"),
            "draw the others on a second chart",
        ));
    }
    let path = arguments.output.as_path();
    let goes_to_console = path == Path::new("-") || path == Path::new("/dev/stdout");
    if !goes_to_console {
        check_file_name(arguments)?;
    }
    let svg = match arguments.to {
        Some(to) => curves(console, &arguments.dice, to)?,
        None => bars(console, arguments)?,
    };

    if goes_to_console {
        return console.write(svg.as_bytes());
    }
    Disk.save(vec![NewFile::of_text(path, svg)], arguments.force)
        .map(drop)
}

fn curves(console: &Console, questions: &[String], to: u64) -> Result<String> {
    let all: Vec<Dice> = questions
        .iter()
        .map(|it| trend::read(it, to))
        .collect::<Result<_>>()?;
    let trends = trends_to(&all, to, console.progress)?;
    Ok(curves_as_svg(
        &Curves::of(&all, &trends, Mask::NONE),
        Paper::HANDOUT,
    ))
}

fn bars(console: &Console, arguments: &PlotArguments) -> Result<String> {
    let question = lone_event(&arguments.dice);
    let all_dice = match &question {
        Some((dice, _)) => vec![dice.clone()],
        None => read_dice(&arguments.dice)?,
    };
    let mut summaries = Vec::new();
    for dice in &all_dice {
        summaries.push(Summary::compute(dice, console.progress)?);
    }
    let parts = question
        .as_ref()
        .map(|(dice, events)| ChartParts::of(dice, events, MAX_SECONDS, console.progress))
        .transpose()?;
    let plot = Plot {
        parts: question
            .as_ref()
            .map(|(_, events)| events)
            .zip(parts.as_ref()),
        mode: arguments.show,
        normal: arguments.normal,
        ..Plot::of(summaries.iter().collect())
    };
    Ok(plot.to_svg())
}

/// An event that has the chart to itself is shaded on the sums of its dice.
fn lone_event(notations: &[String]) -> Option<(Dice, Events)> {
    let [only] = notations else {
        return None;
    };
    let Question { dice, target, .. } = only.parse().ok()?;
    match target {
        Target::Events(events) => Some((dice, (*events).clone())),
        Target::Sums(_) | Target::Rival(..) => None,
    }
}

fn read_dice(notations: &[String]) -> Result<Vec<Dice>> {
    let mut all_dice = Vec::new();
    for notation in notations {
        all_dice.push(Dice::read(notation, &admit_figures)?);
    }
    Dice::share_units(all_dice.iter_mut().collect());
    admit_together(&all_dice)?;
    Ok(all_dice)
}

/// Done before the tables are computed, which can take a minute.
fn check_file_name(arguments: &PlotArguments) -> Result<()> {
    let path = &arguments.output;
    let name = path.display();

    let extension = path.extension().unwrap_or_default();
    if !extension.eq_ignore_ascii_case("svg") {
        return Err(Error::refused(
            format!("the chart is SVG, but {name} does not end in .svg"),
            "name it like dice.svg",
        ));
    }

    check_is_free(path, arguments.force)
}
