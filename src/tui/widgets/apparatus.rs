//! What is drawn from or spun: a bag with its balls, and a spinner's wheel.

use std::f64::consts::TAU;
use std::iter::repeat_n;

use num_traits::ToPrimitive;
use ratatui::layout::{Constraint, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Borders};

use super::die::{DieFace, DieSize};
use super::paint::{paint_disc, turn_at};
use super::tiles;
use crate::dice::{Device, Dice, Pool};
use crate::number::ratio_to_f64;
use crate::text::{grouped, joined};
use crate::tui::figures::Figures;
use crate::tui::surface::{Surface, split_left, split_top, styled, to_u16};
use crate::tui::theme::{BOLD, FAINT, INVERSE, PLAIN};

const MOST_FACES: u64 = 60;
const MOST_BALLS: u64 = 500;
/// Of the pane.
const SMALLEST: Size = Size::new(60, 8);
const GAP: u16 = 3;
/// How far out from the wheel's middle its labels stand.
const LABELS_AT: f64 = 0.62;

pub struct Apparatus<'a> {
    pool: &'a Pool,
    /// The faces of the latest roll.
    pub drawn: Vec<i64>,
    /// The turns that a wheel has yet to make.
    pub turns_to_go: f64,
}

impl<'a> Apparatus<'a> {
    /// `None` unless the dice are one bag or one kind of spinner.
    pub fn of(dice: &'a Dice) -> Option<Self> {
        let [(_, pool)] = dice.pools() else {
            return None;
        };
        let has_picture = matches!(pool.device, Device::Bag | Device::Spinner);
        (has_picture && pool.faces.die().face_count() <= MOST_FACES).then_some(Self {
            pool,
            drawn: Vec::new(),
            turns_to_go: 0.0,
        })
    }

    /// For a chart of these dice alone. Returns the room that is left for it.
    pub fn beside_chart(surface: &mut Surface, area: Rect, figures: &Figures) -> Rect {
        let apparatus = Apparatus::of(figures.dice()).filter(|_| figures.rival.is_none());
        apparatus.map_or(area, |it| it.draw_beside(surface, area))
    }

    /// At the left, if there is room. Returns the rest of the area.
    pub fn draw_beside(&self, surface: &mut Surface, area: Rect) -> Rect {
        if area.width < SMALLEST.width || area.height < SMALLEST.height {
            return area;
        }
        let width = (area.width / 3).min(2 * area.height);
        let [own, rest] = split_left(area, width + GAP);
        let own = tiles::columns(own, 0..width);
        match self.pool.device {
            Device::Bag => self.draw_bag(surface, own),
            _ => self.draw_wheel(surface, own),
        }
        rest
    }

    fn face(&self, face: i64) -> DieFace {
        DieFace::new(self.pool.look_of(face), INVERSE)
    }

    /// Each face, how many things have it, and how many of those are out of the bag.
    fn contents(&self) -> Vec<(i64, u64, u64)> {
        let out = |face| {
            self.drawn
                .iter()
                .filter(|it| **it == face && self.pool.stays_out)
                .count() as u64
        };
        let die = self.pool.faces.die();
        let each = die
            .faces()
            .map(|(face, things)| (face, things.to_u64().unwrap_or(0)));
        each.map(|(face, things)| (face, things, out(face).min(things)))
            .collect()
    }

    fn draw_bag(&self, surface: &mut Surface, area: Rect) {
        let contents = self.contents();
        let in_words = |(face, things, out): &(i64, u64, u64)| {
            format!("{} {}", grouped(things - out), self.pool.label_of(*face))
        };
        let caption = match self.pool.has_names() && contents.len() <= 4 {
            true => joined(contents.iter().map(in_words), ", "),
            false => grouped(contents.iter().map(|it| it.1 - it.2).sum::<u64>()),
        };
        let is_opened = contents.iter().any(|it| it.2 > 0);
        let caption = format!(
            "{caption} {}",
            if is_opened { "left" } else { "in the bag" }
        );
        let caption = surface.wrap(&caption, BOLD, area.width);
        let [bag, below] = split_top(area, area.height.saturating_sub(to_u16(caption.len())));
        surface.write_lines(caption.into_iter().map(Line::centered).collect(), below);

        let room = Size::new(bag.width.saturating_sub(3), bag.height.saturating_sub(1));
        let widest = |size| {
            contents
                .iter()
                .map(|it| self.face(it.0).size(size))
                .max_by_key(|it| it.width)
        };
        let fitting = |size: DieSize| {
            let ball = widest(size)?;
            let pitch = Size::new(ball.width + 1, ball.height + u16::from(ball.height > 3));
            let across = Some(room.width / pitch.width).filter(|it| *it > 0)?;
            let rows =
                to_u16(self.pool.size().min(MOST_BALLS + 1).div_ceil(across.into()) as usize);
            (self.pool.size() <= MOST_BALLS && rows * pitch.height <= room.height)
                .then_some((size, pitch, across, rows))
        };
        let sides = Block::new()
            .borders(Borders::ALL - Borders::TOP)
            .border_type(BorderType::Rounded);
        let Some((size, pitch, across, rows)) = DieSize::pictured(surface.theme)
            .chain([DieSize::Tiny])
            .find_map(fitting)
        else {
            let line = |it: &(i64, u64, u64)| {
                self.face(it.0).as_span() + Span::raw(format!(" × {}", grouped(it.1 - it.2)))
            };
            let lines = Vec::from_iter(contents.iter().map(line).map(Line::centered));
            let inside = sides
                .inner(bag)
                .centered_vertically(Constraint::Length(to_u16(lines.len())));
            surface.render(sides, bag);
            surface.write_lines(lines, inside);
            return;
        };

        let bag = tiles::middle_columns(
            tiles::last_rows(bag, rows * pitch.height + 2),
            across * pitch.width + 3,
        );
        let inside = tiles::columns(sides.inner(bag), 1..bag.width);
        surface.render(sides, bag);
        // They lie from the bottom up, and one that is drawn leaves its place empty.
        let strips = Vec::from_iter(tiles::down(
            tiles::last_rows(inside, rows * pitch.height),
            pitch.height,
        ));
        let places = strips
            .into_iter()
            .rev()
            .flat_map(|it| tiles::across(it, pitch.width).take(across.into()));
        let balls = contents.iter().flat_map(|&(face, things, out)| {
            repeat_n(Some(face), (things - out) as usize).chain(repeat_n(None, out as usize))
        });
        for (ball, place) in balls.zip(places) {
            match ball {
                Some(face) => self.face(face).draw(surface, place, size),
                None => surface.write(
                    styled("○", FAINT).centered(),
                    tiles::middle_row(tiles::columns(place, 0..pitch.width - 1)),
                ),
            }
        }
    }

