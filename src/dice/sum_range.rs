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

    /// Whether both rise or both fall, as the two signs of a range must.
    pub fn points_like(self, other: Self) -> bool {
        let rises = |sign| matches!(sign, Self::Less | Self::AtMost);
        let falls = |sign| matches!(sign, Self::Greater | Self::AtLeast);
        rises(self) && rises(other) || falls(self) && falls(other)
    }

    pub fn holds_for(self, ordering: Ordering) -> bool {
        match self {
            Self::Equal => ordering.is_eq(),
            Self::NotEqual => ordering.is_ne(),
            Self::Less => ordering.is_lt(),
            Self::AtMost => ordering.is_le(),
            Self::Greater => ordering.is_gt(),
            Self::AtLeast => ordering.is_ge(),
        }
    }

    /// The numbers that compare so with `bound`.
    pub fn with(self, bound: i64) -> SumRange {
        match self {
            Self::Equal => SumRange::exactly(bound),
            Self::NotEqual => SumRange::exactly(bound).complement(),
            Self::Less => SumRange::at_most(bound - 1),
            Self::AtMost => SumRange::at_most(bound),
            Self::Greater => SumRange::at_least(bound + 1),
            Self::AtLeast => SumRange::at_least(bound),
        }
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = match self {
            Self::Equal => "=",
            Self::NotEqual => "!=",
            Self::Less => "<",
            Self::AtMost => "<=",
            Self::Greater => ">",
            Self::AtLeast => ">=",
        };
        f.write_str(sign)
    }
}

/// The numbers from `low` to `high`, both included, or else all the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SumRange {
    pub low: i64,
    pub high: i64,
    pub outside: bool,
}

impl SumRange {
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

    /// The numbers in both. Neither may be an outside.
    pub fn within(self, other: Self) -> Self {
        Self::between(self.low.max(other.low), self.high.min(other.high))
    }

    pub fn contains(self, number: i64) -> bool {
        let is_between = (self.low..=self.high).contains(&number);
        if self.outside {
            !is_between
        } else {
            is_between
        }
    }

    /// Whether it has any number from `first` to `last`.
    pub fn overlaps(self, first: i64, last: i64) -> bool {
        self.intervals()
            .any(|(low, high)| low <= last && first <= high)
    }

    /// The event as ascending intervals `(low, high)`, none of them empty.
    pub fn intervals(self) -> impl Iterator<Item = (i64, i64)> {
        const EMPTY: (i64, i64) = (1, 0);

        let intervals = if self.outside {
            let last_below = self.low - 1;
            // Where `high` is below `low`, the two sides must meet and not overlap.
            let first_above = self.high.max(last_below) + 1;
            [
                (-Self::UNBOUNDED, last_below),
                (first_above, Self::UNBOUNDED),
            ]
        } else {
            [(self.low, self.high), EMPTY]
        };
        intervals.into_iter().filter(|(low, high)| low <= high)
    }
}
