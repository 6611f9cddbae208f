//! Text whose cells are parted by spaces and colons. Neighbouring words, or tally marks, stay in
//! one cell.

use super::{LINES_SAMPLED, has_several_numbers};
use crate::error::Result;
use crate::sheet::cell::{Cell, TextKind};
use crate::sheet::grid::{Grid, MAX_CELLS};
use crate::sheet::numerals::{has_digit, has_letter};
use crate::sheet::vocabulary::role_of;
use crate::text::joined;

const WIDE_GAP: &str = "  ";

pub(super) fn read_grid(text: &str) -> Result<Grid> {
    let lines_above_numbers = lines_above_bare_numbers(text);

    let mut grid = Grid::default();
    for (line_number, line) in (1..).zip(text.lines().map(str::trim)) {
        let has_words_or_marks = has_letter(line) || line.contains('|');
        if !has_words_or_marks {
            grid.push_row(line_number, split_at_every_space(line))?;
            continue;
        }

        if let Some(cells) = split_at_wide_gaps(line) {
            grid.push_row(line_number, cells)?;
            continue;
        }

        let pieces: Vec<Cell> = split_at_every_space(line).take(MAX_CELLS + 1).collect();
        let may_be_headings = line_number <= lines_above_numbers && !line.contains(':');

        if may_be_headings && pieces.chunks(2).all(is_numbered_heading) {
            // "Roll 1 Roll 2" is two headings, and "Class 8" a title.
            grid.push_row(line_number, pieces.chunks(2).map(merged))?;
        } else if has_digit(line) {
            grid.push_row(line_number, pieces.chunk_by(belong_together).map(merged))?;
        } else {
            // A line of words alone may be the headings, one for each column.
            grid.push_row(line_number, pieces)?;
        }
    }
    Ok(grid)
}

/// How many lines come before the first that has digits and no letters; 0 if there is none such.
fn lines_above_bare_numbers(text: &str) -> usize {
    text.lines()
        .take(LINES_SAMPLED)
        .position(|line| has_digit(line) && !has_letter(line))
        .unwrap_or(0)
}

/// Wide gaps part the columns, unless colons or single spaces part numbers too.
fn split_at_wide_gaps(line: &str) -> Option<Vec<Cell>> {
    if !line.contains(WIDE_GAP) || line.contains(':') {
        return None;
    }

    let cells: Vec<Cell> = line
        .split(WIDE_GAP)
        .map(Cell::parse)
        .filter(Cell::is_filled)
        .collect();
    if cells.iter().any(needs_more_splitting) {
        return None;
    }
    Some(cells)
}

fn needs_more_splitting(cell: &Cell) -> bool {
    cell.is(TextKind::Garbled) || has_several_numbers(cell.to_string().split(' '))
}

/// Splits at colons and equals signs too, except within a time.
fn split_at_every_space(line: &str) -> impl Iterator<Item = Cell> {
    // Alone on its line, `1:9` is a sum and its count.
    let may_have_times = tokens(line).nth(1).is_some();

    tokens(line)
        .flat_map(move |token| {
            let is_time = may_have_times && Cell::parse(token).is(TextKind::Timestamp);
            let joints: &[char] = if is_time { &[] } else { &[':', '='] };
            token.split(joints)
        })
        .filter(|piece| !piece.is_empty())
        .map(Cell::parse)
}

fn tokens(line: &str) -> impl Iterator<Item = &str> {
    line.split([' ', '\t']).filter(|token| !token.is_empty())
}

fn is_numbered_heading(pieces: &[Cell]) -> bool {
    match pieces {
        [word, Cell::Whole(_)] => role_of(word).is_some(),
        _ => false,
    }
}

/// The words of a name, the bundles of a tally, or a date and its time.
fn belong_together(piece: &Cell, next: &Cell) -> bool {
    !piece.is_numeric() && piece.kind() == next.kind()
}

fn merged(pieces: &[Cell]) -> Cell {
    match pieces {
        [only] => only.clone(),
        _ => Cell::parse(&joined(pieces, " ")),
    }
}
