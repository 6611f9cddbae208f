//! Single bars, to an eighth of a cell. Nothing that is possible is ever drawn as nothing.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::widgets::Widget;

use super::tiles;

pub const SOLID: char = '█';
/// The second series of a chart.
pub const HATCHED: char = '▒';
/// A selected bar, where colour cannot show it.
pub const TEXTURED: char = '▓';

const UPWARD_EIGHTHS: [char; 7] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇'];
const RIGHTWARD_EIGHTHS: [char; 7] = ['▏', '▎', '▍', '▌', '▋', '▊', '▉'];

/// The length of a bar that fills `share` of some cells, in eighths of a cell.
fn eighths(share: f64, cells: u16) -> usize {
    let room = 8 * usize::from(cells);
    let exact = share * room as f64;
    (exact.round() as usize).max(1).min(room)
}

/// A bar from the left that fills `share` of `width`.
pub fn horizontal_bar(share: f64, width: u16, body: char) -> String {
    let eighths = eighths(share, width);
    let mut bar = body.to_string().repeat(eighths / 8);
    if let Some(tip) = (eighths % 8).checked_sub(1) {
        bar.push(RIGHTWARD_EIGHTHS[tip]);
    }
    bar
}

/// A bar from the bottom that fills `share` of its area.
#[derive(Clone, Copy)]
pub struct VerticalBar {
    pub share: f64,
    pub body: char,
    pub style: Style,
}

impl VerticalBar {
    /// How many of `rows` it reaches into.
    pub fn height(self, rows: u16) -> u16 {
        eighths(self.share, rows).div_ceil(8) as u16
    }
}

impl Widget for VerticalBar {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let bar = tiles::rows(area, area.height - self.height(area.height)..area.height);
        fill(buffer, bar, self.body, self.style);

        let eighths = eighths(self.share, area.height);
        if let Some(tip) = (eighths % 8).checked_sub(1) {
            fill(buffer, tiles::row(bar, 0), UPWARD_EIGHTHS[tip], self.style);
        }
    }
}

/// Replaces cells, their style included.
pub fn fill(buffer: &mut Buffer, area: Rect, glyph: char, style: Style) {
    for position in area.positions() {
        let cell = &mut buffer[position];
        cell.reset();
        cell.set_char(glyph).set_style(style);
    }
}

/// Draws a glyph over a bar without leaving a hole in it.
pub fn overlay(buffer: &mut Buffer, area: Rect, glyph: char, style: Style) {
    for position in area.positions() {
        let cell = &mut buffer[position];
        let is_mostly_bar = cell.symbol().starts_with(['▅', '▆', '▇', SOLID, TEXTURED]);
        let style = if is_mostly_bar {
            style.bg(cell.fg)
        } else {
            style
        };
        cell.reset();
        cell.set_char(glyph).set_style(style);
    }
}
