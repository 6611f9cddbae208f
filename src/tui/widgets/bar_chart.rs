//! The bar chart. Ratatui's own drops the bars that do not fit, and rounds small ones to nothing.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::axes::{AxisMark, PlotAreas, draw_bottom_axis};
use super::bars::{HATCHED, SOLID, TEXTURED, VerticalBar, fill, overlay};
use super::curve::{PlotPoint, draw_curve};
use super::height_scale::HeightScale;
use super::tiles;
use crate::chart::{Axis, ticks};
use crate::dice::Event;
use crate::tui::figures::{Bars, Heights};
use crate::tui::keys::Action;
use crate::tui::surface::{Surface, split_top, styled};
use crate::tui::theme::{BARS, BOLD, CURVE, LIT, PLAIN, SECOND, SELECTED};

/// Marks the top of the second series where the main one stands in front of it.
pub const COVERED: char = '─';

const FEWEST_ROWS_FOR_CAPTIONS: u16 = 6;
const NARROWEST_SLOT_FOR_CAPTIONS: u16 = 3;
/// Sums that lie far apart get bars no wider than this, so that the gaps show.
const WIDEST_LONE_BAR: u16 = 8;

/// More columns mean lower bars, and so longer labels.
fn axis_width(chart_width: u16) -> u16 {
    match chart_width {
        ..24 => 0,
        24..64 => 5,
        64.. => 7,
    }
}

/// The columns that a chart in this area has for its bars.
pub fn plot_width(area: Rect) -> u16 {
    area.width - axis_width(area.width)
}

pub struct BarChart<'a> {
    bars: &'a Bars,
    /// The width of the plot, for which the bars were made.
    width: u16,
    /// What to write above each bar, if anything.
    captions: Vec<String>,
}

impl<'a> BarChart<'a> {
    pub fn new(bars: &'a Bars, area: Rect) -> Self {
        Self {
            bars,
            width: plot_width(area),
            captions: Vec::new(),
        }
    }

    /// Writes `caption(sum)` above each bar, if all fit and there are no captions yet.
    pub fn offer_captions(&mut self, surface: &Surface, caption: impl Fn(i64) -> String) {
        let has_room = self.bars.bins.per_bar == 1 && self.pitch() >= NARROWEST_SLOT_FOR_CAPTIONS;
        if !has_room || !self.captions.is_empty() || !self.bars.curve.is_empty() {
            return;
        }
        let captions: Vec<String> = self.first_sums().map(caption).collect();
        if captions
            .iter()
            .all(|text| surface.measure(text) < self.pitch())
        {
            self.captions = captions;
        }
    }

    /// Whether two series stand one behind the other, for want of room side by side.
    pub fn has_covered_series(&self) -> bool {
        !self.bars.second.is_empty() && self.pitch() < 2
    }

    pub fn draw(&self, surface: &mut Surface, area: Rect) {
        let areas = PlotAreas::new(area, axis_width(area.width));
        if areas.plot.is_empty() {
            return;
        }

        let has_captions =
            !self.captions.is_empty() && areas.plot.height >= FEWEST_ROWS_FOR_CAPTIONS;
        let [headroom, plot] = split_top(areas.plot, if has_captions { 1 } else { 0 });
        let scale = HeightScale::holding(self.bars.highest.unwrap_or(1.0), plot.height);
        let marks = match self.bars.highest {
            Some(_) => scale.marks(headroom.height),
            None => Vec::new(),
        };
        areas.draw_left_axis(surface, &marks);

        for bar in 0..self.bars.bins.bars {
            let height = self.draw_bar(surface, plot, bar, scale.top);
            if has_captions && height > 0 {
                let above = tiles::row(areas.plot, plot.height - height);
                let style = if self.is_lit(bar) { BOLD } else { PLAIN };
                self.write_at_bar(surface, above, bar, styled(&self.captions[bar], style));
            }

            let sums = self.bars.bins.sums(bar);
            let target = tiles::crossing(tiles::columns(plot, self.slot(bar)), area);
            surface.on_click(target, Action::Select(sums.start().midpoint(*sums.end())));
        }
        self.draw_normal_curve(surface, plot, scale.top);
        self.draw_sums(surface, areas.bottom_axis);
        self.mark_selection(surface, tiles::row(areas.bottom_axis, 0));
    }

