//! What an expression does with those within it.

use num_integer::Integer;

use super::{Comparison, NumberTest};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Function {
    Add,
    Negate,
    Multiply,
    /// Exactly. Lowering moves the divisor into the size of a unit.
    Divide,
    /// Of the first divided by the second, which is above 0.
    Floor,
    Ceil,
    /// What `Floor` leaves over. A divisor of 0 leaves everything.
    Mod,
    Power,
    Abs,
    Max,
    Min,
    /// Only one of its arguments is rolled, each as likely as any other.
    Pick,
    /// One draw, and then the first of the other arguments whose test its face passes, or else the
    /// last. The two are added.
    Then(Vec<NumberTest>),
    /// A prize and its event in turn, and last the prize for when none holds. The first that holds
    /// pays.
    Cases,

    // These make events.
    Test(NumberTest),
    Compare(Comparison),
    MultipleOf,
    Not,
    And,
    Or,
}

impl Function {
    pub fn is_event(&self) -> bool {
        use Function::{And, Compare, MultipleOf, Not, Or, Test};
        matches!(self, Test(_) | Compare(_) | MultipleOf | Not | And | Or)
    }

    /// A pick or a second stage is given only the arguments that were rolled. Overflow is ruled out beforehand wherever
    /// it could show, but not under a factor of 0.
    pub fn of(&self, mut arguments: impl Iterator<Item = i64>) -> i64 {
        let mut next = || arguments.next().unwrap_or_default();
        let first = next();
        match self {
            Self::Negate => first.saturating_neg(),
            Self::Divide | Self::Floor => Integer::div_floor(&first, &next()),
            Self::Ceil => Integer::div_ceil(&first, &next()),
            Self::Mod => remainder(first, next()),
            Self::Power => first.saturating_pow(within_u32(next())),
            Self::Abs => first.saturating_abs(),
            Self::Pick => first,
            Self::Test(test) => test.holds_for(first).into(),
            Self::Compare(comparison) => comparison.holds_for(first.cmp(&next())).into(),
            Self::MultipleOf => (remainder(first, next()) == 0).into(),
            Self::Not => 1 - first,
            Self::Add | Self::Then(_) => arguments.fold(first, i64::saturating_add),
            Self::Multiply => arguments.fold(first, i64::saturating_mul),
            Self::Max | Self::Or => arguments.fold(first, i64::max),
            Self::Min | Self::And => arguments.fold(first, i64::min),
            Self::Cases => {
                let mut prize = first;
                while arguments.next() == Some(0) {
                    prize = arguments.next().unwrap_or_default();
                }
                prize
            }
        }
    }
}

fn remainder(number: i64, divisor: i64) -> i64 {
    number.checked_rem_euclid(divisor).unwrap_or(number)
}

/// Only 0, 1 and -1 have larger powers, and for those it is enough to stay odd or even.
fn within_u32(exponent: i64) -> u32 {
    exponent.min(64 + exponent % 2) as u32
}
