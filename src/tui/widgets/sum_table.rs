//! A table with a row for each sum. Ratatui's own walks every row and clips long numbers, so this
//! one makes lines of the visible rows only.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::scroll::scrollbar;
use super::tiles;
use crate::tui::figures::{Figure, Figures, SelectedSums, Sums};
use crate::tui::keys::Action;
use crate::tui::surface::{Surface, to_u16};
use crate::tui::theme::{BOLD, LIT, PLAIN, SELECTED};

/// Rows kept in sight beyond the selected one.
const LOOKAHEAD: i64 = 2;
/// A selection that is further out of sight than this has jumped, and is put in the middle.
const LONGEST_SCROLL: i64 = 2;
/// The headings and the totals.
const FIXED_ROWS: u16 = 2;
const FEWEST_ROWS_BESIDE_CHART: u16 = 4;
const COLUMN_GAP: u16 = 2;
/// With the gap before it.
const SCROLLBAR_WIDTH: u16 = 2;

pub struct Column<'a> {
    pub title: String,
    /// Of the widest cell.
    pub width: usize,
    pub cell: Box<dyn Fn(i64) -> Figure + 'a>,
    pub total: Figure,
}

pub struct SumTable<'a> {
    heading: String,
    sums: Sums<'a>,
    selected: SelectedSums,
    columns: Vec<Column<'a>>,
}

/// Where a table stands.
#[derive(Default)]
pub struct TableScroll {
    first_sum: Option<i64>,
    /// `None` until the table is drawn.
    pub rows: Option<usize>,
}

/// The room that is left to the right of a row.
pub struct SpareRow {
    pub sum: i64,
    pub area: Rect,
}

impl<'a> SumTable<'a> {
    pub fn new(figures: &Figures<'a>, columns: Vec<Column<'a>>) -> Self {
        Self {
            heading: figures.name.heading.clone(),
            sums: figures.sums,
            selected: figures.selected,
            columns,
        }
    }

    /// The areas of a chart and of the table beside it, if that leaves the chart wide enough.
    pub fn beside_chart(
        &self,
        surface: &Surface,
        area: Rect,
        narrowest_chart: u16,
    ) -> Option<[Rect; 2]> {
        let width = self.width(surface, area.height);
        let [chart, table] = Layout::horizontal([Constraint::Fill(1), Constraint::Length(width)])
            .spacing(1)
            .areas(area);
        (chart.width >= narrowest_chart && area.height >= FEWEST_ROWS_BESIDE_CHART)
            .then_some([chart, table])
    }

    /// Draws the chart alone where the two do not fit side by side.
    pub fn draw_beside_chart(
        &self,
        surface: &mut Surface,
        area: Rect,
        narrowest_chart: u16,
        scroll: &mut TableScroll,
        draw_chart: impl FnOnce(&mut Surface, Rect),
    ) {
        match self.beside_chart(surface, area, narrowest_chart) {
            Some([chart_area, table_area]) => {
                draw_chart(surface, chart_area);
                self.draw(surface, table_area, scroll);
            }
            None => draw_chart(surface, area),
        }
    }

    /// With a scrollbar, if the sums do not all fit in `height`.
    fn width(&self, surface: &Surface, height: u16) -> u16 {
        let rows = usize::from(height.saturating_sub(FIXED_ROWS));
        let scrolls = self.has_more_sums_than(rows);
        self.text_width(surface) + if scrolls { SCROLLBAR_WIDTH } else { 0 }
    }

    fn has_more_sums_than(&self, count: usize) -> bool {
        let mut sums = self.sums.starting_at(self.sums.lowest());
        sums.nth(count).is_some()
    }

