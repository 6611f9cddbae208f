//! The first few rolls of a series, as a tree.

use ratatui::layout::Rect;

use super::EVENT_KEYS;
use crate::explain::tree::tips_of;
use crate::scene::PaneName;
use crate::tui::figures::Figures;
use crate::tui::keys::{self, Binding};
use crate::tui::panes::{Pane, PaneKind};
use crate::tui::surface::{Surface, split_left, split_top, styled, to_u16};
use crate::tui::theme::{BOLD, PLAIN};
use crate::tui::widgets::chance_tree::ChanceTree;
use crate::tui::widgets::{large_text, tiles};

pub const PANE: PaneKind = PaneKind {
    name: PaneName::SERIES_TREE,
    label: "tree of rolls",
    suits: |dice, _| dice.plain_series().is_some(),
    open: || Box::new(SeriesTreePane),
};

const MOST_ROLLS: u64 = 4;
const FEWEST_ROWS_FOR_A_LARGE_ANSWER: u16 = 28;
const MOST_TIPS: usize = 8;

struct SeriesTreePane;

impl Pane for SeriesTreePane {
    fn draw(&mut self, surface: &mut Surface, area: Rect, figures: &Figures) {
        let events = figures.events().events;
        let Some(tree) = figures.series_tree(&events) else {
            return;
        };

        // Each tip needs a row, and the chance above it another. A few more go to the words.
        let fits = |rolls: &u64| {
            let branches = tree.branches(*rolls);
            let rows_each = if tree.stops_at_yes() { 2 } else { 1 };
            let has_rows = rows_each * tips_of(&branches) + 4 <= area.height.into();
            has_rows
                && tips_of(&branches) <= MOST_TIPS
                && ChanceTree::least_width(surface, &branches) <= area.width
        };
        let rolls = (2..=MOST_ROLLS).rev().find(fits).unwrap_or(1);

        // The back row gets the answer in large letters, beside the words.
        let answer = figures.events().percent();
        let has_large_answer = area.height >= FEWEST_ROWS_FOR_A_LARGE_ANSWER
            && large_text::can_write(surface, &answer);
        let answer_width = if has_large_answer {
            large_text::width(surface, &answer)
        } else {
            0
        };
        let [words_area, answer_area] = split_left(area, area.width.saturating_sub(answer_width));

        let mut lines = Vec::new();
        if !figures.context.is_picture_only {
            let question = events.each_in_words(figures.dice()).join(" ");
            lines = surface.wrap(&question, BOLD, words_area.width);
        }
        lines.extend(surface.wrap(&tree.caption(rolls), PLAIN, words_area.width));
        lines.truncate(usize::from(area.height / 4));

        let mut rows = to_u16(lines.len());
        surface.write_lines(lines, words_area);
        if has_large_answer {
            large_text::write(surface, vec![styled(answer, BOLD)], answer_area);
            rows = rows.max(large_text::LETTER.height - 1);
        }
        let [_, below] = split_top(area, rows);

        let branches = tree.branches(rolls);
        ChanceTree::fitting(surface, &branches, tiles::rows(below, 1..below.height)).draw(surface);
    }

    fn keys(&self) -> Vec<Binding> {
        [&[keys::DICE, keys::SUM], &EVENT_KEYS[..]].concat()
    }
}
