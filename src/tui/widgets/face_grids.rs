//! One die as its faces, and three dice as a small grid for each face of the third.

use ratatui::layout::{Constraint, Rect, Size};

use super::bars::fill;
use super::brick::Brick;
use super::die::{DieFace, DieSize};
use super::pair_grid::cell_text;
use super::shade::{block_of, draw_cell};
use super::tiles;
use crate::dice::{Device, Shape};
use crate::explain::events::Shade;
use crate::explain::grid::{GridCell, RollGrid};
use crate::explain::sides::GridSide;
use crate::tui::surface::{Surface, split_left, split_top, styled, to_u16};
use crate::tui::theme::{BOLD, FAINT, INVERSE, PLAIN, ground_of};

/// Each with the gap before it, the largest first.
const FACE_SIZES: [Size; 4] = [
    Size::new(12, 6),
    Size::new(8, 4),
    Size::new(5, 2),
    Size::new(4, 1),
];
const CELL_SIZES: [Size; 4] = [
    Size::new(6, 2),
    Size::new(4, 2),
    Size::new(3, 1),
    Size::new(2, 1),
];
const GAP_BETWEEN_GRIDS: u16 = 1;
const RANKS: u16 = 13;
const SUITS: u16 = 4;

/// Some tiles of one size, in rows.
#[derive(Clone, Copy)]
struct Tiling {
    tile: Size,
    across: u16,
    down: u16,
}

impl Tiling {
    /// In as few rows as fit, and evenly.
    fn fitting(count: u64, tile: Size, room: Size) -> Option<Self> {
        let count = u16::try_from(count).ok()?;
        let most_across = Some(room.width / tile.width).filter(|it| *it > 0)?;
        let down = count.div_ceil(most_across);
        let across = count.div_ceil(down);
        (down <= room.height / tile.height).then_some(Self { tile, across, down })
    }

    /// A row for each suit, with tiles as large as fit.
    fn of_a_pack(narrowest: u16, room: Size) -> Option<Self> {
        let width = (room.width / RANKS).min(FACE_SIZES[0].width);
        let tile = Size::new(width, (room.height / SUITS).min(width / 2 + 1));
        (width >= narrowest && tile.height > 0).then_some(Self {
            tile,
            across: RANKS,
            down: SUITS,
        })
    }

    fn size(self) -> Size {
        Size::new(self.across * self.tile.width, self.down * self.tile.height)
    }

    /// In the middle of `area`.
    fn places(self, area: Rect) -> impl Iterator<Item = Rect> {
        let Size { width, height } = self.size();
        let area = area.centered(Constraint::Length(width), Constraint::Length(height));
        tiles::down(area, self.tile.height).flat_map(move |row| tiles::across(row, self.tile.width))
    }
}

pub struct FaceRow<'a> {
    grid: &'a RollGrid<'a>,
    tiling: Tiling,
}

impl<'a> FaceRow<'a> {
    pub fn fitting(surface: &Surface, grid: &'a RollGrid, room: Size) -> Option<Self> {
        let side = &grid.sides[0];
        let headings = (0..side.len()).map(|place| surface.measure(&side.heading(place)));
        let narrowest = headings.fold(0, u16::max) + 1;

        let mut sizes = FACE_SIZES
            .into_iter()
            .map(|it| Size::new(it.width.max(narrowest), it.height));
        let tiling = match side.pool.device {
            Device::Cards if side.len() == RANKS as u64 * SUITS as u64 => {
                Tiling::of_a_pack(narrowest, room)
            }
            _ => sizes.find_map(|tile| Tiling::fitting(side.len(), tile, room)),
        };
        Some(Self {
            grid,
            tiling: tiling?,
        })
    }

