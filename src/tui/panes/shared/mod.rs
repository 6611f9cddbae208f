//! What the panes of one view have in common.

pub mod bar_notes;
pub mod belief_bars;
pub mod exact_chart;
pub mod exact_table;
pub mod playback;
pub mod verdicts;

use crate::tui::keys::{self, Binding};

pub const CHART_KEYS: [Binding; 14] = [
    keys::DICE,
    keys::FACES,
    keys::SUM,
    keys::VIEW,
    keys::ASK,
    keys::THINGS,
    keys::LESSONS,
    keys::GUESS,
    keys::HIDE,
    keys::RANGE,
    keys::MODE,
    keys::PANE,
    keys::NORMAL,
    keys::PIN,
];

pub const ROLL_KEYS: [Binding; 9] = [
    keys::ROLL,
    keys::ROLL_MANY,
    keys::CLEAR,
    keys::TALLY,
    keys::PANE,
    keys::VIEW,
    keys::SUM,
    keys::DICE,
    keys::ASK,
];
