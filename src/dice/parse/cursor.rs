//! A position in the typed text, which is read in its plain form, one character for each that was typed.

use std::ops::Range;

use crate::dice::{Comparison, MAX_SUM, too_large};
use crate::error::{Error, Result};
use crate::text::plain_form;

pub(super) struct Cursor<'a> {
    typed: &'a str,
    plain: Vec<char>,
    pub position: usize,
}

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
        'д' | 'Д' => 'd',
        'к' | 'К' => 'k',
        other if other.is_whitespace() => ' ',
        other => other.to_ascii_lowercase(),
    }
}

impl<'a> Cursor<'a> {
    pub fn new(typed: &'a str) -> Self {
        Self {
            typed,
            plain: typed.chars().map(notation_form).collect(),
            position: 0,
        }
    }

    pub fn peek(&self) -> Option<char> {
        self.ahead(0)
    }

    pub fn ahead(&self, distance: usize) -> Option<char> {
        self.plain.get(self.position + distance).copied()
    }

    pub fn at_digit(&self) -> bool {
        self.peek().is_some_and(|c| c.is_ascii_digit())
    }

    pub fn at(&self, text: &str) -> bool {
        text.chars()
            .enumerate()
            .all(|(distance, c)| self.ahead(distance) == Some(c))
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.at(text);
        if found {
            self.position += text.chars().count();
        }
        found
    }

    pub fn skip_spaces(&mut self) {
        while self.eat(" ") {}
    }

    pub fn digits(&mut self) -> String {
        let digits: String = self.plain[self.position..]
            .iter()
            .take_while(|c| c.is_ascii_digit())
            .collect();
        self.position += digits.len();
        digits
    }

    /// A number past every limit reads as `MAX_SUM + 1`, so that the limit it passes can say what would fit.
    pub fn saturating_number(&mut self) -> Option<i64> {
        let digits = self.digits();
        (!digits.is_empty()).then(|| digits.parse().unwrap_or(i64::MAX).min(MAX_SUM + 1))
    }

    /// Refuses a decimal part on the number that began at `start`.
    pub fn expect_whole(&mut self, start: usize, what: &str, example: &str) -> Result<()> {
        if self.at(".") && self.ahead(1).is_some_and(|c| c.is_ascii_digit()) {
            self.position += 1;
            self.digits();
            return Err(self.refuse_from(
                start,
                format!("{what} must be a whole number"),
                format!("for example {example}"),
            ));
        }
        Ok(())
    }

    /// A face or a bound, with its sign.
    pub fn signed_number(&mut self, example: &str) -> Result<i64> {
        let start = self.position;
        let sign = if self.eat("-") { -1 } else { 1 };
        if sign > 0 {
            self.eat("+");
        }
        let Some(size) = self.saturating_number() else {
            return Err(self.refuse_here("a number was expected", format!("for example {example}")));
        };
        self.expect_whole(start, "a face", example)?;
        if size > MAX_SUM {
            Err(self.point(too_large(), start..self.position))
        } else {
            Ok(sign * size)
        }
    }

    pub fn comparison(&mut self) -> Result<Option<Comparison>> {
        use Comparison::{AtLeast, AtMost, Equal, Greater, Less, NotEqual};
        let start = self.position;
        for (typo, meant) in [("=>", ">="), ("=<", "<="), ("<>", "!=")] {
            if self.eat(typo) {
                return Err(self.refuse_from(
                    start,
                    format!("{typo} is not a comparison"),
                    format!("write {meant}"),
                ));
            }
        }
        let spellings = [
            ("==", Equal),
            ("=", Equal),
            ("!=", NotEqual),
            ("≠", NotEqual),
            ("<=", AtMost),
            ("≤", AtMost),
            (">=", AtLeast),
            ("≥", AtLeast),
            ("<", Less),
            (">", Greater),
        ];
        Ok(spellings
            .into_iter()
            .find(|(spelling, _)| self.eat(spelling))
            .map(|(_, comparison)| comparison))
    }

    pub fn plain_text(&self, span: Range<usize>) -> String {
        self.plain[span].iter().collect()
    }

    pub fn point(&self, error: Error, span: Range<usize>) -> Error {
        error.at(self.typed, span)
    }

    pub fn refuse_from(
        &self,
        start: usize,
        cause: impl Into<String>,
        cure: impl Into<String>,
    ) -> Error {
        self.point(Error::refused(cause, cure), start..self.position)
    }

    /// Points at the word or the character that comes next.
    pub fn refuse_here(&self, cause: impl Into<String>, cure: impl Into<String>) -> Error {
        let word = self.plain[self.position..]
            .iter()
            .take_while(|c| c.is_alphanumeric())
            .count();
        self.point(
            Error::refused(cause, cure),
            self.position..self.position + word.max(1),
        )
    }
}
