//! The combinations of faces that make a sum, one at a time and in ascending order.

mod arrangements;
mod combination;
mod examples;
mod group_task;
mod groups;
mod orders;
mod page;
mod search;
#[cfg(test)]
mod tests;

pub(crate) use combination::Combination;
pub(crate) use groups::WaysDice;
pub(crate) use page::{WaysOrder, WaysPage};
pub(crate) use search::Ways;
