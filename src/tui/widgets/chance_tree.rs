//! A tree of chances, from its root on the left to its products on the right.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::bars::fill;
use super::shade::{block_of, chip, style_of};
use super::{large_text, tiles};
use crate::explain::events::Shade;
use crate::explain::tree::{Branch, Fork, forks_of, tips_of};
use crate::tui::surface::{Surface, styled, to_u16};
use crate::tui::theme::{BOLD, FAINT, PLAIN, SELECTED, block_in};

const GAP: u16 = 2;
/// A name stands on its colour, with a space on each side.
const PADDING: u16 = 2;
const LONGEST_SMALL_BRANCH: u16 = 18;
const FEWEST_ROWS_FOR_LARGE: u16 = 24;
/// From one tip to the next, with large letters above it.
const LEAST_LARGE_PITCH: u16 = 5;
const LONGEST_PITCH: u16 = 10;

pub struct ChanceTree<'a> {
    forks: Vec<Fork<'a>>,
    area: Rect,
    is_large: bool,
    has_large_products: bool,
    has_large_names: bool,
    branch_width: u16,
    /// For each level.
    name_widths: Vec<u16>,
    /// The row of the first tip, and the rows from each to the next.
    top: u16,
    pitch: u16,
}

/// The widest of each thing that is written on a tree.
struct Widths {
    chance: u16,
    names: Vec<u16>,
    product: u16,
}

impl Widths {
    fn of(surface: &Surface, forks: &[Fork]) -> Self {
        let mut widths = Self {
            chance: 1,
            names: Vec::new(),
            product: 0,
        };
        for fork in forks {
            let level = usize::from(fork.level);
            widths.names.resize(widths.names.len().max(level + 1), 0);
            for (_, branch) in &fork.branches {
                widths.chance = widths.chance.max(surface.measure(&branch.chance));
                widths.product = widths.product.max(surface.measure(&branch.product));
                widths.names[level] =
                    widths.names[level].max(surface.measure(&branch.name) + PADDING);
            }
        }
        widths
    }

    fn with_large_names(&self) -> Self {
        let large = |name: &u16| (name - PADDING) * large_text::LETTER.width + PADDING;
        let names = self.names.iter().map(large).collect();
        Self { names, ..*self }
    }

    /// With a line on each side of its chance, after the fork.
    fn shortest_branch(&self) -> u16 {
        self.chance + 3
    }

    /// Of the whole tree, where a letter of a product takes so many columns.
    fn whole(&self, branch: u16, letter: u16) -> u16 {
        let levels: u16 = self.names.iter().map(|name| branch + name).sum();
        levels + GAP + PADDING + self.product * letter
    }
}

impl<'a> ChanceTree<'a> {
    pub fn least_width(surface: &Surface, branches: &[Branch]) -> u16 {
        let widths = Widths::of(surface, &forks_of(branches));
        widths.whole(widths.shortest_branch(), 1)
    }

    pub fn fitting(surface: &Surface, branches: &'a [Branch], area: Rect) -> Self {
        let forks = forks_of(branches);
        let mut widths = Widths::of(surface, &forks);
        let gaps = to_u16(tips_of(branches)).saturating_sub(1).max(1);

        let large_branch = (widths.chance + 1) * large_text::LETTER.width;
        let is_large = surface.theme.has_graphics()
            && area.height >= FEWEST_ROWS_FOR_LARGE.max((gaps + 1) * LEAST_LARGE_PITCH + 2)
            && widths.whole(large_branch, 1) <= area.width;

        let enlarged = widths.with_large_names();
        let mut names = forks
            .iter()
            .flat_map(|it| &it.branches)
            .map(|it| &it.1.name);
        let has_large_names = is_large
            && names.all(|it| large_text::can_write(surface, it))
            && enlarged.whole(large_branch.max(LONGEST_SMALL_BRANCH), 3) <= area.width;
        if has_large_names {
            widths = enlarged;
        }

        let levels = to_u16(widths.names.len()).max(1);
        let spare = area.width.saturating_sub(widths.whole(0, 1)) / levels;
        let (branch_width, above, below) = if is_large {
            (
                large_branch.max(LONGEST_SMALL_BRANCH.min(spare)),
                large_text::LETTER.height,
                2,
            )
        } else {
            let above = u16::from(area.height > 2 * gaps + 1);
            (
                spare
                    .min(LONGEST_SMALL_BRANCH)
                    .max(widths.shortest_branch()),
                above,
                0,
            )
        };

        let rows = area.height.saturating_sub(above + below + 1);
        let pitch = (rows / gaps).clamp(1, if above == 0 { 1 } else { LONGEST_PITCH });
        let has_large_products = is_large && widths.whole(branch_width, 3) <= area.width;
        let width = widths.whole(branch_width, if has_large_products { 3 } else { 1 });
        let left = area.width.saturating_sub(width) / 2;

        let mut tree = Self {
            area: tiles::columns(area, left..area.width),
            forks,
            is_large,
            has_large_products,
            has_large_names,
            branch_width,
            name_widths: widths.names,
            top: above + rows.saturating_sub(gaps * pitch) / 2,
            pitch,
        };
        tree.has_large_products = is_large && tree.products_fit_large(surface);
        tree
    }

