//! Squares in a row, with arrows between them. Those that go past a neighbour take a lane above the
//! squares, or below them if they go back.

use std::ops::Range;

use ratatui::layout::{Constraint, Rect};
use ratatui::style::Style;

use super::bars::fill;
use super::{large_text, tiles};
use crate::explain::board::{Arrow, Square, SquareKind};
use crate::tui::surface::{Surface, styled, to_u16};
use crate::tui::theme::{ALERT, BOLD, LIT, ON_BLUE, ON_GREEN, ON_RED};

const SMALL_ROWS: u16 = 4;
/// A name above a figure, both in large letters.
const LARGE_ROWS: u16 = 10;
/// For an arrow's head, and a piece of its line.
const LEAST_GAP: u16 = 3;

pub struct BoardPicture<'a> {
    squares: &'a [Square],
    arrows: &'a [Arrow],
    /// For each arrow: 0 if it goes straight to a neighbour, and else how far out it runs, above or below.
    lanes: Vec<i16>,
    width: u16,
    gap: u16,
    is_large: bool,
    names_faces: bool,
    rows_per_lane: u16,
    area: Rect,
}

/// The shortest go nearest to the squares.
fn lanes_of(arrows: &[Arrow]) -> Vec<i16> {
    let reach = |it: &Arrow| it.from.min(it.to)..it.from.max(it.to) + 1;
    let mut lanes = vec![0; arrows.len()];
    let mut order = Vec::from_iter(
        (0..arrows.len()).filter(|it| reach(&arrows[*it]).len() != 2 || is_a_setback(arrows, *it)),
    );
    order.sort_by_key(|it| reach(&arrows[*it]).len());
    for index in order {
        let (own, side) = (
            reach(&arrows[index]),
            if arrows[index].to < arrows[index].from {
                1
            } else {
                -1
            },
        );
        let is_taken = |lane: &i16| {
            let others = arrows
                .iter()
                .zip(&lanes)
                .filter(|it| it.1 == lane)
                .map(|it| reach(it.0));
            others
                .into_iter()
                .any(|it| it.start.max(own.start) + usize::from(side > 0) < it.end.min(own.end))
        };
        lanes[index] = (1..)
            .map(|it| it * side)
            .find(|it| !is_taken(it))
            .unwrap_or(side);
    }
    lanes
}

/// In a wait, every arrow to the left loses ground. In a race, it is the way to the other finish.
fn is_a_setback(arrows: &[Arrow], index: usize) -> bool {
    let has_left_finish = arrows.iter().all(|it| it.from != 0);
    arrows[index].to < arrows[index].from && !has_left_finish
}

impl<'a> BoardPicture<'a> {
    pub fn fitting(
        surface: &Surface,
        squares: &'a [Square],
        arrows: &'a [Arrow],
        area: Rect,
    ) -> Option<Self> {
        let labelled = |names_faces| Self::labelled(surface, squares, arrows, names_faces, area);
        labelled(true).or_else(|| labelled(false))
    }

    fn labelled(
        surface: &Surface,
        squares: &'a [Square],
        arrows: &'a [Arrow],
        names_faces: bool,
        area: Rect,
    ) -> Option<Self> {
        let lanes = lanes_of(arrows);
        let texts = || squares.iter().flat_map(|it| [&it.name, &it.prospect]);
        let letters = texts().map(|it| surface.measure(it)).fold(0, u16::max);
        let straight = arrows.iter().zip(&lanes).filter(|it| *it.1 == 0);
        let least_gap = straight
            .map(|it| surface.measure(&it.0.label(names_faces)))
            .fold(LEAST_GAP, u16::max);
        let count = to_u16(squares.len());
        let all_lanes = (lanes.iter().max()?.max(&0) - lanes.iter().min()?.min(&0)) as u16;

        let sized = |(is_large, width, rows): (bool, u16, u16)| {
            let gap = (area.width.checked_sub(count * width)? / (count - 1))
                .min(least_gap + width / 2 + 2);
            let rows_per_lane =
                (area.height.checked_sub(rows + 2)? / all_lanes.max(1)).min(rows / 4 + 1);
            let size = [
                count * (width + gap) - gap,
                rows + 2 + all_lanes * rows_per_lane,
            ];
            let area = area.centered(Constraint::Length(size[0]), Constraint::Length(size[1]));
            let lanes = lanes.clone();
            (gap >= least_gap && rows_per_lane > 0).then_some(Self {
                squares,
                arrows,
                lanes,
                width,
                gap,
                is_large,
                names_faces,
                rows_per_lane,
                area,
            })
        };
        let can_be_large = texts().all(|it| large_text::can_write(surface, it));
        let large =
            can_be_large.then_some((true, letters * large_text::LETTER.width + 2, LARGE_ROWS));
        let small =
            [letters + 6, letters + 2, letters].map(|width| (false, width.max(4), SMALL_ROWS));
        large.into_iter().chain(small).find_map(sized)
    }

