//! Reading a class's file. A silent misreading is the worst fault, so a sheet that reads two ways
//! is refused.
//!
//! 1. `delimited` or `workbook` turns the bytes into a [`Grid`] of cells.
//! 2. `counts` tries the grid as a tally, and `rolls` tries it as the rolls themselves.
//! 3. `interpret` weighs the two.

mod cell;
mod census;
mod columns;
mod counts;
mod delimited;
mod extremes;
mod grid;
mod interpret;
mod numerals;
mod options;
mod rolls;
mod task;
#[cfg(test)]
mod tests;
mod thousands;
mod vocabulary;
mod wording;
mod workbook;

use std::path::Path;

use crate::dice::Dice;
use crate::distribution::Table;
use crate::error::{Error, Result};
use crate::experiment::Tally;
use crate::input::{self, SizeLimit};
use cell::Cell;
use grid::Grid;
use interpret::interpret;
use task::ReadingTask;
use vocabulary::{Role, role_of};

pub(crate) use options::{Layout, Options, encoding_named, without_flags};

pub(crate) const FILE_SIZE: SizeLimit = SizeLimit {
    bytes: 64 << 20,
    cure: "tally the rolls, or keep only the cells that hold them",
};

/// How an xlsx or ods file begins.
const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";
/// How an xls file begins, and an xlsx file that has a password.
const OLD_EXCEL_SIGNATURE: &[u8] = b"\xd0\xcf\x11\xe0";

#[derive(Clone, Debug)]
pub(crate) struct Reading {
    pub tally: Tally,
    /// What was read: "60 rolls in columns 2 to 6; the timestamp column was left out".
    pub words: String,
}

pub(crate) fn read_file(
    path: &Path,
    dice: &Dice,
    table: &Table,
    options: &Options,
) -> Result<Reading> {
    input::read_file(path, FILE_SIZE)
        .and_then(|bytes| read(&bytes, dice, table, options))
        .map_err(|error| error.within(path.display()))
}

pub(crate) fn read(bytes: &[u8], dice: &Dice, table: &Table, options: &Options) -> Result<Reading> {
    let mut grid = read_grid(bytes, options)?;
    mark_heading_of_value(&mut grid, dice);
    if grid.filled().all(is_only_separators) {
        return Err(Error::refused(
            "it is empty",
            "give a count for each sum, or the rolls themselves",
        ));
    }

    let task = ReadingTask::new(&grid, dice, table, options)?;
    let outcome = interpret(&grid, &task);

    let may_be_counts = options.layout.is_none() && (options.expects_counts || outcome.is_err());
    if may_be_counts && let Some(miscount) = describe_miscount(&grid, table) {
        return Err(refuse_miscount(&miscount, outcome));
    }

    let reading = outcome?;
    if reading.tally.rolls() == 0 {
        return Err(Error::refused(
            "the tally is empty: every count is 0",
            "fill in how often each sum came up",
        ));
    }
    Ok(reading)
}

fn read_grid(bytes: &[u8], options: &Options) -> Result<Grid> {
    let sheet_name = options.sheet.as_deref();
    if bytes.starts_with(ZIP_SIGNATURE) {
        return workbook::read_grid(bytes, sheet_name);
    }
    if bytes.starts_with(OLD_EXCEL_SIGNATURE) {
        return Err(Error::refused(
            "this is an old or password-protected Excel file",
            "save it as xlsx or CSV, without a password",
        ));
    }
    if sheet_name.is_some() {
        return Err(Error::refused(
            "--sheet was given, but this is not a workbook",
            "leave --sheet out",
        ));
    }

    let text = match options.encoding {
        Some(encoding) => input::decode_as(encoding, bytes)?,
        None => input::decode(bytes)?,
    };
    delimited::read_grid(&text)
}

/// A heading such as "difference" is usually that of a derived column, to be left out. Where it
/// names the value that was asked for, and stands alone or beside counts, it heads the data.
fn mark_heading_of_value(grid: &mut Grid, dice: &Dice) {
    if dice.asked_value().is_none() {
        return;
    }
    let has_counts = grid.filled().any(|cell| role_of(cell) == Some(Role::Count));
    if grid.width > 1 && !has_counts {
        return;
    }

    let name = dice.value_name().heading;
    for cell in grid.rows.iter_mut().flat_map(|row| &mut row.cells) {
        if cell
            .word()
            .is_some_and(|word| word.eq_ignore_ascii_case(&name))
        {
            *cell = Cell::parse("value");
        }
    }
}

/// With no digits to judge the separator by, an empty row such as `,,` stays in one cell.
fn is_only_separators(cell: &Cell) -> bool {
    let Some(text) = cell.word() else {
        return false;
    };
    text.chars().all(|c| matches!(c, ',' | ';' | ' '))
}

/// Says so if the sheet is one line of numbers, one short of or one over a count for each sum.
fn describe_miscount(grid: &Grid, table: &Table) -> Option<String> {
    let [row] = grid.rows.as_slice() else {
        return None;
    };

    let given = row.filled().count();
    let needed = table.len();
    if given.abs_diff(needed) != 1 || !row.filled().all(Cell::is_whole) {
        return None;
    }
    Some(format!(
        "{needed} are needed, one for each sum, but {given} are given"
    ))
}

/// `outcome` is what the line gave when it was read as it stands.
fn refuse_miscount(miscount: &str, outcome: Result<Reading>) -> Error {
    match outcome {
        Ok(_) => Error::refused(
            format!("as counts, {miscount}"),
            "write 0 for a sum that never came up, or add --layout rolls if these are rolls",
        ),
        Err(error) => Error::refused(
            error.cause(),
            format!("{}\nIf these are counts, {miscount}.", error.cure()),
        ),
    }
}
