//! A rectangle to draw in. Everything is clipped to it, so no size of window can break a view.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::theme::{PLAIN, Theme};

/// A line of text in pieces, each with its style.
pub(super) type Line = Vec<(String, Style)>;

pub(super) fn styled(text: impl Into<String>, style: Style) -> Line {
    vec![(text.into(), style)]
}

pub(super) struct Canvas<'a> {
    buffer: &'a mut Buffer,
    area: Rect,
    pub theme: Theme,
}

impl<'a> Canvas<'a> {
    pub fn new(buffer: &'a mut Buffer, theme: Theme) -> Self {
        Self {
            area: buffer.area,
            buffer,
            theme,
        }
    }

    pub fn width(&self) -> usize {
        self.area.width.into()
    }

    pub fn height(&self) -> usize {
        self.area.height.into()
    }

    /// A part of the canvas, in the screen's coordinates.
    pub fn rect(&self, x: usize, y: usize, width: usize, height: usize) -> Rect {
        let (x, y) = (x.min(self.width()), y.min(self.height()));
        let (width, height) = (width.min(self.width() - x), height.min(self.height() - y));
        Rect::new(
            self.area.x + x as u16,
            self.area.y + y as u16,
            width as u16,
            height as u16,
        )
    }

    pub fn part(&mut self, x: usize, y: usize, width: usize, height: usize) -> Canvas<'_> {
        Canvas {
            area: self.rect(x, y, width, height),
            buffer: self.buffer,
            theme: self.theme,
        }
    }

    /// All from row `y` down.
    pub fn below(&mut self, y: usize) -> Canvas<'_> {
        self.part(0, y, usize::MAX, usize::MAX)
    }

    pub fn measure(&self, text: &str) -> usize {
        self.theme.text(text).width()
    }

    pub fn measure_line(&self, line: &Line) -> usize {
        line.iter().map(|(text, _)| self.measure(text)).sum()
    }

    /// Returns the column after the text. Text that is cut ends in an ellipsis, so a cut number never passes for whole.
    pub fn text(&mut self, x: usize, y: usize, text: &str, style: Style) -> usize {
        let (text, place) = (self.theme.text(text), self.rect(x, y, usize::MAX, 1));
        let (room, style) = (usize::from(place.width), self.theme.style(style));
        if !place.is_empty() {
            self.buffer
                .set_stringn(place.x, place.y, &text, room, style);
            if text.trim_end().width() > room {
                self.buffer.set_stringn(
                    place.right() - 1,
                    place.y,
                    if self.theme.ascii { ">" } else { "…" },
                    1,
                    style,
                );
            }
        }
        x + text.width()
    }

    pub fn line(&mut self, x: usize, y: usize, line: &Line) -> usize {
        line.iter()
            .fold(x, |x, (text, style)| self.text(x, y, text, *style))
    }

    /// Text that ends just before column `end`.
    pub fn right(&mut self, end: usize, y: usize, text: &str, style: Style) {
        self.text(end.saturating_sub(self.measure(text)), y, text, style);
    }

    /// Text in the middle of `width` columns from `x`.
    pub fn centred(&mut self, x: usize, width: usize, y: usize, text: &str, style: Style) {
        self.text(
            x + width.saturating_sub(self.measure(text)) / 2,
            y,
            text,
            style,
        );
    }

    /// Replaces cells, their style included.
    pub fn fill(
        &mut self,
        x: usize,
        y: usize,
        width: usize,
        height: usize,
        glyph: char,
        style: Style,
    ) {
        let (glyph, style) = (
            self.theme.text(glyph.encode_utf8(&mut [0; 4])),
            self.theme.style(style),
        );
        for position in self.rect(x, y, width, height).positions() {
            self.buffer[position].reset();
            self.buffer[position].set_symbol(&glyph).set_style(style);
        }
    }

    /// Draws a glyph over a bar without leaving a hole in it.
    pub fn overlay(&mut self, x: usize, y: usize, glyph: char, style: Style) {
        for position in self.rect(x, y, 1, 1).positions() {
            let cell = &self.buffer[position];
            let ground = if ["▅", "▆", "▇", "█", "▓"].contains(&cell.symbol()) {
                Some(cell.fg)
            } else {
                None
            };
            // Of the palette, only the terminal's own ink stands out on every bar.
            self.fill(
                x,
                y,
                1,
                1,
                glyph,
                ground.map_or(style, |ground| PLAIN.bold().bg(ground)),
            );
        }
    }

    /// Breaks text into lines of at most `width`, between words where it can.
    pub fn wrap(&self, text: &str, width: usize) -> Vec<String> {
        let (mut lines, mut line, mut used) = (Vec::new(), String::new(), 0);
        for word in self.theme.text(text).split_inclusive(' ') {
            let length = word.trim_end().width();
            if used > 0 && used + length > width && length <= width {
                lines.push(std::mem::take(&mut line));
                used = 0;
            }
            for c in word.chars() {
                let size = c.width().unwrap_or(0);
                if used > 0 && used + size > width && c != ' ' {
                    lines.push(std::mem::take(&mut line));
                    used = 0;
                }
                line.push(c);
                used += size;
            }
        }
        lines.push(line);
        lines
            .iter()
            .map(|line| line.trim_end().to_owned())
            .collect()
    }

    pub fn wrapped(&self, text: &str, style: Style) -> Vec<Line> {
        self.wrap(text, self.width())
            .into_iter()
            .map(|line| styled(line, style))
            .collect()
    }

    /// Sets items side by side, and goes on to a new line where the next does not fit.
    pub fn flow(&self, items: Vec<Line>) -> Vec<Line> {
        let widths: usize = items.iter().map(|item| self.measure_line(item)).sum();
        let gap = if widths + 3 * items.len().saturating_sub(1) <= self.width() {
            "   "
        } else {
            "  "
        };
        let mut lines: Vec<Line> = Vec::new();
        for item in items {
            match lines.last_mut() {
                Some(line)
                    if self.measure_line(line) + gap.len() + self.measure_line(&item)
                        <= self.width() =>
                {
                    line.extend(styled(gap, PLAIN).into_iter().chain(item));
                }
                _ => lines.push(item),
            }
        }
        lines
    }

    /// Returns the row after the last.
    pub fn lines(&mut self, y: usize, lines: &[Line]) -> usize {
        for (y, line) in (y..).zip(lines) {
            self.line(0, y, line);
        }
        y + lines.len()
    }

    /// A sentence in place of a view that has nothing to show.
    pub fn message(&mut self, text: &str) {
        let lines = self.wrap(text, self.width().min(64));
        for (y, line) in (self.height().saturating_sub(lines.len()) / 2..).zip(lines) {
            self.centred(0, self.width(), y, &line, PLAIN);
        }
    }
}
