//! `roll`: simulated rolls, tallied beside the exact expectation.

use super::arguments::RollArguments;
use super::console::{Console, remark};
use crate::dice::Dice;
use crate::distribution::{Distribution, admit_size};
use crate::error::Result;
use crate::experiment::{Simulation, admit_rolls, fresh_seed};
use crate::report::Format;
use crate::report::experiment::{self, RollSource};

pub(super) fn run(console: &mut Console, arguments: &RollArguments) -> Result<()> {
    let rolls = arguments.times;
    let format = arguments.output.format;
    let dice = Dice::read(&arguments.dice, &admit_size)?;
    admit_rolls(&dice, rolls)?;

    let table = Distribution::compute(&dice, console.progress)?.table;

    let seed = arguments.seed.unwrap_or_else(fresh_seed);
    let mut simulation = Simulation::new(&dice, seed);
    simulation.roll_to(rolls, rolls, console.progress)?;

    // CSV has no place for the seed, and without it the rolls could not be repeated.
    if format == Format::Csv && arguments.seed.is_none() {
        remark(format_args!("seed {seed}"));
    }

    let tally = &simulation.tally;
    let source = RollSource::Simulated { seed };
    experiment::write(console.out, format, &dice, &table, tally, &source)
}
