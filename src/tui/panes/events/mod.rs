//! The Events view: four pictures of the same four counts, and those of a series and of a pick.

mod board;
mod draws;
mod grid;
mod pick;
mod series_tree;
mod tree;
mod two_way_table;
mod venn;
mod words;
mod working;

pub use board::PANE as BOARD;
pub use draws::{COUNTS as COUNTED_DRAWS, REVERSED as REVERSED_DRAWS, TREE as DRAW_TREE};
pub use grid::PANE as GRID;
pub use pick::{TABLE as PICK_TABLE, TREE as PICK_TREE};
pub use series_tree::PANE as SERIES_TREE;
pub use tree::{PANE as EVENT_TREE, REVERSED as REVERSED_TREE};
pub use two_way_table::PANE as TWO_WAY_TABLE;
pub use venn::PANE as VENN;
pub use working::PANE as WORKING;

use crate::tui::keys::{self, Binding};

const EVENT_KEYS: [Binding; 9] = [
    keys::ASK,
    keys::PANE,
    keys::WORKING,
    keys::DICE,
    keys::ROLL,
    keys::GUESS,
    keys::HIDE,
    keys::VIEW,
    keys::FACES,
];
