//! How a roll, or a region of rolls, stands out in any picture of events.

use crate::dice::{Link, Region};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shade {
    Plain,
    /// By the condition.
    RuledOut,
    A,
    B,
    Both,
}

impl Shade {
    /// Under a condition, A is looked for only within B.
    pub fn of(link: Link, region: Region) -> Self {
        match (link, region.in_a, region.in_b) {
            (Link::Given, _, false) => Self::RuledOut,
            (Link::Given, true, true) | (_, true, false) => Self::A,
            (_, true, true) => Self::Both,
            (_, false, true) => Self::B,
            (_, false, false) => Self::Plain,
        }
    }

    pub fn lit_if(is_lit: bool) -> Self {
        if is_lit { Self::A } else { Self::Plain }
    }

    /// Whether its rolls answer yes.
    pub fn is_yes(self, link: Link) -> bool {
        match link {
            Link::And | Link::Versus => self == Self::Both,
            Link::Or => matches!(self, Self::A | Self::B | Self::Both),
            Link::Alone | Link::Given => self == Self::A,
        }
    }

    /// For where there is no colour.
    pub fn letters(self) -> &'static str {
        match self {
            Self::Plain | Self::RuledOut => "·",
            Self::A => "A",
            Self::B => "B",
            Self::Both => "AB",
        }
    }
}
