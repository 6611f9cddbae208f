//! A list of ways as rows of numbers, which can scroll.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::list::{FRAME_ROWS, WaysList};
use crate::explain::ways::{Combination, WaysPage};
use crate::text::joined;
use crate::tui::surface::{Surface, split_top, styled, to_u16};
use crate::tui::theme::BOLD;
use crate::tui::widgets::die::DieFace;
use crate::tui::widgets::scroll::Scroll;

const MOST_DICE_SPELLED: u64 = 12;
/// No row has room for more.
const MOST_FACES_WRITTEN: usize = 120;
/// The width of a list is judged from so many of its rows.
const ROWS_MEASURED: usize = 40;
/// The heading "arrangements", with the margins of both columns.
const WIDTH_OF_COUNTS: u16 = 16;
const NARROWEST_LIST: u16 = 30;

impl WaysList<'_> {
    pub fn least_width(&self, surface: &Surface) -> u16 {
        let measured = self.combinations().iter().take(ROWS_MEASURED);
        let widths = measured.map(|way| surface.measure_line(&self.faces(way, self.is_whole())));
        let with_counts = widths.max().unwrap_or(0).saturating_add(WIDTH_OF_COUNTS);
        with_counts.max(NARROWEST_LIST)
    }

    pub fn draw_as_rows(&self, surface: &mut Surface, area: Rect, scroll: &mut Scroll) {
        let below_title = surface.write_lines(vec![self.title()], area);
        let Some(page) = self.ways.page else {
            self.draw_unknown(surface, below_title);
            return;
        };

        let room = usize::from(area.height.saturating_sub(FRAME_ROWS).max(1));
        let len = if page.goes_on { usize::MAX } else { page.end() };
        let visible = scroll.visible(len, room);
        let ways = rows_of(page, visible.clone());
        let is_spaced = self.is_whole() && 2 * ways.len() <= room + 1;

        let lines = self.lines(surface, ways, area.width, is_spaced);
        let rows = to_u16(lines.len()).min(below_title.height.saturating_sub(2));
        let [list, rest] = split_top(below_title, rows);
        surface.write_lines(lines, list);
        self.draw_addition(surface, rest, visible.start..visible.start + ways.len());
    }

    /// The headings, and a line for each way.
    fn lines(
        &self,
        surface: &Surface,
        ways: &[Combination],
        width: u16,
        is_spaced: bool,
    ) -> Vec<Line<'static>> {
        let faces: Vec<Line> = ways.iter().map(|way| self.faces(way, is_spaced)).collect();
        let count_of = |way| self.ways.arrangements_figure(way).to_string();
        let counts: Vec<String> = ways.iter().map(count_of).collect();

        // The faces give way to the counts, which must never be cut.
        let count_width = counts
            .iter()
            .map(|it| surface.measure(it))
            .fold(0, u16::max);
        let counts_column = count_width.max(surface.measure(self.counts_heading()));
        let faces_width = faces
            .iter()
            .map(|line| surface.measure_line(line))
            .fold(surface.measure(self.faces_heading()), u16::max)
            .min(width.saturating_sub(counts_column + 4));
        let faces_cell = |faces: Line<'static>| {
            let mut cell = Line::from("  ");
            match faces_width.checked_sub(surface.measure_line(&faces)) {
                Some(spare) => cell.extend(faces + Span::raw(" ".repeat(spare.into()))),
                None => cell.push_span(surface.fit(&faces.to_string(), faces_width)),
            }
            cell + Span::raw("  ")
        };

        let mut headings = faces_cell(self.faces_heading().into());
        if self.has_counts() {
            headings.push_span(self.counts_heading());
        }

        let dots = self.dots(ways, width.saturating_sub(faces_width + count_width + 5));
        let mut lines = vec![headings];
        for (row, (faces, count)) in faces.into_iter().zip(&counts).enumerate() {
            let mut line = faces_cell(faces);
            if self.has_counts() {
                line.push_span(Span::styled(surface.pad_left(count, count_width), BOLD));
                line.extend(dots.get(row).cloned());
            }
            if is_spaced && row > 0 {
                lines.push(Line::default());
            }
            lines.push(line);
        }
        lines
    }

    /// Rows that are spaced out have room to show their faces as tiny dice.
    fn faces(&self, way: &Combination, is_spaced: bool) -> Line<'static> {
        if is_spaced && self.has_few_dice() {
            let dice = self.dice_of(way);
            let mut spans: Vec<Span> = dice
                .iter()
                .flat_map(|die| [die.as_span(), " ".into()])
                .collect();
            spans.pop();
            return spans.into();
        }

        let (way, names) = (&self.ways.dice.multiplied_out(way), self.dice.names());
        let text = if self.ways.dice.count() == 0 {
            "no dice".into()
        } else if self.is_ordered {
            let faces = way.faces().take(MOST_FACES_WRITTEN);
            format!("({})", joined(faces.map(|it| names.in_brief(it)), ", "))
        } else if self.is_by_multiplicity() {
            way.by_multiplicity(names)
        } else if self.dice.kept() < self.dice.count() && !self.ways.dice.is_multiplied() {
            joined(self.dice_of(way).iter().map(DieFace::numeral), " ")
        } else {
            way.spelled_out(names)
        };
        styled(text, BOLD)
    }

    fn is_by_multiplicity(&self) -> bool {
        !self.is_ordered && self.ways.dice.count() > MOST_DICE_SPELLED
    }

    fn faces_heading(&self) -> &'static str {
        if self.is_by_multiplicity() {
            "face×how many"
        } else {
            "faces"
        }
    }

    fn counts_heading(&self) -> &'static str {
        if self.is_weighted {
            "weight"
        } else if self.is_ordered {
            self.dice.names_of_a_result()[1]
        } else {
            "arrangements"
        }
    }
}

/// Those of some rows of the whole list that a page holds. None, if it does not hold the first.
fn rows_of(page: &WaysPage, rows: Range<usize>) -> &[Combination] {
    let Some(first) = rows.start.checked_sub(page.start) else {
        return &[];
    };
    let from_first = page.combinations.get(first..).unwrap_or_default();
    &from_first[..rows.len().min(from_first.len())]
}
