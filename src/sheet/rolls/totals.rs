//! Checking the totals that a sheet states against its rolls.

use super::columns::SortedColumns;
use super::{RollSheet, RollsAttempt};
use crate::error::Error;

impl RollSheet<'_> {
    /// A total beside a row adds up its cells. Where the row is one roll, it may instead be the
    /// row's `sum_rolled`, which differs if dice are dropped or a constant is added.
    pub fn check_totals_beside(
        &self,
        columns: &SortedColumns,
        attempt: &mut RollsAttempt,
        sum_rolled: impl Fn(usize) -> Option<i64>,
    ) {
        for &row in &self.data_rows {
            for &column in &columns.totals {
                let Some(stated) = self.grid.cell(row, column).whole() else {
                    continue;
                };

                let added = self.row_total(row, &columns.data);
                if i128::from(stated) != added && Some(stated) != sum_rolled(row) {
                    attempt.add_fault(|| self.wrong_total(row, column, added));
                }
            }
        }
    }

    /// A total below a column may add up or count either that column or the whole sheet.
    pub fn check_totals_below(&self, data: &[usize], attempt: &mut RollsAttempt) {
        if self.total_rows.is_empty() {
            return;
        }

        let sheet_rolls = i128::from(attempt.rolls());
        let row_totals = self.data_rows.iter().map(|&row| self.row_total(row, data));
        let sheet_total: i128 = row_totals.sum();

        for &row in &self.total_rows {
            for &column in data {
                let Some(stated) = self.grid.cell(row, column).whole() else {
                    continue;
                };

                let column_total = self.numbers_in_column(column).map(i128::from).sum();
                let column_rolls = self.numbers_in_column(column).count() as i128;
                let right_totals = [column_total, column_rolls, sheet_total, sheet_rolls];
                if !right_totals.contains(&i128::from(stated)) {
                    attempt.add_fault(|| self.wrong_total(row, column, column_total));
                }
            }
        }
    }

    fn wrong_total(&self, row: usize, column: usize, added: i128) -> Error {
        let stated = self.grid.cell(row, column);
        let cause = format!("the stated total is {stated}, but the rolls add up to {added}");
        let cure = "mend the roll or the total that is wrong";
        self.grid.fault(row, column, cause, cure)
    }
}
