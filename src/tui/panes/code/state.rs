//! What an algorithm holds: its stack of calls, and its arrays with a row for each sum.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::explain::methods::{Method, Moment};
use crate::tui::figures::TraceFigures;
use crate::tui::surface::{Surface, split_left, styled, to_u16};
use crate::tui::theme::{ACCENT, BOLD, FAINT, LIT, ON_BLUE, ON_GREEN, PLAIN};
use crate::tui::widgets::scroll::Scroll;

const STACK_WIDTH: u16 = 19;
const SUM_WIDTH: u16 = 3;
const NARROWEST_ARRAY: u16 = 7;
const WIDEST_ARRAY: u16 = 12;

/// An array as it stands on screen.
struct ArrayColumn {
    /// Its place in the trace.
    array: usize,
    title: Span<'static>,
}

pub fn draw(surface: &mut Surface, area: Rect, method: Method, trace: &TraceFigures) {
    let stack_width = match method {
        Method::Recursion => STACK_WIDTH + area.width / 12,
        _ => 0,
    };
    let [stack_area, arrays_area] = split_left(area, stack_width);
    draw_stack(surface, stack_area, trace);
    draw_arrays(surface, arrays_area, columns(method, trace), trace);
}

/// The newest call is at the bottom, and stays in sight.
fn draw_stack(surface: &mut Surface, area: Rect, trace: &TraceFigures) {
    let room = usize::from(area.height.saturating_sub(2));
    let is_spaced =
        2 * (trace.stack.len() + trace.stack.last().map_or(0, |it| it.dice_left)) <= room;

    let mut lines = vec![
        styled("call stack", BOLD),
        styled(" left  sum  face", ACCENT),
    ];
    let first = trace.stack.len().saturating_sub(room);
    for (depth, frame) in trace.stack.iter().enumerate().skip(first) {
        let face = frame.face.map_or(String::new(), |face| face.to_string());
        let text = format!("{:>4} {:>4} {face:>5} ", frame.dice_left, frame.sum);
        let is_running = depth + 1 == trace.stack.len();

        lines.push(styled(text, if is_running { LIT } else { ON_BLUE }));
        lines.extend(is_spaced.then(Line::default));
    }
    surface.write_lines(lines, area);
}

fn columns(method: Method, trace: &TraceFigures) -> Vec<ArrayColumn> {
    let column = |array, title: &str, style| ArrayColumn {
        array,
        title: Span::styled(title.to_owned(), style),
    };
    match method {
        Method::Recursion => vec![column(0, "counts", BOLD)],
        // Each array keeps its place, so that it is the names that are seen to swap.
        Method::Rolling => {
            let mut both = vec![column(0, " old ", ON_GREEN), column(1, " new ", LIT)];
            both.rotate_left(trace.rows_done % 2);
            both
        }
        Method::Grid | Method::Fast => {
            let title = |dice| format!("{dice} {}", if dice == 1 { "die" } else { "dice" });
            let rows = 0..trace.lengths().len();
            rows.map(|dice| column(dice, &title(dice), BOLD)).collect()
        }
    }
}

/// Where they do not all fit, it shows the last arrays, and the sums around the one being worked
/// on.
fn draw_arrays(surface: &mut Surface, area: Rect, all: Vec<ArrayColumn>, trace: &TraceFigures) {
    let room = area.width.saturating_sub(SUM_WIDTH);
    let width = (room / to_u16(all.len()).max(4)).clamp(NARROWEST_ARRAY, WIDEST_ARRAY);
    let columns = &all[all.len().saturating_sub((room / width).into())..];

    let row = |first: &str, cell: &dyn Fn(&ArrayColumn) -> Span<'static>| {
        let mut line = styled(surface.pad_left(first, SUM_WIDTH), ACCENT);
        for span in columns.iter().map(cell) {
            line.push_span(" ".repeat(width.saturating_sub(surface.measure(&span.content)).into()));
            line.push_span(span);
        }
        line
    };

    let has_totals = trace.out_of(0).is_some();
    let rows = usize::from(area.height.saturating_sub(1 + u16::from(has_totals)));
    let length = trace.lengths().into_iter().max().unwrap_or(0);
    let middle = match trace.moment {
        Some(Moment::Counted(sum)) => sum,
        Some(Moment::Cleared(sum) | Moment::Added(sum, _)) => sum.saturating_sub(rows / 4),
        Some(Moment::Entered(..) | Moment::Face(..)) => trace.stack.last().map_or(0, |it| it.sum),
        _ => length / 2,
    };

    let mut lines = vec![row("sum", &|column| column.title.clone())];
    for sum in Scroll::centred_on(middle, rows).visible(length, rows) {
        lines.push(row(&sum.to_string(), &|column| {
            cell(trace, column.array, sum)
        }));
    }
    if has_totals {
        let total = |column: &ArrayColumn| match trace.out_of(column.array) {
            Some(total) => Span::styled(format!("/{total} "), BOLD),
            None => Span::default(),
        };
        lines.push(row("", &total));
    }
    surface.write_lines(lines, area);
}

fn cell(trace: &TraceFigures, array: usize, sum: usize) -> Span<'static> {
    let Some(count) = trace.cell(array, sum).map(|figure| figure.to_string()) else {
        return Span::default();
    };
    let usual = if count == "0" { FAINT } else { PLAIN };
    let text = format!("{count:>3} ");
    Span::styled(text, light(trace, array, sum).unwrap_or(usual))
}

/// The last array is written to, and the one before it is read.
fn light(trace: &TraceFigures, array: usize, sum: usize) -> Option<Style> {
    let from_end = trace.lengths().len() - array;
    match (trace.moment?, from_end) {
        (Moment::Counted(at) | Moment::Cleared(at) | Moment::Added(at, _), 1) if at == sum => {
            Some(LIT)
        }
        (Moment::Added(at, face), 2) if at == sum + face => Some(ON_GREEN),
        _ => None,
    }
}
