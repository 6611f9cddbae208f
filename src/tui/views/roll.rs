//! The Roll view: rolls that were made, beside the exact distribution.

use super::chart::{LEAST_CHART_WIDTH, draw_notes, probability_width, tallest};
use super::{Context, running};
use crate::chart::{Bins, Mode, Scale};
use crate::dice::Event;
use crate::experiment::{Fit, Tally, Throw, ThrownDie};
use crate::number::digits::percent;
use crate::report::experiment::expected;
use crate::scene::Pane;
use crate::text::{counted, grouped, joined, shortened};
use crate::tui::app::{Experiment, Viewport};
use crate::tui::canvas::{Canvas, Line, styled};
use crate::tui::theme::{BARS, BOLD, FAINT, INVERSE, PLAIN, SECOND};
use crate::tui::widgets::bars::{BarChart, COVERED, HATCHED, covers, plot_width};
use crate::tui::widgets::pips;
use crate::tui::widgets::table::{Column, SumTable};

/// The columns that the words beside the dice need.
const STATUS_WIDTH: usize = 44;

pub(super) fn draw(canvas: &mut Canvas, context: Context, viewport: &mut Viewport) {
    let (experiment, none) = (context.app.experiment(), Tally::default());
    let margin = usize::from(canvas.height() >= 19);
    let top = margin
        + draw_status(&mut canvas.below(margin), context, experiment.as_ref())
        + usize::from(canvas.height() >= 24);
    let mut pane = canvas.below(top);
    match (context.app.scene.pane(), &experiment) {
        (Pane::Tally, _) => draw_tally(
            &mut pane,
            context,
            experiment.map_or(&none, |experiment| experiment.tally()),
            viewport,
        ),
        (kind, Some(Experiment::Simulated(simulation, _))) => {
            running::draw(&mut pane, context, simulation, kind == Pane::RunningMean)
        }
        (_, Some(Experiment::Real(_))) => pane.message(
            "A tally does not say in which order the rolls fell. Press R to follow simulated rolls.",
        ),
        (_, None) => pane.message("Press R a few times, and watch the experiment settle on the theory."),
    }
}

/// Where the class's own tallies are, while they are not on screen.
fn kept_tally(context: Context) -> Option<String> {
    let tally = context.app.real_tally().or(context.app.tallies.last())?;
    let way_back = if tally.dice == context.app.scene.dice {
        "c returns to it".to_owned()
    } else {
        format!("it shows with {}", shortened(&tally.dice.to_string(), 16))
    };
    Some(format!("Your real tally is kept; {way_back}."))
}

/// Returns the rows that it takes.
fn draw_status(canvas: &mut Canvas, context: Context, experiment: Option<&Experiment>) -> usize {
    let (simulation, fit) = match experiment {
        Some(Experiment::Simulated(simulation, fit)) => (simulation, fit),
        Some(Experiment::Real(real)) => {
            // A lesson's tally was not typed, and may be made up.
            let read = if real.text.is_empty() {
                format!(
                    "The lesson's tally of {} rolls.",
                    grouped(real.reading.tally.rolls())
                )
            } else {
                format!("Real rolls: {}.", real.reading.words)
            };
            let mut lines = canvas.wrapped(&read, PLAIN);
            if !context.hidden {
                lines.extend(canvas.wrapped(&real.fit.verdict(), BOLD));
                lines.extend(
                    [real.fit.figures(), real.fit.pooling()]
                        .into_iter()
                        .flatten()
                        .flat_map(|text| canvas.wrapped(&text, PLAIN)),
                );
            }
            lines.truncate(canvas.height() / 2);
            return canvas.lines(0, &lines);
        }
        None => {
            let lines = [
                Some(
                    "No rolls yet: r rolls once, R rolls many, t takes a tally of real rolls."
                        .to_owned(),
                ),
                Some(format!("seed {}", context.app.scene.seed)),
                kept_tally(context),
            ];
            return canvas.lines(
                0,
                &lines
                    .into_iter()
                    .flatten()
                    .map(|text| styled(text, PLAIN))
                    .collect::<Vec<_>>(),
            );
        }
    };
    let rolls = counted(
        simulation.tally.rolls(),
        "simulated roll",
        "simulated rolls",
    );
    let mut lines: Vec<Line> = vec![vec![
        (rolls, BOLD),
        (format!(", seed {}", simulation.seed), PLAIN),
    ]];
    let throw = simulation.last_throw.as_ref();
    let dice_width = throw.map_or(0, |throw| throw.dice.len() * (pips::WIDTH + 1) + 1);
    let with_pips = canvas.height() >= 15
        && dice_width + STATUS_WIDTH <= canvas.width()
        && throw.is_some_and(|throw| throw.dice.iter().all(|die| die.face.abs() < 100_000));
    lines.extend(throw.map(|throw| last_roll(throw, if with_pips { 0 } else { canvas.width() })));
    let verdict = match fit {
        Fit::Tested { p_value, .. } if !context.hidden => Some(format!(
            "chance strays this far {}",
            Fit::how_often(*p_value)
        )),
        _ => None,
    };
    lines.extend(
        kept_tally(context)
            .or(verdict)
            .filter(|_| canvas.height() >= 15)
            .map(|text| styled(text, PLAIN)),
    );
    let Some(throw) = throw.filter(|_| with_pips) else {
        return canvas
            .lines(0, &lines)
            .max(if canvas.height() >= 15 { 3 } else { 2 });
    };
    let mut marked = false;
    for (x, die) in (0..).step_by(pips::WIDTH + 1).zip(&throw.dice) {
        pips::die(
            canvas,
            x,
            0,
            die.face,
            die.six_sided,
            if die.dropped {
                FAINT.reversed()
            } else {
                INVERSE
            },
        );
        let mark = if die.dropped {
            Some("dropped".to_owned())
        } else {
            die.rerolled.last().map(|face| format!("was {face}"))
        };
        marked |= mark.is_some();
        canvas.part(x, pips::HEIGHT, pips::WIDTH, 1).centred(
            0,
            pips::WIDTH,
            0,
            &mark.unwrap_or_default(),
            PLAIN,
        );
    }
    canvas
        .part(dice_width, 0, usize::MAX, pips::HEIGHT)
        .lines(0, &lines);
    let can_mark = simulation
        .dice
        .pools()
        .iter()
        .any(|(_, pool)| pool.keep.is_some() || pool.reroll.is_some());
    pips::HEIGHT + usize::from(marked || can_mark)
}

