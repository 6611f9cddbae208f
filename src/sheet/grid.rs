//! A sheet's cells, with the line that each row came from.

use super::cell::Cell;
use crate::error::{Error, Result};
use crate::text::grouped;

pub(super) const MAX_CELLS: usize = 10_000_000;

/// A row that has something in it, up to its last filled cell.
pub(super) struct SheetRow {
    /// Where it stands in the file, from 1.
    pub line_number: usize,
    pub cells: Box<[Cell]>,
}

impl SheetRow {
    pub fn cell(&self, column: usize) -> &Cell {
        self.cells.get(column).unwrap_or(&Cell::Empty)
    }

    pub fn filled(&self) -> impl Iterator<Item = &Cell> {
        self.cells.iter().filter(|cell| cell.is_filled())
    }

    /// The cells that were meant as numbers, readable or not.
    pub fn numeric(&self) -> impl Iterator<Item = &Cell> {
        self.cells.iter().filter(|cell| cell.is_numeric())
    }

    pub fn whole_numbers(&self) -> impl DoubleEndedIterator<Item = i64> {
        self.cells.iter().filter_map(Cell::whole)
    }

    pub fn has_numbers(&self) -> bool {
        self.cells.iter().any(Cell::is_numeric)
    }
}

/// Empty rows are left out.
#[derive(Default)]
pub(super) struct Grid {
    pub rows: Vec<SheetRow>,
    pub width: usize,
}

impl Grid {
    pub fn push_row(
        &mut self,
        line_number: usize,
        cells: impl IntoIterator<Item = Cell>,
    ) -> Result<()> {
        let mut cells: Vec<Cell> = cells.into_iter().take(MAX_CELLS + 1).collect();
        if cells.len() > MAX_CELLS {
            return Err(too_many_cells());
        }

        let Some(last_filled) = cells.iter().rposition(Cell::is_filled) else {
            return Ok(());
        };
        cells.truncate(last_filled + 1);

        self.width = self.width.max(cells.len());
        self.rows.push(SheetRow {
            line_number,
            cells: cells.into(),
        });

        if self.width * self.rows.len() > MAX_CELLS {
            return Err(too_many_cells());
        }
        Ok(())
    }

    pub fn cell(&self, row: usize, column: usize) -> &Cell {
        self.rows[row].cell(column)
    }

    pub fn filled(&self) -> impl Iterator<Item = &Cell> {
        self.rows.iter().flat_map(SheetRow::filled)
    }

    /// An error that names a cell's line and column.
    pub fn fault(&self, row: usize, column: usize, cause: impl Into<String>, cure: &str) -> Error {
        fault_on_line(self.rows[row].line_number, column, cause, cure)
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
    Error::refused(
        format!("the sheet passes the limit of {} cells", grouped(MAX_CELLS)),
        "tally the rolls, or keep only the cells that hold them",
    )
}
