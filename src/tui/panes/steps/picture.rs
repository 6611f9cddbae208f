//! Two charts, one above the other: a window of the upper one's bars makes one bar of the lower.

use num_traits::One;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::Line;

use super::columns::SumColumns;
use super::working::Focus;
use crate::explain::steps::StepCell;
use crate::number::digits::abbreviated;
use crate::number::saturating_usize;
use crate::text::dice_in_words;
use crate::tui::keys::Action;
use crate::tui::surface::{Surface, split_left, split_top, styled, to_u16};
use crate::tui::theme::{BOLD, FAINT, LIT, PLAIN};
use crate::tui::widgets::bars::{Paint, VerticalBar};
use crate::tui::widgets::stacked_bar::{HUES, PartColour, StackedBar};
use crate::tui::widgets::tiles;

const NARROWEST_WITH_TITLES: u16 = 40;
/// A larger window is coloured in bands, and not bar by bar.
const MOST_FACES_COLOURED_SINGLY: u64 = 12;
/// Both charts have the same scale, unless the upper would then get less of the height than this.
const LEAST_UPPER_SHARE: f64 = 0.14;
const MOST_DIGITS_IN_A_CAPTION: usize = 9;

pub struct StepPicture<'a> {
    pub focus: &'a Focus<'a>,
    /// While the chart is being built, the bars after the one in focus are not there yet.
    pub is_building: bool,
}

/// One of the two charts.
struct ChartRow {
    dice: u64,
    /// From a column's sum to the one that this chart has there.
    shift: i64,
    /// The binary logarithm of the count that fills its height.
    top: f64,
}

