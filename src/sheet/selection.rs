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
/// Rows in more runs than this are given by a word that they share, if they do.
const MOST_RUNS_IN_A_LIST: usize = 3;

/// Rows or columns of a grid, from 0.
pub(crate) type Indices = RangeSetBlaze<usize>;

/// Every cell that is in one of these rows and one of these columns.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Area {
    pub rows: Indices,
    pub columns: Indices,
}

impl Area {
    pub(super) fn of_all(grid: &Grid) -> Self {
        let (rows, columns) = ((0..grid.height()).collect(), (0..grid.width()).collect());
        Self { rows, columns }
    }

    pub fn joined(&self, other: &Self) -> Self {
        let (rows, columns) = (&self.rows | &other.rows, &self.columns | &other.columns);
        Self { rows, columns }
    }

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

/// A list such as `2-7,9`, in which a word stands for the rows that have it. A range may run past the
/// last line. The grid must have a row.
pub(super) fn chosen_rows(list: &str, grid: &Grid) -> Result<Indices> {
    let mut rows = Indices::new();

    for item in list.split(',').map(str::trim) {
        let chosen = match find_range(item, |number| number.parse::<usize>().ok()) {
            Some(lines) => (grid.rows_above(*lines.start())
                ..grid.rows_above(lines.end().saturating_add(1)))
                .collect(),
            None => rows_with(item, grid),
        };
        if chosen.is_empty() {
            return Err(no_such("line", item, grid.line_number(grid.height() - 1)));
        }
        rows |= chosen;
    }
    Ok(rows)
}

fn rows_with(word: &str, grid: &Grid) -> Indices {
    let is_it = |row, column| {
        grid.cell(row, column)
            .word()
            .is_some_and(|it| it.eq_ignore_ascii_case(word))
    };
    let has_it = |row: &usize| (0..grid.width()).any(|column| is_it(*row, column));
    (0..grid.height()).filter(has_it).collect()
}

pub(super) fn rows_as_flag(rows: &Indices, grid: &Grid) -> String {
    let first = rows
        .first()
        .filter(|_| rows.ranges_len() > MOST_RUNS_IN_A_LIST);
    let words = first
        .into_iter()
        .flat_map(|row| (0..grid.width()).filter_map(move |it| grid.cell(row, it).word()));
    let is_plain = |word: &&str| word.chars().all(|c| c.is_alphanumeric() || c == ' ');
    let shared = words
        .filter(is_plain)
        .take(MOST_RUNS_IN_A_LIST)
        .find(|word| rows_with(word, grid) == *rows);
    shared.map_or_else(|| as_list(rows, |row| grid.line_number(row)), str::to_owned)
}

pub(super) fn columns_as_flag(columns: &Indices) -> String {
    as_list(columns, |column| column + 1)
}

/// `2-7,9`.
fn as_list(indices: &Indices, number_of: impl Fn(usize) -> usize) -> String {
    let item = |(first, last)| match first == last {
        true => number_of(first).to_string(),
        false => format!("{}-{}", number_of(first), number_of(last)),
    };
    joined(indices.ranges().map(|it| item(it.into_inner())), ",")
}

/// As a spreadsheet names a column.
pub(super) fn letters_of(column: usize) -> String {
    let before = (column / ALPHABET_LENGTH).checked_sub(1).map(letters_of);
    format!(
        "{}{}",
        before.unwrap_or_default(),
        char::from(b'A' + (column % ALPHABET_LENGTH) as u8)
    )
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
