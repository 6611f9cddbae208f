//! One step of a lesson, and how it is made from its entry in the file.

use std::sync::Arc;

use toml::{Spanned, Value};

use super::calculator::Calculator;
use super::doubts::{Choices, DoubtfulText};
use super::figures::StepFigures;
use super::format::{LessonFile, StepEntry};
use super::scene::scene_of;
use super::text::{ABOUT, fill_placeholders, one_paragraph, single_spaced};
use crate::dice::Dice;
use crate::error::{Error, Result};
use crate::experiment::{Effort, Fit, Tally};
use crate::progress::Progress;
use crate::scene::{PaneName, Scene};
use crate::sheet::{self, Layout, Options, Outcome, Reading};
use crate::text::joined;
use crate::toml_file::TomlFile;

/// So that a text and its scene fit on a screen of 80 by 24 together.
const MAX_TEXT_WIDTH: usize = 400;

/// The step is made ahead for each way to settle them.
const MOST_DOUBTS: usize = 6;

#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub scene: Scene,
    pub tally: Option<LessonTally>,
    /// The simulated rolls that the scene will show.
    pub rolled: Option<Arc<Tally>>,
    /// Whether the header and the probabilities stand around the pane, as in the explorer.
    pub shows_figures: bool,

    /// What leads up to the question.
    pub intro: Option<String>,
    /// Shown while the answers are hidden.
    pub ask: Option<String>,
    pub explain: String,
    /// Something to try with the keys, after the explanation.
    pub on_screen: Option<String>,
    /// Something to do with a pencil, after the question.
    pub on_paper: Option<String>,
    /// On paper all steps are in sight at once, and this one's picture would answer an earlier one.
    pub is_blank_on_paper: bool,
    /// While there is one, all else only stands in for the step.
    pub doubt: Option<DoubtfulText>,
}

/// Real rolls that come with a lesson, and their test.
#[derive(Clone, Debug)]
pub(crate) struct LessonTally {
    pub reading: Reading,
    pub fit: Fit,
}

impl Step {
    pub(super) fn saying(explain: String) -> Self {
        let mut scene = Scene::default();
        scene.hidden = true;
        Self {
            scene,
            tally: None,
            rolled: None,
            shows_figures: false,
            intro: None,
            ask: None,
            explain,
            on_screen: None,
            on_paper: None,
            is_blank_on_paper: false,
            doubt: None,
        }
    }

    pub(super) fn real_or_simulated_rolls(&self) -> Option<&Tally> {
        match &self.tally {
            Some(real) => Some(&real.reading.tally),
            None => self.rolled.as_deref(),
        }
    }
}

pub(super) struct StepBuilder<'a> {
    source: TomlFile<'a>,
    file: &'a LessonFile,
    panes: &'a [PaneName],
    calculator: Calculator<'a>,
}

impl<'a> StepBuilder<'a> {
    pub fn new(
        source: TomlFile<'a>,
        file: &'a LessonFile,
        panes: &'a [PaneName],
        progress: &'a Progress,
    ) -> Self {
        Self {
            source,
            file,
            panes,
            calculator: Calculator::new(progress),
        }
    }

    pub fn build(&mut self, entry: &StepEntry, choices: &Choices) -> Result<Step> {
        self.build_plainly(entry, choices).or_else(|error| {
            if choices.len() == MOST_DOUBTS {
                return Err(error);
            }
            Step::in_doubt(error, |text, question| {
                let mut choices = choices.clone();
                choices.insert(text.into(), question.into());
                self.build(entry, &choices)
            })
        })
    }

    fn build_plainly(&mut self, entry: &StepEntry, choices: &Choices) -> Result<Step> {
        let figures = entry.figures.as_ref().map(|it| *it.get_ref());
        let mut step = Step {
            scene: scene_of(entry, self.file, self.panes, self.source, choices)?,
            shows_figures: figures.unwrap_or(false),
            is_blank_on_paper: entry
                .blank_on_paper
                .as_ref()
                .is_some_and(|it| *it.get_ref()),
            ..Step::saying(String::new())
        };

        self.check_conditions(&step.scene, entry)?;

        // The texts come last, since their figures can speak of the rolls.
        self.add_rolls(&mut step, entry, choices)?;
        step.intro = self.optional_paragraph(&entry.intro, &step, choices)?;
        step.ask = self.optional_paragraph(&entry.ask, &step, choices)?;
        step.explain = self.paragraph(&entry.explain, &step, choices)?;
        step.on_screen = self.optional_paragraph(&entry.on_screen, &step, choices)?;
        step.on_paper = self.optional_paragraph(&entry.on_paper, &step, choices)?;
        Ok(step)
    }

