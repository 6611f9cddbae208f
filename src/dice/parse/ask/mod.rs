//! The words that ask about one roll.
//!
//! ```text
//! ask    = phrase ("given" event)? | event "vs" event
//! phrase = clause (("and" clause)* | ("or" clause)*) repeat?
//! repeat = (("at least" | "at most" | "exactly") ("once" | number "times"))? "in" number "rolls"
//! clause = "not" clause | "neither" clause ("nor" clause)+
//!        | test | value test? | value comparison value comparison value
//!        | ("at least" | "at most" | "exactly") number faces | ("no" | "all") faces
//!        | "doubles" | "all same" | "all different" | number "of a kind" | "picked" dice
//! value  = product (("+" | "-") product)*
//! product = factor ("*" factor)*
//! factor = number | name | "number" "of"? faces | "abs" "(" value ")" | "(" phrase ")"
//!        | "win" (value "if" event ",")+ "else" value | "rolls until" phrase
//! test   = "is"? "not"? (comparison value | number ("or" number)* | kind)
//! faces  = "not"? (comparison number | number ("or" number)* | kind)
//! kind   = "even" | "odd" | "prime" | "multiple of" number | "from" number "to" number
//! ```
//!
//! A bracket can hold a value or an event, so both are read as a *phrase*. Whoever needs one of the
//! two then asks for it, and nothing is ever read twice.

mod clause;
mod counting;
mod mistakes;
mod series;
mod test;
mod value;
mod vocabulary;

use std::ops::Range;

pub(super) use mistakes::at_dice;
pub(crate) use mistakes::is_known_word;
pub(super) use mistakes::nearest_word;
pub(super) use vocabulary::{begins_a_test, has_a_link};

use super::cursor::Cursor;
use crate::dice::Dice;
use crate::dice::ask::{AskedValue, Event, Events, Link, NumberTest, RollValue};
use crate::error::{Error, Result};
use vocabulary::{AND, GIVEN, OR, VERSUS};

/// Keeps the recursion well within the stack, here and wherever a question is walked.
const MAX_PARTS: usize = 100;

pub(super) enum Ask {
    Value(AskedValue),
    Events(Events),
}

enum Meaning {
    Value(RollValue),
    SumRange(Event),
}

struct Phrase {
    meaning: Meaning,
    span: Range<usize>,
}

/// What one event has said so far, to tell whether a test with no value can only mean the sum.
#[derive(Default)]
struct Subjects {
    test_without_value: Option<Range<usize>>,
    other_than_sum: Option<RollValue>,
}

struct AskReader<'r, 't> {
    cursor: &'r mut Cursor<'t>,
    dice: &'r Dice,
    parts: usize,
    subjects: Subjects,
    /// There a comma ends a prize. Elsewhere it goes on with a list, as in `2, 3 or 12`.
    is_in_game: bool,
}

/// Reads to the end of the text, or of the `P(` that `is_enclosed` says is open.
pub(super) fn ask(cursor: &mut Cursor, dice: &Dice, is_enclosed: bool) -> Result<Ask> {
    if dice.count() == 0 {
        let error = Error::refused(
            "there are no dice to ask about",
            "name some first, as in 2d6: doubles",
        );
        return Err(cursor.point_from(0, error));
    }

    let is_enclosed = is_enclosed || cursor.eat_probability_bracket();
    let mut reader = AskReader {
        cursor,
        dice,
        parts: 0,
        subjects: Subjects::default(),
        is_in_game: false,
    };
    let ask = reader.ask()?;

    if is_enclosed {
        reader.expect_closing_bracket()?;
    }
    reader.cursor.eat_any(&["?", "."]);
    if !reader.cursor.at_end() {
        return Err(reader.extra_text());
    }
    Ok(ask)
}

impl AskReader<'_, '_> {
    fn ask(&mut self) -> Result<Ask> {
        let mut first = self.phrase()?;
        self.check_subjects()?;

        if self.cursor.eat_any(VERSUS) {
            let a = self.as_event(first)?;
            self.subjects = Subjects::default();
            let b = self.event()?;
            return Ok(Ask::Events(Events::linked(a, Link::Versus, b)));
        }

        // A number alone is the same for every roll, so it can only be meant as a sum.
        if let Meaning::Value(RollValue::Constant(sum)) = first.meaning {
            let test = NumberTest::one_of(vec![sum]);
            first.meaning = Meaning::SumRange(Event::Is(RollValue::SUM, test));
        }

        let has_condition = self.cursor.eat_any(GIVEN);
        let condition = has_condition.then(|| self.event()).transpose()?;
        Ok(match (first.meaning, condition) {
            (Meaning::Value(value), condition) => Ask::Value(AskedValue { value, condition }),
            (Meaning::SumRange(a), Some(b)) => Ask::Events(Events::linked(a, Link::Given, b)),
            (Meaning::SumRange(a), None) => Ask::Events(Events::of(a)),
        })
    }

