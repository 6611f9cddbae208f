//! The mistakes that learners make, and the answer that each would give.
//!
//! Most are another question, which the same engine answers.

use std::collections::BTreeSet;

use super::TypedAnswer;
use crate::dice::facts::{NumberOf, OneDie};
use crate::dice::{
    Comparison, Counted, Dice, Entry, Evaluator, Event, Events, Expression, Faces, Function, Link,
    Roll,
};
use crate::distribution::{
    Distribution, FourCounts, Moments, estimated_event_seconds, estimated_seconds,
};
use crate::error::Result;
use crate::explain::Unreduced;
use crate::explain::working::chance_of_one_order;
use crate::progress::Progress;
use crate::scene::PaneName;
use crate::text::joined;

/// A mistake that takes longer to work out is one that no learner has made.
const MOST_SECONDS: f64 = 0.05;
const MOST_OUTCOMES: usize = 3000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Mistake {
    ValuesAlike,
    Unordered,
    OneOrder,
    Boundary,
    Opposite,
    Overlap,
    TriesAdded,
    Independent,
    Replacement,
    Reversed,
    Joint,
    ConditionIgnored,
}

#[derive(Clone, Debug)]
pub(crate) struct WrongWay {
    pub mistake: Mistake,
    pub value: Unreduced,
    /// What follows "if".
    pub cause: String,
    /// A sentence that puts it right.
    pub cure: &'static str,
}

/// The right answer to a question, and the wrong ones to expect.
#[derive(Clone, Debug)]
pub(crate) struct AnswerKey {
    pub answer: Unreduced,
    pub is_a_chance: bool,
    /// Some may come to the right answer by luck.
    pub wrong_ways: Vec<WrongWay>,
}

pub(crate) struct Marking {
    pub is_correct: bool,
    pub mistakes: Vec<Mistake>,
    pub feedback: String,
}

impl Mistake {
    /// The picture that shows what is wrong with it. `None` for the question's usual one.
    pub fn refuting_pane(self, dice: &Dice) -> Option<PaneName> {
        let has_names = !dice.names().is_empty();
        Some(match self {
            Self::ValuesAlike => PaneName::CHART_AND_TABLE,
            Self::Opposite | Self::Overlap => PaneName::VENN,
            Self::TriesAdded => PaneName::TREND,
            Self::Independent | Self::Reversed | Self::Joint | Self::ConditionIgnored
                if !dice.formula().is_staged() =>
            {
                PaneName::TWO_WAY_TABLE
            }
            Self::Unordered | Self::Boundary if !has_names => PaneName::EVENT_GRID,
            _ => return None,
        })
    }
}

impl AnswerKey {
    pub fn of(entry: &Entry, progress: &Progress) -> Result<Self> {
        let (answer, wrong_ways) = match entry {
            Entry::Dice(dice) => {
                let mean = Moments::of(dice, progress)?.mean;
                // Where the chart is symmetric, it is a fair way to the mean.
                let average = plain_average(dice, progress).filter(|it| it.value.value() != mean);
                (mean.into(), Vec::from_iter(average))
            }
            Entry::Question(question) => {
                let events = question.as_events();
                let ways = events.map(|(dice, events)| wrong_ways(&dice, &events, progress));
                (
                    (&question.answer(progress)?).into(),
                    ways.unwrap_or_default(),
                )
            }
        };
        progress.check()?;
        let is_a_chance = matches!(entry, Entry::Question(_));
        Ok(Self {
            answer,
            is_a_chance,
            wrong_ways,
        })
    }

    pub fn read(&self, typed: &str) -> Result<TypedAnswer> {
        match self.is_a_chance {
            // A mistake can come to 1.67, which is otherwise taken for a slip of the pen.
            true => TypedAnswer::of_a_chance(typed).or_else(|refusal| {
                let is_expected =
                    |it: &TypedAnswer| self.wrong_ways.iter().any(|way| it.stands_for(&way.value));
                TypedAnswer::of_a_mean(typed)
                    .ok()
                    .filter(is_expected)
                    .ok_or(refusal)
            }),
            false => TypedAnswer::of_a_mean(typed),
        }
    }

