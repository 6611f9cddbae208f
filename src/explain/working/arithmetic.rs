//! The sums on the board: what they come to, and how they are written.

use num_bigint::{BigInt, BigUint};
use num_traits::{One, Signed};

use crate::explain::unreduced::Unreduced;
use crate::number::factorial_ratio;
use crate::text::{joined, superscript};

/// People see a longer product with its middle left out.
const MOST_FACTORS: usize = 6;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Arithmetic {
    Number(Unreduced),
    Add(Vec<Self>),
    Subtract(Box<[Self; 2]>),
    Multiply(Vec<Self>),
    Divide(Box<[Self; 2]>),
    Power(Unreduced, u64),
    /// The ways to choose the second number of things from the first.
    Choose(u64, u64),
}

/// Whom it is written for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Signs {
    /// Exact, in whole numbers and `+ - * / ^`.
    Programs,
    /// A line of output, which may be pasted anywhere.
    Typed,
    /// With a true minus and raised powers.
    Typeset,
}

impl From<Unreduced> for Arithmetic {
    fn from(number: Unreduced) -> Self {
        Self::Number(number)
    }
}

impl Arithmetic {
    pub(super) fn whole(number: impl Into<BigInt>) -> Self {
        Unreduced::new(number, 1u32).into()
    }

    pub(super) fn sum(terms: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        let mut terms = Vec::from_iter(terms.into_iter().map(Into::into));
        match terms.len() {
            0 => Self::whole(0),
            1 => terms.remove(0),
            _ => Self::Add(terms),
        }
    }

    /// Factors that say nothing are left out: a plain 1, and the one way to choose none.
    pub(super) fn product(factors: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        let mut factors = Vec::from_iter(factors.into_iter().map(Into::into));
        factors.retain(|it| *it != Self::whole(1) && !matches!(it, Self::Choose(_, 0)));
        match factors.len() {
            0 => Self::whole(1),
            1 => factors.remove(0),
            _ => Self::Multiply(factors),
        }
    }

    pub(super) fn power(base: &Unreduced, exponent: u64) -> Self {
        match exponent {
            0 => Self::whole(1),
            1 => base.clone().into(),
            _ => Self::Power(base.clone(), exponent),
        }
    }

    pub(super) fn minus(self, other: impl Into<Self>) -> Self {
        Self::Subtract(Box::new([self, other.into()]))
    }

    pub(super) fn over(self, other: impl Into<Self>) -> Self {
        Self::Divide(Box::new([self, other.into()]))
    }

    pub(super) fn result(&self) -> Unreduced {
        let each = || self.parts().iter().map(Self::result);
        match self {
            Self::Number(number) => number.clone(),
            Self::Add(_) => each().fold(Unreduced::new(0, 1u32), |all, it| all + it),
            Self::Multiply(_) => each().fold(Unreduced::new(1, 1u32), |all, it| all * it),
            Self::Subtract(both) => both[0].result() + -both[1].result(),
            Self::Divide(both) => both[0].result() / both[1].result(),
            Self::Power(base, exponent) => base.power(*exponent),
            Self::Choose(all, some) => Unreduced::new(choices(*all, *some), 1u32),
        }
    }

    fn parts(&self) -> &[Self] {
        match self {
            Self::Add(parts) | Self::Multiply(parts) => parts,
            Self::Subtract(parts) | Self::Divide(parts) => &parts[..],
            _ => &[],
        }
    }

    pub(super) fn leaves(&self) -> Vec<&Self> {
        match self.parts() {
            [] => vec![self],
            parts => parts.iter().flat_map(Self::leaves).collect(),
        }
    }

    /// Whether people see some number in it rounded.
    pub(super) fn is_rounded(&self) -> bool {
        self.leaves().iter().any(|leaf| match leaf {
            Self::Number(number) | Self::Power(number, _) => number.in_full().is_none(),
            _ => false,
        })
    }

    pub fn written(&self, signs: Signs) -> String {
        let [minus, times, divided] = match signs {
            Signs::Programs => [" - ", " * ", " / "],
            Signs::Typed => [" - ", " × ", " ÷ "],
            Signs::Typeset => [" − ", " × ", " ÷ "],
        };
        let term = |it: &Self| it.bracketed_if(it.is_a_sum() || it.is_negative(), signs);
        match self {
            Self::Number(number) if signs == Signs::Programs => number.for_programs(),
            Self::Number(number) => number.text(),
            Self::Add(terms) => joined(terms.iter().map(term), " + "),
            Self::Subtract(both) => both[0].written(signs) + minus + &term(&both[1]),
            Self::Multiply(factors) => match &factors[..] {
                [first, second, .., last]
                    if factors.len() > MOST_FACTORS
                        && go_on_evenly(factors)
                        && signs != Signs::Programs =>
                {
                    [term(first), term(second), "…".into(), term(last)].join(times)
                }
                _ => joined(factors.iter().map(term), times),
            },
            Self::Divide(both) => {
                let is_a_fraction = both.iter().all(|it| it.result().whole.is_one());
                let is_bare =
                    |it: &Self| it.is_whole() || signs != Signs::Programs && it.parts().is_empty();
                let sides = both.iter().map(|it| it.bracketed_if(!is_bare(it), signs));
                joined(sides, if is_a_fraction { "/" } else { divided })
            }
            Self::Power(base, exponent) => {
                let is_decimal = base.is_decimal && signs != Signs::Programs;
                let is_bare = (is_decimal || base.whole.is_one()) && !base.part.is_negative();
                let base = Self::from(base.clone()).bracketed_if(!is_bare, signs);
                match signs {
                    Signs::Typeset => base + &superscript(*exponent),
                    _ => format!("{base}^{exponent}"),
                }
            }
            Self::Choose(all, some) => format!("C({all},{some})"),
        }
    }

    fn bracketed_if(&self, is_needed: bool, signs: Signs) -> String {
        match is_needed {
            true => format!("({})", self.written(signs)),
            false => self.written(signs),
        }
    }

    fn is_a_sum(&self) -> bool {
        matches!(self, Self::Add(_) | Self::Subtract(_))
    }

    fn is_negative(&self) -> bool {
        matches!(self, Self::Number(number) if number.part.is_negative())
    }

    fn is_whole(&self) -> bool {
        matches!(self, Self::Number(number) if number.whole.is_one())
    }
}

/// Whether a reader can tell the factors that are left out.
fn go_on_evenly(factors: &[Arithmetic]) -> bool {
    factors.windows(3).all(|three| match three {
        [
            Arithmetic::Number(a),
            Arithmetic::Number(b),
            Arithmetic::Number(c),
        ] => &a.part + &c.part == &b.part * 2 && &a.whole + &c.whole == &b.whole * 2u32,
        _ => false,
    })
}

fn choices(all: u64, some: u64) -> BigUint {
    let some = some.min(all - some);
    factorial_ratio(all, all - some) / factorial_ratio(some, 0)
}
