//! Lessons: steps that each set a scene, ask the class to predict, and explain.

mod figures;
mod format;
#[cfg(test)]
mod tests;
mod worksheet;

use std::path::Path;

use figures::{Context, Figures};
use format::{Source, StepEntry};
use toml::{Spanned, Value};
use unicode_width::UnicodeWidthStr;

use crate::chart::Axis;
use crate::dice::{Dice, Event, MAX_SUM};
use crate::error::{Error, Result};
use crate::experiment::{Fit, Tally};
use crate::input::{self, SizeLimit};
use crate::progress::Progress;
use crate::scene::{Scene, Selection, View};
use crate::sheet::{self, Layout, Options, Reading};
use crate::text::{joined, printable};

const FILE_SIZE: SizeLimit = SizeLimit {
    bytes: 256 << 10,
    cure: "split it into several lessons",
};
const MAX_STEPS: usize = 100;
/// So that a text and its scene fit on a screen of 80 by 24 together.
const MAX_TEXT_WIDTH: usize = 400;
const MAX_TITLE_WIDTH: usize = 60;

macro_rules! built_in {
    ($($name:literal),* $(,)?) => { [$(($name, include_str!(concat!("../../assets/lessons/", $name, ".toml")))),*] };
}

/// Each name with its file, in teaching order.
const BUILT_IN: [(&str, &str); 10] = built_in![
    "why-seven",
    "galileo",
    "at-least-one-six",
    "large-numbers",
    "the-bell",
    "lopsided-die",
    "fair-die",
    "which-dice-win",
    "one-cell",
    "recursion",
];

#[derive(Clone, Debug)]
pub(crate) struct Lesson {
    pub title: String,
    /// Never empty.
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub scene: Scene,
    /// Real rolls that come with the lesson, and their test.
    pub tally: Option<LessonTally>,
    /// The simulated rolls that the scene will show.
    pub rolled: Option<std::sync::Arc<Tally>>,
    /// Shown while the answers are hidden.
    pub ask: Option<String>,
    pub explain: String,
}

/// Real rolls that come with a lesson, and their test.
#[derive(Clone, Debug)]
pub(crate) struct LessonTally {
    pub reading: Reading,
    pub fit: Fit,
}

#[derive(Clone, Debug)]
pub(crate) struct LessonTitle {
    pub name: &'static str,
    pub title: String,
}

/// The name and title of each built-in lesson.
pub(crate) fn catalogue() -> Vec<LessonTitle> {
    let title = |text| {
        Source(text)
            .parse()
            .map(|file| file.title.into_inner())
            .unwrap_or_default()
    };
    BUILT_IN
        .into_iter()
        .map(|(name, text)| LessonTitle {
            name,
            title: title(text),
        })
        .collect()
}

impl Lesson {
    /// A built-in lesson by name or number, or else a file.
    pub fn open(name: &Path, progress: &Progress) -> Result<Self> {
        let is_named = |(number, (built_in, _)): &(usize, (&str, &str))| {
            name == Path::new(built_in) || name == Path::new(&number.to_string())
        };
        if let Some((_, (_, text))) = (1..).zip(BUILT_IN).find(is_named) {
            return Self::parse(text, progress);
        }
        if !name.exists() && name.extension().is_none() && name.components().count() <= 1 {
            let cure = format!(
                "give a file, or one of {}",
                joined(BUILT_IN.map(|(name, _)| name), ", ")
            );
            return Err(Error::refused(
                format!("there is no lesson \"{}\"", name.display()),
                cure,
            ));
        }
        let text = input::read_file(name, FILE_SIZE).and_then(|bytes| input::decode(&bytes));
        text.and_then(|text| Self::parse(&text, progress))
            .map_err(|error| error.within(name.display()))
    }

    /// Works out every figure now, so that a broken lesson is refused before a class sees it.
    pub fn parse(text: &str, progress: &Progress) -> Result<Self> {
        let source = Source(text);
        let file = source.parse()?;
        if let Some(extra) = file.steps.get(MAX_STEPS) {
            return Err(source.blame(
                extra,
                Error::refused(
                    format!("the lesson passes the limit of {MAX_STEPS} steps"),
                    FILE_SIZE.cure,
                ),
            ));
        }
        if file.steps.is_empty() {
            return Err(source.blame(
                &file.title,
                Error::refused(
                    "the lesson has no steps",
                    "add [[step]], and under it ask = \"…\" and explain = \"…\"",
                ),
            ));
        }
        let mut builder = Builder {
            source,
            figures: Figures::new(progress),
            dice: Dice::default(),
        };
        builder.dice = builder.dice_in(file.dice.as_ref())?.unwrap_or_default();
        let title = one_paragraph(file.title.get_ref(), MAX_TITLE_WIDTH)
            .map_err(|error| source.blame(&file.title, error))?;
        Ok(Self {
            title,
            steps: file
                .steps
                .iter()
                .map(|entry| builder.step(entry.get_ref()))
                .collect::<Result<_>>()?,
        })
    }
}

fn one_paragraph(text: &str, limit: usize) -> Result<String> {
    let text = printable(&joined(text.split_whitespace(), " "));
    match text.width() {
        0 => Err(Error::refused("this text is empty", "write a few words")),
        width if width > limit => Err(Error::refused(
            format!("this text has {width} characters, past the limit of {limit}"),
            "shorten it, or split the step in two",
        )),
        _ => Ok(text),
    }
}

