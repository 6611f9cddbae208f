//! The pane on screen, which is opened afresh whenever the scene turns to another.

use super::model::Model;
use crate::dice::Dice;
use crate::scene::Scene;
use crate::tui::panes::{Pane, PaneKind};
use crate::tui::work::Query;

pub struct OpenPane {
    pub kind: &'static PaneKind,
    pub state: Box<dyn Pane>,
    /// What it was last told to be about.
    subject: Option<OnScreen>,
    /// The simulated rolls that the scene last wanted.
    rolls: u64,
}

#[derive(PartialEq)]
struct OnScreen {
    dice: Dice,
    sum: i64,
}

impl OpenPane {
    pub fn new(scene: &Scene) -> Self {
        let kind = PaneKind::of(scene, &scene.dice);
        Self {
            kind,
            state: (kind.open)(),
            subject: None,
            rolls: scene.rolls,
        }
    }

    /// Catches up with the scene and with the newest tables.
    pub fn follow(&mut self, model: &Model) {
        let subject = model.newest_figures().map(|figures| OnScreen {
            dice: figures.dice().clone(),
            sum: figures.selected.sum,
        });

        let dice = subject.as_ref().map_or(&model.scene.dice, |it| &it.dice);
        let kind = PaneKind::of(&model.scene, dice);
        if kind.name != self.kind.name {
            self.kind = kind;
            self.state = (kind.open)();
        }
        let dice_of = |subject: &Option<OnScreen>| subject.as_ref().map(|it| it.dice.clone());
        if dice_of(&subject) != dice_of(&self.subject) {
            self.state.dice_changed();
        }
        if subject != self.subject {
            self.subject = subject;
            self.state.subject_changed();
        }

        let earlier_rolls = std::mem::replace(&mut self.rolls, model.scene.rolls);
        if self.rolls == earlier_rolls + 1 {
            self.state.rolled_once();
        }
    }

    pub fn queries(&self, model: &Model) -> Vec<Query> {
        match model.newest_figures() {
            Some(figures) => {
                let mut queries = self.state.queries(&figures);
                queries.extend(figures.exact_query());
                queries
            }
            None => Vec::new(),
        }
    }
}
