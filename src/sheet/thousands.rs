//! Settling cells such as `1,149` and `9.000` by how the rest of the sheet uses the mark.

use super::cell::{Cell, TextKind};
use super::grid::Grid;
use super::numerals::COMMA_AND_POINT;

#[derive(Clone, Copy)]
enum MarkMeaning {
    Thousands,
    Decimals,
}

/// `separator` is what parted the cells, if the grid came from text that has one.
///
/// Where nothing says, `9.000` stays unsettled and is refused if it is needed.
pub(super) fn settle_thousands(grid: &mut Grid, separator: Option<u8>) {
    for mark in COMMA_AND_POINT {
        let has_doubtful_cells = grid.cells().any(|cell| is_doubtful(cell, mark));
        if has_doubtful_cells && let Some(meaning) = meaning_of(mark, grid, separator) {
            grid.respell(|cell| is_doubtful(cell, mark).then(|| beyond_doubt(cell, mark, meaning)));
        }
    }
}

fn meaning_of(mark: char, grid: &Grid, separator: Option<u8>) -> Option<MarkMeaning> {
    if grid.cells().any(|cell| has_decimals_after(cell, mark)) {
        return Some(MarkMeaning::Decimals);
    }

    // Where decimals follow a comma, spreadsheets part the cells with something else.
    if mark == ',' && separator == Some(b',') {
        return Some(MarkMeaning::Thousands);
    }

    // Counts are whole, so `1.149` is over a thousand, while `9.000` could still be nine.
    let mut doubtful = grid.cells().filter(|&cell| is_doubtful(cell, mark));
    if doubtful.any(|cell| !cell.to_string().ends_with("000")) {
        return Some(MarkMeaning::Thousands);
    }
    None
}

fn beyond_doubt(cell: Cell, mark: char, meaning: MarkMeaning) -> String {
    match meaning {
        MarkMeaning::Thousands => cell.to_string().replace(mark, ""),
        // Four digits after the mark can only be decimals.
        MarkMeaning::Decimals => format!("{cell}0"),
    }
}

fn is_doubtful(cell: Cell, mark: char) -> bool {
    match cell {
        Cell::Text(TextKind::ThousandsOrDecimal, text) => text.contains(mark),
        _ => false,
    }
}

fn has_decimals_after(cell: Cell, mark: char) -> bool {
    let Cell::Text(TextKind::Decimal, text) = cell else {
        return false;
    };
    let last_mark = text.chars().rfind(|c| COMMA_AND_POINT.contains(c));
    last_mark == Some(mark)
}
