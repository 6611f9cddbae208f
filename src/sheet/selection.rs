//! Sets of rows and columns, and the lists that `--rows` and `--columns` give them by.

use std::ops::RangeInclusive;

use range_set_blaze::RangeSetBlaze;

use super::cell::LONGEST_TEXT_SHOWN;
use super::grid::Grid;
use super::options::Direction;
use crate::error::{Error, Result};
use crate::text::{joined, shortened};

/// Headings are looked for in this many rows.
const ROWS_SEARCHED: usize = 20;
/// Columns are lettered from `A` to `ZZ`.
const MOST_LETTERS: usize = 2;
const ALPHABET_LENGTH: usize = 26;
const MOST_RUNS_IN_A_LIST: usize = 12;

/// Rows or columns of a grid, from 0.
pub(super) type Indices = RangeSetBlaze<usize>;

/// Every cell that is in one of these rows and one of these columns.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Area {
    pub rows: Indices,
    pub columns: Indices,
}

impl Area {
    pub fn lines(&self, direction: Direction) -> &Indices {
        match direction {
            Direction::Down => &self.columns,
            Direction::Across => &self.rows,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty() || self.columns.is_empty()
    }

    pub fn contains(&self, row: usize, column: usize) -> bool {
        self.rows.contains(row) && self.columns.contains(column)
    }
}

/// A list such as `2-6`, `B,D` or `Red,Blue`.
pub(super) fn chosen_columns(list: &str, grid: &Grid) -> Result<Indices> {
    let ranges = list.split(',').map(str::trim).map(|item| {
        find_range(item, |name| find_column(name, grid))
            .ok_or_else(|| no_such("column", item, grid.width()))
    });
    ranges.collect()
}

/// A list of line numbers, such as `2-7,9`. A range may run past the last line. The grid must have a row.
pub(super) fn chosen_rows(list: &str, grid: &Grid) -> Result<Indices> {
    let mut rows = Indices::new();

    for item in list.split(',').map(str::trim) {
        let lines = find_range(item, |number| number.parse().ok()).unwrap_or(0..=0);
        let chosen =
            grid.rows_above(*lines.start())..grid.rows_above(lines.end().saturating_add(1));
        if chosen.is_empty() {
            return Err(no_such("line", item, grid.line_number(grid.height() - 1)));
        }
        rows.extend(chosen);
    }
    Ok(rows)
}

/// `2-7,9`. Indices in too many runs are given by the first and the last.
pub(super) fn as_list(indices: &Indices, number_of: impl Fn(usize) -> usize) -> String {
    let mut runs: Vec<(usize, usize)> = indices.ranges().map(|it| it.into_inner()).collect();
    if runs.len() > MOST_RUNS_IN_A_LIST {
        runs = vec![(runs[0].0, runs[runs.len() - 1].1)];
    }

    let item = |(first, last)| match first == last {
        true => number_of(first).to_string(),
        false => format!("{}-{}", number_of(first), number_of(last)),
    };
    joined(runs.into_iter().map(item), ",")
}

/// One place, or `2..6`, `2-6` or `B:F`.
fn find_range(item: &str, find: impl Fn(&str) -> Option<usize>) -> Option<RangeInclusive<usize>> {
    if let Some(only) = find(item) {
        return Some(only..=only);
    }

    let (first, last) = item
        .split_once("..")
        .or_else(|| item.split_once(['-', ':']))?;
    let range = find(first.trim())?..=find(last.trim())?;
    (!range.is_empty()).then_some(range)
}

/// A number from 1, a heading, or a spreadsheet's letters, as an index from 0.
fn find_column(name: &str, grid: &Grid) -> Option<usize> {
    let column = match name.parse::<usize>() {
        Ok(number) => number.checked_sub(1),
        Err(_) => column_headed(name, grid).or_else(|| column_lettered(name)),
    };
    column.filter(|&column| column < grid.width())
}

fn column_headed(name: &str, grid: &Grid) -> Option<usize> {
    let name = name.to_lowercase();

    for row in 0..grid.height().min(ROWS_SEARCHED) {
        for column in 0..grid.width() {
            let cell = grid.cell(row, column);
            if cell.word().is_some_and(|word| word.to_lowercase() == name) {
                return Some(column);
            }
        }
    }
    None
}

fn column_lettered(name: &str) -> Option<usize> {
    let is_letters = name.bytes().all(|byte| byte.is_ascii_alphabetic());
    if !is_letters || name.len() > MOST_LETTERS {
        return None;
    }

    let mut number = 0;
    for letter in name.to_ascii_uppercase().bytes() {
        let letter_number = usize::from(letter - b'A') + 1;
        number = number * ALPHABET_LENGTH + letter_number;
    }
    number.checked_sub(1)
}

fn no_such(noun: &str, item: &str, last: usize) -> Error {
    let item = shortened(item, LONGEST_TEXT_SHOWN);
    let cure =
        format!("give filled {noun}s from 1 to {last}, with commas or a hyphen between them");
    Error::refused(format!("the sheet has no {noun} \"{item}\""), cure)
}
