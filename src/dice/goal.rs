//! What a wait or a race watches for, over all its rolls so far.
//!
//! Lowering makes each roll one throw of a die, whose face holds all that is watched of it. Each goal
//! is then a fact about such dice, as it would be about any others.

use std::fmt;

use super::Comparison::{AtLeast, Equal};
use super::facts::{
    Draw, LongestRun, MostAlike, NumberOf, OneDie, Order, Repeated, Rule, RunningTotal,
};
use super::spelling::bracketed_if;
use super::{
    Dice, Event, Expression, Fact, Function, MAX_SUM, NumberTest, Resolution, Series, Span, Thrown,
    too_large,
};
use crate::error::{Error, Result};
use crate::text::{joined, spelled};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Goal {
    /// `6 three times`, `doubles twice in a row`.
    Times {
        event: Event,
        times: i64,
        in_a_row: bool,
    },
    /// `HTH`.
    Faces(Vec<NumberTest>),
    /// So many alike in a row.
    Run(i64),
    EveryFace,
    Repeat,
    Total(NumberTest),
}

/// A fact about one number of each roll, which is a digit of the face that stands for the roll.
#[derive(Debug)]
pub(crate) struct GoalWatch {
    pub goal: Goal,
    fact: Fact,
    /// What the digit is worth, and the numbers that it can stand for.
    unit: i64,
    numbers: Span,
}

impl Goal {
    pub fn event(self) -> Event {
        Expression::Goal(Box::new(self))
    }

    /// That the event has come.
    pub fn once(event: Event) -> Event {
        let (times, in_a_row) = (1, false);
        Self::Times {
            event,
            times,
            in_a_row,
        }
        .event()
    }

    /// The lowered number that it watches in each roll, the fact, and the result that reaches it.
    pub(super) fn meaning(&self, dice: &Dice) -> Result<(Expression, Fact, i64)> {
        if matches!(self, Self::Faces(_) | Self::Run(_) | Self::EveryFace) && dice.count() > 1 {
            let cause = format!("\"{self}\" ") + &dice.reworded("is watched for one die at a time");
            return Err(Error::refused(cause, dice.reworded("use one die")));
        }
        let face = match dice.scale().has_names() {
            true => Expression::fact(OneDie(0)),
            false => dice.without_value().charted_value(),
        };
        let face = || Ok::<_, Error>(face.lowered(dice)?.units);
        let alike = || match dice.thrown().pack.filter(|_| dice.count() == 1) {
            Some(pack) => Ok(pack.rank_of(face()?)),
            None => face(),
        };
        let is_met = NumberTest::equal_to(1);
        Ok(match self {
            Self::Times {
                event,
                times,
                in_a_row,
            } => {
                let fact = match in_a_row {
                    true => Fact::new(LongestRun::of(Some(is_met))),
                    false => Fact::new(NumberOf(is_met)),
                };
                (event.lowered(dice)?.units, fact, *times)
            }
            Self::Faces(faces) => (face()?, Fact::new(dice.in_a_row(faces)?), 1),
            Self::Run(times) => (alike()?, Fact::new(LongestRun::of(None)), *times),
            Self::EveryFace => (
                alike()?,
                Fact::new(Repeated { times: 1 }),
                dice.different_faces(),
            ),
            Self::Repeat => (alike()?, Fact::new(MostAlike), 2),
            Self::Total(test) => {
                let total = RunningTotal::new(test, dice.thrown().sum);
                (Expression::Sum.lowered(dice)?.units, Fact::new(total), 1)
            }
        })
    }

    pub(super) fn in_words(&self, dice: &Dice) -> String {
        match self {
            Self::Times {
                event,
                times,
                in_a_row,
            } => {
                let row = if *in_a_row { " in a row" } else { "" };
                format!("{} {}{row}", event.in_words(dice), how_often(*times))
            }
            Self::Faces(faces) => {
                let each = faces.iter().map(NumberTest::face_in_words);
                format!("you get {}", joined(each, ", then "))
            }
            Self::Run(times) => format!("one result comes {} in a row", how_often(*times)),
            Self::EveryFace => dice.reworded("every face has come up"),
            Self::Repeat => "a result comes up again".into(),
            Self::Total(test) => format!("the running total is {}", test.in_words()),
        }
    }
}

fn how_often(times: i64) -> String {
    match times {
        1 => "once".into(),
        2 => "twice".into(),
        _ => format!("{} times", spelled(times as u64).replace(',', "")),
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Times {
                event,
                times,
                in_a_row,
            } => {
                let row = if *in_a_row { " in a row" } else { "" };
                write!(f, "{} {}{row}", event.as_awaited(), how_often(*times))
            }
            Self::Faces(faces) => write!(f, "({})", joined(faces, ",")),
            Self::Run(times) => write!(f, "{times} alike in a row"),
            Self::EveryFace => write!(f, "every face"),
            Self::Repeat => write!(f, "a repeat"),
            Self::Total(NumberTest::Compared(sign, total)) => {
                write!(f, "running total {sign} {total}")
            }
            Self::Total(test) => write!(f, "running total is {test}"),
        }
    }
}

