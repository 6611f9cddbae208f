//! Why a count is what it is: the ways, the steps and the textbook methods.

mod addends;
pub(crate) mod beliefs;
pub(crate) mod call_tree;
pub(crate) mod events;
pub(crate) mod methods;
pub(crate) mod pairs;
pub(crate) mod series;
pub(crate) mod steps;
pub(crate) mod tree;
pub(crate) mod ways;

pub(crate) use addends::{Addends, DiceGroup};
