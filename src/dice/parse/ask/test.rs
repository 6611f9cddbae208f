//! Numbers, and the tests that a value or a face can pass.

use super::AskReader;
use super::mistakes::at_dice;
use super::vocabulary::{
    A, AND, COMPARISONS, DICE, ELSE, GIVEN, IS, KINDS, MULTIPLE, OR, OR_LESS, OR_MORE, VERSUS,
};
use crate::dice::ask::NumberTest;
use crate::dice::{Comparison, MAX_SUM, too_large};
use crate::error::Result;
use crate::text::NUMBER_WORDS;

const PLURAL_ENDINGS: [&str; 3] = ["s", "'s", "’s"];

/// What follows a list of numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ListEnd {
    Clause,
    /// As in `number of 5 or 6 > 1`.
    Test,
}

/// The number that `six` or `sixes` stands for.
fn spelled_number(word: &str) -> Option<i64> {
    let is_meant = |name: &&str| matches!(word.strip_prefix(name), Some("" | "s" | "es"));
    Some(NUMBER_WORDS.iter().position(is_meant)? as i64)
}

/// Numbers.
impl AskReader<'_, '_> {
    pub(super) fn at_number(&mut self) -> bool {
        self.cursor.skip_spaces();
        let has_digits = self.cursor.digit_ahead(self.cursor.at("-").into());
        (has_digits && !at_dice(self.cursor)) || spelled_number(&self.cursor.word()).is_some()
    }

    /// In digits or as a word, and perhaps a plural such as `6s`.
    pub(super) fn number(&mut self) -> Result<i64> {
        if !self.at_number() {
            return Err(self.unexpected("a number was expected", "for example 6"));
        }
        let word = self.cursor.word();
        if let Some(number) = spelled_number(&word) {
            self.cursor.eat_any(&[&word]);
            return Ok(number);
        }

        let start = self.cursor.position;
        let sign = self.cursor.eat_sign();
        let size = self.cursor.saturating_number().unwrap_or_default();
        let example = "150 for 1.5, with the others in hundredths too";
        self.cursor.expect_whole(start, "every number", example)?;
        let digits_after_comma = (1..).take_while(|it| self.cursor.digit_ahead(*it)).count();
        if self.cursor.at(",") && digits_after_comma == 3 {
            return Err(self.cursor.refuse_here(
                "this comma could mark thousands, or part two numbers",
                "leave it out, or put a space after it",
            ));
        }
        if size > MAX_SUM {
            return Err(self.cursor.point_from(start, too_large()));
        }

        if !self.cursor.at(" ") {
            self.cursor.eat_any(&PLURAL_ENDINGS);
        }
        self.cursor.skip_spaces();
        Ok(sign * size)
    }

    /// Whether a list goes on, as `3 or 4` does and `3 or 4 of a kind` does not.
    pub(super) fn at_more_numbers(&mut self, end: ListEnd) -> bool {
        let start = self.cursor.position;
        let has_number = self.eat_list_separator() && self.number().is_ok();

        let is_a_count = self.at_open_end() || self.cursor.at_any(&["of"]);
        // A misspelt word is pointed at later. Until then the list takes the number.
        let goes_on = self.at_end_of_clause() || end == ListEnd::Test || self.at_unknown_word();

        self.cursor.position = start;
        has_number && !is_a_count && goes_on
    }

    /// One that ends its clause. The cursor may move even if there is none.
    fn eat_lone_number(&mut self) -> bool {
        self.number().is_ok() && !self.at_open_end() && self.at_end_of_clause()
    }

    fn at_end_of_clause(&mut self) -> bool {
        let enders = [AND, OR, GIVEN, VERSUS, ELSE, &[",", ";", ")", "?", "."]];
        self.cursor.at_end() || enders.iter().any(|it| self.cursor.at_any(it)) || self.at_repeat()
    }

    fn eat_list_separator(&mut self) -> bool {
        let has_comma = !self.is_in_game && self.cursor.eat_any(&[","]);
        let has_or = self.cursor.eat_any(OR);
        self.cursor.eat_any(A);
        has_or || has_comma
    }

    /// `or more`, `or less`.
    pub(super) fn open_end(&mut self) -> Option<Comparison> {
        let ends = [
            (OR_MORE, Comparison::AtLeast),
            (OR_LESS, Comparison::AtMost),
        ];
        let start = self.cursor.position;
        let end = self.cursor.eat_one_of(&ends)?;

        // In `sum = 2 or more than 10` the words begin another event.
        let begins_another = self.cursor.at_any(&["than"]);
        if begins_another {
            self.cursor.position = start;
            return None;
        }
        Some(end)
    }

    pub(super) fn at_open_end(&mut self) -> bool {
        let start = self.cursor.position;
        let is_open = self.open_end().is_some();
        self.cursor.position = start;
        is_open
    }
}

