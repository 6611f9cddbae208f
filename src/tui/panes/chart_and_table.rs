//! The front door: the bars beside the table.

use ratatui::layout::{Constraint, Layout, Rect};

use super::shared::CHART_KEYS;
use super::shared::exact_chart::draw_chart;
use super::shared::exact_table::exact_table;
use super::{Pane, PaneKind, any_dice};
use crate::scene::{PaneName, View};
use crate::tui::figures::Figures;
use crate::tui::keys::Binding;
use crate::tui::surface::Surface;
use crate::tui::widgets::sum_table::TableScroll;

pub const PANE: PaneKind = PaneKind {
    name: PaneName::new(View::Chart, "chart-and-table"),
    label: "chart and table",
    suits: any_dice,
    open: || Box::new(ChartAndTablePane::default()),
};

/// With less room than this, the chart does not share the screen.
const NARROWEST_CHART: u16 = 30;
const FEWEST_ROWS: u16 = 4;
const MOST_DIGITS: u16 = 24;

#[derive(Default)]
struct ChartAndTablePane {
    scroll: TableScroll,
}

impl Pane for ChartAndTablePane {
    fn draw(&mut self, surface: &mut Surface, area: Rect, figures: &Figures) {
        let most_digits = (area.width / 8).min(MOST_DIGITS);
        let table = exact_table(figures, most_digits.into());
        let table_width = table.width(surface, area.height);

        let [chart_area, table_area] =
            Layout::horizontal([Constraint::Fill(1), Constraint::Length(table_width)])
                .spacing(1)
                .areas(area);
        if chart_area.width < NARROWEST_CHART || area.height < FEWEST_ROWS {
            draw_chart(surface, area, figures);
            return;
        }

        draw_chart(surface, chart_area, figures);
        table.draw(surface, table_area, &mut self.scroll);
    }

    fn keys(&self) -> Vec<Binding> {
        CHART_KEYS.to_vec()
    }

    fn page_of_sums(&self) -> Option<usize> {
        self.scroll.rows
    }
}