struct Builder<'a> {
    source: Source<'a>,
    figures: Figures<'a>,
    dice: Dice,
}

impl Builder<'_> {
    fn dice_in(&self, text: Option<&Spanned<String>>) -> Result<Option<Dice>> {
        text.map(|text| {
            text.get_ref()
                .parse()
                .map_err(|error| self.source.blame(text, error))
        })
        .transpose()
    }

    fn scene(&self, entry: &StepEntry) -> Result<Scene> {
        let mut scene = Scene::default();
        scene.dice = self.dice.clone();
        if let Some(text) = &entry.dice {
            scene.enter(
                text.get_ref()
                    .parse()
                    .map_err(|error| self.source.blame(text, error))?,
            );
        }
        scene.pinned = self.dice_in(entry.compare.as_ref())?.or(scene.pinned);
        scene.frozen = self.dice_in(entry.freeze.as_ref())?;
        scene.view = entry
            .view
            .unwrap_or(if entry.rolls.is_some() || entry.tally.is_some() {
                View::Roll
            } else {
                View::Chart
            });
        (scene.mode, scene.normal, scene.hidden) = (entry.show, entry.normal, entry.ask.is_some());
        (scene.seed, scene.rolls) = (
            entry.seed.unwrap_or(scene.seed),
            entry.rolls.as_ref().map_or(0, |rolls| *rolls.get_ref()),
        );
        if let Some(pane) = &entry.pane {
            if entry.view.is_some_and(|view| view != pane.get_ref().view()) {
                return Err(self.source.blame(
                    pane,
                    Error::refused(
                        "this pane belongs to another view",
                        "leave out the view, or choose one of its panes",
                    ),
                ));
            }
            scene.show(*pane.get_ref());
        }
        if let Some(axis) = &entry.axis {
            scene.axis = *axis.get_ref();
            if scene.pinned.is_some() && scene.axis != Axis::Sum {
                return Err(self.source.blame(
                    axis,
                    Error::refused(
                        "compared dice share only the axis of sums",
                        "leave out axis or compare",
                    ),
                ));
            }
        }
        if let Some(select) = &entry.select {
            let sum = |value: &Value| {
                value
                    .as_integer()
                    .filter(|sum| (-MAX_SUM..=MAX_SUM).contains(sum))
            };
            let ends = match select.get_ref() {
                Value::Array(ends) if ends.len() == 2 => sum(&ends[0]).zip(sum(&ends[1])),
                single => sum(single).zip(sum(single)),
            };
            let refusal = || {
                self.source.blame(
                    select,
                    Error::refused(
                        "select needs a sum or a range",
                        "write select = 7 or select = [6, 8]",
                    ),
                )
            };
            scene.selection = ends
                .filter(|(low, high)| low <= high)
                .map(|(low, high)| Selection::asking(Event::between(low, high)))
                .ok_or_else(refusal)?;
        }
        Ok(scene)
    }

    fn tally(&mut self, value: &Value, dice: &Dice) -> Result<LessonTally> {
        let (text, layout) = match value {
            Value::Array(counts) if counts.iter().all(Value::is_integer) => (
                joined(counts.iter().filter_map(Value::as_integer), " "),
                Some(Layout::Tally),
            ),
            Value::String(text) => (text.clone(), None),
            _ => {
                return Err(Error::refused(
                    "a tally is a list of counts or a text",
                    "write tally = [9, 11, 10, 13, 11, 6], a count for each sum",
                ));
            }
        };
        let (summary, options) = (
            self.figures.summary(dice)?,
            Options {
                layout,
                ..Options::default()
            },
        );
        let reading = sheet::read(text.as_bytes(), dice, summary.table(), &options)
            .map_err(|error| error.within("in the tally"))?;
        let fit = Fit::of(summary.table(), &reading.tally);
        Ok(LessonTally { reading, fit })
    }

    fn step(&mut self, entry: &StepEntry) -> Result<Step> {
        let (scene, source) = (self.scene(entry)?, self.source);
        if let (Some(rolls), Some(_)) = (&entry.rolls, &entry.tally) {
            return Err(source.blame(
                rolls,
                Error::refused(
                    "real and simulated rolls are never mixed",
                    "give the step rolls or a tally, not both",
                ),
            ));
        }
        let real = entry
            .tally
            .as_ref()
            .map(|tally| {
                self.tally(tally.get_ref(), &scene.dice)
                    .map_err(|error| source.blame(tally, error))
            })
            .transpose()?;
        let rolls = entry.rolls.as_ref().filter(|_| scene.rolls > 0);
        let simulated = rolls
            .map(|rolls| {
                self.figures
                    .simulate(&scene)
                    .map_err(|error| source.blame(rolls, error))
            })
            .transpose()?;
        let context = Context {
            scene: &scene,
            tally: real
                .as_ref()
                .map(|real| &real.reading.tally)
                .or(simulated.as_deref()),
        };
        let mut filled = |text: &Spanned<String>| {
            let paragraph = self
                .figures
                .fill(&joined(text.get_ref().split_whitespace(), " "), &context)
                .and_then(|text| one_paragraph(&text, MAX_TEXT_WIDTH));
            paragraph.map_err(|error| source.blame(text, error))
        };
        let (ask, explain) = (
            entry.ask.as_ref().map(&mut filled).transpose()?,
            filled(&entry.explain)?,
        );
        Ok(Step {
            scene,
            tally: real,
            rolled: simulated,
            ask,
            explain,
        })
    }
}
