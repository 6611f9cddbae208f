//! What the keys do while a learner practises, and which scene each stage has.

use super::App;
use crate::error::Result;
use crate::exercises::{Bank, Practice, PracticeStage};
use crate::scene::{PaneName, Scene};
use crate::tui::dialogs::{Prompt, Purpose};
use crate::tui::input::Key;
use crate::tui::keys::{self, Action};
use crate::tui::work::Effect;

impl App {
    /// Another one each time, so that no two rounds of questions are alike.
    pub(super) fn next_seed(&mut self) -> u64 {
        self.last_seed = self.last_seed.wrapping_add(1);
        self.last_seed
    }

    /// On the built-in exercises.
    pub(super) fn practise(&mut self, topics: &[String], seed: u64) -> Result<()> {
        Practice::new(Bank::built_in(), topics, seed).map(|it| self.start_practice(it))
    }

    pub fn start_practice(&mut self, practice: Practice) {
        if self.model.lesson.is_some() {
            self.model.leave_lesson();
        }
        self.before_practice = self.model.scene.clone();
        self.model.practice = Some(practice);
        self.set_scene_of_practice();
    }

    /// Any letter but that for quitting begins an answer, or "one in six" would be taken for commands.
    pub(super) fn press_in_practice(&mut self, key: Key) -> Option<Effect> {
        let is_asking = self.model.practice.as_ref()?.is_asking();
        match key {
            Key::Char(first) if is_asking && !"q? ".contains(first) => {
                self.open(Prompt::new(Purpose::Answer, first));
                None
            }
            _ => self.act_in_practice(keys::action(key, &[])?),
        }
    }

    pub(super) fn act_in_practice(&mut self, action: Action) -> Option<Effect> {
        let practice = self.model.practice.as_mut()?;
        match (action, &practice.stage) {
            (Action::Quit | Action::ShowHelp, _) => return self.act(action),
            (Action::Forward | Action::Escape, PracticeStage::Over) => self.model.practice = None,
            (Action::Forward, _) => practice.go_on(),
            (Action::Escape, _) => practice.stage = PracticeStage::Over,
            _ => return None,
        }
        self.set_scene_of_practice();
        None
    }

    pub(super) fn enter_answer(&mut self, typed: &str) -> Result<()> {
        if let Some(practice) = self.model.practice.as_mut().filter(|it| it.is_asking()) {
            practice.answer(typed)?;
        }
        self.set_scene_of_practice();
        Ok(())
    }

    fn set_scene_of_practice(&mut self) {
        let mut scene = self.before_practice.clone();
        if let Some(practice) = &self.model.practice {
            scene = Scene::default();
            scene.enter(practice.problem.entry.clone());
            match practice.stage {
                PracticeStage::Solved => scene.show(PaneName::WORKING),
                // The piles are no use hidden, but nothing in them is lit.
                PracticeStage::SecondTry if practice.hints_with_piles() => {
                    (scene.events, scene.selection) = Default::default();
                    scene.show(PaneName::CHART);
                }
                _ => {
                    (scene.hidden, scene.shows_working) = (true, true);
                    scene.show_picture(None);
                }
            }
            scene.share_units();
        }
        self.postponed.clear();
        self.model.scene = scene;
    }
}
