//! Reading a class's file. A silent misreading is the worst fault, so where a sheet has no one sure
//! reading, the user is asked.
//!
//! 1. `source` turns the bytes into a `grid` of cells, with `delimited` or `workbook`.
//! 2. `rules` finds the readings of the grid.
//! 3. `reader` puts a sure reading into words, or else tries each choice for the `question`.

mod cell;
mod delimited;
mod grid;
mod marked;
mod numerals;
mod options;
mod question;
mod reader;
mod rules;
mod selection;
mod source;
#[cfg(test)]
mod tests;
mod thousands;
mod vocabulary;
mod wording;
mod workbook;

use std::io::Read;

use crate::dice::Dice;
use crate::distribution::Table;
use crate::error::{Error, Result};
use crate::experiment::Tally;
use crate::input::{self, SizeLimit};
use reader::Reader;

pub(crate) use marked::{Mark, MarkedSheet};
pub(crate) use options::{Direction, Layout, Options, encoding_named, without_flags};
pub(crate) use question::{Choice, SheetQuestion};

pub(crate) const FILE_SIZE: SizeLimit = SizeLimit {
    bytes: 64 << 20,
    cure: grid::SHORTEN_THE_SHEET,
};

#[derive(Clone, Debug)]
pub(crate) struct Reading {
    pub tally: Tally,
    /// What was read: "60 rolls in columns 2 to 6, without column 1".
    pub words: String,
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

    /// With nothing to offer, the fault is all that there is to say.
    fn asking(fault: Option<Error>, choices: Vec<Choice>) -> Result<Self> {
        if choices.is_empty() {
            return Err(fault.unwrap_or_else(nothing_to_read));
        }
        Ok(Self::Ask(SheetQuestion { fault, choices }))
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
    let reader = |source| Reader {
        source,
        dice,
        table,
    };
    let (sources, why_choose) = source::sources_in(bytes, options)?;

    if let ([source], None) = (&sources[..], &why_choose) {
        return reader(source).read();
    }
    let choices = sources
        .iter()
        .flat_map(|it| reader(it).choices(&it.options));
    Outcome::asking(why_choose, choices.collect())
}

fn nothing_to_read() -> Error {
    let cure = "give whole numbers: a count for each sum, or the rolls themselves";
    Error::refused("it is empty of counts and rolls", cure)
}