    fn first_sums(&self) -> impl Iterator<Item = i64> {
        (0..self.bars.bins.bars).map(|bar| *self.bars.bins.sums(bar).start())
    }

    /// The narrowest slot that a whole bar has.
    fn pitch(&self) -> u16 {
        let bins = &self.bars.bins;
        let share = bins.bar_width() / (bins.right - bins.left);
        (share * f64::from(self.width) + 1e-6) as u16
    }

    /// The columns that belong to a bar.
    fn slot(&self, bar: usize) -> Range<u16> {
        // A slight bias makes halves round the same way all along the axis.
        let column =
            |across: f64| ((across * f64::from(self.width) + 0.499) as u16).min(self.width);
        let edges = self.bars.bins.edges(bar);
        let start = column(edges.start).min(self.width - 1);
        start..column(edges.end).max(start + 1)
    }

    /// A bar's slot, less the gap to its neighbours.
    fn painted(&self, bar: usize) -> Range<u16> {
        let bins = &self.bars.bins;
        let pitch = self.pitch();
        let gap = if bins.step > 1 && bins.per_bar == 1 {
            (pitch / 2).max(pitch.saturating_sub(WIDEST_LONE_BAR))
        } else if pitch > 2 {
            1 + pitch / 10
        } else {
            0
        };

        let slot = self.slot(bar);
        let gap = gap.min(slot.end - slot.start - 1);
        slot.start + gap.div_ceil(2)..slot.end - gap / 2
    }

    fn is_lit(&self, bar: usize) -> bool {
        let sums = self.bars.bins.sums(bar);
        let overlaps = |event: Event| event.overlaps(*sums.start(), *sums.end());
        self.bars.selected.is_some_and(|it| overlaps(it.event))
    }

    /// Draws both series at one place, and returns the rows that the main one reaches.
    fn draw_bar(&self, surface: &mut Surface, plot: Rect, bar: usize, top: f64) -> u16 {
        let share = |heights: &Heights| heights.get(bar)?.map(|height| height / top);
        let (body, style) = match (self.is_lit(bar), surface.theme.marks_by_shape()) {
            (false, _) => (SOLID, BARS),
            (true, false) => (SOLID, SELECTED),
            (true, true) => (TEXTURED, SELECTED),
        };
        let main = share(&self.bars.main).map(|share| VerticalBar { share, body, style });
        let second = share(&self.bars.second).map(|share| VerticalBar {
            share,
            body: HATCHED,
            style: SECOND,
        });

        let area = tiles::columns(plot, self.painted(bar));
        if self.bars.second.is_empty() || self.has_covered_series() || area.width < 2 {
            draw_in_front(surface, area, main, second);
        } else {
            draw_side_by_side(surface, area, main, second);
        }
        main.map_or(0, |main| main.height(plot.height))
    }

    fn draw_normal_curve(&self, surface: &mut Surface, plot: Rect, top: f64) {
        let Some(last) = self.bars.curve.len().checked_sub(1) else {
            return;
        };
        let point = |(index, height): (usize, &f64)| PlotPoint {
            across: index as f64 / last as f64,
            up: height / top,
        };
        let points: Vec<PlotPoint> = self.bars.curve.iter().enumerate().map(point).collect();
        draw_curve(surface, plot, &points);
    }

    /// Writes in the middle of a bar, without leaving its slot.
    fn write_at_bar(&self, surface: &mut Surface, row: Rect, bar: usize, text: Line) {
        let (slot, painted) = (self.slot(bar), self.painted(bar));
        let width = surface.measure_line(&text);
        if width > slot.end - slot.start {
            return;
        }
        let centred = (painted.start + painted.end)
            .saturating_sub(width)
            .div_ceil(2);
        let start = centred.clamp(slot.start, slot.end - width);
        surface.write(text, tiles::columns(row, start..start + width));
    }

