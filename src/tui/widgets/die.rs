//! Dice, coins, balls and cards as they lie on the table, in three sizes.

use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::text::Span;
use unicode_width::UnicodeWidthStr;

use super::bars::fill;
use super::paint::paint_disc;
use super::{large_text, tiles};
use crate::dice::{FaceLook, Shape};
use crate::experiment::Throw;
use crate::tui::surface::{Surface, styled, to_u16};
use crate::tui::theme::{INVERSE, ON_BLUE, ON_GREEN, ON_GREY, ON_RED, Theme, block_in, card_in};

/// For the first die, the second and the third, where it matters which is which.
pub const COLOURS: [Style; 3] = [ON_RED, ON_BLUE, ON_GREEN];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DieSize {
    /// A numeral on one row.
    Tiny,
    Small,
    Large,
}

impl DieSize {
    /// The sizes that look like dice, the larger first. Its pips are made of blocks.
    pub fn pictured(theme: Theme) -> impl Iterator<Item = Self> {
        let large = theme.has_graphics().then_some(Self::Large);
        large.into_iter().chain([Self::Small])
    }
}

#[derive(Clone)]
pub struct DieFace {
    /// What is written on one that has no pips.
    numeral: String,
    shape: Shape,
    pub style: Style,
}

impl DieFace {
    /// `style` is for one that has no colour of its own.
    pub fn new(FaceLook { label, shape, hue }: FaceLook, style: Style) -> Self {
        let style = match (shape, hue) {
            (Shape::Card, Some(hue)) => card_in(hue),
            (_, hue) => hue.map_or(style, block_in),
        };
        Self {
            numeral: label,
            shape,
            style,
        }
    }

    /// The dice of a roll. Those that are dropped are grey, with their faces in brackets.
    pub fn all_of(throw: &Throw, is_ordered: bool) -> Vec<Self> {
        let is_coloured = is_ordered && (2..=COLOURS.len()).contains(&throw.dice.len());
        let mut faces = Vec::new();
        for (place, die) in throw.dice.iter().enumerate() {
            let style = if is_coloured { COLOURS[place] } else { INVERSE };
            let mut face = Self::new(die.look.clone(), style);
            if die.dropped {
                face.numeral = format!("({})", die.face);
                face.shape = Shape::Square;
                face.style = ON_GREY;
            }
            faces.push(face);
        }
        faces
    }

    /// The same die before it is thrown.
    pub fn unknown(self) -> Self {
        let (shape, style) = match self.shape {
            Shape::Pips(_) | Shape::Square => (Shape::Square, self.style),
            shape => (shape, ON_GREY),
        };
        let numeral = "?".into();
        Self {
            numeral,
            shape,
            style,
        }
    }

    pub fn numeral(&self) -> &str {
        &self.numeral
    }

    pub fn size(&self, size: DieSize) -> Size {
        let numeral = to_u16(self.numeral.width_cjk().min(self.numeral.len()));
        match size {
            DieSize::Small if self.shape == Shape::Card => Size::new(5, 3),
            DieSize::Large if self.shape == Shape::Card => Size::new(8, 5),
            DieSize::Tiny if self.numeral.starts_with('(') => Size::new(numeral, 1),
            DieSize::Tiny => Size::new(numeral + 2, 1),
            DieSize::Small => Size::new((numeral + 2).max(7), 3),
            DieSize::Large => Size::new((numeral + 2).max(10), 5),
        }
    }

