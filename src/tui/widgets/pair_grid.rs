//! The grid of all pairs, as large as it fits. One that is too large scrolls both ways.

use std::ops::Range;

use ratatui::layout::{Rect, Size};
use ratatui::style::Style;

use super::brick::Brick;
use super::die::{self, DieFace, DieSize};
use super::scroll::Scroll;
use super::{shade, tiles};
use crate::explain::events::Shade;
use crate::explain::grid::RollGrid;
use crate::explain::sides::GridSide;
use crate::number::saturating_usize;
use crate::tui::figures::Figures;
use crate::tui::keys::{Action, PaneAction};
use crate::tui::surface::{Surface, split_left, split_top, to_u16};
use crate::tui::theme::{INVERSE, ON_BLUE, ON_GREEN};

const TALLEST_CELL: u16 = 5;
/// The width of the headings is judged from so many of them, and the last.
const HEADINGS_MEASURED: u64 = 100;

pub struct GridScroll {
    pub rows: Scroll,
    pub columns: Scroll,
}

impl GridScroll {
    pub fn act(&mut self, action: PaneAction) {
        match action {
            PaneAction::Sideways(columns) => self.columns.act(PaneAction::Move(columns)),
            _ => self.rows.act(action),
        }
    }
}

/// Without colour, only letters can tell two events apart.
pub(super) fn cell_text(surface: &Surface, label: &str, shade: Shade) -> String {
    match shade {
        Shade::Plain => label.to_owned(),
        _ if surface.theme.colour => label.to_owned(),
        _ => shade.letters().to_owned(),
    }
}

/// The texts that are likeliest to be the widest.
fn extreme_labels(grid: &RollGrid, figures: &Figures) -> Vec<String> {
    if !grid.is_of_events() {
        let sums = figures.sums;
        let ends = [
            sums.lowest(),
            sums.moved(sums.highest(), -1),
            sums.highest(),
        ];
        return ends.map(|sum| figures.name.label(sum).to_string()).into();
    }
    // A grid of events has few enough faces for its diagonal to be gone through.
    let last = grid.sides[1].len() - 1;
    let of_row = |row: u64| [0, row.min(last), last].map(|it| grid.cell(&[row, it]));
    (0..grid.sides[0].len())
        .flat_map(of_row)
        .flatten()
        .map(|it| it.label)
        .collect()
}

/// A cell that has the selected sum, or one close to it. A sum crosses one of the grid's two
/// diagonals about as far along as it is among the sums.
fn cell_near_selection(grid: &RollGrid, figures: &Figures) -> [u64; 2] {
    if grid.is_contest() || grid.is_of_events() {
        return [0, 0];
    }
    let (sum, lowest) = (figures.selected.sum, figures.sums.lowest());
    let share = (sum - lowest) as f64 / (figures.sums.highest() - lowest).max(1) as f64;
    let places = |side: usize| {
        [share, 1.0 - share].map(|it| (it * (grid.sides[side].len() - 1) as f64) as u64)
    };
    let crossings = places(0)
        .into_iter()
        .flat_map(|row| places(1).map(|it| [row, it]));
    let distance = |place: &[u64; 2]| grid.sum_at(place).map_or(u64::MAX, |it| it.abs_diff(sum));
    crossings.min_by_key(distance).unwrap_or_default()
}

/// The largest cells at which the whole grid fits, or else the smallest that can be read. The
/// headings take a cell each way, and each cell has a gap before it.
fn cell_size(surface: &Surface, room: Size, grid: &RollGrid, figures: &Figures) -> Size {
    let mut texts = extreme_labels(grid, figures);
    for side in &grid.sides {
        let places = (0..side.len().min(HEADINGS_MEASURED)).chain([side.len() - 1]);
        texts.extend(places.map(|place| side.heading(place)));
    }
    let text_widths = texts.iter().map(|text| surface.measure(text));
    let text_width = text_widths.fold(1, u16::max);

    let share_of = |room: u16, side: &GridSide| (u64::from(room) / (side.len() + 1)) as u16;
    let height = share_of(room.height, &grid.sides[0]).clamp(1, TALLEST_CELL);
    // A character is about twice as tall as it is wide.
    let square_width = (2 * height).max(text_width + 1) + 2;
    let width = share_of(room.width, &grid.sides[1]).clamp(text_width + 1, square_width);
    Size::new(width, height)
}

/// The rows and columns that are in sight.
pub struct GridPicture<'a> {
    grid: &'a RollGrid<'a>,
    cell: Size,
    rows: Range<usize>,
    columns: Range<usize>,
}

