//! The one or two events of a question, and the four regions that they cut the rolls into.

use super::{AskedValue, Event, Facts, Mention, RollValue};
use crate::dice::SumRange;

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
}

impl Link {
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
    /// The value and its range, if all they ask is whether one value lies in a range.
    pub fn as_range(&self) -> Option<(&RollValue, SumRange)> {
        match (&self.a, self.link) {
            (Event::Is(value, test), Link::Alone) => Some((value, test.as_range()?)),
            _ => None,
        }
    }

    /// An `and` or an `or` is taken apart, so that its pictures can show both sides.
    pub fn of(event: Event) -> Self {
        let (link, mut parts, rejoined): (_, _, fn(_) -> _) = match event {
            Event::And(parts) => (Link::And, parts, Event::And),
            Event::Or(parts) => (Link::Or, parts, Event::Or),
            a => return Self::alone(a),
        };

        let a = parts.remove(0);
        let b = match parts.len() {
            1 => parts.remove(0),
            _ => rejoined(parts),
        };
        Self::linked(a, link, b)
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

    pub fn mentions(&self) -> Vec<Mention<'_>> {
        self.each().flat_map(Event::mentions).collect()
    }

    pub fn region_of(&self, facts: &impl Facts) -> Region {
        Region {
            in_a: self.a.holds(facts),
            in_b: self.b.as_ref().is_some_and(|b| b.holds(facts)),
        }
    }

    /// What a roll must do to answer yes, once it has met any condition.
    pub fn asked(&self) -> Event {
        let a = self.a.clone();
        match (self.link, self.b.clone()) {
            (Link::Or, Some(Event::Or(others))) => Event::Or([vec![a], others].concat()),
            (Link::And, Some(Event::And(others))) => Event::And([vec![a], others].concat()),
            (Link::Or, Some(b)) => Event::Or(vec![a, b]),
            (Link::And | Link::Versus, Some(b)) => Event::And(vec![a, b]),
            _ => a,
        }
    }

    pub fn condition(&self) -> Option<&Event> {
        self.b.as_ref().filter(|_| self.link == Link::Given)
    }

    /// 1 for yes and 0 for no.
    pub fn as_value(&self) -> AskedValue {
        AskedValue {
            value: RollValue::Whether(Box::new(self.asked())),
            condition: self.condition().cloned(),
        }
    }
}
