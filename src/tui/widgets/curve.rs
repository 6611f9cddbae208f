//! A curve in braille dots, over whatever is drawn already.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;
use ratatui::symbols::Marker;
use ratatui::widgets::Widget;
use ratatui::widgets::canvas::{Canvas, Context, Line};

use super::bars::overlay;
use crate::tui::surface::Surface;
use crate::tui::theme::CURVE;

/// Braille has this many rows of dots in a cell.
const DOTS_DOWN: f64 = 4.0;

/// A place in a plot, from 0 to 1 each way.
#[derive(Clone, Copy)]
pub struct PlotPoint {
    pub across: f64,
    pub up: f64,
}

/// Joins the points. What passes the top is left out, and what passes the bottom lies on it.
pub fn draw_curve(surface: &mut Surface, area: Rect, points: &[PlotPoint]) {
    // One dot is too thin for a projector. Without braille each dot is a whole star, though.
    let one_dot = 1.0 / (DOTS_DOWN * f64::from(area.height));
    let offsets: &[f64] = if surface.theme.has_graphics() {
        &[0.0, one_dot]
    } else {
        &[0.0]
    };
    let canvas = Canvas::default()
        .marker(Marker::Braille)
        .x_bounds([0.0, 1.0])
        .y_bounds([0.0, 1.0])
        .paint(|context| {
            for offset in offsets {
                join(context, points, *offset);
            }
        });

    // Straight on the screen, the canvas would wipe the colour of each bar that the curve crosses.
    let mut dots = Buffer::empty(area);
    canvas.render(area, &mut dots);
    for cell in area.rows().flat_map(Rect::columns) {
        let glyph = dots[cell.as_position()].symbol().chars().next();
        if let Some(glyph) = glyph.filter(|glyph| *glyph != ' ') {
            overlay(surface.buffer, cell, glyph, CURVE);
        }
    }
}

fn join(context: &mut Context, points: &[PlotPoint], offset: f64) {
    let height = |point: &PlotPoint| point.up.max(0.0) + offset;
    // The first point is joined to itself, so that a single one shows too.
    let starts = points.iter().take(1).chain(points);
    for (from, to) in starts.zip(points) {
        let line = Line::new(
            from.across,
            height(from),
            to.across,
            height(to),
            Color::Reset,
        );
        context.draw(&line);
    }
}
