//! What each of the explorer's keys does.

use super::{App, Overlay, Playback, Prompt, Purpose, Risk};
use crate::chart::{Axis, Mode};
use crate::dice::{Dice, Event};
use crate::distribution::admit_together;
use crate::error::Result;
use crate::scene::{Pane, Selection, View, cycled};
use crate::tui::keys::Action;

const WHEEL_ROWS: i64 = 3;

impl App {
    pub(super) fn act(&mut self, action: Action) {
        let page = self.viewport.page.max(1) as i64;
        let scrolls = matches!(
            self.scene.pane(),
            Pane::Grid | Pane::Combinations | Pane::Ordered | Pane::Tree
        );
        if matches!(
            action,
            Action::Mode | Action::Normal | Action::Axis | Action::Freeze | Action::Pin
        ) {
            self.scene.view = View::Chart;
        }
        match action {
            Action::Dice(more) => self.change_dice(self.scene.dice.with_more_dice(more)),
            Action::Faces(more) => self.change_dice(self.scene.dice.with_more_faces(more)),
            Action::Move(by) | Action::Wheel(by) if self.playback.is_some() => {
                self.step_by_hand(by)
            }
            Action::Move(by) if self.scene.pane() == Pane::Tree => self.scroll(by, 0),
            Action::Page(by) if scrolls => self.scroll(by * page, 0),
            Action::Wheel(by) if scrolls => self.scroll(by * WHEEL_ROWS, 0),
            Action::Move(_) | Action::Wheel(_) | Action::Page(_) | Action::RangeOrPlay
                if self.current().is_none() && self.scene.selection.chosen.is_none() =>
            {
                self.deferred.push(action)
            }
            Action::Sideways(by) => self.scroll(0, by * WHEEL_ROWS),
            Action::Move(by) | Action::Wheel(by) => self.move_selection(by),
            Action::Page(by) => self.move_selection(by * page),
            Action::Edge(end) => {
                let far = end * Event::UNBOUNDED;
                self.select(
                    self.current()
                        .and(self.shown())
                        .map_or(far, |shown| self.sums(shown).nearest(far)),
                );
            }
            Action::Select(sum) => self.select(sum),
            Action::NextView(by) => self.scene.view = cycled(&View::ALL, self.scene.view, by),
            Action::Show(view) => self.scene.view = view,
            Action::NextPane => {
                self.scene
                    .show(cycled(self.scene.view.panes(), self.scene.pane(), 1))
            }
            Action::Type(first) => {
                self.overlay = Some(Overlay::Prompt(Prompt::new(
                    Purpose::Dice,
                    first.to_string(),
                )))
            }
            Action::Edit => {
                self.overlay = Some(Overlay::Prompt(Prompt::new(
                    Purpose::Dice,
                    self.scene.dice.to_string(),
                )))
            }
            Action::Mode => self.scene.mode = cycled(&Mode::ALL, self.scene.mode, 1),
            Action::RangeOrPlay if self.scene.view == View::Steps => self.play_or_pause(),
            Action::RangeOrPlay => self.toggle_range(),
            Action::Hide => self.scene.hidden = !self.scene.hidden,
            Action::Details => {
                (self.overlay, self.viewport.panel_top) = (Some(Overlay::Details), 0)
            }
            Action::Help => (self.overlay, self.viewport.panel_top) = (Some(Overlay::Help), 0),
            Action::Normal => self.scene.normal = !self.scene.normal,
            Action::Axis if self.scene.pinned.is_some() => {
                self.notice =
                    Some("Compared dice share only the axis of sums; press p to unpin.".into())
            }
            Action::Axis => self.scene.axis = cycled(&Axis::ALL, self.scene.axis, 1),
            Action::Freeze => {
                self.scene.frozen = self.scene.frozen.is_none().then(|| self.scene.dice.clone())
            }
            Action::Pin => self.toggle_pin(),
            Action::RollOnce => self.roll_to(self.scene.rolls + 1),
            Action::RollMany => {
                self.roll_to(10u64.saturating_pow(self.scene.rolls.max(1).ilog10() + 1))
            }
            Action::ClearRolls => self.clear_rolls(),
            Action::Tally => self.open_tally_prompt(),
            Action::Lessons => self.open_lesson_menu(),
            Action::Forward => self.lesson_forward(),
            Action::Back => self.lesson_back(),
            Action::Save => self.propose_name(),
            Action::Escape => self.escape(),
            Action::Quit if self.saves_running > 0 || !self.unsaved_tallies().is_empty() => {
                self.overlay = Some(Overlay::Confirm(Risk::Quit))
            }
            Action::Quit => self.quit = true,
        }
    }

