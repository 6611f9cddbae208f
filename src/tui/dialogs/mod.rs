//! What takes the keys while it is open. Prompts and confirmations stand in place of the footer,
//! and the others are panels that lie over the pane.

mod confirmation;
pub mod details;
pub mod help;
mod homework_menu;
mod menu;
mod panel;
mod pointer;
mod prompt;
mod prompt_lines;
mod reading_picker;
mod sheet_view;
mod tally_preview;
mod things_menu;

pub use confirmation::{Confirmation, Consequence};
pub use homework_menu::HomeworkMenu;
pub use menu::{Menu, MenuChoice};
pub use prompt::{Prompt, Purpose};
pub use reading_picker::ReadingPicker;
pub use things_menu::{ThingsChoice, ThingsMenu};

use super::widgets::scroll::Scroll;

pub enum Dialog {
    Prompt(Prompt),
    Confirmation(Box<Confirmation>),
    Help(Scroll),
    Details(Scroll),
    Menu(Menu),
    Homework(HomeworkMenu),
    Things(ThingsMenu),
    Readings(Box<ReadingPicker>),
}

impl From<Prompt> for Dialog {
    fn from(prompt: Prompt) -> Self {
        Self::Prompt(prompt)
    }
}

impl From<Confirmation> for Dialog {
    fn from(confirmation: Confirmation) -> Self {
        Self::Confirmation(Box::new(confirmation))
    }
}
