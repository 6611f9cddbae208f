//! The explorer's state, and what each input does to it.
//!
//! Nothing here waits, reads a file or knows the time. Work leaves as jobs and effects, and comes
//! back as answers, in any order.

mod actions;
mod class_rolls;
mod draw;
mod entries;
mod footer_keys;
mod guessing;
mod link_format;
mod links;
mod model;
mod open_pane;
mod practice;
mod routing;
mod selection;
mod tallies;

use std::time::Duration;

use guessing::BeforeGuess;
use model::Model;
use open_pane::OpenPane;
pub use tallies::TallyRecord;

use super::dialogs::{Dialog, Purpose};
use super::input::{Input, Recipient};
use super::keys::Action;
use super::surface::ClickTarget;
use super::work::{Activity, Answer, Effect, Job, Query};
use crate::error::Result;
use crate::lesson::Lesson;
use crate::scene::Scene;

pub struct App {
    model: Model,
    pane: OpenPane,
    /// The last one is open. The others came while it was, and wait their turn.
    dialogs: Vec<Dialog>,
    /// A line in place of the footer, until the next key.
    notice: Option<String>,
    warning: Option<String>,
    /// Moves of the selection that wait for the table of new dice.
    postponed: Vec<Action>,
    before_guess: BeforeGuess,
    before_practice: Scene,
    /// Of the last practice or homework. The scene's own will not do, since a lesson sets it.
    last_seed: u64,
    /// The seed that a link gave, which stays in it. Any other is new at each visit.
    linked_seed: Option<u64>,
    /// From the last frame.
    click_targets: Vec<ClickTarget>,
    /// A web page is left by closing it.
    pub can_quit: bool,
}

impl App {
    pub fn new(scene: Scene, lesson: Option<Lesson>) -> Self {
        let last_seed = scene.seed;
        let mut model = Model::new(scene);
        if let Some(lesson) = lesson {
            model.start_lesson(lesson, 0);
        }
        let mut app = Self {
            pane: OpenPane::new(&model.scene),
            model,
            dialogs: Vec::new(),
            notice: None,
            warning: None,
            postponed: Vec::new(),
            before_guess: BeforeGuess::default(),
            before_practice: Scene::default(),
            last_seed,
            linked_seed: None,
            click_targets: Vec::new(),
            can_quit: true,
        };
        app.ask_about_any_doubt();
        app
    }

    /// About what was typed, if there is anything to say.
    pub fn show_note(&mut self, note: Option<String>) {
        self.notice = note.map(|note| format!("Note: {note}."));
    }

    /// It waits until no dialog is in its way.
    pub fn warn(&mut self, warning: String) {
        self.warning = Some(warning);
        self.take_in_new_tables();
    }

    pub fn update(&mut self, input: Input) -> Option<Effect> {
        let effect = match input {
            Input::Key(key) => self.press(key),
            Input::Click(position) => self.click(position, false),
            Input::Drag(position) => self.click(position, true),
            Input::Typed(text) => {
                self.prompt_for_text(&text)?.type_burst(&text);
                None
            }
            Input::Paste(text) => {
                self.prompt_for_text(&text)?.paste(&text);
                None
            }
            Input::Resize => None,
        };
        self.model.scene.share_units();
        self.pane.follow(&self.model);
        effect
    }

    pub fn receive(&mut self, query: &Query, answer: Result<Answer>) {
        self.model.store.receive(query, answer);
    }

    /// Returns the work that the present state needs, and that is not under way yet.
    pub fn take_jobs(&mut self) -> Vec<Job> {
        self.take_in_new_tables();

        let mut queries = self.pane.queries(&self.model);
        if let Some(Dialog::Details(_)) = self.dialogs.last() {
            queries.extend(self.model.newest_figures().map(|it| it.details_query()));
        }
        self.model.want(queries);
        self.model.store.take_jobs()
    }

    fn take_in_new_tables(&mut self) {
        if let Some(error) = self.model.give_up_refused_tables() {
            self.notice = Some(error.one_line());
        }
        if self.dialogs.is_empty() && self.warning.is_some() {
            let warning = self.warning.take();
            self.show_note(warning);
        }

        self.pane.follow(&self.model);
        self.model
            .show_newest_tables(&self.pane.queries(&self.model));

        if self.model.shows_dice_of_scene() {
            for action in std::mem::take(&mut self.postponed) {
                self.act(action);
            }
            self.pane.follow(&self.model);
        }
    }

    pub fn take_unneeded_answers(&mut self) -> Vec<Answer> {
        self.model.store.take_unneeded()
    }

    pub fn cancel_all_work(&mut self) {
        self.model.store.want(Vec::new(), None);
        self.model.store.cancel(&Activity::Reading);
        self.model.store.cancel(&Activity::Saving);
    }

    /// Whether the screen is waiting for something.
    pub fn is_busy(&self) -> bool {
        self.model.store.status().is_some()
    }

    /// How often to call `tick`, while the pane plays by itself.
    pub fn pace(&self) -> Option<Duration> {
        self.pane.state.pace()
    }

    pub fn tick(&mut self) {
        if let Some(figures) = self.model.figures() {
            self.pane.state.tick(&figures);
        }
    }

    pub fn recipient(&self) -> Recipient {
        match self.dialogs.last() {
            Some(Dialog::Confirmation(_)) => Recipient::Confirmation,
            Some(Dialog::Prompt(prompt)) => match prompt.purpose {
                Purpose::Dice | Purpose::Guess | Purpose::Answer => Recipient::DicePrompt,
                Purpose::Tally if prompt.holds_earlier_text() => Recipient::UntouchedTallyPrompt,
                Purpose::Tally => Recipient::TallyPrompt,
                Purpose::Save | Purpose::Lesson | Purpose::Reading => Recipient::OtherPrompt,
            },
            _ => Recipient::KeyTable,
        }
    }

    #[cfg(test)]
    pub fn scene(&self) -> &Scene {
        &self.model.scene
    }

    /// Whether the keys of the table work, nothing is being said, and no task is set.
    pub fn has_plain_screen(&self) -> bool {
        self.dialogs.is_empty() && self.notice.is_none() && !self.model.scene.hidden
    }

    /// Whether a keyboard is needed now.
    pub fn takes_text(&self) -> bool {
        matches!(self.dialogs.last(), Some(Dialog::Prompt(_)))
    }

    pub fn takes_file(&self) -> bool {
        matches!(self.dialogs.last(), Some(Dialog::Prompt(it)) if it.purpose.takes_file())
    }

    /// Whether dragging draws or marks something, which no other gesture does as well.
    pub fn takes_drags(&self) -> bool {
        let scene = &self.model.scene;
        match self.dialogs.last() {
            Some(dialog) => matches!(dialog, Dialog::Readings(_)),
            None => scene.is_guessing() && scene.sketch().is_some(),
        }
    }

    fn open(&mut self, dialog: impl Into<Dialog>) {
        self.dialogs.push(dialog.into());
    }
}
