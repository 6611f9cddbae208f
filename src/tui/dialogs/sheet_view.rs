//! A class's sheet as a grid with numbered lines and columns, and with the cells of one reading lit.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::sheet::{Mark, MarkedSheet};
use crate::text::{counted, printable};
use crate::tui::keys::PaneAction;
use crate::tui::surface::{Surface, split_top, styled, to_u16};
use crate::tui::theme::{FAINT, LIT, ON_BLUE, PLAIN};
use crate::tui::widgets::scroll::Scroll;

const WIDEST_CELL: u16 = 14;
/// Widths are taken from this many cells of each column, and this many columns.
const MEASURED: usize = 100;
/// Data that begins further down or across than this is scrolled to.
const IN_SIGHT_ANYWAY: usize = 8;
/// How many rows or columns then stay in sight before it.
const LEAD: usize = 2;

pub struct SheetView {
    rows: Scroll,
    first_column: usize,
}

impl SheetView {
    pub fn of(sheet: &MarkedSheet) -> Self {
        let lead_up_to = |start| {
            if start > IN_SIGHT_ANYWAY {
                start - LEAD
            } else {
                0
            }
        };
        let (row, column) = sheet.start();
        Self {
            rows: Scroll::centred_on(lead_up_to(row), 0),
            first_column: lead_up_to(column),
        }
    }

    pub fn scroll(&mut self, action: PaneAction) {
        self.rows.act(action);
    }

    /// What it would take to show every column.
    pub fn width(&self, surface: &Surface, sheet: &MarkedSheet) -> u16 {
        let cells: u16 = self
            .column_widths(surface, sheet)
            .iter()
            .map(|width| width + 2)
            .sum();
        (gutter(sheet) + cells).max(surface.measure("1,000 more lines below"))
    }

    pub fn draw(&mut self, surface: &mut Surface, area: Rect, sheet: &MarkedSheet) {
        let (height, _) = sheet.size();
        let [numbers, body] = split_top(area, 1);
        let mut widths = self.column_widths(surface, sheet);

        // Wide labels give way, so that the first column of data and the next are in sight.
        let (_, start) = sheet.start();
        while self.first_column < start {
            let needed = widths.iter().take(start + 2 - self.first_column);
            if gutter(sheet) + needed.map(|width| width + 2).sum::<u16>() <= area.width {
                break;
            }
            self.first_column += 1;
            widths.remove(0);
        }

        // The last row says how many more there are, unless all fit.
        let room = usize::from(body.height);
        let rows = self.rows.visible(
            height,
            if height > room {
                room.saturating_sub(1)
            } else {
                room
            },
        );

        let mut heading = Line::from(" ".repeat(gutter(sheet).into()));
        for (column, &width) in (self.first_column + 1..).zip(&widths) {
            heading.push_span(Span::styled(
                cell_text(surface, &column.to_string(), width),
                FAINT,
            ));
        }
        surface.write(heading, numbers);

        let mut lines: Vec<Line> = rows
            .clone()
            .map(|row| self.row(surface, sheet, row, &widths))
            .collect();
        lines.extend(rows_out_of_sight(&rows, height));
        surface.write_lines(lines, body);
    }

    fn row(
        &self,
        surface: &Surface,
        sheet: &MarkedSheet,
        row: usize,
        widths: &[u16],
    ) -> Line<'static> {
        let number = surface.pad_left(&format!("{} ", sheet.line_number(row)), gutter(sheet));
        let mut line = styled(number, FAINT);

        for (column, &width) in (self.first_column..).zip(widths) {
            let (text, mark) = sheet.cell(row, column);
            let style = if text.is_empty() {
                PLAIN
            } else {
                style_of(mark)
            };
            line.push_span(Span::styled(cell_text(surface, &text, width), style));
        }
        line
    }

    fn column_widths(&self, surface: &Surface, sheet: &MarkedSheet) -> Vec<u16> {
        let (height, width) = sheet.size();
        let rows =
            (self.rows.first().min(height).saturating_sub(MEASURED / 2)..height).take(MEASURED);

        let columns = (self.first_column..width).take(MEASURED);
        let widths = columns.map(|column| {
            let cells = rows.clone().map(|row| sheet.cell(row, column).0);
            let texts = cells.chain([(column + 1).to_string()]);
            texts
                .map(|text| surface.measure(&text).min(WIDEST_CELL))
                .max()
                .unwrap_or(0)
        });
        widths.collect()
    }
}

fn style_of(mark: Option<Mark>) -> Style {
    match mark {
        Some(Mark::Data) => LIT,
        Some(Mark::Sum) => ON_BLUE,
        None => PLAIN,
    }
}

/// The columns that the numbers of the lines take.
fn gutter(sheet: &MarkedSheet) -> u16 {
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

fn rows_out_of_sight(visible: &Range<usize>, height: usize) -> Option<Line<'static>> {
    let lines = |count: usize| counted(count as u64, "more line", "more lines");
    match (visible.start, height - visible.end) {
        (0, 0) => None,
        (above, 0) => Some(format!("{} above", lines(above)).into()),
        (_, below) => Some(format!("{} below", lines(below)).into()),
    }
}
