//! The heights of a chart's bars.

use super::{Chances, Figures, Measure, SelectedSums, Sums};
use crate::chart::{Axis, Bins, Mode, Ruler, STANDARD_REACH, Tick, ticks_at_sums};
use crate::dice::{Device, Hue};
use crate::distribution::{Source, Summary};

/// A bar may pass the top of a frozen axis by this factor before that is remarked on.
const UNNOTICED_OVERFLOW: f64 = 1.02;

/// A height for each bar, or `None` where it holds nothing. Empty while it is hidden.
pub type Heights = Vec<Option<f64>>;

#[derive(Clone)]
pub struct Bars {
    pub bins: Bins,
    /// The width of the plot that they were made for.
    pub columns: usize,
    pub axis: Axis,
    /// Each lies at a sum, whatever its label measures.
    pub ticks: Vec<Tick>,
    /// For each bar, whether it holds a sum that can be rolled.
    pub are_possible: Vec<bool>,
    /// For each bar, if they are for names: the colour of its balls or of its part of the wheel.
    pub hues: Vec<Hue>,

    pub measure: Measure,
    pub main: Heights,
    pub second: Heights,
    pub shading: Option<Shading>,
    /// What the chart's height must hold, if there are bars at all.
    pub highest: Option<f64>,
    /// False where only the bars' proportions mean anything.
    pub has_scale: bool,
    /// The normal curve, at evenly spaced places from the left edge to the right.
    pub curve: Vec<f64>,
    pub selected: Option<SelectedSums>,
}

/// The parts of the main bars that a question about events picks out.
#[derive(Clone)]
pub struct Shading {
    pub in_event: Heights,
    /// Without a condition, the whole of each bar.
    pub in_condition: Heights,
}

/// What a reader must know to read the bars rightly.
#[derive(Default)]
pub struct BarRemarks {
    /// What a bar's height means, where each holds several sums.
    pub grouping: Option<String>,
    /// The chance of the sums that are in no bar, for the main dice and for their rival.
    pub main_outside: Option<String>,
    pub rival_outside: Option<String>,
    /// What the bar at an endless end holds.
    pub rests: Vec<String>,
    pub are_cut_off: bool,
}

pub(super) fn tallest(heights: &Heights) -> f64 {
    heights.iter().flatten().copied().fold(0.0, f64::max)
}

/// Bins for every possible sum. Those that suit the chances would show where they lie.
pub(super) fn uncropped_bins(sums: Sums, columns: usize) -> Bins {
    let tables: Vec<&dyn Source> = sums.tables().collect();
    let fitted = Bins::fitted(&tables, columns);
    let is_cropped = tables.iter().any(|table| fitted.outside(*table).is_some());
    let is_endless = fitted.rest_bars().next().is_some();
    if is_endless || fitted.per_bar == 1 && !is_cropped {
        return fitted;
    }
    let (left, right) = (sums.lowest() as f64 - 0.5, sums.highest() as f64 + 0.5);
    Bins::fixed(&tables, left, right, columns)
}

/// Bins whose bars are at least `least_pitch` columns apart, and the columns that they fill.
pub(super) fn roomy_bins(
    columns: usize,
    least_pitch: usize,
    bins_for: impl Fn(usize) -> Bins,
) -> (Bins, usize) {
    let bins = bins_for(columns);
    if bins.columns_per_bar(columns) >= least_pitch || columns < least_pitch {
        return (bins, columns);
    }
    let bars = columns / least_pitch;
    (bins_for(bars), bars * least_pitch)
}

impl Bars {
    /// The same bars in rolls, where there are `rolls` in all.
    pub(super) fn counted(mut self, rolls: f64) -> Self {
        let parts = self.shading.iter_mut();
        let parts = parts.flat_map(|it| it.in_event.iter_mut().chain(&mut it.in_condition));
        for height in self.main.iter_mut().chain(parts).flatten() {
            *height = (*height * rolls).round();
        }
        self.measure = Measure::Counts;
        self.highest = Some(tallest(&self.main));
        self
    }
}

