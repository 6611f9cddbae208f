//! Axes with a tick at each label. Ratatui's own spread their labels evenly, wherever the values
//! lie.
//!
//! The lines run along the edges of their cells, so that bars stand on the axis and reach their
//! ticks.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::bars::fill;
use super::tiles;
use crate::tui::surface::{Surface, split_left, split_top};
use crate::tui::theme::FAINT;

/// The rows of a horizontal axis: its line, and its labels.
pub const AXIS_ROWS: u16 = 2;

const TOP_EDGE: char = '▔';

pub struct AxisMark {
    /// From 0 at the left to 1 at the right.
    pub across: f64,
    pub label: String,
}

/// A value that lies at the top edge of a row.
pub struct RowMark {
    /// From the top.
    pub row: u16,
    pub label: String,
}

/// A plot, and the areas of its two axes.
pub struct PlotAreas {
    pub plot: Rect,
    /// It goes down to the line of the bottom axis.
    left_axis: Rect,
    pub bottom_axis: Rect,
}

impl PlotAreas {
    pub fn new(area: Rect, left_axis_width: u16, axis_rows: u16) -> Self {
        let [left, right] = split_left(area, left_axis_width);
        let [plot, bottom_axis] = split_top(right, area.height.saturating_sub(axis_rows));
        Self {
            plot,
            left_axis: tiles::rows(left, 0..plot.height + 1),
            bottom_axis,
        }
    }

    /// A label that does not fit is left out.
    pub fn draw_left_axis(&self, surface: &mut Surface, marks: &[RowMark]) {
        let [labels, ticks] = split_left(self.left_axis, self.left_axis.width.saturating_sub(1));
        for mark in marks {
            if surface.measure(&mark.label) <= labels.width {
                let label = Line::from(mark.label.as_str()).right_aligned();
                surface.write(label, tiles::row(labels, mark.row));
                fill(surface.buffer, tiles::row(ticks, mark.row), TOP_EDGE, FAINT);
            }
        }
    }
}

/// Draws a line along the top of `area`, and labels under it.
pub fn draw_bottom_axis(surface: &mut Surface, area: Rect, marks: &[AxisMark]) {
    let line = tiles::row(area, 0);
    fill(surface.buffer, line, TOP_EDGE, FAINT);

    for mark in marks {
        let column = (mark.across * f64::from(area.width) + 1e-6) as u16;
        let column = column.min(area.width.saturating_sub(1));
        let tick = tiles::columns(line, column..column + 1);
        fill(surface.buffer, tick, '╵', FAINT);

        // Under its tick, unless that would push it off the end.
        let width = surface.measure(&mark.label);
        let start = column
            .saturating_sub(width / 2)
            .min(area.width.saturating_sub(width));
        let place = tiles::columns(tiles::row(area, 1), start..start + width);
        surface.write(mark.label.as_str(), place);
    }
}
