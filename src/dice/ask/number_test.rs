//! A yes or no for a number: for a value of a roll, or for the face of one die.

use crate::dice::Comparison;
use crate::dice::SumRange;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum NumberTest {
    Compared(Comparison, i64),
    /// Of two or more.
    OneOf(Vec<i64>),
    /// Both ends are included.
    Between(i64, i64),
    Even,
    Odd,
    Prime,
    /// Of a number above 0.
    MultipleOf(i64),
    Not(Box<NumberTest>),
}

impl NumberTest {
    pub fn one_of(numbers: Vec<i64>) -> Self {
        match numbers[..] {
            [only] => Self::Compared(Comparison::Equal, only),
            _ => Self::OneOf(numbers),
        }
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Not(test) => *test,
            test => Self::Not(Box::new(test)),
        }
    }

    pub fn holds_for(&self, number: i64) -> bool {
        match self {
            Self::Compared(comparison, bound) => comparison.holds_for(number.cmp(bound)),
            Self::OneOf(numbers) => numbers.contains(&number),
            Self::Between(low, high) => (*low..=*high).contains(&number),
            Self::Even => number % 2 == 0,
            Self::Odd => number % 2 != 0,
            Self::Prime => u64::try_from(number).is_ok_and(primal_check::miller_rabin),
            Self::MultipleOf(divisor) => number % divisor == 0,
            Self::Not(test) => !test.holds_for(number),
        }
    }

    pub fn of_range(range: SumRange) -> Self {
        match range {
            SumRange { outside: true, .. } => Self::of_range(range.complement()).negated(),
            SumRange { low, high, .. } if low == high => Self::Compared(Comparison::Equal, low),
            SumRange { low, high, .. } if low == -SumRange::UNBOUNDED => {
                Self::Compared(Comparison::AtMost, high)
            }
            SumRange { low, high, .. } if high == SumRange::UNBOUNDED => {
                Self::Compared(Comparison::AtLeast, low)
            }
            SumRange { low, high, .. } => Self::Between(low, high),
        }
    }

    /// The numbers that pass, if they are one range or all but one.
    pub fn as_range(&self) -> Option<SumRange> {
        match self {
            Self::Compared(comparison, bound) => Some(comparison.with(*bound)),
            Self::Between(low, high) => Some(SumRange::between(*low, *high)),
            _ => None,
        }
    }
}
