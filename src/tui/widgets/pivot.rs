//! A beam under a chart, on the wedge where it balances.

use ratatui::layout::Rect;

use super::bars::{SOLID, fill};
use super::tiles;
use crate::tui::surface::{Surface, styled};
use crate::tui::theme::{ALERT, BOLD};

const FEWEST_ROWS_FOR_A_LARGE_WEDGE: u16 = 24;

/// What it takes of a chart's area: the beam, and the wedge.
pub fn rows_in(area: Rect) -> u16 {
    match area.height {
        ..8 => 0,
        8..FEWEST_ROWS_FOR_A_LARGE_WEDGE => 3,
        _ => 5,
    }
}

/// In `rows` under the columns of `plot`. `across` runs from 0 at their left to 1 at their right.
pub fn draw(surface: &mut Surface, plot: Rect, rows: Rect, across: f64, label: &str) {
    let area = tiles::crossing(plot, rows);
    fill(surface.buffer, tiles::row(area, 0), '━', BOLD);
    if !(0.0..=1.0).contains(&across) {
        surface.write(
            styled(format!("{label}, outside the chart"), BOLD),
            tiles::row(area, 1),
        );
        return;
    }

    let apex = ((across * f64::from(area.width)) as u16).min(area.width.saturating_sub(1));
    let mut base = apex..apex;
    for (level, row) in (0..).zip(area.rows().skip(1)) {
        base = apex.saturating_sub(2 * level + 1)..apex + 2 * level + 2;
        fill(
            surface.buffer,
            tiles::columns(row, base.clone()),
            '▄',
            ALERT,
        );
        let body = apex.saturating_sub(2 * level)..apex + 2 * level + 1;
        fill(surface.buffer, tiles::columns(row, body), SOLID, ALERT);
    }

    // On the side that has more room.
    let last_row = tiles::last_rows(area, 1);
    let room = base.start.max(area.width.saturating_sub(base.end));
    let label = match label.rsplit_once(' ') {
        Some((_, number)) if label.chars().count() + 2 > room.into() => number,
        _ => label,
    };
    let label = styled(format!(" {label} "), BOLD);
    if apex < area.width / 2 {
        surface.write(label, tiles::columns(last_row, base.end..area.width));
    } else {
        surface.write(
            label.right_aligned(),
            tiles::columns(last_row, 0..base.start),
        );
    }
}
