//! The list of keys.

use ratatui::layout::Rect;
use ratatui::text::Span;

use super::panel::Panel;
use crate::tui::keys::{self, Binding};
use crate::tui::surface::Surface;
use crate::tui::theme::BOLD;
use crate::tui::widgets::scroll::Scroll;

/// With its frame this covers a screen of 80 columns, and leaves no sliver of the pane beside it.
const NARROWEST: u16 = 74;

pub fn draw(surface: &mut Surface, area: Rect, scroll: &mut Scroll, pane_keys: &[Binding]) {
    let rows = keys::help(pane_keys);

    let keys_width = rows
        .iter()
        .map(|row| surface.measure(&row.keys))
        .fold(0, u16::max)
        + 1;
    let lines: Vec<_> = rows
        .into_iter()
        .map(|row| Span::styled(surface.fit(&row.keys, keys_width), BOLD) + row.meaning.into())
        .collect();

    let panel = Panel {
        title: "Keys",
        hint: "Esc closes",
        width: lines
            .iter()
            .map(|line| surface.measure_line(line))
            .fold(NARROWEST, u16::max),
        line_count: lines.len(),
    };
    panel.draw(surface, area, scroll, |index| lines[index].clone());
}
