//! The whole screen: the tabs, the header, the pane, the probabilities, a lesson's text, the
//! footer, and any panel over them.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Position, Rect};
use ratatui::text::Line;

use super::App;
use crate::error::Error;
use crate::tui::dialogs::{Dialog, details, help};
use crate::tui::keys::{self, Action, Binding};
use crate::tui::parts::{footer, header, probabilities, top_bar};
use crate::tui::surface::{Surface, split_top, to_u16};
use crate::tui::theme::{BOLD, Theme};
use crate::tui::widgets::tiles;

/// In a small window, other parts give way until the pane has this many rows.
const FEWEST_PANE_ROWS: u16 = 5;
/// A pane with this many rows gives up one above and one below, to stand clear.
const ROOMY_PANE_ROWS: u16 = 24;
const NARROWEST_WITH_MARGINS: u16 = 40;
const FEWEST_ROWS_WITH_KEYS: u16 = 8;

/// What stands in the last rows.
struct Bottom {
    lines: Vec<Line<'static>>,
    /// Of a prompt's cursor, in the first line.
    cursor_column: Option<u16>,
}

/// Shares out the rows of the screen. What is left at the end is the pane's.
struct RowBudget {
    left: u16,
}

impl RowBudget {
    /// Grants up to `wanted` rows. Beyond the `essential` ones, it leaves some for the pane.
    fn grant(&mut self, wanted: usize, essential: u16) -> Constraint {
        let spare = self.left.saturating_sub(FEWEST_PANE_ROWS);
        let granted = to_u16(wanted).min(spare.max(essential)).min(self.left);
        self.left -= granted;
        Constraint::Length(granted)
    }
}

fn rows_for_tabs(page: Rect) -> usize {
    match page.height {
        ..12 => 0,
        12..32 => 1,
        32.. => 2,
    }
}

impl App {
    /// Returns the place of the text cursor, if there is one.
    pub fn draw(&mut self, buffer: &mut Buffer, theme: Theme) -> Option<Position> {
        let page = match buffer.area.width {
            ..NARROWEST_WITH_MARGINS => buffer.area,
            _ => buffer.area.inner(Margin::new(1, 0)),
        };

        let mut surface = Surface::new(buffer, theme);
        let cursor = self.draw_page(&mut surface, page);
        self.draw_panel(&mut surface, page);
        self.click_targets = surface.click_targets;

        theme.apply(buffer);
        cursor
    }

    fn draw_page(&mut self, surface: &mut Surface, page: Rect) -> Option<Position> {
        let header = self.header_lines(surface, page);
        let probabilities = self.probability_lines(surface, page);
        let lesson = self.lesson_lines(surface, page);
        let bottom = self.bottom(surface, page);

        // In order of importance.
        let mut budget = RowBudget { left: page.height };
        let half = page.height.div_ceil(2);
        let bottom_rows = budget.grant(bottom.lines.len().min(half.into()), half);
        let header_rows = budget.grant(header.len(), 1);
        let probability_rows = budget.grant(probabilities.len(), 1);
        let lesson_rows = budget.grant(lesson.len(), 3);
        let tab_rows = budget.grant(rows_for_tabs(page), 0);

        let [
            tab_area,
            header_area,
            pane_area,
            probability_area,
            lesson_area,
            bottom_area,
        ] = page.layout(&Layout::vertical([
            tab_rows,
            header_rows,
            Constraint::Fill(1),
            probability_rows,
            lesson_rows,
            bottom_rows,
        ]));

        top_bar::draw_tabs(surface, tiles::row(tab_area, 0), self.model.scene.view);
        surface.write_lines(header, header_area);
        self.draw_status(surface, page);
        self.draw_pane(surface, pane_area);
        surface.write_lines(probabilities, probability_area);
        surface.write_sentences(lesson, lesson_area);
        surface.write_lines(bottom.lines, bottom_area);

        let cursor = bottom_area.columns().nth(bottom.cursor_column?.into())?;
        (!cursor.is_empty()).then_some(cursor.as_position())
    }