    fn check_conditions(&mut self, scene: &Scene, entry: &StepEntry) -> Result<()> {
        let own_dice = Some(scene.rolled_dice());
        let keys = [&entry.dice, &entry.compare, &entry.freeze];

        for (dice, key) in [&own_dice, &scene.pinned, &scene.frozen]
            .into_iter()
            .zip(keys)
        {
            if let Some(dice) = dice {
                // The file's own dice have no key in the step.
                let place = key.as_ref().unwrap_or(&entry.explain);
                let is_possible = self.calculator.check_condition(dice);
                is_possible.map_err(|error| self.source.blame(place, error))?;
            }
        }
        Ok(())
    }

    fn optional_paragraph(
        &mut self,
        text: &Option<Spanned<String>>,
        step: &Step,
        choices: &Choices,
    ) -> Result<Option<String>> {
        let paragraph = text
            .as_ref()
            .map(|text| self.paragraph(text, step, choices));
        paragraph.transpose()
    }

    fn add_rolls(&mut self, step: &mut Step, entry: &StepEntry, choices: &Choices) -> Result<()> {
        match (&entry.rolls, &entry.tally) {
            (Some(rolls), Some(_)) => {
                let error = Error::refused(
                    "real and simulated rolls are never mixed",
                    "give the step rolls or a tally, not both",
                );
                return Err(self.source.blame(rolls, error));
            }
            (Some(rolls), None) if step.scene.rolls > 0 => {
                let simulated = self.calculator.simulate(&step.scene.dice, &step.scene);
                step.rolled = Some(simulated.map_err(|error| self.source.blame(rolls, error))?);
            }
            (None, Some(tally)) if step.scene.events.is_some() => {
                let error = Error::refused(
                    "a tally of sums does not tell whether an event held",
                    "give the step dice without an event, or rolls in place of the tally",
                );
                return Err(self.source.blame(tally, error));
            }
            (None, Some(tally)) => {
                let real = self.read_tally(tally, &step.scene.dice, choices);
                step.tally = Some(real.map_err(|error| self.source.blame(tally, error))?);
            }
            _ => {}
        }
        Ok(())
    }

    fn read_tally(
        &mut self,
        value: &Spanned<Value>,
        dice: &Dice,
        choices: &Choices,
    ) -> Result<LessonTally> {
        let name = format!("the tally on line {}", self.source.line_of(value));
        let mut options = Options::default();
        let text = match value.get_ref() {
            Value::String(typed) => {
                let flagged = choices.get(&name).map(|flags| format!("{typed} {flags}"));
                let text;
                (text, options) = sheet::without_flags(flagged.as_ref().unwrap_or(typed))?;
                text.to_owned()
            }
            Value::Array(counts) if counts.iter().all(Value::is_integer) => {
                options.layout = Some(Layout::Tally);
                joined(counts.iter().filter_map(Value::as_integer), " ")
            }
            _ => {
                return Err(Error::refused(
                    "a tally is a list of counts or a text",
                    "write tally = [9, 11, 10, 13, 11, 6], a count for each sum",
                ));
            }
        };

        let table = &self.calculator.distribution(dice)?.table;
        let reading = sheet::read(text.as_bytes(), dice, table, &options)
            .and_then(|outcome| match outcome {
                Outcome::Ask(question)
                    if value.get_ref().is_str() && !question.choices.is_empty() =>
                {
                    Err(question.into_doubt(&name, table))
                }
                outcome => outcome.without_asking(table),
            })
            .map_err(|error| error.within("in the tally"))?;
        let fit = Fit::of(table, &reading.tally, Effort::Full);
        Ok(LessonTally { reading, fit })
    }

    /// A text of `step`, with its figures filled in.
    fn paragraph(
        &mut self,
        text: &Spanned<String>,
        step: &Step,
        choices: &Choices,
    ) -> Result<String> {
        let mut figures = StepFigures {
            calculator: &mut self.calculator,
            scene: &step.scene,
            choices,
            tally: step.real_or_simulated_rolls(),
        };

        let template = single_spaced(text.get_ref());
        fill_placeholders(&template, |placeholder| figures.figure_for(placeholder))
            .and_then(|filled| {
                // A text must not pass the limit by words that its author never wrote.
                let added = filled
                    .matches(ABOUT)
                    .count()
                    .saturating_sub(template.matches(ABOUT).count());
                one_paragraph(&filled, MAX_TEXT_WIDTH + added * ABOUT.len())
            })
            .map_err(|error| self.source.blame(text, error))
    }
}
