//! The explorer's state, and how input changes it. Nothing here does I/O or long work: those are handed out as jobs.

mod actions;
mod errands;
mod lessons;
mod prompt;
mod remote;
mod results;
mod rolls;
mod shown;

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
pub(super) use lessons::{Course, MenuItem};
pub(super) use prompt::{Prompt, Purpose};
use ratatui::layout::{Position, Rect};
pub(super) use results::Results;
pub(super) use rolls::{Experiment, RealTally};
pub(super) use shown::{Shown, Sums};

use super::keys::{self, Action};
use super::theme::Theme;
use super::worker::{Job, Slot};
use crate::dice::Dice;
use crate::scene::Scene;

/// What lies over the view and takes the keys.
#[derive(Clone, Debug)]
pub(super) enum Overlay {
    Help,
    Details,
    Lessons {
        items: Vec<MenuItem>,
        selected: usize,
    },
    Prompt(Prompt),
    Confirm(Risk),
}

/// What would lose something, and so is asked about first.
#[derive(Clone, Debug)]
pub(super) enum Risk {
    Quit,
    ClearTally,
    ReplaceTally(RealTally, Prompt),
    Overwrite(Prompt),
}

/// The cell of the Steps view that was filled last.
#[derive(Clone, Copy, Debug)]
pub(super) struct Playback {
    pub cell: (u64, i64),
    pub playing: bool,
}

/// What drawing found out: where things are, and how far they are scrolled.
#[derive(Clone, Debug, Default)]
pub(super) struct Viewport {
    pub targets: Vec<(Rect, Action)>,
    pub cursor: Option<Position>,
    /// The rows that paging moves by.
    pub page: usize,
    /// The sum in the table's first row.
    pub table_top: Option<i64>,
    /// For lists and the call tree.
    pub list_top: usize,
    /// The first row and column of the grid; `None` brings the selection into sight.
    pub grid_corner: Option<(u64, u64)>,
    pub panel_top: usize,
}

pub(super) struct App {
    pub scene: Scene,
    pub theme: Theme,
    pub results: Results,
    pub viewport: Viewport,
    pub overlay: Option<Overlay>,
    pub course: Option<Course>,
    pub playback: Option<Playback>,
    /// A line in place of the footer, until the next key.
    pub notice: Option<String>,
    /// How far the awaited work is.
    pub percent: u32,
    pub quit: bool,
    pub suspend: bool,
    /// The class's own, one for each set of dice.
    pub tallies: Vec<RealTally>,
    /// A tally that was typed but not entered.
    tally_draft: String,
    /// The number of the errand whose result is awaited, and of the last one begun.
    errand: Option<u64>,
    errands_begun: u64,
    /// Keys that count from the most likely sum of dice whose table has not come yet.
    deferred: Vec<Action>,
    saves_running: usize,
    jobs: Vec<Job>,
}

impl App {
    pub fn new(scene: Scene, theme: Theme) -> Self {
        Self {
            scene,
            theme,
            results: Results::default(),
            viewport: Viewport::default(),
            overlay: None,
            course: None,
            playback: None,
            notice: None,
            percent: 0,
            quit: false,
            suspend: false,
            tallies: Vec::new(),
            tally_draft: String::new(),
            errand: None,
            errands_begun: 0,
            deferred: Vec::new(),
            saves_running: 0,
            jobs: Vec::new(),
        }
    }

    /// The work that the present state calls for and that has not been handed out.
    pub fn take_jobs(&mut self) -> Vec<Job> {
        if self.current().is_some() {
            std::mem::take(&mut self.deferred)
                .into_iter()
                .for_each(|action| self.act(action));
        }
        self.request_results();
        self.request_rolls();
        std::mem::take(&mut self.jobs)
    }

    /// The work whose result the screen is waiting for.
    pub fn awaited(&self) -> Option<Slot> {
        let others = [
            (self.errand.is_some(), Slot::Errand),
            (self.saves_running > 0, Slot::Save),
            (self.is_rolling(), Slot::Rolls),
        ];
        self.results.pending().or(others
            .into_iter()
            .find(|(running, _)| *running)
            .map(|(_, slot)| slot))
    }

    /// Whether an event acts on results that earlier events of the same burst have only just asked for.
    pub fn needs_results_for(&self, event: &Event) -> bool {
        let changes_dice = matches!(event, Event::Key(key) if matches!(keys::action(key), Some(Action::Dice(_) | Action::Faces(_))));
        self.errand.is_some()
            || !changes_dice
                && (self.current().is_none() || self.scene.view == crate::scene::View::Steps)
    }

