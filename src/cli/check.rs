//! `check`: real rolls, tested against the exact distribution.

use std::io;
use std::path::Path;

use super::arguments::CheckArguments;
use super::console::{Console, remark};
use crate::dice::Dice;
use crate::distribution::{Distribution, Table};
use crate::error::Result;
use crate::files::{Disk, Files};
use crate::report::experiment::{self, RollSource};
use crate::report::{Format, verdicts};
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
        let (sentences, _) = verdicts::of_class(&table, &reading.tally, &reading.groups, &dice);
        sentences.iter().for_each(|it| remark(printable(it)));
    }

    let source = RollSource::Real {
        read: &reading.words,
        groups: &reading.groups,
    };
    experiment::write(console.out, format, &dice, &table, &reading.tally, &source)
}

fn read_rolls(arguments: &CheckArguments, dice: &Dice, table: &Table) -> Result<Reading> {
    let encoding = arguments.encoding.as_deref().map(encoding_named);
    let options = Options {
        layout: arguments.layout,
        direction: arguments.direction,
        columns: arguments.columns.clone(),
        rows: arguments.rows.clone(),
        sheet: arguments.sheet.clone(),
        encoding: encoding.transpose()?,
        expects_counts: false,
    };

    let is_standard_input = arguments.file == Path::new("-");
    let (bytes, origin) = if is_standard_input {
        let bytes = sheet::load(io::stdin().lock());
        (bytes, "standard input".to_owned())
    } else {
        let bytes = Disk
            .open(&arguments.file, sheet::FILE_SIZE)
            .and_then(sheet::load);
        (bytes, arguments.file.display().to_string())
    };

    bytes
        .and_then(|bytes| sheet::read(&bytes, dice, table, &options))
        .and_then(|outcome| outcome.without_asking(table))
        .map_err(|error| error.within(origin))
}
