//! The chances that a learner finds by going wrong. Most are another question, for the same engine.

use std::collections::BTreeSet;

use crate::dice::facts::{NumberOf, OneDie};
use crate::dice::{
    Comparison, Counted, Dice, Evaluator, Event, Events, Expression, Faces, Link, Roll,
};
use crate::distribution::{
    Distribution, FourCounts, Moments, estimated_event_seconds, estimated_seconds,
};
use crate::explain::Unreduced;
use crate::progress::Progress;

/// A mistake that takes longer to work out is one that no learner has made.
const MOST_SECONDS: f64 = 0.05;
const MOST_OUTCOMES: usize = 3000;

/// All that the dice can come to, unless those are equally likely.
pub(super) fn uneven_values(dice: &Dice, progress: &Progress) -> Option<Vec<i64>> {
    (estimated_seconds(dice).ok()? <= MOST_SECONDS && !dice.has_no_end()).then_some(())?;
    let table = Distribution::compute(dice, progress).ok()?;
    let (values, counts): (Vec<_>, Vec<_>) = table.counts().take(MOST_OUTCOMES + 1).unzip();
    (values.len() <= MOST_OUTCOMES && counts.iter().any(|it| *it != counts[0])).then_some(values)
}

#[derive(Clone, Copy)]
pub(super) struct Learner<'a> {
    pub dice: &'a Dice,
    pub events: &'a Events,
    pub progress: &'a Progress,
}

impl Learner<'_> {
    pub fn chance(&self, events: Events) -> Option<Unreduced> {
        let dice = self.dice.asked_about(&events);
        (estimated_event_seconds(&dice, &events).ok()? <= MOST_SECONDS).then_some(())?;
        Some(
            (&FourCounts::of(&dice, &events, self.progress)
                .ok()?
                .answer(events.link))
                .into(),
        )
    }

    /// Under the same condition.
    pub fn instead(&self, event: Event) -> Option<Unreduced> {
        self.chance(match self.events.condition() {
            Some(known) => Events::linked(event, Link::Given, known.clone()),
            None => Events::alone(event),
        })
    }

    /// If the question is about one number or name, with what that is called.
    pub fn with_values_alike(&self) -> Option<(Unreduced, &'static str)> {
        if self.dice.count() == 1 && self.events.series().is_none() {
            let faces = uneven_values(self.dice, self.progress)?;
            return Some((
                self.share_of(faces.into_iter().map(|it| vec![it]))?,
                "result",
            ));
        }
        let value = self.events.a.nodes().find(|it| !it.is_event())?;
        let as_sum = |event: &Event| event.with(value, &Expression::Sum);
        let is_all = |event: &Event| {
            event
                .with(value, &Expression::whole(0))
                .leaves()
                .next()
                .is_none()
        };
        let dice = self
            .dice
            .asking(value.clone().into())
            .ok()
            .filter(|_| self.events.each().all(is_all))?;
        let values = uneven_values(&dice, self.progress)
            .filter(|_| dice.parts() == 1 && !dice.scale().has_names())?;
        let die = Dice::plain(
            1,
            Faces::weighing(values.into_iter().map(|it| (it, 1u32.into()))),
        );
        let events = Events {
            a: as_sum(&self.events.a),
            b: self.events.b.as_ref().map(as_sum),
            link: self.events.link,
        };
        let noun = if *value == Expression::Sum {
            "sum"
        } else {
            "possible count or score"
        };
        Some((
            Learner {
                dice: &die,
                ..*self
            }
            .chance(events)?,
            noun,
        ))
    }

    pub fn without_order(&self) -> Option<Unreduced> {
        let has_order = self
            .events
            .each()
            .flat_map(Expression::leaves)
            .any(|it| it.as_fact::<OneDie>().is_some());
        let is_one_pool =
            matches!(self.dice.pools(), [(_, pool)] if pool.count > 1 && !pool.stays_out);
        (is_one_pool && !has_order && self.events.series().is_none()).then_some(())?;
        let sorted = |mut faces: Vec<i64>| {
            faces.sort_unstable();
            faces
        };
        let rolls = self.dice.every_roll(MOST_OUTCOMES)?;
        let region = Evaluator::new(self.events.region_with(self.dice).ok()?, self.dice);
        let is_as_sorted = |it: &Vec<i64>| {
            region.of(Roll::of(self.dice, it))
                == region.of(Roll::of(self.dice, &sorted(it.clone())))
        };
        rolls.iter().all(is_as_sorted).then_some(())?;
        self.share_of(BTreeSet::from_iter(rolls.into_iter().map(sorted)))
    }

    /// If these outcomes were all there is, and equally likely.
    fn share_of(&self, outcomes: impl IntoIterator<Item = Vec<i64>>) -> Option<Unreduced> {
        let dice = self
            .dice
            .asking(self.events.as_value())
            .ok()
            .filter(Dice::has_fixed_dice)?;
        let verdicts = Vec::from_iter(outcomes.into_iter().filter_map(|it| dice.value_of(&it)));
        (!verdicts.is_empty()).then(|| Unreduced::new(verdicts.iter().sum::<i64>(), verdicts.len()))
    }

    pub fn with_tries_added(&self) -> Option<Unreduced> {
        let tries = match self.events.asked().opposite_as_said().as_counted()? {
            Counted::Dice(Comparison::Equal, 0, faces) => Expression::fact(NumberOf(faces.clone())),
            Counted::Rolls(Comparison::Equal, 0, series) => series.clone().value(),
            _ => return None,
        };
        // The chances of the tries add up to the mean number of times.
        let dice = self
            .dice
            .asking(tries.into())
            .ok()
            .filter(|it| it.repeats().unwrap_or(it.count()) > 1)?;
        Some(Moments::of(&dice, self.progress).ok()?.mean.into())
    }

    /// With each draw put back if it stays out, and the other way round.
    pub fn with_other_replacement(&self) -> Option<Unreduced> {
        let dice = &self.dice.with_other_replacement().ok()?;
        Learner { dice, ..*self }.chance(self.events.clone())
    }
}
