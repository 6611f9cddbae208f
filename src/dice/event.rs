//! Comparisons, and the sets of sums or faces that they pick out.

use std::cmp::Ordering;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Comparison {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Comparison {
    /// The same claim with its two sides exchanged.
    pub fn flipped(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::Greater => Self::Less,
            Self::AtLeast => Self::AtMost,
            Self::Equal | Self::NotEqual => self,
        }
    }

    pub fn holds_for(self, ordering: Ordering) -> bool {
        self.with(0).contains(ordering as i64)
    }

    /// The numbers that compare so with `bound`.
    pub fn with(self, bound: i64) -> Event {
        match self {
            Self::Equal => Event::exactly(bound),
            Self::NotEqual => Event::exactly(bound).complement(),
            Self::Less => Event::at_most(bound - 1),
            Self::AtMost => Event::at_most(bound),
            Self::Greater => Event::at_least(bound + 1),
            Self::AtLeast => Event::at_least(bound),
        }
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Equal => "=",
            Self::NotEqual => "!=",
            Self::Less => "<",
            Self::AtMost => "<=",
            Self::Greater => ">",
            Self::AtLeast => ">=",
        })
    }
}

/// The numbers from `low` to `high`, both included, or else all the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Event {
    pub low: i64,
    pub high: i64,
    pub outside: bool,
}

impl Event {
    /// Stands for a missing bound: beyond every sum, yet safe to add to.
    pub const UNBOUNDED: i64 = 1 << 61;

    pub fn between(low: i64, high: i64) -> Self {
        Self {
            low,
            high,
            outside: false,
        }
    }

    pub fn exactly(number: i64) -> Self {
        Self::between(number, number)
    }

    pub fn at_most(high: i64) -> Self {
        Self::between(-Self::UNBOUNDED, high)
    }

    pub fn at_least(low: i64) -> Self {
        Self::between(low, Self::UNBOUNDED)
    }

    pub fn complement(self) -> Self {
        Self {
            outside: !self.outside,
            ..self
        }
    }

    pub fn contains(self, number: i64) -> bool {
        (self.low..=self.high).contains(&number) != self.outside
    }

    /// The event as ascending intervals, none of them empty.
    pub fn intervals(self) -> impl Iterator<Item = (i64, i64)> {
        let pieces = if self.outside {
            [
                (-Self::UNBOUNDED, self.low - 1),
                (self.high.max(self.low - 1) + 1, Self::UNBOUNDED),
            ]
        } else {
            [(self.low, self.high), (1, 0)]
        };
        pieces.into_iter().filter(|(low, high)| low <= high)
    }

    pub fn overlaps(self, first: i64, last: i64) -> bool {
        self.intervals()
            .any(|(low, high)| low <= last && first <= high)
    }
}

/// As a claim about the sum: `sum = 9`, `sum ≥ 15`, `6 ≤ sum ≤ 8`.
impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { low, high, outside } = *self;
        match (low == -Self::UNBOUNDED, high == Self::UNBOUNDED) {
            _ if low == high => write!(f, "sum {} {low}", if outside { '≠' } else { '=' }),
            _ if outside => write!(f, "not {}", self.complement()),
            (true, _) => write!(f, "sum ≤ {high}"),
            (_, true) => write!(f, "sum ≥ {low}"),
            _ => write!(f, "{low} ≤ sum ≤ {high}"),
        }
    }
}
