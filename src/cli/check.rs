//! `check`: real rolls, tested against the exact distribution.

use std::io;
use std::path::Path;

use super::arguments::CheckArguments;
use super::console::{Console, remark};
use crate::dice::Dice;
use crate::distribution::{Distribution, Table};
use crate::error::Result;
use crate::experiment::Fit;
use crate::input;
use crate::report::Format;
use crate::report::experiment::{self, RollSource};
use crate::sheet::{self, Options, Reading, encoding_named};
use crate::text::printable;

pub(super) fn run(console: &mut Console, arguments: &CheckArguments) -> Result<()> {
    let format = arguments.output.format;
    let dice: Dice = arguments.dice.parse()?;
    let table = Distribution::compute(&dice, console.progress)?.table;
    let reading = read_rolls(arguments, &dice, &table)?;

    // CSV has no place for prose, and what was read must never go unsaid.
    if format == Format::Csv {
        remark(format_args!("Read {}.", printable(&reading.words)));
        for sentence in Fit::of(&table, &reading.tally).sentences(dice.printed_noun()) {
            remark(sentence);
        }
    }

    let source = RollSource::Real {
        read: &reading.words,
    };
    experiment::write(console.out, format, &dice, &table, &reading.tally, &source)
}

fn read_rolls(arguments: &CheckArguments, dice: &Dice, table: &Table) -> Result<Reading> {
    let encoding = arguments.encoding.as_deref().map(encoding_named);
    let options = Options {
        layout: arguments.layout,
        columns: arguments.columns.clone(),
        sheet: arguments.sheet.clone(),
        encoding: encoding.transpose()?,
        expects_counts: false,
    };

    if arguments.file == Path::new("-") {
        read_standard_input(dice, table, &options).map_err(|error| error.within("standard input"))
    } else {
        sheet::read_file(&arguments.file, dice, table, &options)
    }
}

fn read_standard_input(dice: &Dice, table: &Table, options: &Options) -> Result<Reading> {
    let bytes = input::read_stream(io::stdin().lock(), sheet::FILE_SIZE)?;
    sheet::read(&bytes, dice, table, options)
}
