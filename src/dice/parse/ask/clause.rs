//! One side of an `and` or an `or`.

use super::mistakes::at_dice;
use super::test::ListEnd;
use super::vocabulary::{A, ALL, DICE, DOUBLES, IS, NO, OR, SAME};
use super::{AskReader, Meaning, Phrase};
use crate::dice::ask::{Event, NumberTest, RollValue};
use crate::dice::parse::arithmetic;
use crate::dice::{Comparison, Dice};
use crate::error::Result;

impl AskReader<'_, '_> {
    pub(super) fn clause(&mut self) -> Result<Phrase> {
        let start = self.cursor.next_position();
        self.count_a_part()?;

        if self.cursor.eat_any(&["not"]) {
            let clause = self.clause()?;
            let event = Event::Not(Box::new(self.as_event(clause)?));
            return Ok(self.event_from(start, event));
        }
        // `no more than two 6s` counts dice, and is not the `no` of `no 6s`.
        if let Some(event) = self.counting()? {
            return Ok(self.event_from(start, event));
        }
        if self.cursor.eat_any(&["picked"]) {
            let event = self.picked()?;
            return Ok(self.event_from(start, event));
        }
        if self.cursor.eat_any(&["neither"]) {
            let event = self.neither()?;
            return Ok(self.event_from(start, event));
        }
        if let Some(event) = self.about_all_dice()? {
            let fits = event.check_count(self.dice.count());
            let phrase = self.event_from(start, event);
            fits.map_err(|error| self.cursor.point(error, phrase.span.clone()))?;
            return Ok(phrase);
        }
        if self.at_test_without_value() {
            let event = self.tested(RollValue::SUM)?;
            let phrase = self.event_from(start, event);
            self.subjects.test_without_value = Some(phrase.span.clone());
            return Ok(phrase);
        }

        // Its first factor is this same part.
        self.parts -= 1;
        let phrase = self.value_or_bracket()?;
        let value = match phrase.meaning {
            Meaning::Value(value) if self.at_test() => value,
            _ => return Ok(phrase),
        };
        self.note_subject(&value);
        let event = self.tested(value)?;
        Ok(self.event_from(start, event))
    }

    /// The cursor stands behind the word: `neither die shows 6`, `neither doubles nor sum = 10`.
    fn neither(&mut self) -> Result<Event> {
        if !self.cursor.has_ahead(&["nor"]) {
            return Ok(Event::shown(Comparison::Equal, 0, self.faces()?));
        }

        let mut parts = Vec::new();
        while parts.is_empty() || self.cursor.eat_any(&["nor"]) {
            let clause = self.clause()?;
            parts.push(self.as_event(clause)?);
        }
        if parts.len() == 1 {
            let cure = "for example neither doubles nor sum = 10";
            return Err(self.unexpected("nor was expected here", cure));
        }
        Ok(Event::Not(Box::new(Event::Or(parts))))
    }

    /// The cursor stands behind the word: `picked d6`, `picked d6 or d8`.
    fn picked(&mut self) -> Result<Event> {
        let mut events = Vec::new();
        loop {
            self.cursor.eat_any(&["the", "a"]);
            let start = self.cursor.next_position();
            let expression = arithmetic::expression(self.cursor, 0)?;
            let choice = Dice::new(expression).map_err(|it| self.cursor.point_from(start, it))?;
            events.push(Event::picked(choice));

            let end = self.cursor.position;
            if !(self.cursor.eat_any(OR) && at_dice(self.cursor)) {
                self.cursor.position = end;
                break;
            }
            self.count_a_part()?;
        }
        Ok(match events.len() {
            1 => events.remove(0),
            _ => Event::Or(events),
        })
    }

    /// The cursor stands at the face of `double 6`.
    fn double(&mut self) -> Result<Event> {
        let face = self.number()?;
        if self.at_more_numbers(ListEnd::Clause) {
            let cure = "write each in full, as in double 6 or double 1";
            return Err(self.cursor.refuse_here("a double has one face", cure));
        }
        Ok(Event::all(NumberTest::one_of(vec![face])))
    }

