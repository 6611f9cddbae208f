//! The table alone, with a bar beside each row.

use ratatui::layout::Rect;

use super::shared::CHART_KEYS;
use super::shared::exact_table::exact_table;
use super::{Pane, PaneKind, PicturedRoll, any_dice};
use crate::chart::Mode;
use crate::dice::SumRange;
use crate::scene::{PaneName, View};
use crate::tui::figures::{Chances, Figures};
use crate::tui::keys::Binding;
use crate::tui::surface::Surface;
use crate::tui::widgets::bars::{Paint, horizontal_bar};
use crate::tui::widgets::sum_table::{SpareRow, TableScroll};
use crate::tui::widgets::tiles;

pub const PANE: PaneKind = PaneKind {
    name: PaneName::new(View::Chart, "table"),
    label: "table alone",
    suits: any_dice,
    open: || Box::new(TablePane::default()),
};

#[derive(Default)]
struct TablePane {
    scroll: TableScroll,
}

struct DiceColumns<'a> {
    chances: Chances<'a>,
    paint: Paint,
}

impl Pane for TablePane {
    fn draw(&mut self, surface: &mut Surface, area: Rect, figures: &Figures) {
        let table = exact_table(figures, usize::from(area.width / 3));
        let rows = table.draw(surface, area, &mut self.scroll);

        if let Some(longest) = longest_bar(figures) {
            for row in rows {
                draw_bars(surface, row, figures, longest);
            }
        }
    }

    fn pictured_roll(&self) -> Option<PicturedRoll> {
        Some(PicturedRoll::OfSelection)
    }

    fn keys(&self) -> Vec<Binding> {
        CHART_KEYS.to_vec()
    }

    fn page_of_sums(&self) -> Option<usize> {
        self.scroll.rows
    }
}

/// The probability that fills the width.
fn longest_bar(figures: &Figures) -> Option<f64> {
    let peak = |chances: Chances| chances.share(SumRange::exactly(chances.most_likely_sum()?));
    let main_peak = peak(figures.main)?;
    let rival_peak = figures.rival.and_then(peak).unwrap_or(0.0);

    match figures.scene.mode {
        Mode::Exactly => Some(main_peak.max(rival_peak)),
        Mode::AtMost | Mode::AtLeast => Some(1.0),
    }
}

fn draw_bars(surface: &mut Surface, row: SpareRow, figures: &Figures, longest: f64) {
    let is_lit = figures.selected.lights(row.sum);
    let mut all_series = vec![DiceColumns {
        chances: figures.main,
        paint: if is_lit && figures.rival.is_none() {
            Paint::selected(surface.theme)
        } else {
            Paint::MAIN
        },
    }];
    if let Some(chances) = figures.rival {
        all_series.push(DiceColumns {
            chances,
            paint: Paint::rival(surface.theme),
        });
    }

    let event = figures.scene.mode.event(row.sum..=row.sum);
    let width_each = row.area.width / all_series.len() as u16;
    for (series, area) in all_series.iter().zip(tiles::across(row.area, width_each)) {
        if series.chances.can_make(row.sum)
            && let Some(share) = series.chances.share(event)
        {
            let bar = horizontal_bar(share / longest, width_each - 1, series.paint);
            surface.write(bar, area);
        }
    }
}
