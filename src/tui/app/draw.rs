//! The whole screen: the top bar, the banner, the pane, the answer under it, the footer, and any
//! panel over them.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Position, Rect};
use ratatui::text::Line;

use super::App;
use crate::error::Error;
use crate::text::capitalised;
use crate::tui::dialogs::{Dialog, Purpose, details, help};
use crate::tui::keys::{self, Action, Binding};
use crate::tui::parts::banner::Banner;
use crate::tui::parts::{footer, guess, header, probabilities, top_bar};
use crate::tui::surface::{Surface, split_top, to_u16};
use crate::tui::theme::{BOLD, Theme};

/// In a small window, other parts give way until the pane has this many rows.
const FEWEST_PANE_ROWS: u16 = 5;
/// For each gap, the rows that the pane must keep, or the gap is left out.
struct GapRules {
    under_top: u16,
    under_banner: u16,
    under_pane: u16,
    over_footer: u16,
}

/// Bricks for two dice need 15 rows.
const GAPS: GapRules = GapRules {
    under_top: 12,
    under_banner: 9,
    under_pane: 15,
    over_footer: 22,
};
const GAPS_WITHOUT_AN_ANSWER: GapRules = GapRules {
    under_pane: NEVER,
    over_footer: 19,
    ..GAPS
};
/// The bars of a guess would read as part of the pane. The grid of two dice needs 14 rows.
const GAPS_AROUND_A_GUESS: GapRules = GapRules {
    under_top: 9,
    under_banner: 14,
    under_pane: 12,
    ..GAPS
};
const NEVER: u16 = u16::MAX;

const NARROWEST_WITH_MARGINS: u16 = 40;
const FEWEST_ROWS_WITH_KEYS: u16 = 8;
const FEWEST_ROWS_WITH_TOP_BAR: u16 = 12;

/// What stands in the last rows.
#[derive(Default)]
struct Bottom {
    lines: Vec<Line<'static>>,
    /// Of a prompt's cursor, in the first line.
    cursor_column: Option<u16>,
    /// Of the footer, if that is what the lines are.
    keys: Vec<Binding>,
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

    /// Grants each gap that leaves the pane the rows named for it, the least demanding first.
    fn gaps(&mut self, needs: GapRules) -> [Constraint; 4] {
        let pane_rows = [
            needs.under_top,
            needs.under_banner,
            needs.under_pane,
            needs.over_footer,
        ];
        let mut order = [0, 1, 2, 3];
        order.sort_by_key(|gap| pane_rows[*gap]);

        let mut gaps = [Constraint::Length(0); 4];
        for gap in order {
            gaps[gap] = self.grant((self.left > pane_rows[gap]).into(), 0);
        }
        gaps
    }
}

