//! A lesson in progress: its place, its keys and its text.

use ratatui::text::{Line, Span};

use crate::dice::Dice;
use crate::lesson::{Lesson, Step};
use crate::scene::Scene;
use crate::text::shortened;
use crate::tui::keys::{self, Binding};
use crate::tui::surface::Surface;
use crate::tui::theme::{ACCENT, BOLD, FAINT, PLAIN};

pub struct OpenLesson {
    lesson: Lesson,
    index: usize,
    /// Whether the step still asks its question. `x` hides and reveals the answers apart from this.
    is_asking: bool,
    /// False once the class has entered a tally, which takes the place of the step's.
    pub shows_tally_of_step: bool,
}

/// Where Enter leads.
pub enum Forward {
    Revealed,
    NextStep,
    Finished,
}

impl OpenLesson {
    pub fn new(lesson: Lesson) -> Self {
        let mut open = Self {
            lesson,
            index: 0,
            is_asking: false,
            shows_tally_of_step: true,
        };
        open.ask(0);
        open
    }

    pub fn step(&self) -> &Step {
        &self.lesson.steps[self.index]
    }

    /// The scene that the step sets.
    pub fn scene(&self) -> Scene {
        let mut scene = self.step().scene.clone();
        scene.hidden = self.is_asking;
        scene
    }

    /// Goes to the start of a step.
    fn ask(&mut self, index: usize) {
        self.index = index;
        self.is_asking = self.step().ask.is_some();
        self.shows_tally_of_step = true;
    }

    pub fn forward(&mut self) -> Forward {
        if self.is_asking {
            self.is_asking = false;
            Forward::Revealed
        } else if self.index + 1 < self.lesson.steps.len() {
            self.ask(self.index + 1);
            Forward::NextStep
        } else {
            Forward::Finished
        }
    }

    /// Undoes one Enter. If the class has changed the dice, it stays, to have its scene set again.
    pub fn back(&mut self, dice: &Dice) {
        if *dice != self.step().scene.dice {
            return;
        }
        let has_answered = !self.is_asking && self.step().ask.is_some();
        if has_answered || self.index == 0 {
            self.ask(self.index);
        } else {
            self.ask(self.index - 1);
            self.is_asking = false;
        }
    }

    pub fn keys(&self) -> Vec<Binding> {
        let forward = if self.is_asking {
            keys::FORWARD.labelled("reveal")
        } else {
            keys::FORWARD
        };
        vec![forward, keys::BACK, keys::ESCAPE]
    }

    /// A rule with the title, and under it the question or its answer.
    pub fn lines(&self, surface: &Surface, width: u16, dice: &Dice) -> Vec<Line<'static>> {
        let step = self.step();
        let question = surface.wrap(step.ask.as_deref().unwrap_or(""), BOLD, width);
        let answer = surface.wrap(&step.explain, PLAIN, width);

        // Both texts get the same rows, so that the pane stands still when the answer is revealed.
        let rows = question.len().max(answer.len());
        let mut lines = if self.is_asking { question } else { answer };
        lines.resize(rows, Line::default());
        lines.insert(0, self.rule(surface, width, dice));
        lines
    }

    fn rule(&self, surface: &Surface, width: u16, dice: &Dice) -> Line<'static> {
        let mut place = format!("  step {} of {}", self.index + 1, self.lesson.steps.len());
        let own_dice = &self.step().scene.dice;
        if own_dice != dice {
            place += &format!(", about {}", shortened(&own_dice.to_string(), 16));
        }

        let title = Line::from(vec![
            Span::styled("── ", FAINT),
            Span::styled(self.lesson.title.clone(), ACCENT),
            Span::raw(place + " "),
        ]);
        let rest = width.saturating_sub(surface.measure_line(&title));
        title + Span::styled("─".repeat(rest.into()), FAINT)
    }
}
