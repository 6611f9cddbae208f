//! How many rolls beat each sum, as a list from the selected sum on.

use ratatui::layout::Rect;

use crate::dice::SumRange;
use crate::scene::{PaneName, View};
use crate::tui::figures::Figures;
use crate::tui::panes::{Pane, PaneKind, any_dice};
use crate::tui::surface::{Surface, styled};
use crate::tui::theme::{LIT, PLAIN};

pub const PANE: PaneKind = PaneKind {
    name: PaneName::new(View::Chart, "beaten"),
    label: "beaten by",
    suits: any_dice,
    open: || Box::new(BeatenPane),
};

struct BeatenPane;

impl Pane for BeatenPane {
    fn draw(&mut self, surface: &mut Surface, area: Rect, figures: &Figures) {
        let sums = figures.sums.starting_at(figures.selected.sum);
        for (sum, row) in sums.zip(area.rows()) {
            let count = figures.main.count(SumRange::at_least(sum + 1), 12);
            let is_lit = figures.selected.lights(sum);
            let style = if is_lit { LIT } else { PLAIN };
            surface.write(styled(format!("{count} rolls beat {sum}"), style), row);
        }
    }
}
