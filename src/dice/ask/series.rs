//! Rolling the same dice again and again, and watching for one event.

use num_bigint::BigUint;

use super::{AskedValue, Event, Events, Fact, Mention, Operator, RollValue};
use crate::dice::{Comparison, Dice, Explosion, FaceTest, Faces, Formula, Function, Part, Pool};

/// `doubles in 10 rolls`, or `rolls until doubles`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Series {
    pub event: Event,
    /// With a number, the series counts how often the event comes. Without, how long it takes.
    pub rolls: Option<u64>,
}

impl Series {
    pub fn value(self) -> RollValue {
        RollValue::Fact(Fact::Series(Box::new(self)))
    }

    pub fn as_value(&self) -> AskedValue {
        AskedValue {
            value: self.clone().value(),
            condition: None,
        }
    }

    /// Dice with the same chances, from the weights of the rolls with the event and without it.
    ///
    /// Each roll is one throw of a die with a face for each. To wait is to let the miss explode,
    /// and to count every throw.
    pub fn as_dice(&self, hits: &BigUint, misses: &BigUint) -> Formula {
        const HIT: i64 = 1;
        const MISS: i64 = 2;

        let faces = Faces::weighing([(HIT, hits.clone()), (MISS, misses.clone())].into_iter());
        let test = |comparison, face| {
            let comparison = Some(comparison);
            Some(FaceTest { comparison, face })
        };

        let mut pool = Pool::plain(self.rolls.unwrap_or(1), faces);
        if self.rolls.is_some() {
            pool.success = test(Comparison::Equal, HIT);
        } else {
            pool.success = test(Comparison::AtLeast, HIT);
            pool.explosion = Some(Explosion {
                test: test(Comparison::Equal, MISS),
                is_one_die: false,
            });
        }
        Formula::of(Part::Pool(pool))
    }
}

pub(crate) fn series_in<'a>(mentions: &[Mention<'a>]) -> Option<&'a Series> {
    mentions.iter().find_map(|mention| match mention.fact {
        Fact::Series(series) => Some(&**series),
        _ => None,
    })
}

impl Dice {
    /// The series that their value is about.
    pub(crate) fn series(&self) -> Option<&Series> {
        series_in(&self.asked_value()?.mentions())
    }

    /// The N of `in N rolls`.
    pub(crate) fn repeats(&self) -> Option<u64> {
        self.series()?.rolls
    }

    /// Whether they only add up plain pools, and are asked about nothing but that sum.
    pub(crate) fn is_plain_sum(&self) -> bool {
        self.asked_value().is_none() && !self.is_compound()
    }

    /// Whether their table is that of a formula, but not of one that only adds up plain pools.
    pub(crate) fn is_compound(&self) -> bool {
        let Some(asked) = self.asked_value() else {
            return !self.formula().is_linear();
        };
        self.has_no_end() || self.series().is_some() && asked.is_arithmetic()
    }

    /// Whether their table would go on for ever.
    pub(crate) fn has_no_end(&self) -> bool {
        let Some(asked) = self.asked_value() else {
            return !self.formula().is_linear() && self.formula().span().is_endless();
        };
        asked.is_arithmetic() && asked.mentions()[0].fact.is_endless_with(self)
    }
}

impl Fact {
    pub(super) fn is_endless_with(&self, dice: &Dice) -> bool {
        match self {
            Self::Series(series) => series.rolls.is_none(),
            Self::Sum => dice.without_value().has_no_end(),
            _ => false,
        }
    }
}

impl RollValue {
    /// The same arithmetic on `of_fact`, if it is nothing else.
    pub fn as_formula(&self, of_fact: &Formula) -> Option<Formula> {
        let formula = match self {
            Self::Fact(_) => Ok(of_fact.clone()),
            Self::Constant(number) => Ok(Formula::constant(*number)),
            Self::Abs(value) => Formula::call(Function::Abs, vec![value.as_formula(of_fact)?]),
            Self::Arithmetic(left, operator, right) => {
                let (left, right) = (left.as_formula(of_fact)?, right.as_formula(of_fact)?);
                match operator {
                    Operator::Plus => left.plus(right),
                    Operator::Minus => left.plus(right.scaled(-1).ok()?),
                    Operator::Times => Formula::product(vec![left, right]),
                }
            }
            Self::Difference | Self::Win(..) | Self::Whether(_) => return None,
        };
        formula.ok().filter(|it| it.check().is_ok())
    }
}

impl Events {
    pub fn series(&self) -> Option<&Series> {
        series_in(&self.mentions())
    }
}
