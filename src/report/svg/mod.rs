//! A chart for a handout.

mod drawing;
mod shapes;

use drawing::{CurvePoint, Drawing, Sharing};

use crate::chart::{Bins, Mode};
use crate::distribution::{Normal, Summary, Table};
use crate::experiment::Tally;
use crate::text::{counted, listed, shortened};

pub(crate) const MAX_SERIES: usize = 6;

/// Up to this many bars in all stand side by side. More are drawn as outlines.
const MOST_BARS: usize = 130;
/// A curve is made of this many straight pieces.
const CURVE_PIECES: u32 = 400;
/// In the legend.
const LONGEST_NOTATION: usize = 50;

pub(crate) struct Plot<'a> {
    pub series: Vec<&'a Summary>,
    pub mode: Mode,
    pub normal: bool,
    /// Rolls of the first dice, and what to call them.
    pub observed: Option<(&'a Tally, &'a str)>,
}

struct PlottedSeries {
    legend: String,
    heights: Vec<Option<f64>>,
}

impl Plot<'_> {
    pub fn to_svg(&self) -> String {
        let tables: Vec<&Table> = self.series.iter().map(|summary| summary.table()).collect();
        let bins = Bins::fitted(&tables, MOST_BARS);
        let all_series = self.plotted_series(&bins);
        let curves = self.normal_curves(&bins);

        let sharing = if bins.bars * all_series.len() <= MOST_BARS {
            Sharing::SideBySide(all_series.len())
        } else {
            Sharing::Overlaid
        };
        let mut drawing = Drawing::new(bins, sharing, highest_probability(&all_series, &curves));
        drawing.page(&self.title());
        drawing.axes(self.mode);

        for (number, series) in all_series.iter().enumerate() {
            drawing.series(number, &series.legend, &series.heights);
        }
        for curve in &curves {
            drawing.curve(curve);
        }

        if !curves.is_empty() {
            drawing.legend_of_curves("normal curve of the same mean and SD");
        }
        if self.normal && curves.len() < self.series.len() {
            drawing.note("dice with one possible sum have no normal curve");
        }
        if let Some(grouping) = bins.grouping(tables[0], self.mode) {
            drawing.note(&grouping);
        }
        drawing.into_svg()
    }

    fn title(&self) -> String {
        let dice: Vec<_> = self.series.iter().map(|summary| &summary.dice).collect();
        format!("Sums of {}", listed(&dice, "and"))
    }

    /// The exact distributions, and then the rolls.
    fn plotted_series(&self, bins: &Bins) -> Vec<PlottedSeries> {
        let mut all_series = Vec::new();
        for summary in &self.series {
            all_series.push(PlottedSeries {
                legend: legend_of(summary, bins),
                heights: bins.heights(summary.table(), self.mode),
            });
        }

        if let Some((tally, kind)) = self.observed {
            let one = format!("{kind} roll");
            let many = format!("{kind} rolls");
            all_series.push(PlottedSeries {
                legend: counted(tally.rolls(), &one, &many),
                heights: bins.shares(tally, self.mode),
            });
        }
        all_series
    }

    fn normal_curves(&self, bins: &Bins) -> Vec<Vec<CurvePoint>> {
        if !self.normal {
            return Vec::new();
        }

        let mut curves = Vec::new();
        for summary in &self.series {
            if let Some(normal) = summary.normal {
                curves.push(self.normal_curve(normal, summary.table(), bins));
            }
        }
        curves
    }

    fn normal_curve(&self, normal: Normal, table: &Table, bins: &Bins) -> Vec<CurvePoint> {
        let mut points = Vec::new();
        for piece in 0..=CURVE_PIECES {
            let across = f64::from(piece) / f64::from(CURVE_PIECES);
            let probability = bins.curve(normal, table, self.mode, bins.sum_at(across));
            points.push(CurvePoint {
                across,
                probability,
            });
        }
        points
    }
}

fn legend_of(summary: &Summary, bins: &Bins) -> String {
    let dice = shortened(&summary.dice.to_string(), LONGEST_NOTATION);
    let legend = format!("{dice}: mean {}, SD {}", summary.mean.text, summary.sd.text);
    match bins.outside(summary.table()) {
        Some(share) => format!("{legend}; {share} outside the chart"),
        None => legend,
    }
}

/// Never 0, so that the axis has a height even if every bar is empty.
fn highest_probability(all_series: &[PlottedSeries], curves: &[Vec<CurvePoint>]) -> f64 {
    let mut highest: f64 = 1e-12;
    for series in all_series {
        for &height in series.heights.iter().flatten() {
            highest = highest.max(height);
        }
    }

    // A narrow normal curve can rise above 1, where it is cut off.
    for point in curves.iter().flatten() {
        highest = highest.max(point.probability.min(1.0));
    }
    highest
}
