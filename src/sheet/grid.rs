//! A sheet's cells, with the line that each row came from.

use super::cell::{Cell, Kind};
use crate::error::{Error, Result};
use crate::text::{grouped, listed};

pub(super) const MAX_CELLS: usize = 10_000_000;

pub(super) struct Row {
    pub line: usize,
    pub cells: Box<[Cell]>,
}

impl Row {
    pub fn get(&self, column: usize) -> &Cell {
        self.cells.get(column).unwrap_or(&Cell::Empty)
    }

    pub fn filled(&self) -> impl Iterator<Item = &Cell> + Clone {
        self.cells.iter().filter(|cell| cell.is_filled())
    }
}

/// Empty rows are left out.
#[derive(Default)]
pub(super) struct Grid {
    pub rows: Vec<Row>,
    pub width: usize,
}

pub(super) fn too_many_cells() -> Error {
    Error::refused(
        format!("the sheet passes the limit of {} cells", grouped(MAX_CELLS)),
        "tally the rolls, or keep only the cells that hold them",
    )
}

impl Grid {
    pub fn push(&mut self, line: usize, cells: impl Iterator<Item = Cell>) -> Result<()> {
        let mut cells: Vec<Cell> = cells.take(MAX_CELLS + 1).collect();
        if cells.len() > MAX_CELLS {
            return Err(too_many_cells());
        }
        cells.truncate(
            cells
                .iter()
                .rposition(Cell::is_filled)
                .map_or(0, |last| last + 1),
        );
        if !cells.is_empty() {
            self.width = self.width.max(cells.len());
            self.rows.push(Row {
                line,
                cells: cells.into(),
            });
        }
        if self.width * self.rows.len() > MAX_CELLS {
            Err(too_many_cells())
        } else {
            Ok(())
        }
    }

    /// An error that names a cell's line and column.
    pub fn fault(
        &self,
        row: usize,
        column: usize,
        cause: impl Into<String>,
        cure: impl Into<String>,
    ) -> Error {
        Error::refused(cause, cure).within(format_args!(
            "line {}, column {}",
            self.rows[row].line,
            column + 1
        ))
    }

    /// Settles cells such as `1,149` and `9.000` by how the rest of the sheet uses the mark.
    /// Where nothing says, `9.000` stays unsettled and is refused if it is needed.
    pub fn settle_marks(&mut self, comma_groups_thousands: bool) {
        for mark in [',', '.'] {
            let doubtful = |cell: &Cell| matches!(cell, Cell::Other(Kind::ThousandsOrDecimal, text) if text.contains(mark));
            let decimal = |cell: &Cell| matches!(cell, Cell::Other(Kind::Decimal, text) if text.rfind([',', '.']).is_some_and(|at| text[at..].starts_with(mark)));
            let cells = || self.rows.iter().flat_map(|row| &row.cells);
            if !cells().any(doubtful) {
                continue;
            }
            let is_point = cells().any(decimal);
            let groups = !is_point
                && (mark == ',' && comma_groups_thousands
                    || cells().any(|cell| doubtful(cell) && !cell.to_string().ends_with("000")));
            for cell in self
                .rows
                .iter_mut()
                .flat_map(|row| &mut row.cells)
                .filter(|cell| doubtful(cell))
            {
                if groups {
                    *cell = Cell::parse(&cell.to_string().replace(mark, ""));
                } else if is_point {
                    *cell = Cell::parse(&format!("{cell}0"));
                }
            }
        }
    }
}

/// `column 2`, `columns 2 to 6`, `lines 1, 3 and 4`, from ascending numbers.
pub(super) fn places(noun: &str, numbers: &[usize]) -> String {
    let mut runs: Vec<String> = Vec::new();
    for run in numbers.chunk_by(|a, b| a + 1 == *b) {
        match run {
            [first, _, .., last] => runs.push(format!("{first} to {last}")),
            _ => runs.extend(run.iter().map(ToString::to_string)),
        }
    }
    if runs.len() > 6 {
        runs.splice(5.., ["others".to_owned()]);
    }
    format!(
        "{noun}{} {}",
        if numbers.len() == 1 { "" } else { "s" },
        listed(&runs, "and")
    )
}

/// "the timestamp column was left out".
pub(super) fn left_out(names: &[String]) -> Option<String> {
    match names.len() {
        0 => None,
        1 => Some(format!("{} was left out", names[0])),
        2..=6 => Some(format!("{} were left out", listed(names, "and"))),
        many => Some(format!(
            "{} and {} others were left out",
            names[..5].join(", "),
            grouped(many - 5)
        )),
    }
}
