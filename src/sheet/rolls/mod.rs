//! Sheets of rolls: every cell a roll, or every row a roll with a column for each die.

mod columns;
mod doubt;
mod read;
mod rows;

use super::cell::Cell;
use super::grid::{Grid, left_out, places};
use super::{Reading, Task};
use crate::error::{Error, Result};
use std::collections::BTreeMap;

/// Headings are looked for in this many rows.
const ROWS_SEARCHED: usize = 20;

/// A reading that goes on past its faults, to learn how badly it fits.
#[derive(Default)]
pub(super) struct Attempt {
    counts: BTreeMap<i64, u64>,
    first_fault: Option<Error>,
    pub faults: usize,
    pub cells: usize,
    words: String,
}

impl Attempt {
    fn fault(&mut self, error: impl FnOnce() -> Error) {
        self.faults += 1;
        self.first_fault.get_or_insert_with(error);
    }

    /// Whether it has no more faults than slips of the pen would explain.
    pub fn nearly_fits(&self) -> bool {
        self.cells > 0 && self.faults <= 1 + self.cells / 50
    }

    pub fn reading(&self) -> Result<Reading> {
        match &self.first_fault {
            Some(error) => Err(error.clone()),
            None => Ok(Reading {
                tally: self.counts.clone().into(),
                words: self.words.clone(),
            }),
        }
    }

    /// What it would be, faults aside.
    pub fn described(&self) -> String {
        match &self.first_fault {
            Some(error) => format!("{}, but {}", self.words, error.cause()),
            None => self.words.clone(),
        }
    }
}

struct Sheet<'a> {
    grid: &'a Grid,
    task: &'a Task<'a>,
    heading: Option<usize>,
    /// The rows of data, and those that state totals.
    body: Vec<usize>,
    total_rows: Vec<usize>,
    /// Lines with numbers in them that were not read.
    skipped: Vec<usize>,
}

fn named(columns: &[usize]) -> String {
    places(
        "column",
        &columns.iter().map(|column| column + 1).collect::<Vec<_>>(),
    )
}

/// The better reading as rolls, and anything that stands in the way of accepting it.
pub(super) fn attempt(grid: &Grid, task: &Task) -> (Attempt, Option<Error>) {
    let sheet = Sheet::new(grid, task);
    let (data, totals, mut rest) = sheet.sort_columns();
    if data.is_empty() {
        let error = Error::refused(
            "no rolls or counts were found",
            "give whole numbers: a count for each sum, or the rolls themselves; --columns picks columns",
        );
        return (Attempt::default(), Some(error));
    }
    let (mut attempt, doubt) = match sheet.choose(&data, &totals) {
        Ok(attempt) => (attempt, sheet.doubt(&data)),
        Err(error) => (sheet.as_rolls(&data, &totals), Some(error)),
    };
    rest.extend((!sheet.skipped.is_empty()).then(|| places("line", &sheet.skipped)));
    let checked = (!totals.is_empty() || !sheet.total_rows.is_empty())
        .then(|| "the totals were only checked".to_owned());
    attempt.words = [Some(attempt.words), left_out(&rest), checked]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join("; ");
    (attempt, doubt)
}

impl<'a> Sheet<'a> {
    fn heading(&self, column: usize) -> &'a Cell {
        self.heading
            .map_or(&Cell::Empty, |row| self.grid.rows[row].get(column))
    }

    fn cells(&self, column: usize) -> impl Iterator<Item = &'a Cell> + Clone {
        self.body
            .iter()
            .map(move |&row| self.grid.rows[row].get(column))
    }
}