    pub fn mark(&self, typed: &TypedAnswer) -> Marking {
        let is_correct = typed.stands_for(&self.answer);
        // A decimal that was cut short is likelier than a mistake that rounds to it.
        let gives_it = |way: &&WrongWay| match typed.is_next_to(&self.answer) {
            true => typed.value.compared_with(&way.value).is_eq(),
            false => typed.stands_for(&way.value),
        };
        let mut ways = Vec::from_iter(
            self.wrong_ways
                .iter()
                .filter(|it| !is_correct && gives_it(it)),
        );
        ways.dedup_by_key(|it| it.mistake);
        let explained = ways.iter().enumerate().map(|(index, way)| {
            let opening = if index == 0 {
                "That is what you get"
            } else {
                "You also get it"
            };
            format!("{opening} if {}. {}", way.cause, way.cure)
        });
        let direction = typed.value.compared_with(&self.answer);
        let side = if direction.is_gt() { "high" } else { "low" };
        let is_over_1 = self.is_a_chance && typed.value.part > typed.value.whole.clone().into();
        let feedback = match (is_correct, &ways[..]) {
            (true, _) if direction.is_eq() => "Exactly right!".into(),
            (true, _) => "Right! That is the answer, rounded.".into(),
            (_, []) if is_over_1 => "That is too high: a chance is never more than 1.".into(),
            (_, []) if typed.is_next_to(&self.answer) => {
                format!(
                    "That is a little too {side}. Give at least two digits after any zeros, and round the last."
                )
            }
            (_, []) => format!("A good try, but that is too {side}."),
            _ => format!("A good try. {}", joined(explained, " ")),
        };
        let mistakes = ways.iter().map(|it| it.mistake).collect();
        Marking {
            is_correct,
            mistakes,
            feedback,
        }
    }
}

/// Those that apply. One that would change nothing, as with events that are independent, is no mistake.
pub(crate) fn wrong_ways(dice: &Dice, events: &Events, progress: &Progress) -> Vec<WrongWay> {
    let learner = Learner {
        dice: &dice.without_value(),
        events,
        progress,
    };
    let Some(answer) = learner.chance(events.clone()) else {
        return Vec::new();
    };
    let mut ways = Vec::new();
    let mut add = |mistake, values: Vec<Unreduced>, cause: &str, cure| {
        use Mistake::{Opposite, Reversed, TriesAdded, Unordered, ValuesAlike};
        let can_be_lucky = matches!(
            mistake,
            ValuesAlike | Unordered | Opposite | TriesAdded | Reversed
        );
        for value in values
            .into_iter()
            .filter(|it| can_be_lucky || it.compared_with(&answer).is_ne())
        {
            ways.push(WrongWay {
                mistake,
                value: value.reduced(),
                cause: cause.into(),
                cure,
            });
        }
    };
    let asked = events.asked();
    let is_plain = events.condition().is_none();
    let each = |parts: Option<Vec<Event>>| -> Option<Vec<Unreduced>> {
        parts?.into_iter().map(|it| learner.instead(it)).collect()
    };

    if let Some((value, noun)) = learner.with_values_alike() {
        add(
            Mistake::ValuesAlike,
            vec![value],
            &format!("every {noun} is as likely as any other"),
            "But some have more ways to happen.",
        );
    }
    add(
        Mistake::Unordered,
        Vec::from_iter(learner.without_order()),
        "the same results in another order count as one outcome",
        "But each order is an outcome of its own.",
    );
    let one_order = is_plain
        .then(|| chance_of_one_order(dice, &asked))
        .flatten();
    add(
        Mistake::OneOrder,
        Vec::from_iter(one_order.map(Into::into)),
        "you count only one order",
        "But it can happen in other orders too.",
    );
    for other in asked.with_other_boundaries() {
        let cause = format!("you find the chance that {}", other.in_words(dice));
        let cure = "Look again at whether the number at the edge counts.";
        add(
            Mistake::Boundary,
            Vec::from_iter(learner.instead(other)),
            &cause,
            cure,
        );
    }
    add(
        Mistake::Opposite,
        vec![Unreduced::new(1, 1u32) + -answer.clone()],
        "you find the chance that it does not happen",
        "The two chances add up to 1.",
    );
    let added = each(asked.alternatives()).and_then(|it| it.into_iter().reduce(|all, it| all + it));
    add(
        Mistake::Overlap,
        Vec::from_iter(added),
        "you simply add the chances",
        "But both can happen at once, and that is then counted twice.",
    );
    add(
        Mistake::TriesAdded,
        Vec::from_iter(learner.with_tries_added().filter(|_| is_plain)),
        "you add up the chances of the tries",
        "But it can happen on several tries, which then count again.",
    );
    let sides = matches!(asked, Event::Apply(Function::And, _)).then(|| asked.arguments().to_vec());
    let multiplied = each(sides).and_then(|it| it.into_iter().reduce(|all, it| all * it));
    add(
        Mistake::Independent,
        Vec::from_iter(multiplied),
        "you multiply the chances that each has by itself",
        "But here one thing changes the chance of the other.",
    );

    let other = learner.dice.with_other_replacement().ok();
    let replaced = other.and_then(|dice| {
        Learner {
            dice: &dice,
            ..learner
        }
        .chance(events.clone())
    });
    match dice.pools().iter().any(|it| it.1.stays_out) {
        true => add(
            Mistake::Replacement,
            Vec::from_iter(replaced),
            "each draw is put back",
            "But it stays out, and that changes the next.",
        ),
        false => add(
            Mistake::Replacement,
            Vec::from_iter(replaced),
            "each draw stays out",
            "But it is put back, so the next is like the first.",
        ),
    }

    if let Some(known) = events.condition() {
        let of = |a: &Event, link, b: &Event| {
            Vec::from_iter(learner.chance(Events::linked(a.clone(), link, b.clone())))
        };
        add(
            Mistake::Reversed,
            of(known, Link::Given, &asked),
            "what is known and what is asked change places",
            "Start from what you are told.",
        );
        add(
            Mistake::Joint,
            of(&asked, Link::And, known),
            "you find the chance that both happen",
            "But one is known already, so look only at the cases where it holds.",
        );
        add(
            Mistake::ConditionIgnored,
            Vec::from_iter(learner.chance(Events::alone(asked))),
            "you leave out what you are told",
            "What you are told rules out some outcomes.",
        );
    }
    ways
}

