//! Bars that are piles of bricks, one for each roll.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::bar_slots::{BarSlots, Gaps};
use super::brick::Brick;
use super::{large_text, tiles};
use crate::explain::events::Shade;
use crate::tui::figures::{Bars, Measure};
use crate::tui::surface::{Surface, to_u16};
use crate::tui::theme::ON_RED;

const MOST_ROWS_EACH: u16 = 8;
/// Narrower bricks would run together from side to side.
const NARROWEST_SLOT: u16 = 2;

pub struct Piles {
    pub rows_each: u16,
    /// For each pile, a label for each brick from the bottom up. They are empty if they do not fit.
    labels: Vec<Vec<String>>,
    brick_width: u16,
    have_large_labels: bool,
    pub newest: Option<NewestBrick>,
}

/// The top brick of one pile.
pub struct NewestBrick {
    pub pile: usize,
    pub label: String,
    /// From 0 at the top of the chart to 1 on its pile.
    pub fallen: f64,
}

impl Piles {
    /// `None` unless the bars are counts of rolls that fit in `rows`, at a row or more each.
    pub fn fitting(bars: &Bars, rows: u16) -> Option<Self> {
        let slots = BarSlots {
            bars,
            gaps: Gaps::Always,
        };
        let tallest = bars.highest?.ceil().max(1.0);
        let fits = tallest <= f64::from(rows) && slots.pitch() >= NARROWEST_SLOT;
        if bars.measure != Measure::Counts || !fits {
            return None;
        }

        // A narrow brick that was any taller would read as a bar.
        let tallest_brick = (slots.bar_width() + 1).min(MOST_ROWS_EACH);
        let blank_labels = |height: &Option<f64>| {
            let bricks = height.unwrap_or(0.0).round() as usize;
            vec![String::new(); bricks]
        };
        Some(Self {
            rows_each: (rows / tallest as u16).min(tallest_brick),
            labels: bars.main.iter().map(blank_labels).collect(),
            brick_width: slots.bar_width(),
            have_large_labels: false,
            newest: None,
        })
    }

    /// `labels` is given a pile and its number of bricks. They are taken only if all of them fit.
    pub fn offer_labels(
        &mut self,
        surface: &Surface,
        labels: impl Fn(usize, usize) -> Option<Vec<String>>,
    ) {
        let mut all = Vec::new();
        for (pile, bricks) in self.labels.iter().enumerate() {
            match labels(pile, bricks.len()) {
                Some(labels) if labels.iter().all(|it| self.fits(surface, it)) => all.push(labels),
                _ => return,
            }
        }
        let is_narrow = |label: &String| large_text::width(surface, label) < self.brick_width;
        self.have_large_labels = all.iter().flatten().all(is_narrow);
        self.labels = all;
    }

    pub fn tallest_rows(&self) -> u16 {
        let bricks = self.labels.iter().map(Vec::len).max();
        to_u16(bricks.unwrap_or(0)) * self.rows_each
    }

    fn fits(&self, surface: &Surface, label: &str) -> bool {
        surface.measure(label) <= self.brick_width
    }

    /// `block` is any colour of the pile's own. `shade_of` is given each brick's place from the bottom. Returns the rows that the pile takes.
    pub fn draw(
        &self,
        surface: &mut Surface,
        area: Rect,
        pile: usize,
        block: Option<Style>,
        shade_of: impl Fn(usize) -> Shade,
    ) -> u16 {
        let labels = &self.labels[pile];
        let newest = self.newest.as_ref().filter(|newest| newest.pile == pile);

        let mut top = area.height;
        for (index, label) in labels.iter().enumerate() {
            top = top.saturating_sub(self.rows_each);
            let is_lit = shade_of(index) == Shade::A;
            let mut brick = Brick::new(label, is_lit, surface.theme);
            brick.style = block.unwrap_or(brick.style);
            let mut row = top;

            if let Some(newest) = newest.filter(|_| index + 1 == labels.len()) {
                row = (f64::from(top) * newest.fallen).round() as u16;
                brick.style = block.unwrap_or(ON_RED);
                brick.is_hollow = !surface.theme.colour && !is_lit;
                if self.fits(surface, &newest.label) {
                    brick.label = &newest.label;
                }
            }
            let place = tiles::rows(area, row..row + self.rows_each);
            if shade_of(index) == Shade::RuledOut {
                brick.draw_ruled_out(surface, place);
            } else if self.have_large_labels {
                brick.draw_large(surface, place);
            } else {
                brick.draw(surface, place);
            }
        }
        area.height - top
    }
}
