//! The layouts of the views. Each is a file with its own state, keys, queries and drawing.
//!
//! To add one, write its file, and name it in the two lists here. `docs/code.md` has an example.

mod balance;
mod call_tree;
mod chart;
mod chart_and_table;
mod code;
mod costs;
mod events;
mod fair_classes;
mod grid;
mod guess;
mod mystery_die;
mod running;
mod runs;
mod steps;
mod table;
mod tally;
mod trend;
mod ways;

mod shared;

use std::time::Duration;

pub use guess::WHILE_DRAWING;
use ratatui::layout::Rect;

use super::figures::Figures;
use super::keys::{self, Binding, KeyHelp, PaneAction};
use super::surface::Surface;
use super::work::Query;
use crate::dice::Dice;
use crate::scene::{PaneName, Scene, View};

/// Within a view, `v` goes through them in this order.
const PANES: &[PaneKind] = &[
    chart_and_table::PANE,
    chart::PANE,
    table::PANE,
    balance::PANE,
    trend::OF_MEANS,
    grid::CONTEST,
    grid::PANE,
    ways::COMBINATIONS,
    ways::ORDERED,
    steps::TRIANGLE,
    steps::PICTURE,
    steps::COUNTS,
    steps::PROBABILITIES,
    costs::PANE,
    call_tree::PANE,
    code::RECURSION,
    code::ROLLING,
    code::GRID,
    mystery_die::PANE,
    tally::PANE,
    running::SHARE,
    running::MEAN,
    fair_classes::PANE,
    runs::PANE,
    events::SERIES_TREE,
    events::BOARD,
    events::PICK_TABLE,
    events::PICK_TREE,
    events::DRAW_TREE,
    events::REVERSED_DRAWS,
    events::COUNTED_DRAWS,
    events::GRID,
    events::TWO_WAY_TABLE,
    events::VENN,
    events::EVENT_TREE,
    events::REVERSED_TREE,
    trend::OF_CHANCES,
    events::WORKING,
];

/// The roll that is drawn as dice above a pane.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PicturedRoll {
    OfSelection,
    LastThrown,
}

/// A pane while it is on screen. Only `draw` is required.
pub trait Pane {
    /// `area` may have any size, even none. This changes nothing but the pane's scroll position.
    fn draw(&mut self, surface: &mut Surface, area: Rect, figures: &Figures);

    /// Without one, the header is a single line.
    fn pictured_roll(&self) -> Option<PicturedRoll> {
        None
    }

    /// Whether the probability of the selection belongs under it.
    fn is_about_selection(&self) -> bool {
        true
    }

    /// The keys that the footer offers, most important first. Among them are the pane's own, with
    /// the action `InPane`.
    fn keys(&self) -> Vec<Binding> {
        vec![keys::DICE, keys::SUM, keys::PANE, keys::VIEW, keys::ASK]
    }

    /// One of its own keys was pressed.
    fn act(&mut self, _action: PaneAction, _figures: &Figures) {}

    /// What it needs beyond the table. If one is refused, the reason is shown in the pane's place.
    fn queries(&self, _figures: &Figures) -> Vec<Query> {
        Vec::new()
    }

    /// The dice or the selected sum have changed.
    fn subject_changed(&mut self) {}

    /// For state that has nothing to do with the selected sum.
    fn dice_changed(&mut self) {}

    /// One more roll has been asked for.
    fn rolled_once(&mut self) {}

    /// How many sums a page holds, if the pane lists them.
    fn page_of_sums(&self) -> Option<usize> {
        None
    }

    /// How often to call `tick`, while the pane plays by itself.
    fn pace(&self) -> Option<Duration> {
        None
    }

    fn tick(&mut self, _figures: &Figures) {}
}

/// What is known of a pane before it is opened.
pub struct PaneKind {
    pub name: PaneName,
    /// What the footer calls it, beside the `v` that leads to it.
    pub label: &'static str,
    /// It is given the dice on screen. Where it does not suit, the view's next pane takes its place.
    pub suits: fn(&Dice, &Scene) -> bool,
    pub open: fn() -> Box<dyn Pane>,
}

pub fn any_dice(_: &Dice, _: &Scene) -> bool {
    true
}

/// Rolls of an event count as yes or no, and have no sums to pile up or to average.
fn has_no_events(_: &Dice, scene: &Scene) -> bool {
    scene.events.is_none()
}

impl PaneKind {
    /// The pane that a scene shows while these dice are on screen.
    pub fn of(scene: &Scene, dice: &Dice) -> &'static Self {
        if scene.sketch().is_some() {
            return &guess::PANE;
        }

        let mut of_view = PANES.iter().filter(|pane| pane.name.view == scene.view);
        let first = of_view.clone().next().unwrap_or(&PANES[0]);
        let chosen = of_view.find(|pane| Some(pane.name) == scene.chosen_pane());
        chosen.unwrap_or(first).or_next_that_suits(dice, scene)
    }

    fn first_of_events(dice: &Dice, scene: &Scene) -> &'static Self {
        events::SERIES_TREE.or_next_that_suits(dice, scene)
    }

    /// The next of its view, going round.
    pub fn next(&self) -> &'static Self {
        let twice_round = PANES.iter().chain(PANES);
        twice_round
            .skip_while(|pane| pane.name != self.name)
            .skip(1)
            .find(|pane| pane.name.view == self.name.view)
            .unwrap_or(&PANES[0])
    }

    pub fn or_next_that_suits(&'static self, dice: &Dice, scene: &Scene) -> &'static Self {
        std::iter::successors(Some(self), |pane| Some(pane.next()))
            .take(PANES.len())
            .find(|pane| (pane.suits)(dice, scene))
            .unwrap_or(self)
    }
}

/// The panes that a lesson can name.
pub fn pane_names() -> Vec<PaneName> {
    PANES.iter().map(|pane| pane.name).collect()
}

/// Every key, for the manual: first those that work everywhere, and then those that panes add.
pub fn documented_keys() -> Vec<KeyHelp> {
    let mut added = vec![Vec::new(), WHILE_DRAWING.to_vec(), vec![keys::PICK]];
    added.extend(PANES.iter().map(|pane| (pane.open)().keys()));

    let mut rows = Vec::new();
    for keys in added {
        let groups = keys::help(View::Chart, &keys);
        for row in groups.into_iter().flat_map(|group| group.rows) {
            let row = KeyHelp::of(&row);
            if !rows.contains(&row) {
                rows.push(row);
            }
        }
    }
    rows
}
