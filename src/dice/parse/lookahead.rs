//! Whether a test begins, goes on or ends at the cursor.

use super::Parser;
use super::test::Tested;
use super::vocabulary::*;
use crate::dice::Comparison::{self, AtLeast, AtMost};
use crate::dice::{Function, NumberTest};

impl Parser<'_> {
    pub(super) fn at_test(&mut self) -> bool {
        let lists = [
            IS, ARE, NOT, MULTIPLE, FACTOR, FROM, BETWEEN, STRICTLY, MEMBER,
        ];
        let at_test = self.sees(|parser| {
            let has_lead = parser.eat(A) || parser.eat(OF);
            let at_word = lists.iter().any(|words| parser.at(words));
            let at_sign = !has_lead && parser.cursor.at_comparison();
            at_word
                || at_sign
                || parser.at_number()
                || parser.at_name()
                || parser.bound().is_some()
                || parser.kind().is_some()
        });
        at_test && !self.at_repeat()
    }

    pub(super) fn at_end_of_clause(&mut self) -> bool {
        let enders = [
            AND,
            OR,
            NOR,
            THEN,
            GIVEN,
            VERSUS,
            BEFORE,
            IN_A_ROW,
            ELSE,
            THAN,
            ON,
            &[",", ";", ")", "}", "?", "."],
        ];
        let is_at_ender = enders.iter().any(|it| self.at(it)) && !self.at(&[".."]);
        self.start();
        self.cursor.at_end() || is_at_ender || self.at_repeat()
    }

    /// Whether the number that was just read begins a list or a range.
    pub(super) fn at_rest_of_test(&mut self) -> bool {
        let at_range = self.sees(|it| {
            it.at_hyphen() && it.eat(MINUS) && it.number().is_ok() && it.at_end_of_clause()
        });
        at_range || self.at(TO) || self.at_open_end() || self.at_more_items(Tested::Value)
    }

    /// Whether a list goes on, as `3 or 4` does and `3 or 4 of a kind` does not.
    pub(super) fn at_more_items(&mut self, tested: Tested) -> bool {
        self.sees(|parser| {
            let (follows_plural, link) = (parser.follows_plural(), parser.link());
            parser.eat(A);
            if link.is_none() || !parser.at_number() || parser.number().is_err() {
                return false;
            }
            if parser.at_hyphen() && parser.eat(MINUS) || parser.eat(TO) {
                return parser.number().is_ok() && parser.at_end_of_clause();
            }
            // A misspelt word is pointed at later. Until then the list takes the number.
            let is_alone = parser.at_end_of_clause() || parser.at_unknown_word();
            // `number of 5s and 6s > 1` has a list, and `1 < number of 5s and 2 < sum` has none.
            let is_alike =
                link != Some(Some(Function::And)) || parser.follows_plural() == follows_plural;
            !parser.at_open_end()
                && !parser.at(OF)
                && (is_alone || tested == Tested::FacesToCount && is_alike)
        })
    }

    /// `at least`, `more than`.
    pub(super) fn bound(&mut self) -> Option<Comparison> {
        self.cursor.eat_one_of(&BOUNDS)
    }

    /// `or more`, `or less`. In `2 or more than 10` and `2 or above 10` they begin another test.
    pub(super) fn open_end(&mut self) -> Option<Comparison> {
        self.attempt(|parser| {
            let begins_another = parser
                .sees(|it| it.link().is_some() && it.bound().is_some() && !it.at_end_of_clause());
            let end = parser
                .cursor
                .eat_one_of(&[(OR_MORE, AtLeast), (OR_LESS, AtMost)])?;
            (!begins_another).then_some(end)
        })
    }

    pub(super) fn at_open_end(&mut self) -> bool {
        self.sees(|parser| parser.open_end().is_some())
    }

    /// Whether words such as `sixes` or `odd numbers` come next.
    pub(super) fn at_plural_or_kind(&mut self) -> bool {
        self.at(MULTIPLE)
            || self.at_name()
            || self.sees(|it| {
                it.kind().is_some() || it.any_whole_number().is_some() && it.follows_plural()
            })
    }

    pub(super) fn kind(&mut self) -> Option<NumberTest> {
        let kind = self.cursor.eat_one_of(&KINDS)?;
        self.eat(DICE);
        Some(kind)
    }
}
