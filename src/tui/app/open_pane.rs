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
    subject: Option<Subject>,
}

#[derive(PartialEq)]
struct Subject {
    dice: Dice,
    sum: i64,
}

impl OpenPane {
    pub fn new(scene: &Scene) -> Self {
        Self::of_kind(PaneKind::of(scene, &scene.dice))
    }

    fn of_kind(kind: &'static PaneKind) -> Self {
        Self {
            kind,
            state: (kind.open)(),
            subject: None,
        }
    }

    /// Catches up with the scene and with the newest tables.
    pub fn follow(&mut self, model: &Model) {
        let subject = model.newest_figures().map(|figures| Subject {
            dice: figures.dice().clone(),
            sum: figures.selected.sum,
        });

        let dice = subject.as_ref().map_or(&model.scene.dice, |it| &it.dice);
        let kind = PaneKind::of(&model.scene, dice);
        if kind.name != self.kind.name {
            *self = Self::of_kind(kind);
        }
        if subject != self.subject {
            self.subject = subject;
            self.state.subject_changed();
        }
    }

    pub fn queries(&self, model: &Model) -> Vec<Query> {
        match model.newest_figures() {
            Some(figures) => self.state.queries(&figures),
            None => Vec::new(),
        }
    }
}
