//! A value against the number of rolls, on a logarithmic axis, with the band that chance keeps it
//! in.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::axes::{AXIS_ROWS, AxisMark, PlotAreas, RowMark, draw_bottom_axis};
use super::curve::{Curve, PlotPoint, draw_level};
use super::tiles;
use crate::chart::{round_steps, step_label};
use crate::text::grouped;
use crate::tui::surface::Surface;
use crate::tui::theme::{BARS, CURVE, SECOND};

/// Standard errors on each side, within which chance keeps an average about 95% of the time.
const BAND: f64 = 1.96;
pub const BAND_EDGE: Style = BARS;
const FEWEST_ROWS_FOR_CLOSE_MARKS: u16 = 5;
const LEAST_LABEL_WIDTH: u16 = 4;

/// A running value after so many rolls.
pub struct Sample {
    pub rolls: u64,
    pub value: f64,
}

/// Where a running value is heading, and the SD of one roll.
#[derive(Clone, Copy)]
pub struct Theory {
    pub exact: f64,
    pub sd: f64,
}

pub struct RunningPlot {
    pub samples: Vec<Sample>,
    pub theory: Option<Theory>,
    /// The values at the bottom and at the top.
    pub values: Range<f64>,
    /// The axis runs from 1 roll to this power of ten.
    pub decades: u32,
    pub has_band: bool,
    pub is_percentage: bool,
}

impl RunningPlot {
    pub fn crops_samples(&self) -> bool {
        let in_sight = self.values.start..=self.values.end;
        self.samples.iter().any(|it| !in_sight.contains(&it.value))
    }

    pub fn draw(mut self, surface: &mut Surface, area: Rect) {
        let rows = area.height.saturating_sub(AXIS_ROWS);
        if rows == 0 {
            return;
        }
        self.put_exact_value_between_rows(rows);

        let marks = self.value_marks(rows);
        let label_widths = marks.iter().map(|mark| surface.measure(&mark.label));
        let areas = PlotAreas::new(
            area,
            label_widths.fold(LEAST_LABEL_WIDTH, u16::max) + 1,
            AXIS_ROWS,
        );
        areas.draw_left_axis(surface, &marks);
        draw_bottom_axis(
            surface,
            areas.bottom_axis,
            &self.roll_marks(areas.plot.width),
        );

        if let Some(theory) = self.theory.filter(|_| self.has_band) {
            self.draw_band(surface, areas.plot, theory);
        }
        let point = |sample: &Sample| PlotPoint {
            across: (sample.rolls as f64).log10() / f64::from(self.decades),
            up: self.share_of_height(sample.value),
        };
        let points: Vec<PlotPoint> = self.samples.iter().map(point).collect();
        let curve = Curve {
            points: &points,
            style: CURVE,
            is_thick: true,
        };
        curve.draw(surface, areas.plot);

        if let Some(theory) = self.theory {
            let row_above = self.row_under(theory.exact, rows).saturating_sub(1);
            draw_level(surface, tiles::row(areas.plot, row_above), SECOND);
        }
    }

    /// The exact line is drawn along the edge of a row, so that is where its value has to fall.
    fn put_exact_value_between_rows(&mut self, rows: u16) {
        let Some(Theory { exact, .. }) = self.theory else {
            return;
        };
        let rows = f64::from(rows);
        let rows_below = rows * self.share_of_height(exact);
        if rows_below >= 1.0 {
            let low = self.values.start;
            self.values.end = low + (exact - low) * rows / rows_below.floor();
        }
    }

    fn share_of_height(&self, value: f64) -> f64 {
        (value - self.values.start) / (self.values.end - self.values.start)
    }

    /// The row whose top edge is nearest to a value.
    fn row_under(&self, value: f64, rows: u16) -> u16 {
        let from_top = (1.0 - self.share_of_height(value)) * f64::from(rows);
        (from_top.round() as u16).min(rows)
    }

    fn value_marks(&self, rows: u16) -> Vec<RowMark> {
        let Range { start, mut end } = self.values;
        let most_marks = f64::from(rows.clamp(2, 16)) / 2.0;
        let step_for = |marks: f64| round_steps((end - start) / marks).next().unwrap_or(1.0);

        // One mark alone gives no scale.
        let mut step = step_for(most_marks);
        if (end / step).floor() <= (start / step).ceil() && rows >= FEWEST_ROWS_FOR_CLOSE_MARKS {
            step = step_for(1.5 * most_marks);
        }

        // The scale may reach past 100% to place the exact line, but has no marks there.
        let mut unit = "";
        if self.is_percentage {
            end = end.min(100.0);
            unit = "%";
        }

        let multiples = (start / step).ceil() as i64..=(end / step).floor() as i64;
        multiples
            .map(|multiple| multiple as f64 * step)
            .map(|value| RowMark {
                row: self.row_under(value, rows),
                label: step_label(value, step) + unit,
            })
            .collect()
    }

    fn roll_marks(&self, width: u16) -> Vec<AxisMark> {
        let decades = f64::from(self.decades);
        let longest_label = 1.4 * decades + 8.0;
        let is_roomy = f64::from(width) / decades >= longest_label;

        let mut marks = Vec::new();
        for decade in 0..=self.decades {
            let mut label = if is_roomy || decade < 3 {
                grouped(10u64.pow(decade))
            } else {
                format!("1e{decade}")
            };
            if decade == self.decades && (is_roomy || width >= 60) {
                label += " rolls";
            }
            let across = f64::from(decade) / decades;
            marks.push(AxisMark { across, label });
        }
        marks
    }

    /// Only its two edges, so that it is seen to narrow like a funnel.
    fn draw_band(&self, surface: &mut Surface, plot: Rect, theory: Theory) {
        for side in [-1.0, 1.0] {
            let point = |column: u16| {
                let across = f64::from(column) / f64::from(plot.width.max(1));
                let rolls = 10f64.powf(across * f64::from(self.decades));
                let value = theory.exact + side * BAND * theory.sd / rolls.sqrt();
                let up = self.share_of_height(value);
                PlotPoint { across, up }
            };
            let points: Vec<PlotPoint> = (0..=plot.width).map(point).collect();
            let edge = Curve {
                points: &points,
                style: BAND_EDGE,
                is_thick: false,
            };
            edge.draw(surface, plot);
        }
    }
}
