//! Text to cells: tidying it, finding what parts the cells, and splitting it there.

mod pairs;
mod separated;
mod separator;
mod spaced;
mod tidy;

use super::cell::Cell;
use super::grid::Grid;
use super::numerals::{DIGITS_IN_A_GROUP, is_digit};
use super::thousands::settle_thousands;
use crate::error::Result;
use crate::text::plain_form;

/// The shape of a text is judged from this many lines.
const LINES_SAMPLED: usize = 200;

/// The no-break, narrow no-break and thin spaces.
const TYPESET_SPACES: [char; 3] = ['\u{a0}', '\u{202f}', '\u{2009}'];

/// Takes the text, so that no more than two copies of it are held at once.
pub(super) fn read_grid(mut tidied: String, has_names: bool) -> Result<Grid> {
    tidied = with_plain_characters(&tidied);
    tidied = tidy::tidied(&tidied);

    let declared = declared_separator(&tidied);
    let text = match declared {
        Some(_) => with_first_line_blank(&tidied),
        None => &tidied,
    };
    let separator = declared.or_else(|| separator::guess(text, has_names));

    let mut grid = if pairs::are_pairs(text) {
        pairs::read_grid(text)?
    } else if let Some(separator) = separator {
        separated::read_grid(text, separator)?
    } else {
        spaced::read_grid(text)?
    };

    settle_thousands(&mut grid, separator);
    Ok(grid)
}

/// Full-width and typeset forms become plain, but a typeset space within a number stays a
/// thousands mark.
fn with_plain_characters(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());

    for (index, c) in text.char_indices() {
        let parts_thousands = TYPESET_SPACES.contains(&c)
            && text[..index].ends_with(is_digit)
            && starts_with_group_of_digits(&text[index + c.len_utf8()..]);

        if parts_thousands {
            plain.push('\'');
        } else {
            plain.push(plain_form(c));
        }
    }
    plain
}

fn starts_with_group_of_digits(text: &str) -> bool {
    let start = text.bytes().take(DIGITS_IN_A_GROUP + 1);
    start.take_while(u8::is_ascii_digit).count() == DIGITS_IN_A_GROUP
}

/// Excel's way to name the separator is a first line such as `sep=;`.
fn declared_separator(text: &str) -> Option<u8> {
    let first_line = text.lines().next()?;
    let first_line = first_line.trim_matches(['"', ' ']).to_lowercase();

    let separator = first_line.strip_prefix("sep=")?.bytes().next();
    separator.filter(u8::is_ascii)
}

/// The line break is kept, so that line numbers stay right.
fn with_first_line_blank(text: &str) -> &str {
    match text.find('\n') {
        Some(line_end) => &text[line_end..],
        None => "",
    }
}

fn has_several_numbers<'a>(pieces: impl Iterator<Item = &'a str>) -> bool {
    let mut numbers = pieces.map(Cell::parse).filter(|cell| cell.is_numeric());
    numbers.nth(1).is_some()
}
