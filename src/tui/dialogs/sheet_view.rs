//! A class's sheet as a grid with named rows and columns, and with some cells lit.

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::sheet::Sheet;
use crate::text::{counted, printable};
use crate::tui::keys::{Action, PaneAction};
use crate::tui::surface::{Surface, split_left, styled, to_u16};
use crate::tui::theme::FAINT;
use crate::tui::widgets::scroll::Scroll;

const WIDEST_CELL: u16 = 14;
/// Widths are taken from this many cells of each column, and this many columns.
const MEASURED: usize = 100;

/// A row and a column, from 0.
pub type CellPlace = (usize, usize);

#[derive(Default)]
pub struct SheetView {
    rows: Scroll,
    first_column: usize,
    /// A cell to bring into sight at the next drawing, with its neighbours below and to the right.
    pub sought: Option<CellPlace>,
}

impl SheetView {
    pub fn scroll(&mut self, action: PaneAction) {
        self.rows.act(action);
    }

    /// What it would take to show every column.
    pub fn width(&self, surface: &Surface, sheet: &Sheet) -> u16 {
        let cells: u16 = self.column_widths(surface, sheet, 0).sum();
        (gutter(sheet) + cells).max(surface.measure("1,000 more lines below"))
    }

    pub fn draw(
        &mut self,
        surface: &mut Surface,
        area: Rect,
        sheet: &Sheet,
        style_of: impl Fn(CellPlace) -> Style,
    ) {
        // Below the names of the columns, the last row says how many more there are, unless all fit.
        let (height, room) = (sheet.size().0, usize::from(area.height).saturating_sub(1));
        let room = if height > room {
            room.saturating_sub(1)
        } else {
            room
        };
        if let Some(cell) = self.sought.take() {
            self.seek(cell, surface, sheet, (room, area.width));
        }
        let rows = self.rows.visible(height, room);
        let widths = Vec::from_iter(self.column_widths(surface, sheet, self.first_column));

        let mut lines = area.rows();
        for (row, line) in [None]
            .into_iter()
            .chain(rows.clone().map(Some))
            .zip(lines.by_ref())
        {
            let [margin, mut rest] = split_left(line, gutter(sheet));
            let number = row.map_or(String::new(), |it| format!("{} ", sheet.line_number(it)));
            surface.write(
                styled(surface.pad_left(&number, gutter(sheet)), FAINT),
                margin,
            );
            surface.on_click(margin, Action::PointAtCell(row, None));

            for (column, &width) in (self.first_column..).zip(&widths) {
                let (text, style) = match row {
                    Some(row) => (sheet.text(row, column), style_of((row, column))),
                    None => (Sheet::column_name(column), FAINT),
                };
                let cell;
                [cell, rest] = split_left(rest, width);
                surface.write(styled(cell_text(surface, &text, width - 2), style), cell);
                surface.on_click(cell, Action::PointAtCell(row, Some(column)));
            }
        }

        let more = |count: usize, side| {
            format!(
                "{} {side}",
                counted(count as u64, "more line", "more lines")
            )
        };
        match (rows.start, height - rows.end, lines.next()) {
            (_, below @ 1.., Some(line)) => surface.write(more(below, "below"), line),
            (above @ 1.., _, Some(line)) => surface.write(more(above, "above"), line),
            _ => {}
        }
    }

    fn seek(
        &mut self,
        (row, column): CellPlace,
        surface: &Surface,
        sheet: &Sheet,
        (rows, width): (usize, u16),
    ) {
        let first = self
            .rows
            .first()
            .min(row.saturating_sub(1))
            .max((row + 2).saturating_sub(rows).min(row));
        self.rows = Scroll::centred_on(first, 0);

        self.first_column = self
            .first_column
            .min(column.saturating_sub(1))
            .max(column.saturating_sub(MEASURED / 2));
        let needed = |first: usize| {
            gutter(sheet)
                + self
                    .column_widths(surface, sheet, first)
                    .take(column + 2 - first)
                    .sum::<u16>()
        };
        self.first_column = (self.first_column..column)
            .find(|it| needed(*it) <= width)
            .unwrap_or(column);
    }

    /// With a space on each side.
    fn column_widths(
        &self,
        surface: &Surface,
        sheet: &Sheet,
        first: usize,
    ) -> impl Iterator<Item = u16> {
        let (height, width) = sheet.size();
        let rows =
            (self.rows.first().min(height).saturating_sub(MEASURED / 2)..height).take(MEASURED);

        (first..width).take(MEASURED).map(move |column| {
            let texts = rows
                .clone()
                .map(|row| sheet.text(row, column))
                .chain([Sheet::column_name(column)]);
            2 + texts
                .map(|text| surface.measure(&text).min(WIDEST_CELL))
                .max()
                .unwrap_or(0)
        })
    }
}

/// The columns that the numbers of the lines take.
fn gutter(sheet: &Sheet) -> u16 {
    let (height, _) = sheet.size();
    to_u16(sheet.line_number(height - 1).to_string().len() + 1)
}

/// With a space on each side. Numbers stand to the right.
fn cell_text(surface: &Surface, text: &str, width: u16) -> String {
    let text = printable(text);
    match text.parse::<f64>() {
        Ok(_) if surface.measure(&text) <= width => format!(" {} ", surface.pad_left(&text, width)),
        _ => format!(" {} ", surface.fit(&text, width)),
    }
}
