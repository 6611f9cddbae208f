//! The list of keys, grouped by task.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::panel::Panel;
use crate::scene::View;
use crate::tui::keys::{self, Binding};
use crate::tui::surface::{Surface, styled};
use crate::tui::theme::{ACCENT, BOLD};
use crate::tui::widgets::scroll::Scroll;

/// With its frame this covers a screen of 80 columns, and leaves no sliver of the pane beside it.
const NARROWEST: u16 = 74;

pub fn draw(surface: &mut Surface, area: Rect, scroll: &mut Scroll, view: View, own: &[Binding]) {
    let groups = keys::help(view, own);
    let rows = groups.iter().flat_map(|group| &group.rows);
    let keys_width = rows.map(|row| surface.measure(&row.keys)).fold(0, u16::max) + 1;

    let mut lines = Vec::new();
    for group in groups {
        lines.push(styled(group.title, ACCENT));
        for row in group.rows {
            let keys = Span::styled(surface.fit(&row.keys, keys_width), BOLD);
            lines.push(keys + Span::raw(row.meaning));
        }
        lines.push(Line::default());
    }
    lines.pop();

    let widths = lines.iter().map(|line| surface.measure_line(line));
    let panel = Panel {
        title: "Keys",
        hint: "Esc closes",
        width: widths.fold(NARROWEST, u16::max),
        line_count: lines.len(),
    };
    panel.draw(surface, area, scroll, |index| lines[index].clone());
}
