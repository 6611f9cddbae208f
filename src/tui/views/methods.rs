//! The Methods view: what four algorithms cost, and the recursion's call tree.

use std::f64::consts::LOG10_2;

use super::{Context, explain_absence};
use crate::chart::{round_steps, ticks};
use crate::explain::call_tree::{Call, CallTree, Leaf, MAX_CALLS};
use crate::explain::methods::{Method, MethodCost, outgrown};
use crate::number::digits::readable;
use crate::number::log2;
use crate::scene::Pane;
use crate::text::grouped;
use crate::tui::app::Viewport;
use crate::tui::canvas::{Canvas, Line, styled};
use crate::tui::theme::{ACCENT, ALERT, BARS, BOLD, FAINT, PLAIN, SELECTED};
use crate::tui::widgets::{horizontal_bar, scrollbar};

const NAME_WIDTH: usize = 11;
/// The scale stands still up to this power of ten, so that the recursion is seen to run along it.
const LEAST_POWER: f64 = 20.0;

pub(super) fn draw(canvas: &mut Canvas, context: Context, viewport: &mut Viewport) {
    match context.app.results.methods.get() {
        None => {}
        Some(Err(error)) => explain_absence(canvas, error),
        Some(Ok(methods)) if context.app.scene.pane() == Pane::Costs => {
            draw_costs(canvas, context, &methods.costs)
        }
        Some(Ok(methods)) => match &methods.tree {
            Some(tree) => draw_tree(canvas, context, tree, viewport),
            None => canvas.message(&format!(
                "The call tree is drawn for up to {} calls. Try fewer dice, such as 3d6.",
                grouped(MAX_CALLS)
            )),
        },
    }
}

fn draw_costs(canvas: &mut Canvas, context: Context, costs: &[MethodCost; 4]) {
    let note = canvas.wrapped(
        &if context.hidden {
            "Does the total fit an i32?".to_owned()
        } else {
            outgrown(context.shown.main.table().total())
        },
        PLAIN,
    );
    let rows_each = (canvas.height().saturating_sub(3 + note.len()) / 4).clamp(1, 9);
    let thickness = rows_each.saturating_sub(4).max(1);
    let top = usize::from(canvas.height() > 4 * rows_each + 3 + note.len());
    let width = canvas.width();
    let (time_end, memory_end, unit_x) =
        (width, width.saturating_sub(17), width.saturating_sub(36));
    let bar_width = width.saturating_sub(NAME_WIDTH + 1);
    let power = |cost: &MethodCost| log2(&cost.steps).max(0.0) * LOG10_2;
    let scale = round_steps(costs.iter().map(power).fold(LEAST_POWER, f64::max))
        .next()
        .unwrap_or(LEAST_POWER);
    canvas.text(0, top, "method", PLAIN);
    let detailed = width >= 64;
    let steps_end = if detailed { unit_x - 1 } else { width };
    for (title, end) in [
        ("steps", steps_end),
        ("memory", memory_end),
        ("time", time_end),
    ]
    .into_iter()
    .take(if detailed { 3 } else { 1 })
    {
        canvas.right(end, top, title, PLAIN);
    }
    let timings = context
        .app
        .results
        .timings
        .as_ref()
        .filter(|(dice, _)| *dice == context.shown.main.dice);
    for (y, cost) in (top + 1..).step_by(rows_each).zip(costs) {
        canvas.text(0, y, cost.method.name(), ACCENT);
        canvas.right(
            steps_end,
            y,
            &context.secret(|| readable(&cost.steps, steps_end.saturating_sub(NAME_WIDTH) * 3 / 4)),
            BOLD,
        );
        if detailed {
            let timing = timings.and_then(|(_, all)| all[cost.method as usize]);
            canvas.text(unit_x, y, cost.method.unit(), PLAIN);
            canvas.right(memory_end, y, &context.secret(|| cost.memory()), PLAIN);
            canvas.right(
                time_end,
                y,
                &context.secret(|| timing.map_or("measuring".into(), |timing| timing.to_string())),
                BOLD,
            );
        }
        if rows_each >= 2 && !context.hidden {
            let style = if cost.method == Method::Recursion {
                SELECTED
            } else {
                BARS
            };
            canvas.part(NAME_WIDTH, y + 1, usize::MAX, thickness).lines(
                0,
                &vec![
                    styled(horizontal_bar(power(cost) / scale, bar_width, '█'), style);
                    thickness
                ],
            );
        }
        if rows_each >= 3 {
            canvas.text(NAME_WIDTH, y + 1 + thickness, cost.method.summary(), PLAIN);
        }
    }
    let mut y = top + 1 + 4 * rows_each;
    if rows_each >= 2 {
        canvas.text(0, y, "steps", PLAIN);
        canvas.text(0, y + 1, "log scale", PLAIN);
        canvas.fill(NAME_WIDTH, y, bar_width + 1, 1, '─', FAINT);
        for tick in ticks(0.0, scale, bar_width as f64 * 0.6, 1.0) {
            let x = NAME_WIDTH + (tick.place / scale * bar_width as f64).round() as usize;
            let label = if tick.place == 0.0 {
                "1".to_owned()
            } else {
                format!("1e{}", tick.label)
            };
            canvas.text(x, y, "┬", FAINT);
            canvas.text(
                x.saturating_sub(label.len() / 2)
                    .min(width.saturating_sub(label.len())),
                y + 1,
                &label,
                PLAIN,
            );
        }
        y += 2;
    }
    canvas.lines(y, &note);
}

