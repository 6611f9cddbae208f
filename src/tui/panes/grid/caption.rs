//! The words that go with the grid: which die is which, and how many cells are lit.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::dice::Comparison;
use crate::explain::events::Shade;
use crate::explain::grid::RollGrid;
use crate::text::{grouped, shortened};
use crate::tui::figures::Figures;
use crate::tui::surface::{Surface, split_top, to_u16};
use crate::tui::theme::{BOLD, LIT, PLAIN};
use crate::tui::widgets::large_text::{self, LETTER};
use crate::tui::widgets::tiles;

const WIDTH: u16 = 26;
const LARGE_WIDTH: u16 = 36;
const FEWEST_ROWS_FOR_LARGE: u16 = 24;

/// The columns that it takes beside the grid, in a pane of so many rows.
pub fn width(rows: u16) -> u16 {
    if rows < FEWEST_ROWS_FOR_LARGE {
        WIDTH
    } else {
        LARGE_WIDTH
    }
}

/// `colours` are those of the first die and the second.
pub fn draw(
    surface: &mut Surface,
    area: Rect,
    colours: [Style; 2],
    grid: &RollGrid,
    figures: &Figures,
) {
    let mut lines = key_to_grid(surface, area.width, colours, grid);

    let all = grid
        .cells()
        .filter(|it| it.shade != Shade::RuledOut)
        .count();
    let lit = grid.lit_cells().filter(|_| grid.has_equal_cells());
    if let Some(lit) = lit {
        let what = what_is_lit(grid, figures, lit);
        let sentence = format!("{lit} of the {all} cells {what}.");
        lines.push(Line::default());
        lines.extend(surface.wrap(&sentence, BOLD, area.width));
    }

    let spare_rows = area.height.saturating_sub(to_u16(lines.len()));
    let [_, area_of_words] = split_top(area, spare_rows.min(area.height / 8));
    lines.push(Line::default());
    let below = surface.write_lines(lines, area_of_words);

    if let Some(lit) = lit.filter(|_| area.height >= FEWEST_ROWS_FOR_LARGE) {
        let claim = match grid.is_contest() {
            true => format!("first {} second", figures.scene.comparison),
            false => grid.dice.event_of(figures.selected.event).to_string(),
        };
        let room = tiles::rows(below, 0..below.height.saturating_sub(LETTER.height + 1));
        let left = large_text::write_wrapped(surface, &claim, LIT, room);
        let rest = tiles::rows(below, room.height - left.height + 1..below.height);
        large_text::write_wrapped(surface, &format!("{lit}/{all}"), PLAIN, rest);
    }
}

fn key_to_grid(
    surface: &Surface,
    width: u16,
    [down, across]: [Style; 2],
    grid: &RollGrid,
) -> Vec<Line<'static>> {
    let named = |words, style| Span::styled(grid.dice.reworded(words), style);
    let mut lines = vec![
        named(" first die ", down) + " down".into(),
        Line::default(),
        named(" second die ", across) + " across".into(),
        Line::default(),
    ];
    let likelihood = if grid.dice.formula().has_dependent_draws() {
        "None can be drawn twice, so the diagonal is gone. Every other cell is equally likely."
    } else if grid.has_equal_cells() {
        "Every cell is equally likely."
    } else {
        "Headings are face:weight. A cell weighs its row's weight times its column's."
    };
    lines.extend(surface.wrap(likelihood, PLAIN, width));
    lines
}

/// For under a grid that leaves no room beside it.
pub fn one_line(grid: &RollGrid, is_whole: bool) -> Line<'static> {
    if !is_whole {
        let rows = grouped(grid.sides[0].len());
        let columns = grouped(grid.sides[1].len());
        format!("part of {rows} rows by {columns} columns; PgUp PgDn < > scroll").into()
    } else if grid.has_equal_cells() {
        grid.dice
            .reworded("first die down, second die across; every cell is equally likely")
            .into()
    } else {
        "headings are face:weight; a cell weighs its row's times its column's".into()
    }
}

fn what_is_lit(grid: &RollGrid, figures: &Figures, lit: usize) -> String {
    let have = if lit == 1 { "has" } else { "have" };
    if !grid.is_contest() {
        return format!(
            "{have} {}",
            shortened(&figures.name.in_words(figures.selected.event), 60)
        );
    }

    let relation = match figures.scene.comparison {
        Comparison::Greater => "higher than",
        Comparison::AtLeast => "at least as high as",
        Comparison::Equal => "equal to",
        Comparison::NotEqual => "different from",
        Comparison::AtMost => "at most as high as",
        Comparison::Less => "lower than",
    };
    format!("{have} the first die {relation} the second")
}
