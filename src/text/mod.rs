//! Small helpers for users' text and for messages.

mod english;

use std::fmt::Display;

pub(crate) use english::{
    NUMBER_WORDS, ORDINALS, SUPERSCRIPT_DIGITS, TENS, capitalised, dice_in_words, followed_by,
    listed, spelled, superscript,
};

/// How far the full-width forms `！` to `～` lie above their ASCII ones.
const FULL_WIDTH_OFFSET: u32 = 0xfee0;

/// Text that cannot move the cursor, change colours or reorder the line it stands in.
pub(crate) fn printable(text: &str) -> String {
    text.chars().map(printable_form).collect()
}

fn printable_form(character: char) -> char {
    match character {
        // Tabs, and the ends of lines and paragraphs.
        '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => ' ',
        // The marks that change the direction of writing.
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        // Not characters at all, and not allowed in SVG.
        '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER,
        control if control.is_control() => char::REPLACEMENT_CHARACTER,
        other => other,
    }
}

/// At most `limit` characters, with an ellipsis where more were cut.
pub(crate) fn shortened(text: &str, limit: usize) -> String {
    let fits = text.chars().nth(limit).is_none();
    if fits {
        return text.to_owned();
    }

    let mut short: String = text.chars().take(limit.saturating_sub(1)).collect();
    short.push('…');
    short
}

/// The ASCII character that a full-width or typeset one stands for.
pub(crate) fn plain_form(character: char) -> char {
    match character {
        '\u{ff01}'..='\u{ff5e}' => {
            let ascii = u32::from(character) - FULL_WIDTH_OFFSET;
            char::from_u32(ascii).unwrap_or(character)
        }
        '−' | '–' | '—' | '‐' | '‑' | '‒' | '﹣' => '-',
        '、' => ',',
        '。' => '.',
        // Marks with no width, which come along when text is pasted.
        '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' => ' ',
        space if space.is_whitespace() && !space.is_ascii() => ' ',
        other => other,
    }
}

/// `1234567` as `1,234,567`.
pub(crate) fn grouped(number: impl Display) -> String {
    let text = number.to_string();
    let digits = text.trim_start_matches('-');
    let sign = &text[..text.len() - digits.len()];

    let mut result = sign.to_owned();
    for (index, digit) in digits.char_indices() {
        let digits_left = digits.len() - index;
        if index > 0 && digits_left.is_multiple_of(3) {
            result.push(',');
        }
        result.push(digit);
    }
    result
}

/// `1 roll`, `1,000 rolls`.
pub(crate) fn counted(number: u64, one: &str, many: &str) -> String {
    let noun = if number == 1 { one } else { many };
    format!("{} {noun}", grouped(number))
}

/// The items, with `separator` between each two.
pub(crate) fn joined(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    let texts: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    texts.join(separator)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn groups_thousands() {
        assert_eq!(grouped(999), "999");
        assert_eq!(grouped(1000), "1,000");
        assert_eq!(grouped(-123_456), "-123,456");
        assert_eq!(grouped(1_234_567), "1,234,567");
    }

    #[test]
    fn escape_codes_become_visible_marks() {
        assert_eq!(
            printable("a\x1b[31m\tb\u{9b}\u{202e}"),
            "a\u{fffd}[31m b\u{fffd}\u{fffd}"
        );
    }
}
