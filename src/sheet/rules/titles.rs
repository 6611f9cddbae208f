//! The rows of a table that are titles, headings and remarks.

use super::block::{Block, NEAR_THE_EDGE};
use crate::sheet::cell::Cell;
use crate::sheet::numerals::is_digit;
use crate::sheet::vocabulary::{Role, named_sum, plain_role, role_of};

/// A word of up to this many characters could be a mistyped roll.
const LONGEST_SLIP: usize = 2;

/// The rows of a table from its headings on.
pub(super) fn without_titles<'a>(rows: &Block<'a>) -> Option<Block<'a>> {
    let model = model_row(rows)?;
    let is_labelled_number = |row| {
        let label = rows.first_cell(row);
        plain_role(label) == Some(Role::Label)
            && rows.cells(row).count() == 2
            && label != rows.first_cell(model)
    };
    let is_data = |&row: &usize| {
        rows.has_numbers(row) && !is_sentence(rows, row, model) && !is_labelled_number(row)
    };
    let first_data = rows.lines.iter().find(is_data)?;

    // The headings are words, about as wide as the data. Of several such rows, a known word decides.
    let width = |row| rows.cells(row).count();
    let could_be_headings =
        |&row: &usize| row < first_data && !rows.has_numbers(row) && 2 * width(row) > width(model);
    let above = rows.first_lines().filter(could_be_headings);
    let nearest = above.clone().last();
    let is_known = |&row: &usize| {
        Some(width(row)) == nearest.map(width) && rows.cells(row).any(|it| plain_role(it).is_some())
    };

    let start = above
        .filter(is_known)
        .last()
        .or(nearest)
        .unwrap_or(first_data);
    Some(rows.without(&(0..start).collect()))
}

/// Without the row of headings, and the remarks. Among the rolls, a word is a mistake unless it is a
/// phrase on a row of its own.
pub(super) fn rows_of_rolls<'a>(rows: &Block<'a>) -> Option<Block<'a>> {
    let (top, model) = (rows.lines.first()?, model_row(rows)?);
    let is_data = |&row: &usize| rows.has_numbers(row) && !is_sentence(rows, row, model);
    let last_data = rows.lines.iter().rfind(is_data)?;

    let is_phrase = |row| {
        let text = rows.first_cell(row).word().unwrap_or("");
        text.contains([' ', '#']) && !text.starts_with(is_digit) && rows.cells(row).nth(1).is_none()
    };
    Some(rows.without(&rows.lines_where(|row| {
        row == top && !rows.has_numbers(row)
            || is_phrase(row)
            || row > last_data && is_sentence(rows, row, model)
    })))
}

/// A row that surely holds data: of those in the middle, one with the most numbers for its words.
fn model_row(rows: &Block) -> Option<usize> {
    let with_numbers = rows.lines_where(|row| rows.has_numbers(row));
    let middle = with_numbers
        .iter()
        .skip(with_numbers.len().saturating_sub(1) as usize / 2);

    let words = |row| rows.count(row, Cell::is_word) as isize;
    let numbers = |row| rows.count(row, Cell::is_numeric) as isize;
    middle
        .take(NEAR_THE_EDGE)
        .min_by_key(|&row| words(row) - numbers(row))
}

/// Whether a row has as many words as numbers, and has one where the model row has a number or
/// nothing. So "Warm-up of, 10, rolls" is a sentence, and "Ada, 3, fell off" is not.
fn is_sentence(rows: &Block, row: usize, model: usize) -> bool {
    let label = rows.first_cell(row);
    let is_of_the_table = plain_role(label) == Some(Role::Total) || named_sum(label).is_some();
    if is_of_the_table || rows.count(row, Cell::is_word) < rows.count(row, Cell::is_numeric) {
        return false;
    }

    // After a name or a roll, a word in the place of a roll is a mistake.
    let may_be_data = !label.is_word() || rows.first_cell(model).is_word();
    rows.places.iter().take(NEAR_THE_EDGE).any(|column| {
        let (cell, in_model) = (rows.cell(row, column), rows.cell(model, column));

        let is_long = cell
            .word()
            .is_some_and(|word| word.chars().count() > LONGEST_SLIP);
        let is_about_dice = role_of(cell).is_some() && !in_model.is_word();
        is_long && (is_about_dice || in_model.is_numeric() && !may_be_data)
    })
}
