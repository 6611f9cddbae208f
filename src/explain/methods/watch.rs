//! How a textbook algorithm lets itself be counted, cancelled and looked at while it runs.

use num_bigint::BigUint;

use super::textbook::ProbabilityRow;
use crate::error::Result;
use crate::progress::Progress;

const STEPS_PER_REPORT: u64 = 1 << 14;

/// What a line of an algorithm does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Moment {
    /// A call begins, with so many dice left and this sum so far.
    Entered(usize, usize),
    /// With so many dice left, the first of them is given this face.
    Face(usize, usize),
    /// A whole roll has made this sum.
    Counted(usize),
    NewRow,
    /// The cell of this sum is set to 0.
    Cleared(usize),
    /// The cell of this sum is given the rolls that end in this face.
    Added(usize, usize),
    RowDone,
}

/// All that an algorithm holds.
#[derive(Clone, Copy)]
pub(super) enum Memory<'a> {
    Counts(&'a [u128]),
    /// The old one and the new one.
    Rows(&'a [BigUint], &'a [BigUint]),
    /// With the row that is being filled.
    Table(&'a [ProbabilityRow], Option<&'a ProbabilityRow>),
}

/// An error stops the algorithm. What a watcher leaves alone costs no time.
pub(super) trait Watch {
    /// A call or an addition, as the costs count them.
    fn count_step(&mut self) -> Result<()> {
        Ok(())
    }

    /// The line above the caller's has just run.
    fn after(&mut self, _moment: Moment, _memory: Memory) -> Result<()> {
        Ok(())
    }

    /// The line below the caller's is about to.
    fn before(&mut self, _moment: Moment, _memory: Memory) -> Result<()> {
        Ok(())
    }
}

/// Counts the steps that an algorithm really takes, and lets it be cancelled.
pub(super) struct Meter<'a> {
    pub steps: u64,
    pub expected: u64,
    pub progress: &'a Progress,
}

impl Watch for Meter<'_> {
    fn count_step(&mut self) -> Result<()> {
        self.steps += 1;
        if self.steps.is_multiple_of(STEPS_PER_REPORT) {
            self.progress.report(self.steps, self.expected)?;
        }
        Ok(())
    }
}
