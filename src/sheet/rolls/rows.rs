//! Which rows hold rolls, which hold totals, and which are asides.

use super::heading::SheetTop;
use super::{ROWS_SEARCHED, RollSheet};
use crate::sheet::cell::Cell;
use crate::sheet::extremes::{ClaimedExtreme, are_extremes};
use crate::sheet::grid::{Grid, SheetRow};
use crate::sheet::task::ReadingTask;
use crate::sheet::vocabulary::{Role, role_of};

/// A lone word of up to this many bytes could be a mistyped roll, so it is not passed over.
const LONGEST_SLIP: usize = 5;
/// Any single row is its own largest and smallest.
const FEWEST_ROWS_WITH_EXTREMES: usize = 2;

enum RowContent {
    Data,
    Totals,
    /// A remark or a statistic, which is reported as left out.
    Aside,
    /// As where two sheets were pasted together.
    HeadingsAgain,
}

impl<'a> RollSheet<'a> {
    pub fn new(grid: &'a Grid, task: &'a ReadingTask) -> Self {
        let top = SheetTop::of(grid);
        let mut sheet = Self {
            grid,
            task,
            heading_row: top.heading_row,
            data_rows: Vec::new(),
            total_rows: Vec::new(),
            skipped_lines: Vec::new(),
        };

        // The heading of a single column could be a mistyped roll, so it is mentioned too.
        let is_one_headed_column = top.heading_row.is_some() && grid.width == 1;
        for row in &grid.rows[..top.first_data_row] {
            if is_one_headed_column || row.has_numbers() {
                sheet.skipped_lines.push(row.line_number);
            }
        }

        let last_with_numbers = grid.rows.iter().rposition(SheetRow::has_numbers);
        let last_with_numbers = last_with_numbers.unwrap_or(0);
        for (index, row) in grid.rows.iter().enumerate().skip(top.first_data_row) {
            match sheet.row_content(index, last_with_numbers) {
                RowContent::Data => sheet.data_rows.push(index),
                RowContent::Totals => sheet.total_rows.push(index),
                RowContent::Aside => sheet.skipped_lines.push(row.line_number),
                RowContent::HeadingsAgain => {}
            }
        }
        sheet
    }

    /// The rows above `index` must have been sorted already.
    fn row_content(&self, index: usize, last_with_numbers: usize) -> RowContent {
        let row = &self.grid.rows[index];
        let label = row.filled().next().unwrap_or(&Cell::Empty);
        let Some(text) = label.word() else {
            return RowContent::Data;
        };

        if self.repeats_headings(row) {
            return RowContent::HeadingsAgain;
        }

        let is_comment = text.starts_with('#') && !row.has_numbers();
        let is_phrase = text.contains(' ');
        let is_closing_word = index > last_with_numbers && text.len() > LONGEST_SLIP;
        let is_lone_remark = (is_phrase || is_closing_word) && row.filled().count() == 1;
        if is_comment || is_lone_remark {
            return RowContent::Aside;
        }

        // Totals and statistics come after data, and near its end.
        let is_near_the_end = index + ROWS_SEARCHED > last_with_numbers;
        if self.data_rows.is_empty() || !is_near_the_end {
            return RowContent::Data;
        }
        match role_of(label) {
            Some(Role::Total) => RowContent::Totals,
            Some(Role::Derived | Role::Count) => RowContent::Aside,
            Some(Role::Extreme) if self.holds_extremes_so_far(row) => RowContent::Aside,
            _ => RowContent::Data,
        }
    }

    fn repeats_headings(&self, row: &SheetRow) -> bool {
        self.heading_row
            .is_some_and(|headings| self.grid.rows[headings].cells == row.cells)
    }

    /// Whether a row has the largest, or the smallest, of each column so far.
    fn holds_extremes_so_far(&self, row: &SheetRow) -> bool {
        if self.data_rows.len() < FEWEST_ROWS_WITH_EXTREMES {
            return false;
        }

        let columns = (0..row.cells.len()).filter(|&column| row.cell(column).is_whole());
        let claims = columns.map(|column| ClaimedExtreme {
            value: row.cell(column).whole(),
            among: self.numbers_in_column(column).collect(),
        });
        are_extremes(claims)
    }
}
