//! Where the titles and headings end, and the data begins.

use super::ROWS_SEARCHED;
use crate::sheet::cell::Cell;
use crate::sheet::grid::{Grid, SheetRow};
use crate::sheet::vocabulary::role_of;

/// Words that are known are looked for in this many cells of a row.
const CELLS_SEARCHED: usize = 20;
/// A title stands at most this many rows above the headings.
const FURTHEST_TITLE: usize = 5;
/// In a sheet no wider than this, a word and a number could as well be data as a title.
const WIDTH_OF_NAME_AND_ROLL: usize = 2;

/// How far a row has to count, 1, 2, 3, …, to be headings and not rolls that fell so by chance.
const SHORTEST_BARE_NUMBERING: usize = 5;
const SHORTEST_NUMBERING_AFTER_EMPTY_CORNER: usize = 4;
const SHORTEST_NUMBERING_WITH_WORDS: usize = 2;

pub(super) struct SheetTop {
    pub heading_row: Option<usize>,
    /// The first row after the headings and any titles.
    pub first_data_row: usize,
}

impl SheetTop {
    pub fn of(grid: &Grid) -> Self {
        let search = HeadingSearch::new(grid);
        let first_numbers = search.first_row_of_numbers();

        let heading_row = if search.numbers_the_columns(first_numbers) {
            Some(first_numbers)
        } else {
            search.headings_above(first_numbers)
        };
        let first_data_row = match heading_row {
            Some(row) => row + 1,
            None => first_numbers,
        };
        Self {
            heading_row,
            first_data_row,
        }
    }
}

struct HeadingSearch<'a> {
    /// The rows at the top of the sheet.
    rows: &'a [SheetRow],
    /// How many cells a row of data fills, judged from the middle of the sheet.
    usual_width: usize,
}

impl<'a> HeadingSearch<'a> {
    fn new(grid: &'a Grid) -> Self {
        let lower_half = &grid.rows[grid.rows.len() / 2..];
        let widths = lower_half.iter().map(|row| row.filled().count());

        Self {
            rows: &grid.rows[..grid.rows.len().min(ROWS_SEARCHED)],
            usual_width: widths.take(ROWS_SEARCHED).max().unwrap_or(0),
        }
    }

    /// The first row with numbers that is not a title, or else the very first.
    fn first_row_of_numbers(&self) -> usize {
        (0..self.rows.len())
            .find(|&index| self.rows[index].has_numbers() && !self.is_title(index))
            .unwrap_or(0)
    }

    /// "Class, 8" above the headings is a title, where "Ada, 3" among the data is not.
    fn is_title(&self, index: usize) -> bool {
        let row = &self.rows[index];
        let starts_with_word = row.filled().next().is_some_and(Cell::is_word);
        if !starts_with_word || row.numeric().count() != 1 {
            return false;
        }

        let rows_below = &self.rows[index + 1..];
        let has_gap_below = rows_below
            .first()
            .is_some_and(|next| next.line_number > row.line_number + 1);
        let stands_out = has_gap_below || self.usual_width > WIDTH_OF_NAME_AND_ROLL;

        rows_below
            .iter()
            .take(FURTHEST_TITLE)
            .filter(|below| self.could_be_headings(below))
            .any(|headings| stands_out || has_known_word(headings))
    }

    fn could_be_headings(&self, row: &SheetRow) -> bool {
        let is_over_half_filled = 2 * row.filled().count() > self.usual_width;
        is_over_half_filled && !row.has_numbers()
    }

    /// "Student, 1, 2, 3" numbers the rolls, and "Roll 1 Roll 2" is two headings split at their
    /// spaces.
    fn numbers_the_columns(&self, index: usize) -> bool {
        let [_, second_row, ..] = self.rows else {
            return false;
        };

        let row = &self.rows[index];
        let numbers = row.whole_numbers().count();
        if !row.whole_numbers().eq(1..=numbers as i64) {
            return false;
        }
        if numbers >= SHORTEST_BARE_NUMBERING {
            return true;
        }

        let has_empty_corner = !row.cell(0).is_filled() && second_row.cell(0).is_filled();
        if numbers >= SHORTEST_NUMBERING_AFTER_EMPTY_CORNER && has_empty_corner {
            return true;
        }

        let words = row.filled().filter(|cell| cell.is_word()).count();
        numbers >= SHORTEST_NUMBERING_WITH_WORDS && (words >= numbers || has_known_word(row))
    }

    /// Of the rows of words above `first_numbers`, the last that has a known word.
    fn headings_above(&self, first_numbers: usize) -> Option<usize> {
        let rows_of_words: Vec<usize> = (0..first_numbers)
            .filter(|&index| self.could_be_headings(&self.rows[index]))
            .collect();

        for &index in rows_of_words.iter().rev() {
            if has_known_word(&self.rows[index]) {
                return Some(index);
            }
        }

        // Over one column a title is as wide as a heading, and the heading is the nearer.
        if self.usual_width > 1 {
            rows_of_words.first().copied()
        } else {
            rows_of_words.last().copied()
        }
    }
}

fn has_known_word(row: &SheetRow) -> bool {
    row.filled()
        .take(CELLS_SEARCHED)
        .any(|cell| role_of(cell).is_some())
}
