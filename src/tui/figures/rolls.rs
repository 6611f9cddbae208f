//! Rolls that were made. What came up is never hidden, but how well it fits the theory is.

use super::Figures;
use crate::experiment::{Fit, Simulation, Tally};
use crate::lesson::LessonTally;
use crate::tui::work::{ClassTally, SimulatedRolls};

/// The rolls that the Roll view shows.
#[derive(Clone, Copy)]
pub struct Rolls<'a> {
    pub tally: &'a Tally,
    pub origin: Origin<'a>,
    fit: &'a Fit,
}

#[derive(Clone, Copy)]
pub enum Origin<'a> {
    Simulated(&'a Simulation),
    /// With what was read, in words.
    Class(&'a str),
    /// A lesson's tally may be made up.
    Lesson,
}

impl<'a> Rolls<'a> {
    pub fn simulated(rolls: &'a SimulatedRolls) -> Self {
        Self {
            tally: &rolls.simulation.tally,
            origin: Origin::Simulated(&rolls.simulation),
            fit: &rolls.fit,
        }
    }

    pub fn of_class(tally: &'a ClassTally) -> Self {
        Self {
            tally: &tally.reading.tally,
            origin: Origin::Class(&tally.reading.words),
            fit: &tally.fit,
        }
    }

    pub fn of_lesson(tally: &'a LessonTally) -> Self {
        Self {
            tally: &tally.reading.tally,
            origin: Origin::Lesson,
            fit: &tally.fit,
        }
    }
}

impl<'a> Figures<'a> {
    pub fn rolls(&self) -> Option<Rolls<'a>> {
        self.rolls_and_lesson.rolls
    }

    /// The test of those rolls.
    pub fn fit(&self) -> Option<&'a Fit> {
        self.mask.reveal(self.rolls()?.fit)
    }
}
