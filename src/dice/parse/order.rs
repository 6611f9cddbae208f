//! Words about the order of the dice, and what a wait or a race can watch for.

use super::test::Tested;
use super::vocabulary::*;
use super::{Doubt, Parser};
use crate::dice::Comparison::{AtLeast, Equal, Less};
use crate::dice::facts::LongestRun;
use crate::dice::{Event, Expression, Function, Goal, Idiom, NumberTest, Series};
use crate::error::{Error, Result};

impl Parser<'_> {
    /// `None`, and no move, if none comes next.
    pub(super) fn about_order(&mut self) -> Result<Option<Event>> {
        let start = self.start();
        let rules = [
            Self::running_total,
            Self::faces_in_a_row,
            Self::run,
            Self::named_order,
        ];
        for rule in rules {
            if let Some(event) = self.attempt_or_refuse(rule)? {
                return self.fitting(start, event).map(Some);
            }
        }
        Ok(None)
    }

    fn named_order(&mut self) -> Result<Option<Event>> {
        if self.is_watching {
            if self.eat(REPEAT) {
                return Ok(Some(Goal::Repeat.event()));
            }
            // Several dice may show every face in one roll.
            if self.is_one_die() && self.eat_every_face() {
                self.eat(HAS_COME);
                return Ok(Some(Goal::EveryFace.event()));
            }
        }
        self.eat(ALL);
        self.eat_words_for_dice();
        self.eat(STRICTLY);
        let orders = [
            (INCREASING, Idiom::Increasing),
            (DECREASING, Idiom::Decreasing),
            (ALTERNATING, Idiom::Alternating),
        ];
        Ok(self.cursor.eat_one_of(&orders).map(Expression::Idiom))
    }

    /// `running total hits 3`, `running total >= 6`.
    fn running_total(&mut self) -> Result<Option<Event>> {
        self.eat(THE);
        if !self.eat(RUNNING_TOTAL) {
            return Ok(None);
        }
        let start = self.start();
        let test = if self.eat(REACHES) {
            let total = self.whole_number()?;
            let comparison = if self.takes_first(Doubt::Bound, start) {
                AtLeast
            } else {
                Equal
            };
            Some(NumberTest::Compared(comparison, total))
        } else {
            self.eat(HITS);
            let (event, _) = self.test(&Expression::Sum, Tested::Faces)?;
            event.as_test_of(&Expression::Sum)
        };
        let cause = "a running total can be compared only with numbers";
        let test = test.ok_or_else(|| {
            self.cursor
                .refuse_from(start, cause, "for example running total >= 6")
        })?;
        Ok(Some(match self.is_watching {
            true => Goal::Total(test).event(),
            false => Expression::Idiom(Idiom::RunningTotal(test)),
        }))
    }

    /// `HTH in a row`. A wait on one die needs no last words.
    fn faces_in_a_row(&mut self) -> Result<Option<Event>> {
        let with_then = |it: &mut Self| {
            let mut faces = Vec::new();
            while faces.is_empty() || it.eat(THEN) {
                it.eat(A);
                faces.push(it.one_face()?);
            }
            (faces.len() > 1).then_some(faces)
        };
        let Some(faces) = [Self::faces_in_order, Self::initials, with_then]
            .into_iter()
            .find_map(|rule| self.attempt(rule))
        else {
            return Ok(None);
        };
        Ok(
            match (self.eat(IN_A_ROW), self.is_watching && self.is_one_die()) {
                (_, true) => Some(Goal::Faces(faces).event()),
                (true, _) => Some(Expression::Idiom(Idiom::InARow(faces))),
                _ => None,
            },
        )
    }

    /// `three 6s in a row`, `no two heads in a row`, `4 in a row`. A wait on one die can be for `4 red`.
    fn run(&mut self) -> Result<Option<Event>> {
        let start = self.start();
        let counts_rolls = self.is_watching && self.is_one_die();
        if !counts_rolls
            && !self.cursor.has_ahead(IN_A_ROW)
            && !self.cursor.has_ahead(&["consecutive"])
        {
            return Ok(None);
        }
        let (is_denied, is_exact) = (self.eat(NO), self.eat(&["exactly"]));
        self.eat(AT_LEAST);
        let Some(times) = self.any_whole_number().filter(|it| *it > 0) else {
            return Ok(None);
        };
        self.eat(OR_MORE);
        let in_front = self.eat(&["consecutive"]);
        let is_of_any = !in_front && (self.eat(ALIKE) | self.eat(OF_A_KIND) || self.at(IN_A_ROW));
        let is_of_doubles = self.is_watching && self.eat(DOUBLES);
        let has_faces = !is_of_any && !is_of_doubles;
        if has_faces && !self.at_name() && !self.at_plural_or_kind() {
            return Ok(None);
        }
        let faces = has_faces
            .then(|| self.faces(Tested::FacesToCount))
            .transpose()?;
        let in_a_row = self.eat(IN_A_ROW) || in_front;
        if !in_a_row && (!counts_rolls || is_of_any || is_denied) {
            return Ok(None);
        }

        let longest = Expression::fact(LongestRun::of(faces.clone()));
        if is_exact && in_a_row {
            let error = Error::doubtful("a run of exactly so many may stand beside a longer one");
            let meant = [Equal, AtLeast].map(|it| longest.clone().is(it, times));
            return Err(self
                .cursor
                .point_from(start, error.with_replacements(meant)));
        }
        let event = match faces {
            _ if !self.is_watching || is_denied => None,
            _ if is_of_doubles => Some(Expression::Idiom(Idiom::Doubles)),
            Some(faces) if counts_rolls => Some(self.die_shows(faces)),
            Some(faces) if !self.can_show(&faces) || self.takes_first(Doubt::Rolls, start) => {
                Some(Expression::Sum.passes(faces))
            }
            None if counts_rolls => {
                let run = Goal::Run(times);
                return Ok(Some(run.event()));
            }
            _ => None,
        };
        Ok(Some(match event {
            Some(event) => Goal::Times {
                event,
                times,
                in_a_row,
            }
            .event(),
            None => longest.is(if is_denied { Less } else { AtLeast }, times),
        }))
    }

    /// The cursor stands behind an event, at `twice` or `three times in a row`.
    pub(super) fn so_often(&mut self, event: Event, times: i64, start: usize) -> Result<Event> {
        let in_a_row = self.eat(IN_A_ROW);
        let faces = event
            .as_test_of(&Expression::Sum)
            .filter(|_| self.subject.is_none());
        let event = match faces {
            _ if self.is_watching && !event.has_goal() => Goal::Times {
                event,
                times,
                in_a_row,
            }
            .event(),
            Some(faces) => Expression::fact(LongestRun::of(Some(faces))).is(AtLeast, times),
            None => {
                let cause = "only a face can come so many times in a row here";
                let cure = "for example 10d6: three 6s in a row, or 2d6: rolls until doubles twice";
                return Err(self.cursor.refuse_from(start, cause, cure));
            }
        };
        self.fitting(start, event)
    }

    /// What follows `until`, or stands on one side of `before`.
    pub(super) fn awaited(&mut self) -> Result<Event> {
        let (start, around) = (self.start(), std::mem::replace(&mut self.is_watching, true));
        self.subject = None;
        let mut each = vec![self.event()];
        while each
            .last()
            .is_some_and(|it| it.as_ref().is_ok_and(Event::has_goal))
            && self.eat(OR)
        {
            each.push(self.event());
        }
        self.is_watching = around;
        let event = Event::joined(Function::Or, each.into_iter().collect::<Result<Vec<_>>>()?);

        if self.is_one_die() && event.leaves().any(is_of_several_dice) {
            let error = Error::doubtful("this says nothing of one roll by itself");
            let meant = [Goal::EveryFace, Goal::Repeat];
            return Err(self
                .cursor
                .point_from(start, error.with_replacements(meant)));
        }
        Ok(event)
    }

    /// `sum = 7 before sum = 8`. `None`, and no move, if the word is not there.
    pub(super) fn race(&mut self) -> Result<Option<Event>> {
        let start = self.start();
        if !self.cursor.has_ahead(BEFORE) {
            return Ok(None);
        }
        let event = self.awaited()?;
        if !self.eat(BEFORE) {
            return Err(self.extra_text());
        }
        let race = Series::race(event, self.awaited()?).value();
        self.fitting(start, race).map(Some)
    }
}

fn is_of_several_dice(leaf: &Expression) -> bool {
    matches!(leaf, Expression::Idiom(idiom) if idiom.is_event() && *idiom != Idiom::OfAKind(1))
        || leaf.as_fact::<LongestRun>().is_some()
}
