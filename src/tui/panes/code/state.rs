//! What an algorithm holds: its stack of calls, and its arrays with a row for each sum.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::explain::methods::{Method, Moment};
use crate::text::counted;
use crate::tui::figures::TraceFigures;
use crate::tui::surface::{Surface, split_left, styled, to_u16};
use crate::tui::theme::{ACCENT, BARS, BOLD, FAINT, LIT, ON_BLUE, ON_GREEN, PLAIN, ground_of};
use crate::tui::widgets::bars::{Paint, horizontal_bar};
use crate::tui::widgets::scroll::Scroll;
use crate::tui::widgets::tiles;

const STACK_WIDTH: u16 = 19;
const SUM_WIDTH: u16 = 3;
const COUNT_WIDTH: u16 = 7;
const SHORTEST_BAR: u16 = 6;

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
            let title = |dice| counted(dice as u64, "die", "dice");
            let rows = 0..trace.lengths().len();
            rows.map(|dice| column(dice, &title(dice), BOLD)).collect()
        }
    }
}

/// Where they do not all fit, it shows the last arrays, and the sums around the one being worked
/// on. With room to spare, each count has a bar.
fn draw_arrays(surface: &mut Surface, area: Rect, all: Vec<ArrayColumn>, trace: &TraceFigures) {
    let [sums_area, room] = split_left(area, SUM_WIDTH);
    let width = (room.width / to_u16(all.len()).max(1)).max(COUNT_WIDTH);
    let columns = &all[all.len().saturating_sub((room.width / width).into())..];

    let has_totals = trace.out_of(0).is_some();
    let rows = usize::from(area.height.saturating_sub(1 + u16::from(has_totals)));
    let length = trace.lengths().into_iter().max().unwrap_or(0);
    let middle = match trace.moment {
        Some(Moment::Counted(sum)) => sum,
        Some(Moment::Cleared(sum) | Moment::Added(sum, _)) => sum.saturating_sub(rows / 4),
        Some(Moment::Entered(..) | Moment::Face(..)) => trace.stack.last().map_or(0, |it| it.sum),
        _ => length / 2,
    };

    let sums = Scroll::centred_on(middle, rows).visible(length, rows);
    let pitch = if 2 * (length + 1) <= rows { 2 } else { 1 };
    // The titles come first, and the totals last.
    let row_of = |area, place: usize| tiles::row(area, to_u16(place * pitch));

    surface.write(styled("sum", ACCENT), sums_area);
    for (place, sum) in (1..).zip(sums.clone()) {
        let label = styled(sum.to_string(), ACCENT).right_aligned();
        surface.write(label, row_of(sums_area, place));
    }

    for (column, strip) in columns.iter().zip(tiles::across(room, width)) {
        let [counts, bars] = split_left(strip, COUNT_WIDTH);
        surface.write(Line::from(column.title.clone()).right_aligned(), counts);
        for (place, sum) in (1..).zip(sums.clone()) {
            let count = Line::from(cell(trace, column.array, sum)).right_aligned();
            surface.write(count, row_of(counts, place));
            draw_bar(surface, row_of(bars, place), trace, column.array, sum);
        }
        if let Some(total) = trace.out_of(column.array) {
            let total = styled(format!("/{total} "), BOLD).right_aligned();
            surface.write(total, row_of(counts, sums.len() + 1));
        }
    }
}

fn draw_bar(surface: &mut Surface, row: Rect, trace: &TraceFigures, array: usize, sum: usize) {
    let Some(share) = trace
        .share(array, sum)
        .filter(|_| row.width >= SHORTEST_BAR)
    else {
        return;
    };
    let style = light(trace, array, sum).map_or(BARS, ground_of);
    surface.write(
        horizontal_bar(share, row.width - 1, Paint::solid(style)),
        row,
    );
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
