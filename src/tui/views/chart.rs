//! The Chart view: bars beside the table, or either alone.

use super::Context;
use crate::chart::{Axis, Bins, Mode};
use crate::dice::Event;
use crate::distribution::{Summary, Table};
use crate::number::digits::{abbreviated, in_full};
use crate::scene::Pane;
use crate::text::shortened;
use crate::tui::app::Viewport;
use crate::tui::canvas::{Canvas, Line, styled};
use crate::tui::theme::{BARS, PLAIN, SECOND, SELECTED};
use crate::tui::widgets::bars::{BarChart, COVERED, HATCHED, covers, plot_width};
use crate::tui::widgets::horizontal_bar;
use crate::tui::widgets::table::{Column, SumTable};

/// Narrower than this, the chart does not share the screen.
pub(super) const LEAST_CHART_WIDTH: usize = 30;

pub(super) fn draw(canvas: &mut Canvas, context: Context, viewport: &mut Viewport) {
    let (pane, width, height) = (context.app.scene.pane(), canvas.width(), canvas.height());
    let table = table(
        context,
        if pane == Pane::Table {
            width / 3
        } else {
            (width / 8).min(24)
        },
    );
    let table_width = table.width(height) + 1;
    match pane {
        Pane::Table => table.draw(canvas, viewport, |sum, room| row_bars(context, sum, room)),
        Pane::ChartAndTable if width >= table_width + LEAST_CHART_WIDTH && height >= 4 => {
            draw_chart(
                &mut canvas.part(0, 0, width - table_width, height),
                context,
                viewport,
            );
            table.draw(
                &mut canvas.part(width - table_width + 1, 0, table_width, height),
                viewport,
                |_, _| Line::new(),
            );
        }
        _ => {
            viewport.page = height.saturating_sub(2);
            draw_chart(canvas, context, viewport);
        }
    }
}

