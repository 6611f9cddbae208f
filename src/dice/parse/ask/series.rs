//! Words about more than one roll: `at least once in 24 rolls`, `rolls until 6`.

use super::vocabulary::{A, AND, IN, OR, ROLLS};
use super::{AskReader, Meaning, Phrase, Subjects};
use crate::dice::ask::{Event, Fact, NumberTest, RollValue, Series};
use crate::dice::{Comparison, Dice};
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
        if self.is_bare_arithmetic(start) {
            let cure = "put brackets around the series, as in 2 * (6 in 10 rolls)";
            return Err(self.cursor.refuse_from(
                start,
                "all that stands before in is what is counted",
                cure,
            ));
        }

        let is_one_die = self.dice.count() == 1 && self.dice.has_fixed_dice();
        let event = match phrase.meaning {
            // One die shows as many 6s in ten rolls as there are rolls with a 6.
            Meaning::Value(RollValue::Fact(Fact::NumberOf(faces))) if is_one_die => {
                self.die_shows(faces)
            }
            Meaning::SumRange(event)
                if is_one_die && compares_dice(&event) && self.cursor.at_any(IN) =>
            {
                let event = self.about_all_rolls(&event, start)?;
                return Ok(self.event_from(start, event));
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
        if self.cursor.at_any(AND) || self.cursor.at_any(OR) {
            let cure = "put brackets around each, as in (6 at least once in 4 rolls) and (6 at most twice in 4 rolls)";
            return Err(self.cursor.refuse_here("a series ends its event", cure));
        }
        Ok(match how_often {
            Some(HowOften {
                comparison: Some(comparison),
                times,
            }) => {
                let test = NumberTest::Compared(comparison, times);
                self.event_from(start, Event::Is(count, test))
            }
            _ => self.value_from(start, count),
        })
    }

    /// Whether what was read from `start` on is a calculation with numbers alone.
    fn is_bare_arithmetic(&self, start: usize) -> bool {
        let typed = self.cursor.text_from(start);
        let has_operator = typed.chars().skip(1).any(|it| "+-*".contains(it));
        has_operator
            && !typed.contains(char::is_alphabetic)
            && !typed.contains(['<', '>', '=', ','])
    }

    fn die_shows(&self, faces: NumberTest) -> Event {
        let is_its_sum = self
            .dice
            .pools()
            .iter()
            .any(|(_, pool)| Dice::plain(1, pool.faces.clone()) == self.dice.without_value());
        let face = if is_its_sum { Fact::Sum } else { Fact::Die(1) };
        Event::Is(RollValue::Fact(face), faces)
    }

    /// With one die, a textbook's `exactly two 6s in 5 rolls` counts the 6s of all the rolls.
    fn about_all_rolls(&mut self, event: &Event, start: usize) -> Result<Event> {
        let rolls = self.number_of_rolls()?;
        let Event::Is(RollValue::Fact(Fact::NumberOf(faces)), test) = event else {
            let cure = format!("throw {rolls} dice at once, as in {rolls}d6: {event}");
            return Err(self.cursor.refuse_from(
                start,
                "this compares the rolls with each other",
                cure,
            ));
        };

        let series = Series {
            event: self.die_shows(faces.clone()),
            rolls: Some(rolls),
        };
        let of_all_rolls = Event::Is(series.value(), test.clone());
        if matches!(test, NumberTest::Compared(_, 2..)) {
            return Ok(of_all_rolls);
        }

        let faces_of_each = if test.holds_for(1) {
            faces.clone()
        } else {
            faces.clone().negated()
        };
        let each = Series {
            event: self.die_shows(faces_of_each),
            rolls: Some(rolls),
        };
        Err(self.cursor.refuse_from(
            start,
            "this could be about all the rolls together, or about each of them",
            format!("write {of_all_rolls}, or count the rolls with {each}"),
        ))
    }

    /// The cursor stands behind the word in `exactly two doubles in 5 rolls`.
    pub(super) fn doubles_in_rolls(&mut self, comparison: Comparison, times: i64) -> Result<Event> {
        let series = Series {
            event: Event::Doubles,
            rolls: Some(self.number_of_rolls()?),
        };
        Ok(Event::Is(
            series.value(),
            NumberTest::Compared(comparison, times),
        ))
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
        self.cursor.eat_any(&["you roll", "you get"]);
        self.cursor.eat_any(A);
        let start = self.cursor.next_position();
        let event = self.event()?;

        // In `rolls until 6 > 3` and `rolls until 6 - 1`, the end was meant for the wait.
        if self.is_bare_arithmetic(start)
            || tests_a_bare_number(&event)
            || self.cursor.at_comparison()
        {
            return Err(self.cursor.refuse_from(
                start,
                "all that follows until is what is waited for",
                "put brackets around the wait, as in (rolls until 6) > 3",
            ));
        }
        Ok(Series { event, rolls: None }.value())
    }
}

/// Whether it counts or matches several dice, and so would say little of one.
fn compares_dice(event: &Event) -> bool {
    matches!(
        event,
        Event::AllSame | Event::Is(RollValue::Fact(Fact::NumberOf(_) | Fact::MostAlike), _)
    )
}

fn tests_a_bare_number(event: &Event) -> bool {
    match event {
        Event::Not(event) => tests_a_bare_number(event),
        Event::And(events) | Event::Or(events) => events.iter().any(tests_a_bare_number),
        _ => event.mentions().is_empty(),
    }
}
