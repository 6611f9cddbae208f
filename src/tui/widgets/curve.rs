//! A curve in braille dots, which leaves what is drawn already as it reads.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier, Style};
use ratatui::symbols::Marker;
use ratatui::widgets::Widget;
use ratatui::widgets::canvas::{Canvas, Context, Line};

use super::bars::SOLID;
use crate::tui::surface::Surface;

/// Braille has this many rows of dots in a cell.
const DOTS_DOWN: f64 = 4.0;

/// A place in a plot, from 0 to 1 each way.
#[derive(Clone, Copy)]
pub struct PlotPoint {
    pub across: f64,
    pub up: f64,
}

pub struct Curve<'a> {
    pub points: &'a [PlotPoint],
    pub style: Style,
    /// One dot is too thin for a projector, so a curve that matters has two.
    pub is_thick: bool,
}

impl Curve<'_> {
    /// Joins the points. What passes the top or the bottom is left out.
    pub fn draw(&self, surface: &mut Surface, area: Rect) {
        let half_a_dot = 0.5 / (DOTS_DOWN * f64::from(area.height));
        // Without braille each dot is a whole star.
        let offsets: &[f64] = if self.is_thick && surface.theme.has_graphics() {
            &[-half_a_dot, half_a_dot]
        } else {
            &[0.0]
        };

        // The canvas puts its bounds at the middles of the outer dots.
        let canvas = Canvas::default()
            .marker(Marker::Braille)
            .x_bounds([0.0, 1.0])
            .y_bounds([half_a_dot, 1.0 - half_a_dot])
            .paint(|context| {
                for offset in offsets {
                    self.join(context, *offset);
                }
            });

        let mut dots = Buffer::empty(area);
        canvas.render(area, &mut dots);
        for position in area.positions() {
            let glyph = match dots[position].symbol() {
                " " => continue,
                braille if surface.theme.has_graphics() => braille,
                _ => "*",
            };
            self.lay_over(&mut surface.buffer[position], glyph);
        }
    }

    fn join(&self, context: &mut Context, offset: f64) {
        // The first point is joined to itself, so that a single one shows too.
        let starts = self.points.iter().take(1).chain(self.points);
        for (from, to) in starts.zip(self.points) {
            let (from_up, to_up) = (from.up + offset, to.up + offset);
            let line = Line::new(from.across, from_up, to.across, to_up, Color::Reset);
            context.draw(&line);
        }
    }

    /// The curve passes behind the tip of a bar, since dots in its place would change its height.
    fn lay_over(&self, cell: &mut Cell, glyph: &str) {
        let style = match cell.symbol().chars().next() {
            Some(SOLID) => self.style.bg(cell.fg),
            Some('▁'..='▇') => return,
            _ => self.style,
        };
        cell.reset();
        cell.set_symbol(glyph).set_style(style);
    }
}

/// A line along the bottom edge of a row. It goes on as an underline beneath any curve there.
pub fn draw_level(surface: &mut Surface, row: Rect, style: Style) {
    let glyph = if surface.theme.has_graphics() {
        '▁'
    } else {
        '_'
    };
    for position in row.positions() {
        let cell = &mut surface.buffer[position];
        if cell.symbol() == " " {
            cell.set_char(glyph).set_style(style);
        } else {
            cell.modifier.insert(Modifier::UNDERLINED);
        }
    }
}
