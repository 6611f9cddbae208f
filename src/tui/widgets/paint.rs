//! Shapes painted in half cells, which are about square.

use ratatui::layout::Rect;
use ratatui::style::Color;

use crate::tui::surface::Surface;

/// `colour_at` is given the middle of each half cell, in columns and rows from the area's corner.
pub fn paint(surface: &mut Surface, area: Rect, colour_at: impl Fn(f64, f64) -> Option<Color>) {
    for position in area.intersection(surface.buffer.area).positions() {
        let (x, y) = (
            f64::from(position.x - area.x),
            f64::from(position.y - area.y),
        );
        let (glyph, ink, ground) =
            match (colour_at(x + 0.5, y + 0.25), colour_at(x + 0.5, y + 0.75)) {
                (None, None) => continue,
                (upper, lower) if upper == lower => (' ', None, lower),
                (None, lower) => ('▄', lower, None),
                (upper, lower) => ('▀', upper, lower),
            };
        let cell = surface.buffer[position].set_char(glyph);
        cell.set_fg(ink.unwrap_or(Color::Reset));
        cell.set_bg(ground.unwrap_or(Color::Reset));
    }
}

/// The largest ellipse in the area. `colour_at` is given the share of a turn, clockwise from the top.
pub fn paint_disc(surface: &mut Surface, area: Rect, colour_at: impl Fn(f64) -> Option<Color>) {
    paint(surface, area, |x, y| colour_at(turn_at(area, x, y)?));
}

/// `None` outside that ellipse. A small one bulges a little, or it would look like a cross.
pub fn turn_at(area: Rect, x: f64, y: f64) -> Option<f64> {
    let x = 2.0 * x / f64::from(area.width) - 1.0;
    let y = 2.0 * y / f64::from(area.height) - 1.0;
    (x.hypot(y) <= 1.0 + 0.15 / f64::from(area.height))
        .then(|| (x.atan2(-y) / std::f64::consts::TAU).rem_euclid(1.0))
}
