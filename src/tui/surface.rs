//! What everything draws on: ratatui's buffer, with the theme and the click targets.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use unicode_truncate::{Alignment, UnicodeTruncateStr};
use unicode_width::UnicodeWidthStr;

use super::input::Key;
use super::keys::Action;
use super::named_keys::named_keys;
use super::theme::{ACCENT, PLAIN, Theme};
use crate::text::joined;

/// Sentences are hard to follow on longer lines than this.
const WIDEST_MESSAGE: u16 = 64;

#[derive(Clone, Copy, Debug)]
pub struct ClickTarget {
    pub area: Rect,
    pub action: Action,
}

pub struct Surface<'a> {
    pub buffer: &'a mut Buffer,
    pub theme: Theme,
    /// Later ones lie on top.
    pub click_targets: Vec<ClickTarget>,
}

/// `Esc back`.
pub fn key_hint(keys: impl Into<String>, label: &str) -> Line<'static> {
    Span::styled(keys.into(), ACCENT) + Span::raw(format!(" {label}"))
}

/// A line in one style, which colours the text and not the rest of its row.
pub fn styled(text: impl Into<String>, style: Style) -> Line<'static> {
    Line::from(Span::styled(text.into(), style))
}

/// A number of rows or columns, as ratatui counts them. It stops at the largest.
pub fn to_u16(number: usize) -> u16 {
    u16::try_from(number).unwrap_or(u16::MAX)
}

/// The first `rows` of an area, and the rest.
pub fn split_top(area: Rect, rows: u16) -> [Rect; 2] {
    Layout::vertical([Constraint::Length(rows), Constraint::Fill(1)]).areas(area)
}

/// The first `columns` of an area, and the rest.
pub fn split_left(area: Rect, columns: u16) -> [Rect; 2] {
    Layout::horizontal([Constraint::Length(columns), Constraint::Fill(1)]).areas(area)
}

impl<'a> Surface<'a> {
    pub fn new(buffer: &'a mut Buffer, theme: Theme) -> Self {
        Self {
            buffer,
            theme,
            click_targets: Vec::new(),
        }
    }

    pub fn render(&mut self, widget: impl Widget, area: Rect) {
        widget.render(area, self.buffer);
    }

    pub fn on_click(&mut self, area: Rect, action: Action) {
        self.click_targets.push(ClickTarget { area, action });
    }

    /// For texts that stand side by side in `row`: a click on each presses its key.
    pub fn on_click_press(&mut self, mut row: Rect, texts: Vec<(String, Option<Key>)>) {
        for (text, key) in texts {
            let area;
            [area, row] = split_left(row, self.measure(&text));
            if let Some(key) = key {
                self.on_click(area, Action::Press(key));
            }
        }
    }

    /// The same for the keys that are named in what has been drawn in `area`.
    pub fn on_click_press_named(&mut self, area: Rect) {
        for (place, key) in named_keys(self.buffer, area) {
            self.on_click(place, Action::Press(key));
        }
    }

    /// Writes a line in the first row of `area`. One that is too long ends in an ellipsis, so that
    /// a cut number never passes for a whole one. Ratatui alone would cut it silently.
    pub fn write<'t>(&mut self, line: impl Into<Line<'t>>, area: Rect) {
        let Some(row) = area.rows().next() else {
            return;
        };
        let mut line = line.into();
        for span in &mut line.spans {
            span.content = self.theme.spell(&span.content).into();
        }

        if line.to_string().trim_end().width() <= usize::from(row.width) {
            self.render(line, row);
            return;
        }
        self.render(line.left_aligned(), row);
        self.render(Line::from("…").right_aligned(), row);
    }

    /// Writes lines from the top of `area`, and returns the part of it that is left.
    pub fn write_lines(&mut self, lines: Vec<Line>, area: Rect) -> Rect {
        let [used, rest] = split_top(area, to_u16(lines.len()));
        for (line, row) in lines.into_iter().zip(used.rows()) {
            self.write(line, row);
        }
        rest
    }

    /// The same for sentences. If some lines do not fit, the last that does ends in an ellipsis.
    pub fn write_sentences(&mut self, mut lines: Vec<Line>, area: Rect) {
        let left_out = lines.split_off(lines.len().min(area.height.into()));
        if let Some(last) = lines.last_mut()
            && left_out.iter().any(|line| line.width() > 0)
        {
            last.push_span(" …");
        }
        self.write_lines(lines, area);
    }

    /// A sentence in the middle, in place of something that cannot be shown.
    pub fn message(&mut self, text: &str, area: Rect) {
        let lines = self.wrap(text, PLAIN, area.width.min(WIDEST_MESSAGE));
        let middle = area.centered_vertically(Constraint::Length(to_u16(lines.len())));
        self.write_lines(lines.into_iter().map(Line::centered).collect(), middle);
    }

    /// The columns that some text takes on screen.
    pub fn measure(&self, text: &str) -> u16 {
        to_u16(self.theme.spell(text).width())
    }

    pub fn measure_line(&self, line: &Line) -> u16 {
        self.measure(&line.to_string())
    }

    /// Breaks text into lines of at most `width`, between words where it can.
    pub fn wrap(&self, text: &str, style: Style, width: u16) -> Vec<Line<'static>> {
        // A hyphen here is more often a minus or part of a flag than a place to break.
        let options = textwrap::Options::new(usize::from(width.max(1)))
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        textwrap::wrap(&self.theme.spell(text), options)
            .into_iter()
            .map(|line| styled(line, style))
            .collect()
    }

    /// Sets items side by side, and begins a new line where the next does not fit.
    pub fn flow(&self, items: Vec<Line<'static>>, width: u16) -> Vec<Line<'static>> {
        let gap = if self.fit_in_one_line(&items, "   ", width) {
            "   "
        } else {
            "  "
        };

        let mut lines: Vec<Line> = Vec::new();
        for item in items {
            match lines.last_mut() {
                Some(line) if self.measure(&format!("{line}{gap}{item}")) <= width => {
                    line.push_span(gap);
                    line.extend(item);
                }
                _ => lines.push(item),
            }
        }
        lines
    }

    pub fn fit_in_one_line(&self, items: &[Line], gap: &str, width: u16) -> bool {
        self.measure(&joined(items, gap)) <= width
    }

    /// `text` in exactly `width` columns: with spaces after it, or cut and with an ellipsis.
    pub fn fit(&self, text: &str, width: u16) -> String {
        let mut text = self.theme.spell(text);
        let width = usize::from(width);
        if text.width() > width {
            let ellipsis = self.theme.spell("…");
            let (kept, _) = text.unicode_truncate(width.saturating_sub(ellipsis.width()));
            text = format!("{kept}{ellipsis}");
        }
        text.unicode_pad(width, Alignment::Left, true).into_owned()
    }

    /// Spaces and then `text`, together `width` columns wide.
    pub fn pad_left(&self, text: &str, width: u16) -> String {
        let spaces = width.saturating_sub(self.measure(text));
        " ".repeat(spaces.into()) + text
    }
}