impl StepPicture<'_> {
    pub fn hue_of(&self, face: i64) -> PartColour {
        let die = self.focus.die;
        let higher_faces = die.faces().rev().take_while(|(other, _)| *other > face);
        let place = higher_faces.count();
        if die.face_count() <= MOST_FACES_COLOURED_SINGLY {
            return HUES[place % HUES.len()];
        }
        HUES[place * HUES.len() / saturating_usize(die.face_count())]
    }

    pub fn draw(&self, surface: &mut Surface, area: Rect) {
        let dice = self.focus.cell.dice;
        let titles = [
            dice_in_words(dice - 1),
            "last die".into(),
            dice_in_words(dice),
        ];
        let title_width = match area.width {
            ..NARROWEST_WITH_TITLES => 0,
            _ => titles
                .iter()
                .map(|it| surface.measure(it))
                .fold(0, u16::max),
        };
        let [title_area, room] = split_left(area, title_width);
        let columns = SumColumns::fitting(surface, self.focus, room.width);
        let body = tiles::middle_columns(room, to_u16(columns.sums.len()) * columns.pitch);

        let mut upper = self.chart_row(dice - 1, -columns.upper_offset, &columns);
        let lower = self.chart_row(dice, 0, &columns);

        // Each chart has a row of captions and one of labels.
        let face_rows = 1 + u16::from(self.is_weighted());
        let bar_rows = body.height.saturating_sub(4 + face_rows);
        let upper_rows = share_rows(&mut upper, &lower, bar_rows);
        let [upper_area, faces, lower_area] = Layout::vertical([
            Constraint::Length(upper_rows + 2),
            Constraint::Length(face_rows),
            Constraint::Fill(1),
        ])
        .areas(body);

        for (title, area) in titles.iter().zip([upper_area, faces, lower_area]) {
            let row = tiles::row(area, area.height.saturating_sub(2));
            surface.write(title.as_str(), tiles::crossing(title_area, row));
        }
        if columns.are_cropped {
            surface.write("in part", tiles::last_rows(title_area, 1));
        }
        for (sum, strip) in columns.sums.iter().zip(tiles::across(body, columns.pitch)) {
            let gap = u16::from(columns.pitch > 1) + columns.pitch / 8;
            let bar_columns = tiles::columns(strip, gap..strip.width);
            let within = |rows| tiles::crossing(bar_columns, rows);

            self.draw_column(surface, within(upper_area), &upper, *sum);
            self.draw_face(surface, within(faces), *sum + upper.shift);
            self.draw_column(surface, within(lower_area), &lower, *sum);
            surface.on_click(strip, Action::Select(*sum));
        }
    }

    fn is_weighted(&self) -> bool {
        let mut runs = self.focus.die.runs().iter();
        runs.any(|run| !run.weight.is_one())
    }

    fn chart_row(&self, dice: u64, shift: i64, columns: &SumColumns) -> ChartRow {
        let cells = columns.sums.iter().map(|sum| StepCell {
            dice,
            sum: sum + shift,
        });
        let magnitudes = cells.filter_map(|cell| self.focus.table.magnitude(cell));
        let top = magnitudes.fold(f64::NEG_INFINITY, f64::max);
        ChartRow { dice, shift, top }
    }

    /// A bar, with its count above it and its sum under it.
    fn draw_column(&self, surface: &mut Surface, area: Rect, chart: &ChartRow, column_sum: i64) {
        let cell = StepCell {
            dice: chart.dice,
            sum: column_sum + chart.shift,
        };
        let table = self.focus.table;
        if !table.has(cell) {
            return;
        }

        let is_focus = cell == self.focus.cell;
        let is_coloured = is_focus || self.focus.is_fed_by(cell);
        let [above_label, label_row] = split_top(area, area.height.saturating_sub(1));
        let label_style = if is_focus { LIT } else { PLAIN };
        write_centred(
            surface,
            label_row,
            &cell.sum.to_string(),
            label_style,
            is_focus,
        );
        if self.is_building && cell > self.focus.cell {
            return;
        }

        let [_, plot] = split_top(above_label, 1);
        let rows = match table.magnitude(cell) {
            Some(magnitude) => self.draw_bar(surface, plot, cell, (magnitude - chart.top).exp2()),
            None if is_coloured => 0,
            None => return,
        };

        // Counts are written for all the bars or for none, apart from the one in focus.
        let caption = table.value(cell, MOST_DIGITS_IN_A_CAPTION).to_string();
        let widest = (chart.top * std::f64::consts::LOG10_2) as u16 + 1;
        if widest <= area.width || is_focus {
            let row = tiles::row(above_label, plot.height - rows);
            let style = if is_coloured { BOLD } else { FAINT };
            write_centred(surface, row, &caption, style, is_focus);
        }
    }

    /// Returns the rows that the bar reaches into.
    fn draw_bar(&self, surface: &mut Surface, plot: Rect, cell: StepCell, share: f64) -> u16 {
        let focus = self.focus;
        let pieces = if cell == focus.cell {
            let pieces = focus.table.pieces(cell).into_iter();
            pieces.map(|it| (self.hue_of(it.face), it.share)).collect()
        } else if focus.is_fed_by(cell) {
            vec![(self.hue_of(focus.cell.sum - cell.sum), 1.0)]
        } else {
            let paint = Paint::apart(FAINT, surface.theme);
            let bar = VerticalBar { share, paint };
            surface.render(bar, plot);
            return bar.height(plot.height);
        };
        StackedBar { share, pieces }.draw(surface, plot)
    }

    /// The face that takes a sum of the upper chart to the one in focus, and under it its weight.
    fn draw_face(&self, surface: &mut Surface, area: Rect, sum: i64) {
        let cell = StepCell {
            dice: self.focus.cell.dice - 1,
            sum,
        };
        if !self.focus.is_fed_by(cell) || !self.focus.table.has(cell) {
            return;
        }

        let face = self.focus.cell.sum - sum;
        let style = self.hue_of(face).block;
        let signed = format!("{face:+}");
        let text = if surface.measure(&signed) <= area.width {
            signed
        } else {
            face.to_string()
        };
        write_centred(surface, tiles::row(area, 0), &text, style, false);

        if let Some((_, weight)) = self.focus.die.face_from(face) {
            let times = format!("×{}", abbreviated(weight, MOST_DIGITS_IN_A_CAPTION));
            write_centred(surface, tiles::row(area, 1), &times, BOLD, false);
        }
    }
}

/// Returns the rows of the upper chart's bars, and puts it on the lower one's scale if it can.
fn share_rows(upper: &mut ChartRow, lower: &ChartRow, rows: u16) -> u16 {
    let ratio = (upper.top - lower.top).exp2();
    let share = ratio / (1.0 + ratio);
    if !(LEAST_UPPER_SHARE..=0.5).contains(&share) || rows < 2 {
        return rows.div_ceil(3);
    }

    let upper_rows = (share * f64::from(rows)).ceil();
    let lower_rows = (f64::from(rows) - upper_rows).max(1.0);
    upper.top = lower.top + (upper_rows / lower_rows).log2();
    upper_rows as u16
}

/// The style fills the whole row. Text that is too wide is left out, unless it `must_show`.
fn write_centred(surface: &mut Surface, row: Rect, text: &str, style: Style, must_show: bool) {
    let width = surface.measure(text);
    if width <= row.width {
        let text = surface.pad_left(text, (row.width + width).div_ceil(2));
        surface.write(styled(surface.fit(&text, row.width), style), row);
    } else if must_show && !row.is_empty() {
        let wider = Rect {
            x: row.right().saturating_sub(width),
            width,
            ..row
        };
        let on_screen = wider.intersection(surface.buffer.area);
        surface.write(Line::styled(text.to_owned(), style), on_screen);
    }
}
