//! The key table. Dispatch, the footer, the help panel and the manual all read it.

mod action;
mod binding;
mod help;
mod table;

pub use action::{Action, ChartOption, GuessAction, PaneAction};
pub use binding::Binding;
pub use help::{HelpGroup, KeyHelp, help};
pub use table::*;
