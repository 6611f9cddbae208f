//! What follows from a prompt that is entered: new dice, a tally, a lesson or a save.

use std::sync::Arc;

use super::App;
use crate::dice::{Entry, Events, Question, Target, note_on};
use crate::error::{Error, Result};
use crate::guess::TypedAnswer;
use crate::lesson::DoubtfulText;
use crate::progress::Progress;
use crate::report::bundle::{Bundle, RollsKind, SavedFiles, ShownEvents, ShownRolls};
use crate::scene::Scene;
use crate::text::listed;
use crate::tui::dialogs::{Confirmation, Consequence, Dialog, Prompt, Purpose, ReadingPicker};
use crate::tui::figures::Origin;
use crate::tui::work::{Effect, FileOutcome, FileTask, Printout};

impl App {
    pub(super) fn submit(&mut self, prompt: Prompt) -> Option<Effect> {
        if prompt.is_blank() {
            if prompt.purpose == Purpose::Tally {
                self.model.tallies.set_draft(&self.model.scene.dice, "");
                self.offer_to_clear_tally();
            }
            return None;
        }

        let typed = prompt.entered().to_owned();
        let task = match prompt.purpose {
            Purpose::Dice => self.enter_dice(&typed).map(|()| None),
            Purpose::Reading => {
                self.settle_doubt_of_step(&typed);
                Ok(None)
            }
            Purpose::Answer => self.enter_answer(&typed).map(|()| None),
            Purpose::Guess => self.enter_guess(&typed).map(|()| None),
            Purpose::Tally => return self.read_tally(self.model.scene.dice.clone(), typed, false),
            Purpose::Lesson => Ok(Some(FileTask::OpenLesson { typed, step: 0 })),
            Purpose::Save => self.save_task(&prompt).map(Some),
        };
        match task {
            Ok(task) => Some(self.model.store.begin(task?)),
            Err(error) => {
                self.open(prompt.refused(error));
                None
            }
        }
    }

    /// For a file that was dropped or picked: a lesson if its name says so, and else a sheet.
    pub fn take_file(&mut self, name: &str) -> Option<Effect> {
        if self.model.practice.is_some() {
            self.notice = Some("To open a file, first leave the practice with Esc.".into());
            return None;
        }
        let is_lesson = name.to_lowercase().ends_with(".toml");
        let purpose = if is_lesson {
            Purpose::Lesson
        } else {
            Purpose::Tally
        };
        self.close_dialogs();
        if !is_lesson {
            self.show_sums_rolled();
            self.model.tallies.put_draft_aside(&self.model.scene.dice);
        }
        self.submit(Prompt::new(purpose, name))
    }

    pub fn refuse_several_files(&mut self) {
        self.close_dialogs();
        self.notice = Some("Drop one file at a time. You can then add each to the last.".into());
    }

    /// What comes back for a task that was cancelled is dropped.
    pub fn finish_file_task(
        &mut self,
        progress: &Arc<Progress>,
        task: FileTask,
        outcome: Result<FileOutcome>,
    ) {
        if !self.model.store.finish(progress) {
            return;
        }
        match outcome {
            Ok(FileOutcome::Tally(tally)) => match task {
                FileTask::ReadTally {
                    may_replace: true, ..
                } => self.keep_tally(tally),
                _ => self.receive_tally(tally),
            },
            Ok(FileOutcome::Readings(choices)) => {
                self.open_in_turn(Dialog::Readings(Box::new(ReadingPicker::new(choices))));
            }
            Ok(FileOutcome::Lesson(lesson, step)) => {
                self.postponed.clear();
                self.model.start_lesson(lesson, step);
                self.ask_about_any_doubt();
            }
            Ok(FileOutcome::Saved(saved)) => self.report_saved(&task, &saved),
            Ok(FileOutcome::WouldReplace(files)) => self.offer_to_replace(task, &files),
            Ok(FileOutcome::Printed(notice)) => {
                self.dialogs.pop_if(|it| matches!(it, Dialog::Homework(_)));
                self.notice = Some(notice);
            }
            Err(error) => match prompt_for(&task) {
                Some(prompt) => self.open_in_turn(prompt.refused(error)),
                None => self.notice = Some(error.one_line()),
            },
        }
    }

    /// For what comes unbidden. It lies over a panel, but waits for what is being answered.
    pub(super) fn open_in_turn(&mut self, dialog: impl Into<Dialog>) {
        match self.dialogs.last() {
            Some(Dialog::Prompt(_) | Dialog::Confirmation(_)) => {
                let below_top = self.dialogs.len() - 1;
                self.dialogs.insert(below_top, dialog.into());
            }
            _ => self.open(dialog),
        }
    }

    fn enter_dice(&mut self, typed: &str) -> Result<()> {
        let entry = read_entry(typed, &self.model.scene)?;
        entry.check_condition()?;
        self.postponed.clear();
        self.model.scene.drop_judged_guess();
        self.model.change_dice(|scene| scene.enter(entry))?;
        self.show_note(note_on(typed));
        Ok(())
    }
}

