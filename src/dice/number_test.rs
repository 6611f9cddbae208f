//! A yes or no for a number: for a value of a roll, or for the face of one die.

use primal_check::miller_rabin as is_prime;

use super::{Comparison, Name, SumRange};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum NumberTest {
    Compared(Comparison, i64),
    /// Both ends are included.
    Between(i64, i64),
    Even,
    Odd,
    Prime,
    Composite,
    Square,
    /// Of a number above 0, like the next.
    MultipleOf(i64),
    FactorOf(i64),
    /// No number passes it. Lowering puts codes in its place.
    Named(Name),
    Not(Box<NumberTest>),
    /// Of two or more.
    Any(Vec<NumberTest>),
}

impl NumberTest {
    pub fn equal_to(number: i64) -> Self {
        Self::Compared(Comparison::Equal, number)
    }

    pub fn any(tests: impl IntoIterator<Item = Self>) -> Self {
        let flattened = tests.into_iter().flat_map(|test| match test {
            Self::Any(tests) => tests,
            test => vec![test],
        });
        <[Self; 1]>::try_from(Vec::from_iter(flattened)).map_or_else(Self::Any, |[only]| only)
    }

    pub fn one_of(numbers: impl IntoIterator<Item = i64>) -> Self {
        Self::any(numbers.into_iter().map(Self::equal_to))
    }

    pub fn of_range(range: SumRange) -> Self {
        match range {
            SumRange { outside: true, .. } => Self::of_range(range.complement()).negated(),
            SumRange { low, high, .. } if low == high => Self::equal_to(low),
            SumRange { low, high, .. } if low == -SumRange::UNBOUNDED => {
                Self::Compared(Comparison::AtMost, high)
            }
            SumRange { low, high, .. } if high == SumRange::UNBOUNDED => {
                Self::Compared(Comparison::AtLeast, low)
            }
            SumRange { low, high, .. } => Self::Between(low, high),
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
            Self::Between(low, high) => (*low..=*high).contains(&number),
            Self::Even => number % 2 == 0,
            Self::Odd => number % 2 != 0,
            Self::Prime => number > 1 && is_prime(number as u64),
            Self::Composite => number > 1 && !is_prime(number as u64),
            Self::Square => number >= 0 && number.isqrt().pow(2) == number,
            Self::MultipleOf(divisor) => number % divisor == 0,
            Self::FactorOf(multiple) => number > 0 && multiple % number == 0,
            Self::Named(_) => false,
            Self::Not(test) => !test.holds_for(number),
            Self::Any(tests) => tests.iter().any(|test| test.holds_for(number)),
        }
    }

    /// The tests that its `not`s and `or`s are made of.
    pub fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Not(test) => test.parts(),
            Self::Any(tests) => tests.iter().flat_map(Self::parts).collect(),
            part => vec![part],
        }
    }

    /// Given which of those hold.
    pub fn holds_if(&self, part_holds: &dyn Fn(&Self) -> bool) -> bool {
        match self {
            Self::Not(test) => !test.holds_if(part_holds),
            Self::Any(tests) => tests.iter().any(|it| it.holds_if(part_holds)),
            part => part_holds(part),
        }
    }

    pub fn has_names(&self) -> bool {
        self.parts().iter().any(|it| matches!(it, Self::Named(_)))
    }

    /// The numbers that pass, if they are one range or all but one.
    pub fn as_range(&self) -> Option<SumRange> {
        match self {
            Self::Compared(comparison, bound) => Some(comparison.with(*bound)),
            Self::Between(low, high) => Some(SumRange::between(*low, *high)),
            Self::Not(test) => test.as_range().map(SumRange::complement),
            _ => None,
        }
    }

    /// The numbers that pass, if it only lists them.
    pub fn as_list(&self) -> Option<Vec<i64>> {
        match self {
            Self::Compared(Comparison::Equal, number) => Some(vec![*number]),
            Self::Any(tests) => tests.iter().map(|it| it.as_list()?.pop()).collect(),
            _ => None,
        }
    }
}
