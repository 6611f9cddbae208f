//! The lesson file, formats 1 and 2.
//!
//! Teachers keep these for years: keys may be added, but none may change its meaning.

use std::ops::Range;

use serde::Deserialize;
use toml::Spanned;

use super::doubts::{Choices, chosen};
use crate::chart::{Axis, Mode};
use crate::dice::Dice;
use crate::distribution::admit_figures;
use crate::error::{Error, Result};
use crate::guess::GuessKind;
use crate::scene::{PaneName, View};
use crate::toml_file::{FileKind, TomlFile};

const KIND: FileKind = FileKind {
    noun: "lesson",
    newest_format: 2,
    item: "step",
    needs: "a lesson needs a title, and each [[step]] an explain",
};
const FIRST_VERSION: i64 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LessonFile {
    format: i64,
    pub title: Spanned<String>,
    /// For the steps that name none.
    pub dice: Option<Spanned<String>>,
    #[serde(default, rename = "step")]
    pub steps: Vec<Spanned<StepEntry>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct StepEntry {
    pub ask: Option<Spanned<String>>,
    pub explain: Spanned<String>,
    pub dice: Option<Spanned<String>>,
    pub view: Option<View>,
    pub pane: Option<Spanned<String>>,
    pub select: Option<Spanned<toml::Value>>,
    #[serde(default)]
    pub show: Mode,
    pub axis: Option<Spanned<Axis>>,
    #[serde(default)]
    pub normal: bool,
    pub compare: Option<Spanned<String>>,
    pub freeze: Option<Spanned<String>>,
    pub seed: Option<u64>,
    pub rolls: Option<Spanned<u64>>,
    pub tally: Option<Spanned<toml::Value>>,

    // These came with format 2.
    pub intro: Option<Spanned<String>>,
    pub guess: Option<Spanned<GuessKind>>,
    pub hide: Option<Spanned<Hiding>>,
    pub figures: Option<Spanned<bool>>,
    pub on_screen: Option<Spanned<String>>,
    pub on_paper: Option<Spanned<String>>,
    pub blank_on_paper: Option<Spanned<bool>>,

    /// Those on which their views open, unless the step names a pane.
    #[serde(skip)]
    pub usual_panes: Vec<PaneName>,
}

/// What a step hides while it asks.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Hiding {
    All,
    Answer,
    Nothing,
}

impl StepEntry {
    /// Where a key stands that format 1 does not have.
    fn newer_key(&self) -> Option<Range<usize>> {
        let spans = [
            self.intro.as_ref().map(Spanned::span),
            self.guess.as_ref().map(Spanned::span),
            self.hide.as_ref().map(Spanned::span),
            self.figures.as_ref().map(Spanned::span),
            self.on_screen.as_ref().map(Spanned::span),
            self.on_paper.as_ref().map(Spanned::span),
            self.blank_on_paper.as_ref().map(Spanned::span),
        ];
        spans.into_iter().flatten().next()
    }
}

impl<'a> TomlFile<'a> {
    pub(super) fn of_lesson(text: &'a str) -> Self {
        Self { text, kind: &KIND }
    }

    /// The version comes first, so that a newer file is not blamed for its new keys.
    pub(super) fn parse(self) -> Result<LessonFile> {
        self.check_version()?;
        let mut file: LessonFile = self.deserialize()?;
        if file.format == FIRST_VERSION {
            file.steps
                .iter_mut()
                .try_for_each(|it| self.migrate(it.get_mut()))?;
        }
        Ok(file)
    }

    /// From format 1, whose texts speak of the figures and of the panes that views then opened on.
    fn migrate(self, step: &mut StepEntry) -> Result<()> {
        if let Some(span) = step.newer_key() {
            let error = Error::refused(
                "this key came with format 2, and the file states format 1",
                "begin the file with format = 2",
            );
            return Err(self.blame(&Spanned::new(span, ()), error));
        }
        step.figures = Some(Spanned::new(0..0, true));
        step.usual_panes = vec![PaneName::CHART_AND_TABLE, PaneName::COUNTS];
        Ok(())
    }

    pub(super) fn dice_in(
        self,
        key: &Option<Spanned<String>>,
        choices: &Choices,
        may_be_an_event: bool,
    ) -> Result<Option<Dice>> {
        let admit = |dice: &Dice| match dice.is_yes_or_no() && !may_be_an_event {
            true => Err(Error::refused(
                "dice or a value were expected, but this is an event",
                "give the event as the dice of a step",
            )),
            false => admit_figures(dice),
        };
        let read = |text: &Spanned<String>| {
            Dice::read(chosen(choices, text.get_ref()), &admit)
                .map_err(|error| self.blame(text, error))
        };
        key.as_ref().map(read).transpose()
    }
}
