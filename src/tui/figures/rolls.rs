//! Rolls that were made. What came up is never hidden, but how well it fits the theory is.

use super::bars::{roomy_bins, tallest, uncropped_bins};
use super::{Bars, Figures, Measure};
use crate::chart::Bins;
use crate::distribution::Source;
use crate::experiment::{Fit, Simulation, Tally, Throw};
use crate::lesson::LessonTally;
use crate::tui::work::{ClassTally, SimulatedRolls};

/// Piles need gaps, for what is expected to show between them.
const PITCH_OF_SINGLE_SUMS: usize = 2;
/// Sums that are piled together anyway may as well make wide piles.
const PITCH_OF_SEVERAL_SUMS: usize = 3;

/// The rolls that the Roll view shows.
#[derive(Clone, Copy)]
pub struct Rolls<'a> {
    pub tally: &'a Tally,
    pub origin: Origin<'a>,
    fit: Option<&'a Fit>,
    /// A sentence on each group, and on them all.
    of_groups: &'a [String],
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
            fit: rolls.fit.as_ref(),
            of_groups: &[],
        }
    }

    pub fn of_class(tally: &'a ClassTally) -> Self {
        Self {
            tally: &tally.reading.tally,
            origin: Origin::Class(&tally.reading.words),
            of_groups: &tally.of_groups,
            fit: Some(&tally.fit),
        }
    }

    pub fn of_lesson(tally: &'a LessonTally) -> Self {
        Self {
            tally: &tally.reading.tally,
            origin: Origin::Lesson,
            of_groups: &[],
            fit: Some(&tally.fit),
        }
    }
}

impl<'a> Figures<'a> {
    pub fn rolls(&self) -> Option<Rolls<'a>> {
        self.context.rolls
    }

    /// Of simulated rolls.
    pub fn last_throw(&self) -> Option<&'a Throw> {
        match self.rolls()?.origin {
            Origin::Simulated(simulation) => simulation.recent.back(),
            Origin::Class(_) | Origin::Lesson => None,
        }
    }

    /// The simulated rolls that missed a condition, if there is one.
    pub fn set_aside(&self) -> Option<u64> {
        match self.rolls()?.origin {
            Origin::Simulated(it) => it.dice.condition().map(|_| it.set_aside),
            Origin::Class(_) | Origin::Lesson => None,
        }
    }

    /// The test of those rolls.
    pub fn fit(&self) -> Option<&'a Fit> {
        self.mask.reveal(self.rolls()?.fit?)
    }

    pub fn sentences_on_groups(&self) -> &'a [String] {
        self.rolls()
            .and_then(|it| self.mask.reveal(it.of_groups))
            .unwrap_or_default()
    }

    /// A pile of rolls for each bar, and as the second series what `expected_rolls` would make.
    pub fn piles_of(&self, tally: &Tally, expected_rolls: u64, columns: usize) -> Bars {
        let bins_for = |columns| self.bins_of_rolls(tally, columns);
        let (mut bins, mut filled) = roomy_bins(columns, PITCH_OF_SINGLE_SUMS, bins_for);
        if bins.per_bar > 1 {
            (bins, filled) = roomy_bins(columns, PITCH_OF_SEVERAL_SUMS, bins_for);
        }

        let mut bars = self.blank_bars(bins.clone(), filled);
        bars.measure = Measure::Counts;
        for bar in 0..bins.bars {
            let count = tally.count(bins.event(bar));
            bars.main.push((count > 0).then_some(count as f64));
        }
        if let Some(summary) = self.main.revealed() {
            bars.second = bins.totals(summary.table());
            for height in bars.second.iter_mut().flatten() {
                *height *= expected_rolls as f64;
            }
        }

        // Rolls that were counted together stand in one pile, and so must what is expected of them.
        for bar in (1..bins.bars.min(bars.second.len())).rev() {
            if tally
                .counted_with(bins.event(bar).low)
                .contains(bins.event(bar - 1).high)
            {
                let moved = bars.second[bar].take().unwrap_or(0.0);
                *bars.second[bar - 1].get_or_insert(0.0) += moved;
            }
        }

        let highest = tallest(&bars.main).max(tallest(&bars.second));
        bars.highest = (highest > 0.0).then_some(highest);
        bars
    }

    /// While the chances are hidden, only the rolls can say where to crop.
    fn bins_of_rolls(&self, tally: &Tally, columns: usize) -> Bins {
        let tables: Vec<&dyn Source> = self.sums.tables().collect();
        if self.main.revealed().is_some() {
            return Bins::fitted(&tables, columns);
        }

        let all_sums = uncropped_bins(self.sums, columns);
        match tally.extremes() {
            Some((low, high)) if all_sums.per_bar > 1 && high - low >= columns as i64 / 2 => {
                Bins::fixed(&tables, low as f64 - 0.5, high as f64 + 0.5, columns)
            }
            _ => all_sums,
        }
    }
}