    /// Each face with the share of a turn at which its part begins, and at which it ends.
    fn parts(&self) -> Vec<(i64, f64, f64)> {
        let die = self.pool.faces.die();
        let mut end = 0.0;
        let part = |(face, weight)| {
            let start = end;
            end += ratio_to_f64(weight, &die.total());
            (face, start, end)
        };
        die.faces().map(part).collect()
    }

    fn draw_wheel(&self, surface: &mut Surface, area: Rect) {
        let height = (area.width / 2).min(area.height - 1);
        let area = area.centered(
            Constraint::Length(2 * height),
            Constraint::Length(height + 1),
        );
        let [above, wheel] = split_top(area, 1);
        surface.write(styled("▼", BOLD).centered(), above);

        let parts = self.parts();
        let landed = parts
            .iter()
            .find(|it| Some(&it.0) == self.drawn.last())
            .unwrap_or(&parts[0]);
        let under_pointer = landed.1.midpoint(landed.2) + self.turns_to_go;
        let styles = Vec::from_iter(parts.iter().map(|it| self.face(it.0).style));
        let index_at = |turn: f64| {
            parts
                .partition_point(|it| it.2 <= (turn + under_pointer).rem_euclid(1.0))
                .min(parts.len() - 1)
        };

        if surface.theme.marks_by_shape() {
            // With no colours, each part is filled with a mark of its own.
            for position in wheel.positions() {
                let (x, y) = (
                    f64::from(position.x - wheel.x),
                    f64::from(position.y - wheel.y),
                );
                if let Some(index) = turn_at(wheel, x + 0.5, y + 0.5).map(index_at) {
                    let marks = if index + 1 == parts.len() && index % 2 == 0 {
                        ['+'; 2]
                    } else {
                        ['#', '.']
                    };
                    surface.buffer[position].set_char(marks[index % 2]);
                }
            }
        } else {
            paint_disc(surface, wheel, |turn| styles[index_at(turn)].bg);
        }
        for (&(face, start, end), style) in parts.iter().zip(styles) {
            let style = if surface.theme.marks_by_shape() {
                PLAIN
            } else {
                style
            };
            self.label_part(
                surface,
                wheel,
                face,
                [start, end].map(|it| it - under_pointer),
                style,
            );
        }
    }

    /// In full where the part is wide enough, in brief, or not at all.
    fn label_part(
        &self,
        surface: &mut Surface,
        wheel: Rect,
        face: i64,
        [start, end]: [f64; 2],
        style: Style,
    ) {
        let (radius, angle) = (f64::from(wheel.width) / 2.0, TAU * start.midpoint(end));
        let room = (LABELS_AT * radius * TAU * (end - start) / 1.5).min(0.7 * radius);
        let labels = [self.pool.label_of(face), self.pool.look_of(face).label];
        let Some(label) = labels
            .into_iter()
            .find(|it| f64::from(surface.measure(it)) <= room)
        else {
            return;
        };
        let width = surface.measure(&label);
        let left =
            (radius * (1.0 + LABELS_AT * angle.sin()) - f64::from(width) / 2.0).round() as u16;
        let row = (radius / 2.0 * (1.0 - LABELS_AT * angle.cos())) as u16;
        surface.write(
            styled(label, style.bold()),
            tiles::row(tiles::columns(wheel, left..left + width), row),
        );
    }
}
