//! Lists, clauses and numbers, as a sentence writes them.

use std::fmt::Display;

use super::{grouped, joined};

/// The word for each number, at that index.
pub(crate) const NUMBER_WORDS: [&str; 21] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
    "twenty",
];

/// From twenty up.
pub(crate) const TENS: [&str; 8] = [
    "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety",
];

pub(crate) const ORDINALS: [&str; 6] = ["first", "second", "third", "fourth", "fifth", "sixth"];

/// Words up to twenty, figures beyond.
pub(crate) fn spelled(number: u64) -> String {
    match usize::try_from(number)
        .ok()
        .and_then(|it| NUMBER_WORDS.get(it))
    {
        Some(&word) => word.to_owned(),
        None => grouped(number),
    }
}

/// `no dice`, `one die`, `two dice`.
pub(crate) fn dice_in_words(count: u64) -> String {
    match count {
        0 => "no dice".into(),
        1 => "one die".into(),
        _ => format!("{} dice", spelled(count)),
    }
}

/// `a`, `a and b`, `a, b and c`, where the conjunction is "and".
pub(crate) fn listed(items: &[impl Display], conjunction: &str) -> String {
    match items {
        [] => String::new(),
        [only] => only.to_string(),
        [others @ .., last] => format!("{} {conjunction} {last}", joined(others, ", ")),
    }
}

/// Two clauses, parted by a semicolon if the first has commas of its own.
pub(crate) fn followed_by(first: &str, second: &str) -> String {
    let mark = if first.contains(", ") { ';' } else { ',' };
    format!("{first}{mark} {second}")
}

pub(crate) const SUPERSCRIPT_DIGITS: [char; 10] =
    ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// A power, as in `(5/6)⁴`.
pub(crate) fn superscript(number: u64) -> String {
    let raised = |digit: u8| SUPERSCRIPT_DIGITS[usize::from(digit - b'0')];
    number.to_string().bytes().map(raised).collect()
}

/// To begin a sentence with.
pub(crate) fn capitalised(text: &str) -> String {
    let mut text = text.to_owned();
    if let Some(first_letter) = text.get_mut(..1) {
        first_letter.make_ascii_uppercase();
    }
    text
}