    /// Lights the selection, keeps it in sight and makes each row a click target.
    pub fn draw(
        &self,
        surface: &mut Surface,
        area: Rect,
        scroll: &mut TableScroll,
    ) -> Vec<SpareRow> {
        let rows = usize::from(area.height.saturating_sub(FIXED_ROWS).max(1));
        let is_spaced = !self.has_more_sums_than(rows.saturating_sub(1) / 2);
        let first_sum = self.first_sum(rows as i64, scroll.first_sum);
        scroll.rows = Some(rows);
        scroll.first_sum = Some(first_sum);

        let sums: Vec<i64> = self.sums.starting_at(first_sum).take(rows).collect();

        let mut lines =
            vec![self.line(surface, &self.heading, |column| column.title.clone(), BOLD)];
        lines.extend(sums.iter().map(|sum| self.row_of(surface, *sum)));
        lines.push(self.line(surface, "all", |column| column.total.to_string(), BOLD));
        let pitch = if is_spaced { 2 } else { 1 };
        let places: Vec<Rect> = area.rows().step_by(pitch).collect();
        for (line, place) in lines.into_iter().zip(&places) {
            surface.write(line, *place);
        }

        let spare_columns =
            self.text_width(surface) + 1..area.width.saturating_sub(SCROLLBAR_WIDTH);
        let mut spare_rows = Vec::new();
        for (sum, row) in sums.iter().zip(places.iter().skip(1)) {
            surface.on_click(*row, Action::Select(*sum));
            spare_rows.push(SpareRow {
                sum: *sum,
                area: tiles::columns(*row, spare_columns.clone()),
            });
        }

        self.draw_scrollbar(surface, tiles::rows(area, 1..1 + to_u16(sums.len())), &sums);
        spare_rows
    }

    /// Scrolls as little as keeps the selection in sight, or centres it after a jump.
    fn first_sum(&self, rows: i64, previous: Option<i64>) -> i64 {
        let (sums, selected) = (self.sums, self.selected.sum);
        let half = (rows - 1) / 2;

        let margin = LOOKAHEAD.min(half);
        let earliest = sums.moved(selected, margin + 1 - rows);
        let latest = sums.moved(selected, -margin);
        let nearby = sums.moved(earliest, -LONGEST_SCROLL)..=sums.moved(latest, LONGEST_SCROLL);

        let first = match previous.map(|sum| sums.nearest(sum)) {
            Some(previous) if nearby.contains(&previous) => previous.clamp(earliest, latest),
            _ => sums.moved(selected, -half),
        };
        let of_last_page = sums.moved(sums.highest(), 1 - rows);
        first.min(of_last_page)
    }

    fn sum_width(&self, surface: &Surface) -> u16 {
        let ends = [self.sums.lowest(), self.sums.highest()];
        let widths = ends.map(|sum| surface.measure(&self.sums.label_of(sum)));
        widths.into_iter().fold(
            surface.measure(&self.heading).max(surface.measure("all")),
            u16::max,
        )
    }

    fn column_width(&self, surface: &Surface, column: &Column) -> u16 {
        COLUMN_GAP + to_u16(column.width).max(surface.measure(&column.title))
    }

    /// With the marker before each row.
    fn text_width(&self, surface: &Surface) -> u16 {
        let columns = self.columns.iter();
        let widths = columns.map(|column| self.column_width(surface, column));
        1 + self.sum_width(surface) + widths.sum::<u16>()
    }

    fn row_of(&self, surface: &Surface, sum: i64) -> Line<'static> {
        let is_cursor = self.selected.is_lit && sum == self.selected.sum;
        let style = if is_cursor { LIT } else { PLAIN };
        let cell = |column: &Column| (column.cell)(sum).to_string();

        let mut line = self.line(surface, &self.sums.label_of(sum), cell, style);
        if is_cursor {
            line.spans[0] = Span::styled("▶", LIT);
        } else if self.selected.lights(sum) {
            line.spans[0] = Span::styled("┃", SELECTED);
        }
        line
    }

    /// The first span is a space, for a marker to replace.
    fn line(
        &self,
        surface: &Surface,
        first: &str,
        cell: impl Fn(&Column) -> String,
        style: Style,
    ) -> Line<'static> {
        let mut text = surface.pad_left(first, self.sum_width(surface));
        for column in &self.columns {
            text += &surface.pad_left(&cell(column), self.column_width(surface, column));
        }
        Line::from(vec![Span::raw(" "), Span::styled(text, style)])
    }

    fn draw_scrollbar(&self, surface: &mut Surface, body: Rect, visible: &[i64]) {
        let (Some(first), Some(last)) = (visible.first(), visible.last()) else {
            return;
        };
        let ranks = self.sums.rank(*first)..self.sums.rank(last + 1);
        let len = self.sums.rank(self.sums.highest() + 1);
        // In a narrow window the bar would cover the last digit of each row.
        if ranks.len() == len || body.width <= self.text_width(surface) {
            return;
        }
        scrollbar(surface, body, ranks, len);

        let last_row = f64::from(body.height.max(2) - 1);
        let track = body.columns().next_back().unwrap_or_default();
        for (index, cell) in track.rows().enumerate() {
            let sum = self.sums.at_share(index as f64 / last_row);
            surface.on_click(cell, Action::Select(sum));
        }
    }
}
