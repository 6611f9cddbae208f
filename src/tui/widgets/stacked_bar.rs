//! A bar that is stacked from pieces, each in a colour, or in a pattern where there are no colours.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::bars::{Paint, SOLID, VerticalBar, fill};
use super::tiles;
use crate::tui::surface::Surface;
use crate::tui::theme::{LIT, ON_BLUE, ON_CYAN, ON_GREEN, ON_MAGENTA, ON_RED, ground_of};

const EIGHTHS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', SOLID];

#[derive(Clone, Copy, PartialEq)]
pub struct PartColour {
    /// For text on the colour.
    pub block: Style,
    pub pattern: char,
}

/// Neighbours differ in lightness too.
pub const HUES: [PartColour; 6] = [
    PartColour::new(ON_MAGENTA, '/'),
    PartColour::new(ON_CYAN, SOLID),
    PartColour::new(ON_BLUE, 'o'),
    PartColour::new(ON_GREEN, '▒'),
    PartColour::new(ON_RED, 'x'),
    PartColour::new(LIT, '='),
];

impl PartColour {
    const fn new(block: Style, pattern: char) -> Self {
        Self { block, pattern }
    }
}

pub struct StackedBar {
    /// Of the height of its area.
    pub share: f64,
    /// From the bottom up, each with its share of the bar.
    pub pieces: Vec<(PartColour, f64)>,
}

impl StackedBar {
    /// Returns the rows that it reaches into.
    pub fn draw(&self, surface: &mut Surface, area: Rect) -> u16 {
        let outline = VerticalBar {
            share: self.share,
            paint: Paint::MAIN,
        };
        let rows = outline.height(area.height);
        let bottom_up = tiles::last_rows(area, rows).rows().rev();

        if surface.theme.marks_by_shape() {
            for (row, hue) in bottom_up.zip(self.hue_of_each_row(rows.into())) {
                fill(surface.buffer, row, hue.pattern, ground_of(hue.block));
            }
            return rows;
        }

        let room = f64::from(area.height) * EIGHTHS.len() as f64;
        let eighths = (self.share * room).round().clamp(1.0, room.max(1.0));
        let hues = self.sampled(eighths as usize);
        for (row, hues) in bottom_up.zip(hues.chunks(EIGHTHS.len())) {
            draw_cell(surface, row, hues);
        }
        rows
    }

    /// The hue in the middle of each of so many equal slices.
    fn sampled(&self, slices: usize) -> Vec<PartColour> {
        let mut hues = Vec::new();
        let mut filled = 0.0;
        for (hue, share) in &self.pieces {
            filled += share;
            let end = (filled * slices as f64).round() as usize;
            hues.resize(end.clamp(hues.len(), slices), *hue);
        }
        hues
    }

    /// A pattern needs a whole row, so each piece gets one where there are enough.
    fn hue_of_each_row(&self, rows: usize) -> Vec<PartColour> {
        if self.pieces.len() > rows {
            return self.sampled(rows);
        }

        let mut hues = Vec::new();
        let mut filled = 0.0;
        for (index, (hue, share)) in self.pieces.iter().enumerate() {
            filled += share;
            let later_pieces = self.pieces.len() - 1 - index;
            let end = (filled * rows as f64).round() as usize;
            hues.resize(end.clamp(hues.len() + 1, rows - later_pieces), *hue);
        }
        hues
    }
}

/// A cell has two colours: that of its glyph, and that behind it.
fn draw_cell(surface: &mut Surface, row: Rect, eighths: &[PartColour]) {
    let (lower, upper) = (eighths[0], eighths[eighths.len() - 1]);
    if eighths.len() < EIGHTHS.len() || lower == upper {
        let glyph = EIGHTHS[eighths.len() - 1];
        let middle = eighths[eighths.len() / 2];
        fill(surface.buffer, row, glyph, ground_of(middle.block));
        return;
    }

    let count = |hue: PartColour| eighths.iter().filter(|other| **other == hue).count();
    let between = eighths.len() - count(lower) - count(upper);
    let glyph = EIGHTHS[count(lower) + between / 2 - 1];
    let style = upper.block.patch(ground_of(lower.block));
    fill(surface.buffer, row, glyph, style);
}
