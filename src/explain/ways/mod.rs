//! The combinations of faces that make a sum, one at a time and in ascending order.

mod arrangements;
mod combination;
mod page;
mod search;
#[cfg(test)]
mod tests;

pub(crate) use combination::Combination;
pub(crate) use page::WaysPage;
pub(crate) use search::{Ways, WaysOrder};
