//! The dynamic programme: how the counts for some dice come from those for one die fewer.

mod columns;
mod picture;
mod picture_pane;
mod table;
mod table_pane;
mod triangle;
mod working;

use std::time::Duration;

pub use picture_pane::PICTURE;
pub use table_pane::{COUNTS, PROBABILITIES};

/// One bar or cell, at a pace that a class can follow.
const PACE: Duration = Duration::from_millis(600);

const NO_DICE: &str =
    "With no dice there is one sum, made in one way. Every table starts from that cell.";
pub use triangle::PANE as TRIANGLE;
