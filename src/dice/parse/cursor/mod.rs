//! A position in the typed text.
//!
//! The text is read in its plain form, which has one character for each that was typed. So a
//! position in the one is a position in the other, and a refusal can echo what was typed.

mod words;

use std::ops::Range;

use crate::dice::{Comparison, MAX_SUM, Name, too_large};
use crate::error::{Error, Result};
use crate::text::plain_form;

/// A spelling comes before any other that it begins with.
const COMPARISONS: [(&str, Comparison); 10] = [
    ("==", Comparison::Equal),
    ("=", Comparison::Equal),
    ("!=", Comparison::NotEqual),
    ("≠", Comparison::NotEqual),
    ("<=", Comparison::AtMost),
    ("≤", Comparison::AtMost),
    (">=", Comparison::AtLeast),
    ("≥", Comparison::AtLeast),
    ("<", Comparison::Less),
    (">", Comparison::Greater),
];

/// Each with the comparison that was meant.
const MISSPELT_COMPARISONS: [(&str, &str); 3] = [("=>", ">="), ("=<", "<="), ("<>", "!=")];

/// It is in no word, and no number.
const MARK: char = '\u{e000}';

pub(super) struct Cursor<'a> {
    typed: &'a str,
    plain: Vec<char>,
    /// The names of faces. Their characters in `plain` are [`MARK`]s.
    names: Vec<(Range<usize>, Name)>,
    /// Counted in characters.
    pub position: usize,
}

/// The character of the notation that a typed one stands for, on whatever keyboard.
fn notation_form(typed: char) -> char {
    match plain_form(typed) {
        '×' | '✕' | '∗' => '*',
        '÷' | '⁄' | '∕' => '/',
        '≦' | '⩽' => '≤',
        '≧' | '⩾' => '≥',
        '《' | '〈' => '<',
        '》' | '〉' => '>',
        '「' | '『' => '{',
        '」' | '』' => '}',
        '’' => '\'',
        'д' | 'Д' => 'd',
        'к' | 'К' => 'k',
        space if space.is_whitespace() => ' ',
        other => other.to_ascii_lowercase(),
    }
}

/// Looking, without moving.
impl<'a> Cursor<'a> {
    pub fn new(typed: &'a str) -> Self {
        Self {
            typed,
            plain: typed.chars().map(notation_form).collect(),
            names: Vec::new(),
            position: 0,
        }
    }

    fn rest(&self) -> &[char] {
        &self.plain[self.position..]
    }

    pub fn peek(&self) -> Option<char> {
        self.ahead(0)
    }

    pub fn ahead(&self, distance: usize) -> Option<char> {
        self.rest().get(distance).copied()
    }

    /// The character before the cursor.
    pub fn behind(&self) -> Option<char> {
        self.plain[..self.position].last().copied()
    }

    /// The same as it was typed.
    pub fn typed_behind(&self) -> Option<char> {
        self.typed.chars().nth(self.position.checked_sub(1)?)
    }

    /// The last one that is no space.
    pub fn last_read(&self) -> Option<char> {
        self.plain[..self.position]
            .iter()
            .copied()
            .rfind(|it| *it != ' ')
    }

    pub fn digit_ahead(&self, distance: usize) -> bool {
        self.rest().get(distance).is_some_and(char::is_ascii_digit)
    }

    pub fn letter_ahead(&self, distance: usize) -> bool {
        self.ahead(distance).is_some_and(char::is_alphabetic)
    }

    pub fn at_end(&self) -> bool {
        self.rest().is_empty()
    }

    /// Whether `text` comes next.
    pub fn at(&self, text: &str) -> bool {
        text.chars()
            .enumerate()
            .all(|(distance, character)| self.ahead(distance) == Some(character))
    }

    /// What has been read since `start`, in its plain form.
    pub fn text_from(&self, start: usize) -> String {
        self.text_in(start..self.position)
    }

    pub fn text_in(&self, span: Range<usize>) -> String {
        let characters = self.plain[span.clone()].iter();
        if self.names.is_empty() {
            return characters.collect();
        }
        let typed = self.typed.chars().skip(span.start);
        characters
            .zip(typed)
            .map(|(plain, typed)| if *plain == MARK { typed } else { *plain })
            .collect()
    }

    pub fn rest_as_text(&self) -> String {
        self.text_in(self.position..self.plain.len())
    }

    /// All of it with its own letters and their case, and with blanks for the names found so far.
    pub fn unmarked_text(&self) -> Vec<char> {
        let both = self.plain.iter().zip(self.typed.chars().map(plain_form));
        both.map(|(plain, typed)| {
            if [MARK, ' '].contains(plain) {
                ' '
            } else {
                typed
            }
        })
        .collect()
    }

