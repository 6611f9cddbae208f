//! What stands with each picture: which event is which, and what the picture shows.

use ratatui::layout::{Flex, Layout, Rect, Size};
use ratatui::text::{Line, Span};

use crate::dice::{Event, Link};
use crate::explain::events::{CountedEvents, MaskedEvents, Shade, brief};
use crate::text::shortened;
use crate::tui::figures::Figures;
use crate::tui::surface::{Surface, split_top, to_u16};
use crate::tui::theme::{BOLD, PLAIN};
use crate::tui::widgets::large_text::LETTER;
use crate::tui::widgets::shade::{chip, style_of};
use crate::tui::widgets::{large_text, tiles};

const NARROWEST: u16 = 30;
const WIDEST: u16 = 46;
const GAP: u16 = 3;
const CHIP_WIDTH: u16 = " A  ".len() as u16;
const FEWEST_ROWS_FOR_LARGE: u16 = 24;
const FEWEST_ROWS_FOR_A_HEADLINE: u16 = 33;
/// For the sentences and the answer, under the events in large letters.
const ROWS_UNDER_THE_KEY: u16 = 16;
/// More would crowd out the picture.
const LONGEST_EVENT: usize = 160;

pub struct EventWords<'a> {
    events: &'a MaskedEvents<'a>,
    /// The first is the point of the picture.
    sentences: Vec<String>,
    note: Option<String>,
}

impl<'a> EventWords<'a> {
    pub fn new(events: &'a MaskedEvents<'a>, figures: &Figures) -> Self {
        Self::saying(events, figures, |counted| {
            [Some(counted.finding()), counted.remark()]
                .into_iter()
                .flatten()
                .collect()
        })
    }

    pub fn saying(
        events: &'a MaskedEvents<'a>,
        figures: &Figures,
        sentences: impl FnOnce(&CountedEvents) -> Vec<String>,
    ) -> Self {
        let mut sentences = events.counted.as_deref().map_or(Vec::new(), sentences);

        // A lesson has its own words for all but the main point.
        if figures.context.is_picture_only {
            sentences.truncate(1);
        } else if figures.asked_events().is_none() {
            sentences.push("Press / to ask about any event, such as at least one 6.".into());
        }
        Self {
            events,
            sentences,
            note: None,
        }
    }

    /// For a picture that has its own sentence, hidden or not.
    pub fn with_point(events: &'a MaskedEvents<'a>, point: String) -> Self {
        Self {
            events,
            sentences: vec![point],
            note: None,
        }
    }

    /// For what a reader must know to read the picture rightly, hidden or not.
    pub fn note(&mut self, note: &str) {
        self.note = Some(note.to_owned());
    }

    /// The room for a picture, if the words stand beside it.
    pub fn room_beside(area: Rect) -> Size {
        let words = if area.height < FEWEST_ROWS_FOR_LARGE {
            NARROWEST
        } else {
            WIDEST
        };
        Size::new(area.width.saturating_sub(words + GAP), area.height)
    }

    /// Returns the area for a picture of that width, which must be within [`Self::room_beside`].
    pub fn draw_beside(&self, surface: &mut Surface, area: Rect, picture_width: u16) -> Rect {
        let width = area.width.saturating_sub(picture_width + GAP).min(WIDEST);
        let [picture, column] = Layout::horizontal([picture_width, width])
            .spacing(GAP)
            .flex(Flex::Center)
            .areas(area);

        let is_large = area.height >= FEWEST_ROWS_FOR_LARGE;
        let (column, mut lines) = match is_large {
            true => (self.draw_large_key(surface, column), Vec::new()),
            false => (column, self.key(surface, width)),
        };
        if let Some(note) = &self.note {
            lines.extend(surface.wrap(note, PLAIN, width));
        }
        for (index, sentence) in self.sentences.iter().enumerate() {
            let style = if index == 0 { BOLD } else { PLAIN };
            let parts = sentence.lines().zip([style, BOLD]);
            let paragraph: Vec<Line> = parts
                .flat_map(|(text, style)| surface.wrap(text, style, width))
                .collect();
            if index == 0 || lines.len() + paragraph.len() < column.height.into() {
                lines.push(Line::default());
                lines.extend(paragraph);
            }
        }

        let [text, below] = split_top(column, to_u16(lines.len()) + 1);
        surface.write_sentences(lines, text);
        if is_large {
            self.draw_large_answer(surface, below);
        }
        picture
    }

