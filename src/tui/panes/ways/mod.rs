//! The rolls behind a sum, as a list of combinations or of ordered rolls.

mod as_dice;
mod as_rows;
mod list;

use list::WaysList;
use ratatui::layout::{Constraint, Flex, Layout, Rect};

use super::{Pane, PaneKind, any_dice};
use crate::explain::ways::WaysOrder;
use crate::scene::PaneName;
use crate::tui::figures::Figures;
use crate::tui::input::Key;
use crate::tui::keys::Action::{self, InPane};
use crate::tui::keys::PaneAction::{self, Move, Page};
use crate::tui::keys::{self, Binding};
use crate::tui::surface::Surface;
use crate::tui::widgets::die::DieSize;
use crate::tui::widgets::scroll::{Scroll, WHEEL_STEP};
use crate::tui::work::Query;

pub const COMBINATIONS: PaneKind = PaneKind {
    name: PaneName::COMBINATIONS,
    label: "combinations",
    suits: any_dice,
    open: || Box::new(WaysPane::new(WaysOrder::Combinations)),
};

pub const ORDERED: PaneKind = PaneKind {
    name: PaneName::ORDERED,
    label: "every roll",
    suits: any_dice,
    open: || Box::new(WaysPane::new(WaysOrder::OrderedRolls)),
};

const SCROLL: Binding = Binding::new(
    "scroll",
    "scroll a list of ways",
    &[(Key::PageDown, InPane(Page(1)))],
)
.or(&[(Key::PageUp, InPane(Page(-1)))])
.or_unnamed(&[
    (Key::WheelUp, InPane(Move(-WHEEL_STEP))),
    (Key::WheelDown, InPane(Move(WHEEL_STEP))),
]);

/// Rows are asked for from a multiple of this many, and for three times as many.
const CHUNK: usize = 100;
const GAP: u16 = 3;
const WIDEST_OF_TWO_LISTS: u16 = 90;

struct WaysPane {
    order: WaysOrder,
    scroll: Scroll,
}

impl WaysPane {
    fn new(order: WaysOrder) -> Self {
        Self {
            order,
            scroll: Scroll::default(),
        }
    }
}

impl Pane for WaysPane {
    fn draw(&mut self, surface: &mut Surface, area: Rect, figures: &Figures) {
        let all_ways = figures.ways(self.order);
        let mut lists: Vec<WaysList> = all_ways
            .iter()
            .map(|ways| WaysList::new(ways, self.order, figures))
            .collect();

        let half = area.width.saturating_sub(GAP) / 2;
        if lists.iter().any(|list| list.least_width(surface) > half) {
            lists.retain(|list| list.is_selected);
        }
        let width = match lists.len() {
            2 => half.min(WIDEST_OF_TWO_LISTS),
            _ => area.width,
        };
        let areas = Layout::horizontal(vec![Constraint::Length(width); lists.len()])
            .flex(Flex::Center)
            .spacing(GAP)
            .split(area);

        let all_fit = |size: &DieSize| {
            let mut placed = lists.iter().zip(areas.iter());
            placed.all(|(list, area)| list.place_for_dice(*area, *size).is_some())
        };
        let die_size = DieSize::pictured(surface.theme).find(all_fit);
        for (list, area) in lists.iter().zip(areas.iter()) {
            surface.on_click(*area, Action::Select(list.sum()));
            if let Some(size) = die_size {
                list.draw_as_dice(surface, *area, size);
            } else if list.is_selected {
                list.draw_as_rows(surface, *area, &mut self.scroll);
            } else {
                list.draw_as_rows(surface, *area, &mut Scroll::default());
            }
        }
    }

    fn keys(&self) -> Vec<Binding> {
        vec![
            keys::SUM,
            keys::PANE,
            keys::DICE,
            keys::VIEW,
            SCROLL,
            keys::ASK,
        ]
    }

    fn act(&mut self, action: PaneAction, _: &Figures) {
        self.scroll.act(action);
    }

    fn queries(&self, figures: &Figures) -> Vec<Query> {
        let first = self.scroll.first() / CHUNK * CHUNK;
        vec![Query::Ways {
            dice: figures.dice().clone(),
            sum: figures.selected.sum,
            order: self.order,
            rows: first..first + 3 * CHUNK,
        }]
    }

    fn subject_changed(&mut self) {
        self.scroll = Scroll::default();
    }
}
