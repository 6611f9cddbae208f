//! Dice that do more than add up: explosions, functions, rolled numbers of dice, and series.
//!
//! An endless sum has no last count, but only a *window* of its sums is ever wanted. Whatever lies
//! beyond the window is counted at its edge, and is exactly what the others leave of the total. Each
//! part tells the parts within it which window it needs of them.
//!
//! 1. `subject` finds the formula of some dice, or of a series.
//! 2. `recipe` plans the counts of a window, with `sum`, `chains`, `calls`, `mixture` and `horner`.
//! 3. `far` says how wide a window leaves little enough, and `table` picks the table's.
//! 4. `closed_form` has the mean and variance of most endless dice.

mod calls;
mod chains;
mod closed_form;
mod far;
mod horner;
mod mixture;
mod recipe;
mod subject;
mod sum;
mod table;
#[cfg(all(test, feature = "app"))]
mod tests;
mod throws;

pub(super) use far::far_span;
pub(super) use mixture::mixed;
pub(super) use recipe::Recipe;
pub(super) use subject::Subject;
pub(super) use table::{REST_OF_A_TABLE, cost_of_formula_table};
pub(crate) use throws::{could_overflow, mean_throws};
