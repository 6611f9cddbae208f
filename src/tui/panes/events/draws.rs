//! The tree of a few draws. Two stages can also be turned round, or counted out of 1,000.

use ratatui::layout::Rect;

use super::words::EventWords;
use super::{EVENT_KEYS, two_way_table};
use crate::explain::draws::{DrawTree, TreeForm};
use crate::explain::tree::tips_of;
use crate::scene::PaneName;
use crate::tui::figures::Figures;
use crate::tui::keys::Binding;
use crate::tui::panes::{Pane, PaneKind};
use crate::tui::surface::{Surface, to_u16};
use crate::tui::widgets::chance_tree::ChanceTree;

pub const TREE: PaneKind = PaneKind {
    name: PaneName::DRAW_TREE,
    label: "draws",
    suits: |dice, _| TreeForm::of(PaneName::DRAW_TREE, dice).is_some(),
    open: || Box::new(DrawsPane(TreeForm::Forward)),
};

pub const REVERSED: PaneKind = PaneKind {
    name: PaneName::REVERSED_DRAWS,
    label: "reverse",
    suits: |dice, _| TreeForm::of(PaneName::REVERSED_DRAWS, dice).is_some(),
    open: || Box::new(DrawsPane(TreeForm::Reversed)),
};

pub const COUNTS: PaneKind = PaneKind {
    name: PaneName::COUNTED_DRAWS,
    label: "counts",
    suits: |dice, _| TreeForm::of(PaneName::COUNTED_DRAWS, dice).is_some(),
    open: || Box::new(DrawsPane(TreeForm::Counts)),
};

/// For the key above the tree, and the working under it.
const ROWS_OF_WORDS: u16 = 3;

struct DrawsPane(TreeForm);

impl Pane for DrawsPane {
    fn draw(&mut self, surface: &mut Surface, area: Rect, figures: &Figures) {
        let events = figures.events();
        let tree = DrawTree::of(&events, self.0).map(|it| (it.branches(), it.working()));
        let Some((branches, working)) = tree.filter(|(branches, _)| {
            to_u16(tips_of(branches)) + ROWS_OF_WORDS <= area.height
                && ChanceTree::least_width(surface, branches) <= area.width
        }) else {
            return two_way_table::draw(surface, area, figures);
        };
        let words = EventWords::with_point(&events, working);
        let place = words.draw_around(surface, area, to_u16(tips_of(&branches)));
        ChanceTree::fitting(surface, &branches, place).draw(surface);
    }

    fn keys(&self) -> Vec<Binding> {
        EVENT_KEYS.to_vec()
    }
}
