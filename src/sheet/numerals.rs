//! The ways in which people write numbers, tally marks, dates and times.

use super::cell::{Cell, TextKind};

/// Each of these parts the decimals in some countries, and the thousands in others.
pub(super) const COMMA_AND_POINT: [char; 2] = [',', '.'];
const THOUSANDS_MARKS: [char; 5] = [' ', '\'', '’', ',', '.'];
pub(super) const DIGITS_IN_A_GROUP: usize = 3;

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
pub(super) fn parse_number(text: &str) -> Option<Cell> {
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);

    if could_be_thousands_or_decimals(unsigned) {
        return Some(Cell::Text(TextKind::ThousandsOrDecimal, text.into()));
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
            return Some(decimal(text));
        }
    }

    if is_fraction(unsigned) || is_percentage(unsigned) {
        return Some(decimal(text));
    }

    // What is left is written like `.5` or `1.149E+03`.
    match Cell::from_float(parse_float(text)?) {
        Cell::Whole(number) => Some(Cell::Whole(number)),
        _ => Some(decimal(text)),
    }
}

/// The number with these `digits` and the sign of `text`, unless it is too long to hold.
fn whole_number(text: &str, digits: &str) -> Cell {
    match digits.parse::<i64>() {
        Ok(size) if text.starts_with('-') => Cell::Whole(-size),
        Ok(size) => Cell::Whole(size),
        Err(_) => Cell::Text(TextKind::Garbled, text.into()),
    }
}

fn decimal(text: &str) -> Cell {
    Cell::Text(TextKind::Decimal, text.into())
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
        .any(|mark| numbers_parted_by(text, mark) >= NUMBERS_IN_A_DATE)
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
