//! The grid of all pairs, as large as it fits. One that is too large scrolls both ways.

use std::ops::Range;

use ratatui::layout::{Constraint, Layout, Rect, Size};
use ratatui::widgets::Block;

use super::die::{self, DieFace};
use super::scroll::Scroll;
use super::{rules, tiles};
use crate::explain::pairs::GridSide;
use crate::number::digits::abbreviated;
use crate::tui::figures::{Figures, PairGrid};
use crate::tui::keys::Action;
use crate::tui::surface::{Surface, split_left, styled, to_u16};
use crate::tui::theme::{ACCENT, INVERSE, LIT};

const TALLEST_CELL: u16 = 4;
/// The width of the headings is judged from so many of them, and the last.
const HEADINGS_MEASURED: u64 = 100;
const MOST_DIGITS_IN_A_WEIGHT: usize = 6;

pub struct GridScroll {
    pub rows: Scroll,
    pub columns: Scroll,
}

/// How the cells are drawn.
struct CellShape {
    size: Size,
    /// Of the widest number in any cell or heading.
    text_width: u16,
}

fn heading(side: &GridSide, place: u64) -> String {
    let face = side.face(place);
    match face.weight {
        Some(weight) => format!(
            "{}:{}",
            face.face,
            abbreviated(weight, MOST_DIGITS_IN_A_WEIGHT)
        ),
        None => face.face.to_string(),
    }
}

fn is_ordinary_die(side: &GridSide) -> bool {
    let is_ordinary_face = |place| {
        let face = side.face(place);
        face.face == place as i64 + 1 && face.weight.is_none()
    };
    side.len() == 6 && (0..6).all(is_ordinary_face)
}

impl CellShape {
    /// The largest cells at which the whole grid fits, or else the smallest that can be read.
    fn fitting(surface: &Surface, room: Size, grid: &PairGrid, figures: &Figures) -> Self {
        let mut texts = vec![
            figures.sums.lowest().to_string(),
            figures.sums.highest().to_string(),
        ];
        for side in [&grid.down, &grid.across] {
            let places = (0..side.len().min(HEADINGS_MEASURED)).chain([side.len() - 1]);
            texts.extend(places.map(|place| heading(side, place)));
        }
        let text_width = texts
            .iter()
            .map(|text| surface.measure(text))
            .fold(1, u16::max);

        let share_of = |room: u16, side: &GridSide| (u64::from(room) / (side.len() + 1)) as u16;
        let height = share_of(room.height, &grid.down).clamp(1, TALLEST_CELL);
        // A character is about twice as tall as it is wide.
        let square_width = (2 * height).max(text_width) + 2;
        let width = share_of(room.width, &grid.across).clamp(text_width + 1, square_width);
        Self {
            size: Size::new(width, height),
            text_width,
        }
    }

    /// A number as it stands in its cell: in the middle, with its units under those above.
    fn padded(&self, surface: &Surface, text: &str) -> String {
        surface.pad_left(text, (self.size.width + self.text_width).div_ceil(2))
    }
}

/// The rows and columns that are in sight.
pub struct GridPicture<'a> {
    grid: &'a PairGrid<'a>,
    shape: CellShape,
    rows: Range<usize>,
    columns: Range<usize>,
}

impl<'a> GridPicture<'a> {
    /// With no `scroll` yet, it is set so that the selected sum is in sight.
    pub fn fitting(
        surface: &Surface,
        space: Size,
        grid: &'a PairGrid,
        figures: &Figures,
        scroll: &mut Option<GridScroll>,
    ) -> Self {
        // Each way, a rule takes one character and the headings one cell.
        let room = Size::new(
            space.width.saturating_sub(1),
            space.height.saturating_sub(1),
        );
        let shape = CellShape::fitting(surface, room, grid, figures);
        let rows = usize::from(room.height / shape.size.height).saturating_sub(1);
        let columns = usize::from(room.width / shape.size.width).saturating_sub(1);

        let scroll = scroll.get_or_insert_with(|| {
            let near = grid.cell_near(figures.selected.sum);
            GridScroll {
                rows: Scroll::centred_on(near.row as usize, rows),
                columns: Scroll::centred_on(near.column as usize, columns),
            }
        });
        Self {
            grid,
            shape,
            rows: scroll.rows.visible(grid.down.len() as usize, rows),
            columns: scroll.columns.visible(grid.across.len() as usize, columns),
        }
    }

