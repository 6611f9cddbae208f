//! The heights of a chart's bars.

use super::{Chances, Figures, SelectedSums, Sums};
use crate::chart::{Axis, Bins, Mode, STANDARD_REACH, Scale};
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
    pub selected: Option<SelectedSums>,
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

/// Bins for every possible sum. Those that suit the chances would show where they lie.
fn uncropped_bins(sums: Sums, columns: usize) -> Bins {
    let tables: Vec<&Table> = sums.tables().collect();
    let fitted = Bins::fitted(&tables, columns);
    let is_cropped = tables.iter().any(|table| fitted.outside(table).is_some());
    if fitted.per_bar == 1 && !is_cropped {
        return fitted;
    }
    let (left, right) = (sums.lowest() as f64 - 0.5, sums.highest() as f64 + 0.5);
    Bins::fixed(&tables, left, right, columns)
}

impl Figures<'_> {
    /// The chart of the exact chances, for a plot so many columns wide.
    pub fn exact_bars(&self, columns: usize) -> Bars {
        match self.main.revealed() {
            Some(main) => self.revealed_bars(main, columns),
            None => self.empty_axes(columns),
        }
    }

    /// Made from the possible sums alone.
    fn empty_axes(&self, columns: usize) -> Bars {
        let axis = self.scene.axis;
        let scale_of = |dice| match axis {
            Axis::Average => Scale::per_die(dice),
            Axis::Sum | Axis::Standard => Scale::SUMS,
        };
        let scale = scale_of(self.dice());

        let mut bins = uncropped_bins(self.sums, columns);
        if let Some(frozen) = self.frozen.filter(|frozen| frozen.dice() != self.dice()) {
            let kept = uncropped_bins(Sums::of(frozen, self.rival), columns);
            bins = self.within_edges_of(kept, scale_of(frozen.dice()), scale, columns);
        }

        // Where a sum lies on the standard axis tells how far it is from the mean.
        let places_sums = axis != Axis::Standard;
        if !places_sums {
            bins.left = -STANDARD_REACH;
            bins.right = STANDARD_REACH;
            bins.bars = 0;
        }

        Bars {
            bins,
            axis,
            scale,
            main: Heights::new(),
            second: Heights::new(),
            highest: None,
            curve: Vec::new(),
            selected: (places_sums && self.selected.is_lit).then_some(self.selected),
        }
    }

    fn revealed_bars(&self, main: &Summary, columns: usize) -> Bars {
        let (axis, mode) = (self.scene.axis, self.scene.mode);
        let tables: Vec<&Table> = self.sums.tables().collect();

        let mut frozen_height = None;
        let bins = match self.frozen.and_then(|frozen| frozen.revealed()) {
            None => axis.bins(main, &tables, columns),
            Some(frozen) => {
                let frozen_tables = [&[frozen.table()], &tables[1..]].concat();
                let kept = axis.bins(frozen, &frozen_tables, columns);
                frozen_height = Some(tallest(&kept.heights(frozen.table(), mode)));
                if frozen.dice == main.dice {
                    kept
                } else {
                    self.within_edges_of(kept, axis.scale(frozen), axis.scale(main), columns)
                }
            }
        };

        let heights = bins.heights(main.table(), mode);
        let second = match self.rival {
            Some(rival) => bins.heights(rival.table(), mode),
            None => Heights::new(),
        };
        let mut curve = Vec::new();
        if self.scene.normal {
            curve = normal_curve(main, &bins, mode, columns);
        }

        let tallest_bar = tallest(&heights).max(tallest(&second));
        let with_curve = curve.iter().copied().fold(tallest_bar, f64::max);
        Bars {
            bins,
            axis,
            scale: axis.scale(main),
            main: heights,
            second,
            highest: Some(frozen_height.unwrap_or(with_curve)),
            curve,
            selected: Some(self.selected),
        }
    }

    /// Bins for the dice on screen, between the same two places on the axis as `kept`.
    fn within_edges_of(
        &self,
        kept: Bins,
        frozen_scale: Scale,
        scale: Scale,
        columns: usize,
    ) -> Bins {
        let left = scale.sum(frozen_scale.place(kept.left));
        let right = scale.sum(frozen_scale.place(kept.right));

        let tables: Vec<&Table> = self.sums.tables().collect();
        Bins::fixed(&tables, left, right, columns)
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
        let table = self.main.revealed().map(Summary::table);
        let bins = match table {
            Some(table) => Bins::fitted(&[table], columns),
            None => uncropped_bins(self.sums, columns),
        };
        let observed = bins.shares(tally, Mode::Exactly);
        let exact = table.map_or(Heights::new(), |table| bins.heights(table, Mode::Exactly));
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
