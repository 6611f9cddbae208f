//! The steps of fair coins, as Pascal's triangle.

use ratatui::layout::{Constraint, Rect};

use crate::explain::events::Shade;
use crate::explain::steps::has_triangle;
use crate::scene::PaneName;
use crate::text::counted;
use crate::tui::figures::Figures;
use crate::tui::keys::Action;
use crate::tui::panes::{Pane, PaneKind};
use crate::tui::surface::{Surface, split_left, split_top, to_u16};
use crate::tui::theme::BOLD;
use crate::tui::widgets::shade::draw_cell;
use crate::tui::widgets::{large_text, tiles};

pub const PANE: PaneKind = PaneKind {
    name: PaneName::TRIANGLE,
    label: "triangle",
    suits: |dice, _| has_triangle(dice),
    open: || Box::new(TrianglePane),
};

const WIDTH_OF_NAMES: u16 = "14 coins ".len() as u16;

struct TrianglePane;

impl Pane for TrianglePane {
    fn draw(&mut self, surface: &mut Surface, area: Rect, figures: &Figures) {
        let (rows, heads) = (figures.triangle(), figures.selected.sum as usize);
        let coins = rows.len() - 1;
        let sentence = surface.wrap(&sentence(&rows, heads), BOLD, area.width);
        let [area, below] = split_top(area, area.height.saturating_sub(to_u16(sentence.len()) + 1));
        // It gives the rule away.
        if !figures.scene.hidden {
            surface.write_lines(sentence, tiles::rows(below, 1..below.height));
        }

        let digits = rows[coins]
            .iter()
            .map(|it| surface.measure(it))
            .fold(1, u16::max);
        let half_pitch = area.width.saturating_sub(WIDTH_OF_NAMES) / to_u16(2 * rows.len());
        let mut height = (area.height / to_u16(rows.len())).clamp(1, large_text::LETTER.height + 1);
        if 2 * half_pitch <= digits * large_text::LETTER.width {
            height = height.min(2);
        }
        let half_pitch = half_pitch.min(height * digits.max(2) / 2 + 2).max(1);
        let width = WIDTH_OF_NAMES + half_pitch * to_u16(2 * rows.len());
        let shown = usize::from(area.height / height).min(rows.len());
        let area = area.centered(
            Constraint::Length(width),
            Constraint::Length(to_u16(shown) * height),
        );

        let last_rows = rows.iter().enumerate().skip(rows.len() - shown);
        for ((number, row), strip) in last_rows.zip(tiles::down(area, height)) {
            let [name, cells] =
                split_left(strip, WIDTH_OF_NAMES + to_u16(coins - number) * half_pitch);
            let body = tiles::last_rows(name, height.max(2) - 1);
            surface.write(
                counted(number as u64, "coin", "coins"),
                tiles::middle_row(body),
            );
            for ((index, ways), place) in row
                .iter()
                .enumerate()
                .zip(tiles::across(cells, 2 * half_pitch))
            {
                let shade = match coins - number {
                    0 if index == heads => Shade::A,
                    1 if index == heads || index + 1 == heads => Shade::B,
                    _ => Shade::Plain,
                };
                if number == coins {
                    surface.on_click(place, Action::Select(index as i64));
                }
                draw_cell(surface, tiles::columns(place, 1..place.width), ways, shade);
            }
        }
    }
}

fn sentence(rows: &[Vec<String>], heads: usize) -> String {
    let (above, own) = (&rows[rows.len() - 2], &rows[rows.len() - 1]);
    let ways = |index: usize| above.get(index).map_or("0".into(), String::clone);
    let (with_heads, with_tails) = (ways(heads.wrapping_sub(1)), ways(heads));
    format!(
        "Ways to get {}: {with_heads} where the last coin is heads + {with_tails} where it is tails = {}.",
        counted(heads as u64, "head", "heads"),
        own[heads.min(own.len() - 1)]
    )
}
