//! What one column holds, judged by itself.

use super::RollSheet;
use crate::sheet::cell::Cell;
use crate::sheet::census::Census;
use crate::sheet::vocabulary::{Role, is_numbered};

/// How many numbers have to go up in ones to be an index, and not rolls that fell so by chance.
const SHORTEST_INDEX: usize = 6;
const SHORTEST_INDEX_FROM_ONE: usize = 4;
const SHORTEST_INDEX_HEADED_ROLL: usize = 2;
/// This many numbers that only rise are an index, even with gaps and wherever they stand.
const LONG_INDEX: usize = 8;

/// With fewer cells than this, a few words among numbers are mistakes to report.
const FEWEST_CELLS_OF_MIXED_TEXT: usize = 4;

pub(super) enum ColumnContent {
    Empty,
    /// With what to call it, if it has no heading.
    Clutter(&'static str),
    Totals,
    Data,
}

/// What is known of a column before it is judged.
struct ColumnProfile<'a> {
    sheet: &'a RollSheet<'a>,
    column: usize,
    heading: &'a Cell,
    role: Option<Role>,
    census: Census,
    /// No column of data stands to its left.
    is_leading: bool,
}

impl RollSheet<'_> {
    /// `data_so_far` is the columns of data to the left of `column`.
    pub fn column_content(&self, column: usize, data_so_far: &[usize]) -> ColumnContent {
        // One long line has no columns to speak of.
        if let [only_row] = self.data_rows[..]
            && self.heading_row.is_none()
            && !self.task.has_chosen_columns()
            && self.grid.cell(only_row, column).is_whole()
        {
            return ColumnContent::Data;
        }

        let profile = ColumnProfile {
            sheet: self,
            column,
            heading: self.heading(column),
            role: self.role(column),
            census: Census::of(self.cells(column)),
            is_leading: data_so_far.is_empty(),
        };
        profile.content()
    }

    /// A sheet's only numbers are its rolls, whatever they look like. This may go through the whole
    /// sheet, so it is asked last.
    fn has_numbers_side_by_side(&self) -> bool {
        self.data_rows
            .iter()
            .any(|&row| self.grid.rows[row].numeric().nth(1).is_some())
    }
}

impl ColumnProfile<'_> {
    fn content(&self) -> ColumnContent {
        let task = self.sheet.task;

        if self.census.filled == 0 {
            ColumnContent::Empty
        } else if !task.selects(self.column) {
            ColumnContent::Clutter("unchosen")
        } else if task.has_chosen_columns() {
            ColumnContent::Data
        } else if self.census.is_mostly_timestamps() {
            ColumnContent::Clutter("timestamp")
        } else if self.is_index() {
            ColumnContent::Clutter("index")
        } else if self.is_labels() {
            ColumnContent::Clutter("label")
        } else if self.role == Some(Role::Total) {
            ColumnContent::Totals
        } else if self.is_only_text() || self.is_mostly_text() {
            ColumnContent::Clutter("text")
        } else {
            ColumnContent::Data
        }
    }

    fn is_index(&self) -> bool {
        if self.role == Some(Role::Outcome) || is_numbered(self.heading) {
            return false;
        }

        // As in "Roll, Result, Roll, Result".
        let starts_another_block =
            self.role == Some(Role::Roll) && self.heading == self.sheet.heading(0);
        let could_stand_here =
            self.is_leading || self.census.whole >= LONG_INDEX || starts_another_block;

        could_stand_here && self.counts_up() && self.sheet.has_numbers_side_by_side()
    }

    fn counts_up(&self) -> bool {
        let length = self.census.whole;
        if length >= LONG_INDEX {
            return self.steps().all(|step| step > 0);
        }
        length >= self.shortest_index() && self.steps().all(|step| step == 1)
    }

    fn shortest_index(&self) -> usize {
        if self.role == Some(Role::Roll) {
            SHORTEST_INDEX_HEADED_ROLL
        } else if self.numbers().next() == Some(1) {
            SHORTEST_INDEX_FROM_ONE
        } else {
            SHORTEST_INDEX
        }
    }

    fn numbers(&self) -> impl Iterator<Item = i64> {
        self.sheet.numbers_in_column(self.column)
    }

    /// From each number to the next.
    fn steps(&self) -> impl Iterator<Item = i64> {
        let neighbours = self.numbers().zip(self.numbers().skip(1));
        neighbours.map(|(number, next)| next.saturating_sub(number))
    }

    /// "Student" heads labels, but "Student A" heads that student's rolls.
    fn is_labels(&self) -> bool {
        if is_numbered(self.heading) {
            return false;
        }

        match self.role {
            Some(Role::Derived | Role::Label) => self.sheet.has_numbers_side_by_side(),
            Some(Role::Group) => {
                let is_one_word = !self.heading.to_string().contains(' ');
                self.is_leading && is_one_word
            }
            _ => false,
        }
    }

    fn is_only_text(&self) -> bool {
        let census = &self.census;
        let has_possible_rolls = census.whole + census.garbled + census.thousands_or_decimal > 0;
        if has_possible_rolls {
            return false;
        }

        // One word among the rolls, under no heading, is a mistyped roll.
        let is_stray_cell = census.filled == 1 && !self.is_leading && !self.heading.is_filled();
        if is_stray_cell {
            return false;
        }

        // "Roll" over the first column may head the names of the rolls beside it.
        if self.is_headed_as_rolls() {
            return self.is_leading && self.sheet.has_numbers_side_by_side();
        }
        true
    }

    fn is_mostly_text(&self) -> bool {
        let census = &self.census;
        if self.is_headed_as_rolls() || census.filled < FEWEST_CELLS_OF_MIXED_TEXT {
            return false;
        }
        census.is_over_three_quarters_words() || census.is_mostly_decimals()
    }

    fn is_headed_as_rolls(&self) -> bool {
        matches!(self.role, Some(Role::Roll | Role::Die | Role::Outcome))
    }
}
