//! Text whose cells are parted by spaces and colons. Neighbouring words, or tally marks, stay in
//! one cell.

use super::{LINES_SAMPLED, has_several_numbers};
use crate::error::Result;
use crate::sheet::cell::{Cell, TextKind};
use crate::sheet::grid::Grid;
use crate::sheet::numerals::{has_digit, has_letter};
use crate::sheet::vocabulary::role_of;

const WIDE_GAP: &str = "  ";
/// A longer line has no headings or names of several words, and is not held in pieces.
const LONGEST_WORDED_LINE: usize = 100_000;

pub(super) fn read_grid(text: &str) -> Result<Grid> {
    let lines_above_numbers = lines_above_bare_numbers(text);

    let mut grid = Grid::default();
    for (line_number, line) in (1..).zip(text.lines().map(str::trim)) {
        let has_words_or_marks = has_letter(line) || line.contains('|');
        if has_words_or_marks && line.len() <= LONGEST_WORDED_LINE {
            let texts = split_words(line, line_number <= lines_above_numbers);
            grid.push_row(line_number, texts.iter().map(|text| Cell::parse(text)))?;
        } else {
            grid.push_row(line_number, split_at_every_space(line).map(Cell::parse))?;
        }
    }
    Ok(grid)
}

fn split_words(line: &str, is_above_numbers: bool) -> Vec<String> {
    if let Some(texts) = split_at_wide_gaps(line) {
        return texts;
    }

    let pieces: Vec<&str> = split_at_every_space(line).collect();
    let merged = |pieces: &[&str]| pieces.join(" ");

    let may_be_headings = is_above_numbers && !line.contains(':');
    if may_be_headings && pieces.chunks(2).all(is_numbered_heading) {
        // "Roll 1 Roll 2" is two headings, and "Class 8" a title.
        pieces.chunks(2).map(merged).collect()
    } else if has_digit(line) {
        pieces.chunk_by(belong_together).map(merged).collect()
    } else if let Some((label, rest)) = line.split_once(':') {
        // In "Tom H: HTTH", the first H is no toss.
        [label]
            .into_iter()
            .chain(split_at_every_space(rest))
            .map(str::to_owned)
            .collect()
    } else {
        // A line of words alone may be the headings, one for each column.
        pieces.chunks(1).map(merged).collect()
    }
}

/// How many lines come before the first that has digits and no letters; 0 if there is none such.
fn lines_above_bare_numbers(text: &str) -> usize {
    text.lines()
        .take(LINES_SAMPLED)
        .position(|line| has_digit(line) && !has_letter(line))
        .unwrap_or(0)
}

/// Wide gaps part the columns, unless colons or single spaces part numbers too.
fn split_at_wide_gaps(line: &str) -> Option<Vec<String>> {
    if !line.contains(WIDE_GAP) || line.contains(':') {
        return None;
    }

    let texts = line.split(WIDE_GAP).filter(|text| !text.trim().is_empty());
    if texts.clone().any(needs_more_splitting) {
        return None;
    }
    Some(texts.map(str::to_owned).collect())
}

fn needs_more_splitting(text: &str) -> bool {
    Cell::parse(text).is(TextKind::Garbled) || has_several_numbers(text.split(' '))
}

/// Splits at colons and equals signs too, except within a time.
fn split_at_every_space(line: &str) -> impl Iterator<Item = &str> {
    // Alone on its line, `1:9` is a sum and its count.
    let may_have_times = tokens(line).nth(1).is_some();

    tokens(line)
        .flat_map(move |token| {
            let is_time = may_have_times && Cell::parse(token).is(TextKind::Timestamp);
            let joints: &[char] = if is_time { &[] } else { &[':', '='] };
            token.split(joints)
        })
        .filter(|piece| !piece.is_empty())
}

fn tokens(line: &str) -> impl Iterator<Item = &str> {
    line.split([' ', '\t']).filter(|token| !token.is_empty())
}

fn is_numbered_heading(pieces: &[&str]) -> bool {
    match pieces {
        [word, number] => role_of(Cell::parse(word)).is_some() && Cell::parse(number).is_whole(),
        _ => false,
    }
}

/// The words of a name, the bundles of a tally, or a date and its time.
fn belong_together(piece: &&str, next: &&str) -> bool {
    let piece = Cell::parse(piece);
    let stands_alone = piece.is_numeric() || piece.is(TextKind::Dash);
    !stands_alone && piece.kind() == Cell::parse(next).kind()
}