    /// A whole event, whose tests are judged apart from those around it.
    fn event(&mut self) -> Result<Event> {
        let around = std::mem::take(&mut self.subjects);
        let phrase = self.phrase()?;
        let event = self.as_event(phrase)?;
        self.check_subjects()?;
        self.subjects = around;
        Ok(event)
    }

    fn phrase(&mut self) -> Result<Phrase> {
        let clauses = self.clauses()?;
        self.repeated(clauses)
    }

    fn clauses(&mut self) -> Result<Phrase> {
        let start = self.cursor.next_position();
        let first = self.clause()?;

        let (own, other, joined): (_, _, fn(_) -> _) = if self.cursor.at_any(AND) {
            (AND, OR, Event::And)
        } else if self.cursor.at_any(OR) {
            (OR, AND, Event::Or)
        } else {
            return Ok(first);
        };

        let mut parts = vec![self.as_event(first)?];
        let mut start_of_last = start;
        while self.cursor.eat_any(own) {
            start_of_last = self.cursor.next_position();
            let clause = self.clause()?;
            parts.push(self.as_event(clause)?);
        }
        if self.cursor.at_any(other) {
            return Err(self.mixed_and_with_or(start, start_of_last, other));
        }
        Ok(self.event_from(start, joined(parts)))
    }

    fn event_from(&self, start: usize, event: Event) -> Phrase {
        Phrase {
            meaning: Meaning::SumRange(event),
            span: self.cursor.trimmed_span_from(start),
        }
    }

    fn value_from(&self, start: usize, value: RollValue) -> Phrase {
        Phrase {
            meaning: Meaning::Value(value),
            span: self.cursor.trimmed_span_from(start),
        }
    }

    fn as_event(&mut self, phrase: Phrase) -> Result<Event> {
        match phrase.meaning {
            Meaning::SumRange(event) => Ok(event),
            Meaning::Value(RollValue::Constant(sum)) => {
                Ok(self.about_the_sum(NumberTest::one_of(vec![sum]), phrase.span))
            }
            Meaning::Value(value) => Err(self.value_without_test(&value, phrase.span)),
        }
    }

    fn as_value(&self, phrase: Phrase) -> Result<RollValue> {
        match phrase.meaning {
            Meaning::Value(value) => Ok(value),
            Meaning::SumRange(_) => {
                let error = Error::refused(
                    "this is an event, where a number was expected",
                    "use a value such as sum, max or number of 6s",
                );
                Err(self.cursor.point(error, phrase.span))
            }
        }
    }

    fn about_the_sum(&mut self, test: NumberTest, span: Range<usize>) -> Event {
        self.subjects.test_without_value.get_or_insert(span);
        Event::Is(RollValue::SUM, test)
    }

    fn note_subject(&mut self, value: &RollValue) {
        if !matches!(value, RollValue::Constant(_)) && *value != RollValue::SUM {
            self.subjects.other_than_sum = Some(value.clone());
        }
    }

    fn check_subjects(&self) -> Result<()> {
        match &self.subjects {
            Subjects {
                test_without_value: Some(span),
                other_than_sum: Some(value),
            } => Err(self.test_of_what(value, span.clone())),
            _ => Ok(()),
        }
    }

    fn count_a_part(&mut self) -> Result<()> {
        self.parts += 1;
        if self.parts > MAX_PARTS {
            return Err(self.cursor.refuse_here(
                format!("the question passes the limit of {MAX_PARTS} parts"),
                "shorten it: sum = 2 or 3 or 4 is one part, and so is 2 <= sum <= 4",
            ));
        }
        Ok(())
    }

    fn expect_closing_bracket(&mut self) -> Result<()> {
        if self.cursor.eat_any(&[")"]) {
            return Ok(());
        }
        if self.cursor.at_end() {
            let cause = "a bracket is not closed";
            return Err(self.cursor.refuse_here(cause, "add a ) here"));
        }
        Err(self.extra_text())
    }
}
