//! Marking the cells of a sheet by hand, and saying what they are.

use strum::VariantArray;

use super::sheet_view::CellPlace;
use crate::scene::cycled;
use crate::sheet::{Area, Direction, Indices, Layout, Pointing, Sheet};
use crate::tui::input::Key;

const ROWS_IN_A_PAGE: isize = 10;

pub struct Pointer {
    pub sheet: Sheet,
    pub pointing: Pointing,
    pub cursor: CellPlace,
    /// The other corner of the block, while the cursor stretches one.
    pub anchor: Option<CellPlace>,
}

impl Pointer {
    pub fn new(sheet: Sheet, from: Option<&Pointing>) -> Self {
        let nothing = || Pointing {
            layout: Layout::Rolls,
            direction: None,
            data: Area::default(),
        };
        let pointing = from.cloned().unwrap_or_else(nothing);
        Self {
            sheet,
            cursor: start_of(&pointing),
            anchor: None,
            pointing,
        }
    }

    pub fn press(&mut self, key: Key) {
        let (row, column) = self.cursor;
        match key {
            Key::Up | Key::WheelUp | Key::Char('k') => self.move_by(-1, 0),
            Key::Down | Key::WheelDown | Key::Char('j') => self.move_by(1, 0),
            Key::Left | Key::Char('h') => self.move_by(0, -1),
            Key::Right | Key::Char('l') => self.move_by(0, 1),
            Key::PageUp => self.move_by(-ROWS_IN_A_PAGE, 0),
            Key::PageDown => self.move_by(ROWS_IN_A_PAGE, 0),
            Key::Home => self.move_by(isize::MIN, 0),
            Key::End => self.move_by(isize::MAX, 0),

            Key::Char(' ') if self.anchor.is_some() => self.anchor = None,
            Key::Char(' ') => self.click(Some(row), Some(column), false),
            Key::Char('r') => self.click(Some(row), None, false),
            Key::Char('c') => self.click(None, Some(column), false),

            Key::Tab => self.pointing.layout = cycled(Layout::VARIANTS, self.pointing.layout, 1),
            Key::ShiftTab => {
                self.pointing.layout = cycled(Layout::VARIANTS, self.pointing.layout, -1)
            }
            Key::Char('d') => {
                self.pointing.direction = Some(
                    self.pointing
                        .direction
                        .map_or(Direction::Across, Direction::turned),
                )
            }
            _ => {}
        }
    }

    /// A cell begins a block, or stretches it. The name of a row or a column takes that in or out.
    pub fn click(&mut self, row: Option<usize>, column: Option<usize>, is_dragged: bool) {
        let ((height, width), Area { rows, columns }) =
            (self.sheet.size(), &mut self.pointing.data);
        match (row, column) {
            (Some(row), Some(column)) => {
                self.cursor = (row, column);
                self.anchor = self.anchor.filter(|_| is_dragged).or(Some(self.cursor));
                self.pointing.direction = None;
                return self.move_by(0, 0);
            }
            _ if is_dragged => return,
            (Some(row), None) => toggle(row, rows, columns, self.cursor.1..width),
            (None, Some(column)) => toggle(column, columns, rows, self.cursor.0..height),
            (None, None) => {}
        }
        self.anchor = None;
    }

    fn move_by(&mut self, rows: isize, columns: isize) {
        let ((row, column), (height, width)) = (self.cursor, self.sheet.size());
        self.cursor = (
            row.saturating_add_signed(rows).min(height - 1),
            column.saturating_add_signed(columns).min(width - 1),
        );

        if let Some((row, column)) = self.anchor {
            let between =
                |one: usize, other: usize| Indices::from_iter([one.min(other)..=one.max(other)]);
            self.pointing.data = Area {
                rows: between(row, self.cursor.0),
                columns: between(column, self.cursor.1),
            };
        }
    }
}

/// The first line to be marked is marked from the cursor on.
fn toggle(
    line: usize,
    lines: &mut Indices,
    across: &mut Indices,
    from_cursor: std::ops::Range<usize>,
) {
    if !lines.remove(line) {
        lines.insert(line);
    }
    if across.is_empty() {
        across.extend(from_cursor);
    }
}

pub fn start_of(Pointing { data, .. }: &Pointing) -> CellPlace {
    (
        data.rows.first().unwrap_or(0),
        data.columns.first().unwrap_or(0),
    )
}
