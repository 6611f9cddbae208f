//! Choosing a lesson and moving through it.

use std::sync::Arc;

use super::{App, Overlay, Prompt, Purpose, RealTally};
use crate::lesson::{Lesson, LessonTally, LessonTitle, Step, catalogue};
use crate::tui::keys::Action;

#[derive(Clone, Debug)]
pub(in crate::tui) enum MenuItem {
    BuiltIn { name: &'static str, title: String },
    File,
}

/// A lesson in progress.
pub(in crate::tui) struct Course {
    pub lesson: Lesson,
    pub index: usize,
    pub revealed: bool,
    /// The step's own real rolls, which never replace the class's.
    pub(super) tally: Option<RealTally>,
}

impl Course {
    pub fn step(&self) -> &Step {
        &self.lesson.steps[self.index]
    }
}

impl App {
    pub(super) fn open_lesson_menu(&mut self) {
        let built_in = catalogue()
            .into_iter()
            .map(|LessonTitle { name, title }| MenuItem::BuiltIn { name, title });
        self.overlay = Some(Overlay::Lessons {
            items: built_in.chain([MenuItem::File]).collect(),
            selected: 0,
        });
    }

    pub(super) fn menu_action(&mut self, action: Action) {
        let Some(Overlay::Lessons { items, selected }) = &mut self.overlay else {
            return;
        };
        let last = items.len() - 1;
        match action {
            Action::Move(by) | Action::Wheel(by) => {
                *selected = selected.saturating_add_signed(by as isize).min(last)
            }
            Action::Edge(end) | Action::Page(end) => *selected = if end < 0 { 0 } else { last },
            Action::Select(index) => *selected = (index as usize).min(last),
            // 0 stands for 10, as on a keyboard's top row.
            Action::Type(digit) => {
                *selected = digit
                    .to_digit(10)
                    .map_or(*selected, |number| (number as usize + 9) % 10)
            }
            Action::Escape | Action::Lessons => self.overlay = None,
            Action::Forward => match items[*selected] {
                MenuItem::BuiltIn { name, .. } => {
                    self.overlay = None;
                    self.open_lesson(Prompt::new(Purpose::Lesson, name.to_owned()));
                }
                MenuItem::File => {
                    self.overlay =
                        Some(Overlay::Prompt(Prompt::new(Purpose::Lesson, String::new())))
                }
            },
            _ => {}
        }
    }

    pub fn start_lesson(&mut self, lesson: Lesson) {
        self.course = Some(Course {
            lesson,
            index: 0,
            revealed: false,
            tally: None,
        });
        self.go_to_step(0, false);
    }

    fn go_to_step(&mut self, index: usize, revealed: bool) {
        let Some(course) = &mut self.course else {
            return;
        };
        let step = &course.lesson.steps[index];
        let real = |LessonTally { reading, fit }: &LessonTally| RealTally {
            dice: step.scene.dice.clone(),
            reading: Arc::new(Clone::clone(reading)),
            fit: Clone::clone(fit),
            text: String::new(),
            stored: true,
        };
        (course.index, course.revealed, course.tally) = (
            index,
            revealed || step.ask.is_none(),
            step.tally.as_ref().map(real),
        );
        self.scene = step.scene.clone();
        self.scene.hidden = !course.revealed;
        self.playback = None;
    }

    pub(super) fn lesson_forward(&mut self) {
        let Some(course) = &mut self.course else {
            return;
        };
        match course.index + 1 {
            _ if !course.revealed => (course.revealed, self.scene.hidden) = (true, false),
            next if next < course.lesson.steps.len() => self.go_to_step(next, false),
            _ => {
                self.course = None;
                self.notice = Some(
                    "That was the last step. Keep exploring, or press o for another lesson.".into(),
                );
            }
        }
    }

    pub(super) fn lesson_back(&mut self) {
        let Some(course) = &self.course else { return };
        match course.index.checked_sub(1) {
            _ if course.step().scene.dice != self.scene.dice => {
                self.go_to_step(course.index, course.revealed)
            }
            _ if course.revealed && course.step().ask.is_some() => {
                self.go_to_step(course.index, false)
            }
            Some(previous) => self.go_to_step(previous, true),
            None => self.go_to_step(0, false),
        }
    }

    pub(super) fn leave_lesson(&mut self) {
        if self.course.take().is_some() {
            self.scene.hidden = false;
            self.notice = Some("You have left the lesson. Press o for the list.".into());
        }
    }
}
