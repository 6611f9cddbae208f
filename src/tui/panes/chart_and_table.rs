//! The front door: the bars beside the table.

use ratatui::layout::Rect;

use super::shared::CHART_KEYS;
use super::shared::exact_chart::draw_chart;
use super::shared::exact_table::exact_table;
use super::{Pane, PaneKind, PicturedRoll, any_dice};
use crate::scene::PaneName;
use crate::tui::figures::Figures;
use crate::tui::keys::Binding;
use crate::tui::surface::Surface;
use crate::tui::widgets::apparatus::Apparatus;
use crate::tui::widgets::sum_table::TableScroll;

pub const PANE: PaneKind = PaneKind {
    name: PaneName::CHART_AND_TABLE,
    label: "chart and table",
    suits: any_dice,
    open: || Box::new(ChartAndTablePane::default()),
};

/// With less room than this, the chart does not share the screen.
const NARROWEST_CHART: u16 = 30;
const MOST_DIGITS: u16 = 24;

#[derive(Default)]
struct ChartAndTablePane {
    scroll: TableScroll,
}

impl Pane for ChartAndTablePane {
    fn draw(&mut self, surface: &mut Surface, area: Rect, figures: &Figures) {
        let area = Apparatus::beside_chart(surface, area, figures);
        let most_digits = (area.width / 8).min(MOST_DIGITS);
        let table = exact_table(figures, most_digits.into());
        let chart = |surface: &mut Surface, area| draw_chart(surface, area, figures);
        table.draw_beside_chart(surface, area, NARROWEST_CHART, &mut self.scroll, chart);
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