fn call_line(call: &Call, hidden: bool) -> Line {
    let ancestors = call
        .last_child
        .iter()
        .rev()
        .skip(1)
        .rev()
        .map(|last| if *last { "    " } else { "│   " });
    let branch = call
        .last_child
        .last()
        .map(|last| if *last { "└─" } else { "├─" });
    let marked = |text: String, repeated: bool| {
        if repeated && !hidden {
            (text + "*", ALERT)
        } else {
            (text + " ", PLAIN)
        }
    };
    let mut line = styled(ancestors.chain(branch).collect::<String>(), FAINT);
    line.extend(call.face.map(|face| (format!("{face} "), BOLD)));
    line.push(marked(
        format!("roll({}, {:>2})", call.dice_left, call.sum),
        call.repeated,
    ));
    line.extend((!call.leaves.is_empty()).then(|| (" →".to_owned(), FAINT)));
    line.extend(
        call.leaves
            .iter()
            .take(80)
            .map(|Leaf { sum, repeated }| (marked(format!("{sum:>3}"), *repeated).0, PLAIN)),
    );
    line
}

fn draw_tree(canvas: &mut Canvas, context: Context, tree: &CallTree, viewport: &mut Viewport) {
    let (calls, different) = (tree.total_calls(), tree.different_calls());
    let moral = format!(
        "{} calls, but only {} different ones. A table works each out once.",
        context.secret(|| grouped(calls)),
        context.secret(|| grouped(different))
    );
    let legend = vec![
        (
            "roll(dice left, sum so far), after each face.  ".to_owned(),
            PLAIN,
        ),
        ("* repeats an earlier call".to_owned(), ALERT),
    ];
    let top = canvas.lines(
        usize::from(canvas.height() >= 14),
        &[styled(moral, BOLD), legend],
    );
    let mut list = canvas.below(top);
    let (rows, len) = (list.height(), tree.calls.len());
    (viewport.list_top, viewport.page) = (viewport.list_top.min(len.saturating_sub(rows)), rows);
    let lines: Vec<Line> = tree
        .calls
        .iter()
        .skip(viewport.list_top)
        .take(rows)
        .map(|call| call_line(call, context.hidden))
        .collect();
    list.part(0, 0, list.width().saturating_sub(2), rows)
        .lines(0, &lines);
    if len > rows {
        scrollbar(
            &mut list,
            viewport.list_top as f64 / len as f64,
            (viewport.list_top + rows) as f64 / len as f64,
        );
    }
}