fn table(context: Context<'_>, count_width: usize) -> SumTable<'_> {
    let Context { app, shown, .. } = context;
    let (main, mode) = (&*shown.main, app.scene.mode);
    let mut columns = Vec::new();
    match app.rival(shown) {
        Some(rival) => {
            let title = |swatch: char, summary: &Summary| {
                format!(
                    "{swatch} {}",
                    shortened(&summary.dice.to_string(), count_width.max(8) - 1)
                )
            };
            columns.extend([
                probability_column(context, main, title('█', main)),
                probability_column(context, rival, title(HATCHED, rival)),
            ]);
        }
        None => {
            let total = main.table().total();
            let title = if main.dice.is_weighted() {
                "weight"
            } else {
                "count"
            };
            let width = abbreviated(total, count_width).len().max(title.len());
            let cell = move |sum: i64| {
                context.secret(|| {
                    abbreviated(
                        main.distribution.chance(mode.event(sum..=sum)).count(),
                        width,
                    )
                })
            };
            columns.push(Column {
                title: title.into(),
                width,
                cell: Box::new(cell),
                total: context.secret(|| abbreviated(total, width)),
            });
            columns.push(probability_column(context, main, mode.heading().into()));
        }
    }
    SumTable {
        sums: app.sums(shown),
        columns,
        gap: 2,
        selected: context.sum,
        lit: context.lit(),
    }
}

/// The widest that a probability of this table can be written.
pub(super) fn probability_width(table: &Table) -> usize {
    if table.total().bits() <= 14 {
        "99.99%".len()
    } else {
        "1.00e-".len() + (table.total().bits() / 3).to_string().len()
    }
}

fn probability_column<'a>(context: Context<'a>, summary: &'a Summary, title: String) -> Column<'a> {
    let mode = context.app.scene.mode;
    let width =
        probability_width(summary.table()).max(if context.app.rival(context.shown).is_some() {
            title.chars().count()
        } else {
            "probability".len()
        });
    let cell = move |sum: i64| {
        context.secret(|| summary.distribution.chance(mode.event(sum..=sum)).percent())
    };
    Column {
        title,
        width,
        cell: Box::new(cell),
        total: "100%".into(),
    }
}

fn row_bars(context: Context, sum: i64, room: usize) -> Line {
    let Context { app, shown, .. } = context;
    let share = |summary: &Summary, event: Event| {
        summary
            .table()
            .share_of(summary.table().indices(event.low, event.high))
    };
    let series = [Some(&*shown.main), app.rival(shown)]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>();
    let peaks = series
        .iter()
        .map(|summary| share(summary, Event::exactly(summary.modes[0])));
    let (peak, each) = (
        if app.scene.mode == Mode::Exactly {
            peaks.fold(0.0, f64::max)
        } else {
            1.0
        },
        room / series.len(),
    );
    let lit = context.lit().is_some_and(|event| event.contains(sum));
    let bars = series
        .iter()
        .zip([('█', if lit { SELECTED } else { BARS }), (HATCHED, SECOND)])
        .filter(|_| !context.hidden && each > 1);
    bars.map(|(summary, (body, style))| {
        let bar = summary.table().index_of(sum).map(|_| {
            horizontal_bar(
                share(summary, app.scene.mode.event(sum..=sum)) / peak,
                each - 1,
                body,
            )
        });
        (format!("{:<each$}", bar.unwrap_or_default()), style)
    })
    .collect()
}

pub(super) fn tallest(heights: &[Option<f64>]) -> f64 {
    heights.iter().flatten().copied().fold(0.0, f64::max)
}

/// The frame, and the height to keep if the axes are frozen.
fn frame(context: Context, tables: &[&Table], columns: usize) -> (Bins, Option<f64>) {
    let (scene, main) = (&context.app.scene, &*context.shown.main);
    if let Some(frozen) = context
        .shown
        .frozen
        .as_deref()
        .filter(|_| scene.frozen.is_some())
    {
        let kept = scene
            .axis
            .bins(frozen, &[&[frozen.table()], &tables[1..]].concat(), columns);
        let edge = |sum: f64| {
            scene
                .axis
                .scale(main)
                .sum(scene.axis.scale(frozen).place(sum))
        };
        let frame = if frozen.dice == main.dice {
            kept
        } else {
            Bins::fixed(tables, edge(kept.left), edge(kept.right), columns)
        };
        return (
            frame,
            Some(tallest(&kept.heights(frozen.table(), scene.mode))),
        );
    }
    let fitted = scene.axis.bins(main, tables, columns);
    // Cropping would show where the probability lies.
    if context.hidden && scene.axis == Axis::Sum && fitted.outside(main.table()).is_some() {
        let sums = context.app.sums(context.shown);
        return (
            Bins::fixed(
                tables,
                sums.lowest() as f64 - 0.5,
                sums.highest() as f64 + 0.5,
                columns,
            ),
            None,
        );
    }
    (fitted, None)
}

/// What a reader must know to read the bars rightly.
fn notes(context: Context, frame: &Bins, tables: &[&Table], overflows: bool) -> Vec<String> {
    let scene = &context.app.scene;
    let mut notes = Vec::new();
    notes.extend(
        (scene.mode != Mode::Exactly && frame.per_bar == 1)
            .then(|| format!("bar = chance of {} this sum", scene.mode.heading())),
    );
    if scene.axis != Axis::Sum {
        let place = scene
            .axis
            .scale(&context.shown.main)
            .place(context.sum as f64);
        let selected = if context.hidden {
            String::new()
        } else {
            format!(" (sum {} is at {place:.2})", context.sum)
        };
        notes.push(format!("axis: {}{selected}", scene.axis.name()));
    }
    notes.extend(
        scene
            .frozen
            .as_ref()
            .map(|dice| format!("axes frozen at {}", shortened(&dice.to_string(), 16))),
    );
    if !context.hidden {
        notes.extend(frame.grouping(tables[0], scene.mode));
        let fate = if scene.frozen.is_some() {
            "has left the frame"
        } else {
            "is outside the chart"
        };
        let shares = tables
            .iter()
            .zip(['█', HATCHED])
            .filter_map(|(table, swatch)| Some((frame.outside(table)?, swatch)));
        let shares: Vec<String> = shares
            .map(|(share, swatch)| {
                if tables.len() > 1 {
                    format!("{swatch} {share}")
                } else {
                    share
                }
            })
            .collect();
        notes.extend((!shares.is_empty()).then(|| format!("{} {fate}", shares.join(", "))));
        notes.extend(overflows.then(|| "tall bars are cut off".to_owned()));
    }
    notes
}

/// Draws notes at the top, and returns the rows that they take.
pub(super) fn draw_notes(canvas: &mut Canvas, legend: Vec<Line>, notes: Vec<String>) -> usize {
    let mut area = canvas.part(1, 0, usize::MAX, canvas.height() / 3);
    let last = notes.len().saturating_sub(1);
    let items = notes
        .into_iter()
        .enumerate()
        .map(|(index, note)| styled(if index < last { note + ";" } else { note }, PLAIN));
    let lines = area.flow(legend.into_iter().chain(items).collect());
    area.lines(0, &lines).max(1).min(area.height())
}

fn draw_chart(canvas: &mut Canvas, context: Context, viewport: &mut Viewport) {
    let Context {
        app, shown, hidden, ..
    } = context;
    let (scene, main, tables) = (&app.scene, &*shown.main, app.sums(shown).0);
    let (frame, frozen_height) = frame(context, &tables, plot_width(canvas));
    let heights = |index: usize| {
        tables
            .get(index)
            .filter(|_| !hidden)
            .map(|table| frame.heights(table, scene.mode))
            .unwrap_or_default()
    };
    let (bars, second) = (heights(0), heights(1));
    let normal = main.normal.filter(|_| scene.normal && !hidden);
    let curve =
        normal.map(|normal| move |sum: f64| frame.curve(normal, main.table(), scene.mode, sum));
    let curve_peak = curve
        .zip(normal)
        .filter(|_| scene.mode == Mode::Exactly)
        .map_or(0.0, |(curve, normal)| curve(normal.mean));
    let highest = tallest(&bars).max(tallest(&second));
    let legend = (!second.is_empty() && covers(&frame, plot_width(canvas))).then(|| {
        styled(
            format!("{COVERED} top of {HATCHED} where it is covered"),
            PLAIN,
        )
    });
    let top = draw_notes(
        canvas,
        legend.into_iter().collect(),
        notes(
            context,
            &frame,
            &tables,
            frozen_height.is_some_and(|kept| highest > kept * 1.02),
        ),
    );

    let chance = move |sum: i64| main.distribution.chance(scene.mode.event(sum..=sum));
    let mut captions: Vec<Box<dyn Fn(i64) -> String>> = Vec::new();
    if !hidden && tables.len() == 1 {
        captions.push(Box::new(move |sum| chance(sum).percent()));
        if in_full(main.table().total(), 6).is_some() {
            captions.push(Box::new(move |sum| chance(sum).count().to_string()));
        }
    }
    let chart = BarChart {
        frame,
        scale: scene.axis.scale(main),
        whole_numbers: scene.axis == Axis::Sum,
        main: bars,
        second,
        highest: (!hidden).then(|| frozen_height.unwrap_or(highest.max(curve_peak))),
        curve: curve.map(|curve| Box::new(curve) as _),
        selection: context
            .lit()
            .map(|_| (context.sum, app.selected_event(shown))),
        captions,
    };
    chart.draw(&mut canvas.below(top), viewport);
    if hidden && app.course.is_none() && canvas.height() >= 5 {
        canvas.centred(
            0,
            canvas.width(),
            (canvas.height() - 2) / 2,
            "What shape do you expect?",
            PLAIN,
        );
    }
}