/// A lesson's question that has more than one reading.
impl App {
    pub(super) fn ask_about_any_doubt(&mut self) {
        let doubt = self
            .model
            .lesson
            .as_ref()
            .and_then(|it| it.step().doubt.as_ref());
        if let Some(DoubtfulText { text, error, .. }) = doubt {
            self.open_in_turn(Prompt::new(Purpose::Reading, text).refused(error.clone()));
        }
    }

    fn settle_doubt_of_step(&mut self, question: &str) {
        if let Some(lesson) = &mut self.model.lesson {
            lesson.settle_doubt(question);
        }
        self.set_scene_of_lesson();
    }
}

/// Saving.
impl App {
    pub fn propose_name(&mut self, name: String) {
        self.open(Prompt::proposing(name));
    }

    pub(super) fn print(&mut self, printout: Printout) -> Option<Effect> {
        Some(self.model.store.begin(FileTask::Print(printout)))
    }

    fn save_task(&self, prompt: &Prompt) -> Result<FileTask> {
        prompt.check_name_is_meant()?;
        let not_ready =
            || Error::refused("the table is not ready yet", "press Enter again when it is");
        Ok(FileTask::Save {
            typed: prompt.text().to_owned(),
            bundle: Box::new(self.bundle().ok_or_else(not_ready)?),
            may_replace: false,
        })
    }

    /// What is on screen, and also the class's tally if it has no file yet.
    fn bundle(&self) -> Option<Bundle> {
        let tables = self.model.current_tables()?;
        // The rolls of a mystery die are not those of the pick.
        let is_game = self.model.scene.plays_mystery_die() && self.model.scene.rolls > 0;
        let rolls_of_sums = self
            .model
            .rolls()
            .filter(|_| tables.events.is_none() && !is_game);
        let shown_rolls = rolls_of_sums.map(|rolls| ShownRolls {
            tally: rolls.tally.clone(),
            kind: match rolls.origin {
                Origin::Class(_) => RollsKind::Class,
                Origin::Lesson => RollsKind::Lesson,
                Origin::Simulated(_) => RollsKind::Simulated,
            },
        });

        let shows_class_tally = shown_rolls
            .as_ref()
            .is_some_and(|it| it.kind == RollsKind::Class);
        let class_tally = self
            .model
            .tallies
            .of(&tables.main.dice)
            .filter(|tally| shows_class_tally || tally.file.is_none());

        Some(Bundle {
            main: tables.main.clone(),
            pinned: tables.pinned.clone(),
            mode: self.model.scene.mode,
            normal: self.model.scene.normal,
            shown_rolls,
            events: tables.events.clone().map(|counted| ShownEvents {
                counted,
                pane: self.pane.kind.name,
            }),
            class_tally: class_tally.map(|tally| tally.reading.tally.clone()),
        })
    }

    fn offer_to_replace(&mut self, mut task: FileTask, files: &[String]) {
        if let FileTask::Save { may_replace, .. } = &mut task {
            *may_replace = true;
        }
        self.open_in_turn(Confirmation {
            question: format!("Overwrite {}?", listed(files, "and")),
            on_no: prompt_for(&task),
            on_yes: Consequence::Begin(task),
        });
    }

    fn report_saved(&mut self, task: &FileTask, saved: &SavedFiles) {
        if let FileTask::Save { bundle, .. } = task {
            self.model.tallies.note_saved(bundle, saved);
        }

        let names = listed(&saved.names, "and");
        let mut notice = format!("Saved {names} in {}", saved.place);
        if saved.lacks_a_table {
            notice += ". So many dice have too large a table to save here";
        }
        if self.model.scene.hidden {
            notice += ". These files have the answers.";
        }
        self.notice = Some(notice);
    }
}

/// The prompt that led to a task.
fn prompt_for(task: &FileTask) -> Option<Prompt> {
    Some(match task {
        FileTask::ReadTally { typed, .. } => Prompt::new(Purpose::Tally, typed),
        FileTask::OpenLesson { typed, .. } => Prompt::new(Purpose::Lesson, typed),
        FileTask::Save { typed, .. } => Prompt::new(Purpose::Save, typed),
        FileTask::Print(_) => return None,
    })
}

/// A number alone changes only how many dice there are, as the arrows do. So it keeps the question.
fn read_entry(typed: &str, scene: &Scene) -> Result<Entry> {
    let entry = Entry::read(typed, Some(&scene.dice), &Entry::admitted_to_screen)?;
    if let Entry::Question(Question {
        target: Target::Sums(range),
        ..
    }) = &entry
        && range.low > range.high
        && TypedAnswer::of_a_mean(typed).is_ok()
    {
        return Err(Error::refused(
            "these dice cannot make that number",
            "To guess a chance, press Esc and then g.",
        ));
    }
    let is_number = typed.trim().chars().all(char::is_numeric);

    Ok(match (entry, &scene.events, scene.dice.asked_value()) {
        (Entry::Dice(dice), Some(events), _) if is_number => {
            Entry::Question(Question::about(&dice, Events::clone(events)))
        }
        (Entry::Dice(dice), _, Some(asked)) if is_number => {
            Entry::Dice(dice.asking(asked.clone())?)
        }
        (entry, ..) => entry,
    })
}