impl<'a> GridPicture<'a> {
    /// With no `scroll` yet, it is set so that the selected sum is in sight.
    pub fn fitting(
        surface: &Surface,
        room: Size,
        grid: &'a RollGrid,
        figures: &Figures,
        scroll: &mut Option<GridScroll>,
    ) -> Self {
        let cell = cell_size(surface, room, grid, figures);
        let rows = usize::from(room.height / cell.height).saturating_sub(1);
        let columns = usize::from(room.width / cell.width).saturating_sub(1);

        let scroll = scroll.get_or_insert_with(|| {
            let [row, column] = cell_near_selection(grid, figures);
            GridScroll {
                rows: Scroll::centred_on(saturating_usize(row), rows),
                columns: Scroll::centred_on(saturating_usize(column), columns),
            }
        });
        Self {
            grid,
            cell,
            rows: scroll
                .rows
                .visible(saturating_usize(grid.sides[0].len()), rows),
            columns: scroll
                .columns
                .visible(saturating_usize(grid.sides[1].len()), columns),
        }
    }

    /// With the headings.
    pub fn size(&self) -> Size {
        let width = to_u16(self.columns.len() + 1) * self.cell.width;
        let height = to_u16(self.rows.len() + 1) * self.cell.height;
        Size::new(width, height)
    }

    pub fn is_whole(&self) -> bool {
        let has_every_row = self.rows.len() as u64 == self.grid.sides[0].len();
        has_every_row && self.columns.len() as u64 == self.grid.sides[1].len()
    }

    /// Of the die down the side, and of the one along the top. Compared dice keep their own.
    pub fn colours(&self) -> [Style; 2] {
        if self.grid.is_contest() {
            [ON_BLUE, ON_GREEN]
        } else if self.grid.is_of_events() || !self.grid.dice.names().is_empty() {
            // Their colours would be taken for those of the events.
            [INVERSE, INVERSE]
        } else {
            [die::COLOURS[0], die::COLOURS[1]]
        }
    }

    pub fn draw(&self, surface: &mut Surface, area: Rect) {
        let Size { width, height } = self.cell;
        let [down_colour, across_colour] = self.colours();
        let cells_of =
            |row: Rect| tiles::across(row, width).map(move |cell| tiles::columns(cell, 1..width));

        let [top, body] = split_top(area, height);
        if self.grid.is_of_events() {
            draw_corner(surface, tiles::columns(top, 0..width));
        }
        for (column, place) in self.columns.clone().zip(cells_of(top).skip(1)) {
            self.draw_heading(surface, place, &self.grid.sides[1], column, across_colour);
        }

        for (row, strip) in self.rows.clone().zip(tiles::down(body, height)) {
            let [left, _] = split_left(strip, width - 1);
            self.draw_heading(surface, left, &self.grid.sides[0], row, down_colour);
            for (column, place) in self.columns.clone().zip(cells_of(strip).skip(1)) {
                self.draw_cell(surface, place, row as u64, column as u64);
            }
        }
    }

    fn draw_heading(
        &self,
        surface: &mut Surface,
        area: Rect,
        side: &GridSide,
        place: usize,
        style: Style,
    ) {
        let die = DieFace::new(side.look(place as u64), style);
        let size = die.size(DieSize::Small);
        if side.repeats && area.height > size.height && area.width >= size.width {
            let below_gap = tiles::rows(area, 1..area.height);
            let place = tiles::middle_columns(below_gap, size.width);
            die.draw(surface, place, DieSize::Small);
            return;
        }

        let brick = Brick {
            label: &side.heading(place as u64),
            style: die.style.bold(),
            is_hollow: !surface.theme.colour,
        };
        brick.draw(surface, area);
    }

    fn draw_cell(&self, surface: &mut Surface, area: Rect, row: u64, column: u64) {
        let Some(cell) = self.grid.cell(&[row, column]) else {
            return;
        };
        if let Some(sum) = cell.sum {
            surface.on_click(area, Action::Select(sum));
        }

        let mut text = cell.label;
        if self.grid.is_of_events() {
            text = cell_text(surface, &text, cell.shade);
        }
        shade::draw_cell(surface, area, &text, cell.shade);
    }
}

/// Which die is which, where no colours say so.
fn draw_corner(surface: &mut Surface, area: Rect) {
    let lines = ["2nd→", "1st↓"];
    if area.height >= 2 && surface.measure(lines[0]) <= area.width {
        surface.write_lines(lines.map(Into::into).into(), tiles::last_rows(area, 2));
    }
}
