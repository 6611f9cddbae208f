//! The tally that a reading of a sheet gives, as bars.

use ratatui::layout::Rect;

use crate::dice::SumRange;
use crate::distribution::Table;
use crate::experiment::Tally;
use crate::text::{counted, grouped, joined};
use crate::tui::surface::{Surface, split_top, styled};
use crate::tui::theme::{ACCENT, BOLD};
use crate::tui::widgets::bars::{Paint, horizontal_bar};

/// One sum, or several neighbours, as a bar.
struct TallyRow {
    label: String,
    count: u64,
}

pub fn draw(surface: &mut Surface, area: Rect, tally: &Tally, table: &Table) {
    let rolls = counted(tally.rolls(), "roll", "rolls");
    let [title, body] = split_top(area, 1);
    surface.write(styled(format!("Its tally has {rolls}"), BOLD), title);

    let rows = tally_rows(tally, table, body.height.max(1).into());
    let tallest = rows.iter().map(|row| row.count).max().unwrap_or(0);
    let label_width = rows
        .iter()
        .map(|row| surface.measure(&row.label))
        .max()
        .unwrap_or(0);
    let count_width = surface.measure(&grouped(tallest));
    let room = body.width.saturating_sub(label_width + count_width + 3);

    let rows_each = if 2 * rows.len() <= body.height.into() {
        2
    } else {
        1
    };
    for (row, area) in rows
        .iter()
        .zip(body.rows().skip(rows_each - 1).step_by(rows_each))
    {
        let mut line = styled(surface.pad_left(&row.label, label_width) + " ", ACCENT);
        if row.count > 0 {
            line.push_span(horizontal_bar(
                row.count as f64 / tallest as f64,
                room,
                Paint::MAIN,
            ));
        }
        line.push_span(format!(" {}", grouped(row.count)));
        surface.write(line, area);
    }
}

/// A row for each sum if there is room. Else neighbours share one, from the least sum rolled to
/// the greatest.
fn tally_rows(tally: &Tally, table: &Table, room: usize) -> Vec<TallyRow> {
    let indices = match tally.extremes() {
        Some((low, high)) if table.len() > room => table.indices(low, high),
        _ => 0..table.len(),
    };

    let sums_each = indices.len().div_ceil(room).max(1);
    let rows = indices.clone().step_by(sums_each).map(|first| {
        let last = (first + sums_each).min(indices.end) - 1;
        let [low, high] = [first, last].map(|it| tally.counted_with(table.sum(it)));
        let mut ends = vec![low.low.max(table.lowest()), high.high.min(table.highest())];
        let count = tally.count(SumRange::between(ends[0], ends[1]));

        ends.dedup();
        TallyRow {
            label: joined(ends.iter().map(|it| table.amount(*it)), " to "),
            count,
        }
    });
    let mut rows: Vec<TallyRow> = rows.collect();
    rows.dedup_by(|next, row| next.label == row.label);
    rows
}