impl Figures<'_> {
    /// The chart of the exact chances, for a plot so many columns wide.
    pub fn exact_bars(&self, columns: usize) -> Bars {
        // Where the question is who wins, the two charts are what it is worked out from.
        let main = if self.scene.asks_who_wins() {
            self.main.revealed_working()
        } else {
            self.main.revealed()
        };
        match main {
            Some(main) => self.revealed_bars(main, columns),
            None => self.empty_axes(columns),
        }
    }

    /// The same in rolls. It stays in chances if the rolls are too many to count or are not equally
    /// likely, if a bar holds several sums, and if the chart is shared with anything else.
    pub fn counted_bars(&self, columns: usize) -> Bars {
        let bars = self.exact_bars(columns);
        let is_shared = self.rival.is_some() || self.frozen.is_some() || self.scene.normal;
        match self.main.small_total() {
            Some(rolls) if !is_shared && bars.bins.per_bar == 1 => bars.counted(rolls),
            _ => bars,
        }
    }

    /// Bars on an axis of sums, with no heights yet.
    pub(super) fn blank_bars(&self, bins: Bins, columns: usize) -> Bars {
        let tables: Vec<&dyn Source> = self.sums.tables().collect();
        let is_possible = |bar| tables.iter().any(|it| !bins.indices(bar, *it).is_empty());
        Bars {
            bins: bins.clone(),
            columns,
            axis: Axis::Sum,
            ticks: ticks_at_sums(&bins, &tables, columns as f64),
            are_possible: (0..bins.bars).map(is_possible).collect(),
            hues: self.hues_of(&bins).unwrap_or_default(),
            measure: Measure::Probabilities,
            main: Heights::new(),
            second: Heights::new(),
            shading: None,
            highest: None,
            has_scale: true,
            curve: Vec::new(),
            selected: self.selected.is_lit.then_some(self.selected),
        }
    }

    /// `None` where colour is needed to tell events or two sets of dice apart.
    fn hues_of(&self, bins: &Bins) -> Option<Vec<Hue>> {
        let is_alone = self.rival.is_none() && self.scene.events.is_none() && bins.per_bar == 1;
        let ([(_, pool)], true) = (self.dice().pools(), is_alone && self.name.scale.has_names())
        else {
            return None;
        };
        let hue = |bar| pool.look_of(*bins.sums(bar).start()).hue;
        (pool.device != Device::Cards).then(|| (0..bins.bars).map(hue).collect())?
    }

    /// The same on the scene's axis.
    fn blank_bars_on_axis(&self, bins: Bins, scale: Ruler, columns: usize) -> Bars {
        let mut bars = self.blank_bars(bins.clone(), columns);
        bars.axis = self.scene.axis;
        let tables: Vec<&dyn Source> = self.sums.tables().collect();
        bars.ticks = bars.axis.ticks(&bins, scale, &tables, columns as f64);
        bars
    }

    /// Made from the possible sums alone.
    fn empty_axes(&self, columns: usize) -> Bars {
        let axis = self.scene.axis;
        let scale_of = |dice| match axis {
            Axis::Average => Ruler::per_die(dice),
            Axis::Sum | Axis::Standard => Ruler::SUMS,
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

        let mut bars = self.blank_bars_on_axis(bins, scale, columns);
        bars.selected.take_if(|_| !places_sums);
        bars
    }

    fn revealed_bars(&self, main: &Summary, columns: usize) -> Bars {
        let (axis, mode) = (self.scene.axis, self.scene.mode);
        let tables: Vec<&dyn Source> = self.sums.tables().collect();
        let frozen = self.frozen.and_then(|frozen| frozen.revealed());
        let bins_of = |summary: &Summary, columns| {
            let with_rival = [&[summary.table()], &tables[1..]].concat();
            axis.bins(summary, &with_rival, columns)
        };

        // The curve shows in the gaps between the bars, where their tips would hide it.
        let least_pitch = if self.scene.normal { 2 } else { 1 };
        let (bins, columns) = roomy_bins(columns, least_pitch, |columns| match frozen {
            Some(frozen) if frozen.dice != main.dice => {
                let kept = bins_of(frozen, columns);
                self.within_edges_of(kept, axis.scale(frozen), axis.scale(main), columns)
            }
            _ => bins_of(main, columns),
        });

        let mut bars = self.blank_bars_on_axis(bins.clone(), axis.scale(main), columns);
        bars.main = bins.heights(main.table(), mode);
        if let Some(Some(parts)) = self.chart_parts() {
            let heights = |part| bins.heights_of_part(main.table(), part, mode);
            bars.shading = Some(Shading {
                in_event: heights(&parts.in_event),
                in_condition: parts
                    .in_condition
                    .as_ref()
                    .map_or(bars.main.clone(), heights),
            });
        }
        if let Some(rival) = self.rival {
            bars.second = bins.heights(rival.table(), mode);
        }
        if self.scene.normal {
            bars.curve = normal_curve(main, &bins, mode, columns);
        }

        let tallest_bar = tallest(&bars.main).max(tallest(&bars.second));
        bars.highest = Some(match frozen {
            Some(frozen) => tallest(&bins_of(frozen, columns).heights(frozen.table(), mode)),
            None => bars.curve.iter().copied().fold(tallest_bar, f64::max),
        });
        bars
    }

    /// Bins for the dice on screen, between the same two places on the axis as `kept`.
    fn within_edges_of(
        &self,
        kept: Bins,
        frozen_scale: Ruler,
        scale: Ruler,
        columns: usize,
    ) -> Bins {
        let left = scale.sum(frozen_scale.place(kept.left));
        let right = scale.sum(frozen_scale.place(kept.right));

        let tables: Vec<&dyn Source> = self.sums.tables().collect();
        Bins::fixed(&tables, left, right, columns)
    }

    pub fn remarks_on(&self, bars: &Bars) -> BarRemarks {
        let Some(highest) = bars.highest else {
            return BarRemarks::default();
        };
        let outside = |chances: Chances| bars.bins.outside(chances.revealed()?.table());
        let tallest_bar = tallest(&bars.main).max(tallest(&bars.second));

        BarRemarks {
            grouping: bars.bins.grouping(self.scene.mode, self.name.noun),
            main_outside: outside(self.main),
            rival_outside: self.rival.and_then(outside),
            rests: bars.bins.rests(&self.sums.tables().collect::<Vec<_>>()),
            are_cut_off: tallest_bar > highest * UNNOTICED_OVERFLOW,
        }
    }

    /// Where the selected sum lies on the axis.
    pub fn place_of_selection(&self) -> Option<f64> {
        let scale = self.scene.axis.scale(self.main.revealed()?);
        Some(scale.place(self.selected.sum as f64))
    }
}

/// Two points to a column, as braille has dots.
fn normal_curve(summary: &Summary, bins: &Bins, mode: Mode, columns: usize) -> Vec<f64> {
    let Some(normal) = summary.normal else {
        return Vec::new();
    };
    let points = 2 * columns;
    let height_at = bins.curve(normal, summary.table(), mode);
    (0..points)
        .map(|point| bins.sum_at((point as f64 + 0.5) / points as f64))
        .map(height_at)
        .collect()
}
