//! A grid seen as lines, which are either its columns or its rows.

use std::ops::Range;

use super::LINES_SEARCHED;
use crate::error::Error;
use crate::sheet::cell::Cell;
use crate::sheet::grid::Grid;
use crate::sheet::task::ReadingTask;
use crate::sheet::wording::{name_columns, name_lines};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Orientation {
    /// A line is a column, and a place is a row.
    Down,
    /// A line is a row, and a place is a column.
    Across,
}

#[derive(Clone, Copy)]
pub(super) struct OrientedGrid<'a> {
    grid: &'a Grid,
    pub task: &'a ReadingTask<'a>,
    orientation: Orientation,
}

impl<'a> OrientedGrid<'a> {
    pub fn new(grid: &'a Grid, task: &'a ReadingTask<'a>, orientation: Orientation) -> Self {
        Self {
            grid,
            task,
            orientation,
        }
    }

    pub fn runs_down(self) -> bool {
        self.orientation == Orientation::Down
    }

    pub fn runs_across(self) -> bool {
        self.orientation == Orientation::Across
    }

    pub fn line_count(self) -> usize {
        match self.orientation {
            Orientation::Down => self.grid.width,
            Orientation::Across => self.grid.rows.len(),
        }
    }

    pub fn place_count(self) -> usize {
        match self.orientation {
            Orientation::Down => self.grid.rows.len(),
            Orientation::Across => self.grid.width,
        }
    }

    /// As many lines as are searched.
    pub fn first_lines(self) -> Range<usize> {
        0..self.line_count().min(LINES_SEARCHED)
    }

    /// Whether the user picked the lines. Across, `--columns` picks places instead.
    pub fn has_chosen_lines(self) -> bool {
        self.runs_down() && self.task.has_chosen_columns()
    }

    pub fn selects_line(self, line: usize) -> bool {
        self.runs_across() || self.task.selects(line)
    }

    pub fn cell(self, line: usize, place: usize) -> &'a Cell {
        match self.orientation {
            Orientation::Down => self.grid.cell(place, line),
            Orientation::Across => self.cell_if_selected(line, place),
        }
    }

    /// Columns that were not selected read as empty, except for the headings of the rows.
    fn cell_if_selected(self, row: usize, column: usize) -> &'a Cell {
        let cell = self.grid.cell(row, column);
        let is_heading = column == 0 && cell.is_word();

        if is_heading || self.task.selects(column) {
            cell
        } else {
            &Cell::Empty
        }
    }

    pub fn fault(self, line: usize, place: usize, cause: String, cure: &str) -> Error {
        match self.orientation {
            Orientation::Down => self.grid.fault(place, line, cause, cure),
            Orientation::Across => self.grid.fault(line, place, cause, cure),
        }
    }

    /// `columns 2 to 4` or `lines 2 to 4`.
    pub fn name(self, lines: &[usize]) -> String {
        match self.orientation {
            Orientation::Down => name_columns(lines),
            Orientation::Across => {
                let rows = &self.grid.rows;
                let numbers: Vec<usize> = lines.iter().map(|&row| rows[row].line_number).collect();
                name_lines(&numbers)
            }
        }
    }
}
