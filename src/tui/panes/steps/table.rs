//! The part of the table that is around the cell in focus.

use std::ops::RangeInclusive;

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::Block;

use super::working::Focus;
use crate::explain::steps::StepCell;
use crate::tui::keys::Action;
use crate::tui::surface::{Surface, split_left, split_top, styled, to_u16};
use crate::tui::theme::{ACCENT, INVERSE, LIT};
use crate::tui::widgets::{rules, tiles};

/// Counts are abbreviated so that about this many cells fit side by side: a window of six, and one.
const CELLS_WANTED: u16 = 7;
const MOST_PADDING: u16 = 9;

pub struct TablePicture<'a> {
    pub focus: &'a Focus<'a>,
    /// While the table plays, the cells after this one are still empty.
    pub last_filled: Option<StepCell>,
}

/// The columns that are in sight.
struct VisibleSums<'a> {
    sums: &'a [i64],
    width: u16,
    most_digits: usize,
}

impl<'a> TablePicture<'a> {
    /// Returns the part of `area` that it has used.
    pub fn draw(&self, surface: &mut Surface, area: Rect) -> Rect {
        let rows = self.visible_rows(area.height);
        let row_count = (rows.end() - rows.start() + 1) as u16;
        let widest_spacing = if area.height >= 24 { 4 } else { 2 };
        let spacing = (area.height.saturating_sub(1) / row_count).clamp(1, widest_spacing);
        let rule_rows = if area.height > row_count + 1 { 1 } else { 0 };

        let label_width = (surface.measure(&rows.end().to_string()) + 3).max(6);
        let columns = self.visible_sums(surface, area.width.saturating_sub(label_width + 1));

        let body_rows = (row_count - 1) * spacing + 1;
        let [used, _] = split_top(area, 1 + rule_rows + body_rows);
        let [table, _] = split_left(
            used,
            label_width + 1 + to_u16(columns.sums.len()) * columns.width,
        );
        let [headings, rule_across, body] = Layout::vertical([
            Constraint::Length(1),
            Constraint::Length(rule_rows),
            Constraint::Fill(1),
        ])
        .areas(table);
        let [labels, rule_down, numbers] = Layout::horizontal([
            Constraint::Length(label_width),
            Constraint::Length(1),
            Constraint::Fill(1),
        ])
        .areas(table);

        surface.render(rules::horizontal(), rule_across);
        surface.render(rules::vertical(), rule_down);
        surface.write(
            Line::from("sum").right_aligned(),
            tiles::crossing(labels, headings),
        );
        surface.write(styled("dice", Style::reset()), rule_across);

        let strips = || {
            columns
                .sums
                .iter()
                .zip(tiles::across(numbers, columns.width))
        };
        for (sum, strip) in strips() {
            surface.write(styled(sum.to_string(), ACCENT).right_aligned(), strip);
            surface.on_click(strip, Action::Select(*sum));
        }
        for (dice, row) in rows.zip(body.rows().step_by(spacing.into())) {
            self.draw_label(surface, tiles::crossing(labels, row), dice);
            for (sum, strip) in strips() {
                let cell = StepCell { dice, sum: *sum };
                self.draw_cell(
                    surface,
                    tiles::crossing(strip, row),
                    cell,
                    columns.most_digits,
                );
            }
        }
        used
    }

    /// As many rows as fit, ending with the row in focus or, near the top, beyond it.
    fn visible_rows(&self, height: u16) -> RangeInclusive<u64> {
        let held = self.focus.table.rows();
        let fitting = u64::from(height.saturating_sub(2).max(2));
        let last = (held.start() + fitting - 1).clamp(self.focus.cell.dice, *held.end());
        let first = (last + 1).saturating_sub(fitting).max(*held.start());
        first..=last
    }

    fn visible_sums(&self, surface: &Surface, room: u16) -> VisibleSums<'a> {
        let held = self.focus.table.columns();
        let digits_wanted = (room / CELLS_WANTED).saturating_sub(1).clamp(6, 16);
        let most_digits = self.focus.table.cell_width(digits_wanted.into());

        let ends = held.first().into_iter().chain(held.last());
        let heading_widths = ends.map(|sum| surface.measure(&sum.to_string()));
        let widest = heading_widths.fold(to_u16(most_digits), u16::max);
        let width = (room / to_u16(held.len())).clamp(widest + 1, widest + MOST_PADDING);
        let fitting = usize::from(room / width).clamp(1, held.len());

        let first = self.first_visible_column(fitting);
        VisibleSums {
            sums: &held[first..first + fitting],
            width,
            most_digits,
        }
    }

    /// The window and its cell stand in the middle. If they are too wide, the cell stays in sight.
    fn first_visible_column(&self, fitting: usize) -> usize {
        let Focus { table, cell, die } = self.focus;
        let held = table.columns();
        let column_of = |sum: i64| {
            held.partition_point(|other| *other < sum)
                .min(held.len() - 1)
        };

        let here = column_of(cell.sum);
        let leftmost = column_of(cell.sum - die.highest()).min(here);
        let rightmost = column_of(cell.sum - die.lowest()).max(here);
        let centred = (leftmost + rightmost + 1).saturating_sub(fitting) / 2;
        centred
            .clamp((here + 1).saturating_sub(fitting), here)
            .min(held.len() - fitting)
    }

    /// The number of dice, and a dot beside the two rows that must be kept.
    fn draw_label(&self, surface: &mut Surface, area: Rect, dice: u64) {
        surface.write(styled(format!("{dice} "), ACCENT).right_aligned(), area);
        if dice == self.focus.cell.dice || dice + 1 == self.focus.cell.dice {
            surface.write(styled("●", ACCENT), area);
        }
    }

    fn draw_cell(&self, surface: &mut Surface, area: Rect, cell: StepCell, most_digits: usize) {
        let table = self.focus.table;
        let is_feeder = self.focus.is_fed_by(cell);
        if !table.has(cell) && !is_feeder {
            return;
        }

        let is_still_empty = self.last_filled.is_some_and(|last| cell > last);
        let text = if is_still_empty {
            "·".into()
        } else {
            table.value(cell, most_digits).to_string()
        };
        surface.write(Line::from(text).right_aligned(), area);

        // A light keeps clear of the number before it, unless that is lit too.
        let inset = tiles::columns(area, 1..area.width);
        let before = StepCell {
            sum: cell.sum - 1,
            ..cell
        };
        if cell == self.focus.cell {
            surface.render(Block::new().style(INVERSE), inset);
        } else if is_feeder {
            let light = if self.focus.is_fed_by(before) {
                area
            } else {
                inset
            };
            surface.render(Block::new().style(LIT), light);
        }
    }
}