    fn products_fit_large(&self, surface: &Surface) -> bool {
        self.forks.iter().all(|fork| {
            let room = tiles::columns(
                self.area,
                self.start_of(fork.level + 1) + GAP..self.area.width,
            );
            let products = fork
                .branches
                .iter()
                .map(|(_, it)| it.product.replace(' ', ""));
            products
                .filter(|it| !it.is_empty())
                .all(|it| large_text::fits(surface, &it, room.as_size()))
        })
    }

    /// The column of a level's forks.
    fn start_of(&self, level: u16) -> u16 {
        let earlier = self.name_widths.iter().take(level.into());
        earlier.map(|name| self.branch_width + name).sum()
    }

    fn row_at(&self, height: f64) -> u16 {
        self.top + (height * f64::from(self.pitch)) as u16
    }

    pub fn draw(&self, surface: &mut Surface) {
        for fork in &self.forks {
            self.draw_upright(surface, fork);
            for (height, branch) in &fork.branches {
                self.draw_branch(surface, fork.level, self.row_at(*height), branch);
            }
        }
    }

    /// The line that joins the branches of a fork.
    fn draw_upright(&self, surface: &mut Surface, fork: &Fork) {
        let column = self.start_of(fork.level);
        let upright = tiles::columns(self.area, column..column + 1);
        let rows: Vec<u16> = fork
            .branches
            .iter()
            .map(|(height, _)| self.row_at(*height))
            .collect();
        let (first, last) = (rows[0], rows[rows.len() - 1]);

        for row in first..=last {
            let is_stem = row == self.row_at(fork.height);
            let glyph = match (row == first, row == last, is_stem, rows.contains(&row)) {
                (true, true, ..) => '─',
                (true, _, true, _) => '┬',
                (true, ..) => '╭',
                (_, true, ..) => '╰',
                (.., true, true) => '┼',
                (.., true, false) => '┤',
                (.., false, true) => '├',
                _ => '│',
            };
            fill(surface.buffer, tiles::row(upright, row), glyph, PLAIN);
        }
    }

    fn draw_branch(&self, surface: &mut Surface, level: u16, row: u16, branch: &Branch) {
        let is_ruled_out = branch.shade_of_tip == Shade::RuledOut;
        let shade = if is_ruled_out {
            Shade::RuledOut
        } else {
            branch.shade
        };
        let style = if is_ruled_out { FAINT } else { PLAIN };

        let start = self.start_of(level);
        let line = tiles::columns(self.area, start + 1..start + self.branch_width);
        let (stroke, ink) = if branch.is_lit {
            ('━', SELECTED)
        } else {
            ('─', style)
        };
        fill(surface.buffer, tiles::row(line, row), stroke, ink);

        // With no row to spare above its line, a chance stands on it.
        let chance = styled(&branch.chance, style.bold());
        if self.is_large {
            let above = tiles::rows(line, row.saturating_sub(large_text::LETTER.height)..row);
            large_text::write_centred(surface, chance, above);
        } else {
            let place = tiles::middle_columns(line, surface.measure(&branch.chance));
            surface.write(
                chance,
                tiles::row(place, row.saturating_sub((self.pitch > 1).into())),
            );
        }

        let end = self.start_of(level + 1);
        let place = tiles::columns(self.area, start + self.branch_width..end);
        let block = branch.hue.filter(|_| !is_ruled_out).map(block_in);
        let name = styled(&branch.name, block.unwrap_or(style_of(shade)).bold());
        let rows = match self.has_large_names {
            true => row.saturating_sub(2)..row + 2,
            false => row..row + 1,
        };
        let under = tiles::row(tiles::columns(self.area, start + 2..end), rows.end);
        let place = tiles::rows(place, rows);
        fill(surface.buffer, place, ' ', block.unwrap_or(style_of(shade)));
        match self.has_large_names {
            true => large_text::write_centred(surface, name, place),
            false => surface.write(name.centered(), place),
        }

        let is_clear = self.pitch > 1 || branch.twigs.len() > 1;
        if is_clear && surface.measure(&branch.note) < under.width {
            let width = surface.measure(&branch.note);
            surface.write(
                branch.note.clone(),
                tiles::columns(under, under.width - width - 1..under.width - 1),
            );
        }

        if !branch.product.is_empty() {
            self.draw_product(
                surface,
                tiles::columns(self.area, end + GAP..self.area.width),
                row,
                branch,
            );
        }
    }

    fn draw_product(&self, surface: &mut Surface, area: Rect, row: u16, branch: &Branch) {
        let shade = branch.shade_of_tip;
        if !self.has_large_products {
            return surface.write(
                Line::from(chip(&branch.product, shade)),
                tiles::row(area, row),
            );
        }

        let plain = if shade == Shade::RuledOut {
            FAINT
        } else {
            BOLD
        };
        let product = styled(
            branch.product.replace(' ', ""),
            block_of(shade).unwrap_or(plain),
        );
        large_text::write(
            surface,
            vec![product],
            tiles::rows(area, row.saturating_sub(1)..row + 3),
        );
    }
}
