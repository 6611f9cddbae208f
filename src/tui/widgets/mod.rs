//! Parts that several views draw.

pub(super) mod axis;
pub(super) mod bars;
pub(super) mod dots;
pub(super) mod pips;
pub(super) mod table;

use super::canvas::Canvas;
use super::theme::{FAINT, PLAIN};

/// A bar `share` of `width` long, to an eighth of a column. A share above zero is never drawn as nothing.
pub(super) fn horizontal_bar(share: f64, width: usize, body: char) -> String {
    let eighths = ((share * 8.0 * width as f64).round() as usize).clamp(1, 8 * width.max(1));
    let tip = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
    body.to_string().repeat(eighths / 8) + tip
}

/// Down the canvas's last column, with a thumb from `start` to `end`, each from 0 to 1.
pub(super) fn scrollbar(canvas: &mut Canvas, start: f64, end: f64) {
    let (x, height) = (canvas.width().saturating_sub(1), canvas.height());
    let length = (((end - start) * height as f64).round() as usize).clamp(1, height.max(1));
    let top = if end >= 1.0 {
        height
    } else {
        (start * height as f64) as usize
    }
    .min(height.saturating_sub(length));
    canvas.fill(x, 0, 1, height, '│', FAINT);
    canvas.fill(x, top, 1, length, '┃', PLAIN);
}
