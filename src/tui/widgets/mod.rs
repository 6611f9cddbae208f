//! Parts that several panes draw. Arithmetic on coordinates belongs here, and not in a pane.

pub mod axes;
pub mod bar_chart;
pub mod bars;
pub mod curve;
pub mod die;
pub mod height_scale;
pub mod pair_grid;
pub mod rules;
pub mod running_plot;
pub mod scroll;
pub mod sum_table;
pub mod tiles;
