//! Sheets of rolls: every cell a roll, or every row a roll with a column for each die.
//!
//! 1. `heading` and `rows` say which rows are headings, data and totals.
//! 2. `content` and `columns` do the same for the columns.
//! 3. `read` makes an `attempt` at the data, and `totals` checks it against the sheet's own.
//! 4. `doubt` looks for signs that the sheet is something else.

mod attempt;
mod columns;
mod content;
mod doubt;
mod heading;
mod read;
mod rows;
mod totals;

use super::cell::Cell;
use super::grid::Grid;
use super::task::ReadingTask;
use super::vocabulary::{Role, role_of};
use super::wording::{describe_left_out, name_lines};
use crate::error::Error;
use columns::SortedColumns;

pub(super) use attempt::RollsAttempt;

/// Headings are looked for in this many rows at the top, and totals in as many at the bottom.
const ROWS_SEARCHED: usize = 20;

/// A grid whose rows are sorted by what they hold.
struct RollSheet<'a> {
    grid: &'a Grid,
    task: &'a ReadingTask<'a>,
    heading_row: Option<usize>,
    data_rows: Vec<usize>,
    total_rows: Vec<usize>,
    /// The line numbers of the rows that are reported as left out.
    skipped_lines: Vec<usize>,
}

/// The better reading as rolls, with anything that stands in the way of accepting it.
pub(super) fn attempt(grid: &Grid, task: &ReadingTask) -> RollsAttempt {
    let sheet = RollSheet::new(grid, task);
    let columns = sheet.sort_columns();
    if columns.data.is_empty() {
        return RollsAttempt::default().doubted(Error::refused(
            "no rolls or counts were found",
            "give whole numbers: a count for each sum, or the rolls themselves; \
             --columns picks columns",
        ));
    }

    let mut attempt = match sheet.read(&columns) {
        Ok(attempt) => match sheet.check_for_doubts(&columns.data) {
            Ok(()) => attempt,
            Err(doubt) => attempt.doubted(doubt),
        },
        // How well the cells fit as rolls still matters, to weigh them against counts.
        Err(refusal) => sheet.read_as_rolls(&columns).doubted(refusal),
    };
    sheet.mention_what_was_not_read(columns, &mut attempt);
    attempt
}

impl<'a> RollSheet<'a> {
    fn heading(&self, column: usize) -> &'a Cell {
        match self.heading_row {
            Some(row) => self.grid.cell(row, column),
            None => &Cell::Empty,
        }
    }

    fn role(&self, column: usize) -> Option<Role> {
        role_of(self.heading(column))
    }

    fn is_headed(&self, column: usize, role: Role) -> bool {
        self.role(column) == Some(role)
    }

    /// The cells of a column that are in the rows of data.
    fn cells(&self, column: usize) -> impl Iterator<Item = &'a Cell> {
        self.data_rows
            .iter()
            .map(move |&row| self.grid.cell(row, column))
    }

    fn numbers_in_column(&self, column: usize) -> impl Iterator<Item = i64> {
        self.cells(column).filter_map(Cell::whole)
    }

    fn numbers_in_row(&self, row: usize, columns: &[usize]) -> impl Iterator<Item = i64> {
        columns
            .iter()
            .filter_map(move |&column| self.grid.cell(row, column).whole())
    }

    fn row_total(&self, row: usize, columns: &[usize]) -> i128 {
        self.numbers_in_row(row, columns).map(i128::from).sum()
    }

    fn has_a_column_for_each_die(&self, columns: &[usize]) -> bool {
        columns.len() as u64 == self.task.dice.count()
    }

    fn mention_what_was_not_read(&self, columns: SortedColumns, attempt: &mut RollsAttempt) {
        let mut left_out = columns.names_left_out;
        if !self.skipped_lines.is_empty() {
            left_out.push(name_lines(&self.skipped_lines));
        }
        if !left_out.is_empty() {
            attempt.mention(describe_left_out(&left_out));
        }

        if !columns.totals.is_empty() || !self.total_rows.is_empty() {
            attempt.mention("the totals were only checked".to_owned());
        }
    }
}