impl Series {
    /// With its goals as facts about its `face`.
    pub fn watching(&self, dice: &Dice) -> Result<Self> {
        let mut digits = Digits::default();
        let mut lowered = |event: &Event| digits.watching(event, dice);
        let (event, rival) = (lowered(&self.event)?, self.rival.as_ref().map(lowered));
        let series = Self {
            event,
            rival: rival.transpose()?,
            rolls: None,
            face: None,
        };

        // Only then is a face that comes again the same as a result that does.
        let is_one_result =
            digits.0.len() == 1 || dice.count() == 1 && dice.thrown().pack.is_none();
        let has_repeats = |leaf: &Expression| matches!(leaf, Expression::Fact(fact) if fact.order() != Order::AsThrown);
        if !is_one_result && series.finish().leaves().any(has_repeats) {
            let cause = "a repeat can be watched for beside other things only with one die";
            return Err(Error::refused(cause, "ask for each alone"));
        }
        let each = digits.0.into_iter().map(|(number, unit, numbers)| {
            number
                .minus(Expression::whole(numbers.low as i64))
                .times(unit)
        });
        let face = Some(Expression::joined(Function::Add, each));
        Ok(Self { face, ..series })
    }
}

/// Each number that is watched, what it is worth in the face, and where it lies.
#[derive(Default)]
struct Digits(Vec<(Expression, i64, Span)>);

impl Digits {
    fn watching(&mut self, event: &Event, dice: &Dice) -> Result<Event> {
        let goal = match event {
            Expression::Goal(goal) => (**goal).clone(),
            Event::Apply(function, parts) if event.has_goal() => {
                let each = parts.iter().map(|it| self.watching(it, dice));
                return Ok(Event::Apply(function.clone(), each.collect::<Result<_>>()?));
            }
            _ => return self.watching(&Goal::once(event.clone()), dice),
        };
        let (number, fact, needed) = goal.meaning(dice)?;
        let (unit, numbers) = self.digit_for(number, &goal, dice)?;
        let watch = GoalWatch {
            goal,
            fact,
            unit,
            numbers,
        };
        Ok(Expression::fact(watch).is(AtLeast, needed))
    }

    fn digit_for(&mut self, number: Expression, goal: &Goal, dice: &Dice) -> Result<(i64, Span)> {
        if let Some((_, unit, numbers)) = self.0.iter().find(|it| it.0 == number) {
            return Ok((*unit, *numbers));
        }
        let numbers = number.span_with(dice.thrown());
        if numbers.is_endless() {
            dice.check_none_explodes(goal)?;
        }
        let unit = self.0.last().map_or(1.0, |it| it.1 as f64 * it.2.len());
        if unit * numbers.len() > MAX_SUM as f64 {
            return Err(too_large());
        }
        self.0.push((number, unit as i64, numbers));
        Ok((unit as i64, numbers))
    }
}

impl Expression {
    pub fn has_goal(&self) -> bool {
        self.leaves().any(|it| matches!(it, Self::Goal(_)))
    }

    /// As it follows `until`: `6`, `doubles`.
    pub(super) fn as_awaited(&self) -> String {
        match self.as_test() {
            Some((Self::Sum, NumberTest::Compared(Equal, sum))) => sum.to_string(),
            _ => bracketed_if(self.has_parts(), self),
        }
    }
}

impl Rule for GoalWatch {
    fn spelling(&self) -> String {
        self.goal.to_string()
    }

    fn in_words(&self, dice: &Dice) -> String {
        self.goal.in_words(dice)
    }

    fn span(&self, _: Thrown) -> Span {
        Span::new(0.0, f64::INFINITY)
    }

    fn start(&self) -> Vec<i64> {
        self.fact.start()
    }

    fn look(&self, face: i64, wanted: Resolution) -> Option<i64> {
        let number = face / self.unit % self.numbers.len() as i64 + self.numbers.low as i64;
        self.fact.look(number, wanted)
    }

    fn step(&self, state: &mut [i64], draw: Draw, wanted: Resolution) {
        self.fact.step(state, draw, wanted);
    }

    fn result(&self, state: &[i64]) -> i64 {
        self.fact.result(state)
    }

    fn order(&self) -> Order {
        match self.fact.order() {
            Order::Any => Order::AsThrown,
            order => order,
        }
    }

    fn has_strayed(&self, state: &[i64]) -> Option<bool> {
        self.fact.has_strayed(state)
    }
}
