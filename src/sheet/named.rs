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
            if self.options.rows.is_none() {
                check_has_no_key(&self.grid, task)?;
            }
            self.grid = in_codes(&self.grid, task)?.into();
            Some(if task.dice.count() == 1 {
                Layout::Rolls
            } else {
                Layout::Dice
            })
        } else {
            check_has_no_list(&self.grid, task)?;
            // No number stands for a name, so any numbers are counts.
            task.table.scale().has_names().then_some(Layout::Tally)
        };
        self.options.layout = self.options.layout.or(layout);
        Ok(self)
    }
}

/// The row and the column of each cell that names some faces.
fn named_cells<'a>(grid: &'a Grid, task: &'a Task) -> impl Iterator<Item = (usize, usize)> + 'a {
    let row = |row| (0..grid.width()).map(move |column| (row, column));
    let all = (0..grid.height()).flat_map(row);
    all.filter(|(row, column)| task.faces_named_by(grid.cell(*row, *column)).is_some())
}

/// Names in full above initials are likely to be headings, or to say what the initials mean.
fn check_has_no_key(grid: &Grid, task: &Task) -> Result<()> {
    let is_in_full = |(row, column): &(usize, usize)| {
        let text = grid.cell(*row, *column).to_string().to_lowercase();
        text.chars().count() > 1 && task.dice.names().spelled(&text).is_some()
    };
    let last_in_full = named_cells(grid, task).filter(is_in_full).last();
    let is_below = |it: &(usize, usize)| last_in_full.is_some_and(|last| it.0 > last.0);
    let is_at_top = |(row, _): &(usize, usize)| {
        named_cells(grid, task).filter(|it| it.0 <= *row).count() <= 2 * task.table.len()
    };
    match last_in_full
        .filter(is_at_top)
        .zip(named_cells(grid, task).find(is_below))
    {
        Some(((row, column), (below, _))) => {
            let rows = format!(
                "{}-{}",
                grid.line_number(below),
                grid.line_number(grid.height() - 1)
            );
            let cure = format!("if it is, add --rows {rows}; if not, write it as an initial too");
            Err(grid.fault(
                row,
                column,
                "this name in full may be a heading or a key",
                &cure,
            ))
        }
        None => Ok(()),
    }
}

/// Beside counts, names that have none would be passed over.
fn check_has_no_list(grid: &Grid, task: &Task) -> Result<()> {
    const SHORTEST_LIST: usize = 3;
    let is_named =
        |row, column| row < grid.height() && task.faces_named_by(grid.cell(row, column)).is_some();
    let mut seen = HashSet::new();
    let mut listed = named_cells(grid, task).filter(|&(row, column)| {
        let has_count = grid.cell(row, column + 1).is_countable()
            || row + 1 < grid.height() && grid.cell(row + 1, column).is_countable();
        let is_among_names = is_named(row, column + 1) || is_named(row + 1, column);
        !has_count && is_among_names && !seen.insert(grid.cell(row, column).to_string())
    });
    match listed.nth(SHORTEST_LIST - 2) {
        Some((row, column)) => Err(grid.fault(
            row,
            column,
            "this sheet has both counts and a list",
            "keep only one of them",
        )),
        None => Ok(()),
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
