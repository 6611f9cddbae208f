//! Refusals of a question. Where it has two readings, both are offered.

use std::ops::Range;

use super::AskReader;
use super::vocabulary::{GIVEN, OR, Spellings, TRANSLATIONS, VERSUS, known_words};
use crate::dice::Dice;
use crate::dice::ask::RollValue;
use crate::dice::parse::arithmetic;
use crate::dice::parse::cursor::Cursor;
use crate::error::Error;
use crate::text::shortened;

/// A word is offered only if no more than one letter in so many has to change, or just one.
const LETTERS_PER_SLIP: usize = 3;
const LONGEST_QUOTE: usize = 70;

/// Whether dice such as `2d6`, `d%` or `d{1,2}` come next.
pub(in crate::dice::parse) fn at_dice(cursor: &Cursor) -> bool {
    let digits = (0..).take_while(|it| cursor.digit_ahead(*it)).count();
    let has_faces = match cursor.ahead(digits + 1) {
        Some('f') => true,
        Some(next) => next.is_ascii_digit() || "%{".contains(next),
        None => false,
    };
    cursor.ahead(digits) == Some('d') && has_faces
}

pub(crate) fn is_known_word(word: &str) -> bool {
    known_words().any(|known| known == word)
}

/// The known word that `word` is, or else the one that was likeliest meant.
pub(in crate::dice::parse) fn nearest_word(word: &str) -> Option<&'static str> {
    let distance = |known: &&str| strsim::damerau_levenshtein(word, known);
    let most_slips = (word.len() / LETTERS_PER_SLIP).max(1);

    // Of two that are equally near, a slip is likelier to have kept the ending.
    let has_other_ending = |known: &&str| known.chars().last() != word.chars().last();
    known_words()
        .filter(|known| known.is_ascii() && distance(known) <= most_slips)
        .min_by_key(|known| (distance(known), has_other_ending(known)))
}

impl AskReader<'_, '_> {
    pub(super) fn at_unknown_word(&self) -> bool {
        let word = self.cursor.word();
        !word.is_empty() && !is_known_word(&word) && !at_dice(self.cursor)
    }

    /// Refuses what comes next. The cause and the cure are used unless it tells more by itself.
    pub(super) fn unexpected(&mut self, cause: &str, cure: &str) -> Error {
        self.cursor.skip_spaces();
        if at_dice(self.cursor) {
            return self.dice_again();
        }
        if self.cursor.at("/") {
            let cure = "multiply the other side instead, or divide the dice: floor(2d6/2)";
            return self.cursor.refuse_here("words cannot be divided", cure);
        }
        if self.cursor.at_any(&["between"]) {
            let cause = "between may or may not include its ends";
            return self
                .cursor
                .refuse_here(cause, "write 3 <= sum <= 6, or 3 < sum < 6");
        }

        // In "at leats" it is the second word that is wrong.
        let start = self.cursor.position;
        while !self.at_unknown_word() && self.cursor.eat_any(&["at", "multiple", "of", "a", ","]) {}
        if !self.at_unknown_word() {
            self.cursor.position = start;
            return self.cursor.refuse_here(cause, cure);
        }

        let (word, start_of_word) = (self.cursor.word(), self.cursor.position);
        let cure = match (self.cursor.eat_one_of(&TRANSLATIONS), nearest_word(&word)) {
            (Some(translation), _) => translation.to_owned(),
            (None, Some(known)) => format!("did you mean {known}?"),
            (None, None) => cure.to_owned(),
        };
        self.cursor.position = start_of_word;
        let cause = format!("the word \"{}\" is unknown", shortened(&word, 30));
        self.cursor.refuse_here(cause, cure)
    }

    pub(super) fn extra_text(&mut self) -> Error {
        if self.cursor.at(")") {
            let cause = "this bracket was never opened";
            return self
                .cursor
                .refuse_here(cause, "remove it, or add a ( before it");
        }
        if self.cursor.at_any(GIVEN) || self.cursor.at_any(VERSUS) {
            return self.cursor.refuse_here(
                "a question has one given or one vs, outside all brackets",
                "join conditions with and, as in sum = 7 given first < 3 and second > 4",
            );
        }
        self.unexpected(
            "extra text starts here",
            "leave it out, or join another event on with \"and\" or \"or\"",
        )
    }