    /// Labels every bar if there is room, and else some round numbers.
    fn draw_sums(&self, surface: &mut Surface, area: Rect) {
        let labels: Vec<String> = self.first_sums().map(|sum| sum.to_string()).collect();
        let labels_every_bar = self.bars.axis == Axis::Sum
            && self.bars.bins.per_bar == 1
            && labels
                .iter()
                .all(|label| surface.measure(label) < self.pitch());
        if !labels_every_bar {
            draw_bottom_axis(surface, area, &self.round_marks());
            return;
        }

        draw_bottom_axis(surface, area, &[]);
        for (bar, label) in labels.into_iter().enumerate() {
            let style = if self.is_lit(bar) { LIT } else { PLAIN };
            self.write_at_bar(surface, tiles::row(area, 1), bar, styled(label, style));
        }
    }

    fn round_marks(&self) -> Vec<AxisMark> {
        let Bars { bins, scale, .. } = self.bars;
        let least_step = if self.bars.axis == Axis::Sum {
            1.0
        } else {
            0.0
        };
        // A round number on the very edge must not come and go with the last bit of a float.
        let left = scale.place(bins.left) - 1e-9;
        let right = scale.place(bins.right) + 1e-9;

        ticks(left, right, self.width.into(), least_step)
            .into_iter()
            .map(|tick| AxisMark {
                across: bins.across(scale.sum(tick.place)),
                label: tick.label,
            })
            .collect()
    }

    /// Thickens the axis under the selection, and points at the selected sum.
    fn mark_selection(&self, surface: &mut Surface, axis: Rect) {
        let Some(selected) = self.bars.selected else {
            return;
        };
        let bins = &self.bars.bins;
        for bar in (0..bins.bars).filter(|bar| self.is_lit(*bar)) {
            fill(
                surface.buffer,
                tiles::columns(axis, self.painted(bar)),
                '━',
                SELECTED,
            );
        }

        let sum = selected.sum;
        if sum < bins.first {
            surface.write(styled(format!("◀ {sum} "), LIT), axis);
        } else if let Some(bar) = (0..bins.bars).find(|bar| *bins.sums(*bar).end() >= sum) {
            let painted = self.painted(bar);
            let middle = painted.start.midpoint(painted.end);
            let pointer = tiles::columns(axis, middle..middle + 1);
            fill(surface.buffer, pointer, '▲', SELECTED.bold());
        } else {
            surface.write(styled(format!(" {sum} ▶"), LIT).right_aligned(), axis);
        }
    }
}

fn draw_side_by_side(
    surface: &mut Surface,
    area: Rect,
    main: Option<VerticalBar>,
    second: Option<VerticalBar>,
) {
    let even = tiles::columns(area, area.width % 2..area.width);
    for (bar, half) in [main, second]
        .into_iter()
        .zip(tiles::across(even, even.width / 2))
    {
        surface.render(bar, half);
    }
}

fn draw_in_front(
    surface: &mut Surface,
    area: Rect,
    front: Option<VerticalBar>,
    behind: Option<VerticalBar>,
) {
    surface.render(behind, area);
    let (Some(mut front), Some(behind)) = (front, behind) else {
        surface.render(front, area);
        return;
    };

    // In front of a taller bar, a part-filled cell would cut a hole in it.
    let rows = f64::from(area.height);
    if behind.share > front.share {
        front.share = (front.share * rows).floor() / rows;
        if front.share == 0.0 {
            return;
        }
    }
    surface.render(front, area);

    let front_rows = front.height(area.height);
    let behind_rows = ((behind.share * rows).ceil() as u16).max(1);
    if front_rows > 1 && behind_rows <= front_rows {
        let top_of_behind = tiles::row(area, area.height - behind_rows);
        overlay(surface.buffer, top_of_behind, COVERED, CURVE);
    }
}
