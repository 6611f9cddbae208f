//! The heights of a chart's bars.

use super::{Chances, Figures, Selected};
use crate::chart::{Axis, Bins, Mode, Scale};
use crate::distribution::{Summary, Table};
use crate::experiment::Tally;

/// A bar may pass the top of a frozen axis by this factor before that is remarked on.
const UNNOTICED_OVERFLOW: f64 = 1.02;

/// A probability for each bar, or `None` where it holds nothing. Empty while it is hidden.
pub type Heights = Vec<Option<f64>>;

pub struct Bars {
    pub bins: Bins,
    pub axis: Axis,
    pub scale: Scale,
    pub main: Heights,
    /// Drawn hatched, beside or behind the main bars.
    pub second: Heights,
    /// The probability that the chart's height must hold, if there are bars at all.
    pub highest: Option<f64>,
    /// The normal curve, at evenly spaced places from the left edge to the right.
    pub curve: Vec<f64>,
    pub selected: Option<Selected>,
}

/// What a reader must know to read the bars rightly.
#[derive(Default)]
pub struct BarRemarks {
    /// What a bar's height means, where each holds several sums.
    pub grouping: Option<String>,
    /// The chance of the sums that are in no bar, for the main dice and for their rival.
    pub main_outside: Option<String>,
    pub rival_outside: Option<String>,
    pub are_cut_off: bool,
}

fn tallest(heights: &Heights) -> f64 {
    heights.iter().flatten().copied().fold(0.0, f64::max)
}

impl Chances<'_> {
    fn heights(&self, bins: &Bins, mode: Mode) -> Heights {
        match self.revealed() {
            Some(summary) => bins.heights(summary.table(), mode),
            None => Heights::new(),
        }
    }

    /// Bins on an axis that suits these dice. `tables` has theirs first.
    fn bins(&self, axis: Axis, tables: &[&Table], columns: usize) -> Bins {
        let bins = axis.bins(self.unmasked(), tables, columns);
        let is_cropped = tables.iter().any(|table| bins.outside(table).is_some());
        if self.revealed().is_some() || axis != Axis::Sum || !is_cropped {
            return bins;
        }

        // Cropping would show where the probability lies.
        let lowest = tables.iter().map(|table| table.lowest()).min().unwrap_or(0);
        let highest = tables
            .iter()
            .map(|table| table.highest())
            .max()
            .unwrap_or(0);
        Bins::fixed(tables, lowest as f64 - 0.5, highest as f64 + 0.5, columns)
    }
}

impl Figures<'_> {
    /// The chart of the exact chances, for a plot so many columns wide.
    pub fn exact_bars(&self, columns: usize) -> Bars {
        let (axis, mode) = (self.scene.axis, self.scene.mode);
        let tables: Vec<&Table> = self.sums.tables().collect();

        let mut frozen_height = None;
        let bins = match self.frozen {
            None => self.main.bins(axis, &tables, columns),
            Some(frozen) => {
                let frozen_tables = [&[frozen.table()], &tables[1..]].concat();
                let kept = frozen.bins(axis, &frozen_tables, columns);
                frozen_height = Some(tallest(&frozen.heights(&kept, mode)));
                self.within_edges_of(kept, frozen, &tables, columns)
            }
        };

        let main = self.main.heights(&bins, mode);
        let second = match self.rival {
            Some(rival) => rival.heights(&bins, mode),
            None => Heights::new(),
        };
        let curve = match self.main.revealed() {
            Some(summary) if self.scene.normal => normal_curve(summary, &bins, mode, columns),
            _ => Vec::new(),
        };

        let tallest_bar = tallest(&main).max(tallest(&second));
        let with_curve = curve.iter().copied().fold(tallest_bar, f64::max);

        // On the standard axis, where a sum lies tells how far it is from the mean.
        let can_place_sums = axis != Axis::Standard || self.main.revealed().is_some();
        Bars {
            bins: if can_place_sums {
                bins
            } else {
                Bins { bars: 0, ..bins }
            },
            axis,
            scale: axis.scale(self.main.unmasked()),
            main,
            second,
            highest: self.mask.reveal(frozen_height.unwrap_or(with_curve)),
            curve,
            selected: (self.selected.is_lit && can_place_sums).then_some(self.selected),
        }
    }

    /// Bins for the dice on screen, between the same two places on the axis as `kept`.
    fn within_edges_of(
        &self,
        kept: Bins,
        frozen: Chances,
        tables: &[&Table],
        columns: usize,
    ) -> Bins {
        if frozen.dice() == self.dice() {
            return kept;
        }
        let frozen_scale = self.scene.axis.scale(frozen.unmasked());
        let scale = self.scene.axis.scale(self.main.unmasked());
        let left = scale.sum(frozen_scale.place(kept.left));
        let right = scale.sum(frozen_scale.place(kept.right));
        Bins::fixed(tables, left, right, columns)
    }

    pub fn remarks_on(&self, bars: &Bars) -> BarRemarks {
        let Some(highest) = bars.highest else {
            return BarRemarks::default();
        };
        let outside = |chances: Chances| bars.bins.outside(chances.revealed()?.table());
        let tallest_bar = tallest(&bars.main).max(tallest(&bars.second));

        BarRemarks {
            grouping: bars.bins.grouping(self.main.table(), self.scene.mode),
            main_outside: outside(self.main),
            rival_outside: self.rival.and_then(outside),
            are_cut_off: tallest_bar > highest * UNNOTICED_OVERFLOW,
        }
    }

    /// Where the selected sum lies on the axis.
    pub fn place_of_selection(&self) -> Option<f64> {
        let scale = self.scene.axis.scale(self.main.revealed()?);
        Some(scale.place(self.selected.sum as f64))
    }

    /// The chart of some rolls, with the exact chances beside them.
    pub fn observed_bars(&self, tally: &Tally, columns: usize) -> Bars {
        let bins = self.main.bins(Axis::Sum, &[self.main.table()], columns);
        let observed = bins.shares(tally, Mode::Exactly);
        let exact = self.main.heights(&bins, Mode::Exactly);
        let highest = tallest(&observed).max(tallest(&exact));

        Bars {
            bins,
            axis: Axis::Sum,
            scale: Scale::SUMS,
            main: observed,
            second: exact,
            highest: (highest > 0.0).then_some(highest),
            curve: Vec::new(),
            selected: self.selected.is_lit.then_some(self.selected),
        }
    }
}

/// Two points to a column, as braille has dots.
fn normal_curve(summary: &Summary, bins: &Bins, mode: Mode, columns: usize) -> Vec<f64> {
    let Some(normal) = summary.normal else {
        return Vec::new();
    };
    let points = 2 * columns;
    (0..points)
        .map(|point| bins.sum_at((point as f64 + 0.5) / points as f64))
        .map(|sum| bins.curve(normal, summary.table(), mode, sum))
        .collect()
}
