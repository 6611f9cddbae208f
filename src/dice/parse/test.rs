//! The tests that a value or a face can pass: `is even`, `> 7`, `= 2, 3 or 12`.

use super::links::Denial;
use super::vocabulary::*;
use super::{Doubt, Parser};
use crate::dice::Comparison::{self, AtLeast, AtMost, Equal, Less, NotEqual};
use crate::dice::facts::{Extreme, OneDie};
use crate::dice::{Event, Expression, Function, NumberTest};
use crate::error::{Error, Result};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tested {
    Value,
    /// These are tested against plain numbers.
    Faces,
    /// Likewise, and another test may follow, as in `number of 5s or 6s > 1`.
    FacesToCount,
}

/// What each item of a list is to the subject.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Verb {
    Compared(Comparison),
    MultipleOf,
    FactorOf,
}

impl Parser<'_> {
    pub(super) fn faces(&mut self, tested: Tested) -> Result<NumberTest> {
        let start = self.start();
        if self
            .attempt(|it| (it.eat(NOT) && it.at(&["("])).then_some(()))
            .is_some()
        {
            return self.faces(tested).map(NumberTest::negated);
        }
        if self.eat(&["("]) {
            let mut tests = Vec::new();
            while tests.is_empty() || self.eat(OR) {
                tests.push(self.nested(true, |it| it.faces(Tested::Faces))?);
            }
            self.close_bracket(start)?;
            return Ok(NumberTest::any(tests));
        }
        if !self.at_test() {
            let cure = "for example 6s, 5s or 6s, above 4, or even";
            return Err(self.unexpected("the faces are missing", cure));
        }
        let (test, _) = self.test(&Expression::Sum, tested)?;
        let not_whole = || {
            self.cursor
                .refuse_from(start, "faces are whole numbers", "for example above 3")
        };
        test.as_test_of(&Expression::Sum).ok_or_else(not_whole)
    }

    pub(super) fn test(
        &mut self,
        subject: &Expression,
        tested: Tested,
    ) -> Result<(Event, Option<Denial>)> {
        // "A sum of 7" is a test, and "the sum of sixes" is not.
        let eat_of = |it: &mut Self| (it.eat(OF) && !it.at_plural_or_kind()).then_some(());
        let eat_verb = |it: &mut Self| it.eat(IS) || it.eat(ARE) || it.attempt(eat_of).is_some();
        eat_verb(self);
        if self.eat(NEITHER) {
            let mut each = Vec::new();
            while each.is_empty() || self.eat(NOR) {
                self.count_a_part()?;
                each.push(match self.at_number() {
                    true => self.item(subject, Verb::Compared(Equal), tested)?,
                    false => self.plain_test(subject, tested, true)?,
                });
            }
            let denial = self.at_more_items(tested).then_some(Denial::Test);
            return Ok((listed(Function::Or, each, subject).denied(), denial));
        }
        let is_denied = !self.at(UNEQUAL) && self.eat(NOT);
        eat_verb(self);
        let event = self.plain_test(subject, tested, is_denied)?;
        Ok(match is_denied {
            true => (event.denied(), Some(Denial::Test)),
            false => (event, None),
        })
    }

    fn plain_test(
        &mut self,
        subject: &Expression,
        tested: Tested,
        is_denied: bool,
    ) -> Result<Event> {
        let start = self.start();
        self.eat(A);
        if let Some(event) = self.names(subject, tested) {
            return Ok(event);
        }
        if self
            .attempt(|it| ((it.eat(UNEQUAL) || it.eat(&["!=", "≠"])) && it.at_name()).then_some(()))
            .is_some()
        {
            return self.plain_test(subject, tested, true).map(Event::denied);
        }
        if self
            .attempt(|it| (it.eat(&["=", "=="]) && it.at_name()).then_some(()))
            .is_some()
        {
            return self.plain_test(subject, tested, is_denied);
        }
        if let Some(kind) = self.kind() {
            // As in "an even prime" and "an odd number above 2".
            let is_parity = |kind: &NumberTest| matches!(kind, NumberTest::Even | NumberTest::Odd);
            let follows_parity = is_parity(&kind);
            let goes_on = |it: &mut Self| {
                it.bound().is_some()
                    || it
                        .kind()
                        .is_some_and(|next| follows_parity && !is_parity(&next))
            };
            let mut tests = vec![subject.clone().passes(kind)];
            if tested != Tested::FacesToCount && !self.at_repeat() && self.sees(goes_on) {
                self.count_a_part()?;
                tests.push(self.plain_test(subject, tested, is_denied)?);
            }
            return Ok(Event::joined(Function::And, tests));
        }
        if self.eat(MEMBER) {
            let members = self.nested(false, |it| {
                it.list(subject, Verb::Compared(Equal), tested, false)
            })?;
            return match self.eat(&["}"]) {
                true => Ok(members),
                false => {
                    Err(self.unexpected("a comma or } was expected", "for example in {2,3,5}"))
                }
            };
        }
        let is_strict = self.eat(STRICTLY);
        if self.eat(BETWEEN) {
            return self.between(subject, tested, is_strict, start);
        }

        let verbs = [(MULTIPLE, Verb::MultipleOf), (FACTOR, Verb::FactorOf)];
        let verb = self.cursor.eat_one_of(&verbs);
        self.attempt(|it| verb.filter(|_| it.eat(&["both"])));
        let comparison = if verb.is_none() {
            self.cursor.comparison()?.or_else(|| self.bound())
        } else {
            None
        };
        let verb = verb.unwrap_or(Verb::Compared(comparison.unwrap_or(Equal)));
        if self.eat(FROM) && !self.sees(|it| it.item_value(tested).is_ok() && it.at(TO)) {
            self.item_value(tested)?;
            return Err(self.unexpected("the end is missing", "for example from 2 to 4"));
        }
        if verb == Verb::Compared(NotEqual)
            && self.sees(|it| it.any_whole_number().is_some() && it.at_rest_of_test())
        {
            return Ok(self
                .list(subject, Verb::Compared(Equal), tested, true)?
                .denied());
        }
        let list = self.list(subject, verb, tested, is_denied)?;
        self.with_exception(list, subject, verb, tested)
    }

    /// In `multiple of 3 but not 4`, the 4 may share the verb.
    fn with_exception(
        &mut self,
        list: Event,
        subject: &Expression,
        verb: Verb,
        tested: Tested,
    ) -> Result<Event> {
        let start = self.start();
        let shares_verb = |it: &mut Self| {
            let is_exception = !matches!(verb, Verb::Compared(_)) && it.eat(AND) && it.eat(NOT);
            let is_plain = is_exception && it.eat(&["of", "by"]);
            let at_number = it.sees(|it| it.any_whole_number().is_some() && it.at_end_of_clause());
            (is_exception && at_number && (is_plain || it.takes_first(Doubt::Comparison, start)))
                .then_some(())
        };
        if self.attempt(shares_verb).is_none() {
            return Ok(list);
        }
        let exception = self.list(subject, verb, tested, true)?.denied();
        Ok(Event::apply(Function::And, [list, exception]))
    }

    fn between(
        &mut self,
        subject: &Expression,
        tested: Tested,
        is_strict: bool,
        start: usize,
    ) -> Result<Event> {
        let low = self.item_value(tested)?;
        if !self.eat(AND) {
            return Err(self.unexpected("the end is missing", "for example between 2 and 4"));
        }
        let high = self.item_value(tested)?;
        let said = self
            .cursor
            .eat_one_of(&[(INCLUSIVE, true), (EXCLUSIVE, false)]);
        let has_ends = said.unwrap_or_else(|| !is_strict && self.takes_first(Doubt::Ends, start));
        Ok(self.range(
            [low, subject.clone(), high],
            if has_ends { AtMost } else { Less },
        ))
    }

    /// Items that share a verb: `3 or 4`, `multiple of 2 and 3`.
    fn list(
        &mut self,
        subject: &Expression,
        mut verb: Verb,
        tested: Tested,
        is_denied: bool,
    ) -> Result<Event> {
        let start = self.start();
        let is_equality = verb == Verb::Compared(Equal);
        let mut items = vec![self.item(subject, verb, tested)?];
        let mut function = None;
        // In `at least one 5 and 6`, the 6 is counted by itself.
        let stops = |it: &Self| is_equality && tested == Tested::Faces && !is_denied && it.at(AND);
        let is_rolled = subject.leaves().next().is_some();
        while is_rolled && self.at_more_items(tested) && !stops(self) {
            self.check_is_no_decimal_comma(subject)?;
            // Where an `and` meets an `or`, the list ends and brackets are asked for.
            let is_alike =
                |link: &Option<Function>| link.is_none() || function.is_none() || *link == function;
            let Some(link) = self.attempt(|it| it.link().filter(is_alike)) else {
                break;
            };
            function = link.or(function);
            self.eat(A);
            let end = self.cursor.position;
            if matches!(verb, Verb::Compared(_)) && !is_equality {
                self.number()?;
                verb = if self.takes_first(Doubt::Comparison, start) {
                    verb
                } else {
                    Verb::Compared(Equal)
                };
                self.cursor.position = end;
            }
            items.push(self.item(subject, verb, tested)?);
        }

        // Nothing is both 7 and 11, so their `and` may be that of a list.
        let is_both = function == Some(Function::And)
            && match (is_equality, is_denied) {
                (true, _) if is_denied || tested == Tested::FacesToCount => false,
                (false, false) => true,
                _ => self.takes_first(Doubt::Numbers, start),
            };
        Ok(listed(
            if is_both { Function::And } else { Function::Or },
            items,
            subject,
        ))
    }

    /// As in `average = 3,5`.
    fn check_is_no_decimal_comma(&self, subject: &Expression) -> Result<()> {
        if self.cursor.at(",") && self.cursor.digit_ahead(1) && !self.is_whole(subject) {
            let error = Error::doubtful("this comma could mark decimals, or part two numbers");
            let comma = self.cursor.position..self.cursor.position + 1;
            return Err(self
                .cursor
                .point(error.with_replacements([".", ", "]), comma));
        }
        Ok(())
    }

    fn item_value(&mut self, tested: Tested) -> Result<Expression> {
        // As in `first and second are 6s`.
        let is_plural = self.sees(|it| it.any_whole_number().is_some() && it.follows_plural());
        match tested {
            Tested::Value if !is_plural => self.value(),
            _ => self.number().map(Expression::Number),
        }
    }

    fn item(&mut self, subject: &Expression, verb: Verb, tested: Tested) -> Result<Event> {
        self.eat(A);
        let (start, subject) = (self.start(), subject.clone());
        if verb == Verb::Compared(Equal)
            && let Some([low, high]) = self.attempt(|it| it.hyphenated(tested))
        {
            return Ok(self.range([low, subject, high], AtMost));
        }
        let mut value = self.item_value(tested)?;
        let mut comparison = match verb {
            Verb::Compared(comparison) => comparison,
            Verb::MultipleOf => return self.divides(value, subject, verb, start),
            Verb::FactorOf => return self.divides(subject, value, verb, start),
        };

        if comparison == Equal {
            self.check_has_no_ties(&subject, &value, start)?;
            if self.eat(TO) {
                let high = self.item_value(tested)?;
                return Ok(self.range([value, subject, high], AtMost));
            }
            // As in `first is 2 more than second`.
            let offsets = [
                (&["more than", "greater than"][..], false),
                (&["less than"][..], true),
            ];
            let offset = |it: &mut Self| it.cursor.eat_one_of(&offsets).filter(|_| !it.at_number());
            if let Some(is_less) = self.attempt(offset).filter(|_| tested == Tested::Value) {
                value = self
                    .value()?
                    .plus(if is_less { value.negated() } else { value });
            }
            comparison = self.open_end().unwrap_or(Equal);
        }
        if tested == Tested::Value
            && let Some(second) = self.cursor.comparison()?
        {
            let last = self.value()?;
            return self.chain([subject, value, last], [comparison, second], start);
        }
        Ok(subject.compared(comparison, value))
    }

    /// In `first is higher`, the dice may have to differ.
    fn check_has_no_ties(
        &self,
        subject: &Expression,
        value: &Expression,
        start: usize,
    ) -> Result<()> {
        let is_a_die = subject.as_fact::<OneDie>().is_some();
        let is_one = subject.as_whole() == Some(1);
        let is_in_words = !["max", "min"]
            .iter()
            .any(|it| self.cursor.text_from(start).contains(it));
        let meant = match value
            .as_fact::<Extreme>()
            .filter(|_| (is_a_die || is_one) && is_in_words)
        {
            Some(Extreme::Highest) => ["max ", "> min "],
            Some(Extreme::Lowest) => ["min ", "< max "],
            None => return Ok(()),
        };
        let meant = &meant[..usize::from(is_a_die) * if self.dice_count() == 2 { 2 } else { 1 }];
        let error = Error::doubtful("this could include a tie, or not").with_replacements(meant);
        Err(self.cursor.point_from(start, error))
    }

    /// The ends of `5-8`. If they go down, it may be a subtraction.
    fn hyphenated(&mut self, tested: Tested) -> Option<[Expression; 2]> {
        let start = self.start();
        let first = self.at_number().then(|| self.number().ok())??;
        let second = (self.at_hyphen() && self.eat(MINUS)).then(|| self.number().ok())??;
        let goes_up = first.to_f64() < second.to_f64();
        let is_range = tested != Tested::Value
            || self.at_end_of_clause() && (goes_up || !self.takes_first(Doubt::Hyphen, start));
        let ends = if goes_up {
            [first, second]
        } else {
            [second, first]
        };
        is_range.then(|| ends.map(Expression::Number))
    }

    fn divides(
        &self,
        factor: Expression,
        multiple: Expression,
        verb: Verb,
        start: usize,
    ) -> Result<Event> {
        let (subject, number, test): (_, _, fn(i64) -> NumberTest) = match verb {
            Verb::MultipleOf => (&multiple, factor.worked_out(), NumberTest::MultipleOf),
            _ => (&factor, multiple.worked_out(), NumberTest::FactorOf),
        };
        match number {
            Some(..=0) => {
                let cause = "multiples and factors are taken of a number above 0";
                Err(self
                    .cursor
                    .refuse_from(start, cause, "for example multiple of 3"))
            }
            Some(number) => Ok(subject.clone().passes(test(number))),
            None => {
                // At school, factors are positive.
                let faces_are_positive = self.dice.iter().all(|it| it.thrown().faces.low > 0.0);
                let is_sure = faces_are_positive && factor.as_fact::<OneDie>().is_some();
                let is_positive =
                    (verb == Verb::FactorOf && !is_sure).then(|| factor.clone().is(AtLeast, 1));
                let divides = Event::apply(Function::MultipleOf, [multiple, factor]);
                Ok(Event::joined(
                    Function::And,
                    [divides].into_iter().chain(is_positive),
                ))
            }
        }
    }
}

/// Numbers that are only listed make one test.
fn listed(function: Function, items: Vec<Event>, subject: &Expression) -> Event {
    let event = Event::joined(function, items);
    match event.as_test_of(subject) {
        Some(list) if list.as_list().is_some() => subject.clone().passes(list),
        _ => event,
    }
}
