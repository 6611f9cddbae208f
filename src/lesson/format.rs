//! The lesson file, formats 1 and 2.
//!
//! Teachers keep these for years: keys may be added, but none may change its meaning.

use std::ops::Range;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;

use super::doubts::{Choices, chosen};
use super::mistakes::{line_at, syntax_error};
use crate::chart::{Axis, Mode};
use crate::dice::Dice;
use crate::distribution::admit_figures;
use crate::error::{Error, Result};
use crate::guess::GuessKind;
use crate::scene::{PaneName, View};

const VERSION: i64 = 2;
const FIRST_VERSION: i64 = 1;

/// The one key that files of every version have.
#[derive(Deserialize)]
struct VersionOnly {
    format: Option<Spanned<i64>>,
}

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
        ];
        spans.into_iter().flatten().next()
    }
}

/// The text of a lesson file, which knows the line that each value came from.
#[derive(Clone, Copy)]
pub(super) struct LessonSource<'a> {
    text: &'a str,
}

impl<'a> LessonSource<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text }
    }

    /// The version comes first, so that a newer file is not blamed for its new keys.
    pub fn parse(self) -> Result<LessonFile> {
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

    pub fn dice_in(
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

    /// Puts the line of `value` before `error`.
    pub fn blame<T>(self, value: &Spanned<T>, error: Error) -> Error {
        error.within(format_args!("line {}", self.line_of(value)))
    }

    pub fn line_of<T>(self, value: &Spanned<T>) -> usize {
        line_at(self.text, value.span().start)
    }

    fn check_version(self) -> Result<()> {
        let VersionOnly { format } = self.deserialize()?;
        let Some(format) = format else {
            return Err(Error::refused(
                "line 1: the lesson does not state its format",
                format!("begin the file with format = {VERSION}"),
            ));
        };

        let version = *format.get_ref();
        if version > VERSION {
            let cause = format!(
                "format {version} is newer than this dicesum, which reads up to format {VERSION}"
            );
            let error = Error::refused(cause, "install a newer dicesum");
            return Err(self.blame(&format, error));
        }
        if version < FIRST_VERSION {
            let cure = format!("write format = {VERSION}");
            let error = Error::refused("there is no such format", cure);
            return Err(self.blame(&format, error));
        }
        Ok(())
    }

    fn deserialize<T: DeserializeOwned>(self) -> Result<T> {
        toml::from_str(self.text).map_err(|error| syntax_error(self.text, &error))
    }
}
