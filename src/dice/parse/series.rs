//! Words about more than one roll: `at least once in 24 rolls`, `rolls until 6`.

use super::links::Clause;
use super::vocabulary::*;
use super::{Doubt, Parser};
use crate::dice::Comparison::{self, AtLeast};
use crate::dice::facts::NumberOf;
use crate::dice::facts::OneDie;
use crate::dice::{Event, Expression, Function, NumberTest, Series};
use crate::error::{Error, Result};

const EXAMPLE: &str = "for example doubles at least once in 10 rolls";

impl Parser<'_> {
    /// Whether `in 10 rolls` comes next.
    pub(super) fn at_rolls(&self) -> bool {
        self.at(IN) && !self.at(MEMBER) && !self.at(IN_A_ROW)
    }

    /// The same, where they can be about the last clause alone.
    pub(super) fn at_own_rolls(&self) -> bool {
        self.at_rolls() && !self.follows_one_roll
    }

    /// Those, or words such as `at least once`.
    pub(super) fn at_repeat(&mut self) -> bool {
        self.at_rolls()
            || self.sees(|it| {
                it.how_often().is_some() && (it.at(IN) || it.cursor.at_end() || it.is_watching)
            })
    }

    /// As in `at least once`. The bound may have been left out.
    fn how_often(&mut self) -> Option<(Option<Comparison>, i64)> {
        self.eat(APPEARS);
        let in_front = self.bound();
        let (times, behind) = match self.cursor.eat_one_of(&[(ONCE, 1), (TWICE, 2)]) {
            Some(times) => (times, None),
            None => (
                self.any_whole_number()?,
                (self.open_end(), self.eat(OCCASIONS).then_some(())?).0,
            ),
        };
        Some((in_front.or(behind).or_else(|| self.open_end()), times))
    }

    /// The clause with any such words that follow it.
    pub(super) fn repeated(&mut self, clause: Clause, start: usize) -> Result<Expression> {
        if !self.at_repeat() {
            return Ok(clause.meaning);
        }
        if clause.meaning.leaves().next().is_none() && !clause.meaning.arguments().is_empty() {
            let cause = "all that stands before in is what is counted";
            let cure = "put brackets around the series, as in 2 * (6 in 10 rolls)";
            return Err(self.cursor.refuse_from(start, cause, cure));
        }
        let is_a_run = |it: &mut Self| {
            let (None | Some(AtLeast), times @ 1..) = it.how_often()? else {
                return None;
            };
            (it.at(IN_A_ROW) || it.is_watching && !it.at_rolls()).then_some(times)
        };
        if let Some(times) = self.attempt(is_a_run) {
            let event = self.as_event(clause)?.meaning;
            return self.so_often(event, times, start);
        }
        let is_a_count = !clause.meaning.is_event();
        let event = match clause.meaning.as_fact() {
            // One die shows as many 6s in ten rolls as there are rolls with a 6.
            Some(NumberOf(faces)) if self.is_one_die() => self.die_shows(faces.clone()),
            Some(NumberOf(faces)) if !self.can_show(faces) => Expression::Sum.passes(faces.clone()),
            _ => self.as_event(clause)?.meaning,
        };

        let words = self.start();
        let amount = self
            .attempt(Self::how_often)
            .map(|(bound, times)| match bound {
                Some(bound) => NumberTest::Compared(bound, times),
                None => self.unbounded(times, words),
            });
        let amount = amount.or(self.at(WITHIN).then_some(NumberTest::Compared(AtLeast, 1)));
        // With several dice and no rolls, as in `4d6: 6 at least once`, it counts the dice.
        let names_sum = self.subject.is_some();
        let faces = event
            .as_test_of(&Expression::Sum)
            .filter(|it| !names_sum && self.can_show(it));
        if let Some((amount, faces)) = amount.clone().zip(faces)
            && self.dice_count() > 1
            && !self.at(IN)
        {
            return Ok(Event::shown(amount, faces));
        }
        let count = match amount.is_some() || is_a_count {
            true => self.over_rolls(event)?,
            false => self.over_separate_rolls(event, start)?,
        };
        self.check_series_ends(start)?;
        let counted = amount.into_iter().fold(count, Expression::passes);
        self.fitting(start, counted)
    }

    fn check_series_ends(&mut self, start: usize) -> Result<()> {
        let end = self.cursor.position;
        if !self.eat(AND) && !self.eat(OR) {
            return Ok(());
        }
        let (link, rest) = (self.cursor.text_from(end), self.cursor.rest_as_text());
        let bracketed = format!("({}) {link}({rest})", self.cursor.text_in(start..end));
        let draft = self.cursor.rewritten(start..usize::MAX, &bracketed);
        let error =
            self.cursor
                .refuse_from(end, "a series ends its event", "put brackets around each");
        Err(error.with_drafts([draft]))
    }

    /// How many of the rolls have the event. The cursor stands at `in 10 rolls`.
    pub(super) fn over_rolls(&mut self, event: Event) -> Result<Expression> {
        let start = self.start();
        if !self.eat(IN) {
            return Err(self.unexpected("the number of rolls is missing", EXAMPLE));
        }
        let rolls = self.whole_number()?;
        if !self.eat(ROLLS) {
            return Err(self.unexpected("the word rolls is missing", EXAMPLE));
        }
        if rolls < 1 {
            return Err(self
                .cursor
                .refuse_from(start, "there must be at least one roll", EXAMPLE));
        }
        self.subject = None;
        Ok(Series::new(event, Some(rolls as u64)).value())
    }

    /// The same for an event that begins at `start`. Its words may rather be meant of all the rolls
    /// together, unless brackets say otherwise.
    pub(super) fn over_separate_rolls(&mut self, event: Event, start: usize) -> Result<Expression> {
        let (words, place) = (
            self.cursor.text_from(start),
            self.cursor.trimmed_span_from(start),
        );
        let is_of_several = words.contains("total") || self.needs_several_dice(&event);
        let count = self.over_rolls(event.clone())?;
        let (Some(dice), Some(rolls)) = (&self.dice, count.series().and_then(|it| it.rolls)) else {
            return Ok(count);
        };
        if words.contains("in a row") && !words.starts_with('(') {
            let error = Error::doubtful("a run could be within one roll, or go over several");
            let at_once = dice.with_number(rolls).filter(|_| self.is_one_die());
            let over_several = format!("{dice}: (rolls until {words}) <= {rolls}");
            let within_one = self
                .cursor
                .rewritten(place, &format!("({words}) at least once"));
            let drafts = match at_once {
                Some(dice) => vec![format!("{dice}: {words}")],
                None => vec![over_several, within_one],
            };
            return Err(self.cursor.point_from(start, error).with_drafts(drafts));
        }
        let has_own_count = ["no ", "at least one ", "exactly "]
            .iter()
            .any(|it| words.starts_with(it));
        let is_doubtful = is_of_several && self.is_one_die() || has_own_count && event.has_parts();
        if !is_doubtful || rolls == 1 || words.starts_with('(') {
            return Ok(count);
        }
        let at_once = dice
            .with_more_dice(rolls as i64 - 1)
            .ok()
            .filter(|_| self.is_one_die());
        let at_once = at_once.map(|dice| format!("{dice}: {words}"));
        let how_often = [
            String::new(),
            "at least once".into(),
            format!("exactly {rolls} times"),
        ];
        let each = how_often.map(|it| {
            self.cursor
                .rewritten(place.clone(), &format!("({words}) {it}"))
        });
        let error = Error::doubtful("this could be about all the rolls together, or about each");
        let suits_one_roll = at_once.is_none() || event.leaves().all(is_of_one_die);
        let each = each.into_iter().filter(|_| suits_one_roll);
        let drafts = at_once.into_iter().chain(each);
        Err(self.cursor.point_from(start, error).with_drafts(drafts))
    }

    /// Whether it would say little of one die, or names a sum that one die cannot make.
    fn needs_several_dice(&self, event: &Event) -> bool {
        let highest = self.dice.as_ref().map_or(0.0, |it| it.thrown().sum.high) as i64;
        let sums = event
            .as_test_of(&Expression::Sum)
            .and_then(|it| it.as_range());
        let is_too_high = self.subject.is_some() && sums.is_some_and(|it| it.low > highest);
        let is_bare_and = self.subject.is_none() && event.has_function(&Function::And);
        is_too_high || is_bare_and || !event.leaves().all(is_of_one_die)
    }

    pub(super) fn die_shows(&self, faces: NumberTest) -> Event {
        let is_its_sum = self.dice.as_ref().is_some_and(|dice| dice.is_addition());
        match faces {
            NumberTest::Any(_) if faces.as_list().is_none() => {
                Event::shown(NumberTest::Compared(AtLeast, 1), faces)
            }
            _ if is_its_sum || faces.has_names() => Expression::Sum.passes(faces),
            _ => Expression::fact(OneDie(0)).passes(faces),
        }
    }

    /// A textbook's `exactly two 6s in 5 rolls` counts through all the rolls.
    pub(super) fn shown_in_rolls(
        &mut self,
        amount: NumberTest,
        faces: NumberTest,
        start: usize,
    ) -> Result<Event> {
        let is_about_any = amount.holds_for(0) != amount.holds_for(1)
            && matches!(
                amount,
                NumberTest::Compared(AtLeast, 1) | NumberTest::Compared(_, 0)
            );
        let event = match self.is_one_die() || !self.can_show(&faces) {
            true if self.is_one_die() => self.die_shows(faces),
            true => Expression::Sum.passes(faces),
            false => match self.choose(Doubt::Rolls, 3, start) {
                0 if is_about_any => Event::shown(NumberTest::Compared(AtLeast, 1), faces),
                0 | 1 => Expression::Sum.passes(faces),
                _ => return Ok(Event::shown(amount, faces)),
            },
        };
        Ok(self.over_rolls(event)?.passes(amount))
    }

    /// The cursor stands behind `rolls until`, which is at `start`.
    pub(super) fn wait(&mut self, start: usize) -> Result<Expression> {
        self.subject = None;
        let awaited = self.start();
        self.check_is_no_running_total()?;
        let after_number = self.attempt(|it| it.any_whole_number().map(|_| it.cursor.position));
        let is_followed =
            self.cursor.at_comparison() || [PLUS, MINUS, TIMES, IS].iter().any(|it| self.at(it));
        let is_followed = is_followed && !self.at_hyphen();
        self.cursor.position = awaited;
        let event = self.awaited();

        // In `rolls until 6 > 3` and `rolls until 6 - 1`, the end was meant for the wait.
        let has_words = self.cursor.text_from(awaited).contains(char::is_alphabetic);
        let end = match after_number {
            Some(end) if is_followed && (!has_words || event.is_err()) => end,
            _ if event.is_ok() && (self.cursor.at_comparison() || self.at(IS)) => {
                self.cursor.position
            }
            _ => {
                self.subject = None;
                return Ok(Series::new(event?, None).value());
            }
        };
        let cure = "put brackets around the wait, as in (rolls until 6) > 3";
        let bracketed = format!("({})", self.cursor.text_in(start..end));
        let error = self.cursor.refuse_from(
            awaited,
            "all that follows until is what is waited for",
            cure,
        );
        Err(error.with_drafts([self.cursor.rewritten(start..end, &bracketed)]))
    }

    /// With one die, or where it is to be passed, a `total` may be meant of all the rolls so far.
    fn check_is_no_running_total(&mut self) -> Result<()> {
        let passings = [AT_LEAST, ABOVE, OR_MORE, REACHES, &[">"]];
        let is_passed = passings.iter().any(|it| self.cursor.has_ahead(it));
        let is_bare = (self.is_one_die() || is_passed) && !self.cursor.has_ahead(RUNNING_TOTAL);
        let Some(place) = self.cursor.find(&["total"]).filter(|_| is_bare) else {
            return Ok(());
        };
        let cause = "this could be a running total, or the total of one roll";
        let error = Error::doubtful(cause).with_replacements(["running total", "sum"]);
        Err(self.cursor.point(error, place..place + "total".len()))
    }
}

fn is_of_one_die(leaf: &Expression) -> bool {
    *leaf == Expression::Sum || leaf.as_fact::<OneDie>().is_some()
}
