//! The arithmetic around the dice, in the shape in which it was typed.

use std::fmt;

use super::{Formula, Function, Part, Pool};
use crate::error::Result;
use crate::text::joined;

/// A sum of products.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Expression {
    pub addends: Vec<Addend>,
}

/// A product.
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
    /// The pool's own number of dice is a stand-in, which is enough to keep any number of them.
    RolledCount(Expression, Pool),
    Call(Function, Vec<Expression>),
}

impl Factor {
    fn formula(&self) -> Result<Formula> {
        match self {
            Self::Number(number) => Ok(Formula::constant(*number)),
            Self::Pool(pool) => Ok(Formula::of(Part::Pool(pool.clone()))),
            Self::Bracket(inner) => inner.formula(),
            Self::RolledCount(count, pool) => Formula::rolled_count(count.formula()?, pool),
            Self::Call(function, arguments) => {
                let formulas: Result<_> = arguments.iter().map(Expression::formula).collect();
                Formula::call(*function, formulas?)
            }
        }
    }
}

impl Addend {
    fn formula(&self) -> Result<Formula> {
        let factors: Result<_> = self.factors.iter().map(Factor::formula).collect();
        let sign = if self.negative { -1 } else { 1 };
        Formula::product(factors?)?.scaled(sign)
    }
}

impl Expression {
    pub fn of(factor: Factor) -> Self {
        let addend = Addend {
            negative: false,
            factors: vec![factor],
        };
        Self {
            addends: vec![addend],
        }
    }

    pub fn formula(&self) -> Result<Formula> {
        let mut sum = Formula::constant(0);
        for addend in &self.addends {
            sum = sum.plus(addend.formula()?)?;
        }
        Ok(sum)
    }

    /// The arguments, if it is nothing but a `pick`.
    pub fn choices(&self) -> Option<&[Self]> {
        let [Addend { negative, factors }] = &self.addends[..] else {
            return None;
        };
        match &factors[..] {
            [Factor::Call(Function::Pick, choices)] if !negative => Some(choices),
            [Factor::Bracket(inner)] if !negative => inner.choices(),
            _ => None,
        }
    }

    /// In the order typed.
    pub fn pools_mut(&mut self) -> Vec<&mut Pool> {
        let mut pools = Vec::new();
        for factor in self.addends.iter_mut().flat_map(|it| &mut it.factors) {
            match factor {
                Factor::Number(_) => {}
                Factor::Pool(pool) => pools.push(pool),
                Factor::Bracket(inner) => pools.extend(inner.pools_mut()),
                Factor::RolledCount(count, pool) => {
                    pools.extend(count.pools_mut());
                    pools.push(pool);
                }
                Factor::Call(_, arguments) => {
                    pools.extend(arguments.iter_mut().flat_map(Self::pools_mut));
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
            Self::RolledCount(count, pool) => write!(f, "({count}){}", pool.without_count()),
            Self::Call(function, arguments) => {
                let list = joined(arguments, ",");
                match function {
                    Function::Max => write!(f, "max({list})"),
                    Function::Min => write!(f, "min({list})"),
                    Function::Pick => write!(f, "pick({list})"),
                    Function::Abs => write!(f, "abs({list})"),
                    Function::Floor(divisor) => write!(f, "floor({list}/{divisor})"),
                    Function::Ceil(divisor) => write!(f, "ceil({list}/{divisor})"),
                    Function::Product => f.write_str(&joined(arguments, "*")),
                }
            }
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