/// Tests.
impl AskReader<'_, '_> {
    pub(super) fn at_test(&mut self) -> bool {
        let mut lists = vec![IS, A, MULTIPLE, &["not", "from"]];
        lists.extend(KINDS.map(|(words, _)| words));
        lists.extend(COMPARISONS.map(|(words, _)| words));

        let at_word = lists.iter().any(|words| self.cursor.at_any(words));
        (at_word || self.cursor.at_comparison() || self.at_number()) && !self.at_repeat()
    }

    pub(super) fn comparison_in_words(&mut self) -> Option<Comparison> {
        self.cursor.eat_one_of(&COMPARISONS)
    }

    pub(super) fn comparison(&mut self) -> Result<Option<Comparison>> {
        self.cursor.skip_spaces();
        Ok(self
            .cursor
            .comparison()?
            .or_else(|| self.comparison_in_words()))
    }

    /// `even`, `multiple of 3`, `from 2 to 4`.
    pub(super) fn kind(&mut self) -> Result<Option<NumberTest>> {
        let start = self.cursor.next_position();
        if self.cursor.eat_any(&["from"]) {
            let low = self.number()?;
            if !self.cursor.eat_any(&["to"]) {
                return Err(self.unexpected("the end is missing", "for example from 2 to 4"));
            }
            return Ok(Some(NumberTest::Between(low, self.number()?)));
        }

        if self.cursor.eat_any(MULTIPLE) {
            let divisor = self.number()?;
            if divisor <= 0 {
                let cause = "multiples are taken of a number above 0";
                return Err(self
                    .cursor
                    .refuse_from(start, cause, "for example multiple of 3"));
            }
            if self.at_more_numbers(ListEnd::Clause) {
                return Err(self.list_after(&format!("multiple of {divisor}"), "is multiple of"));
            }
            return Ok(Some(NumberTest::MultipleOf(divisor)));
        }

        let kind = self.cursor.eat_one_of(&KINDS);
        if kind.is_some() {
            self.cursor.eat_any(DICE);
        }
        Ok(kind)
    }

    /// The test that began at `start` with `comparison` and `first`, and any `or 4` or `or more`.
    pub(super) fn rest_of_test(
        &mut self,
        comparison: Comparison,
        first: i64,
        start: usize,
        end: ListEnd,
    ) -> Result<NumberTest> {
        if comparison == Comparison::Equal
            && let Some(open_end) = self.open_end()
        {
            return Ok(NumberTest::Compared(open_end, first));
        }
        if !self.at_more_numbers(end) {
            return Ok(NumberTest::Compared(comparison, first));
        }
        if !matches!(comparison, Comparison::Equal | Comparison::NotEqual) {
            let so_far = self.cursor.text_from(start);
            return Err(self.list_after(so_far.trim(), &comparison.to_string()));
        }

        let mut numbers = vec![first];
        while self.at_more_numbers(end) {
            self.eat_list_separator();
            numbers.push(self.number()?);
        }
        Ok(match comparison {
            Comparison::NotEqual => NumberTest::OneOf(numbers).negated(),
            _ => NumberTest::OneOf(numbers),
        })
    }

    /// The cursor stands behind the first word of `neither 7 nor 11`.
    pub(super) fn neither_number(&mut self) -> Result<NumberTest> {
        let mut numbers = Vec::new();
        while numbers.is_empty() || self.cursor.eat_any(&["nor"]) {
            if !self.at_number() {
                let cure = "for other tests write sum is not even and sum is not prime";
                return Err(self.unexpected("a number was expected", cure));
            }
            numbers.push(self.number()?);
        }
        Ok(NumberTest::one_of(numbers).negated())
    }

    /// The faces that end an event.
    pub(super) fn faces(&mut self) -> Result<NumberTest> {
        let faces = self.faces_up_to(ListEnd::Clause)?;

        // What follows could go on with the faces, or be a test of the sum.
        let start = self.cursor.position;
        if self.cursor.eat_any(OR) || self.cursor.eat_any(AND) {
            self.cursor.eat_any(A);
            let test_start = self.cursor.position;
            let is_kind = self.kind()?.is_some();
            self.comparison_in_words();
            if is_kind || self.eat_lone_number() {
                return Err(self.faces_or_sum(test_start));
            }
        }
        self.cursor.position = start;
        Ok(faces)
    }

    pub(super) fn faces_up_to(&mut self, end: ListEnd) -> Result<NumberTest> {
        for filler in [&["of"][..], &["the", "them"], DICE, IS] {
            self.cursor.eat_any(filler);
        }
        let is_negated = self.cursor.eat_any(&["not"]);
        self.cursor.eat_any(A);

        let start = self.cursor.next_position();
        let faces = match self.kind()? {
            Some(kind) => kind,
            None if self.at_test() => {
                let comparison = self.comparison()?.unwrap_or(Comparison::Equal);
                let first = self.number()?;
                self.rest_of_test(comparison, first, start, end)?
            }
            None => {
                let cure = "for example 6s, 5s or 6s, above 4, or even";
                return Err(self.unexpected("the faces are missing", cure));
            }
        };
        Ok(if is_negated { faces.negated() } else { faces })
    }
}