    /// Refuses dice whose table does not fit, alone or beside the pinned and frozen ones.
    pub(super) fn admit(&self, dice: &Dice) -> Result<()> {
        let mut all: Vec<Dice> = [
            Some(dice),
            self.scene.pinned.as_ref(),
            self.scene.frozen.as_ref(),
        ]
        .into_iter()
        .flatten()
        .cloned()
        .collect();
        all.dedup();
        admit_together(&all)
    }

    fn change_dice(&mut self, changed: Result<Dice>) {
        match changed.and_then(|dice| self.admit(&dice).map(|()| dice)) {
            Ok(dice) => self.scene.set_dice(dice),
            Err(error) => self.notice = Some(error.one_line()),
        }
    }

    fn select(&mut self, sum: i64) {
        self.scene.selection = Selection {
            chosen: Some(sum),
            asked: None,
            ..self.scene.selection
        };
        self.playback = None;
    }

    fn move_selection(&mut self, by: i64) {
        if let Some(shown) = self.shown() {
            let sums = self.sums(shown);
            self.select(if self.selection_is_secret() {
                sums.moved(sums.lowest(), by - 1)
            } else {
                sums.moved(self.selected_sum(shown), by)
            });
        }
    }

    fn scroll(&mut self, down: i64, right: i64) {
        match &mut self.viewport.grid_corner {
            Some((row, column)) => {
                (*row, *column) = (
                    row.saturating_add_signed(down),
                    column.saturating_add_signed(right),
                )
            }
            None => {
                self.viewport.list_top = self.viewport.list_top.saturating_add_signed(down as isize)
            }
        }
    }

    fn toggle_range(&mut self) {
        let Some(sum) = self.shown().map(|shown| self.selected_sum(shown)) else {
            return;
        };
        let had_range = self.scene.selection.anchor.is_some()
            || self
                .scene
                .selection
                .asked
                .is_some_and(|event| event != Event::exactly(sum));
        self.scene.selection = Selection {
            chosen: Some(sum),
            anchor: (!had_range).then_some(sum),
            asked: None,
        };
        self.notice = (!had_range).then(|| {
            format!("A range starts at {sum}: stretch it with ↑ ↓, and clear it with Space.")
        });
    }

    fn toggle_pin(&mut self) {
        if self.scene.pinned.take().is_none() {
            self.scene.pin(self.scene.dice.clone());
            self.notice = Some("Pinned. Now change the dice, or type others, to compare.".into());
        }
    }

    /// Undoes the most recent kind of thing first.
    fn escape(&mut self) {
        self.deferred.clear();
        let resting = self
            .course
            .as_ref()
            .map(|course| course.step().scene.selection)
            .unwrap_or_default();
        match self.shown().map(|shown| shown.main.dice.clone()) {
            _ if self.errand.is_some() => self.cancel_errand(),
            Some(dice) if dice != self.scene.dice => self.scene.set_dice(dice),
            _ if self.is_rolling() => self.stop_rolling(),
            _ if self.playback.is_some() => self.playback = None,
            _ if self.scene.selection != resting => self.scene.selection = resting,
            _ => self.leave_lesson(),
        }
    }

    pub fn is_playing(&self) -> bool {
        self.playback.is_some_and(|playback| playback.playing)
    }

    /// A table that is held whole fills from its first cell, and a larger one from the selected cell on.
    fn play_or_pause(&mut self) {
        if let Some(playback) = &mut self.playback {
            playback.playing = !playback.playing;
        } else if let (Some(Ok(excerpt)), Some(shown)) =
            (self.results.steps.get(), self.current().and(self.shown()))
        {
            let selected = (shown.main.dice.count(), self.selected_sum(shown));
            let whole = excerpt.rows[0].dice == 0
                && excerpt
                    .columns
                    .first()
                    .is_some_and(|first| *first <= shown.main.table().lowest());
            self.playback = excerpt
                .cells()
                .map(|cell| (cell.dice, cell.sum))
                .find(|cell| whole || *cell == selected)
                .map(|cell| Playback {
                    cell,
                    playing: true,
                });
        }
    }

    fn step_by_hand(&mut self, by: i64) {
        self.playback = self.playback.map(|playback| Playback {
            playing: false,
            ..playback
        });
        self.step_playback(by);
    }

    /// Past the last cell, playback ends.
    pub fn step_playback(&mut self, by: i64) {
        let (Some(playback), Some(Ok(excerpt))) = (self.playback, self.results.steps.get()) else {
            return;
        };
        let cell = match by {
            ..0 => excerpt
                .cells()
                .map(|cell| (cell.dice, cell.sum))
                .rfind(|cell| *cell < playback.cell)
                .or(Some(playback.cell)),
            _ => excerpt
                .cells()
                .map(|cell| (cell.dice, cell.sum))
                .find(|cell| *cell > playback.cell),
        };
        self.playback = cell.map(|cell| Playback { cell, ..playback });
    }
}
