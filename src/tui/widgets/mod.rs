//! Parts that several panes draw. Arithmetic on coordinates belongs here, and not in a pane.

pub mod apparatus;
pub mod axes;
pub mod bar_chart;
pub mod bar_slots;
pub mod bars;
pub mod board;
pub mod brick;
pub mod chance_tree;
pub mod curve;
pub mod die;
pub mod face_grids;
pub mod height_scale;
pub mod large_text;
pub mod paint;
pub mod pair_grid;
pub mod piles;
pub mod pivot;
pub mod rules;
pub mod running_plot;
pub mod scroll;
pub mod shade;
pub mod stacked_bar;
pub mod sum_table;
pub mod tiles;
pub mod venn;
pub mod working;
