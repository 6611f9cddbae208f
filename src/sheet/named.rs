//! Sheets about faces that have names. A list such as `H, T, T` is given the names' codes, and is
//! then read as any rolls are.

use std::collections::HashSet;
use std::sync::Arc;

use super::block::Block;
use super::cell::Cell;
use super::grid::Grid;
use super::guess::index_length;
use super::options::{Direction, Layout};
use super::selection::Area;
use super::source::Sheet;
use super::task::Task;
use crate::error::Result;
use crate::text::joined;

impl Sheet {
    pub(super) fn has_only_codes(&self, task: &Task) -> bool {
        !Arc::ptr_eq(&self.grid, &self.as_written) && !task.dice.names().has_numbers
    }

    pub(super) fn with_codes(mut self, task: &Task) -> Result<Self> {
        if task.dice.names().is_empty() {
            return Ok(self);
        }
        let layout = if lists_names(&self.grid, task) {
            self.grid = in_codes(&self.grid, task)?.into();
            Some(if task.dice.count() == 1 {
                Layout::Rolls
            } else {
                Layout::Dice
            })
        } else {
            // No number stands for a name, so any numbers are counts.
            task.table.scale().has_names().then_some(Layout::Tally)
        };
        self.options.layout = self.options.layout.or(layout);
        Ok(self)
    }
}

/// Whether some name comes again, with no numbers that could say how often.
fn lists_names(grid: &Grid, task: &Task) -> bool {
    let mut seen = HashSet::new();
    let mut faces = grid
        .cells()
        .flat_map(|it| task.faces_named_by(it).unwrap_or_default());
    let are_indices = |direction| {
        let block = Block::of(grid, &Area::of_all(grid), direction);
        block
            .lines
            .iter()
            .all(|it| block.numbers(it).next().is_none() || index_length(&block, it) > 2)
    };
    let may_have_numbers = task.dice.names().has_numbers && task.dice.count() > 1;
    faces.any(|it| !seen.insert(it))
        && (may_have_numbers || are_indices(Direction::Down) || are_indices(Direction::Across))
}

/// Unless some faces have numbers too, the sheet's own only count its rows, and are left out.
fn in_codes(grid: &Grid, task: &Task) -> Result<Grid> {
    let mut coded = Grid::default();
    for row in 0..grid.height() {
        let cells = (0..grid.width()).map(|column| grid.cell(row, column));
        let text = |cell: Cell| match task.faces_named_by(cell) {
            Some(faces) => joined(faces, " "),
            None if cell.is_whole() && !task.dice.names().has_numbers => String::new(),
            None => cell.to_string(),
        };
        let texts = Vec::from_iter(cells.map(text));
        coded.push_row(
            grid.line_number(row),
            texts.iter().map(|it| Cell::parse(it)),
        )?;
    }
    Ok(coded)
}
