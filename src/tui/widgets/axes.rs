//! Axes with a tick at each label. Ratatui's own spread their labels evenly, wherever the values
//! lie.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

use super::bars::fill;
use super::{rules, tiles};
use crate::tui::surface::Surface;
use crate::tui::theme::FAINT;

/// The rows of a horizontal axis: its line, and its labels.
pub const AXIS_ROWS: u16 = 2;

pub struct AxisMark {
    /// From 0 at the left to 1 at the right.
    pub across: f64,
    pub label: String,
}

pub struct RowMark {
    /// From the top.
    pub row: u16,
    pub label: String,
}

/// A plot, and the areas of its two axes.
pub struct PlotAreas {
    pub plot: Rect,
    pub left_axis: Rect,
    pub bottom_axis: Rect,
    corner: Rect,
}

impl PlotAreas {
    pub fn new(area: Rect, left_axis_width: u16) -> Self {
        let rows = Layout::vertical([Constraint::Fill(1), Constraint::Length(AXIS_ROWS)]);
        let columns =
            Layout::horizontal([Constraint::Length(left_axis_width), Constraint::Fill(1)]);
        let [upper, lower] = rows.areas(area);
        let [left_axis, plot] = columns.areas(upper);
        let [corner, bottom_axis] = columns.areas(lower);
        Self {
            plot,
            left_axis,
            bottom_axis,
            corner,
        }
    }

    /// Draws the left axis down to the corner.
    pub fn draw_left_axis(&self, surface: &mut Surface, marks: &[RowMark]) {
        let columns = Layout::horizontal([Constraint::Fill(1), Constraint::Length(1)]);
        let [labels, line] = columns.areas(self.left_axis);
        surface.render(rules::vertical(), line);
        for mark in marks {
            let label = Line::from(mark.label.as_str()).right_aligned();
            surface.write(label, tiles::row(labels, mark.row));
            fill(surface.buffer, tiles::row(line, mark.row), '┤', FAINT);
        }

        let [_, corner] = columns.areas(tiles::row(self.corner, 0));
        fill(surface.buffer, corner, '└', FAINT);
    }
}

/// Draws a line along the first row of `area`, and labels under it.
pub fn draw_bottom_axis(surface: &mut Surface, area: Rect, marks: &[AxisMark]) {
    let line = tiles::row(area, 0);
    surface.render(rules::horizontal(), line);

    for mark in marks {
        let column = (mark.across * f64::from(area.width) + 1e-6) as u16;
        let column = column.min(area.width.saturating_sub(1));
        let tick = tiles::columns(line, column..column + 1);
        fill(surface.buffer, tick, '┬', FAINT);

        // Under its tick, unless that would push it off the end.
        let width = surface.measure(&mark.label);
        let start = column
            .saturating_sub(width / 2)
            .min(area.width.saturating_sub(width));
        let place = tiles::columns(tiles::row(area, 1), start..start + width);
        surface.write(mark.label.as_str(), place);
    }
}
