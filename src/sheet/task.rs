//! What a grid is to be read as: the dice that were rolled, and what the user said of the sheet.

use super::columns::chosen_columns;
use super::grid::Grid;
use super::options::{Layout, Options};
use crate::dice::Dice;
use crate::distribution::Table;
use crate::error::Result;
use crate::text::shortened;

/// Characters of the dice that a message repeats.
const LONGEST_DICE_SHOWN: usize = 60;

pub(super) struct ReadingTask<'a> {
    pub dice: &'a Dice,
    pub table: &'a Table,
    pub layout: Option<Layout>,
    /// If `--columns` was given, whether it has each column of the grid.
    chosen_columns: Option<Vec<bool>>,
}

impl<'a> ReadingTask<'a> {
    pub fn new(grid: &Grid, dice: &'a Dice, table: &'a Table, options: &Options) -> Result<Self> {
        let chosen_columns = match &options.columns {
            Some(list) => Some(chosen_columns(list, grid)?),
            None => None,
        };
        Ok(Self {
            dice,
            table,
            layout: options.layout,
            chosen_columns,
        })
    }

    pub fn has_chosen_columns(&self) -> bool {
        self.chosen_columns.is_some()
    }

    /// Without `--columns`, every column is selected.
    pub fn selects(&self, column: usize) -> bool {
        match &self.chosen_columns {
            Some(chosen) => chosen[column],
            None => true,
        }
    }

    pub fn can_roll(&self, sum: i64) -> bool {
        self.table.index_of(sum).is_some()
    }

    /// Every sum that can be rolled, ascending.
    pub fn possible_sums(&self) -> impl Iterator<Item = i64> {
        (0..self.table.len()).map(|index| self.table.sum(index))
    }

    pub fn describe_impossible(&self, sum: i64) -> String {
        let dice = shortened(&self.dice.to_string(), LONGEST_DICE_SHOWN);
        format!("{sum} cannot be rolled with {dice}")
    }
}
