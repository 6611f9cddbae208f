//! Dice with their brackets multiplied out, for computing and for rolling.

use num_integer::Integer;

use super::{Pool, Span, check_number, too_large};
use crate::error::{Error, Result};

/// `constant + Σ multiplier · part`, with the parts in the order typed. They are independent.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Formula {
    pub constant: i64,
    pub parts: Vec<(i64, Part)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Part {
    Pool(Pool),
    /// `(d4)d6`. The pool has as many dice as it ever can.
    RolledCount(Formula, Pool),
    Call(Function, Vec<Formula>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Function {
    Max,
    Min,
    Product,
    /// Only one of its arguments is rolled, each as likely as any other.
    Pick,
    Abs,
    /// Of the quotient by a number above 0.
    Floor(i64),
    Ceil(i64),
}

impl Function {
    /// For those that take several arguments, two at a time.
    pub fn of_two(self, one: i64, other: i64) -> i64 {
        match self {
            Self::Max => one.max(other),
            Self::Min => one.min(other),
            Self::Product => one.saturating_mul(other),
            Self::Pick | Self::Abs | Self::Floor(_) | Self::Ceil(_) => one,
        }
    }

    /// For the others. It leaves the result of [`Self::of_two`] as it is.
    pub fn of_one(self, number: i64) -> i64 {
        match self {
            Self::Abs => number.saturating_abs(),
            Self::Floor(divisor) => Integer::div_floor(&number, &divisor),
            Self::Ceil(divisor) => Integer::div_ceil(&number, &divisor),
            Self::Max | Self::Min | Self::Product | Self::Pick => number,
        }
    }

    /// A pick is given only the argument that was picked.
    pub fn of(self, arguments: impl Iterator<Item = i64>) -> i64 {
        let joined = arguments.reduce(|one, other| self.of_two(one, other));
        self.of_one(joined.unwrap_or(0))
    }
}

impl Formula {
    pub fn constant(constant: i64) -> Self {
        Self {
            constant,
            parts: Vec::new(),
        }
    }

    pub fn of(part: Part) -> Self {
        Self {
            constant: 0,
            parts: vec![(1, part)],
        }
    }

    pub fn plus(mut self, other: Self) -> Result<Self> {
        let constant = self.constant.checked_add(other.constant);
        self.constant = constant.ok_or_else(too_large)?;
        self.parts.extend(other.parts);
        Ok(self)
    }

    pub fn scaled(mut self, factor: i64) -> Result<Self> {
        let multipliers = self.parts.iter_mut().map(|(multiplier, _)| multiplier);
        for number in multipliers.chain([&mut self.constant]) {
            *number = number.checked_mul(factor).ok_or_else(too_large)?;
        }
        Ok(self)
    }

    /// Those factors that are only numbers become multipliers.
    pub fn product(factors: Vec<Self>) -> Result<Self> {
        let (numbers, mut rolled): (Vec<Self>, Vec<Self>) =
            factors.into_iter().partition(|it| it.parts.is_empty());

        let product = match rolled.len() {
            0 => Self::constant(1),
            1 => rolled.remove(0),
            _ => Self::call(Function::Product, rolled)?,
        };
        let mut factor = Self::constant(1);
        for number in numbers {
            factor = factor.scaled(number.constant)?;
        }
        product.scaled(factor.constant)
    }

    pub fn call(function: Function, arguments: Vec<Self>) -> Result<Self> {
        arguments.iter().try_for_each(Self::check)?;
        Ok(Self::of(Part::Call(function, arguments)))
    }

    pub(super) fn rolled_count(count: Self, pool: &Pool) -> Result<Self> {
        count.check()?;
        let Span { low, high } = count.span();
        let needed = pool.keep.map_or(0, |keep| keep.fewest_dice());

        let (cause, cure) = if low < 0.0 {
            let cure = "put max(0, ...) around it, as in (max(0,d4-2))d6";
            (
                "this number of dice can be negative".to_owned(),
                cure.into(),
            )
        } else if high.is_infinite() {
            let cure = "put min(..., 20) around it, as in (min(d6!,20))d6";
            ("this number of dice has no end".to_owned(), cure.into())
        } else if low < needed as f64 {
            let cause = format!("there can be fewer than the {needed} dice needed to keep or drop");
            (cause, format!("put max({needed}, ...) around their number"))
        } else {
            let pool = pool.with_count(high as u64);
            pool.check_keep()?;
            return Ok(Self::of(Part::RolledCount(count, pool)));
        };
        Err(Error::refused(cause, cure))
    }

    pub fn check(&self) -> Result<()> {
        check_number(self.constant)?;
        for (multiplier, _) in &self.parts {
            check_number(*multiplier)?;
        }

        if self.explodes() && self.span() == Span::ALL {
            return Err(Error::refused(
                "this has no end in either direction, so no chance of it can be counted exactly",
                "give one of the exploding dice an end, as in d6! - min(d6!,60)",
            ));
        }
        Ok(())
    }

    /// Every part, each before those within it.
    pub fn all_parts(&self) -> Vec<&Part> {
        let mut all = Vec::new();
        for (_, part) in &self.parts {
            all.push(part);
            all.extend(part.arguments().iter().flat_map(Self::all_parts));
        }
        all
    }

    /// Every pool in the order typed, behind its innermost multiplier. Only those of a linear formula
    /// make up its sum.
    pub(super) fn pools(&self) -> Vec<(i64, Pool)> {
        let mut pools = Vec::new();
        for (multiplier, part) in &self.parts {
            pools.extend(part.arguments().iter().flat_map(Self::pools));
            pools.extend(part.pool().map(|pool| (*multiplier, pool.clone())));
        }
        pools
    }

    /// Whether it only adds up multiples of pools that do not explode.
    pub fn is_linear(&self) -> bool {
        let mut parts = self.parts.iter();
        parts.all(|(_, part)| matches!(part, Part::Pool(pool) if pool.explosion.is_none()))
    }

    /// Whether the same dice are thrown in every roll, once each.
    pub(super) fn has_fixed_dice(&self) -> bool {
        self.has_fixed_count() && !self.explodes()
    }

    /// The same, but for explosions.
    pub fn has_fixed_count(&self) -> bool {
        self.all_parts().into_iter().all(|part| match part {
            Part::Pool(_) => true,
            Part::RolledCount(..) => false,
            Part::Call(function, _) => *function != Function::Pick,
        })
    }

    fn explodes(&self) -> bool {
        let mut pools = self.all_parts().into_iter().filter_map(Part::pool);
        pools.any(|pool| pool.explosion.is_some())
    }

    /// The most dice in one roll, not counting those that explosions add.
    pub fn most_dice(&self) -> u64 {
        let of_each = self.parts.iter().map(|(_, part)| {
            let within = part.arguments().iter().map(Self::most_dice);
            let own = part.pool().map_or(0, |pool| pool.count);
            match part {
                Part::Call(Function::Pick, _) => within.max().unwrap_or(0),
                _ => within.fold(own, u64::saturating_add),
            }
        });
        of_each.fold(0, u64::saturating_add)
    }
}

impl Part {
    pub fn pool(&self) -> Option<&Pool> {
        match self {
            Self::Pool(pool) | Self::RolledCount(_, pool) => Some(pool),
            Self::Call(..) => None,
        }
    }

    pub fn arguments(&self) -> &[Formula] {
        match self {
            Self::Pool(_) => &[],
            Self::RolledCount(count, _) => std::slice::from_ref(count),
            Self::Call(_, arguments) => arguments,
        }
    }
}
