//! Areas cut into equal parts. `Layout` can do that too, but it solves equations to do so, and for
//! the hundreds of cells of a large table that takes longer than a frame.

use std::ops::Range;

use ratatui::layout::Rect;

/// As many whole strips of this width as fit, from the left.
pub fn across(area: Rect, width: u16) -> impl Iterator<Item = Rect> {
    let strips = area.width.checked_div(width).unwrap_or(0);
    (0..strips).map(move |strip| Rect::new(area.x + strip * width, area.y, width, area.height))
}

/// As many whole strips of this height as fit, from the top.
pub fn down(area: Rect, height: u16) -> impl Iterator<Item = Rect> {
    let strips = area.height.checked_div(height).unwrap_or(0);
    (0..strips).map(move |strip| Rect::new(area.x, area.y + strip * height, area.width, height))
}

/// Some columns of an area, counted from its left edge.
pub fn columns(area: Rect, columns: Range<u16>) -> Rect {
    let start = columns.start.min(area.width);
    let end = columns.end.clamp(start, area.width);
    Rect::new(area.x + start, area.y, end - start, area.height)
}

/// Some rows of an area, counted from its top edge.
pub fn rows(area: Rect, rows: Range<u16>) -> Rect {
    let start = rows.start.min(area.height);
    let end = rows.end.clamp(start, area.height);
    Rect::new(area.x, area.y + start, area.width, end - start)
}

pub fn last_rows(area: Rect, count: u16) -> Rect {
    rows(area, area.height.saturating_sub(count)..area.height)
}

/// So many columns in the middle of an area.
pub fn middle_columns(area: Rect, count: u16) -> Rect {
    let start = area.width.saturating_sub(count).div_ceil(2);
    columns(area, start..start.saturating_add(count))
}

pub fn row(area: Rect, row: u16) -> Rect {
    rows(area, row..row.saturating_add(1))
}

/// The upper one, if there are two.
pub fn middle_row(area: Rect) -> Rect {
    row(area, area.height.saturating_sub(1) / 2)
}

/// Where a strip of columns and a strip of rows cross.
pub fn crossing(columns: Rect, rows: Rect) -> Rect {
    Rect::new(columns.x, rows.y, columns.width, rows.height)
}
