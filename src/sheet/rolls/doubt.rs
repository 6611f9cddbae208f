//! Signs that a sheet which reads as rolls is something else.

use std::ops::Range;

use super::RollSheet;
use crate::error::{Error, Result};
use crate::sheet::cell::Cell;
use crate::sheet::vocabulary::{Role, announces_rolls, is_numbered};
use crate::sheet::wording::{Alternative, name_columns, two_readings};

/// Headings that raise doubt are looked for in this many columns.
const COLUMNS_SEARCHED: usize = 20;
/// Fewer rows than this can look like a list of sums by chance.
const FEWEST_ROWS_OF_SUMS: usize = 4;
/// Fewer rows than this can look like sorted labels by chance.
const FEWEST_ROWS_OF_LABELS: usize = 10;
/// The narrowest grid of pairs of faces that is recognised.
const FEWEST_FACES_IN_A_GRID: usize = 3;

impl RollSheet<'_> {
    /// Gives a reason not to trust the choice of columns, unless flags have settled it.
    /// There must be at least one column of `data`.
    pub fn check_for_doubts(&self, data: &[usize]) -> Result<()> {
        if self.task.has_chosen_columns() || self.task.layout.is_some() {
            return Ok(());
        }

        self.check_for_unread_counts()?;
        self.check_for_sums_without_counts(data)?;
        self.check_for_rolls_left_out(data)?;
        self.check_for_odd_column(data)?;
        self.check_for_grid_of_pairs(data)?;
        self.check_for_labels_read_as_rolls(data)
    }

    fn first_columns(&self) -> Range<usize> {
        0..self.grid.width.min(COLUMNS_SEARCHED)
    }

    /// `column 2 is headed "Guess"`.
    fn describe_heading(&self, column: usize) -> String {
        let heading = self.heading(column);
        format!("column {} is headed \"{heading}\"", column + 1)
    }

    /// A cell that is no whole number sorts before all that are.
    fn is_in_order(&self, column: usize) -> bool {
        self.cells(column).map(Cell::whole).is_sorted()
    }

    fn check_for_unread_counts(&self) -> Result<()> {
        for column in self.first_columns() {
            if self.is_headed(column, Role::Count) {
                let headed = self.describe_heading(column);
                return Err(Error::refused(
                    format!("{headed}, but no tally could be made of it"),
                    "give each sum with its count beside it, \
                     or use --layout rolls if these are rolls",
                ));
            }
        }
        Ok(())
    }

    fn check_for_sums_without_counts(&self, data: &[usize]) -> Result<()> {
        let &[column] = data else {
            return Ok(());
        };

        let numbers = self.cells(column).map(Cell::whole);
        let every_sum = self.task.possible_sums().map(Some);
        if self.data_rows.len() >= FEWEST_ROWS_OF_SUMS && numbers.eq(every_sum) {
            return Err(Error::refused(
                "this lists each possible sum once, with no counts",
                "add the counts, or use --layout rolls if these are rolls",
            ));
        }
        Ok(())
    }

    fn check_for_rolls_left_out(&self, data: &[usize]) -> Result<()> {
        for column in self.first_columns() {
            let is_left_out_after_data = column > data[0] && !data.contains(&column);
            if is_left_out_after_data && self.is_rolls_but_for_its_heading(column) {
                let headed = self.describe_heading(column);
                let others = name_columns(data);
                return Err(Error::refused(
                    format!("{headed}, but its numbers look like rolls"),
                    format!("say with --columns which to read; the others are in {others}"),
                ));
            }
        }
        Ok(())
    }

    fn is_rolls_but_for_its_heading(&self, column: usize) -> bool {
        matches!(self.role(column), Some(Role::Derived | Role::Label))
            && self.cells(column).all(|cell| self.is_possible_roll(cell))
            && !self.is_in_order(column)
    }

    fn is_possible_roll(&self, cell: &Cell) -> bool {
        cell.whole().is_some_and(|sum| self.task.can_roll(sum))
    }

    fn check_for_odd_column(&self, data: &[usize]) -> Result<()> {
        let odd_column = self
            .oddly_headed_column(data)
            .or_else(|| self.column_of_listed_sums(data));
        let Some(column) = odd_column else {
            return Ok(());
        };

        let headed = self.describe_heading(column);
        let all = name_columns(data);
        Err(Error::refused(
            format!("{headed}, and may not hold rolls like the others"),
            format!("pick the rolls with --columns, or read all of {all} with --layout rolls"),
        ))
    }

    /// A column whose heading is of another kind than those which say "roll" or are numbered.
    fn oddly_headed_column(&self, data: &[usize]) -> Option<usize> {
        if self.has_a_column_for_each_die(data) {
            return None;
        }
        if !data.iter().any(|&column| self.is_headed_like_rolls(column)) {
            return None;
        }

        data.iter()
            .copied()
            .find(|&column| self.heading(column).is_word() && !self.is_headed_like_rolls(column))
    }

    fn is_headed_like_rolls(&self, column: usize) -> bool {
        let heading = self.heading(column);
        is_numbered(heading) || announces_rolls(heading)
    }

    /// A column such as "Face" that is in order, as the sums of a tally would be.
    fn column_of_listed_sums(&self, data: &[usize]) -> Option<usize> {
        if data.len() == 1 || self.data_rows.len() < FEWEST_ROWS_OF_SUMS {
            return None;
        }

        data.iter()
            .copied()
            .find(|&column| self.is_headed(column, Role::Outcome) && self.is_in_order(column))
    }

    /// Such a grid has the same faces along its top as down its side.
    fn check_for_grid_of_pairs(&self, data: &[usize]) -> Result<()> {
        let Some(side_column) = data[0].checked_sub(1) else {
            return Ok(());
        };
        if self.task.dice.count() != 2 || data.len() < FEWEST_FACES_IN_A_GRID {
            return Ok(());
        }

        let along_top = data.iter().map(|&column| self.heading(column).whole());
        let down_side = self.numbers_in_column(side_column).map(Some);
        if along_top.eq(down_side) {
            return Err(Error::refused(
                "this looks like a grid of counts for each pair of faces, which is not read",
                "add up each diagonal into a tally of sums, \
                 or use --layout rolls if every cell is a roll",
            ));
        }
        Ok(())
    }

    fn check_for_labels_read_as_rolls(&self, data: &[usize]) -> Result<()> {
        let &[first, second, ..] = data else {
            return Ok(());
        };
        if !self.looks_like_labels(first, second) {
            return Ok(());
        }

        let last = data[data.len() - 1];
        Err(two_readings(
            Alternative {
                flag: "--layout rolls",
                reads: &format!("rolls in {}", name_columns(data)),
            },
            Alternative {
                flag: &format!("--columns {}-{}", second + 1, last + 1),
                reads: &format!("column {}, which is in order, as labels", first + 1),
            },
        ))
    }

    fn looks_like_labels(&self, column: usize, next_column: usize) -> bool {
        if self.is_headed(column, Role::Die) {
            return false;
        }

        let is_alone_in_order = self.data_rows.len() >= FEWEST_ROWS_OF_LABELS
            && self.numbers_in_column(column).is_sorted()
            && !self.numbers_in_column(next_column).is_sorted();

        // One number more, and it would have been left out as an index.
        let is_short_index =
            self.heading_row.is_none() && self.numbers_in_column(column).eq([1, 2, 3]);

        is_alone_in_order || is_short_index
    }
}
