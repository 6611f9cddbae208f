//! A die as it lies on the table.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Text};
use ratatui::widgets::Widget;

pub const SIZE: Size = Size::new(7, 3);
/// With the gap to the next die.
pub const PITCH: u16 = SIZE.width + 1;

const PIPS: [[&str; 3]; 6] = [
    ["     ", "  ●  ", "     "],
    ["    ●", "     ", "●    "],
    ["    ●", "  ●  ", "●    "],
    ["●   ●", "     ", "●   ●"],
    ["●   ●", "  ●  ", "●   ●"],
    ["●   ●", "●   ●", "●   ●"],
];

/// Drawn in the top left corner of its area.
pub struct DieFace {
    pub face: i64,
    /// Any other die shows a numeral.
    pub has_pips: bool,
    pub style: Style,
}

impl Widget for DieFace {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let text: Text = match self.face {
            1..=6 if self.has_pips => PIPS[self.face as usize - 1].into_iter().collect(),
            other => vec![Line::default(), other.to_string().into()].into(),
        };
        let area = area.resize(SIZE).intersection(area);
        text.centered().style(self.style).render(area, buffer);
    }
}
