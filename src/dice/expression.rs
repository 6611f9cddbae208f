//! The arithmetic around the dice, in the shape in which it was typed.

use std::fmt;

use super::Pool;
use crate::text::joined;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Expression(pub Vec<Addend>);

/// A product, of which at most one factor holds dice.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Addend {
    pub negative: bool,
    pub factors: Vec<Factor>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Factor {
    Number(i64),
    Pool(Pool),
    Bracket(Expression),
}

/// An expression multiplied out: `constant + Σ multiplier · pool`, with the pools in the order typed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Linear {
    pub constant: i64,
    pub pools: Vec<(i64, Pool)>,
}

impl Linear {
    fn constant(constant: i64) -> Self {
        Self {
            constant,
            pools: Vec::new(),
        }
    }

    fn times(self, other: Self) -> Option<Self> {
        let (mut product, factor) = if self.pools.is_empty() {
            (other, self.constant)
        } else {
            (self, other.constant)
        };
        product.constant = product.constant.checked_mul(factor)?;
        for (multiplier, _) in &mut product.pools {
            *multiplier = multiplier.checked_mul(factor)?;
        }
        Some(product)
    }
}

impl Factor {
    pub fn has_dice(&self) -> bool {
        match self {
            Self::Number(_) => false,
            Self::Pool(_) => true,
            Self::Bracket(inner) => inner.has_dice(),
        }
    }
}

impl Expression {
    pub fn of(pool: Pool) -> Self {
        Self(vec![Addend {
            negative: false,
            factors: vec![Factor::Pool(pool)],
        }])
    }

    pub fn has_dice(&self) -> bool {
        self.0
            .iter()
            .flat_map(|addend| &addend.factors)
            .any(Factor::has_dice)
    }

    /// `None` if a number outgrows 64 bits.
    pub fn linear(&self) -> Option<Linear> {
        let mut sum = Linear::constant(0);
        for addend in &self.0 {
            let mut product = Linear::constant(if addend.negative { -1 } else { 1 });
            for factor in &addend.factors {
                product = product.times(match factor {
                    Factor::Number(number) => Linear::constant(*number),
                    Factor::Pool(pool) => Linear {
                        constant: 0,
                        pools: vec![(1, pool.clone())],
                    },
                    Factor::Bracket(inner) => inner.linear()?,
                })?;
            }
            sum.constant = sum.constant.checked_add(product.constant)?;
            sum.pools.extend(product.pools);
        }
        Some(sum)
    }

    /// In the order typed.
    pub fn pools_mut(&mut self) -> Vec<&mut Pool> {
        let factors = self.0.iter_mut().flat_map(|addend| &mut addend.factors);
        factors
            .flat_map(|factor| match factor {
                Factor::Number(_) => Vec::new(),
                Factor::Pool(pool) => vec![pool],
                Factor::Bracket(inner) => inner.pools_mut(),
            })
            .collect()
    }
}

impl fmt::Display for Factor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Pool(pool) => write!(f, "{pool}"),
            Self::Bracket(inner) => write!(f, "({inner})"),
        }
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, addend) in self.0.iter().enumerate() {
            let sign = match (addend.negative, index) {
                (true, _) => "-",
                (false, 0) => "",
                (false, _) => "+",
            };
            write!(f, "{sign}{}", joined(&addend.factors, "*"))?;
        }
        Ok(())
    }
}
