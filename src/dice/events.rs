//! The one or two events of a question, and the four regions that they cut the rolls into.

use super::{AskedValue, Dice, Event, Expression, Function, Series, SumRange};
use crate::error::Result;

/// Events A and B, and what is asked about them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Events {
    pub a: Event,
    /// There is one unless the link is [`Link::Alone`].
    pub b: Option<Event>,
    pub link: Link,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Link {
    Alone,
    And,
    Or,
    Given,
    /// How the two bear on each other. Where one chance is needed, it is that of both.
    Versus,
}

/// Where a roll lies. Without an event B, no roll is in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Region {
    pub in_a: bool,
    pub in_b: bool,
}

impl Region {
    pub const BOTH: Self = Self::new(true, true);
    pub const ONLY_A: Self = Self::new(true, false);
    pub const ONLY_B: Self = Self::new(false, true);
    pub const NEITHER: Self = Self::new(false, false);
    /// In the order of their indices.
    pub const ALL: [Self; 4] = [Self::NEITHER, Self::ONLY_A, Self::ONLY_B, Self::BOTH];

    pub const fn new(in_a: bool, in_b: bool) -> Self {
        Self { in_a, in_b }
    }

    pub fn index(self) -> usize {
        usize::from(self.in_a) + 2 * usize::from(self.in_b)
    }
}

impl Link {
    /// Whether a roll answers yes. `None` if the condition sets it aside.
    pub fn verdict(self, Region { in_a, in_b }: Region) -> Option<bool> {
        match self {
            Self::Alone => Some(in_a),
            Self::And | Self::Versus => Some(in_a && in_b),
            Self::Or => Some(in_a || in_b),
            Self::Given => in_b.then_some(in_a),
        }
    }

    /// As it is typed between the two events.
    pub fn word(self) -> &'static str {
        match self {
            Self::Alone => "",
            Self::And => "and",
            Self::Or => "or",
            Self::Given => "given",
            Self::Versus => "vs",
        }
    }

    /// What the one chance of a question is of: `A given B`.
    pub fn in_letters(self) -> String {
        match self {
            Self::Alone => "A".into(),
            Self::Versus => Self::And.in_letters(),
            _ => format!("A {} B", self.word()),
        }
    }
}

impl Events {
    /// An `and` or an `or` is taken apart, so that its pictures can show both sides.
    pub fn of(event: Event) -> Self {
        let (link, function, mut parts) = match event {
            Event::Apply(Function::And, parts) => (Link::And, Function::And, parts),
            Event::Apply(Function::Or, parts) => (Link::Or, Function::Or, parts),
            a => return Self::alone(a),
        };
        Self::linked(parts.remove(0), link, Event::joined(function, parts))
    }

    pub fn alone(a: Event) -> Self {
        let link = Link::Alone;
        Self { a, b: None, link }
    }

    pub fn linked(a: Event, link: Link, b: Event) -> Self {
        let b = Some(b);
        Self { a, b, link }
    }

    pub fn each(&self) -> impl Iterator<Item = &Event> {
        [&self.a].into_iter().chain(&self.b)
    }

    pub fn series(&self) -> Option<&Series> {
        self.each().find_map(Expression::series)
    }

    /// With another number in their `in N rolls`.
    pub fn with_rolls(&self, rolls: u64) -> Self {
        Self {
            a: self.a.with_rolls(rolls),
            b: self.b.as_ref().map(|b| b.with_rolls(rolls)),
            link: self.link,
        }
    }

    /// The [`Region::index`] of a roll, lowered. It refuses dice that the events do not fit.
    pub fn region_with(&self, dice: &Dice) -> Result<Expression> {
        let weighed = self.each().zip([1, 2]).map(|(it, by)| it.clone().times(by));
        let index = Expression::joined(Function::Add, weighed);
        Ok(index.lowered(dice)?.units)
    }

    /// The value and the range of its units, if all they ask is whether it lies in that range.
    pub fn as_range(&self, dice: &Dice) -> Option<(&Expression, SumRange)> {
        let value = self.a.arguments().first()?;
        let lowered = self.a.lowered(dice).ok()?.units;
        let (tested, test) = lowered.as_test().filter(|_| self.link == Link::Alone)?;
        let is_the_value = *tested == value.lowered(dice).ok()?.units;
        Some((value, test.as_range().filter(|_| is_the_value)?))
    }

    /// What a roll must do to answer yes, once it has met any condition.
    pub fn asked(&self) -> Event {
        let (function, b) = match (self.link, self.b.clone()) {
            (Link::Or, Some(b)) => (Function::Or, b),
            (Link::And | Link::Versus, Some(b)) => (Function::And, b),
            _ => return self.a.clone(),
        };
        let others = match b {
            Event::Apply(own, others) if own == function => others,
            b => vec![b],
        };
        Event::Apply(function, [vec![self.a.clone()], others].concat())
    }

    pub fn condition(&self) -> Option<&Event> {
        self.b.as_ref().filter(|_| self.link == Link::Given)
    }

    /// 1 for yes and 0 for no.
    pub fn as_value(&self) -> AskedValue {
        AskedValue {
            value: self.asked(),
            condition: self.condition().cloned(),
        }
    }
}
