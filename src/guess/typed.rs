//! Guesses as people type them. A chance can be `1/6`, `17%`, `0.17` or `1 in 6`.

use std::str::FromStr;

use crate::error::{Error, Result};
use crate::text::{NUMBER_WORDS, joined, plain_form, shortened};

const EXAMPLES: &str = "type it like 1/6, 17%, 0.17 or 1 in 6";
const LONGEST_TEXT: usize = 20;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct GuessedChance {
    /// As it was typed.
    pub text: String,
    pub value: f64,
}

impl FromStr for GuessedChance {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        let text = tidied(typed);
        let value = value_of(&text)?;
        if !(0.0..=1.0).contains(&value) {
            return Err(too_large(&text));
        }
        let text = shortened(&text, LONGEST_TEXT);
        Ok(Self { text, value })
    }
}

/// In figures or as a word.
pub(crate) fn whole_number(typed: &str) -> Option<i64> {
    let text = tidied(typed);
    let as_written = || number(&text).ok().filter(|it| it.fract() == 0.0);
    text.parse().ok().or_else(|| Some(as_written()? as i64))
}

fn tidied(typed: &str) -> String {
    let plain: String = typed.chars().map(plain_form).collect();
    joined(plain.to_lowercase().split_whitespace(), " ")
}

fn value_of(text: &str) -> Result<f64> {
    for sign in ["%", "percent", "per cent"] {
        if let Some(percent) = text.strip_suffix(sign) {
            return Ok(number(percent)? / 100.0);
        }
    }

    for sign in ["/", "in", "out of"] {
        // The "in" of "nine" divides nothing.
        let places = text.match_indices(sign).map(|(at, _)| at);
        for (part, whole) in places.map(|at| (&text[..at], &text[at + sign.len()..])) {
            if let (Ok(part), Ok(whole)) = (number(part), number(whole)) {
                return divided(part, whole);
            }
        }
    }

    if text.contains(':') || text.contains(" to ") {
        return Err(Error::refused(
            "odds can be read in two ways",
            "type the chance itself: odds of 1 to 5 are a chance of 1/6",
        ));
    }
    number(text)
}

fn divided(part: f64, whole: f64) -> Result<f64> {
    if whole == 0.0 {
        return Err(Error::refused("nothing can be out of 0", EXAMPLES));
    }
    Ok(part / whole)
}

/// With a decimal point or a decimal comma, with commas between thousands, or as a word.
fn number(text: &str) -> Result<f64> {
    let text = text.trim();
    if let Some(number) = NUMBER_WORDS.iter().position(|word| *word == text) {
        return Ok(number as f64);
    }

    let has_thousands =
        !text.starts_with(['0', ',']) && text.split(',').skip(1).all(|it| it.len() == 3);
    let digits = text.replace(',', if has_thousands { "" } else { "." });
    let is_plain = digits.chars().all(|c| c.is_ascii_digit() || c == '.');
    let parsed = digits.parse().ok().filter(|_| is_plain);
    parsed.ok_or_else(|| Error::refused("that is not a chance", EXAMPLES))
}

fn too_large(text: &str) -> Error {
    let cure = match number(text) {
        Ok(number) if number <= 100.0 => format!("type {text}% or 1 in {text}"),
        _ => EXAMPLES.into(),
    };
    Error::refused("a chance is never more than 1, which is 100%", cure)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chance_is_read_however_it_is_written() {
        for (value, spellings) in [
            (
                0.25,
                "1/4|25%|0.25|.25|1 in 4|One In Four|0,25|25 %|２５％| 9 / 36 |1in4",
            ),
            (0.125, "12.5%|12,5%|0,125|1 out of 8|12.5 percent"),
            (0.001, "1 in 1,000|0.1%"),
            (1.0, "1|100%|nine in nine"),
            (0.0, "0|0%|0/6"),
        ] {
            for typed in spellings.split('|') {
                let guess: GuessedChance = typed.parse().unwrap();
                assert!((guess.value - value).abs() < 1e-12, "{typed}");
            }
        }
    }

    #[test]
    fn a_whole_number_is_read_in_figures_or_as_a_word() {
        let read = ["25", " -3", "Seven", "1,296", "２５", "2.5", "1/2"].map(whole_number);
        assert_eq!(
            read,
            [
                Some(25),
                Some(-3),
                Some(7),
                Some(1296),
                Some(25),
                None,
                None
            ]
        );
    }

    #[test]
    fn what_is_no_chance_says_why() {
        for (typed, words) in [
            ("17", "type 17% or 1 in 17"),
            ("7/6", "never more than 1"),
            ("150%", "never more than 1"),
            ("1/0", "out of 0"),
            ("1:5", "odds"),
            ("-0.1", "not a chance"),
            ("nan", "not a chance"),
            ("1/2/3", "not a chance"),
        ] {
            let error = typed.parse::<GuessedChance>().unwrap_err();
            assert!(error.one_line().contains(words), "{typed}: {error}");
        }
    }
}
