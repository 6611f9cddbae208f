//! The bar chart. Ratatui's own drops the bars that do not fit, and rounds small ones to nothing.

use std::ops::Range;

use ratatui::style::Style;

use super::axis::HeightAxis;
use super::dots;
use crate::chart::{Bins, Scale, ticks};
use crate::dice::Event;
use crate::tui::app::Viewport;
use crate::tui::canvas::Canvas;
use crate::tui::keys::Action;
use crate::tui::theme::{BARS, BOLD, CURVE, FAINT, LIT, PLAIN, SECOND, SELECTED};

/// The rows of the horizontal axis and its labels.
const AXIS_HEIGHT: usize = 2;
const EIGHTHS: [char; 8] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇'];

/// The glyph of the second series, here and in legends.
pub(in crate::tui) const HATCHED: char = '▒';

/// Marks the top of the second series where the main one stands in front of it.
pub(in crate::tui) const COVERED: char = '─';

pub(in crate::tui) struct BarChart<'a> {
    pub frame: Bins,
    pub scale: Scale,
    /// Whether the axis shows sums, which are whole numbers.
    pub whole_numbers: bool,
    /// Empty while the answers are hidden.
    pub main: Vec<Option<f64>>,
    pub second: Vec<Option<f64>>,
    /// The probability that the height must hold; `None` leaves the axis unlabelled.
    pub highest: Option<f64>,
    /// The height of a curve at a sum.
    pub curve: Option<Box<dyn Fn(f64) -> f64 + 'a>>,
    /// The selected sum, and the sums to light.
    pub selection: Option<(i64, Event)>,
    /// What to write above the bar of a sum, in order of preference.
    pub captions: Vec<Box<dyn Fn(i64) -> String + 'a>>,
}

/// The columns left for bars.
pub(in crate::tui) fn plot_width(canvas: &Canvas) -> usize {
    canvas.width().saturating_sub(axis_width(canvas))
}

/// More columns mean lower bars, and so longer labels.
fn axis_width(canvas: &Canvas) -> usize {
    match canvas.width() {
        ..24 => 0,
        24..64 => 5,
        _ => 7,
    }
}

/// The narrowest slot that a whole bar has.
fn pitch(frame: &Bins, width: usize) -> usize {
    (frame.bar_width() / (frame.right - frame.left) * width as f64 + 1e-6) as usize
}

/// Whether two series must stand one behind the other, for want of room side by side.
pub(in crate::tui) fn covers(frame: &Bins, width: usize) -> bool {
    pitch(frame, width) < 2
}

/// Draws a bar from the bottom, and returns the rows that it takes. Anything possible gets at least a sliver.
fn column(
    plot: &mut Canvas,
    columns: &Range<usize>,
    share: f64,
    body: char,
    style: Style,
) -> usize {
    let rows = plot.height();
    let eighths = ((share * 8.0 * rows as f64).round() as usize)
        .max(1)
        .min(8 * rows);
    plot.fill(
        columns.start,
        rows - eighths / 8,
        columns.len(),
        eighths / 8,
        body,
        style,
    );
    if !eighths.is_multiple_of(8) {
        plot.fill(
            columns.start,
            rows - eighths / 8 - 1,
            columns.len(),
            1,
            EIGHTHS[eighths % 8],
            style,
        );
    }
    eighths.div_ceil(8)
}

