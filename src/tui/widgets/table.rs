//! A table with a row for each sum. Only the visible rows are formatted.

use super::scrollbar;
use crate::dice::Event;
use crate::tui::app::{Sums, Viewport};
use crate::tui::canvas::{Canvas, Line};
use crate::tui::keys::Action;
use crate::tui::theme::{BOLD, LIT, PLAIN, SELECTED};

/// Rows kept in sight beyond the selected one.
const LOOKAHEAD: i64 = 2;

pub(in crate::tui) struct Column<'a> {
    pub title: String,
    pub width: usize,
    pub cell: Box<dyn Fn(i64) -> String + 'a>,
    pub total: String,
}

pub(in crate::tui) struct SumTable<'a> {
    pub sums: Sums<'a>,
    pub columns: Vec<Column<'a>>,
    /// The columns between two columns.
    pub gap: usize,
    pub selected: i64,
    /// The rows to mark. `None` keeps the selection secret, so the table does not scroll to it either.
    pub lit: Option<Event>,
}

impl SumTable<'_> {
    fn sum_width(&self) -> usize {
        [self.sums.lowest(), self.sums.highest()]
            .map(|sum| sum.to_string().len())
            .into_iter()
            .fold("sum".len(), usize::max)
    }

    fn text_width(&self) -> usize {
        1 + self.sum_width()
            + self
                .columns
                .iter()
                .map(|column| self.gap + column.width)
                .sum::<usize>()
    }

    /// With a scrollbar, if the sums do not all fit in `height`.
    pub fn width(&self, height: usize) -> usize {
        let scrolls = self.sums.moved(self.sums.lowest(), height as i64 - 3) < self.sums.highest();
        self.text_width() + if scrolls { 2 } else { 0 }
    }

    /// Scrolls as little as keeps the selection in sight, or centres it after a jump.
    fn top(&self, rows: i64, previous: Option<i64>) -> i64 {
        let (sums, margin) = (&self.sums, LOOKAHEAD.min((rows - 1) / 2));
        let (earliest, latest) = (
            sums.moved(self.selected, margin + 1 - rows),
            sums.moved(self.selected, -margin),
        );
        let nearby = previous
            .map(|top| sums.nearest(top))
            .filter(|top| (sums.moved(earliest, -2)..=sums.moved(latest, 2)).contains(top));
        nearby
            .map_or(sums.moved(self.selected, -(rows - 1) / 2), |top| {
                top.clamp(earliest, latest)
            })
            .min(sums.moved(sums.highest(), 1 - rows))
    }

    fn row(
        &self,
        canvas: &mut Canvas,
        y: usize,
        first: &str,
        cell: impl Fn(&Column) -> String,
        style: ratatui::style::Style,
    ) {
        let mut end = 1 + self.sum_width();
        canvas.right(end, y, first, style);
        for column in &self.columns {
            end += self.gap + column.width;
            canvas.right(end, y, &cell(column), style);
        }
    }

    /// `beside` draws to the right of each row, given the columns that are left.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        viewport: &mut Viewport,
        beside: impl Fn(i64, usize) -> Line,
    ) {
        let (rows, text_width) = (canvas.height().saturating_sub(2).max(1), self.text_width());
        let top = if self.lit.is_some() {
            self.top(rows as i64, viewport.table_top)
        } else {
            self.sums.lowest()
        };
        let visible: Vec<i64> = std::iter::successors(Some(top), |sum| self.sums.after(*sum))
            .take(rows)
            .collect();
        (viewport.table_top, viewport.page) = (Some(top), rows);
        self.row(canvas, 0, "sum", |column| column.title.clone(), BOLD);
        for (y, &sum) in (1..).zip(&visible) {
            let is_cursor = self.lit.is_some() && sum == self.selected;
            let style = if is_cursor { LIT } else { PLAIN };
            canvas.fill(0, y, text_width, 1, ' ', style);
            self.row(
                canvas,
                y,
                &sum.to_string(),
                |column| (column.cell)(sum),
                style,
            );
            if is_cursor {
                canvas.text(0, y, "▶", style);
            } else if self.lit.is_some_and(|event| event.contains(sum)) {
                canvas.text(0, y, "┃", SELECTED);
            }
            canvas.line(
                text_width + 1,
                y,
                &beside(sum, canvas.width().saturating_sub(text_width + 3)),
            );
            viewport
                .targets
                .push((canvas.rect(0, y, usize::MAX, 1), Action::Select(sum)));
        }
        self.row(
            canvas,
            1 + visible.len(),
            "all",
            |column| column.total.clone(),
            BOLD,
        );
        let after = visible.last().and_then(|last| self.sums.after(*last));
        if top > self.sums.lowest() || after.is_some() {
            let mut track = canvas.part(0, 1, usize::MAX, rows);
            scrollbar(
                &mut track,
                self.sums.share_before(top),
                after.map_or(1.0, |sum| self.sums.share_before(sum)),
            );
            let jump =
                |y: usize| Action::Select(self.sums.at_share(y as f64 / (rows - 1).max(1) as f64));
            viewport.targets.extend((0..rows).map(|y| {
                (
                    track.rect(track.width().saturating_sub(1), y, 1, 1),
                    jump(y),
                )
            }));
        }
    }
}