    /// For a picture that needs the whole width. Returns its area, which has at least `least_rows`
    /// if only the key is left.
    pub fn draw_around(&self, surface: &mut Surface, area: Rect, least_rows: u16) -> Rect {
        let has_headline = area.height >= FEWEST_ROWS_FOR_A_HEADLINE.max(3 * least_rows)
            && self.draw_headline(surface, area);
        let [_, area] = split_top(area, if has_headline { LETTER.height + 1 } else { 0 });
        let in_one_piece = self.key(surface, u16::MAX);
        let fits = |line: &Line| surface.measure_line(line) <= area.width;
        let key = if in_one_piece.iter().all(fits) {
            surface.flow(in_one_piece, area.width)
        } else {
            self.key(surface, area.width)
        };
        let [key_rows, rest] = split_top(area, to_u16(key.len()).min(area.height / 3));
        surface.write_sentences(key, key_rows);

        let [_, rest] = split_top(rest, (rest.height > least_rows + 2).into());

        // The row is kept even while there is nothing to say, so that the picture stands still.
        let point = self.sentences.first().map_or("", String::as_str);
        let lines = surface.wrap(point, BOLD, area.width);
        let rows = to_u16(lines.len()).max(1) + 1;
        if rest.height < least_rows + rows {
            return rest;
        }
        let [picture, below] = split_top(rest, rest.height - rows);
        surface.write_lines(lines, tiles::rows(below, 1..rows));
        picture
    }

    /// Each event, with its letter and its reading.
    fn each(&self) -> Vec<(&Event, &'static str, Shade, String)> {
        let MaskedEvents { dice, events, .. } = self.events;
        let mut a = events.a.in_words(dice);
        if let Some(condition) = dice.condition() {
            a += &format!(", given that {}", condition.in_words(dice));
        }
        let given = match events.link {
            Link::Given => "given: ",
            _ => "",
        };
        let b = events.b.iter();
        let b = b.map(|it| (it, "B", Shade::B, format!("{given}{}", it.in_words(dice))));
        [(&events.a, "A", Shade::A, a)]
            .into_iter()
            .chain(b)
            .collect()
    }

    fn key_to_both(&self) -> Option<Line<'static>> {
        let can_be_both = matches!(self.events.link(), Link::And | Link::Or | Link::Versus);
        can_be_both.then(|| chip("both", Shade::Both).into())
    }

    /// Each event in words, behind its colour.
    fn key(&self, surface: &Surface, width: u16) -> Vec<Line<'static>> {
        let each = self.each().into_iter();
        each.flat_map(|(_, letter, shade, words)| named(surface, width, letter, shade, &words))
            .chain(self.key_to_both())
            .collect()
    }

    /// The same, with each event's short form in large letters. Returns the rest of the area.
    fn draw_large_key(&self, surface: &mut Surface, mut area: Rect) -> Rect {
        let each = self.each();
        let rows_each = area.height.saturating_sub(ROWS_UNDER_THE_KEY) / to_u16(each.len());
        for (event, letter, shade, words) in each {
            let lines = named(surface, area.width, letter, shade, &words);
            let rest = surface.write_lines(lines, area);
            let room = tiles::rows(rest, 0..rows_each);
            let left =
                large_text::write_wrapped(surface, &event.to_string(), style_of(shade), room);
            area = tiles::rows(rest, room.height - left.height + 1..rest.height);
        }
        surface.write_lines(Vec::from_iter(self.key_to_both()), area)
    }

    /// The question and its answer on one line of large letters, if they fit.
    fn draw_headline(&self, surface: &mut Surface, area: Rect) -> bool {
        let mut line = Line::default();
        for (event, _, shade, _) in self.each() {
            if shade == Shade::B {
                line.push_span(self.events.link().in_letters().replace(['A', 'B'], ""));
            }
            line.push_span(Span::styled(event.to_string(), style_of(shade)));
        }
        // Room is kept for the answer, so that the picture stands still when it comes.
        let fits = large_text::fits(surface, &format!("{line}: 00/000"), area.as_size());
        let counted = self.events.counted.as_ref();
        let answer = counted.filter(|_| self.events.link() != Link::Versus);
        let answer = answer.map(|it| format!(": {}", brief(&it.answer())));
        let has_room =
            |it: &String| large_text::fits(surface, &format!("{line}{it}"), area.as_size());
        line.extend(answer.filter(has_room).map(Span::raw));
        if fits {
            large_text::write(surface, vec![line], area);
        }
        fits
    }

    fn draw_large_answer(&self, surface: &mut Surface, area: Rect) {
        let Some(counted) = &self.events.counted else {
            return;
        };
        // The pictures of one event have its percentage in large letters already.
        if !self.events.has_b() && !counted.shows_counts() {
            return;
        }

        let [caption_row, below] = split_top(area, 1);
        if large_text::write_wrapped(surface, &brief(&counted.answer()), PLAIN, below) != below {
            let caption = format!("the chance of {}", counted.events.link.in_letters());
            surface.write(caption, caption_row);
        }
    }
}

fn named(
    surface: &Surface,
    width: u16,
    name: &str,
    shade: Shade,
    text: &str,
) -> Vec<Line<'static>> {
    let text = shortened(text, LONGEST_EVENT);
    let wrapped = surface.wrap(&text, BOLD, width.saturating_sub(CHIP_WIDTH));

    let mut lines = Vec::new();
    for words in wrapped {
        let start = if lines.is_empty() {
            chip(name, shade)
        } else {
            Span::raw("   ")
        };
        let mut line = start + Span::raw(" ");
        line.extend(words);
        lines.push(line);
    }
    lines
}