impl BarChart<'_> {
    /// The columns that belong to a bar. A slight bias makes halves round the same way all along the axis.
    fn slot(&self, bar: usize, width: usize) -> Range<usize> {
        let Range { start, end } = self.frame.edges(bar);
        let column = |across: f64| ((across * width as f64 + 0.499) as usize).min(width);
        let start = column(start).min(width.saturating_sub(1));
        start..column(end).max(start + 1)
    }

    /// The columns of a slot that are painted. Sums that lie far apart get narrow bars, so that the gaps show.
    fn painted(&self, bar: usize, width: usize) -> Range<usize> {
        let (slot, pitch) = (self.slot(bar, width), pitch(&self.frame, width));
        let gap = match pitch {
            _ if self.frame.step > 1 && self.frame.per_bar == 1 => {
                (pitch / 2).max(pitch.saturating_sub(8))
            }
            0..=2 => 0,
            _ => 1 + pitch / 10,
        };
        let gap = gap.min(slot.len() - 1);
        slot.start + gap.div_ceil(2)..slot.end - gap / 2
    }

    fn is_lit(&self, bar: usize) -> bool {
        let (low, high) = self.frame.sums(bar).into_inner();
        self.selection
            .is_some_and(|(_, event)| event.overlaps(low, high))
    }

    pub fn draw(&self, canvas: &mut Canvas, viewport: &mut Viewport) {
        let (left, width, rows) = (
            axis_width(canvas),
            plot_width(canvas),
            canvas.height().saturating_sub(AXIS_HEIGHT),
        );
        if width == 0 || rows == 0 {
            return;
        }
        let captions = self.fitting_captions(canvas, width).filter(|_| rows >= 6);
        let headroom = usize::from(captions.is_some());
        let axis = HeightAxis::holding(self.highest.unwrap_or(1.0), rows - headroom);
        axis.draw(
            &mut canvas.part(0, headroom, left, rows - headroom),
            self.highest.is_some(),
        );
        let mut plot = canvas.part(left, headroom, width, rows - headroom);
        let heights: Vec<usize> = (0..self.frame.bars)
            .map(|bar| self.draw_bar(&mut plot, bar, axis.top))
            .collect();
        if let Some(curve) = &self.curve {
            dots::curve(&mut plot, CURVE, |across| {
                Some(curve(self.frame.sum_at(across)) / axis.top)
            });
        }
        for (bar, height) in heights.into_iter().enumerate() {
            let (painted, slot, (low, high)) = (
                self.painted(bar, width),
                self.slot(bar, width),
                self.frame.sums(bar).into_inner(),
            );
            if let Some(caption) = captions
                .as_ref()
                .map(|captions| &captions[bar])
                .filter(|_| height > 0)
            {
                let x = (2 * painted.start + painted.len())
                    .saturating_sub(canvas.measure(caption))
                    .div_ceil(2);
                canvas.text(
                    left + x,
                    rows - height - 1,
                    caption,
                    if self.is_lit(bar) { BOLD } else { PLAIN },
                );
            }
            viewport.targets.push((
                canvas.rect(left + slot.start, 0, slot.len(), usize::MAX),
                Action::Select(low.midpoint(high)),
            ));
        }
        if left > 0 {
            canvas.fill(left - 1, 0, 1, headroom, '│', FAINT);
            canvas.text(left - 1, rows, "└", FAINT);
        }
        self.draw_sums(&mut canvas.part(left, rows, width, AXIS_HEIGHT));
    }

    fn fitting_captions(&self, canvas: &Canvas, width: usize) -> Option<Vec<String>> {
        let pitch = pitch(&self.frame, width);
        let candidates = self
            .captions
            .iter()
            .filter(|_| self.frame.per_bar == 1 && pitch >= 3 && self.curve.is_none());
        let mut all = candidates.map(|caption| {
            (0..self.frame.bars)
                .map(|bar| caption(self.frame.sums(bar).into_inner().0))
                .collect::<Vec<_>>()
        });
        all.find(|texts| texts.iter().all(|text| canvas.measure(text) < pitch))
    }

    /// Returns the rows that the main bar takes.
    fn draw_bar(&self, plot: &mut Canvas, bar: usize, top: f64) -> usize {
        let mut columns = self.painted(bar, plot.width());
        let share = |heights: &[Option<f64>]| {
            heights
                .get(bar)
                .copied()
                .flatten()
                .map(|height| height / top)
        };
        let side_by_side =
            !self.second.is_empty() && !covers(&self.frame, plot.width()) && columns.len() >= 2;
        let mut second_columns = columns.clone();
        if side_by_side {
            let half = columns.len() / 2;
            (second_columns.start, columns) = (
                columns.end - half,
                columns.end - 2 * half..columns.end - half,
            );
        }
        if let Some(share) = share(&self.second) {
            column(plot, &second_columns, share, HATCHED, SECOND);
        }
        let plain_glyphs = plot.theme.ascii || !plot.theme.colour;
        let (body, style) = if self.is_lit(bar) {
            (if plain_glyphs { '▓' } else { '█' }, SELECTED)
        } else {
            ('█', BARS)
        };
        // In front of a taller bar, a part-filled cell would cut a hole in it.
        let in_front = !side_by_side && share(&self.second) > share(&self.main);
        let whole_cells = |share: f64| {
            Some((share * plot.height() as f64).floor() / plot.height() as f64)
                .filter(|share| *share > 0.0)
        };
        let main = share(&self.main).and_then(|share| {
            if in_front {
                whole_cells(share)
            } else {
                Some(share)
            }
        });
        let rows = main.map_or(0, |share| column(plot, &columns, share, body, style));
        let second_rows = share(&self.second)
            .map(|share| ((share * plot.height() as f64).ceil() as usize).max(1));
        if let Some(second_rows) =
            second_rows.filter(|second_rows| !side_by_side && *second_rows <= rows && rows > 1)
        {
            let y = plot.height() - second_rows;
            columns.for_each(|x| plot.overlay(x, y, COVERED, CURVE));
        }
        rows
    }

    /// The horizontal axis: a line that thickens under the selection, and a row of labels.
    fn draw_sums(&self, axis: &mut Canvas) {
        let (frame, width) = (&self.frame, axis.width());
        axis.fill(0, 0, width, 1, '─', FAINT);
        let labels: Vec<String> = (0..frame.bars)
            .map(|bar| frame.sums(bar).into_inner().0.to_string())
            .collect();
        if self.whole_numbers
            && frame.per_bar == 1
            && labels
                .iter()
                .all(|label| label.len() < pitch(&self.frame, width))
        {
            for (bar, label) in labels.iter().enumerate() {
                let (painted, slot) = (self.painted(bar, width), self.slot(bar, width));
                let x = (2 * painted.start + painted.len())
                    .saturating_sub(label.len())
                    .div_ceil(2);
                if slot.len() >= label.len() {
                    axis.text(
                        x.clamp(slot.start, slot.end - label.len()),
                        1,
                        label,
                        if self.is_lit(bar) { LIT } else { PLAIN },
                    );
                }
            }
        } else {
            for tick in ticks(
                self.scale.place(frame.left),
                self.scale.place(frame.right),
                width as f64,
                f64::from(self.whole_numbers),
            ) {
                let x = ((frame.across(self.scale.sum(tick.place)) * width as f64) as usize)
                    .min(width - 1);
                axis.text(x, 0, "┬", FAINT);
                axis.text(
                    x.saturating_sub(tick.label.len() / 2)
                        .min(width.saturating_sub(tick.label.len())),
                    1,
                    &tick.label,
                    PLAIN,
                );
            }
        }
        let Some((sum, _)) = self.selection else {
            return;
        };
        for painted in (0..frame.bars)
            .filter(|bar| self.is_lit(*bar))
            .map(|bar| self.painted(bar, width))
        {
            axis.fill(painted.start, 0, painted.len(), 1, '━', SELECTED);
        }
        match (0..frame.bars)
            .find(|bar| frame.sums(*bar).into_inner().1 >= sum)
            .filter(|_| sum >= frame.first)
        {
            Some(bar) => {
                let painted = self.painted(bar, width);
                axis.text(painted.start + painted.len() / 2, 0, "▲", SELECTED.bold());
            }
            None if sum < frame.first => {
                axis.text(0, 0, &format!("◀ {sum} "), LIT);
            }
            None => axis.right(width, 0, &format!(" {sum} ▶"), LIT),
        }
    }
}