fn rows_for_top_bar(page: Rect) -> u16 {
    (page.height >= FEWEST_ROWS_WITH_TOP_BAR).into()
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
        let banner = self.banner(surface, page);
        let answer = self.answer_lines(surface, page);
        let bottom = self.bottom(surface, page);

        // In order of importance.
        let mut budget = RowBudget { left: page.height };
        let half = page.height.div_ceil(2);
        let bottom_rows = budget.grant(bottom.lines.len().min(half.into()), half);
        let essential_banner_rows = match (&self.model.lesson, &self.model.practice) {
            (_, Some(_)) => half,
            (Some(_), _) => 3,
            _ => 1,
        };
        let banner_rows = budget.grant(banner.height().into(), essential_banner_rows);
        let essential_answer_rows = if self.model.scene.guess.is_some() {
            3
        } else {
            1
        };
        let answer_rows = budget.grant(answer.len(), essential_answer_rows);
        let top_rows = budget.grant(rows_for_top_bar(page).into(), 0);

        let [under_top, under_banner, under_pane, over_footer] = match answer.len() {
            _ if self.model.scene.guess.is_some() => budget.gaps(GAPS_AROUND_A_GUESS),
            0 => budget.gaps(GAPS_WITHOUT_AN_ANSWER),
            _ => budget.gaps(GAPS),
        };

        let [
            top,
            _,
            banner_area,
            _,
            pane_area,
            _,
            answer_area,
            _,
            bottom_area,
        ] = page.layout(&Layout::vertical([
            top_rows,
            under_top,
            banner_rows,
            under_banner,
            Constraint::Fill(1),
            under_pane,
            answer_rows,
            over_footer,
            bottom_rows,
        ]));

        self.draw_top_bar(surface, top);
        banner.draw(surface, banner_area);
        if let Some(status) = self.model.status() {
            top_bar::draw_status(surface, page, &status);
        }
        self.draw_pane(surface, pane_area);
        surface.write_sentences(answer, answer_area);
        surface.write_lines(bottom.lines, bottom_area);
        // A key that is named elsewhere would be typed into a prompt, or dismiss a confirmation.
        let is_answering = !self.dialogs.is_empty();
        surface.on_click_press_named(if is_answering { bottom_area } else { page });
        footer::take_clicks(surface, bottom_area, &bottom.keys);
        if self.awaits_typed_answer() {
            surface.on_click(answer_area, Action::BeginAnswer);
        }
        if let Some(Dialog::Things(menu)) = self.dialogs.last() {
            menu.draw(surface, self.above_notice(surface, bottom_area));
        }

        let cursor = bottom_area.columns().nth(bottom.cursor_column?.into())?;
        (!cursor.is_empty()).then_some(cursor.as_position())
    }

    fn draw_top_bar(&self, surface: &mut Surface, row: Rect) {
        let scene = &self.model.scene;
        if let Some(practice) = &self.model.practice {
            return practice.draw_title(surface, row);
        }
        if let Some(lesson) = &self.model.lesson {
            lesson.draw_title(surface, row, &scene.dice);
            return;
        }

        top_bar::draw_tabs(surface, row, scene.view);
        if scene.hidden && scene.guess.is_none() && self.model.status().is_none() {
            top_bar::draw_hidden_note(surface, row);
        }
    }

    fn banner(&self, surface: &Surface, page: Rect) -> Banner {
        let page = page.as_size();
        if let Some(practice) = &self.model.practice {
            return practice.banner(surface, page);
        }
        let figures = self.model.figures();
        let roll = self.pane.state.pictured_roll();

        match (&self.model.lesson, figures) {
            (Some(lesson), figures) => lesson.banner(surface, page, figures.as_ref(), roll),
            (None, Some(figures)) => header::banner(surface, page, &figures, roll),
            (None, None) => header::banner_without_figures(surface, page, &self.model.scene.dice),
        }
    }

    fn answer_lines(&self, surface: &Surface, page: Rect) -> Vec<Line<'static>> {
        if let Some(practice) = &self.model.practice {
            return practice.lines_under_pane(surface, page.width);
        }
        let Some(figures) = self.model.figures() else {
            return Vec::new();
        };

        if let Some(guess) = &self.model.scene.guess {
            let mut lines = guess::lines(surface, page.width, &figures, guess);
            // The prompt takes the row that invited it, so that the pane stands still.
            if matches!(self.dialogs.last(), Some(Dialog::Prompt(it)) if it.purpose == Purpose::Guess)
            {
                lines.pop();
            }
            lines
        } else if self.pane.state.is_about_selection() {
            probabilities::lines(surface, page.width, &figures)
        } else {
            Vec::new()
        }
    }

    fn draw_pane(&mut self, surface: &mut Surface, area: Rect) {
        if let Some(practice) = &self.model.practice
            && (practice.draw_in_place_of_pane(surface, area) || !self.model.shows_dice_of_scene())
        {
            return;
        }
        if let Some(error) = self.refusal() {
            surface.message(&as_sentence(error), area);
        } else if let Some(figures) = self.model.figures() {
            self.pane.state.draw(surface, area, &figures);
        }
    }

    /// Why the pane has nothing to show for these dice.
    pub(super) fn refusal(&self) -> Option<&Error> {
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
                    keys: Vec::new(),
                };
            }
            (Some(Dialog::Confirmation(confirmation)), _) => {
                confirmation.lines(surface, page.width)
            }
            (Some(Dialog::Things(menu)), _) => {
                let notice = self.notice_lines(surface, page.width);
                let rows_left = usize::from(page.height / 2).saturating_sub(notice.len());
                [vec![Line::default(); menu.height().min(rows_left)], notice].concat()
            }
            (_, Some(_)) => self.notice_lines(surface, page.width),
            _ if page.height < FEWEST_ROWS_WITH_KEYS => Vec::new(),
            _ => {
                let keys =
                    footer::fitting(surface, page.width, &self.offered_keys(), self.last_keys());
                return Bottom {
                    lines: vec![footer::line(&keys)],
                    cursor_column: None,
                    keys,
                };
            }
        };
        Bottom {
            lines,
            ..Bottom::default()
        }
    }

    fn notice_lines(&self, surface: &Surface, width: u16) -> Vec<Line<'static>> {
        let notice = self.notice.as_ref();
        notice.map_or(Vec::new(), |it| surface.wrap(it, BOLD, width))
    }

    /// A panel stays open while a key is refused, and must not cover the reason.
    fn above_notice(&self, surface: &Surface, area: Rect) -> Rect {
        let rows = to_u16(self.notice_lines(surface, area.width).len());
        split_top(area, area.height.saturating_sub(rows))[0]
    }

    fn draw_panel(&mut self, surface: &mut Surface, page: Rect) {
        let [_, below_tabs] = split_top(self.above_notice(surface, page), rows_for_top_bar(page));
        let own_keys = self.own_keys();
        match self.dialogs.last_mut() {
            Some(Dialog::Help(scroll)) => {
                let mut groups = keys::help(self.model.scene.view, &own_keys);
                for row in groups.iter_mut().flat_map(|group| &mut group.rows) {
                    row.retain(|binding| self.can_quit || !binding.does(Action::Quit));
                }
                help::draw(surface, below_tabs, scroll, &groups);
            }
            Some(Dialog::Menu(menu)) => menu.draw(surface, below_tabs),
            Some(Dialog::Homework(menu)) => menu.draw(surface, below_tabs),
            Some(Dialog::Readings(picker)) => {
                picker.draw(surface, page);
                surface.on_click_press_named(page.rows().next_back().unwrap_or_default());
            }
            Some(Dialog::Details(scroll)) => {
                // Where there is room, the dice stay in sight above the panel.
                let [_, area] = split_top(below_tabs, if page.height > 20 { 5 } else { 0 });
                if let Some(figures) = self.model.figures() {
                    details::draw(surface, area, scroll, &figures);
                }
            }
            Some(Dialog::Prompt(_) | Dialog::Confirmation(_) | Dialog::Things(_)) | None => {}
        }
    }
}

fn as_sentence(error: &Error) -> String {
    capitalised(&format!("{}; {}.", error.cause(), error.cure()))
}
