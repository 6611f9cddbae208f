//! What the explorer wants done in the world outside it, as values that the event loop carries out.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Printout;
use crate::dice::Dice;
use crate::distribution::{Distribution, Summary};
use crate::error::{Error, Result};
use crate::experiment::{Effort, Fit, GroupFits};
use crate::files::Files;
use crate::lesson::Lesson;
use crate::progress::Progress;
use crate::report::bundle::{Bundle, SavedFiles};
use crate::scene::PaneName;
use crate::sheet::{self, Outcome, Reading, SheetQuestion, without_flags};

pub enum Effect {
    File(FileTask, Arc<Progress>),
    /// Finds a name to propose for saving.
    FindFreeName(Dice),
    Suspend,
    Quit,
}

/// Work on files. Each keeps what was typed for it, so that a prompt can be reopened and mended.
pub enum FileTask {
    ReadTally {
        typed: String,
        dice: Dice,
        /// The table of the dice, if it is at hand.
        summary: Option<Arc<Summary>>,
        /// Whether it takes the place of an earlier tally unasked.
        may_replace: bool,
    },
    OpenLesson {
        typed: String,
        /// Counted from 0.
        step: usize,
    },
    Save {
        typed: String,
        bundle: Box<Bundle>,
        may_replace: bool,
    },
    Print(Printout),
}

pub enum FileOutcome {
    Tally(ClassTally),
    /// The sheet has no one sure reading.
    Readings(TallyChoices),
    /// With the step to begin at.
    Lesson(Lesson, usize),
    Saved(SavedFiles),
    /// What to tell the user.
    Printed(String),
    /// Nothing was saved, since files of these names exist.
    WouldReplace(Vec<String>),
}

/// Real rolls, as a class entered them.
#[derive(Clone, Debug)]
pub struct ClassTally {
    pub dice: Dice,
    pub reading: Reading,
    pub fit: Fit,
    pub of_groups: Vec<String>,
    /// To be edited again.
    pub typed: String,
    /// The same, or the counts themselves where that only names a file.
    pub lasting: String,
    /// The file from which it can be had again, if there is one.
    pub file: Option<PathBuf>,
}

pub struct TallyChoices {
    pub question: SheetQuestion,
    pub typed: String,
    /// The same without any flags.
    pub text: String,
    pub dice: Dice,
    pub distribution: Arc<Distribution>,
}

impl FileTask {
    pub fn is_save(&self) -> bool {
        matches!(self, Self::Save { .. } | Self::Print(_))
    }

    /// A lesson may name any of `panes`.
    pub fn run(
        &self,
        files: &dyn Files,
        panes: &[PaneName],
        progress: &Progress,
    ) -> Result<FileOutcome> {
        match self {
            Self::ReadTally {
                typed,
                dice,
                summary,
                ..
            } => {
                let summary = match summary {
                    Some(summary) => summary.clone(),
                    None => Arc::new(Summary::compute(dice, progress)?),
                };
                read_tally(files, typed, &summary, progress)
            }
            Self::OpenLesson { typed, step } => {
                let path = typed_path(typed);
                check_ordinary(files, &path)?;
                let lesson = Lesson::open(files, &path, panes, progress)?;
                Ok(FileOutcome::Lesson(lesson, *step))
            }
            Self::Save {
                typed,
                bundle,
                may_replace,
            } => {
                let name = bundle.name_for(files, &typed_path(typed));
                let taken = bundle.taken_files(files, &name);
                if !may_replace && !taken.is_empty() {
                    return Ok(FileOutcome::WouldReplace(taken));
                }
                let saved = bundle.save(files, &name, *may_replace, progress)?;
                Ok(FileOutcome::Saved(saved))
            }
            Self::Print(printout) => printout
                .save(files, panes, progress)
                .map(FileOutcome::Printed),
        }
    }
}

fn read_tally(
    files: &dyn Files,
    typed: &str,
    summary: &Arc<Summary>,
    progress: &Progress,
) -> Result<FileOutcome> {
    let dice = &summary.dice;
    let distribution = summary.distribution(progress)?;
    let table = &distribution.table;
    let (text, mut options) = without_flags(typed)?;

    let file = named_file(files, text);
    let outcome = match &file {
        Some(path) => {
            check_ordinary(files, path)?;
            files
                .open(path, sheet::FILE_SIZE)
                .and_then(sheet::load)
                .and_then(|bytes| sheet::read(&bytes, dice, table, &options))
                .map_err(|error| error.within(path.display()))?
        }
        None => {
            options.expects_counts = true;
            sheet::read(text.as_bytes(), dice, table, &options)?
        }
    };

    Ok(match outcome {
        Outcome::Read(reading) => FileOutcome::Tally(ClassTally {
            dice: dice.clone(),
            fit: Fit::of(table, &reading.tally, Effort::Full),
            of_groups: GroupFits::of(table, &reading.groups).sentences(),
            typed: typed.to_owned(),
            lasting: match file {
                Some(_) => sheet::written(&reading.as_groups(1), dice),
                None => typed.to_owned(),
            },
            file: file.and_then(|path| files.lasting_path(&path)),
            reading,
        }),
        Outcome::Ask(question) => FileOutcome::Readings(TallyChoices {
            question,
            typed: typed.to_owned(),
            text: text.trim_end_matches(' ').to_owned(),
            dice: dice.clone(),
            distribution,
        }),
    })
}

/// The path that some text is, unless it is the tally itself.
fn named_file(files: &dyn Files, text: &str) -> Option<PathBuf> {
    let path = typed_path(text);
    (looks_like_a_file_name(text) || files.has(&path)).then_some(path)
}

pub fn looks_like_a_file_name(text: &str) -> bool {
    let path = typed_path(text);
    let extension = path.extension().and_then(|it| it.to_str()).unwrap_or("");
    !text.trim().contains('\n')
        && matches!(extension.len(), 3 | 4)
        && extension.chars().all(|c| c.is_ascii_alphabetic())
}

/// A path as it is typed or dropped on a terminal: perhaps in quotes, with escaped spaces, or from
/// `~`.
fn typed_path(text: &str) -> PathBuf {
    let mut text = text.trim().trim_matches(['"', '\'']).to_owned();
    if !cfg!(windows) {
        text = text.replace("\\ ", " ");
    }

    match (text.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => text.into(),
    }
}

/// Opening a pipe or a device could block for good.
fn check_ordinary(files: &dyn Files, path: &Path) -> Result<()> {
    if files.is_taken(path) && !files.has(path) {
        return Err(Error::file(
            format!("{} is not an ordinary file", path.display()),
            "give the path of a saved file",
        ));
    }
    Ok(())
}
