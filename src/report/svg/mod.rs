//! A chart for a handout.

mod board;
mod curves;
mod drawing;
mod events;
mod paper;
mod shapes;

pub(crate) use board::board_as_svg;
pub(crate) use curves::curves_as_svg;
use drawing::{CurvePoint, Drawing, Sharing};
pub(crate) use events::{BLANK, EventPicture, tree_as_svg};
pub(crate) use paper::Paper;

use crate::chart::{Axis, Bins, Mode};
use crate::dice::{Events, SumRange, ValueName};
use crate::distribution::{ChartParts, Normal, Source, Summary};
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
    pub axis: Axis,
    /// Sums of the first dice to pick out.
    pub shaded: Option<SumRange>,
    /// The part of each of their bars that is in some events.
    pub parts: Option<(&'a Events, &'a ChartParts)>,
    pub paper: Paper,
}

struct PlottedSeries {
    legend: String,
    heights: Vec<Option<f64>>,
}

impl<'a> Plot<'a> {
    /// A handout of the exact chances, on the axis of sums.
    pub fn of(series: Vec<&'a Summary>) -> Self {
        Self {
            series,
            mode: Mode::Exactly,
            normal: false,
            observed: None,
            axis: Axis::Sum,
            shaded: None,
            parts: None,
            paper: Paper::HANDOUT,
        }
    }

    pub fn to_svg(&self) -> String {
        let tables: Vec<&dyn Source> = self.series.iter().map(|summary| summary.table()).collect();
        let bins = self.axis.bins(self.series[0], &tables, MOST_BARS);
        let all_series = self.plotted_series(&bins);
        let curves = self.normal_curves(&bins);

        let sharing = if bins.bars * all_series.len() <= MOST_BARS {
            Sharing::SideBySide(all_series.len())
        } else {
            Sharing::Overlaid
        };
        let mut drawing = Drawing::new(
            self.paper,
            bins.clone(),
            sharing,
            highest_probability(&all_series, &curves),
        );
        drawing.page(&self.title());
        let scale = self.axis.scale(self.series[0]);
        let ticks = self
            .axis
            .ticks(&bins, scale, &tables, self.paper.axis_characters());
        let name = self.value_name();
        drawing.axes(ticks, &self.axis.name(&name), name.noun, self.mode);

        // An inset of one series is named by the text around it.
        let has_legend = self.paper == Paper::HANDOUT || all_series.len() > 1;
        for (number, series) in all_series.iter().enumerate() {
            drawing.series(number, &series.heights);
            if has_legend {
                drawing.legend(number, &series.legend);
            } else if let Some(share) = bins.outside(tables[0]) {
                drawing.note(&format!("{share} is outside the chart"));
            }
        }
        if let Some(event) = self.shaded {
            drawing.shade(&within(event, &bins, &all_series[0].heights));
        }
        self.draw_parts(&mut drawing, &bins, &all_series[0].heights);
        for curve in &curves {
            drawing.curve(curve);
        }

        if !curves.is_empty() {
            drawing.legend_of_curves("normal curve of the same mean and SD");
        }
        if self.normal && curves.len() < self.series.len() {
            drawing.note("dice with one possible sum have no normal curve");
        }
        let tables: Vec<&dyn Source> = self.series.iter().map(|it| it.table()).collect();
        for rest in bins.rests(&tables) {
            drawing.note(&rest);
        }
        if let Some(grouping) = bins.grouping(self.mode, name.noun) {
            drawing.note(&grouping);
        }
        drawing.into_svg()
    }

    fn draw_parts(&self, drawing: &mut Drawing, bins: &Bins, whole: &[Option<f64>]) {
        let Some((events, parts)) = self.parts else {
            return;
        };
        let summary = self.series[0];
        let heights = |part| bins.heights_of_part(summary.table(), part, self.mode);

        if let Some((condition, part)) = events.condition().zip(parts.in_condition.as_ref()) {
            drawing.rule_out(whole);
            drawing.series(0, &heights(part));
            let words = condition.in_words(&summary.dice);
            drawing.note(&format!("white parts are ruled out, given that {words}"));
        }
        drawing.shade(&heights(&parts.in_event));
        drawing.legend_of_shade(&events.asked().in_words(&summary.dice));
    }

    fn value_name(&self) -> ValueName {
        ValueName::shared_by(self.series.iter().map(|summary| &summary.dice))
    }

    fn title(&self) -> String {
        let dice: Vec<_> = self.series.iter().map(|summary| &summary.dice).collect();
        let has_value = dice.iter().any(|dice| dice.asked_value().is_some());
        if has_value || !self.value_name().is_sum() {
            return listed(&dice, "and");
        }
        format!("Sums of {}", listed(&dice, "and"))
    }

    /// The exact distributions, and then the rolls.
    fn plotted_series(&self, bins: &Bins) -> Vec<PlottedSeries> {
        let mut all_series = Vec::new();
        for summary in &self.series {
            all_series.push(PlottedSeries {
                legend: legend_of(summary, bins, self.paper),
                heights: bins.heights(summary.table(), self.mode),
            });
        }

        if let Some((tally, kind)) = self.observed {
            let [one, many] = self.series[0]
                .dice
                .names_of_a_result()
                .map(|name| format!("{kind} {name}"));
            all_series.push(PlottedSeries {
                legend: counted(tally.rolls(), &one, &many),
                heights: bins.shares(tally, self.series[0].table(), self.mode),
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

    fn normal_curve(&self, normal: Normal, table: &dyn Source, bins: &Bins) -> Vec<CurvePoint> {
        let height_at = bins.curve(normal, table, self.mode);
        let mut points = Vec::new();
        for piece in 0..=CURVE_PIECES {
            let across = f64::from(piece) / f64::from(CURVE_PIECES);
            let probability = height_at(bins.sum_at(across));
            points.push(CurvePoint {
                across,
                probability,
            });
        }
        points
    }
}

/// An inset is read by children, who have not been told the notation.
fn legend_of(summary: &Summary, bins: &Bins, paper: Paper) -> String {
    let legend = if paper == Paper::INSET {
        shortened(&summary.dice.in_words(), LONGEST_NOTATION)
    } else {
        let dice = shortened(&summary.dice.to_string(), LONGEST_NOTATION);
        match summary.dice.scale().has_names() {
            true => dice.to_string(),
            false => format!("{dice}: mean {}, SD {}", summary.mean.text, summary.sd.text),
        }
    };
    match bins.outside(summary.table()) {
        Some(share) => format!("{legend}; {share} outside the chart"),
        None => legend,
    }
}

/// The heights of the bars that hold a sum of the event.
fn within(event: SumRange, bins: &Bins, heights: &[Option<f64>]) -> Vec<Option<f64>> {
    let is_in_event = |bar| event.overlaps(bins.event(bar).low, bins.event(bar).high);
    let numbered = heights.iter().enumerate();
    numbered
        .map(|(bar, height)| height.filter(|_| is_in_event(bar)))
        .collect()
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
