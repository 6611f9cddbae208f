//! The columns that `--columns` picks.

use std::ops::RangeInclusive;

use super::cell::LONGEST_TEXT_SHOWN;
use super::grid::Grid;
use crate::error::{Error, Result};
use crate::text::shortened;

/// Headings are looked for in this many rows.
const ROWS_SEARCHED: usize = 20;
/// Columns are lettered from `A` to `ZZ`.
const MOST_LETTERS: usize = 2;
const ALPHABET_LENGTH: usize = 26;

/// For each column of the grid, whether a list such as `2-6`, `B,D` or `Red,Blue` has it.
pub(super) fn chosen_columns(list: &str, grid: &Grid) -> Result<Vec<bool>> {
    let mut chosen = vec![false; grid.width];

    for item in list.split(',').map(str::trim) {
        if let Some(column) = find_column(item, grid) {
            chosen[column] = true;
        } else if let Some(range) = find_range(item, grid) {
            chosen[range].fill(true);
        } else {
            return Err(no_such_column(item, grid));
        }
    }
    Ok(chosen)
}

/// `2..6`, `2-6` or `B:F`.
fn find_range(item: &str, grid: &Grid) -> Option<RangeInclusive<usize>> {
    let (first, last) = item
        .split_once("..")
        .or_else(|| item.split_once(['-', ':']))?;

    let first = find_column(first.trim(), grid)?;
    let last = find_column(last.trim(), grid)?;
    if first > last {
        return None;
    }
    Some(first..=last)
}

/// A number from 1, a heading, or a spreadsheet's letters, as an index from 0.
fn find_column(name: &str, grid: &Grid) -> Option<usize> {
    let column = match name.parse::<usize>() {
        Ok(number) => number.checked_sub(1),
        Err(_) => column_headed(name, grid).or_else(|| column_lettered(name)),
    };
    column.filter(|&column| column < grid.width)
}

fn column_headed(name: &str, grid: &Grid) -> Option<usize> {
    let name = name.to_lowercase();

    for row in grid.rows.iter().take(ROWS_SEARCHED) {
        for (column, cell) in row.cells.iter().enumerate() {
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

fn no_such_column(item: &str, grid: &Grid) -> Error {
    let item = shortened(item, LONGEST_TEXT_SHOWN);
    let cure = format!(
        "give numbers from 1 to {}, letters or headings, as in --columns 2-6 or --columns B,D",
        grid.width
    );
    Error::refused(format!("the sheet has no column \"{item}\""), cure)
}
