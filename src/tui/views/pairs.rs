//! The Ways view for two dice: the grid of all pairs.

use super::Context;
use crate::explain::pairs::{GridFace, GridSide, sides};
use crate::number::digits::abbreviated;
use crate::text::grouped;
use crate::tui::app::Viewport;
use crate::tui::canvas::Canvas;
use crate::tui::keys::Action;
use crate::tui::theme::{ACCENT, FAINT, INVERSE, LIT, PLAIN};
use crate::tui::widgets::pips;

fn label(side: &GridSide, place: u64) -> String {
    match side.face(place) {
        GridFace {
            face,
            weight: Some(weight),
        } => format!("{face}:{}", abbreviated(weight, 6)),
        GridFace { face, weight: None } => face.to_string(),
    }
}

/// The largest cell, up to `most`, at which `places` and their heading fit in `room`.
fn cell_size(room: usize, places: u64, least: usize, most: usize) -> usize {
    ((room as u64 / (places + 1)) as usize).min(most).max(least)
}

pub(super) fn draw(canvas: &mut Canvas, context: Context, viewport: &mut Viewport) {
    let (dice, table) = (&context.shown.main.dice, context.shown.main.table());
    let Some([down, across]) = sides(dice) else {
        return;
    };
    let sum_at =
        |row: u64, column: u64| dice.sum_of(&mut [down.face(row).face, across.face(column).face]);
    let (rows, columns) = (down.len(), across.len());
    let labels = [&down, &across].into_iter().flat_map(|side| {
        (0..side.len().min(100))
            .chain([side.len() - 1])
            .map(|place| label(side, place))
    });
    let widest = labels
        .chain([table.lowest(), table.highest()].map(|sum| sum.to_string()))
        .map(|text| text.len())
        .max()
        .unwrap_or(1);
    let room = canvas.height().saturating_sub(2);
    let height = cell_size(room, rows, 1, 4);
    let width = cell_size(
        canvas.width().saturating_sub(1),
        columns,
        widest + 1,
        (2 * height + 2).max(widest + 2),
    );
    let with_pips = height > pips::HEIGHT
        && width > pips::WIDTH
        && [&down, &across].iter().all(|side| {
            side.len() == 6
                && (0..6).all(|place| {
                    side.face(place)
                        == GridFace {
                            face: place as i64 + 1,
                            weight: None,
                        }
                })
        });
    let shown_rows = ((room / height).saturating_sub(1) as u64).min(rows);
    let shown_columns =
        ((canvas.width().saturating_sub(1) / width).saturating_sub(1) as u64).min(columns);

    // The selected sum crosses one of the two diagonals about as far along as it is among the sums.
    let share =
        (context.sum - table.lowest()) as f64 / (table.highest() - table.lowest()).max(1) as f64;
    let crossings = [
        (share, share),
        (share, 1.0 - share),
        (1.0 - share, share),
        (1.0 - share, 1.0 - share),
    ];
    let cells = crossings.map(|(y, x)| {
        (
            (y * (rows - 1) as f64) as u64,
            (x * (columns - 1) as f64) as u64,
        )
    });
    let (row, column) = cells
        .into_iter()
        .min_by_key(|(row, column)| sum_at(*row, *column).abs_diff(context.sum))
        .unwrap_or_default();
    let (top, left) = viewport.grid_corner.unwrap_or((
        row.saturating_sub(shown_rows / 2),
        column.saturating_sub(shown_columns / 2),
    ));
    let (top, left) = (
        top.min(rows - shown_rows),
        left.min(columns - shown_columns),
    );
    (viewport.grid_corner, viewport.page) = (Some((top, left)), shown_rows as usize);

    let scrolls = shown_rows < rows || shown_columns < columns;
    let caption = match (scrolls, down.repeats && across.repeats) {
        (true, _) => {
            format!(
                "part of {} rows by {} columns; PgUp PgDn < > scroll",
                grouped(rows),
                grouped(columns)
            )
        }
        (false, true) => {
            "first die down, second die across; every cell is equally likely".to_owned()
        }
        (false, false) => {
            "headings are face:weight; a cell weighs its row's times its column's".to_owned()
        }
    };
    let (grid_width, grid_height) = (
        (shown_columns as usize + 1) * width + 1,
        (shown_rows as usize + 1) * height + 1,
    );
    let y = canvas.height().saturating_sub(grid_height + 1) / 2;
    canvas.centred(0, canvas.width(), y + grid_height, &caption, PLAIN);
    let mut grid = canvas.part(
        canvas.width().saturating_sub(grid_width) / 2,
        y,
        grid_width,
        grid_height,
    );
    grid.fill(0, height, grid_width, 1, '─', FAINT);
    grid.fill(width, 0, 1, grid_height, '│', FAINT);
    grid.text(width, height, "┼", FAINT);
    let (x_of, y_of) = (
        |column: u64| (column - left + 1) as usize * width + 1,
        |row: u64| (row - top + 1) as usize * height + 1,
    );
    let write = |grid: &mut Canvas, x: usize, y: usize, text: &str, style| {
        grid.right(
            x + (width + widest).div_ceil(2).min(width),
            y + (height - 1) / 2,
            text,
            style,
        )
    };
    let event = context.lit().filter(|_| !context.hidden);
    let headings = (top..top + shown_rows)
        .map(|row| (&down, row, 0, y_of(row)))
        .chain((left..left + shown_columns).map(|column| (&across, column, x_of(column), 0)));
    for (side, place, x, y) in headings {
        match with_pips {
            true => pips::die(
                &mut grid,
                x + (width - pips::WIDTH) / 2,
                y,
                side.face(place).face,
                true,
                INVERSE,
            ),
            false => write(
                &mut grid,
                x,
                y + usize::from(y == 0 && height == 2),
                &label(side, place),
                ACCENT,
            ),
        }
    }
    for (row, column) in (top..top + shown_rows)
        .flat_map(|row| (left..left + shown_columns).map(move |column| (row, column)))
    {
        let (sum, x, y) = (sum_at(row, column), x_of(column), y_of(row));
        let lit = event.is_some_and(|event| event.contains(sum));
        let style = if lit { LIT } else { PLAIN };
        let inset = usize::from(height.is_multiple_of(2));
        grid.fill(x + inset, y, width - inset, height - inset, ' ', style);
        write(&mut grid, x, y, &context.secret(|| sum.to_string()), style);
        if lit && width >= widest + 2 + inset && (grid.theme.ascii || !grid.theme.colour) {
            grid.text(x + inset, y + (height - 1) / 2, "•", style);
        }
        viewport
            .targets
            .push((grid.rect(x, y, width, height), Action::Select(sum)));
    }
}
