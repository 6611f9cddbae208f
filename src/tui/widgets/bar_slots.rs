//! The columns that each bar of a chart stands in, and the axis of sums under them.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::axes::{AxisMark, draw_bottom_axis};
use super::bars::fill;
use super::tiles;
use crate::chart::Axis;
use crate::dice::SumRange;
use crate::tui::figures::Bars;
use crate::tui::surface::{Surface, styled, to_u16};
use crate::tui::theme::{LIT, PLAIN, SELECTED};

/// Sums that lie far apart get bars no wider than this, so that the gaps show.
const WIDEST_LONE_BAR: u16 = 8;
/// Nor is any other bar wider than this.
const WIDEST_BAR: u16 = 16;

#[derive(Clone, Copy)]
pub struct BarSlots<'a> {
    pub bars: &'a Bars,
    pub gaps: Gaps,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gaps {
    /// Bars that are two columns apart touch.
    WhereRoomy,
    Always,
    /// For what stands behind the bars to be seen.
    Wide,
}

impl BarSlots<'_> {
    fn width(self) -> u16 {
        to_u16(self.bars.columns)
    }

    /// The narrowest slot that a whole bar has.
    pub fn pitch(self) -> u16 {
        self.bars.bins.columns_per_bar(self.bars.columns) as u16
    }

    /// The columns that belong to a bar.
    pub fn slot(self, bar: usize) -> Range<u16> {
        let width = self.width();
        // A slight bias makes halves round the same way all along the axis.
        let column = |across: f64| ((across * f64::from(width) + 0.499) as u16).min(width);
        let edges = self.bars.bins.edges(bar);
        let start = column(edges.start).min(width.saturating_sub(1));
        start..column(edges.end).max(start + 1)
    }

    /// The columns of a whole bar, without the gap to its neighbours.
    pub fn bar_width(self) -> u16 {
        let bins = &self.bars.bins;
        let pitch = self.pitch();
        let width = if bins.step > 1 && bins.per_bar == 1 {
            pitch.div_ceil(2).min(WIDEST_LONE_BAR)
        } else if self.gaps == Gaps::Wide {
            (pitch - pitch / 3).min(pitch.saturating_sub(1))
        } else if pitch > 2 || self.gaps == Gaps::Always {
            pitch.saturating_sub(1 + pitch / 9).min(WIDEST_BAR)
        } else {
            pitch
        };
        width.max(1)
    }

    /// A bar's slot, less that gap.
    pub fn painted(self, bar: usize) -> Range<u16> {
        let slot = self.slot(bar);
        if self.bar_width() >= self.pitch() {
            return slot;
        }
        let gap = (slot.end - slot.start).saturating_sub(self.bar_width());
        slot.start + gap.div_ceil(2)..slot.end - gap / 2
    }

    pub fn is_lit(self, bar: usize) -> bool {
        let sums = self.bars.bins.event(bar);
        let overlaps = |event: SumRange| event.overlaps(sums.low, sums.high);
        self.bars.selected.is_some_and(|it| overlaps(it.event))
    }

    /// Writes in the middle of a bar, without leaving its slot.
    pub fn write_at(self, surface: &mut Surface, row: Rect, bar: usize, text: Line) {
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
    pub fn draw_axis(self, surface: &mut Surface, area: Rect) {
        let bins = &self.bars.bins;
        let labels: Vec<String> = (0..bins.bars).map(|bar| bins.label(bar)).collect();
        let all_fit = labels
            .iter()
            .all(|it| surface.measure(it.trim_end_matches('+')) < self.pitch());

        let labels_every_bar = self.bars.axis == Axis::Sum && bins.per_bar == 1 && all_fit;
        if labels_every_bar {
            draw_bottom_axis(surface, area, &[]);
            // The label of the rest can fill its slot, and would then run into the one before it.
            let is_crowded = |bar: usize| {
                labels
                    .get(bar + 1)
                    .is_some_and(|next| surface.measure(next) >= self.pitch())
            };
            let shown: Vec<usize> = (0..bins.bars)
                .filter(|bar| !is_crowded(*bar) || self.is_lit(*bar))
                .collect();
            for bar in shown {
                self.draw_label(surface, tiles::row(area, 1), bar, labels[bar].clone());
            }
        } else {
            draw_bottom_axis(surface, area, &self.round_marks(area.height > 1));
        }
        let has_lit_labels = labels_every_bar && area.height > 1;
        let is_on_a_bar = (0..bins.bars).any(|bar| self.is_lit(bar));
        if !(has_lit_labels && is_on_a_bar) {
            self.mark_selection(surface, tiles::row(area, 0));
        }
    }

    fn draw_label(self, surface: &mut Surface, row: Rect, bar: usize, label: String) {
        if !self.bars.are_possible[bar] {
            return;
        }
        let style = if self.is_lit(bar) { LIT } else { PLAIN };
        if self.is_lit(bar) {
            let under_bar = tiles::columns(row, self.painted(bar));
            fill(surface.buffer, under_bar, ' ', LIT);
        }
        self.write_at(surface, row, bar, styled(label, style));
    }

    fn round_marks(self, has_labels: bool) -> Vec<AxisMark> {
        let ticks = self.bars.ticks.iter().filter(|_| has_labels);
        ticks
            .map(|tick| AxisMark {
                across: self.bars.bins.across(tick.place),
                label: tick.label.clone(),
            })
            .collect()
    }

    /// Colours the axis under the selection, and points at the selected sum.
    fn mark_selection(self, surface: &mut Surface, axis: Rect) {
        let Some(selected) = self.bars.selected else {
            return;
        };
        let bins = &self.bars.bins;
        if selected.event != SumRange::exactly(selected.sum) {
            for bar in (0..bins.bars).filter(|bar| self.is_lit(*bar)) {
                let under_bar = tiles::columns(axis, self.slot(bar));
                fill(surface.buffer, under_bar, '━', SELECTED);
            }
        }

        let (sum, label) = (selected.sum, bins.amount(selected.sum));
        if sum < bins.event(0).low {
            surface.write(styled(format!("◀ {label} "), LIT), axis);
        } else if let Some(bar) = (0..bins.bars).find(|bar| bins.event(*bar).high >= sum) {
            let painted = self.painted(bar);
            let middle = painted.start.midpoint(painted.end);
            let pointer = tiles::columns(axis, middle..middle + 1);
            fill(surface.buffer, pointer, '▲', SELECTED.bold());
        } else {
            surface.write(styled(format!(" {label} ▶"), LIT).right_aligned(), axis);
        }
    }
}
