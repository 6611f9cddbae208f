//! `roll`: simulated rolls, tallied beside the exact expectation.

use super::arguments::RollArguments;
use super::console::{Console, remark};
use crate::dice::Dice;
use crate::distribution::{Distribution, admit_size, admit_table};
use crate::error::{Error, Result};
use crate::experiment::{Simulation, admit_rolls, fresh_seed};
use crate::report::Format;
use crate::report::experiment::{self, RollSource, WHY_NO_EXPECTATION, set_aside_in_words};

pub(super) fn run(console: &mut Console, arguments: &RollArguments) -> Result<()> {
    let rolls = arguments.times;
    let format = arguments.output.format;
    let dice = Dice::read(&arguments.dice, &|dice| {
        admit_size(dice).and_then(|()| admit_rolls(dice, 1).map(drop))
    })?;
    admit_rolls(&dice, rolls)?;

    // Rolling needs no table, so dice that have none are rolled all the same.
    let table = match admit_table(&dice) {
        Ok(()) => Some(Distribution::compute(&dice, console.progress)?.table),
        Err(_) => None,
    };

    let seed = arguments.seed.unwrap_or_else(fresh_seed);
    let mut simulation = Simulation::new(&dice, seed);
    simulation.roll_to(rolls, rolls, console.progress)?;

    let set_aside = simulation.set_aside;
    if set_aside == rolls {
        return Err(Error::refused(
            format!("no roll met the condition, with seed {seed}"),
            "make more rolls with --times",
        ));
    }

    // CSV has no place for prose. Without the seed, the rolls could not be repeated.
    if format == Format::Csv && arguments.seed.is_none() {
        remark(format_args!("seed {seed}"));
    }
    if format == Format::Csv && dice.condition().is_some() {
        remark(set_aside_in_words(set_aside));
    }
    if format == Format::Csv && table.is_none() {
        remark(WHY_NO_EXPECTATION);
    }

    let tally = &simulation.tally;
    let source = RollSource::Simulated { seed, set_aside };
    match table {
        Some(table) => experiment::write(console.out, format, &dice, &table, tally, &source),
        None => experiment::write_without_table(console.out, format, &dice, tally, &source),
    }
}
