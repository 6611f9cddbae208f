//! A lesson in progress: its place, its keys and its title.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::dice::Dice;
use crate::lesson::{Choices, Lesson, Step};
use crate::scene::Scene;
use crate::text::shortened;
use crate::tui::keys::{self, Binding};
use crate::tui::surface::{Surface, split_left};
use crate::tui::theme::{ACCENT, FAINT};

/// A longer lesson has no row of dots for its steps.
const MOST_DOTS: usize = 12;

pub struct OpenLesson {
    lesson: Lesson,
    index: usize,
    /// How its doubtful questions are to be read, as far as the teacher has said.
    choices: Choices,
    /// Whether the step still asks its question. `x` hides and reveals the answers apart from this.
    pub is_asking: bool,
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
    /// At the step of this index, or else at the last.
    pub fn new(lesson: Lesson, index: usize) -> Self {
        let index = index.min(lesson.steps.len() - 1);
        let mut open = Self {
            lesson,
            index: 0,
            choices: Choices::new(),
            is_asking: false,
            shows_tally_of_step: true,
        };
        open.ask(index);
        open
    }

    /// Its name, if it is built in, and the index of its step.
    pub fn place(&self) -> Option<(&'static str, usize)> {
        Some((self.lesson.name?, self.index))
    }

    pub fn step(&self) -> &Step {
        self.lesson.steps[self.index].with_choices(&self.choices)
    }

    /// The same words are then read so in every step.
    pub fn settle_doubt(&mut self, question: &str) {
        if let Some(text) = self.step().doubt.as_ref().map(|it| it.text.clone()) {
            self.choices.insert(text, question.into());
            self.ask(self.index);
        }
    }

    /// The scene that the step sets.
    pub fn scene(&self) -> Scene {
        let mut scene = self.step().scene.clone();
        if !self.is_asking && self.step().doubt.is_none() {
            scene.reveal();
        }
        scene
    }

    /// Whether the screen has only what the step needs. Once the class has turned to other dice or
    /// another view, it needs the usual figures too.
    pub fn is_picture_only(&self, scene: &Scene) -> bool {
        let step = self.step();
        !step.shows_figures && scene.dice == step.scene.dice && scene.view == step.scene.view
    }

    pub fn asks_for_guess(&self) -> bool {
        self.is_asking && self.step().scene.guess.is_some()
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

    /// With a dot for each step, and the place at the far end.
    pub fn draw_title(&self, surface: &mut Surface, row: Rect, dice: &Dice) {
        let steps = self.lesson.steps.len();
        let mut place = format!("  step {} of {steps}", self.index + 1);
        let own_dice = &self.step().scene.dice;
        if own_dice != dice {
            place += &format!(", about {}", shortened(&own_dice.to_string(), 16));
        }

        let mut title = Line::from(Span::styled(self.lesson.title.clone(), ACCENT));
        let dots = Span::raw(" ")
            + Span::raw(" ●".repeat(self.index + 1))
            + Span::styled(" ○".repeat(steps - self.index - 1), FAINT);
        let [title_area, _] = split_left(row, row.width.saturating_sub(surface.measure(&place)));
        if steps <= MOST_DOTS && surface.measure(&format!("{title}{dots}")) <= title_area.width {
            title.extend(dots);
        }

        surface.write(title, title_area);
        surface.write(Line::from(place).right_aligned(), row);
    }
}
