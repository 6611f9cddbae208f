//! A question that is asked before something would be lost.

use ratatui::text::Line;

use super::Prompt;
use crate::dice::Dice;
use crate::tui::surface::{Surface, key_hint};
use crate::tui::theme::ALERT;
use crate::tui::work::{ClassTally, FileTask};

pub struct Confirmation {
    pub question: String,
    pub on_yes: Consequence,
    /// The prompt that led here, to go back to.
    pub on_no: Option<Prompt>,
}

pub enum Consequence {
    Quit,
    ClearTally(Dice),
    /// In the place of the one that there is. `a` adds it to that one.
    KeepTally(Box<ClassTally>),
    Begin(FileTask),
}

impl Confirmation {
    /// Any key that is not named means no.
    pub fn lines(&self, surface: &Surface, width: u16) -> Vec<Line<'static>> {
        let keys: &[_] = match self.on_yes {
            Consequence::KeepTally(_) => &[("a", "add it"), ("r", "replace"), ("Esc", "go back")],
            _ => &[("y", "yes"), ("n", "no")],
        };
        let hints = keys.iter().map(|(key, label)| key_hint(*key, label));
        [
            surface.wrap(&self.question, ALERT, width),
            surface.flow(hints.collect(), width),
        ]
        .concat()
    }
}
