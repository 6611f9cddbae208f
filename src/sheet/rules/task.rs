//! What a grid is to be read as: the dice that were rolled, and what the user said of the sheet.

use std::iter::repeat_n;

use crate::dice::{Dice, Die};
use crate::distribution::Table;
use crate::error::Result;
use crate::number::Amount;
use crate::sheet::cell::{Cell, TextKind};
use crate::sheet::grid::Grid;
use crate::sheet::options::{Direction, Layout, Options};
use crate::sheet::selection::{Indices, chosen_columns, chosen_rows};

/// A pattern is trusted if rolls would fall into it less than once in this many sheets.
const ODDS_OF_A_TELLING_PATTERN: f64 = 5000.0;

pub(in crate::sheet) struct Task<'a> {
    pub dice: &'a Dice,
    pub table: &'a Table,
    pub layout: Option<Layout>,
    pub direction: Option<Direction>,
    /// Of all its tables, once they are known. A total under one of them may state it.
    pub rolls_of_sheet: Option<u64>,
    chosen_columns: Option<Indices>,
    chosen_rows: Option<Indices>,
    /// One die of each pool. There are none unless the dice are fixed, so only sums can be read.
    kinds_of_dice: Vec<Die>,
}

impl<'a> Task<'a> {
    pub fn new(grid: &Grid, dice: &'a Dice, table: &'a Table, options: &Options) -> Result<Self> {
        let columns = options.columns.as_ref().map(|it| chosen_columns(it, grid));
        let rows = options.rows.as_ref().map(|it| chosen_rows(it, grid));
        let pools = dice.pools().iter().filter(|_| dice.has_fixed_dice());

        Ok(Self {
            dice,
            table,
            layout: options.layout,
            direction: options.direction,
            rolls_of_sheet: None,
            chosen_columns: columns.transpose()?,
            chosen_rows: rows.transpose()?,
            kinds_of_dice: pools.map(|(_, pool)| pool.settled_die()).collect(),
        })
    }

    /// The lines that run this way and that the user chose, if there was a choice.
    pub fn chosen(&self, direction: Direction) -> Option<&Indices> {
        match direction {
            Direction::Down => self.chosen_columns.as_ref(),
            Direction::Across => self.chosen_rows.as_ref(),
        }
    }

    /// Those of `lines` that the user did not leave out.
    pub fn selected(&self, direction: Direction, lines: &Indices) -> Indices {
        lines & self.chosen(direction).unwrap_or(lines)
    }

    /// Whether the user said what these lines are, by a layout or by choosing them.
    pub fn is_told(&self, direction: Direction) -> bool {
        self.layout.is_some() || self.chosen(direction).is_some()
    }

    pub fn allows(&self, layout: Layout) -> bool {
        self.layout.is_none_or(|wanted| wanted == layout)
    }

    /// The units of the table that a cell names. Only a value such as money may have decimals.
    pub fn sum_in(&self, cell: Cell) -> Option<i64> {
        match self.table.parts() {
            1 => cell.whole(),
            parts => Amount::units_in(&cell.to_string().replace(',', "."), parts),
        }
    }

    /// Whether it has decimals, and yet is no value of the table.
    pub fn is_stray_decimal(&self, cell: Cell) -> bool {
        cell.is(TextKind::Decimal) && self.sum_in(cell).is_none()
    }

    pub fn is_sum(&self, number: i64) -> bool {
        self.table.index_of(number).is_some()
    }

    /// The tally that is saved for endless dice ends in a row such as "73 or more".
    pub fn rest_named_by(&self, label: Cell) -> Option<i64> {
        let from = self.table.rest_from()?;
        (label.word()? == self.table.label_of(from)).then_some(from)
    }

    /// Whether a sheet of rolls could have it, as a sum or as the face of one die.
    pub fn could_be_rolled(&self, number: i64) -> bool {
        self.sum_in(Cell::Whole(number))
            .is_some_and(|sum| self.is_sum(sum))
            || self.kinds_of_dice.iter().any(|die| die.has_face(number))
    }

    /// Whether this many rolls are too many to fit a pattern by chance.
    pub fn is_telling(&self, length: usize) -> bool {
        let faces = self.kinds_of_dice.iter().map(Die::face_count);
        let choices = faces.fold(self.table.len() as u64, u64::min).max(2);
        (choices as f64).powf(length as f64) >= ODDS_OF_A_TELLING_PATTERN
    }

    /// In the order typed.
    pub fn each_die(&self) -> impl Iterator<Item = &Die> {
        let pools = self.dice.pools().iter().zip(&self.kinds_of_dice);
        pools.flat_map(|((_, pool), die)| repeat_n(die, pool.count as usize))
    }

    /// The index of the first face that is missing, extra, or not on its die.
    pub fn first_wrong_face(&self, faces: &[i64]) -> Option<usize> {
        let pairs = self.each_die().zip(faces);
        let good = pairs.take_while(|(die, face)| die.has_face(**face)).count();
        (good < faces.len() || (good as u64) < self.dice.count()).then_some(good)
    }
}
