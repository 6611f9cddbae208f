//! The ways in which people write numbers, tally marks, dates and times.

use super::cell::{Cell, TextKind};
use crate::text::grouped;

/// Each of these parts the decimals in some countries, and the thousands in others.
pub(super) const COMMA_AND_POINT: [char; 2] = [',', '.'];
const THOUSANDS_MARKS: [char; 5] = [' ', '\'', '’', ',', '.'];
pub(super) const DIGITS_IN_A_GROUP: usize = 3;
/// A whole float below this fits in an `i64`.
const WHOLE_FLOAT_LIMIT: f64 = 1e18;
/// The share by which floats may miss.
const ROUNDING: f64 = 1e-13;
/// In one cell. With the limit on cells, no total can then overflow.
const MAX_COUNT: i64 = 1_000_000_000_000;

const DATE_MARKS: [char; 3] = ['/', '-', '.'];
const NUMBERS_IN_A_DATE: usize = 3;
const NUMBERS_IN_A_TIME: usize = 2;

pub(super) fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}

pub(super) fn has_digit(text: &str) -> bool {
    text.contains(is_digit)
}

pub(super) fn has_letter(text: &str) -> bool {
    text.contains(char::is_alphabetic)
}

fn is_all_digits(text: &str) -> bool {
    !text.is_empty() && text.chars().all(is_digit)
}

/// The cell for `text`, if it spells a number of any kind.
pub(super) fn parse_number(text: &str) -> Option<Cell<'_>> {
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);

    if could_be_thousands_or_decimals(unsigned) {
        return Some(Cell::Text(TextKind::ThousandsOrDecimal, text));
    }
    if let Some(digits) = ungrouped_digits(unsigned) {
        return Some(whole_number(text, &digits));
    }

    if let Some((whole_part, decimals)) = unsigned.rsplit_once(COMMA_AND_POINT)
        && let Some(digits) = ungrouped_digits(whole_part)
        && !is_timestamp(text)
    {
        if decimals.chars().all(|digit| digit == '0') {
            return Some(whole_number(text, &digits));
        }
        if is_all_digits(decimals) {
            return Some(float_cell(text, parse_float(text).unwrap_or(0.5)));
        }
    }

    if is_fraction(unsigned) || is_percentage(unsigned) {
        return Some(decimal(text));
    }

    // What is left is written like `.5` or `1.149E+03`.
    Some(float_cell(text, parse_float(text)?))
}

/// A formula can miss a whole number in the last of its digits.
pub(super) fn float_cell(text: &str, number: f64) -> Cell<'_> {
    let is_whole =
        (number - number.round()).abs() <= (ROUNDING * number.abs()).clamp(ROUNDING, 1e-6);
    match is_whole && number.abs() < WHOLE_FLOAT_LIMIT {
        true => Cell::Whole(number.round() as i64),
        false => decimal(text),
    }
}

/// The number with these `digits` and the sign of `text`, unless it is too long to hold.
fn whole_number<'a>(text: &'a str, digits: &str) -> Cell<'a> {
    match digits.parse::<i64>() {
        Ok(size) if text.starts_with('-') => Cell::Whole(-size),
        Ok(size) => Cell::Whole(size),
        Err(_) => Cell::Text(TextKind::Garbled, text),
    }
}

fn decimal(text: &str) -> Cell<'_> {
    Cell::Text(TextKind::Decimal, text)
}

/// A single comma or point with three digits after it.
fn could_be_thousands_or_decimals(text: &str) -> bool {
    let has_one_mark = text.matches(COMMA_AND_POINT).count() == 1;
    has_one_mark && (is_grouped_by(text, ',') || is_grouped_by(text, '.'))
}

/// The digits of `1234567` or of `1,234,567`.
fn ungrouped_digits(text: &str) -> Option<String> {
    if is_all_digits(text) {
        return Some(text.to_owned());
    }

    let mark = THOUSANDS_MARKS
        .into_iter()
        .find(|&mark| is_grouped_by(text, mark))?;
    Some(text.replace(mark, ""))
}

/// Whether `mark` parts the digits in threes.
fn is_grouped_by(text: &str, mark: char) -> bool {
    let Some((first, rest)) = text.split_once(mark) else {
        return false;
    };

    let starts_well =
        is_all_digits(first) && first.len() <= DIGITS_IN_A_GROUP && !first.starts_with('0');
    starts_well && rest.split(mark).all(is_full_group)
}

fn is_full_group(group: &str) -> bool {
    group.len() == DIGITS_IN_A_GROUP && is_all_digits(group)
}

