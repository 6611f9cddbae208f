//! Curves in braille dots, two across and four down in each cell.

use std::collections::BTreeMap;

use ratatui::style::Style;

use crate::tui::canvas::Canvas;

const BITS: [[u32; 4]; 2] = [[0x01, 0x02, 0x04, 0x40], [0x08, 0x10, 0x20, 0x80]];

/// Draws `height`, which takes and gives shares of the canvas from 0 to 1, as a joined line two dots thick.
pub(in crate::tui) fn curve(
    canvas: &mut Canvas,
    style: Style,
    height: impl Fn(f64) -> Option<f64>,
) {
    let (across, down) = (2 * canvas.width(), 4 * canvas.height() as i64);
    let (mut cells, mut previous) = (BTreeMap::<(usize, usize), u32>::new(), None);
    for x in 0..across {
        let level = height((x as f64 + 0.5) / across as f64).map(|share| {
            ((1.0 - share.clamp(0.0, 2.0)) * down as f64)
                .round()
                .min((down - 1) as f64) as i64
        });
        if let Some(level) = level {
            let from: i64 = previous.unwrap_or(level);
            let dots = if canvas.theme.ascii {
                level..=level
            } else {
                level.min(from + 1) - 1..=level.max(from - 1)
            };
            for y in dots.filter(|y| (0..down).contains(y)) {
                *cells.entry((x / 2, y as usize / 4)).or_default() |= BITS[x % 2][y as usize % 4];
            }
        }
        previous = level;
    }
    for ((x, y), bits) in cells {
        canvas.overlay(x, y, char::from_u32(0x2800 + bits).unwrap_or('•'), style);
    }
}
