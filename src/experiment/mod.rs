//! Experiment against theory: simulated rolls, tallies and the chi-square test.

mod counters;
mod exact_chance;
mod fair_classes;
mod fit;
mod group_fits;
mod groups;
mod limits;
mod pool_thrower;
mod roller;
mod simulation;
mod tally;
mod throw;
mod thrower;

pub(crate) use fit::{Effort, Fit, Test};
pub(crate) use group_fits::GroupFits;
pub(crate) use limits::admit_rolls;
pub(crate) use roller::{play_out, secret_choice};
pub(crate) use simulation::{Simulation, fresh_seed};
pub(crate) use tally::{Group, Tally};
pub(crate) use throw::{Throw, ThrownDie};
