//! What can be asked about one roll: values such as `max`, and events such as `doubles`.
//!
//! Both are built from a few [`Fact`]s. Those are all that has to be known of a roll, whether it
//! lies on the table or is a state of the dynamic programme.

mod charted;
mod evaluate;
mod events;
mod fit;
mod grain;
mod number_test;
mod roll;
mod series;
mod settling;
mod spelling;

mod kind;
mod name;
mod with_rolls;
mod words;

pub(crate) use evaluate::{Facts, Mention};
pub(crate) use events::{Events, Link, Region};
pub(crate) use grain::Grain;
pub(crate) use name::ValueName;
pub(crate) use number_test::NumberTest;
pub(crate) use roll::Roll;

pub(crate) use series::{Series, series_in};

use super::{Comparison, Dice};

/// A number that is read off a roll.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Fact {
    /// What the notation gives. The others look at every die that is thrown.
    Sum,
    /// The face of one die, counted from 1 in the order typed.
    Die(u64),
    Max,
    Min,
    Product,
    /// How many dice show such a face.
    NumberOf(NumberTest),
    /// The most dice that show one and the same face.
    MostAlike,
    /// 1 if all dice show the same face, and else 0.
    AllSame,
    /// 1 if `pick` picked these dice, and else 0.
    Picked(Box<Dice>),
    /// A question that has this fact has no other, since those are about one roll.
    Series(Box<Series>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum RollValue {
    Fact(Fact),
    /// Between two dice, and never negative.
    Difference,
    Constant(i64),
    Arithmetic(Box<RollValue>, Operator, Box<RollValue>),
    Abs(Box<RollValue>),
    /// The first prize whose event holds, or else the last value.
    Win(Vec<Prize>, Box<RollValue>),
    /// 1 if the event holds, and else 0. So an event can be tabled, rolled and checked.
    Whether(Box<Event>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operator {
    Plus,
    Minus,
    Times,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Prize {
    pub value: RollValue,
    pub event: Event,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Event {
    /// `at least one 6` and `3 of a kind` are such tests too, of their facts.
    Is(RollValue, NumberTest),
    Compares(RollValue, Comparison, RollValue),
    Doubles,
    AllSame,
    Not(Box<Event>),
    /// Of two or more.
    And(Vec<Event>),
    Or(Vec<Event>),
}

/// A value that takes the place of the sum.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct AskedValue {
    pub value: RollValue,
    /// Rolls that miss it have no value.
    pub condition: Option<Event>,
}

impl RollValue {
    pub const SUM: Self = Self::Fact(Fact::Sum);
}

impl Event {
    /// `at least two 6s`.
    pub fn shown(comparison: Comparison, dice: i64, faces: NumberTest) -> Self {
        let number = RollValue::Fact(Fact::NumberOf(faces));
        Self::Is(number, NumberTest::Compared(comparison, dice))
    }

    /// `all even` says that no die is anything else.
    pub fn all(faces: NumberTest) -> Self {
        Self::shown(Comparison::Equal, 0, faces.negated())
    }

    pub fn picked(choice: Dice) -> Self {
        let yes = NumberTest::Compared(Comparison::Equal, 1);
        Self::Is(RollValue::Fact(Fact::Picked(Box::new(choice))), yes)
    }

    pub fn of_a_kind(dice: i64) -> Self {
        Self::most_alike(Comparison::AtLeast, dice)
    }

    pub fn all_different() -> Self {
        Self::most_alike(Comparison::AtMost, 1)
    }

    fn most_alike(comparison: Comparison, dice: i64) -> Self {
        let test = NumberTest::Compared(comparison, dice);
        Self::Is(RollValue::Fact(Fact::MostAlike), test)
    }

    /// The everyday phrase that the event was made from, if it has one.
    pub fn idiom(&self) -> Option<Idiom<'_>> {
        use Comparison::{AtLeast, AtMost, Equal};

        let Self::Is(RollValue::Fact(fact), NumberTest::Compared(comparison, number)) = self else {
            return None;
        };
        Some(match (fact, *comparison, *number) {
            (Fact::Picked(choice), _, _) => Idiom::Picked(choice),
            (Fact::Series(series), _, times @ 0..) if series.rolls.is_some() => {
                let how_many = match comparison {
                    AtLeast => "at least",
                    AtMost => "at most",
                    Equal => "exactly",
                    _ => return None,
                };
                Idiom::Repeated(how_many, times, series)
            }
            (Fact::MostAlike, AtLeast, dice) => Idiom::OfAKind(dice),
            (Fact::MostAlike, _, _) => Idiom::AllDifferent,
            (Fact::NumberOf(NumberTest::Not(faces)), Equal, 0) => Idiom::All(faces),
            (Fact::NumberOf(faces), Equal, 0) => Idiom::No(faces),
            (Fact::NumberOf(faces), AtLeast, dice @ 0..) => Idiom::Shown("at least", dice, faces),
            (Fact::NumberOf(faces), AtMost, dice @ 0..) => Idiom::Shown("at most", dice, faces),
            (Fact::NumberOf(faces), Equal, dice @ 0..) => Idiom::Shown("exactly", dice, faces),
            _ => return None,
        })
    }
}

pub(crate) enum Idiom<'a> {
    OfAKind(i64),
    AllDifferent,
    All(&'a NumberTest),
    No(&'a NumberTest),
    /// Words such as "at least", a number of dice, and their faces.
    Shown(&'static str, i64, &'a NumberTest),
    Picked(&'a Dice),
    /// Such words again, and a number of times.
    Repeated(&'static str, i64, &'a Series),
}
