//! A lesson's banner: the question on top, and under it what leads up to it or what answers it.

use ratatui::layout::Size;
use ratatui::text::Line;

use super::banner::{self, Banner};
use super::header;
use super::lesson::OpenLesson;
use crate::tui::figures::Figures;
use crate::tui::panes::PicturedRoll;
use crate::tui::surface::{Surface, styled, to_u16};
use crate::tui::theme::{ACCENT, ON_BLUE, PLAIN};
use crate::tui::widgets::die::DiceRow;
use crate::tui::widgets::large_text;

/// The headline takes no more than this part of the page's height.
const ROWS_FOR_EACH_OF_HEADLINE: u16 = 5;
/// A longer question makes way for its answer.
const MOST_ROWS_OF_A_KEPT_QUESTION: usize = 2;
/// Dice make way for a text that would take more rows than this beside them.
const MOST_ROWS_BESIDE_DICE: u16 = 4;
const ROWS_OF_DICE: u16 = 3;

impl OpenLesson {
    pub fn banner(
        &self,
        surface: &Surface,
        page: Size,
        figures: Option<&Figures>,
        roll: Option<PicturedRoll>,
    ) -> Banner {
        let dice = figures
            .zip(roll)
            .and_then(|(figures, roll)| dice(surface, page, figures, roll));
        let mut banner = self.text(surface, page, Banner::width_of(dice.as_ref()));
        if banner.least_rows <= MOST_ROWS_BESIDE_DICE {
            banner.dice = dice;
        } else {
            banner = self.text(surface, page, 0);
        }

        if let Some(figures) = figures.filter(|it| needs_header(it)) {
            let width = page.width - Banner::width_of(banner.dice.as_ref());
            let text_rows = banner.least_rows.into();
            banner.lines.resize(text_rows, Line::default());
            banner.lines.extend(header::lines(surface, width, figures));
        }
        banner
    }

    /// It has the same rows before and after the answer is revealed, so that the pane stands still.
    fn text(&self, surface: &Surface, page: Size, width_of_dice: u16) -> Banner {
        let step = self.step();
        let width = page.width - width_of_dice;
        let wrapped = |text: &Option<String>, style| match text {
            Some(text) => surface.wrap(text, style, width),
            None => Vec::new(),
        };

        let headline = self.headline(surface, page);
        let question = match &step.ask {
            Some(ask) if headline.is_empty() => on_a_band(surface, ask, width),
            _ => Vec::new(),
        };

        let mut answered = Vec::new();
        if question.len() <= MOST_ROWS_OF_A_KEPT_QUESTION {
            answered.extend(question.clone());
        }
        if step.ask.is_none() {
            answered.extend(wrapped(&step.intro, PLAIN));
        }
        answered.extend(surface.wrap(&step.explain, PLAIN, width));
        answered.extend(wrapped(&step.on_screen, ACCENT.not_bold()));
        let asking = [question, wrapped(&step.intro, PLAIN)].concat();

        Banner {
            headline,
            least_rows: to_u16(asking.len().max(answered.len())),
            lines: if self.is_asking { asking } else { answered },
            ..Banner::default()
        }
    }

    /// The question in large letters, or nothing if they do not fit.
    fn headline(&self, surface: &Surface, page: Size) -> Vec<Line<'static>> {
        let Some(ask) = &self.step().ask else {
            return Vec::new();
        };
        let widest = page.width / large_text::LETTER.width;
        let fewest_lines = surface.wrap(ask, PLAIN, widest).len();

        // As narrow as takes no more lines, so that no word is left alone on the last.
        let mut wrappings = (widest / 2..=widest).map(|width| surface.wrap(ask, PLAIN, width));
        let lines = wrappings
            .find(|it| it.len() == fewest_lines)
            .unwrap_or_default();
        let rows = to_u16(lines.len()).saturating_mul(large_text::LETTER.height);

        let fits = large_text::suits(page) && rows <= page.height / ROWS_FOR_EACH_OF_HEADLINE;
        if fits && large_text::can_write(surface, ask) {
            lines
        } else {
            Vec::new()
        }
    }
}

fn dice(surface: &Surface, page: Size, figures: &Figures, roll: PicturedRoll) -> Option<DiceRow> {
    let is_unthrown = roll == PicturedRoll::LastThrown && figures.last_throw().is_none();
    if is_unthrown || figures.rival.is_some() || !banner::has_room_for_dice(page) {
        return None;
    }
    let room = Size::new(page.width / 3, ROWS_OF_DICE);
    banner::dice_of(surface, room, figures, roll)
}

/// Compared dice need their names in any case, or nobody could tell their bars apart.
fn needs_header(figures: &Figures) -> bool {
    let has_two_charts = figures.rival.is_some() && !figures.shows_contest();
    has_two_charts || !figures.context.is_picture_only
}

pub(super) fn on_a_band(surface: &Surface, text: &str, width: u16) -> Vec<Line<'static>> {
    let lines = surface.wrap(text, PLAIN, width.saturating_sub(2));
    let padded = |line: &Line| styled(surface.fit(&format!(" {line}"), width), ON_BLUE.bold());
    lines.iter().map(padded).collect()
}
