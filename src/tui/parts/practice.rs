//! What stands around the pane while a learner practises: the story, the feedback and the summing up.

use ratatui::layout::{Rect, Size};
use ratatui::text::Line;

use super::banner::Banner;
use super::lesson_text::on_a_band;
use crate::dice::{Device, Dice};
use crate::exercises::{Practice, PracticeStage, topic_in_words};
use crate::explain::draws::TreeForm;
use crate::scene::PaneName;
use crate::text::capitalised;
use crate::tui::keys::{self, Binding};
use crate::tui::surface::{Surface, styled};
use crate::tui::theme::{ACCENT, BOLD, ON_GREEN, PLAIN};
use crate::tui::widgets::apparatus::Apparatus;
use crate::tui::widgets::{large_text, tiles};

const MOST_DICE_IN_A_GRID: u64 = 2;
/// Longer lines are hard to read.
const WIDEST_TEXT: u16 = 100;

impl Practice {
    pub fn draw_title(&self, surface: &mut Surface, row: Rect) {
        if self.stage == PracticeStage::Over {
            return surface.write(styled("Practice", ACCENT), row);
        }
        let topic = capitalised(&topic_in_words(&self.problem.topic));
        surface.write(styled(format!("Practice: {topic}"), ACCENT), row);
        let [number, all] = self.place();
        surface.write(
            Line::from(format!("question {number} of {all}")).right_aligned(),
            row,
        );
    }

    pub fn banner(&self, surface: &Surface, page: Size) -> Banner {
        let text = match self.stage {
            PracticeStage::Over => self.score(),
            _ => self.problem.text.clone(),
        };
        Banner {
            lines: on_a_band(surface, &text, page.width),
            ..Banner::default()
        }
    }

    /// `false` if the pane is to be drawn there.
    pub fn draw_in_place_of_pane(&self, surface: &mut Surface, area: Rect) -> bool {
        let dice = self.problem.entry.dice();
        match self.stage {
            PracticeStage::FirstTry => {
                let area = tiles::rows(area, 1..area.height);
                large_text::write_wrapped(surface, &self.problem.text, PLAIN, area);
            }
            PracticeStage::Over => {
                let width = area.width.min(WIDEST_TEXT);
                let paragraph = |it: &String| {
                    surface
                        .wrap(it, PLAIN, width)
                        .into_iter()
                        .chain([Line::default()])
                };
                let lines = self.advice().iter().flat_map(paragraph).collect();
                surface.write_sentences(lines, area);
            }
            PracticeStage::SecondTry if !self.hints_with_piles() && !has_a_picture(dice) => {
                Apparatus::of(dice).map(|it| it.draw_beside(surface, area));
            }
            PracticeStage::SecondTry | PracticeStage::Solved => return false,
        }
        true
    }

    pub fn lines_under_pane(&self, surface: &Surface, width: u16) -> Vec<Line<'static>> {
        let like = if self.problem.key.is_a_chance {
            "1/6, 17% or 0.17"
        } else {
            "3.5 or 7/2"
        };
        let (style, invitation) = match self.stage {
            PracticeStage::FirstTry => (PLAIN, format!("Type your answer, like {like}.")),
            PracticeStage::SecondTry => (BOLD, self.hint() + "Try once more."),
            PracticeStage::Solved if self.was_right => (ON_GREEN, String::new()),
            PracticeStage::Solved => (BOLD, String::new()),
            PracticeStage::Over => return Vec::new(),
        };
        let texts = [(&self.feedback, style), (&invitation, PLAIN)].into_iter();
        texts
            .filter(|it| !it.0.is_empty())
            .flat_map(|(text, style)| surface.wrap(text, style, width))
            .collect()
    }

    pub fn keys(&self) -> Vec<Binding> {
        let stop = keys::ESCAPE.labelled("stop");
        match self.stage {
            PracticeStage::FirstTry => vec![keys::FORWARD.labelled("hint"), stop],
            PracticeStage::SecondTry => vec![keys::FORWARD.labelled("show me"), stop],
            PracticeStage::Solved => vec![keys::FORWARD, stop],
            PracticeStage::Over => vec![keys::FORWARD.labelled("explore")],
        }
    }
}

/// Whether the Events view has anything to show while the answers are hidden.
fn has_a_picture(dice: &Dice) -> bool {
    let has_a_grid = dice.count() <= MOST_DICE_IN_A_GRID && dice.device() != Device::Spinner;
    has_a_grid || dice.series().is_some() || TreeForm::of(PaneName::DRAW_TREE, dice).is_some()
}
