//! Signs that a sheet which reads as rolls is something else.

use super::{ROWS_SEARCHED, Sheet, named};
use crate::error::Error;
use crate::sheet::cell::Cell;
use crate::sheet::two_readings;
use crate::sheet::vocabulary::{Role, is_numbered, role};

impl Sheet<'_> {
    /// Whether only its heading speaks against a column.
    pub(super) fn could_be_rolls(&self, column: usize) -> bool {
        matches!(
            role(self.heading(column)),
            Some(Role::Derived | Role::Label)
        ) && self
            .cells(column)
            .all(|cell| cell.whole().is_some_and(|sum| self.task.is_possible(sum)))
            && !self.cells(column).map(Cell::whole).is_sorted()
    }

    /// A column whose heading is of another kind than those which say "roll" or are numbered.
    pub(super) fn odd_one_out(&self, data: &[usize]) -> Option<usize> {
        let is_roll = |column: &&usize| {
            is_numbered(self.heading(**column))
                || matches!(
                    role(self.heading(**column)),
                    Some(Role::Roll | Role::Die | Role::Outcome)
                )
        };
        let is_dice = data.len() as u64 == self.task.dice.count();
        let odd = data
            .iter()
            .find(|column| !is_roll(column) && self.heading(**column).word().is_some());
        let sums = data.iter().find(|column| {
            data.len() > 1
                && role(self.heading(**column)) == Some(Role::Outcome)
                && self.body.len() >= 4
                && self.cells(**column).map(Cell::whole).is_sorted()
        });
        odd.filter(|_| !is_dice && data.iter().any(|column| is_roll(&column)))
            .or(sums)
            .copied()
    }

    /// A reason not to trust the choice of columns, unless flags have settled it.
    pub(super) fn doubt(&self, data: &[usize]) -> Option<Error> {
        if self.task.columns.is_some() || self.task.layout.is_some() {
            return None;
        }
        let mut columns = 0..self.grid.width.min(ROWS_SEARCHED);
        if let Some(column) = columns
            .clone()
            .find(|&column| role(self.heading(column)) == Some(Role::Count))
        {
            let cause = format!(
                "column {} is headed \"{}\", but no tally could be made of it",
                column + 1,
                self.heading(column)
            );
            return Some(Error::refused(
                cause,
                "give each sum with its count beside it, or use --layout rolls if these are rolls",
            ));
        }
        let every_sum = (0..self.task.table.len()).map(|index| Some(self.task.table.sum(index)));
        if data.len() == 1
            && self.body.len() >= 4
            && self.cells(data[0]).map(Cell::whole).eq(every_sum)
        {
            return Some(Error::refused(
                "this lists each possible sum once, with no counts",
                "add the counts, or use --layout rolls if these are rolls",
            ));
        }
        if let Some(column) = columns.find(|column| {
            *column > data[0] && !data.contains(column) && self.could_be_rolls(*column)
        }) {
            let cause = format!(
                "column {} is headed \"{}\", but its numbers look like rolls",
                column + 1,
                self.heading(column)
            );
            return Some(Error::refused(
                cause,
                format!(
                    "say with --columns which to read; the others are in {}",
                    named(data)
                ),
            ));
        }
        if let Some(column) = self.odd_one_out(data) {
            let cause = format!(
                "column {} is headed \"{}\", and may not hold rolls like the others",
                column + 1,
                self.heading(column)
            );
            return Some(Error::refused(
                cause,
                format!(
                    "pick the rolls with --columns, or read all of {} with --layout rolls",
                    named(data)
                ),
            ));
        }
        let numbers = |column: usize| self.cells(column).filter_map(Cell::whole);
        let across = data.iter().map(|&column| self.heading(column).whole());
        if self.task.dice.count() == 2
            && data[0] > 0
            && data.len() > 2
            && across.eq(numbers(data[0] - 1).map(Some))
        {
            let cause =
                "this looks like a grid of counts for each pair of faces, which is not read";
            return Some(Error::refused(
                cause,
                "add up each diagonal into a tally of sums, or use --layout rolls if every cell is a roll",
            ));
        }
        let (&first, others) = data.split_first().filter(|(first, others)| {
            !others.is_empty() && role(self.heading(**first)) != Some(Role::Die)
        })?;
        let in_order =
            self.body.len() >= 10 && numbers(first).is_sorted() && !numbers(others[0]).is_sorted()
                || self.heading.is_none() && numbers(first).eq(1..=3);
        in_order.then(|| {
            let columns = format!(
                "--columns {}-{}",
                others[0] + 1,
                others[others.len() - 1] + 1
            );
            two_readings(
                (&format!("rolls in {}", named(data)), "--layout rolls"),
                (
                    &format!("column {}, which is in order, as labels", first + 1),
                    &columns,
                ),
            )
        })
    }
}
