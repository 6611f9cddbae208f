//! A sheet's cells, with the line that each row came from. They are packed, since there can be ten
//! million.

use super::cell::{Cell, TextKind};
use crate::error::{Error, Result};
use crate::text::grouped;

pub(super) const MAX_CELLS: usize = 10_000_000;
pub(super) const SHORTEN_THE_SHEET: &str = "tally the rolls, or keep only the cells that hold them";

/// Empty rows are left out, and each row ends with its last filled cell.
#[derive(Default)]
pub(super) struct Grid {
    rows: Vec<StoredRow>,
    /// Row after row.
    cells: Vec<StoredCell>,
    width: usize,
    large_numbers: Vec<i64>,
    /// The texts of all cells, end to end.
    texts: String,
    text_starts: Vec<u32>,
}

struct StoredRow {
    first_cell: u32,
    line_number: u32,
}

/// A cell in eight bytes. What does not fit is given by its index in a list of the grid's.
#[derive(Clone, Copy)]
enum StoredCell {
    Empty,
    Small(i32),
    Large(u32),
    Text(TextKind, u32),
}

impl Grid {
    pub fn push_row<'a>(
        &mut self,
        line_number: usize,
        cells: impl IntoIterator<Item = Cell<'a>>,
    ) -> Result<()> {
        let first_cell = self.cells.len();
        let filled = cells.into_iter().enumerate();

        for (column, cell) in filled.filter(|(_, cell)| cell.is_filled()) {
            self.width = self.width.max(column + 1);
            if self.width * (self.rows.len() + 1) > MAX_CELLS {
                return Err(too_many_cells());
            }

            let stored = self.store(cell);
            let missing = first_cell + column + 1 - self.cells.len();
            self.cells.try_reserve(missing).map_err(|_| no_room())?;
            self.cells.resize(first_cell + column, StoredCell::Empty);
            self.cells.push(stored);
        }

        if self.cells.len() > first_cell {
            self.rows.try_reserve(1).map_err(|_| no_room())?;
            self.rows.push(StoredRow {
                first_cell: first_cell as u32,
                line_number: line_number as u32,
            });
        }
        Ok(())
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    pub fn width(&self) -> usize {
        self.width
    }

    /// Where a row stands in the file, from 1.
    pub fn line_number(&self, row: usize) -> usize {
        self.rows[row].line_number as usize
    }

    /// How many rows stand above a line of the file.
    pub fn rows_above(&self, line_number: usize) -> usize {
        self.rows
            .partition_point(|row| (row.line_number as usize) < line_number)
    }

    pub fn cell(&self, row: usize, column: usize) -> Cell<'_> {
        let index = self.rows[row].first_cell as usize + column;
        let row_end = match self.rows.get(row + 1) {
            Some(next) => next.first_cell as usize,
            None => self.cells.len(),
        };

        if index < row_end {
            self.load(self.cells[index])
        } else {
            Cell::Empty
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell<'_>> {
        self.cells.iter().map(|&stored| self.load(stored))
    }

    /// Parses again each cell for which `respell` has another text.
    pub fn respell(&mut self, respell: impl Fn(Cell) -> Option<String>) {
        for index in 0..self.cells.len() {
            if let Some(text) = respell(self.load(self.cells[index])) {
                self.cells[index] = self.store(Cell::parse(&text));
            }
        }
    }

    /// An error that names a cell's line and column.
    pub fn fault(&self, row: usize, column: usize, cause: impl Into<String>, cure: &str) -> Error {
        fault_on_line(self.line_number(row), column, cause, cure)
    }

    fn store(&mut self, cell: Cell) -> StoredCell {
        match cell {
            Cell::Empty => StoredCell::Empty,
            Cell::Whole(number) => match i32::try_from(number) {
                Ok(small) => StoredCell::Small(small),
                Err(_) => {
                    self.large_numbers.push(number);
                    StoredCell::Large(self.large_numbers.len() as u32 - 1)
                }
            },
            Cell::Text(kind, text) => {
                self.text_starts.push(self.texts.len() as u32);
                self.texts.push_str(text);
                StoredCell::Text(kind, self.text_starts.len() as u32 - 1)
            }
        }
    }

    fn load(&self, stored: StoredCell) -> Cell<'_> {
        match stored {
            StoredCell::Empty => Cell::Empty,
            StoredCell::Small(number) => Cell::Whole(number.into()),
            StoredCell::Large(index) => Cell::Whole(self.large_numbers[index as usize]),
            StoredCell::Text(kind, index) => Cell::Text(kind, self.text(index as usize)),
        }
    }

    fn text(&self, index: usize) -> &str {
        let start = self.text_starts[index] as usize;
        match self.text_starts.get(index + 1) {
            Some(&end) => &self.texts[start..end as usize],
            None => &self.texts[start..],
        }
    }
}

/// Like [`Grid::fault`], for a cell that is not in a grid yet.
pub(super) fn fault_on_line(
    line_number: usize,
    column: usize,
    cause: impl Into<String>,
    cure: &str,
) -> Error {
    let place = format!("line {line_number}, column {}", column + 1);
    Error::refused(cause, cure).within(place)
}

pub(super) fn too_many_cells() -> Error {
    let cause = format!("the sheet passes the limit of {} cells", grouped(MAX_CELLS));
    Error::refused(cause, SHORTEN_THE_SHEET)
}

pub(super) fn no_room() -> Error {
    let cause = "there is not enough free memory for this sheet";
    Error::refused(cause, SHORTEN_THE_SHEET)
}
