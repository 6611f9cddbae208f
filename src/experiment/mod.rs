//! Experiment against theory: simulated rolls, tallies and the chi-square test.

mod fit;
mod roller;
mod simulation;
mod tally;

pub(crate) use fit::Fit;
pub(crate) use roller::{Throw, ThrownDie};
pub(crate) use simulation::{Simulation, admit_rolls, fresh_seed};
pub(crate) use tally::Tally;
