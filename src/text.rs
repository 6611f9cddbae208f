//! Small helpers for users' text and for English.

use std::fmt::Display;

/// Text that cannot move the cursor, change colours or reorder the line it stands in.
pub(crate) fn printable(text: &str) -> String {
    let visible = |c: char| match c {
        '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => '\u{fffd}',
        _ if c.is_control() => '\u{fffd}',
        _ => c,
    };
    text.chars().map(visible).collect()
}

/// At most `limit` characters, with an ellipsis where more were cut.
pub(crate) fn shortened(text: &str, limit: usize) -> String {
    if text.chars().nth(limit).is_none() {
        return text.to_owned();
    }
    text.chars()
        .take(limit.saturating_sub(1))
        .chain(['…'])
        .collect()
}

/// The ASCII character that a full-width or typeset one stands for.
pub(crate) fn plain_form(c: char) -> char {
    match c {
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(c as u32 - 0xfee0).unwrap_or(c),
        '−' | '–' | '—' | '‐' | '‑' | '‒' | '﹣' => '-',
        '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' => ' ',
        '、' => ',',
        '。' => '.',
        _ if c.is_whitespace() && !c.is_ascii() => ' ',
        _ => c,
    }
}

/// `1234567` as `1,234,567`.
pub(crate) fn grouped(number: impl Display) -> String {
    let text = number.to_string();
    let digits = text.trim_start_matches('-');
    let mut result = text[..text.len() - digits.len()].to_owned();
    for (index, digit) in digits.char_indices() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            result.push(',');
        }
        result.push(digit);
    }
    result
}

/// `1 roll`, `1,000 rolls`.
pub(crate) fn counted(number: u64, one: &str, many: &str) -> String {
    format!(
        "{} {}",
        grouped(number),
        if number == 1 { one } else { many }
    )
}

/// `a`, `a and b`, `a, b and c`.
pub(crate) fn listed(items: &[impl Display], last_joint: &str) -> String {
    let words: Vec<String> = items.iter().map(ToString::to_string).collect();
    match words.split_last() {
        Some((last, rest)) if !rest.is_empty() => {
            format!("{} {last_joint} {last}", rest.join(", "))
        }
        _ => words.concat(),
    }
}

/// Two clauses, parted by a semicolon if the first has commas of its own.
pub(crate) fn followed_by(first: &str, second: &str) -> String {
    format!(
        "{first}{} {second}",
        if first.contains(", ") { ';' } else { ',' }
    )
}

pub(crate) fn joined(items: impl IntoIterator<Item = impl Display>, joint: &str) -> String {
    items
        .into_iter()
        .map(|item| item.to_string())
        .collect::<Vec<_>>()
        .join(joint)
}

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

/// Words up to twenty, figures beyond.
pub(crate) fn spelled(number: u64) -> String {
    NUMBER_WORDS
        .get(number as usize)
        .map_or_else(|| grouped(number), |word| (*word).to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn groups_thousands() {
        assert_eq!(
            [999, 1000, -123_456, 1_234_567].map(grouped),
            ["999", "1,000", "-123,456", "1,234,567"]
        );
    }

    #[test]
    fn escape_codes_become_visible_marks() {
        assert_eq!(
            printable("a\x1b[31m\tb\u{9b}\u{202e}"),
            "a\u{fffd}[31m b\u{fffd}\u{fffd}"
        );
    }
}