/// `last roll: 14, from 6 (1) 2→5 3`, with as many dice as `width` has room for.
fn last_roll(throw: &Throw, width: usize) -> Line {
    let written = |die: &ThrownDie| {
        let faces = joined(die.rerolled.iter().chain([&die.face]), "→");
        if die.dropped {
            format!("({faces})")
        } else {
            faces
        }
    };
    let mut line = vec![
        ("last roll: ".to_owned(), PLAIN),
        (throw.sum.to_string(), BOLD),
    ];
    if width > 0 && !throw.dice.is_empty() {
        let key = if throw.dice.iter().take(width).any(|die| die.dropped) {
            " (dropped in brackets)"
        } else {
            ""
        };
        line.push((
            format!(
                ", from{key} {}",
                joined(throw.dice.iter().take(width).map(written), " ")
            ),
            PLAIN,
        ));
    }
    line
}

fn draw_tally(canvas: &mut Canvas, context: Context, tally: &Tally, viewport: &mut Viewport) {
    let Context {
        app, shown, hidden, ..
    } = context;
    let (table, rolls) = (shown.main.table(), tally.rolls());
    let (observed, count) = (
        move |sum| tally.count(Event::exactly(sum)),
        move |sum| shown.main.distribution.count(sum),
    );
    let digits = rolls.to_string().len();
    let column = |title: &str, width: usize, total: String, cell| Column {
        title: title.into(),
        width: width.max(title.len()),
        total,
        cell,
    };
    let columns = vec![
        column(
            "observed",
            digits,
            rolls.to_string(),
            Box::new(move |sum| observed(sum).to_string()) as Box<dyn Fn(i64) -> String>,
        ),
        column(
            "share",
            if rolls < 20_000 {
                6
            } else {
                probability_width(table)
            },
            "100%".into(),
            Box::new(move |sum| percent(&observed(sum).into(), &rolls.into())),
        ),
        column(
            "expected",
            digits.max(probability_width(table)),
            rolls.to_string(),
            Box::new(move |sum| {
                context
                    .secret(|| expected(&count(sum), table.total(), rolls, usize::from(digits < 7)))
            }),
        ),
        column(
            "exact",
            probability_width(table),
            "100%".into(),
            Box::new(move |sum| context.secret(|| percent(&count(sum), table.total()))),
        ),
    ];
    let rows = SumTable {
        sums: app.sums(shown),
        columns,
        gap: if canvas.width() < 100 { 1 } else { 2 },
        selected: context.sum,
        lit: context.lit(),
    };
    let (width, height) = (canvas.width(), canvas.height());
    let chart_width = width
        .checked_sub(rows.width(height) + 1)
        .filter(|left| *left >= LEAST_CHART_WIDTH - 6)
        .unwrap_or(width);
    rows.draw(
        &mut canvas.part(chart_width + 1, 0, usize::MAX, height),
        viewport,
        |_, _| Line::new(),
    );

    let mut pane = canvas.part(0, 0, chart_width, height);
    let frame = Bins::fitted(&[table], plot_width(&pane));
    let (seen, exact) = (
        frame.shares(tally, Mode::Exactly),
        if hidden {
            Vec::new()
        } else {
            frame.heights(table, Mode::Exactly)
        },
    );
    let outside = rolls
        - tally.count(Event::between(
            frame.first,
            frame.sums(frame.bars - 1).into_inner().1,
        ));
    let mut legend = vec![[styled("█", BARS), styled(" observed", PLAIN)].concat()];
    let name = if covers(&frame, plot_width(&pane)) {
        format!("{COVERED} exact")
    } else {
        " exact".to_owned()
    };
    legend.extend((!hidden).then(|| [styled(HATCHED, SECOND), styled(name, PLAIN)].concat()));
    let mut notes = Vec::new();
    notes.extend((frame.per_bar > 1).then(|| format!("{} sums a bar", grouped(frame.per_bar))));
    notes.extend((outside > 0).then(|| format!("{} outside", counted(outside, "roll", "rolls"))));
    let top = draw_notes(&mut pane, legend, notes);
    let highest = Some(tallest(&seen).max(tallest(&exact))).filter(|highest| *highest > 0.0);
    let selection = context.lit().map(|event| (context.sum, event));
    let chart = BarChart {
        frame,
        scale: Scale::SUMS,
        whole_numbers: true,
        main: seen,
        second: exact,
        highest,
        curve: None,
        selection,
        captions: Vec::new(),
    };
    chart.draw(&mut pane.below(top), viewport);
}