    fn rows(&self) -> Range<u16> {
        let above = -self.lanes.iter().copied().fold(0, i16::min) as u16 * self.rows_per_lane + 1;
        above
            ..above
                + if self.is_large {
                    LARGE_ROWS
                } else {
                    SMALL_ROWS
                }
    }

    fn left_of(&self, square: usize) -> u16 {
        to_u16(square) * (self.width + self.gap)
    }

    fn place(&self, columns: Range<u16>, rows: Range<u16>) -> Rect {
        tiles::rows(tiles::columns(self.area, columns), rows)
    }

    pub fn draw(&self, surface: &mut Surface, token: usize) {
        let mut order = Vec::from_iter(0..self.arrows.len());
        order.sort_by_key(|it| -self.lanes[*it].abs());
        for index in order {
            let style = if is_a_setback(self.arrows, index) {
                ALERT
            } else {
                BOLD
            };
            match self.lanes[index] {
                0 => self.draw_straight(surface, &self.arrows[index]),
                lane => self.draw_in_lane(surface, &self.arrows[index], lane, style),
            }
        }
        for (index, square) in self.squares.iter().enumerate() {
            let style = match square.kind {
                _ if index == token => LIT,
                SquareKind::Won => ON_GREEN,
                SquareKind::Lost => ON_RED,
                SquareKind::Start | SquareKind::UnderWay => ON_BLUE,
            };
            let place = self.place(
                self.left_of(index)..self.left_of(index) + self.width,
                self.rows(),
            );
            fill(surface.buffer, place, ' ', style);
            let height = if self.is_large {
                large_text::LETTER.height
            } else {
                1
            };
            let strips = tiles::down(tiles::rows(place, 1..place.height), height);
            for (text, strip) in [&square.name, &square.prospect].into_iter().zip(strips) {
                match self.is_large {
                    true => large_text::write_centred(surface, styled(text, style), strip),
                    false => surface.write(styled(text, style.bold()).centered(), strip),
                }
            }
            if index == token {
                surface.write(styled("●", style).centered(), tiles::row(place, 0));
            }
        }
    }

    fn draw_straight(&self, surface: &mut Surface, arrow: &Arrow) {
        let (left, rows) = (
            self.left_of(arrow.from.min(arrow.to)) + self.width,
            self.rows(),
        );
        let (gap, middle) = (
            self.place(left..left + self.gap, rows.clone()),
            to_u16(rows.len()) / 2,
        );
        let (row, label_row, head, tip) = match arrow.to > arrow.from {
            true => (middle - 1, middle - 2, self.gap - 1, '▶'),
            false => (middle, middle + 1, 0, '◀'),
        };
        fill(surface.buffer, tiles::row(gap, row), '─', BOLD);
        fill(
            surface.buffer,
            tiles::row(tiles::columns(gap, head..head + 1), row),
            tip,
            BOLD,
        );
        surface.write(
            styled(arrow.label(self.names_faces), BOLD).centered(),
            tiles::row(gap, label_row),
        );
    }

    fn draw_in_lane(&self, surface: &mut Surface, arrow: &Arrow, lane: i16, style: Style) {
        // The further out it runs, the nearer to the far sides of its squares it ends.
        let inset = (2 * lane.unsigned_abs() - 2).min(self.width / 2 - 1);
        let (first, last) = (
            self.left_of(arrow.from.min(arrow.to)),
            self.left_of(arrow.from.max(arrow.to)),
        );
        let (left, right) = match first == last {
            true => (first, first + self.width - 1),
            false => (first + self.width - 2 - inset, last + 1 + inset),
        };
        let (out, rows) = (lane.unsigned_abs() * self.rows_per_lane, self.rows());
        let (row, upright, head_row, [left_corner, right_corner, tip]) = match lane > 0 {
            true => (
                rows.end + out,
                rows.end..rows.end + out,
                rows.end,
                ['╰', '╯', '▲'],
            ),
            false => (
                rows.start - 1 - out,
                rows.start - out..rows.start,
                rows.start - 1,
                ['╭', '╮', '▼'],
            ),
        };
        let line = self.place(left..right + 1, row..row + 1);
        fill(surface.buffer, line, '─', style);
        for (column, corner) in [(left, left_corner), (right, right_corner)] {
            fill(
                surface.buffer,
                self.place(column..column + 1, upright.clone()),
                '│',
                style,
            );
            fill(
                surface.buffer,
                self.place(column..column + 1, row..row + 1),
                corner,
                style,
            );
        }
        let head = if arrow.to > arrow.from { right } else { left };
        fill(
            surface.buffer,
            self.place(head..head + 1, head_row..head_row + 1),
            tip,
            style,
        );

        let width = surface.measure(&arrow.label(self.names_faces));
        let start = (left + right + 1).saturating_sub(width) / 2;
        let row = if width + 2 > line.width {
            row.saturating_sub(1)
        } else {
            row
        };
        surface.write(
            styled(arrow.label(self.names_faces), style),
            self.place(start..start + width, row..row + 1),
        );
    }
}
