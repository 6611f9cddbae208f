//! A sheet with the cells that one reading uses marked, for the explorer to show.

use std::sync::Arc;

use super::grid::Grid;
use super::selection::Area;

pub(crate) struct MarkedSheet {
    pub(super) grid: Arc<Grid>,
    pub(super) data: Area,
    pub(super) sums: Area,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mark {
    Data,
    Sum,
}

impl MarkedSheet {
    /// Its filled rows, and its columns.
    pub fn size(&self) -> (usize, usize) {
        (self.grid.height(), self.grid.width())
    }

    /// The row and the column at which the data begins.
    pub fn start(&self) -> (usize, usize) {
        let Area { rows, columns } = &self.data;
        (rows.first().unwrap_or(0), columns.first().unwrap_or(0))
    }

    pub fn line_number(&self, row: usize) -> usize {
        self.grid.line_number(row)
    }

    pub fn cell(&self, row: usize, column: usize) -> (String, Option<Mark>) {
        let areas = [(&self.data, Mark::Data), (&self.sums, Mark::Sum)];
        let mark = areas.into_iter().find(|(it, _)| it.contains(row, column));
        (self.grid.cell(row, column).to_string(), mark.map(|it| it.1))
    }
}