    /// With the headings and the rules.
    pub fn size(&self) -> Size {
        let width = to_u16(self.columns.len() + 1) * self.shape.size.width + 1;
        let height = to_u16(self.rows.len() + 1) * self.shape.size.height + 1;
        Size::new(width, height)
    }

    pub fn is_whole(&self) -> bool {
        let has_every_row = self.rows.len() as u64 == self.grid.down.len();
        has_every_row && self.columns.len() as u64 == self.grid.across.len()
    }

    pub fn draw(&self, surface: &mut Surface, area: Rect) {
        let Size { width, height } = self.shape.size;
        let heading_rule_and_body = |size| {
            [
                Constraint::Length(size),
                Constraint::Length(1),
                Constraint::Fill(1),
            ]
        };
        let [top, rule_across, body_rows] =
            Layout::vertical(heading_rule_and_body(height)).areas(area);
        let [left, rule_down, body_columns] =
            Layout::horizontal(heading_rule_and_body(width)).areas(area);
        surface.render(rules::horizontal(), rule_across);
        surface.render(rules::vertical(), rule_down);

        // A heading of two rows keeps to the rule under it.
        let top = if height == 2 { tiles::row(top, 1) } else { top };
        for (column, strip) in self.columns.clone().zip(tiles::across(body_columns, width)) {
            self.draw_heading(
                surface,
                tiles::crossing(strip, top),
                &self.grid.across,
                column,
            );
        }

        for (row, row_strip) in self.rows.clone().zip(tiles::down(body_rows, height)) {
            self.draw_heading(
                surface,
                tiles::crossing(left, row_strip),
                &self.grid.down,
                row,
            );
            let places = tiles::across(tiles::crossing(body_columns, row_strip), width);
            for (column, cell) in self.columns.clone().zip(places) {
                self.draw_cell(surface, cell, row as u64, column as u64);
            }
        }
    }

    fn draw_heading(&self, surface: &mut Surface, area: Rect, side: &GridSide, place: usize) {
        let size = self.shape.size;
        let has_room_for_pips = size.height > die::SIZE.height && size.width > die::SIZE.width;
        if has_room_for_pips
            && is_ordinary_die(&self.grid.down)
            && is_ordinary_die(&self.grid.across)
        {
            let [_, place_of_die] = split_left(area, (size.width - die::SIZE.width) / 2);
            let face = DieFace {
                face: side.face(place as u64).face,
                has_pips: true,
                style: INVERSE,
            };
            surface.render(face, place_of_die);
        } else {
            let text = self.shape.padded(surface, &heading(side, place as u64));
            surface.write(styled(text, ACCENT), tiles::middle_row(area));
        }
    }

    fn draw_cell(&self, surface: &mut Surface, area: Rect, row: u64, column: u64) {
        let cell = self.grid.cell(row, column);
        let text = self.shape.padded(surface, &cell.figure.to_string());
        surface.write(text, tiles::middle_row(area));
        if let Some(sum) = cell.sum {
            surface.on_click(area, Action::Select(sum));
        }
        if !cell.is_lit {
            return;
        }

        // An even number of rows has no middle, so the light leaves out a row and a column.
        let inset = 1 - area.height % 2;
        let light = tiles::rows(
            tiles::columns(area, inset..area.width),
            0..area.height - inset,
        );
        surface.render(Block::new().style(LIT), light);
        if surface.theme.marks_by_shape() && light.width >= self.shape.text_width + 2 {
            surface.write("•", tiles::middle_row(light));
        }
    }
}
