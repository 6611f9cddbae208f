//! Why a count is what it is: the ways, the steps and the textbook methods.

mod addends;
pub(crate) mod beliefs;
pub(crate) mod board;
pub(crate) mod call_tree;
pub(crate) mod curves;
pub(crate) mod draws;
pub(crate) mod events;
pub(crate) mod grid;
mod mask;
pub(crate) mod methods;
pub(crate) mod runs;
pub(crate) mod series;
pub(crate) mod sides;
pub(crate) mod steps;
pub(crate) mod tree;
mod unreduced;
pub(crate) mod ways;
pub(crate) mod working;

pub(crate) use addends::{Addends, DiceGroup};
pub(crate) use mask::Mask;
pub(crate) use unreduced::Unreduced;
