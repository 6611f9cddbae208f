//! The scroll position of a list, and its scrollbar.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::style::Color;
use ratatui::widgets::{Scrollbar, ScrollbarOrientation, ScrollbarState, StatefulWidget};

use crate::tui::input::Key;
use crate::tui::keys::Action::InPane;
use crate::tui::keys::Binding;
use crate::tui::keys::PaneAction::{self, Move, Page};
use crate::tui::surface::Surface;
use crate::tui::theme::FAINT;

/// Ratatui multiplies a place by the scrollbar's height, and the web page has only 32 bits for that.
const MOST_PLACES: usize = 1_000_000;

/// How far one turn of the wheel scrolls.
pub const WHEEL_STEP: isize = 3;

/// The keys of a list in which no sum is selected, so that the arrows are free to scroll it.
pub const fn scroll_keys(meaning: &'static str) -> Binding {
    Binding::new(
        "scroll",
        meaning,
        &[(Key::Up, InPane(Move(-1))), (Key::Down, InPane(Move(1)))],
    )
    .or(&[
        (Key::PageUp, InPane(Page(-1))),
        (Key::PageDown, InPane(Page(1))),
    ])
    .or_unnamed(&[
        (Key::Char('k'), InPane(Move(-1))),
        (Key::Char('j'), InPane(Move(1))),
        (Key::WheelUp, InPane(Move(-WHEEL_STEP))),
        (Key::WheelDown, InPane(Move(WHEEL_STEP))),
    ])
}

#[derive(Clone, Debug, Default)]
pub struct Scroll {
    /// The first item in sight. Keys can move it past the end, and drawing brings it back.
    first: usize,
    page: usize,
}

impl Scroll {
    pub fn centred_on(item: usize, page: usize) -> Self {
        let first = item.saturating_sub(page / 2);
        Self { first, page }
    }

    pub fn first(&self) -> usize {
        self.first
    }

    /// Actions that do not scroll do nothing.
    pub fn act(&mut self, action: PaneAction) {
        let items = match action {
            Move(items) => items,
            Page(pages) => pages * self.page.max(1) as isize,
            _ => 0,
        };
        self.first = self.first.saturating_add_signed(items);
    }

    /// The items to draw, out of `len`, where there is room for `page` of them.
    pub fn visible(&mut self, len: usize, page: usize) -> Range<usize> {
        self.page = page;
        self.first = self.first.min(len.saturating_sub(page));
        self.first..len.min(self.first + page)
    }
}

/// Draws a scrollbar down the right edge of `area`, unless all `len` items are visible.
pub fn scrollbar(surface: &mut Surface, area: Rect, visible: Range<usize>, len: usize) {
    if visible.len() >= len || area.is_empty() {
        return;
    }

    // Ratatui counts the places at which the list can stand, and not its items.
    let step = len.div_ceil(MOST_PLACES);
    let mut state = ScrollbarState::new((len - visible.len()) / step + 1)
        .position(visible.start / step)
        .viewport_content_length(visible.len().div_ceil(step));
    Scrollbar::new(ScrollbarOrientation::VerticalRight)
        .begin_symbol(None)
        .end_symbol(None)
        .track_symbol(Some("│"))
        .track_style(FAINT)
        .thumb_symbol("┃")
        .thumb_style(Color::Reset)
        .render(area, surface.buffer, &mut state);
}
