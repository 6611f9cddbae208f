//! The one tree of a question. The dice before the colon are a tree, and so are the words after it.

use super::{Comparison, Dice, Fact, Function, Goal, Idiom, NumberTest, Pool, Series};
use crate::number::Amount;

/// A number that a roll decides.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Expression {
    Number(Amount),
    Apply(Function, Vec<Expression>),

    // Before the colon.
    Pool(Pool),
    /// `(d4)d6`. The pool has as many dice as it ever can.
    RolledCount(Box<Expression>, Pool),

    // After the colon.
    /// What the dice before the colon come to.
    Sum,
    Fact(Fact),
    Idiom(Idiom),
    /// Whether `pick` picked these dice.
    Picked(Dice),
    Series(Box<Series>),
    /// Only within a wait or a race.
    Goal(Box<Goal>),
}

/// An expression that is 1 where it holds, and 0 elsewhere.
pub(crate) type Event = Expression;

/// Making a tree.
impl Expression {
    pub fn whole(number: i64) -> Self {
        Self::Number(Amount::whole(number))
    }

    pub fn apply(function: Function, arguments: impl Into<Vec<Self>>) -> Self {
        Self::Apply(function, arguments.into())
    }

    /// For a function of any number of arguments, which leaves a single one as it is.
    pub fn joined(function: Function, arguments: impl IntoIterator<Item = Self>) -> Self {
        match <[Self; 1]>::try_from(Vec::from_iter(arguments)) {
            Ok([only]) => only,
            Err(arguments) => Self::Apply(function, arguments),
        }
    }

    pub fn plus(self, other: Self) -> Self {
        Self::apply(Function::Add, [self, other])
    }

    pub fn minus(self, other: Self) -> Self {
        self.plus(other.negated())
    }

    pub fn times(self, factor: i64) -> Self {
        match self {
            _ if factor == 1 => self,
            Self::Number(Amount { units, parts }) => {
                Self::Number(Amount::new(units.saturating_mul(factor), parts))
            }
            _ => Self::apply(Function::Multiply, [Self::whole(factor), self]),
        }
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Number(_) => self.times(-1),
            Self::Apply(Function::Negate, mut only) => only.remove(0),
            _ => Self::apply(Function::Negate, [self]),
        }
    }

    pub fn passes(self, test: NumberTest) -> Event {
        Self::apply(Function::Test(test), [self])
    }

    pub fn is(self, comparison: Comparison, bound: i64) -> Event {
        self.passes(NumberTest::Compared(comparison, bound))
    }

    pub fn opposite(self) -> Event {
        Self::apply(Function::Not, [self])
    }
}

/// Looking at a tree.
impl Expression {
    pub fn arguments(&self) -> &[Self] {
        match self {
            Self::Apply(_, arguments) => arguments,
            Self::RolledCount(count, _) => std::slice::from_ref(count),
            _ => &[],
        }
    }

    /// Itself and all that lies within it, in the order typed. It does not look into a series.
    pub fn nodes(&self) -> impl Iterator<Item = &Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let node = waiting.pop()?;
            waiting.extend(node.arguments().iter().rev());
            Some(node)
        })
    }

    /// The nodes that a roll decides by themselves.
    pub fn leaves(&self) -> impl Iterator<Item = &Self> {
        self.nodes()
            .filter(|node| !matches!(node, Self::Number(_) | Self::Apply(..)))
    }

    pub fn has_function(&self, function: &Function) -> bool {
        self.nodes()
            .any(|node| matches!(node, Self::Apply(own, _) if own == function))
    }

    pub fn as_whole(&self) -> Option<i64> {
        match self {
            Self::Number(number) => number.as_whole(),
            _ => None,
        }
    }

    /// The value and the test, if it is the one put to the other.
    pub fn as_test(&self) -> Option<(&Self, &NumberTest)> {
        match self {
            Self::Apply(Function::Test(test), value) => Some((&value[0], test)),
            _ => None,
        }
    }

    pub fn is_event(&self) -> bool {
        match self {
            Self::Apply(function, _) => function.is_event(),
            Self::Idiom(idiom) => idiom.is_event(),
            Self::Series(series) => series.rival.is_some(),
            node => matches!(node, Self::Picked(_) | Self::Goal(_)),
        }
    }

    /// A copy, with the outermost nodes that `change` has an answer for replaced by it.
    pub fn replacing(&self, change: &mut impl FnMut(&Self) -> Option<Self>) -> Self {
        change(self).unwrap_or_else(|| match self {
            Self::Apply(function, arguments) => {
                let arguments = arguments.iter().map(|it| it.replacing(change));
                Self::Apply(function.clone(), arguments.collect())
            }
            Self::RolledCount(count, pool) => {
                Self::RolledCount(Box::new(count.replacing(change)), pool.clone())
            }
            leaf => leaf.clone(),
        })
    }

    pub fn with(&self, old: &Self, new: &Self) -> Self {
        self.replacing(&mut |node| (node == old).then(|| new.clone()))
    }

    /// Its number on one outcome, given that of each leaf in the order typed. It must be lowered.
    pub fn of(&self, leaf: &mut impl FnMut(&Self) -> i64) -> i64 {
        match self {
            Self::Number(number) => number.units,
            Self::Apply(function, arguments) => function.of(arguments.iter().map(|it| it.of(leaf))),
            _ => leaf(self),
        }
    }

    /// In the order typed.
    pub(super) fn pools_mut(&mut self) -> Vec<&mut Pool> {
        match self {
            Self::Pool(pool) => vec![pool],
            Self::RolledCount(count, pool) => count.pools_mut().into_iter().chain([pool]).collect(),
            Self::Apply(_, arguments) => arguments.iter_mut().flat_map(Self::pools_mut).collect(),
            _ => Vec::new(),
        }
    }
}