    /// The span of what has been read since `start`, less the spaces at its end.
    pub fn trimmed_span_from(&self, start: usize) -> Range<usize> {
        let read = &self.plain[start..self.position];
        start
            ..start
                + read
                    .iter()
                    .rposition(|it| *it != ' ')
                    .map_or(0, |last| last + 1)
    }
}

/// Reading.
impl Cursor<'_> {
    /// Moves past `text` if it comes next, and says whether it did.
    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.at(text);
        if found {
            self.position += text.chars().count();
        }
        found
    }

    pub fn mark(&mut self, span: Range<usize>, name: Name) {
        self.plain[span.clone()].fill(MARK);
        self.names.push((span, name));
    }

    pub fn eat_name(&mut self) -> Option<Name> {
        let start = self.after_spaces(self.position);
        let (span, name) = self.names.iter().find(|(span, _)| span.start == start)?;
        self.position = self.after_spaces(span.end);
        Some(name.clone())
    }

    pub fn skip_spaces(&mut self) {
        while self.eat(" ") {}
    }

    /// -1 for a minus, and 1 for a plus or for no sign at all.
    pub fn eat_sign(&mut self) -> i64 {
        if self.eat("-") {
            return -1;
        }
        self.eat("+");
        1
    }

    /// There may be none.
    pub fn digits(&mut self) -> String {
        let start = self.position;
        while self.digit_ahead(0) {
            self.position += 1;
        }
        self.text_from(start)
    }

    /// A number past every limit reads as `MAX_SUM + 1`, so that the limit it passes can say what
    /// would fit.
    pub fn saturating_number(&mut self) -> Option<i64> {
        let digits = self.digits();
        if digits.is_empty() {
            return None;
        }

        let number = digits.parse().unwrap_or(i64::MAX);
        Some(number.min(MAX_SUM + 1))
    }

    /// Refuses a decimal part on the number that began at `start`.
    pub fn expect_whole(&mut self, start: usize, what: &str, example: &str) -> Result<()> {
        let has_decimals = self.at(".") && self.digit_ahead(1);
        if !has_decimals {
            return Ok(());
        }

        // Read on, so that the refusal points at the decimals too.
        self.eat(".");
        self.digits();
        Err(self.refuse_from(
            start,
            format!("{what} must be a whole number"),
            format!("for example {example}"),
        ))
    }

    /// A face or a bound, with its sign.
    pub fn signed_number(&mut self, example: &str) -> Result<i64> {
        let start = self.position;
        let sign = self.eat_sign();
        let Some(size) = self.saturating_number() else {
            let cure = format!("for example {example}");
            return Err(self.refuse_here("a number was expected", cure));
        };

        self.expect_whole(start, "a face", example)?;
        if size > MAX_SUM {
            return Err(self.point_from(start, too_large()));
        }
        Ok(sign * size)
    }

    pub fn comparison(&mut self) -> Result<Option<Comparison>> {
        let start = self.next_position();
        for (misspelt, meant) in MISSPELT_COMPARISONS {
            if self.eat(misspelt) {
                return Err(self
                    .refuse_from(
                        start,
                        format!("{misspelt} is not a comparison"),
                        format!("write {meant}"),
                    )
                    .with_replacements([meant]));
            }
        }

        for (spelling, comparison) in COMPARISONS {
            if self.eat(spelling) {
                return Ok(Some(comparison));
            }
        }
        Ok(None)
    }
}

/// Refusing.
impl Cursor<'_> {
    /// The typed text, with something else in the place of `span`.
    pub fn rewritten(&self, span: Range<usize>, text: &str) -> String {
        let (before, after) = (
            self.typed.chars().take(span.start),
            self.typed.chars().skip(span.end),
        );
        before.chain(text.chars()).chain(after).collect()
    }

    pub fn point(&self, error: Error, span: Range<usize>) -> Error {
        error.at(self.typed, span)
    }

    /// Points at what has been read since `start`.
    pub fn point_from(&self, start: usize, error: Error) -> Error {
        self.point(error, start..self.position)
    }

    /// Refuses what has been read since `start`.
    pub fn refuse_from(
        &self,
        start: usize,
        cause: impl Into<String>,
        cure: impl Into<String>,
    ) -> Error {
        self.point_from(start, Error::refused(cause, cure))
    }

    /// Refuses the word or the character that comes next.
    pub fn refuse_here(&self, cause: impl Into<String>, cure: impl Into<String>) -> Error {
        let word = self.rest().iter().take_while(|next| next.is_alphanumeric());
        let length = word.count().max(1);

        let span = self.position..self.position + length;
        self.point(Error::refused(cause, cure), span)
    }
}
