//! Words about the order of the dice, which a wait or a race can watch for too.

use super::test::Tested;
use super::vocabulary::*;
use super::{Doubt, Parser};
use crate::dice::Comparison::{AtLeast, AtMost, Equal, Less};
use crate::dice::facts::LongestRun;
use crate::dice::{Event, Expression, Function, Goal, Idiom, NumberTest};
use crate::error::{Error, Result};
use crate::text::ORDINALS;

impl Parser<'_> {
    /// `None`, and no move, if none comes next.
    pub(super) fn about_order(&mut self) -> Result<Option<Event>> {
        let start = self.start();
        let rules = [
            Self::running_total,
            Self::faces_in_a_row,
            Self::run,
            Self::named_goal,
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
        let opening = self.start();
        self.eat(THE);
        if !self.eat(RUNNING_TOTAL) {
            return Ok(None);
        }
        let start = self.start();
        let test = if self.eat(REACHES) {
            let total = self.whole_number()?;
            let comparison = match self.takes_first(Doubt::Bound, start) {
                true if total < 0 => AtMost,
                true => AtLeast,
                false => Equal,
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
        if let Some(&[total]) = test.as_list().as_deref()
            && self.is_one_die()
            && !self.is_watching
            && !self.can_show(&test)
        {
            let error =
                Error::doubtful("one roll has no running total, and the rolling could go on");
            let race = format!("running total = {total} before running total > {total}");
            return Err(self
                .cursor
                .point_from(opening, error.with_replacements([race])));
        }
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
        let is_named_a_run = self.eat(A_RUN_OF);
        if !counts_rolls
            && !is_named_a_run
            && !self.cursor.has_ahead(IN_A_ROW)
            && !self.cursor.has_ahead(&["consecutive"])
        {
            return Ok(None);
        }
        let (is_denied, is_exact) = (self.eat(NO), self.eat(&["exactly"]));
        self.eat(AT_LEAST);
        // As in "the second 6" and "all four aces".
        let has_article = counts_rolls && (self.eat(THE) || self.eat(&["all"]) || self.eat(A));
        let ordinal = |it: &mut Self| {
            let place = (1..).zip(ORDINALS).find(|(_, word)| it.eat(&[word]))?.0;
            let is_counted = it.at_name() || it.at_number();
            (counts_rolls && is_counted && (has_article || place > 1)).then_some(place)
        };
        let place = self.attempt(ordinal);
        let Some(times) = place.or_else(|| self.any_whole_number().filter(|it| *it > 0)) else {
            return Ok(None);
        };
        self.eat(OR_MORE);
        let in_front = self.eat(&["consecutive"]);
        let is_of_any = !in_front && (self.eat(ALIKE) | self.eat(OF_A_KIND) || self.at(IN_A_ROW));
        let is_of_any = is_of_any || is_named_a_run && self.at_end_of_clause();
        let is_of_doubles = self.is_watching && self.eat(DOUBLES);
        let has_faces = !is_of_any && !is_of_doubles;
        if has_faces && place.is_none() && !self.at_name() && !self.at_plural_or_kind() {
            return Ok(None);
        }
        let faces = has_faces
            .then(|| self.faces(Tested::FacesToCount))
            .transpose()?;
        let in_a_row = self.eat(IN_A_ROW) || in_front || is_named_a_run;
        if !in_a_row && (!counts_rolls || is_of_any || is_denied) {
            return Ok(None);
        }

        if is_exact && in_a_row {
            let longest = Expression::fact(LongestRun::of(faces));
            let error = Error::doubtful("a run of exactly so many may stand beside a longer one");
            let meant = [Equal, AtLeast].map(|it| longest.clone().is(it, times));
            return Err(self
                .cursor
                .point_from(start, error.with_replacements(meant)));
        }
        if self.is_watching && !counts_rolls && faces.as_ref().is_some_and(NumberTest::has_names) {
            let error = Error::doubtful("this run could be within one go, or over several");
            let one = self.dice.as_ref().and_then(|it| it.with_number(1));
            let draft = one.map(|it| format!("{it}: rolls until {}", self.cursor.text_from(start)));
            return Err(self.cursor.point_from(start, error).with_drafts(draft));
        }
        // `3 heads or tails in a row` may mean three of either.
        let each = match faces {
            Some(NumberTest::Any(each)) if in_a_row && self.takes_first(Doubt::Grouping, start) => {
                each.into_iter().map(Some).collect()
            }
            faces => vec![faces],
        };
        let run = |faces: Option<NumberTest>| {
            let longest = Expression::fact(LongestRun::of(faces.clone()));
            let event = match faces {
                _ if is_denied => return longest.is(Less, times),
                _ if !self.is_watching => return longest.is(AtLeast, times),
                _ if is_of_doubles => Expression::Idiom(Idiom::Doubles),
                Some(faces) if counts_rolls => self.die_shows(faces),
                Some(faces) if !self.can_show(&faces) || self.takes_first(Doubt::Rolls, start) => {
                    Expression::Sum.passes(faces)
                }
                None if counts_rolls => return Goal::Run(times).event(),
                _ => return longest.is(AtLeast, times),
            };
            Goal::Times {
                event,
                times,
                in_a_row,
            }
            .event()
        };
        let link = if is_denied {
            Function::And
        } else {
            Function::Or
        };
        Ok(Some(Event::joined(
            link,
            Vec::from_iter(each.into_iter().map(run)),
        )))
    }

    /// The cursor stands behind an event, at `twice` or `three times in a row`.
    pub(super) fn so_often(&mut self, event: Event, times: i64, start: usize) -> Result<Event> {
        let in_a_row = self.eat(IN_A_ROW);
        let faces = event
            .as_test_of(&Expression::Sum)
            .filter(|_| self.subject.is_none());
        let is_the_same = event == Event::Idiom(Idiom::AllSame)
            && !self.cursor.text_from(start).contains("all ")
            && !self.cursor.text_from(start).contains("both ");
        let event = match faces {
            _ if is_the_same && !self.is_watching => {
                Expression::fact(LongestRun::of(None)).is(AtLeast, times)
            }
            _ if is_the_same && self.is_one_die() && in_a_row => Goal::Run(times).event(),
            _ if is_the_same && times == 2 && !in_a_row => Goal::Repeat.event(),
            _ if is_the_same => {
                let cause = "it is not said what is to be the same as what";
                let cure = "for example all same twice in a row";
                return Err(self.cursor.refuse_from(start, cause, cure));
            }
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
}