    /// Frees something large away from the thread that draws.
    fn discard(&mut self, garbage: impl Send + 'static) {
        self.jobs
            .push(Job::new(Slot::Discard, move |_, _| drop(garbage)));
    }

    /// What a list or the grid is showing. When that changes, they scroll back.
    fn subject(&self) -> (Dice, Option<i64>, crate::scene::Pane) {
        (
            self.scene.dice.clone(),
            self.scene.selection.chosen,
            self.scene.pane(),
        )
    }

    pub fn handle(&mut self, event: &Event) {
        let before = self.subject();
        match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => self.key(key),
            Event::Mouse(mouse) => self.mouse(*mouse),
            Event::Paste(text) => self.paste(text),
            _ => {}
        }
        if self.subject() != before {
            (
                self.viewport.list_top,
                self.viewport.grid_corner,
                self.viewport.panel_top,
            ) = (0, None, 0);
        }
        if self.scene.dice != before.0 || self.scene.view != before.2.view() {
            self.playback = None;
        }
    }

    fn key(&mut self, key: &KeyEvent) {
        self.notice = None;
        match (key.modifiers, key.code) {
            (KeyModifiers::CONTROL, KeyCode::Char('c')) => self.quit = true,
            (KeyModifiers::CONTROL, KeyCode::Char('z')) => self.suspend = true,
            _ => match self.overlay.take() {
                Some(Overlay::Prompt(prompt)) => self.prompt_key(prompt, key),
                Some(Overlay::Confirm(risk)) => {
                    self.decide(risk, matches!(keys::typed(key), Some('y' | 'Y')))
                }
                panel => {
                    self.overlay = panel;
                    keys::action(key)
                        .into_iter()
                        .for_each(|action| self.dispatch(action));
                }
            },
        }
    }

    fn mouse(&mut self, mouse: MouseEvent) {
        let mut targets = self.viewport.targets.iter().rev();
        let target = targets
            .find(|(area, _)| area.contains(Position::new(mouse.column, mouse.row)))
            .map(|(_, action)| *action);
        let action = match mouse.kind {
            MouseEventKind::ScrollUp => Some(Action::Wheel(-1)),
            MouseEventKind::ScrollDown => Some(Action::Wheel(1)),
            MouseEventKind::ScrollLeft => Some(Action::Sideways(-1)),
            MouseEventKind::ScrollRight => Some(Action::Sideways(1)),
            MouseEventKind::Down(MouseButton::Left) | MouseEventKind::Drag(MouseButton::Left) => {
                target
            }
            _ => None,
        };
        action.into_iter().for_each(|action| self.dispatch(action));
    }

    /// Gives an action to the open panel, or else to the explorer.
    fn dispatch(&mut self, action: Action) {
        let page = self.viewport.page.max(1) as isize;
        let scroll = &mut self.viewport.panel_top;
        match (&self.overlay, action) {
            (None, _) => self.act(action),
            (Some(Overlay::Prompt(_) | Overlay::Confirm(_)), _) => {}
            (Some(Overlay::Lessons { .. }), _) if action != Action::Quit => {
                self.menu_action(action)
            }
            (Some(Overlay::Help), Action::Help)
            | (Some(Overlay::Details), Action::Details)
            | (_, Action::Escape | Action::Forward) => self.overlay = None,
            (
                Some(Overlay::Details),
                Action::Move(_)
                | Action::Edge(_)
                | Action::Dice(_)
                | Action::Faces(_)
                | Action::Hide,
            ) => self.act(action),
            (_, Action::Move(by) | Action::Wheel(by)) => {
                *scroll = scroll.saturating_add_signed(by as isize)
            }
            (_, Action::Page(by)) => *scroll = scroll.saturating_add_signed(by as isize * page),
            _ => {
                self.overlay = None;
                self.act(action);
            }
        }
    }

    fn decide(&mut self, risk: Risk, yes: bool) {
        match (risk, yes) {
            (Risk::Quit, true) => self.quit = true,
            (Risk::ClearTally, true) => self.tallies.retain(|tally| tally.dice != self.scene.dice),
            (Risk::ReplaceTally(tally, _), true) => self.keep_tally(tally),
            (Risk::Overwrite(prompt), true) => self.save(prompt, true),
            (Risk::ReplaceTally(_, prompt) | Risk::Overwrite(prompt), false) => {
                self.overlay = Some(Overlay::Prompt(prompt))
            }
            (Risk::Quit | Risk::ClearTally, false) => {}
        }
    }
}
