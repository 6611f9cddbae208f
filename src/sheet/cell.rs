//! What one cell holds.

use std::fmt;

use crate::text::{plain_form, shortened};

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Cell {
    #[default]
    Empty,
    Whole(i64),
    Other(Kind, Box<str>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A fraction, a percentage or a number with decimals.
    Decimal,
    /// `1,149` or `9.000`: the rest of the sheet has to say what the mark means.
    ThousandsOrDecimal,
    /// Tally marks.
    Marks,
    /// A date or a time.
    Stamp,
    /// Digits that make no number, such as `3?` or `4 5`.
    Garbled,
    Word,
}

fn all_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The digits of `1,234,567`, if `mark` parts them in threes.
fn ungrouped(text: &str, mark: char) -> Option<String> {
    let (first, rest) = text.split_once(mark)?;
    let fits = all_digits(first) && first.len() <= 3 && !first.starts_with('0');
    (fits
        && rest
            .split(mark)
            .all(|group| group.len() == 3 && all_digits(group)))
    .then(|| text.replace(mark, ""))
}

fn is_stamp(text: &str) -> bool {
    let parts = |mark: char| {
        text.split([' ', 'T']).any(|piece| {
            piece.split(mark).filter(|part| all_digits(part)).count()
                >= if mark == ':' { 2 } else { 3 }
        })
    };
    text.starts_with(|c: char| c.is_ascii_digit()) && ['/', '-', '.', ':'].into_iter().any(parts)
}

/// How many rolls some tally marks stand for. A stroke across four others is the fifth.
pub(super) fn marks_value(text: &str) -> Option<i64> {
    let value = |c| match c {
        '|' | '/' | '\\' | 'I' | 'l' | '丨' | '𝍷' => Some(1),
        '卌' | '正' | '𝍸' => Some(5),
        ' ' => Some(0),
        _ => None,
    };
    text.chars().map(value).sum()
}

impl Cell {
    pub fn of_float(number: f64) -> Self {
        if number.fract() == 0.0 && number.abs() < 1e18 {
            Self::Whole(number as i64)
        } else {
            Self::Other(Kind::Decimal, number.to_string().into())
        }
    }

    pub fn parse(typed: &str) -> Self {
        if let Ok(number) = typed.parse::<i64>() {
            return Self::Whole(number);
        }
        let plain: String = typed.chars().map(plain_form).collect();
        // Spreadsheets mark a number that is stored as text as '9 or ="9".
        let text = plain
            .trim()
            .trim_start_matches("=\"")
            .trim_matches(['"', '\'', '“', '”', '‘', '’'])
            .trim();
        if text.is_empty() {
            return Self::Empty;
        }
        let kind = match Self::number(text) {
            Some(Ok(number)) => return Self::Whole(number),
            Some(Err(kind)) => kind,
            None if marks_value(text).is_some() => Kind::Marks,
            None if is_stamp(text) => Kind::Stamp,
            None if text.contains(|c: char| c.is_ascii_digit())
                && !text.contains(char::is_alphabetic) =>
            {
                Kind::Garbled
            }
            None => Kind::Word,
        };
        Self::Other(kind, text.into())
    }

    /// The whole number that `text` spells, or else the kind of number that it is.
    fn number(text: &str) -> Option<Result<i64, Kind>> {
        let size = text.strip_prefix(['-', '+']).unwrap_or(text);
        let whole = |digits: &str| {
            digits
                .parse::<i64>()
                .map(|size| if text.starts_with('-') { -size } else { size })
                .map_err(|_| Kind::Garbled)
        };
        let digits = |text: &str| {
            let marks = [' ', '\'', '’', ',', '.'];
            all_digits(text)
                .then(|| text.to_owned())
                .or_else(|| marks.into_iter().find_map(|mark| ungrouped(text, mark)))
        };
        if size.matches([',', '.']).count() == 1
            && [',', '.']
                .into_iter()
                .any(|mark| ungrouped(size, mark).is_some())
        {
            return Some(Err(Kind::ThousandsOrDecimal));
        }
        if let Some(digits) = digits(size) {
            return Some(whole(&digits));
        }
        if let Some((before, after)) = size.rsplit_once([',', '.'])
            && let Some(digits) = digits(before)
            && !is_stamp(text)
        {
            if after.bytes().all(|digit| digit == b'0') {
                return Some(whole(&digits));
            }
            if all_digits(after) {
                return Some(Err(Kind::Decimal));
            }
        }
        let float = |text: &str| {
            text.trim()
                .replace(',', ".")
                .parse::<f64>()
                .ok()
                .filter(|number| number.is_finite())
        };
        let fraction = size
            .split_once('/')
            .is_some_and(|(above, below)| all_digits(above) && all_digits(below));
        if fraction || size.strip_suffix('%').and_then(float).is_some() {
            return Some(Err(Kind::Decimal));
        }
        float(text).map(|number| Self::of_float(number).whole().ok_or(Kind::Decimal))
    }

    pub fn whole(&self) -> Option<i64> {
        if let Self::Whole(number) = self {
            Some(*number)
        } else {
            None
        }
    }

    pub fn kind(&self) -> Option<Kind> {
        if let Self::Other(kind, _) = self {
            Some(*kind)
        } else {
            None
        }
    }

    /// Text that could be a heading or a name.
    pub fn word(&self) -> Option<&str> {
        match self {
            Self::Other(Kind::Word, text) => Some(text),
            _ => None,
        }
    }

    pub fn is_filled(&self) -> bool {
        *self != Self::Empty
    }

    /// Whether it was meant as a number, readable or not.
    pub fn is_numeric(&self) -> bool {
        self.is_filled() && !matches!(self.kind(), Some(Kind::Word | Kind::Stamp | Kind::Marks))
    }

    /// Why this cell is not the whole number that was needed.
    pub fn complaint(&self) -> String {
        match self.kind() {
            Some(Kind::ThousandsOrDecimal) => {
                format!("\"{self}\" could have thousands or decimals")
            }
            _ => format!("\"{self}\" is not a whole number"),
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => Ok(()),
            Self::Whole(number) => number.fmt(f),
            Self::Other(_, text) => shortened(text, 40).fmt(f),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_numbers_as_people_write_them() {
        for text in [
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
            "１１４９",
            "1.149E+03",
        ] {
            assert_eq!(Cell::parse(text), Cell::Whole(1149), "{text}");
        }
    }

    #[test]
    fn everything_else_keeps_its_kind() {
        use Kind::*;
        let cases = [
            ("0.15", Decimal),
            ("15%", Decimal),
            ("1/6", Decimal),
            ("1,149", ThousandsOrDecimal),
            ("||||/ |", Marks),
            ("3.2.2026", Stamp),
            ("09:10", Stamp),
            ("4 5", Garbled),
            ("NaN", Word),
        ];
        for (text, kind) in cases {
            assert_eq!(Cell::parse(text).kind(), Some(kind), "{text}");
        }
    }
}
