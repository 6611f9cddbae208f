//! Which columns hold rolls, and which are only worked out from the rolls.

use std::mem;

use super::RollSheet;
use super::content::ColumnContent;
use crate::sheet::extremes::{ClaimedExtreme, are_extremes};
use crate::sheet::vocabulary::Role;

/// In fewer rows than this, one column can add up the others by chance.
const FEWEST_ROWS_TO_SHOW_A_TOTAL: usize = 3;
/// A total and two parts.
const FEWEST_COLUMNS_WITH_A_TOTAL: usize = 3;

/// The columns, by what is done with them.
#[derive(Default)]
pub(super) struct SortedColumns {
    /// These are read.
    pub data: Vec<usize>,
    /// These are checked against the data.
    pub totals: Vec<usize>,
    pub names_left_out: Vec<String>,
}

impl RollSheet<'_> {
    pub fn sort_columns(&self) -> SortedColumns {
        let mut columns = SortedColumns::default();

        for column in 0..self.grid.width {
            match self.column_content(column, &columns.data) {
                ColumnContent::Empty => {}
                ColumnContent::Data => columns.data.push(column),
                ColumnContent::Totals => columns.totals.push(column),
                ColumnContent::Clutter(kind) => {
                    columns.names_left_out.push(self.name_clutter(column, kind));
                }
            }
        }

        if !self.task.has_chosen_columns() {
            self.leave_out_extremes(&mut columns);
            if let Some(total) = self.take_unheaded_total(&mut columns.data) {
                columns.totals.push(total);
            }
        }

        // With nothing else to add up, the totals are the sums that were rolled.
        if columns.data.is_empty() {
            columns.data = mem::take(&mut columns.totals);
        }
        columns
    }

    fn name_clutter(&self, column: usize, kind: &str) -> String {
        let heading = self.heading(column);
        let repeats_first_heading = column > 0 && heading == self.heading(0);

        if !heading.is_word() {
            format!("column {} ({kind})", column + 1)
        } else if repeats_first_heading {
            format!("column {}", column + 1)
        } else {
            self.name_by_heading(column)
        }
    }

    fn name_by_heading(&self, column: usize) -> String {
        let heading = self.heading(column).to_string().to_lowercase();
        format!("the {heading} column")
    }

    /// Leaves out the columns that are headed "Max" or "Min" and are just that.
    fn leave_out_extremes(&self, columns: &mut SortedColumns) {
        let mut ordinary = columns.data.clone();
        ordinary.retain(|&column| !self.is_headed(column, Role::Extreme));

        for column in mem::take(&mut columns.data) {
            if self.holds_extremes_of(column, &ordinary) {
                columns.names_left_out.push(self.name_by_heading(column));
            } else {
                columns.data.push(column);
            }
        }
    }

    fn holds_extremes_of(&self, column: usize, others: &[usize]) -> bool {
        if !self.is_headed(column, Role::Extreme) {
            return false;
        }

        let claims = self.data_rows.iter().map(|&row| ClaimedExtreme {
            value: self.grid.cell(row, column).whole(),
            among: self.numbers_in_row(row, others).collect(),
        });
        are_extremes(claims)
    }

    /// Takes the last column or the first out of the data, if it adds up the others.
    fn take_unheaded_total(&self, data: &mut Vec<usize>) -> Option<usize> {
        if self.data_rows.len() < FEWEST_ROWS_TO_SHOW_A_TOTAL
            || data.len() < FEWEST_COLUMNS_WITH_A_TOTAL
        {
            return None;
        }

        let (&last, before_last) = data.split_last()?;
        if self.adds_up(last, before_last) {
            return data.pop();
        }

        let (&first, after_first) = data.split_first()?;
        if self.adds_up(first, after_first) {
            return Some(data.remove(0));
        }
        None
    }

    fn adds_up(&self, column: usize, parts: &[usize]) -> bool {
        self.data_rows.iter().all(|&row| {
            let stated = self.grid.cell(row, column).whole().map(i128::from);
            stated == Some(self.row_total(row, parts))
        })
    }
}
