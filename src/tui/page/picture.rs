//! A finished frame as the browser shows it: rows of real text, over shapes.

use std::collections::BTreeMap;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Position;
use ratatui::style::{Color, Modifier};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::shapes::{HEIGHT, ShapeLayer, UNDERLINE, WIDTH, rectangle, shapes};

#[derive(Serialize)]
pub struct PagePicture {
    /// That of the SVG.
    view_box: String,
    rows: Vec<Vec<TextRun>>,
    /// Each with its layer and its colour.
    paths: Vec<(ShapeLayer, String, String)>,
}

#[derive(Serialize)]
struct TextRun {
    text: String,
    columns: usize,
    /// `None` for glyphs that are drawn as shapes, and are there only to be copied.
    ink: Option<String>,
    is_bold: bool,
}

#[derive(Default)]
struct Paths(BTreeMap<(ShapeLayer, String), String>);

impl PagePicture {
    pub fn of(buffer: &Buffer) -> Self {
        let mut paths = Paths::default();
        let mut rows = Vec::new();
        for row in buffer.area.rows() {
            let mut runs: Vec<TextRun> = Vec::new();
            let mut places = row.positions();
            while let Some(place) = places.next() {
                let run = paths.draw(&buffer[place], place);
                // A wide letter covers the next cell.
                places.by_ref().take(run.columns - 1).for_each(drop);
                match runs.last_mut() {
                    Some(last) if last.goes_on_with(&run) => {
                        last.text += &run.text;
                        last.columns += run.columns;
                    }
                    _ => runs.push(run),
                }
            }
            rows.push(runs);
        }

        let size = buffer.area.as_size();
        Self {
            view_box: format!(
                "0 0 {} {}",
                f32::from(size.width) * WIDTH,
                f32::from(size.height) * HEIGHT
            ),
            rows,
            paths: paths
                .0
                .into_iter()
                .map(|((layer, colour), path)| (layer, colour, path))
                .collect(),
        }
    }
}

impl TextRun {
    /// A sign that the font lacks comes in another width, so each has a box of its own.
    fn goes_on_with(&self, next: &Self) -> bool {
        let keeps_step = self.ink.is_none() || self.text.is_ascii() && next.text.is_ascii();
        keeps_step && self.ink == next.ink && self.is_bold == next.is_bold
    }
}

impl Paths {
    /// Adds the shapes of a cell, and returns its text.
    fn draw(&mut self, cell: &Cell, place: Position) -> TextRun {
        let [mut ink, mut ground] = [css(cell.fg, "ink"), css(cell.bg, "paper")];
        let is_reversed = cell.modifier.contains(Modifier::REVERSED);
        if is_reversed {
            (ink, ground) = (ground, ink);
        }
        let columns = cell.symbol().width().max(1);
        if is_reversed || cell.bg != Color::Reset {
            let path = rectangle(0.0, 0.0, WIDTH * columns as f32, HEIGHT);
            self.add(ShapeLayer::Ground, &ground, place, &path);
        }
        if cell.modifier.contains(Modifier::UNDERLINED) {
            self.add(ShapeLayer::Line, &ink, place, UNDERLINE);
        }

        let drawn = shapes(cell.symbol().chars().next().unwrap_or(' '));
        for (layer, path) in &drawn {
            self.add(*layer, &ink, place, path);
        }
        TextRun {
            text: cell.symbol().into(),
            columns,
            ink: drawn.is_empty().then_some(ink),
            is_bold: cell.modifier.contains(Modifier::BOLD),
        }
    }

    fn add(&mut self, layer: ShapeLayer, colour: &str, place: Position, path: &str) {
        let (left, top) = (f32::from(place.x) * WIDTH, f32::from(place.y) * HEIGHT);
        *self.0.entry((layer, colour.into())).or_default() += &format!("M{left} {top}{path}");
    }
}

/// The style sheet has a variable for each colour of the theme.
fn css(colour: Color, default: &str) -> String {
    match colour {
        Color::Reset => format!("var(--{default})"),
        _ => format!("var(--{colour})"),
    }
}
