//! The columns that `--columns` picks.

use super::grid::Grid;
use crate::error::{Error, Result};

/// Headings are looked for in this many rows.
const ROWS_SEARCHED: usize = 20;

/// A number from 1, a heading, or a spreadsheet's letters, as an index from 0.
fn column(name: &str, grid: &Grid) -> Option<usize> {
    let by_heading = || {
        grid.rows.iter().take(ROWS_SEARCHED).find_map(|row| {
            row.cells.iter().position(|cell| {
                cell.word()
                    .is_some_and(|word| word.to_lowercase() == name.to_lowercase())
            })
        })
    };
    let by_letters = || {
        let letters = (name.len() <= 2 && name.bytes().all(|byte| byte.is_ascii_alphabetic()))
            .then(|| name.to_ascii_uppercase())?;
        letters
            .bytes()
            .fold(0, |number, letter| {
                26 * number + usize::from(letter - b'A') + 1
            })
            .checked_sub(1)
    };
    let found = name.parse::<usize>().map_or_else(
        |_| by_heading().or_else(by_letters),
        |number| number.checked_sub(1),
    );
    found.filter(|column| *column < grid.width)
}

/// For each column of the grid, whether a list such as `2-6`, `B,D` or `Red,Blue` has it.
pub(super) fn chosen(list: &str, grid: &Grid) -> Result<Vec<bool>> {
    let mut chosen = vec![false; grid.width];
    for item in list.split(',').map(str::trim) {
        let range = || {
            let (first, last) = item
                .split_once("..")
                .or_else(|| item.split_once(['-', ':']))?;
            Some(column(first.trim(), grid)?..=column(last.trim(), grid)?)
                .filter(|range| !range.is_empty())
        };
        let Some(range) = column(item, grid).map(|only| only..=only).or_else(range) else {
            let cure = format!(
                "give numbers from 1 to {}, letters or headings, as in --columns 2-6 or --columns B,D",
                grid.width
            );
            return Err(Error::refused(
                format!(
                    "the sheet has no column \"{}\"",
                    crate::text::shortened(item, 40)
                ),
                cure,
            ));
        };
        chosen[range].fill(true);
    }
    Ok(chosen)
}
