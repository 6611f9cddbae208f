//! What a wait or a race watches for.
//!
//! An event that is no goal is looked for in each roll by itself. Words that could hardly be meant so
//! are asked about.

use num_bigint::BigUint;

use super::Parser;
use super::vocabulary::*;
use crate::dice::Comparison::{AtLeast, AtMost, Equal};
use crate::dice::facts::{LongestRun, NumberOf, Order};
use crate::dice::{
    CardFeature, Counted, Dice, Event, Expression, Function, Goal, NumberTest, Series,
};
use crate::error::{Error, Result};

/// To see whether two things can come in one roll.
const MOST_ROLLS_TRIED: usize = 1000;

impl Parser<'_> {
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

        if self.is_one_die() && !is_of_one_roll(&event) {
            let error = Error::doubtful("this says nothing of one roll by itself");
            let meant = match self.all_there_are(&event) {
                Some(goal) => vec![goal],
                None => vec![Goal::EveryFace, Goal::Repeat],
            };
            return Err(self
                .cursor
                .point_from(start, error.with_replacements(meant)));
        }
        Ok(match event {
            Event::Apply(Function::And, ref parts) if self.is_in_no_roll(&event) => {
                Event::joined(Function::And, parts.iter().cloned().map(Goal::once))
            }
            event => event,
        })
    }

    /// Then `5 and 6` can only mean that each has come.
    fn is_in_no_roll(&self, event: &Event) -> bool {
        let dice = self.dice.as_ref().filter(|_| !event.has_goal());
        let asked = dice.and_then(|it| it.asking(event.clone().into()).ok());
        let has_none = |dice: Dice| {
            let rolls = dice.every_roll(MOST_ROLLS_TRIED);
            rolls.is_some_and(|all| all.iter().all(|it| dice.value_of(it) == Some(0)))
        };
        asked.is_some_and(has_none)
    }

    /// For `all the red`: red as often as the bag has it.
    fn all_there_are(&self, event: &Event) -> Option<Goal> {
        let Counted::Dice(Equal, 0, NumberTest::Not(faces)) = event.as_counted()? else {
            return None;
        };
        let dice = self.dice.as_ref()?;
        let codes = dice.names().in_codes(faces, true).ok()?;
        let die = dice.bag_that_empties()?.settled_die();
        let things = die.faces().filter(|it| codes.holds_for(it.0));
        Some(Goal::Times {
            event: self.die_shows((**faces).clone()),
            times: things.map(|it| it.1).sum::<BigUint>().try_into().ok()?,
            in_a_row: false,
        })
    }

    /// `a repeat`, `every face`, `every suit`.
    pub(super) fn named_goal(&mut self) -> Result<Option<Event>> {
        if !self.is_watching {
            return Ok(None);
        }
        if self.eat(REPEAT) {
            return Ok(Some(Goal::Repeat.event()));
        }
        // Several dice may show every face in one roll.
        let faces = self.dice.as_ref().filter(|it| it.count() == 1);
        let Some(faces) = faces.map(|it| it.different_faces()) else {
            return Ok(None);
        };
        let has_their_number = |it: &mut Self| {
            (it.eat(ALL) && it.any_whole_number() == Some(faces) && it.eat(DICE)).then_some(())
        };
        let goal = if self.eat_every_face() || self.attempt(has_their_number).is_some() {
            Goal::EveryFace.event()
        } else if self.has_cards() && self.eat(ALL) && self.eat(SUIT) {
            let suits = CardFeature::Suit.names().map(NumberTest::Named);
            Event::joined(
                Function::And,
                suits.map(|it| Goal::once(self.die_shows(it))),
            )
        } else {
            return Ok(None);
        };
        self.eat(HAS_COME);
        Ok(Some(goal))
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
        self.check_is_no_bare_number(&event)?;
        let race = Series::race(event, self.awaited()?).value();
        self.fitting(start, race).map(Some)
    }

    /// After a running total, a number could be another. One that is no sum could be a face.
    fn check_is_no_bare_number(&mut self, first: &Event) -> Result<()> {
        let start = self.start();
        let bare = |it: &mut Self| it.any_whole_number().filter(|_| it.cursor.at_end());
        let (Some(number), Some(dice)) = (self.attempt(bare), &self.dice) else {
            return Ok(());
        };
        let error = match first {
            Event::Goal(goal) if matches!(**goal, Goal::Total(_)) => {
                let beyond = if number < 0 { AtMost } else { AtLeast };
                Error::doubtful("this could be a running total, or one roll").with_replacements([
                    format!("running total {beyond} {number}"),
                    format!("sum = {number}"),
                ])
            }
            _ if (number as f64) < dice.thrown().sum.low && dice.count() > 1 => Error::refused(
                "a race goes by the sum of each roll, and this sum never comes",
                "for the order of the faces, roll one die again and again",
            )
            .with_drafts(
                dice.with_number(1)
                    .map(|one| format!("{one}: {first} before sum = {number}")),
            ),
            _ => {
                self.cursor.position = start;
                return Ok(());
            }
        };
        Err(self.cursor.point_from(start, error))
    }
}

/// Whether it asks only what one die shows, or is made of goals that do.
fn is_of_one_roll(event: &Event) -> bool {
    match (event, event.as_counted()) {
        (_, Some(Counted::Dice(_, dice, faces))) => {
            dice == 1 || dice == 0 && !matches!(faces, NumberTest::Not(_))
        }
        (Event::Goal(goal), _) => match &**goal {
            Goal::Times { event, .. } => is_of_one_roll(event),
            _ => true,
        },
        (Expression::Apply(_, parts), _) => parts.iter().all(is_of_one_roll),
        (Expression::Fact(fact), _) => {
            let is_of_repeats = matches!(fact.order(), Order::Repeats(_));
            !is_of_repeats
                && fact.as_kind::<NumberOf>().is_none()
                && fact.as_kind::<LongestRun>().is_none()
        }
        (Expression::Idiom(idiom), _) => !idiom.is_event(),
        _ => true,
    }
}
