//! The bars alone.

use ratatui::layout::Rect;

use super::shared::CHART_KEYS;
use super::shared::exact_chart::draw_chart;
use super::{Pane, PaneKind, PicturedRoll, any_dice};
use crate::scene::PaneName;
use crate::tui::figures::Figures;
use crate::tui::keys::Binding;
use crate::tui::surface::Surface;

pub const PANE: PaneKind = PaneKind {
    name: PaneName::CHART,
    label: "chart alone",
    suits: any_dice,
    open: || Box::new(ChartPane),
};

struct ChartPane;

impl Pane for ChartPane {
    fn draw(&mut self, surface: &mut Surface, area: Rect, figures: &Figures) {
        draw_chart(surface, area, figures);
    }

    fn pictured_roll(&self) -> Option<PicturedRoll> {
        Some(PicturedRoll::OfSelection)
    }

    fn keys(&self) -> Vec<Binding> {
        CHART_KEYS.to_vec()
    }
}
