//! Words about more than one roll: `at least once in 24 rolls`, `rolls until 6`.

use super::vocabulary::{IN, ROLLS};
use super::{AskReader, Meaning, Phrase, Subjects};
use crate::dice::Comparison;
use crate::dice::ask::{Fact, NumberTest, RollEvent, RollValue, Series};
use crate::error::Result;

const TIMES_IN_A_WORD: [(&[&str], i64); 2] = [(&["once"], 1), (&["twice"], 2)];

/// As in `at least once`. The comparison may have been left out.
struct HowOften {
    comparison: Option<Comparison>,
    times: i64,
}

impl AskReader<'_, '_> {
    /// Whether words such as `in 10 rolls` or `at least once` come next.
    pub(super) fn at_repeat(&mut self) -> bool {
        let start = self.cursor.position;
        let is_repeat = self.how_often().is_some() || self.cursor.at_any(IN);
        self.cursor.position = start;
        is_repeat
    }

    /// `phrase` with any such words that follow it.
    pub(super) fn repeated(&mut self, phrase: Phrase) -> Result<Phrase> {
        if !self.at_repeat() {
            return Ok(phrase);
        }
        let start = phrase.span.start;
        let event = match phrase.meaning {
            // One die shows as many 6s in ten rolls as there are rolls with a 6.
            Meaning::Value(RollValue::Fact(Fact::NumberOf(faces))) if self.dice.count() == 1 => {
                RollEvent::shown(Comparison::AtLeast, 1, faces)
            }
            _ => self.as_event(phrase)?,
        };
        self.check_subjects()?;
        self.subjects = Subjects::default();

        let start_of_words = self.cursor.next_position();
        let how_often = self.how_often();
        if let Some(HowOften {
            comparison: None, ..
        }) = how_often
        {
            return Err(self.at_least_or_exactly(start_of_words));
        }

        let rolls = Some(self.number_of_rolls()?);
        let count = Series { event, rolls }.value();
        Ok(match how_often {
            Some(HowOften {
                comparison: Some(comparison),
                times,
            }) => {
                let test = NumberTest::Compared(comparison, times);
                self.event_from(start, RollEvent::Is(count, test))
            }
            _ => self.value_from(start, count),
        })
    }

    /// It leaves the cursor where it was if something else stands there.
    fn how_often(&mut self) -> Option<HowOften> {
        let start = self.cursor.position;
        let in_front = self.comparison_in_words();

        let mut behind = None;
        let times = self.cursor.eat_one_of(&TIMES_IN_A_WORD).or_else(|| {
            let number = self.at_number().then(|| self.number().ok())??;
            behind = self.open_end();
            self.cursor.eat_any(&["times", "time"]).then_some(number)
        });
        let Some(times) = times else {
            self.cursor.position = start;
            return None;
        };
        let comparison = in_front.or(behind).or_else(|| self.open_end());
        Some(HowOften { comparison, times })
    }

    fn number_of_rolls(&mut self) -> Result<u64> {
        let example = "for example doubles at least once in 10 rolls";
        let start = self.cursor.next_position();
        if !self.cursor.eat_any(IN) {
            return Err(self.unexpected("the number of rolls is missing", example));
        }

        let rolls = self.number()?;
        if !self.cursor.eat_any(ROLLS) {
            return Err(self.unexpected("the word rolls is missing", example));
        }
        if rolls < 1 {
            let cause = "there must be at least one roll";
            return Err(self.cursor.refuse_from(start, cause, example));
        }
        Ok(rolls as u64)
    }

    /// The cursor stands behind `rolls until`.
    pub(super) fn wait(&mut self) -> Result<RollValue> {
        let start = self.cursor.next_position();
        let event = self.event()?;

        // In `rolls until 6 > 3` and `rolls until 6 - 1`, the end was meant for the wait.
        let typed = self.cursor.text_from(start);
        let has_letters = typed.contains(char::is_alphabetic);
        let has_arithmetic = typed.chars().skip(1).any(|it| "+-*".contains(it)) && !has_letters;
        if has_arithmetic || tests_a_bare_number(&event) || self.cursor.at_comparison() {
            return Err(self.cursor.refuse_from(
                start,
                "all that follows until is what is waited for",
                "put brackets around the wait, as in (rolls until 6) > 3",
            ));
        }
        Ok(Series { event, rolls: None }.value())
    }
}

fn tests_a_bare_number(event: &RollEvent) -> bool {
    match event {
        RollEvent::Not(event) => tests_a_bare_number(event),
        RollEvent::And(events) | RollEvent::Or(events) => events.iter().any(tests_a_bare_number),
        _ => event.mentions().is_empty(),
    }
}
