//! Guessing which character parts the cells.

use super::{LINES_SAMPLED, has_several_numbers};
use crate::sheet::cell::{Cell, TextKind};
use crate::sheet::numerals::{has_digit, has_letter};

/// In order of preference.
const SEPARATORS: [u8; 4] = [b'\t', b';', b',', b'|'];
/// The headings are looked for in this many lines.
const MOST_TITLES: usize = 5;

/// The first separator that parts over half as many lines as the commonest does. `None` means that
/// spaces or colons part the cells.
pub(super) fn guess(text: &str, has_names: bool) -> Option<u8> {
    let sample: Vec<String> = text
        .lines()
        .filter(|line| has_digit(line) || has_names && has_letter(line))
        .take(LINES_SAMPLED)
        .map(outside_quotes)
        .collect();

    // One column of lists has nothing outside its quotation marks.
    if sample.len() > 1 && sample.iter().skip(1).all(String::is_empty) {
        return Some(b',');
    }

    let mut most_lines = lines_parted_by_spaces(&sample);
    for separator in SEPARATORS {
        most_lines = most_lines.max(lines_parted_by(separator, &sample));
    }

    let mut likely = SEPARATORS
        .into_iter()
        .filter(|&it| 2 * lines_parted_by(it, &sample) > most_lines);

    // In `Ada,3; 4; 5` only the headings show which parts the cells, and which a list in one.
    let top = text.lines().take(MOST_TITLES);
    let headings = top
        .filter(|line| has_letter(line) && !has_digit(line))
        .last()
        .unwrap_or("");
    let parts_headings = |&separator: &u8| headings.contains(char::from(separator));
    likely.clone().find(parts_headings).or(likely.next())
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
