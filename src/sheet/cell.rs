//! What one cell holds.

use std::fmt;

use super::numerals::{count_tally_marks, has_digit, has_letter, is_timestamp, parse_number};
use crate::text::shortened;

/// Characters of a user's text that a message repeats.
pub(super) const LONGEST_TEXT_SHOWN: usize = 40;
const QUOTATION_MARKS: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Cell<'a> {
    Empty,
    Whole(i64),
    /// Anything else, as it was written.
    Text(TextKind, &'a str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TextKind {
    /// A fraction, a percentage or a number with decimals.
    Decimal,
    /// `1,149` or `9.000`: the rest of the sheet has to say what the mark means.
    ThousandsOrDecimal,
    TallyMarks,
    /// A date or a time.
    Timestamp,
    /// Digits that make no number, such as `3?` or `4 5`.
    Garbled,
    /// Nothing, or a count of 0.
    Dash,
    /// What a formula that failed leaves, such as `#REF!`.
    ErrorValue,
    Word,
}

impl<'a> Cell<'a> {
    /// Full-width and typeset characters must have been made plain.
    pub fn parse(typed: &'a str) -> Self {
        // Nearly every cell is plain digits, which need no tidying.
        if let Ok(number) = typed.parse::<i64>() {
            return Self::Whole(number);
        }

        let text = unquoted(typed);
        if text.is_empty() {
            return Self::Empty;
        }
        parse_number(text).unwrap_or_else(|| Self::Text(kind_of_non_number(text), text))
    }

    pub fn whole(self) -> Option<i64> {
        match self {
            Self::Whole(number) => Some(number),
            _ => None,
        }
    }

    /// Text that could be a heading or a name.
    pub fn word(self) -> Option<&'a str> {
        match self {
            Self::Text(TextKind::Word, text) => Some(text),
            _ => None,
        }
    }

    pub fn kind(self) -> Option<TextKind> {
        match self {
            Self::Text(kind, _) => Some(kind),
            _ => None,
        }
    }

    pub fn is(self, kind: TextKind) -> bool {
        self.kind() == Some(kind)
    }

    pub fn is_filled(self) -> bool {
        self != Self::Empty
    }

    pub fn is_blank(self) -> bool {
        !self.is_filled() || self.is(TextKind::Dash)
    }

    pub fn is_whole(self) -> bool {
        self.whole().is_some()
    }

    pub fn is_marks(self) -> bool {
        self.is(TextKind::TallyMarks)
    }

    pub fn is_word(self) -> bool {
        self.is(TextKind::Word)
    }

    /// Whether it was meant as a number, readable or not.
    pub fn is_numeric(self) -> bool {
        match self {
            Self::Empty => false,
            Self::Whole(_) => true,
            Self::Text(kind, _) => matches!(
                kind,
                TextKind::Decimal | TextKind::ThousandsOrDecimal | TextKind::Garbled
            ),
        }
    }

    /// Whether it could say how often something came up.
    pub fn is_countable(self) -> bool {
        self.is_numeric() || self.is_marks()
    }

    pub fn why_not_whole(self) -> String {
        if self.is(TextKind::ThousandsOrDecimal) {
            format!("\"{self}\" could have thousands or decimals")
        } else {
            format!("\"{self}\" is not a whole number")
        }
    }
}

impl fmt::Display for Cell<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => Ok(()),
            Self::Whole(number) => number.fmt(f),
            Self::Text(_, text) => shortened(text, LONGEST_TEXT_SHOWN).fmt(f),
        }
    }
}

/// Spreadsheets write a number that is stored as text as `'9` or `="9"`.
fn unquoted(text: &str) -> &str {
    let text = text.trim().trim_start_matches("=\"");
    text.trim_matches(QUOTATION_MARKS).trim()
}

fn kind_of_non_number(text: &str) -> TextKind {
    if text.chars().all(|c| c == '-') {
        TextKind::Dash
    } else if is_error_value(text) {
        TextKind::ErrorValue
    } else if count_tally_marks(text).is_some() {
        TextKind::TallyMarks
    } else if is_timestamp(text) {
        TextKind::Timestamp
    } else if has_digit(text) && !has_letter(text) {
        TextKind::Garbled
    } else {
        TextKind::Word
    }
}

/// Spreadsheets translate these, but keep their form. A row of `#` is a number that did not fit.
fn is_error_value(text: &str) -> bool {
    let Some(name) = text.strip_prefix('#') else {
        return text.starts_with("Err:5");
    };
    let is_in_capitals = !name.contains(char::is_lowercase);
    let is_a_word = name
        .chars()
        .take_while(|c| c.is_alphabetic() || "/¡¿".contains(*c))
        .count()
        > 1;
    is_in_capitals
        && (is_a_word && name != "ID" && name != "NO"
            || name.starts_with("##") && !has_letter(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_numbers_as_people_write_them() {
        let spellings = [
            "1149",
            " 1149 ",
            "'1149",
            "=\"1149\"",
            "1149.0",
            "1149,00",
            "1 149",
            "1'149",
            "1,149.00",
            "1.149,0",
            "1.149E+03",
            "1149.0000000000002",
            "1148,9999999999998",
        ];
        for text in spellings {
            assert_eq!(Cell::parse(text), Cell::Whole(1149), "{text}");
        }
    }

    #[test]
    fn everything_else_keeps_its_kind() {
        let cases = [
            ("0.15", TextKind::Decimal),
            ("15%", TextKind::Decimal),
            ("1/6", TextKind::Decimal),
            ("1,149", TextKind::ThousandsOrDecimal),
            ("||||/ |", TextKind::TallyMarks),
            ("3.2.2026", TextKind::Timestamp),
            ("09:10", TextKind::Timestamp),
            ("4 5", TextKind::Garbled),
            ("6-4-5-5", TextKind::Garbled),
            ("-", TextKind::Dash),
            ("#DIV/0!", TextKind::ErrorValue),
            ("#N/A", TextKind::ErrorValue),
            ("#BEZUG!", TextKind::ErrorValue),
            ("#YOK", TextKind::ErrorValue),
            ("#####", TextKind::ErrorValue),
            ("# of sixes", TextKind::Word),
            ("NaN", TextKind::Word),
        ];
        for (text, kind) in cases {
            assert_eq!(Cell::parse(text).kind(), Some(kind), "{text}");
        }
    }
}
