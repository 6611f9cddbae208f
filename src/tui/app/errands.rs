//! Jobs that touch files: reading a tally, opening a lesson, and saving.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{App, Overlay, Prompt, Purpose, RealTally, Risk};
use crate::dice::Dice;
use crate::distribution::Summary;
use crate::error::{Error, Result};
use crate::experiment::Fit;
use crate::lesson::Lesson;
use crate::progress::Progress;
use crate::report::bundle::{Bundle, free_name};
use crate::sheet::{self, Options, without_flags};
use crate::text::listed;
use crate::tui::worker::{Job, Slot};

/// A path as it is typed or dropped on a terminal: perhaps in quotes, with escaped spaces, or from `~`.
fn typed_path(text: &str) -> PathBuf {
    let text = text.trim().trim_matches(['"', '\'']);
    let text = if cfg!(windows) {
        text.to_owned()
    } else {
        text.replace("\\ ", " ")
    };
    match (text.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => text.into(),
    }
}

/// Opening a pipe or a device could block the worker for good.
fn ordinary(path: &Path) -> Result<&Path> {
    match path.exists() && !path.is_file() {
        true => Err(Error::file(
            format!("{} is not an ordinary file", path.display()),
            "give the path of a saved file",
        )),
        false => Ok(path),
    }
}

fn real_tally(
    typed: &str,
    dice: &Dice,
    known: Option<Arc<Summary>>,
    progress: &Progress,
) -> Result<RealTally> {
    let summary = known.map_or_else(|| Summary::compute(dice, progress).map(Arc::new), Ok)?;
    let (text, options) = without_flags(typed)?;
    let path = typed_path(text);
    let has_extension = path
        .extension()
        .and_then(|extension| extension.to_str())
        .is_some_and(|extension| {
            (3..=4).contains(&extension.len())
                && extension.bytes().all(|byte| byte.is_ascii_alphabetic())
        });
    let stored = !text.trim().contains('\n') && (has_extension || path.is_file());
    let reading = match stored {
        true => sheet::read_file(ordinary(&path)?, dice, summary.table(), &options)?,
        false => sheet::read(
            text.as_bytes(),
            dice,
            summary.table(),
            &Options {
                expects_counts: true,
                ..options
            },
        )?,
    };
    Ok(RealTally {
        dice: dice.clone(),
        fit: Fit::of(summary.table(), &reading.tally),
        reading: Arc::new(reading),
        text: typed.to_owned(),
        stored,
    })
}

impl App {
    fn run_errand<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
        then: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        self.errands_begun += 1;
        let number = *self.errand.insert(self.errands_begun);
        self.jobs
            .push(Job::new(Slot::Errand, move |progress, deliver| {
                let result = work(progress);
                deliver(Box::new(move |app| {
                    if app.errand.take_if(|awaited| *awaited == number).is_some() {
                        then(app, result);
                    }
                }));
            }));
    }

    /// Reopens the prompt to be mended, unless the user has moved on to something else that it would replace.
    fn report_failure(&mut self, prompt: Prompt, error: Error) {
        match self.overlay {
            None => self.overlay = Some(prompt.refused(error)),
            Some(_) => self.notice = Some(error.one_line()),
        }
    }

    pub(super) fn cancel_errand(&mut self) {
        self.errand = None;
        self.jobs.push(Job::nothing(Slot::Errand));
    }

    pub(super) fn read_tally(&mut self, prompt: Prompt) {
        let (text, dice, known) = (
            prompt.input.value().to_owned(),
            self.scene.dice.clone(),
            self.current().cloned(),
        );
        self.tally_draft.clone_from(&text);
        self.run_errand(
            move |progress| real_tally(&text, &dice, known, progress),
            |app, tally| match tally {
                Ok(new)
                    if app.tallies.iter().any(|old| {
                        old.dice == new.dice
                            && !old.stored
                            && old.reading.tally != new.reading.tally
                    }) =>
                {
                    app.overlay = Some(Overlay::Confirm(Risk::ReplaceTally(new, prompt)));
                }
                Ok(new) => app.keep_tally(new),
                Err(error) => app.report_failure(prompt, error),
            },
        );
    }

    pub(super) fn open_lesson(&mut self, prompt: Prompt) {
        let path = typed_path(prompt.input.value());
        self.run_errand(
            move |progress| Lesson::open(ordinary(&path)?, progress),
            |app, lesson| match lesson {
                Ok(lesson) => app.start_lesson(lesson),
                Err(error) => app.report_failure(prompt, error),
            },
        );
    }

    pub(super) fn propose_name(&mut self) {
        let dice = self.scene.dice.clone();
        self.run_errand(
            move |_| free_name(Path::new(""), &dice),
            |app, name| app.overlay = Some(Overlay::Prompt(Prompt::new(Purpose::Save, name))),
        );
    }

    pub(super) fn save(&mut self, prompt: Prompt, overwrite: bool) {
        let Some(shown) = self.current().and(self.shown()) else {
            self.overlay = Some(prompt.refused(Error::refused(
                "the table is not ready yet",
                "press Enter again when it is",
            )));
            return;
        };
        let rolls = self
            .experiment()
            .map(|experiment| (experiment.tally().clone(), experiment.kind()));
        let real = matches!(self.experiment(), Some(super::Experiment::Real(_)))
            .then(|| rolls.clone())
            .flatten();
        let bundle = Bundle {
            main: shown.main.clone(),
            pinned: shown.pinned.clone(),
            mode: self.scene.mode,
            normal: self.scene.normal,
            rolls,
        };
        self.saves_running += 1;
        self.jobs
            .push(Job::new(Slot::Save, move |progress, deliver| {
                let name = typed_path(prompt.input.value());
                let saved = (overwrite || !bundle.would_overwrite(&name))
                    .then(|| bundle.save(&name, overwrite, progress));
                deliver(Box::new(move |app| {
                    app.saves_running -= 1;
                    match saved {
                        None => app.overlay = Some(Overlay::Confirm(Risk::Overwrite(prompt))),
                        Some(Err(error)) => app.report_failure(prompt, error),
                        Some(Ok((files, folder))) => {
                            let was_saved = |tally: &&mut RealTally| {
                                tally.dice == bundle.main.dice
                                    && real
                                        .as_ref()
                                        .is_some_and(|(saved, _)| *saved == tally.reading.tally)
                            };
                            app.tallies
                                .iter_mut()
                                .filter(was_saved)
                                .for_each(|tally| tally.stored = true);
                            app.notice = Some(format!(
                                "Saved {} in {}",
                                listed(&files, "and"),
                                folder.display()
                            ));
                        }
                    }
                }));
            }));
    }
}
