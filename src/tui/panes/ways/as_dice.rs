//! A list of ways as pictures of dice.

use ratatui::layout::{Rect, Size};
use ratatui::text::Line;

use super::list::{FRAME_ROWS, WaysList};
use crate::experiment::Throw;
use crate::explain::ways::Combination;
use crate::tui::surface::{Surface, split_left, split_top, styled, to_u16};
use crate::tui::theme::BOLD;
use crate::tui::widgets::die::{DiceRow, DieFace, DieSize};
use crate::tui::widgets::tiles;

/// `× 24` after a row of dice, or else the gap that keeps two rolls apart.
const WIDTH_OF_TIMES: u16 = 6;
const MOST_ROLLS_IN_ONE_COLUMN: u16 = 3;

impl WaysList<'_> {
    /// The room for each way as dice of this size, if the whole list then fits.
    pub fn place_for_dice(&self, area: Rect, size: DieSize) -> Option<Size> {
        if !self.is_whole() || !self.has_few_dice() {
            return None;
        }
        let mut place = Size::ZERO;
        for way in self.combinations() {
            let row = DiceRow::of_size(&self.dice_of(way), size, area.width)?.size();
            place = Size::new(place.width.max(row.width + WIDTH_OF_TIMES), row.height + 1);
        }

        let across = area.width.checked_div(place.width)?;
        let down = area.height.saturating_sub(FRAME_ROWS - 1) / place.height;
        let places = usize::from(across) * usize::from(down);
        (self.combinations().len() <= places).then_some(place)
    }

    /// Down each column, and then on to the next.
    pub fn draw_as_dice(&self, surface: &mut Surface, area: Rect, size: DieSize) {
        let Some(mut place) = self.place_for_dice(area, size) else {
            return;
        };
        let ways = self.combinations();
        // Counts are compared down a column, and the orders of a combination go in pairs.
        let count = to_u16(ways.len());
        let is_short = self.has_counts() || count <= MOST_ROLLS_IN_ONE_COLUMN;
        if is_short && count * place.height + FRAME_ROWS <= area.height {
            place.width = area.width;
        }
        let down = count.div_ceil(area.width / place.width);
        let below_title = surface.write_lines(vec![self.title(), Line::default()], area);
        let [pictures, _] = split_top(below_title, down * place.height);

        let columns = tiles::across(pictures, place.width);
        let places = columns.flat_map(|column| tiles::down(column, place.height));
        for (way, place) in ways.iter().zip(places) {
            self.draw_dice(surface, place, way, size);
        }

        // The rule takes the gap under the last dice.
        let [_, rest] = split_top(below_title, pictures.height.saturating_sub(1));
        self.draw_addition(surface, rest, 0..ways.len());
    }

    fn draw_dice(&self, surface: &mut Surface, area: Rect, way: &Combination, size: DieSize) {
        let Some(row) = DiceRow::of_size(&self.dice_of(way), size, area.width) else {
            return;
        };
        row.draw(surface, area);
        if self.has_counts() {
            let [_, times] = split_left(area, row.size().width);
            let mut line = styled(format!("× {} ", self.ways.arrangements_figure(way)), BOLD);
            let room = times.width.saturating_sub(surface.measure_line(&line));
            line.extend(self.dots(std::slice::from_ref(way), room));
            surface.write(line, tiles::middle_row(times));
        }
    }

    /// One set of dice with question marks, in place of the hidden list.
    pub(super) fn draw_unknown(&self, surface: &mut Surface, area: Rect) {
        let [_, below_gap] = split_top(area, 1);
        let throw = self.has_few_dice().then(|| Throw::for_show(self.dice));
        let dice = throw.map_or(Vec::new(), |it| DieFace::all_of(&it, self.is_ordered));
        let unknown: Vec<DieFace> = dice.into_iter().map(DieFace::unknown).collect();

        match DiceRow::fitting(surface, &unknown, below_gap.as_size()) {
            Some(row) => row.draw(surface, below_gap),
            None => surface.write(styled("  ?", BOLD), below_gap),
        }
    }
}
