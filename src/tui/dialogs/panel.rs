//! A box with lines that scroll, in the middle of an area that it clears.

use ratatui::layout::{Constraint, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Clear, Padding};

use crate::tui::input::Key;
use crate::tui::keys::Action;
use crate::tui::surface::{Surface, styled, to_u16};
use crate::tui::theme::{ACCENT, FAINT};
use crate::tui::widgets::scroll::{Scroll, scrollbar};

/// The border and a space, on each side.
pub const FRAME_WIDTH: u16 = 4;
pub const FRAME_HEIGHT: u16 = 2;

pub struct Panel<'a> {
    pub title: &'a str,
    /// Its keys, written in the bottom border.
    pub hint: &'a str,
    /// Of its lines.
    pub width: u16,
    pub line_count: usize,
}

impl Panel<'_> {
    /// `line` is asked for the visible lines only. Returns the area that they were written in.
    pub fn draw(
        &self,
        surface: &mut Surface,
        screen: Rect,
        scroll: &mut Scroll,
        line: impl Fn(usize) -> Line<'static>,
    ) -> Rect {
        let area = screen.centered(
            Constraint::Length(self.width.saturating_add(FRAME_WIDTH)),
            Constraint::Length(to_u16(self.line_count).saturating_add(FRAME_HEIGHT)),
        );
        let block = Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(FAINT)
            .padding(Padding::horizontal(1));
        let inner = block.inner(area);
        let visible = scroll.visible(self.line_count, inner.height.into());

        let hint = if visible.len() < self.line_count {
            format!(" PgDn scrolls; {} ", self.hint)
        } else {
            format!(" {} ", self.hint)
        };
        let title = surface.theme.spell(&format!(" {} ", self.title));
        let block = block
            .title_top(styled(title, ACCENT))
            .title_bottom(styled(hint, Style::reset()).right_aligned());

        // A figure that the frame cut short would pass for another.
        surface.click_targets.clear();
        surface.render(Clear, screen);
        surface.render(block, area);
        surface.on_click_press_named(area);
        surface.write_lines(visible.clone().map(line).collect(), inner);
        scrollbar(
            surface,
            area.inner(Margin::new(0, 1)),
            visible,
            self.line_count,
        );
        inner
    }

    /// A list of which one line is lit. A click lights another, and one on the lit line presses `key`.
    pub fn draw_list(
        &self,
        surface: &mut Surface,
        screen: Rect,
        current: usize,
        key: Key,
        line: impl Fn(usize) -> Line<'static>,
    ) {
        let rows = screen.height.saturating_sub(FRAME_HEIGHT);
        let mut scroll = Scroll::centred_on(current, rows.into());
        let list = self.draw(surface, screen, &mut scroll, line);
        for (index, row) in (scroll.first()..).zip(list.rows()) {
            let action = match index == current {
                true => Action::Press(key),
                false => Action::PointAt(index),
            };
            surface.on_click(row, action);
        }
    }
}