/// Of the values, whatever their chances.
fn plain_average(dice: &Dice, progress: &Progress) -> Option<WrongWay> {
    let values = uneven_values(dice, progress)?;
    let sum: i128 = values.iter().map(|it| i128::from(*it)).sum();
    Some(WrongWay {
        mistake: Mistake::ValuesAlike,
        value: Unreduced::new(sum, values.len() as u128 * dice.parts() as u128).reduced(),
        cause: "every result is as likely as any other".into(),
        cure: "But some come more often, and so count for more.",
    })
}

/// All that the dice can come to, unless those are equally likely.
fn uneven_values(dice: &Dice, progress: &Progress) -> Option<Vec<i64>> {
    (estimated_seconds(dice).ok()? <= MOST_SECONDS && !dice.has_no_end()).then_some(())?;
    let table = Distribution::compute(dice, progress).ok()?;
    let (values, counts): (Vec<_>, Vec<_>) = table.counts().take(MOST_OUTCOMES + 1).unzip();
    (values.len() <= MOST_OUTCOMES && counts.iter().any(|it| *it != counts[0])).then_some(values)
}

#[derive(Clone, Copy)]
struct Learner<'a> {
    dice: &'a Dice,
    events: &'a Events,
    progress: &'a Progress,
}

impl Learner<'_> {
    fn chance(&self, events: Events) -> Option<Unreduced> {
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
    fn instead(&self, event: Event) -> Option<Unreduced> {
        self.chance(match self.events.condition() {
            Some(known) => Events::linked(event, Link::Given, known.clone()),
            None => Events::alone(event),
        })
    }

    /// If the question is about one number or name, with what that is called.
    fn with_values_alike(&self) -> Option<(Unreduced, &'static str)> {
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

    fn without_order(&self) -> Option<Unreduced> {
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

    fn with_tries_added(&self) -> Option<Unreduced> {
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
}
