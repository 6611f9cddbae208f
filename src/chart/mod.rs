//! Which sums go in which bar, and how high it is: for the screen and the SVG alike.

mod axis;
mod bins;
mod heights;
mod mode;
mod ticks;

pub(crate) use axis::{Axis, Ruler, STANDARD_REACH};
pub(crate) use bins::Bins;
pub(crate) use mode::Mode;
pub(crate) use ticks::{Tick, round_steps, step_label, ticks, ticks_at_sums};