    fn header_lines(&self, surface: &Surface, page: Rect) -> Vec<Line<'static>> {
        match self.model.figures() {
            Some(figures) => header::lines(surface, page.as_size(), &figures),
            None => header::lines_without_figures(surface, page.as_size(), &self.model.scene.dice),
        }
    }

    fn probability_lines(&self, surface: &Surface, page: Rect) -> Vec<Line<'static>> {
        match self.model.figures() {
            Some(figures) => probabilities::lines(surface, page.width, &figures),
            None => Vec::new(),
        }
    }

    fn lesson_lines(&self, surface: &Surface, page: Rect) -> Vec<Line<'static>> {
        match &self.model.lesson {
            Some(lesson) => lesson.lines(surface, page.width, &self.model.scene.dice),
            None => Vec::new(),
        }
    }

    fn draw_status(&self, surface: &mut Surface, page: Rect) {
        if let Some(status) = self.model.status() {
            top_bar::draw_status(surface, page, &status);
        } else if self.model.scene.hidden && rows_for_tabs(page) > 0 {
            top_bar::draw_hidden_note(surface, page);
        }
    }

    fn draw_pane(&mut self, surface: &mut Surface, area: Rect) {
        let area = match area.height {
            ..ROOMY_PANE_ROWS => area,
            _ => area.inner(Margin::new(0, 1)),
        };
        if let Some(error) = self.refusal() {
            surface.message(&as_sentence(error), area);
        } else if let Some(figures) = self.model.figures() {
            self.pane.state.draw(surface, area, &figures);
        }
    }

    /// Why the pane has nothing to show for these dice.
    fn refusal(&self) -> Option<&Error> {
        let queries = self.pane.queries(&self.model);
        let of_pane = queries
            .iter()
            .find_map(|query| self.model.store.refusal(query));
        self.model.refusal().or(of_pane)
    }

    fn bottom(&self, surface: &Surface, page: Rect) -> Bottom {
        let lines = match (self.dialogs.last(), &self.notice) {
            (Some(Dialog::Prompt(prompt)), _) => {
                let figures = self
                    .model
                    .figures()
                    .filter(|_| self.model.shows_dice_of_scene());
                let sums = figures.map(|figures| figures.sums);
                let prompt = prompt.lines(surface, page.width, &self.model.scene, sums);
                return Bottom {
                    lines: prompt.lines,
                    cursor_column: Some(prompt.cursor_column),
                };
            }
            (Some(Dialog::Confirmation(confirmation)), _) => {
                confirmation.lines(surface, page.width)
            }
            (_, Some(notice)) => surface.wrap(notice, BOLD, page.width),
            _ if page.height < FEWEST_ROWS_WITH_KEYS => Vec::new(),
            _ => vec![footer::line(surface, page.width, &self.offered_keys())],
        };
        Bottom {
            lines,
            cursor_column: None,
        }
    }

    /// The most important first.
    fn offered_keys(&self) -> Vec<Binding> {
        let mut of_pane = match self.refusal() {
            Some(_) => vec![keys::VIEW, keys::DICE, keys::PANE, keys::ASK],
            None => self.pane.state.keys(),
        };
        for binding in of_pane
            .iter_mut()
            .filter(|binding| binding.does(Action::NextPane))
        {
            let next = self
                .pane
                .kind
                .next()
                .or_next_that_suits(&self.model.scene.dice);
            binding.label = next.label;
        }

        let mut offered = Vec::new();
        if self.model.figures().is_some_and(|it| it.rival.is_some()) {
            of_pane.retain(|binding| !binding.shares_a_key_with(&keys::PIN));
            offered.push(keys::PIN.labelled("unpin"));
        }
        if let Some(lesson) = &self.model.lesson {
            let is_free = |key: &Binding| !of_pane.iter().any(|own| own.shares_a_key_with(key));
            offered.extend(lesson.keys().into_iter().filter(is_free));
        }
        offered.extend(of_pane);
        offered
    }

    fn draw_panel(&mut self, surface: &mut Surface, page: Rect) {
        let [_, below_tabs] = split_top(page, to_u16(rows_for_tabs(page).min(1)));
        match self.dialogs.last_mut() {
            Some(Dialog::Help(scroll)) => {
                help::draw(surface, below_tabs, scroll, &self.pane.state.keys());
            }
            Some(Dialog::Lessons(menu)) => menu.draw(surface, below_tabs),
            Some(Dialog::Details(scroll)) => {
                // Where there is room, the dice stay in sight above the panel.
                let [_, area] = split_top(below_tabs, if page.height > 20 { 2 } else { 0 });
                if let Some(figures) = self.model.figures() {
                    details::draw(surface, area, scroll, &figures);
                }
            }
            Some(Dialog::Prompt(_) | Dialog::Confirmation(_)) | None => {}
        }
    }
}

fn as_sentence(error: &Error) -> String {
    let mut sentence = format!("{}; {}.", error.cause(), error.cure());
    if let Some(first_letter) = sentence.get_mut(..1) {
        first_letter.make_ascii_uppercase();
    }
    sentence
}
