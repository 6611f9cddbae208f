//! `roll` and `check`.

use std::num::IntErrorKind;
use std::path::Path;

use super::Console;
use crate::dice::Dice;
use crate::distribution::Distribution;
use crate::error::Result;
use crate::experiment::{Fit, Simulation, admit_rolls, fresh_seed};
use crate::report::Format;
use crate::report::experiment::{RollSource, write};
use crate::text::printable;
use crate::{input, sheet};

/// A number too large to hold still reaches the limit on rolls, which says what would fit.
pub(super) fn parse_times(text: &str) -> std::result::Result<u64, &'static str> {
    match text.replace('_', "").parse::<u64>() {
        Ok(times) if times > 0 => Ok(times),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Ok(u64::MAX),
        _ => Err("give a whole number from 1 up in plain digits, such as 1000"),
    }
}

pub(super) fn roll(
    console: &mut Console,
    dice: &Dice,
    times: u64,
    seed: Option<u64>,
    format: Format,
) -> Result<()> {
    admit_rolls(dice, times)?;
    let distribution = Distribution::compute(dice, console.progress)?;
    let mut simulation = Simulation::new(dice, seed.unwrap_or_else(fresh_seed));
    simulation.roll_to(times, times, console.progress)?;
    if format == Format::Csv && seed.is_none() {
        super::remark(format_args!("seed {}", simulation.seed));
    }
    write(
        console.out,
        format,
        dice,
        &distribution.table,
        &simulation.tally,
        &RollSource::Simulated {
            seed: simulation.seed,
        },
    )
}

pub(super) fn check(
    console: &mut Console,
    dice: &Dice,
    file: &Path,
    options: &sheet::Options,
    format: Format,
) -> Result<()> {
    let table = Distribution::compute(dice, console.progress)?.table;
    let reading = if file == Path::new("-") {
        let bytes = input::read_stream(std::io::stdin().lock(), sheet::FILE_SIZE);
        bytes
            .and_then(|bytes| sheet::read(&bytes, dice, &table, options))
            .map_err(|error| error.within("standard input"))?
    } else {
        sheet::read_file(file, dice, &table, options)?
    };
    // CSV has no place for prose, and what was read must never go unsaid.
    if format == Format::Csv {
        let fit = Fit::of(&table, &reading.tally);
        let lines = [
            Some(format!("Read {}.", printable(&reading.words))),
            fit.pooling(),
            fit.figures(),
            Some(fit.verdict()),
        ];
        lines.into_iter().flatten().for_each(super::remark);
    }
    write(
        console.out,
        format,
        dice,
        &table,
        &reading.tally,
        &RollSource::Real {
            read: &reading.words,
        },
    )
}