    /// `2d6 = 7 or 2d6 = 11`.
    fn dice_again(&mut self) -> Error {
        let start = self.cursor.position;
        let before = self.cursor.text_from(0);
        let again = arithmetic::expression(self.cursor, 0).and_then(Dice::new);
        let span = self.cursor.trimmed_span_from(start);

        let cure = match again {
            Ok(again) if again == *self.dice => {
                // Only after `2d6 = 7 or` can a bare number go on with the list.
                let is_list = before.trim_end().ends_with(" or")
                    && !before.contains([':', '<', '>', '≤', '≥', '!'])
                    && before
                        .split(' ')
                        .filter(|it| is_known_word(it))
                        .all(|it| it == "or");
                let goes_on = is_list && self.cursor.eat_any(&["==", "="]);
                let subject = if goes_on { "" } else { "sum " };

                let mention = self.cursor.text_in(span.clone());
                let rest = self.cursor.rest_as_text().replace(&mention, "sum");
                let question = shortened(&format!("{before}{subject}{rest}"), LONGEST_QUOTE);
                format!("for one roll, write {question}")
            }
            _ => "name all the dice in front, as in d6+d8: first > second".into(),
        };
        let cause = "is this the same roll, or a second one? Dice are named only once";
        self.cursor.point(Error::refused(cause, cure), span)
    }

    /// The cursor stands at the word that differs, behind the clause at `start_of_last`.
    pub(super) fn mixed_and_with_or(
        &mut self,
        start: usize,
        start_of_last: usize,
        other: Spellings,
    ) -> Error {
        let place = self.cursor.next_position();
        let earlier = self.cursor.text_in(start..start_of_last);
        let last = self.cursor.text_in(start_of_last..place);
        self.cursor.eat_any(other);
        let span = self.cursor.trimmed_span_from(place);

        let start_of_next = self.cursor.position;
        if let Err(error) = self.clause() {
            return error;
        }
        let next = self.cursor.text_from(start_of_next);

        let (word, last, next) = (other[0], last.trim(), next.trim());
        let cure =
            format!("write ({earlier}{last}) {word} {next}, or {earlier}({last} {word} {next})");
        let error = Error::refused("mixing and with or needs brackets", cure);
        self.cursor.point(error, span)
    }

    /// `first is odd or prime`.
    pub(super) fn test_of_what(&self, other: &RollValue, span: Range<usize>) -> Error {
        let typed = self.cursor.text_in(span.clone());
        let test = typed.trim_matches(['(', ')']).trim_start_matches("is ");
        let is = if test.starts_with(char::is_alphanumeric) {
            "is "
        } else {
            ""
        };
        let error = Error::refused(
            format!("this does not say what is {test}"),
            format!("name the value: {other} {is}{test}, or sum {is}{test}"),
        );
        self.cursor.point(error, span)
    }

    /// `one 6`. The cursor stands at the faces.
    pub(super) fn how_many_is_unsaid(&mut self, start: usize) -> Error {
        if let Err(error) = self.faces() {
            return error;
        }
        self.at_least_or_exactly(start)
    }

    pub(super) fn at_least_or_exactly(&self, start: usize) -> Error {
        let span = self.cursor.trimmed_span_from(start);
        let typed = self.cursor.text_in(span.clone());
        let error = Error::refused(
            "this could mean at least so many, or exactly so many",
            format!("write at least {typed}, or exactly {typed}"),
        );
        self.cursor.point(error, span)
    }

    /// `6s`, with nothing to say about them.
    pub(super) fn faces_alone(&self, face: i64, start: usize) -> Error {
        let error = Error::refused(
            format!("this does not say how many {face}s"),
            format!("write at least one {face}, all {face}s, or number of {face}s"),
        );
        self.cursor
            .point(error, self.cursor.trimmed_span_from(start))
    }

    /// `at least one 6 or even`. The cursor stands behind the word.
    pub(super) fn faces_or_sum(&self, start: usize) -> Error {
        let span = self.cursor.trimmed_span_from(start);
        let kind = self.cursor.text_in(span.clone());
        let error = Error::refused(
            format!("this does not say whether a die or the sum is {kind}"),
            format!("write sum is {kind}, or at least one {kind}"),
        );
        self.cursor.point(error, span)
    }

    /// `< 4 or 12`. The cursor stands at the `or`.
    pub(super) fn list_after(&mut self, so_far: &str, test: &str) -> Error {
        let start = self.cursor.next_position();
        self.cursor.eat_any(&[","]);
        self.cursor.eat_any(OR);
        let number = self.number().unwrap_or_default();
        let value = self
            .subjects
            .other_than_sum
            .clone()
            .unwrap_or(RollValue::SUM);
        let error = Error::refused(
            format!(
                "this does not say whether {number} is tested as in {so_far}, or is meant exactly"
            ),
            format!("write that event in full: {value} {test} {number}, or {value} = {number}"),
        );
        self.cursor
            .point(error, self.cursor.trimmed_span_from(start))
    }

    pub(super) fn value_without_test(&mut self, value: &RollValue, span: Range<usize>) -> Error {
        if self.at_unknown_word() {
            return self.extra_text();
        }
        let value = shortened(&value.enclosed(), 40);
        let error = Error::refused(
            format!("{value} is a number, where an event was expected"),
            format!("give it a test, as in {value} = 3 or {value} is even"),
        );
        self.cursor.point(error, span)
    }
}
