//! One side of an `and` or an `or`.

use super::links::{Clause, Denial};
use super::test::Tested;
use super::vocabulary::*;
use super::{Doubt, Parser};
use crate::dice::facts::NumberOf;
use crate::dice::{Comparison, Device, Event, Expression, Function, Idiom, NumberTest};
use crate::error::{Error, Result};

impl Parser<'_> {
    pub(super) fn clause(&mut self) -> Result<Clause> {
        self.count_a_part()?;
        self.eat(LEAD_IN);
        // As in "both a 1 and a 6".
        self.attempt(|it| {
            (it.eat(&["both"]) && it.at(A) && it.cursor.has_ahead(AND)).then_some(())
        });
        // "The number of doubles in 10 rolls" needs none of its first words.
        self.attempt(|it| {
            it.eat(THE);
            (it.eat(NUMBER) && it.eat(OF) && it.at(DOUBLES)).then_some(())
        });
        let start = self.start();
        if !self.at(UNEQUAL) && self.eat(NOT) {
            return self.denied_clause(start);
        }
        if let Some(event) = self.whole_event()? {
            let is_denied = self.cursor.text_from(start).starts_with("no ");
            return Ok(Clause {
                denial: is_denied.then_some(Denial::Faces),
                ..self.clause_from(start, event)
            });
        }

        let has_article = self.eat(A);
        // "A number above 4" counts nothing.
        self.attempt(|it| {
            let is_noun = has_article && it.eat(DICE) && !it.at(OF);
            it.eat(&["that", "which"]);
            (is_noun && it.at_test()).then_some(())
        });
        let mut clause = match self.pattern()? {
            Some(pattern) => self.clause_from(start, pattern),
            None if self.at_bare_test(has_article) => self.test_first(has_article, start)?,
            None => self.value_first(start)?,
        };
        if has_article
            && clause.meaning.is_event()
            && self.at_own_rolls()
            && self.takes_first(Doubt::Article, start)
        {
            let once = self.unbounded(1, start);
            let event = self
                .over_separate_rolls(clause.meaning, start)?
                .passes(once);
            clause = self.clause_from(start, event);
        }
        Ok(clause)
    }

    fn denied_clause(&mut self, start: usize) -> Result<Clause> {
        let clause = self.clause()?;
        let Clause {
            meaning, is_bare, ..
        } = self.as_event(clause)?;
        // As a list of numbers does in `not 7 or 11`, which is neither.
        let meaning = match meaning {
            Event::Apply(Function::And, both)
                if is_bare && !self.takes_first(Doubt::Not, start) =>
            {
                Event::Apply(Function::Or, both)
            }
            meaning => meaning,
        };
        Ok(Clause {
            denial: Some(Denial::Clause),
            is_bare,
            ..self.clause_from(start, meaning.opposite())
        })
    }

    /// The clauses that are told by their first words.
    fn whole_event(&mut self) -> Result<Option<Event>> {
        if self.eat(PICKED) {
            return self.picked().map(Some);
        }
        if self.at(NEITHER) && self.cursor.has_ahead(NOR) && !self.at_count_of_dice() {
            self.eat(NEITHER);
            return self.neither().map(Some);
        }
        for rule in [
            Self::about_order,
            Self::about_all_dice,
            Self::numbers,
            Self::counting,
            Self::more_than,
            Self::name_compared,
        ] {
            if let Some(event) = self.attempt_or_refuse(rule)? {
                return Ok(Some(event));
            }
        }
        Ok(None)
    }

    /// `heads >= 2`.
    fn name_compared(&mut self) -> Result<Option<Event>> {
        let name = self
            .cursor
            .eat_name()
            .filter(|_| self.cursor.at_comparison());
        let count = name.map(|it| Expression::fact(NumberOf(NumberTest::Named(it))));
        let is_of_number = self.sees(|it| it.cursor.comparison().is_ok() && it.at_number());
        let test = count
            .filter(|_| is_of_number)
            .map(|it| self.test(&it, Tested::Value));
        Ok(test.transpose()?.map(|(event, _)| event))
    }

    /// As in `neither die is 6`.
    fn at_count_of_dice(&mut self) -> bool {
        self.sees(|parser| parser.eat(NEITHER) && parser.at_words_for_dice() && !parser.at(NUMBER))
    }

    /// The cursor stands behind the word: `picked d6`, `picked d6 or d8`.
    fn picked(&mut self) -> Result<Event> {
        let mut events = Vec::new();
        let goes_on = |it: &mut Self| (it.eat(OR) && it.cursor.at_dice()).then_some(());
        while events.is_empty() || self.attempt(goes_on).is_some() {
            self.count_a_part()?;
            self.eat(THE);
            self.eat(A);
            let (start, asked_about) = (self.start(), self.dice.take());
            let choice = self.value().and_then(|it| self.dice_of(it, start));
            self.dice = asked_about;
            events.push(self.fitting(start, Expression::Picked(choice?))?);
        }
        Ok(Event::joined(Function::Or, events))
    }

    /// `even`, `> 7`, `7 or 11`. A number by itself is read as a value first.
    fn at_bare_test(&mut self, has_article: bool) -> bool {
        if !self.at_number() {
            return self.at_test() && !self.at(OF);
        }
        has_article
            || self.sees(|parser| {
                let is_read = parser.number().is_ok();
                is_read && (parser.at_rest_of_test() || parser.at(ON) && !parser.comma_ends)
            })
    }

    /// `even`, `a 6`, `an even sum`, `6 on the first die`.
    fn test_first(&mut self, has_article: bool, start: usize) -> Result<Clause> {
        let is_plural = self.at(ARE);
        let (test, denial) = self.test(&Expression::Sum, Tested::Value)?;
        // As in "an even number of sixes".
        let counts = self.cursor.text_from(start).ends_with("number ") && self.eat(OF);
        let faces = counts.then(|| self.faces(Tested::Faces)).transpose()?;
        let count = faces.map(|it| Expression::fact(NumberOf(it)));
        if let Some(subject) = count.or_else(|| self.name()) {
            self.eat_noun();
            let event = self.fitting(start, test.with(&Expression::Sum, &subject))?;
            self.subject = Some(subject);
            return Ok(self.clause_from(start, event));
        }
        if !self.comma_ends && self.eat(ON) {
            let event = self.on_which_dice(test, start)?;
            return Ok(self.clause_from(start, event));
        }

        let is_plural = is_plural || self.follows_plural() && !self.at_repeat();
        let faces = test
            .as_test_of(&Expression::Sum)
            .filter(|it| self.can_show(it));
        if let Some(faces) = faces.clone().filter(|it| self.is_name_of_several(it))
            && (has_article || !self.subject_takes(start))
        {
            let is_about_all =
                !has_article && (is_plural || !self.takes_first(Doubt::Bound, start));
            let event = match is_about_all {
                true => Event::all_show(faces),
                false => Event::shown(NumberTest::Compared(Comparison::AtLeast, 1), faces),
            };
            return Ok(self.clause_from(start, event));
        }
        if let Some(faces) = faces
            .filter(|_| (has_article || is_plural) && self.dice_count() > 1)
            .filter(|it| !it.has_names())
            && self.takes_first(Doubt::FacesOrSum, start)
        {
            let event = match has_article {
                true => Event::shown(NumberTest::Compared(Comparison::AtLeast, 1), faces),
                false => Event::all_show(faces),
            };
            return Ok(self.clause_from(start, event));
        }
        Ok(Clause {
            denial,
            ..self.bare(test, start)
        })
    }

    /// Whether some die may pass the test. A 7 of two ordinary dice is their sum.
    pub(super) fn can_show(&self, faces: &NumberTest) -> bool {
        let pools = self
            .dice
            .iter()
            .flat_map(|dice| dice.formula().pools_in_view());
        let has_cards = self.dice.iter().any(|it| it.device() == Device::Cards);
        let numbered = pools.filter(|pool| !pool.has_names());
        has_cards
            || faces.has_names()
            || numbered.map(|pool| pool.settled_die()).any(|die| {
                match (faces.as_list(), faces.as_range()) {
                    (Some(faces), _) => faces.iter().any(|face| die.has_face(*face)),
                    (_, Some(range)) => die.only(range).face_count() > 0,
                    _ => true,
                }
            })
    }

    /// The cursor stands behind the `on` that follows a test.
    fn on_which_dice(&mut self, test: Event, start: usize) -> Result<Event> {
        let faces = test.as_test_of(&Expression::Sum);
        let event = match (faces, self.eat(ALL)) {
            (Some(faces), true) => Event::all_show(faces),
            (Some(faces), _) if !self.at(THE) && self.at_amount() => {
                Event::shown(self.bounded_amount(start)?, faces)
            }
            _ => {
                let subject = self.not_an_event(Self::power)?;
                return Ok(test.with(&Expression::Sum, &subject));
            }
        };
        self.eat_words_for_dice();
        Ok(event)
    }

    /// `first > second`, `the dice add up to 7`, or a value that stands alone.
    fn value_first(&mut self, start: usize) -> Result<Clause> {
        let verbs = [
            (ADD_UP, Expression::Sum),
            (DIFFER_BY, Expression::Idiom(Idiom::Difference)),
        ];
        let of_verb = self.attempt(|parser| {
            parser.eat_words_for_dice();
            parser.cursor.eat_one_of(&verbs)
        });
        let value = match of_verb.clone() {
            Some(value) => self.fitting(start, value)?,
            None => {
                // Its first atom is this same part.
                self.parts -= 1;
                self.value_or_bracket()?
            }
        };
        if value.is_event() || !self.at_test() && of_verb.is_none() {
            return Ok(self.clause_from(start, value));
        }

        let subject = self.cursor.trimmed_span_from(start);
        let (event, denial) = self.test(&value, Tested::Value)?;
        if event.leaves().next().is_none() {
            let count = format!("exactly {}", self.cursor.text_in(subject.clone()));
            let drafts = ["sum", &count].map(|it| self.cursor.rewritten(subject.clone(), it));
            let error = Error::doubtful("this tests a number, and has no dice in it");
            return Err(self.cursor.point_from(start, error).with_drafts(drafts));
        }
        self.subject = event.subject().cloned();
        let event = self.fitting(start, event)?;
        Ok(Clause {
            denial,
            ..self.clause_from(start, event)
        })
    }
}
