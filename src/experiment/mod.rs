//! Experiment against theory: simulated rolls, tallies and the chi-square test.

mod counters;
mod fit;
mod limits;
mod pool_thrower;
mod roller;
mod simulation;
mod tally;
mod throw;
mod thrower;

pub(crate) use fit::Fit;
pub(crate) use limits::admit_rolls;
pub(crate) use roller::secret_choice;
pub(crate) use simulation::{Simulation, fresh_seed};
pub(crate) use tally::Tally;
pub(crate) use throw::{Throw, ThrownDie};
