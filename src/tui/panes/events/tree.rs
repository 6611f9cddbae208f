//! The tree: one event, and then the other given the first. Multiplying along it gives each region.

use ratatui::layout::Rect;

use super::EVENT_KEYS;
use super::words::EventWords;
use crate::scene::PaneName;
use crate::tui::figures::Figures;
use crate::tui::keys::Binding;
use crate::tui::panes::{Pane, PaneKind, any_dice};
use crate::tui::surface::Surface;
use crate::tui::widgets::chance_tree::ChanceTree;

pub const PANE: PaneKind = PaneKind {
    name: PaneName::EVENT_TREE,
    label: "tree",
    suits: any_dice,
    open: || Box::new(TreePane { is_reversed: false }),
};

pub const REVERSED: PaneKind = PaneKind {
    name: PaneName::REVERSED_TREE,
    label: "reverse",
    suits: |_, scene| {
        scene
            .events
            .as_ref()
            .is_some_and(|events| events.b.is_some())
    },
    open: || Box::new(TreePane { is_reversed: true }),
};

/// Two for each tip, with its chance above it.
const FEWEST_ROWS: u16 = 11;

struct TreePane {
    is_reversed: bool,
}

impl Pane for TreePane {
    fn draw(&mut self, surface: &mut Surface, area: Rect, figures: &Figures) {
        let events = figures.events();
        let place = EventWords::new(&events, figures).draw_around(surface, area, FEWEST_ROWS);

        ChanceTree::fitting(surface, &events.tree(self.is_reversed), place).draw(surface);
    }

    fn keys(&self) -> Vec<Binding> {
        EVENT_KEYS.to_vec()
    }
}