    /// `doubles`, `all even`, `no 6s` and their like.
    fn about_all_dice(&mut self) -> Result<Option<Event>> {
        if self.cursor.eat_any(DOUBLES) {
            if self.dice.count() == 2 && self.at_number() {
                return self.double().map(Some);
            }
            return Ok(Some(Event::Doubles));
        }
        if !self.at_test() && self.cursor.eat_any(NO) {
            if self.cursor.eat_any(DOUBLES) {
                return Ok(Some(Event::Not(Box::new(Event::Doubles))));
            }
            let faces = self.faces()?;
            return Ok(Some(Event::shown(Comparison::Equal, 0, faces)));
        }
        if !self.cursor.eat_any(ALL) {
            return Ok(None);
        }

        self.cursor.eat_any(DICE);
        self.cursor.eat_any(IS);
        Ok(Some(if self.cursor.eat_any(SAME) {
            Event::AllSame
        } else if self.cursor.eat_any(&["different"]) {
            Event::all_different()
        } else {
            Event::all(self.faces()?)
        }))
    }

    /// `even`, `> 7`, `7 or 11`. A number alone is read as a value first.
    fn at_test_without_value(&mut self) -> bool {
        let start = self.cursor.position;
        let is_test = if self.at_number() {
            self.number().is_ok() && (self.at_more_numbers(ListEnd::Clause) || self.at_open_end())
        } else {
            self.cursor.eat_any(A);
            self.at_test() && !self.at_number()
        };
        self.cursor.position = start;
        is_test
    }

    /// The event that the test at the cursor makes of `value`.
    fn tested(&mut self, value: RollValue) -> Result<Event> {
        self.cursor.eat_any(IS);
        if self.cursor.eat_any(&["neither"]) {
            return Ok(Event::Is(value, self.neither_number()?));
        }
        let is_negated = self.cursor.eat_any(&["not"]);
        self.cursor.eat_any(A);

        Ok(match (self.tested_plainly(value)?, is_negated) {
            (event, false) => event,
            (Event::Is(value, test), true) => Event::Is(value, test.negated()),
            (event, true) => Event::Not(Box::new(event)),
        })
    }

    fn tested_plainly(&mut self, left: RollValue) -> Result<Event> {
        if let Some(kind) = self.kind()? {
            return Ok(Event::Is(left, kind));
        }

        let start = self.cursor.next_position();
        let comparison = self.comparison()?.unwrap_or(Comparison::Equal);
        let right = self.value()?;
        self.note_subject(&right);

        if let Some(second_comparison) = self.cursor.comparison()? {
            let last = self.value()?;
            self.note_subject(&last);
            return self.chain([left, right, last], [comparison, second_comparison], start);
        }
        match right {
            RollValue::Constant(first) => {
                let test = self.rest_of_test(comparison, first, start, ListEnd::Clause)?;
                Ok(Event::Is(left, test))
            }
            _ => Ok(compared(left, comparison, right)),
        }
    }

    /// `3 <= sum < 6`, `first < second < third`.
    fn chain(
        &self,
        [left, middle, right]: [RollValue; 3],
        [first, second]: [Comparison; 2],
        start: usize,
    ) -> Result<Event> {
        let are_equal = first == Comparison::Equal && second == Comparison::Equal;
        if !are_equal && !first.points_like(second) {
            return Err(self.cursor.refuse_from(
                start,
                "the two signs of a range must point the same way",
                "for example 6 <= sum <= 8",
            ));
        }

        if let (RollValue::Constant(left), RollValue::Constant(right)) = (&left, &right) {
            let range = first.flipped().with(*left).within(second.with(*right));
            let test = NumberTest::Between(range.low, range.high);
            return Ok(Event::Is(middle, test));
        }
        Ok(Event::And(vec![
            compared(left, first, middle.clone()),
            compared(middle, second, right),
        ]))
    }
}

/// A comparison with a number is a test, which needs less to be known of its value.
fn compared(left: RollValue, comparison: Comparison, right: RollValue) -> Event {
    match (left, right) {
        (value, RollValue::Constant(bound)) => {
            Event::Is(value, NumberTest::Compared(comparison, bound))
        }
        (RollValue::Constant(bound), value) => {
            Event::Is(value, NumberTest::Compared(comparison.flipped(), bound))
        }
        (left, right) => Event::Compares(left, comparison, right),
    }
}