    pub fn draw(&self, surface: &mut Surface, area: Rect) {
        let side = &self.grid.sides[0];
        for (index, tile) in (0..side.len()).zip(self.tiling.places(area)) {
            // A pack has a row for each suit.
            let index = match (side.pool.device, u64::from(RANKS), u64::from(SUITS)) {
                (Device::Cards, ranks, suits) if side.len() == ranks * suits => {
                    index % ranks * suits + index / ranks
                }
                _ => index,
            };
            let shade = self.grid.cell(&[index]).map_or(Shade::Plain, |it| it.shade);
            let place = tiles::columns(tile, 1..tile.width);
            // A ball keeps its own colour, and has that of its events under it.
            let mut look = side.look(index);
            let is_a_ball = look.shape == Shape::Round && shade != Shade::RuledOut;
            look.hue.take_if(|_| !is_a_ball);
            let plain = if shade == Shade::RuledOut {
                FAINT
            } else {
                INVERSE
            };
            let die = DieFace::new(look, block_of(shade).unwrap_or(plain));
            let fits = |size: &DieSize| {
                die.size(*size).width <= place.width && die.size(*size).height < place.height
            };
            let is_pictured = side.repeats && surface.theme.colour;
            match DieSize::pictured(surface.theme)
                .find(fits)
                .filter(|_| is_pictured)
            {
                Some(size) => {
                    die.draw(surface, place, size);
                    let Size { width, height } = die.size(size);
                    if let Some(style) = block_of(shade).filter(|_| is_a_ball) {
                        let mark = styled(shade.letters(), style.bold())
                            .centered()
                            .style(style);
                        surface.write(mark, tiles::row(tiles::columns(place, 0..width), height));
                    }
                }
                None if surface.theme.colour
                    && side.pool.device == Device::Cards
                    && shade == Shade::Plain =>
                {
                    let (label, style) = (
                        &side.heading(index),
                        DieFace::new(side.look(index), PLAIN).style,
                    );
                    Brick {
                        label,
                        style,
                        is_hollow: false,
                    }
                    .draw(surface, place);
                }
                None if surface.theme.colour => {
                    draw_cell(surface, place, &side.heading(index), shade);
                }
                None => {
                    let text = format!("{} {}", side.heading(index), shade.letters());
                    draw_cell(surface, place, text.trim_end_matches([' ', '·']), shade);
                }
            }
        }
    }
}

pub struct ThreeDiceGrids<'a> {
    grid: &'a RollGrid<'a>,
    cell: Size,
    tiling: Tiling,
}

impl<'a> ThreeDiceGrids<'a> {
    /// `None` also if the cells are not equally likely, since there is no room for weights.
    pub fn fitting(grid: &'a RollGrid, room: Size) -> Option<Self> {
        let [down, across, third] = &grid.sides[..] else {
            return None;
        };
        let longest = |side: &GridSide| {
            (0..side.len())
                .map(|it| side.heading(it).chars().count())
                .max()
        };
        let longest_face = longest(down).max(longest(across))?;

        let mut sizes = CELL_SIZES
            .into_iter()
            .filter(|it| it.width > to_u16(longest_face));
        let grids = sizes.find_map(|cell| {
            // A column for the faces of the first die; rows for the title and for the second.
            let width = (across.len() as u16 + 1) * cell.width + GAP_BETWEEN_GRIDS;
            let height = down.len() as u16 * cell.height + 2 + u16::from(cell.height > 1);
            let tiling = Tiling::fitting(third.len(), Size::new(width, height), room)?;
            Some(Self { grid, cell, tiling })
        });
        grids.filter(|_| grid.has_equal_cells())
    }

    pub fn width(&self) -> u16 {
        self.tiling.size().width
    }

    pub fn draw(&self, surface: &mut Surface, area: Rect) {
        let [down, across, third] = [0, 1, 2].map(|it| &self.grid.sides[it]);
        let width = self.cell.width;
        let cells_of = |row| tiles::across(row, width).map(|it| tiles::columns(it, 1..width));

        for (index, tile) in (0..third.len()).zip(self.tiling.places(area)) {
            let [head, body] = split_top(tile, 2);
            let [_, over_cells] = split_left(head, width + 1);
            surface.write(
                styled(format!("third die {}", third.heading(index)), BOLD),
                over_cells,
            );
            for (column, place) in (0..across.len()).zip(cells_of(tiles::row(head, 1)).skip(1)) {
                surface.write(styled(across.heading(column), PLAIN).centered(), place);
            }

            for (row, strip) in (0..down.len()).zip(tiles::down(body, self.cell.height)) {
                let mut places = cells_of(strip);
                let left = tiles::last_rows(places.next().unwrap_or_default(), 1);
                surface.write(styled(down.heading(row), PLAIN).right_aligned(), left);

                for (column, place) in (0..across.len()).zip(places) {
                    if let Some(cell) = self.grid.cell(&[row, column, index]) {
                        draw_small_cell(surface, place, cell);
                    }
                }
            }
        }
    }
}

fn draw_small_cell(surface: &mut Surface, area: Rect, GridCell { label, shade, .. }: GridCell) {
    let text = cell_text(surface, &label, shade);
    if surface.measure(&text) <= area.width && area.width > 1 {
        draw_cell(surface, area, &text, shade);
        return;
    }

    let mark = match (block_of(shade), shade) {
        (Some(block), _) if surface.theme.colour => {
            return fill(surface.buffer, area, '▇', ground_of(block));
        }
        (_, Shade::Both) => "+",
        _ => shade.letters(),
    };
    draw_cell(surface, area, mark, shade);
}
