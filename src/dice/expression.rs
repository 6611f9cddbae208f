//! The arithmetic around the dice, in the shape in which it was typed.

use std::fmt;

use super::Pool;
use crate::text::joined;

/// A sum of products.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Expression {
    pub addends: Vec<Addend>,
}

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

/// An expression multiplied out: `constant + Σ multiplier · pool`.
///
/// Whatever makes one gives `None` if a number outgrows 64 bits.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Linear {
    pub constant: i64,
    /// Each pool behind its multiplier, in the order typed.
    pub pools: Vec<(i64, Pool)>,
}

impl Linear {
    fn constant(constant: i64) -> Self {
        Self {
            constant,
            pools: Vec::new(),
        }
    }

    pub fn of(pool: Pool) -> Self {
        Self {
            constant: 0,
            pools: vec![(1, pool)],
        }
    }

    fn plus(mut self, other: Self) -> Option<Self> {
        self.constant = self.constant.checked_add(other.constant)?;
        self.pools.extend(other.pools);
        Some(self)
    }

    /// At most one of the two may hold dice.
    fn times(self, other: Self) -> Option<Self> {
        if self.pools.is_empty() {
            other.scaled(self.constant)
        } else {
            self.scaled(other.constant)
        }
    }

    fn scaled(mut self, factor: i64) -> Option<Self> {
        self.constant = self.constant.checked_mul(factor)?;
        for (multiplier, _) in &mut self.pools {
            *multiplier = multiplier.checked_mul(factor)?;
        }
        Some(self)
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

    fn linear(&self) -> Option<Linear> {
        match self {
            Self::Number(number) => Some(Linear::constant(*number)),
            Self::Pool(pool) => Some(Linear::of(pool.clone())),
            Self::Bracket(inner) => inner.linear(),
        }
    }
}

impl Addend {
    pub fn has_dice(&self) -> bool {
        self.factors.iter().any(Factor::has_dice)
    }

    fn linear(&self) -> Option<Linear> {
        let sign = if self.negative { -1 } else { 1 };

        let mut product = Linear::constant(sign);
        for factor in &self.factors {
            product = product.times(factor.linear()?)?;
        }
        Some(product)
    }
}

impl Expression {
    pub fn of(pool: Pool) -> Self {
        let addend = Addend {
            negative: false,
            factors: vec![Factor::Pool(pool)],
        };
        Self {
            addends: vec![addend],
        }
    }

    fn has_dice(&self) -> bool {
        self.addends.iter().any(Addend::has_dice)
    }

    pub fn linear(&self) -> Option<Linear> {
        let mut sum = Linear::constant(0);
        for addend in &self.addends {
            sum = sum.plus(addend.linear()?)?;
        }
        Some(sum)
    }

    /// In the order typed.
    pub fn pools_mut(&mut self) -> Vec<&mut Pool> {
        let mut pools = Vec::new();
        for addend in &mut self.addends {
            for factor in &mut addend.factors {
                match factor {
                    Factor::Number(_) => {}
                    Factor::Pool(pool) => pools.push(pool),
                    Factor::Bracket(inner) => pools.extend(inner.pools_mut()),
                }
            }
        }
        pools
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
        for (index, addend) in self.addends.iter().enumerate() {
            if addend.negative {
                f.write_str("-")?;
            } else if index > 0 {
                f.write_str("+")?;
            }
            f.write_str(&joined(&addend.factors, "*"))?;
        }
        Ok(())
    }
}
