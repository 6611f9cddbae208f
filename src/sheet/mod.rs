//! Reading a class's file. A silent misreading is the worst fault, so where a sheet has no one sure
//! reading, the user is asked.
//!
//! 1. `source` turns the bytes into a `grid` of cells, with `delimited` or `workbook`.
//! 2. `guess` points at the cells of an ordinary sheet. For any other, the user does.
//! 3. `pointing` adds up those cells.
//! 4. `reader` takes a sure reading, or else puts the `question`.

mod block;
mod cell;
mod delimited;
mod grid;
mod groups;
mod guess;
mod labels;
mod named;
mod numerals;
mod options;
mod pointing;
mod question;
mod reader;
mod selection;
mod source;
mod task;
#[cfg(test)]
mod tests;
mod thousands;
mod vocabulary;
mod wording;
mod workbook;
mod written;

use std::io::Read;

use crate::dice::Dice;
use crate::distribution::Table;
use crate::error::{Error, Result};
use crate::experiment::{Group, Tally};
use crate::input::{self, SizeLimit};
use task::Task;

pub(crate) use options::{Direction, Layout, Options, encoding_named, without_flags};
pub(crate) use pointing::Pointing;
pub(crate) use question::{Choice, Mark, SheetQuestion};
pub(crate) use selection::{Area, Indices};
pub(crate) use source::Sheet;
pub(crate) use written::{is_written, written};

pub(crate) const FILE_SIZE: SizeLimit = SizeLimit {
    bytes: 64 << 20,
    cure: grid::SHORTEN_THE_SHEET,
};

#[derive(Clone, Debug)]
pub(crate) struct Reading {
    pub tally: Tally,
    /// What was read: "60 rolls in columns 2 to 6, without column 1".
    pub words: String,
    /// Those that were added up, if there are several.
    pub groups: Vec<Group>,
}

impl Reading {
    /// Its groups, or itself as the class's group of this `number`.
    pub fn as_groups(&self, number: usize) -> Vec<Group> {
        let whole = || Group {
            name: format!("Group {number}"),
            tally: self.tally.clone(),
        };
        if self.groups.is_empty() {
            vec![whole()]
        } else {
            self.groups.clone()
        }
    }
}

pub(crate) enum Outcome {
    Read(Reading),
    Ask(SheetQuestion),
}

impl Outcome {
    /// For where nobody can be asked. The error lists the choices.
    pub fn without_asking(self, table: &Table) -> Result<Reading> {
        match self {
            Self::Read(reading) => Ok(reading),
            Self::Ask(question) => Err(question.into_error(table)),
        }
    }
}

/// The bytes of a sheet. Once too many numbers have gone by, it is refused and no more is read.
pub(crate) fn load(stream: impl Read) -> Result<Vec<u8>> {
    let ends_a_number = |pair: &&[u8]| pair[0].is_ascii_digit() && b",;\t\r\n ".contains(&pair[1]);
    let mut numbers = 0;

    input::read_checking(stream, FILE_SIZE, |piece| {
        numbers += piece.windows(2).filter(ends_a_number).count();
        (numbers <= grid::MAX_CELLS)
            .then_some(())
            .ok_or_else(grid::too_many_cells)
    })
}

pub(crate) fn read(bytes: &[u8], dice: &Dice, table: &Table, options: &Options) -> Result<Outcome> {
    let task = Task::new(dice, table);
    let (sheets, why_choose) = source::sheets_in(bytes, options, !dice.names().is_empty())?;
    let mut sheets = sheets
        .into_iter()
        .map(|it| it.with_codes(&task))
        .collect::<Result<Vec<_>>>()?;
    sheets.retain(Sheet::has_numbers);

    match (&sheets[..], why_choose) {
        ([], why) => Err(why.unwrap_or_else(nothing_to_read)),
        ([sheet], None) => sheet.read(&task),
        (_, why) => reader::read_several(&sheets, why, &task),
    }
}

fn nothing_to_read() -> Error {
    let cure = "give whole numbers: a count for each sum, or the rolls themselves";
    Error::refused("it is empty of counts and rolls", cure)
}