    /// The tiny die, as a piece of a line.
    pub fn as_span(&self) -> Span<'static> {
        let width = usize::from(self.size(DieSize::Tiny).width);
        Span::styled(format!("{:^width$}", self.numeral), self.style.bold())
    }

    /// In the top left corner of `area`.
    pub fn draw(&self, surface: &mut Surface, area: Rect, size: DieSize) {
        let area = area.resize(self.size(size)).intersection(area);
        match (self.shape, self.style.bg) {
            (Shape::Round, colour @ Some(_))
                if size != DieSize::Tiny && surface.theme.has_graphics() =>
            {
                paint_disc(surface, area, |_| colour);
            }
            _ => fill(surface.buffer, area, ' ', self.style),
        }

        match (self.shape, size) {
            (Shape::Pips(pips), DieSize::Small) => {
                for (row, column) in pips {
                    let pip = tiles::columns(area, 1 + 2 * column..2 + 2 * column);
                    fill(surface.buffer, tiles::row(pip, *row), '●', self.style);
                }
            }
            (Shape::Pips(pips), DieSize::Large) => {
                for (row, column) in pips {
                    let columns = tiles::columns(area, 1 + 3 * column..3 + 3 * column);
                    self.draw_large_pip(surface, columns, *row);
                }
            }
            (Shape::Square, _) if large_text::fits(surface, &self.numeral, area.as_size()) => {
                let below_edge = tiles::rows(area, 1..area.height);
                large_text::write_centred(surface, styled(&self.numeral, self.style), below_edge);
            }
            _ => {
                let numeral = styled(&self.numeral, self.style.bold()).centered();
                let inside = if self.shape == Shape::Round && area.height > 1 {
                    tiles::columns(area, 1..area.width - 1)
                } else {
                    area
                };
                surface.write(numeral, tiles::middle_row(inside));
            }
        }
    }

    /// The upper and the lower pips lie across two rows, to keep clear of the edge.
    fn draw_large_pip(&self, surface: &mut Surface, columns: Rect, pip_row: u16) {
        let halves: &[(u16, char)] = match pip_row {
            0 => &[(0, '▄'), (1, '▀')],
            1 => &[(2, '█')],
            _ => &[(3, '▄'), (4, '▀')],
        };
        for (row, glyph) in halves {
            fill(
                surface.buffer,
                tiles::row(columns, *row),
                *glyph,
                self.style,
            );
        }
    }
}

/// Dice side by side. Tiny ones can take several rows.
pub struct DiceRow {
    dice: Vec<DieFace>,
    die_size: DieSize,
    /// Of one die and the gap after it.
    pitch: Size,
    across: u16,
}

impl DiceRow {
    /// As large as fits in `room`.
    pub fn fitting(surface: &Surface, dice: &[DieFace], room: Size) -> Option<Self> {
        DieSize::pictured(surface.theme)
            .chain([DieSize::Tiny])
            .filter_map(|size| Self::of_size(dice, size, room.width))
            .find(|row| row.size().height <= room.height)
    }

    /// `None` if there are no dice, or if they do not fit `width`.
    pub fn of_size(dice: &[DieFace], die_size: DieSize, width: u16) -> Option<Self> {
        let sizes = dice.iter().map(|die| die.size(die_size));
        let largest = sizes.max_by_key(|size| size.width)?;
        let gap = if die_size == DieSize::Large { 2 } else { 1 };
        let pitch = Size::new(largest.width + gap, largest.height + 1);

        let count = to_u16(dice.len());
        let fitting = width / pitch.width;
        let rows = count.div_ceil(fitting.max(1));
        let fits = fitting > 0 && (rows == 1 || die_size == DieSize::Tiny);
        fits.then(|| Self {
            dice: dice.to_vec(),
            die_size,
            pitch,
            across: count.div_ceil(rows),
        })
    }

    /// With the gap after the last die.
    pub fn size(&self) -> Size {
        let rows = to_u16(self.dice.len()).div_ceil(self.across);
        let height = rows.saturating_mul(self.pitch.height) - 1;
        Size::new(self.across * self.pitch.width, height)
    }

    pub fn draw(&self, surface: &mut Surface, area: Rect) {
        for (row, dice) in (0..).zip(self.dice.chunks(self.across.into())) {
            let strip = tiles::rows(area, row * self.pitch.height..area.height);
            for (die, place) in dice.iter().zip(tiles::across(strip, self.pitch.width)) {
                die.draw(surface, place, self.die_size);
            }
        }
    }
}