fn is_fraction(text: &str) -> bool {
    let Some((numerator, denominator)) = text.split_once('/') else {
        return false;
    };
    is_all_digits(numerator) && is_all_digits(denominator)
}

fn is_percentage(text: &str) -> bool {
    text.strip_suffix('%').and_then(parse_float).is_some()
}

/// Rust would read "NaN" and "inf" as floats, but here they are words.
fn parse_float(text: &str) -> Option<f64> {
    let with_point = text.trim().replace(',', ".");
    let number = with_point.parse::<f64>().ok();
    number.filter(|number| number.is_finite())
}

/// `3.2.2026`, `09:10` or `2026-02-03T09:10`.
pub(super) fn is_timestamp(text: &str) -> bool {
    if !text.starts_with(is_digit) {
        return false;
    }
    text.split([' ', 'T'])
        .any(|piece| is_date(piece) || is_time(piece))
}

fn is_date(text: &str) -> bool {
    DATE_MARKS
        .into_iter()
        .any(|mark| numbers_parted_by(text, mark) == NUMBERS_IN_A_DATE)
}

fn is_time(text: &str) -> bool {
    numbers_parted_by(text, ':') >= NUMBERS_IN_A_TIME
}

fn numbers_parted_by(text: &str, mark: char) -> usize {
    text.split(mark).filter(|part| is_all_digits(part)).count()
}

/// How many rolls `text` stands for, if it is tally marks. A stroke across four is the fifth.
pub(super) fn count_tally_marks(text: &str) -> Option<u64> {
    let mut rolls = 0;
    for mark in text.chars() {
        match mark {
            '|' | '/' | '\\' | 'I' | 'l' | '丨' | '𝍷' => rolls += 1,
            '卌' | '正' | '𝍸' => rolls += 5,
            ' ' => {}
            _ => return None,
        }
    }
    Some(rolls)
}

/// The numbers of `6, 4, 5` or `6-4-5`.
pub(super) fn list_in(cell: Cell) -> Option<Vec<i64>> {
    let Cell::Text(TextKind::Garbled | TextKind::Decimal, text) = cell else {
        return None;
    };

    // Beside other separators, a hyphen is a minus.
    let has_separators = text.contains([',', ';', ' ']);
    let is_separator = |c: char| ",; ()[]+/".contains(c) || c == '-' && !has_separators;
    let pieces = text.split(is_separator).filter(|piece| !piece.is_empty());

    let numbers: Option<Vec<i64>> = pieces.map(|piece| piece.parse().ok()).collect();
    numbers.filter(|numbers| numbers.len() > 1)
}

/// The digits of a cell that holds nothing else, however many they are.
pub(super) fn digits_in(cell: Cell) -> Option<Vec<i64>> {
    let text = match cell {
        Cell::Whole(number) => number.to_string(),
        Cell::Text(TextKind::Garbled, text) => text.replace(' ', ""),
        _ => return None,
    };
    text.chars()
        .map(|c| c.to_digit(10).map(i64::from))
        .collect()
}

/// The cell as a count, or why it cannot be one.
pub(super) fn count_in(cell: Cell) -> Result<u64, String> {
    match cell {
        _ if cell.is_blank() => Ok(0),
        Cell::Whole(count @ 0..=MAX_COUNT) => Ok(count as u64),
        Cell::Whole(number @ ..0) => Err(format!("{number} cannot be a count")),
        Cell::Whole(count) => Err(format!(
            "{count} passes the limit of {} rolls",
            grouped(MAX_COUNT)
        )),
        Cell::Text(TextKind::TallyMarks, marks) if has_unfinished_bundle(marks) => Err(format!(
            "in \"{cell}\" a bundle of four strokes could mean five"
        )),
        Cell::Text(TextKind::TallyMarks, marks) => Ok(count_tally_marks(marks).unwrap_or(0)),
        _ => Err(cell.why_not_whole()),
    }
}

/// `111` as a count of three.
pub(super) fn strokes_in(cell: Cell) -> Result<u64, String> {
    match digits_in(cell) {
        _ if count_in(cell) == Ok(0) => Ok(0),
        Some(digits) if digits.iter().all(|&digit| digit == 1) => Ok(digits.len() as u64),
        _ => Err(format!("\"{cell}\" is not a row of ones")),
    }
}

/// The fifth stroke of a bundle goes across the others, and is easily left out in typing.
fn has_unfinished_bundle(marks: &str) -> bool {
    let mut earlier_bundles = marks.rsplit(' ').skip(1);
    earlier_bundles.any(|bundle| count_tally_marks(bundle) == Some(4))
}
