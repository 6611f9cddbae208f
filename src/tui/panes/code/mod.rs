//! The source of a textbook algorithm beside its live state, a step at a time.

mod state;
mod story;

use std::time::Duration;

use ratatui::layout::{Constraint, Layout, Rect};

use super::shared::playback::{PLAY, STEP};
use super::{Pane, PaneKind, any_dice};
use crate::explain::methods::Method;
use crate::scene::PaneName;
use crate::tui::figures::Figures;
use crate::tui::input::Key;
use crate::tui::keys::Action::InPane;
use crate::tui::keys::PaneAction::{self, Move, Page, Toggle};
use crate::tui::keys::{self, Binding};
use crate::tui::surface::{Surface, styled, to_u16};
use crate::tui::theme::{BOLD, LIT, PLAIN};
use crate::tui::widgets::scroll::{Scroll, scrollbar};
use crate::tui::work::Query;

pub const RECURSION: PaneKind = PaneKind {
    name: PaneName::RECURSION_CODE,
    label: "code",
    suits: any_dice,
    open: || Box::new(CodePane::new(Method::Recursion)),
};

pub const ROLLING: PaneKind = PaneKind {
    name: PaneName::ROLLING_CODE,
    label: "rolling arrays",
    suits: any_dice,
    open: || Box::new(CodePane::new(Method::Rolling)),
};

pub const GRID: PaneKind = PaneKind {
    name: PaneName::GRID_CODE,
    label: "grid",
    suits: any_dice,
    open: || Box::new(CodePane::new(Method::Grid)),
};

const LEAP: Binding = Binding::new(
    "leap",
    "beside code: twenty steps on or back",
    &[(Key::PageDown, InPane(Page(1)))],
)
.or(&[(Key::PageUp, InPane(Page(-1)))]);

const STEPS_IN_A_LEAP: isize = 20;
const PACE: Duration = Duration::from_millis(400);

struct CodePane {
    method: Method,
    /// Counted from 1.
    step: u64,
    is_playing: bool,
}

impl CodePane {
    fn new(method: Method) -> Self {
        Self {
            method,
            step: 1,
            is_playing: false,
        }
    }

    fn go_on(&mut self, steps: isize, figures: &Figures) {
        let ended = figures.trace(self.method).filter(|it| it.moment.is_none());
        let last_step = ended.map_or(u64::MAX, |trace| trace.step);

        let step = self.step.min(last_step).saturating_add_signed(steps as i64);
        self.step = step.clamp(1, last_step);
        self.is_playing &= self.step < last_step;
    }

    /// Where the lines do not all fit, the lit one stays in sight.
    fn draw_listing(&self, surface: &mut Surface, area: Rect, lit_line: usize, is_spaced: bool) {
        let listing = self.method.listing();
        let rows = area.rows().step_by(if is_spaced { 2 } else { 1 });
        let room = usize::from(area.height);
        let visible = Scroll::centred_on(lit_line, room).visible(listing.len(), room);

        for (index, row) in visible.clone().zip(rows) {
            let (marker, style) = if index == lit_line {
                ('▶', LIT)
            } else {
                (' ', PLAIN)
            };
            let text = format!("{marker}{}", listing[index].text);
            surface.write(styled(surface.fit(&text, row.width), style), row);
        }
        scrollbar(surface, area, visible, listing.len());
    }
}

impl Pane for CodePane {
    fn draw(&mut self, surface: &mut Surface, area: Rect, figures: &Figures) {
        let Some(trace) = figures.trace(self.method) else {
            return;
        };
        let listing = self.method.listing();
        let widths = listing.iter().map(|line| surface.measure(&line.text));
        let code_width = widths.fold(0, u16::max) + 2;

        let code_rows = to_u16(listing.len());
        let gap = u16::from(area.height > code_rows + 1);
        let [body, _, story_row] = Layout::vertical([
            Constraint::Fill(1),
            Constraint::Length(gap),
            Constraint::Length(1),
        ])
        .areas(area);
        let [code_area, state_area] =
            Layout::horizontal([Constraint::Length(code_width), Constraint::Fill(1)])
                .spacing(1 + area.width / 30)
                .areas(body);

        let is_spaced = 2 * code_rows <= body.height + 1;
        self.draw_listing(surface, code_area, trace.line, is_spaced);
        state::draw(surface, state_area, self.method, &trace);

        let story = story::of(self.method, &trace, figures.dice());
        surface.write(styled(story, BOLD), story_row);
    }

    fn is_about_selection(&self) -> bool {
        false
    }

    fn keys(&self) -> Vec<Binding> {
        let play = PLAY.labelled(if self.is_playing { "pause" } else { "play" });
        vec![STEP, play, LEAP, keys::PANE, keys::DICE, keys::VIEW]
    }

    fn act(&mut self, action: PaneAction, figures: &Figures) {
        self.is_playing = action == Toggle && !self.is_playing;
        let trace = figures.trace(self.method);
        let has_ended = trace.is_some_and(|trace| trace.moment.is_none());

        match action {
            Move(steps) => self.go_on(steps, figures),
            Page(leaps) => self.go_on(leaps * STEPS_IN_A_LEAP, figures),
            Toggle if has_ended => self.step = 1,
            _ => {}
        }
    }

    fn queries(&self, figures: &Figures) -> Vec<Query> {
        vec![figures.trace_query(self.method, self.step)]
    }

    fn dice_changed(&mut self) {
        *self = Self::new(self.method);
    }

    fn pace(&self) -> Option<Duration> {
        self.is_playing.then_some(PACE)
    }

    fn tick(&mut self, figures: &Figures) {
        // Dice that are refused have no trace, and nothing to play.
        self.is_playing &= figures.trace(self.method).is_some();
        self.go_on(1, figures);
    }
}
