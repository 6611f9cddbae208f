//! Guessing which character parts the cells.

use super::{LINES_SAMPLED, has_several_numbers};
use crate::sheet::cell::{Cell, TextKind};
use crate::sheet::numerals::has_digit;

/// In order of preference.
const SEPARATORS: [u8; 4] = [b'\t', b';', b',', b'|'];

/// The first separator that parts over half as many lines as the commonest does. `None` means that
/// spaces or colons part the cells.
pub(super) fn guess(text: &str) -> Option<u8> {
    let sample: Vec<String> = text
        .lines()
        .filter(|line| has_digit(line))
        .take(LINES_SAMPLED)
        .map(outside_quotes)
        .collect();

    let mut most_lines = lines_parted_by_spaces(&sample);
    for separator in SEPARATORS {
        most_lines = most_lines.max(lines_parted_by(separator, &sample));
    }

    SEPARATORS
        .into_iter()
        .find(|&separator| 2 * lines_parted_by(separator, &sample) > most_lines)
}

fn outside_quotes(line: &str) -> String {
    // The pieces between quotation marks are outside and inside by turns.
    line.trim_matches(' ').split('"').step_by(2).collect()
}

fn lines_parted_by_spaces(sample: &[String]) -> usize {
    sample
        .iter()
        .filter(|line| has_several_numbers(line.split([' ', ':'])))
        .count()
}

fn lines_parted_by(separator: u8, sample: &[String]) -> usize {
    sample
        .iter()
        .filter(|line| is_parted_by(separator, line))
        .count()
}

fn is_parted_by(separator: u8, line: &str) -> bool {
    if !line.contains(char::from(separator)) {
        return false;
    }

    match separator {
        // Bars side by side are tally marks.
        b'|' => !line.contains("||"),
        b',' => !is_label_and_thousands(line),
        _ => true,
    }
}

/// In `Sixes: 1,149` the comma belongs to the number.
fn is_label_and_thousands(line: &str) -> bool {
    let Some((_label, value)) = line.split_once(": ") else {
        return false;
    };
    Cell::parse(value).is(TextKind::ThousandsOrDecimal)
}
