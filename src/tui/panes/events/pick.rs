//! Which dice were picked, given one roll: Bayes's rule as a table and as a tree.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::EVENT_KEYS;
use crate::dice::{Dice, Event};
use crate::explain::beliefs::{Belief, is_a_small_pick, name_of, tree_of_pick};
use crate::explain::events::brief;
use crate::explain::tree::tips_of;
use crate::scene::{PaneName, Scene};
use crate::tui::figures::{Figure, Figures};
use crate::tui::keys::{self, Binding};
use crate::tui::panes::shared::belief_bars::{
    BeliefBar, draw_belief_bars, row_of_bar, rows_of_bar,
};
use crate::tui::panes::{Pane, PaneKind};
use crate::tui::surface::{Surface, split_left, split_top, styled};
use crate::tui::theme::{BOLD, PLAIN};
use crate::tui::widgets::chance_tree::ChanceTree;
use crate::tui::widgets::tiles;
use crate::tui::work::Query;

pub const TABLE: PaneKind = PaneKind {
    name: PaneName::PICK_TABLE,
    label: "which die",
    suits: has_evidence,
    open: || Box::new(PickPane { draw: draw_table }),
};

pub const TREE: PaneKind = PaneKind {
    name: PaneName::PICK_TREE,
    label: "tree of dice",
    suits: has_evidence,
    open: || Box::new(PickPane { draw: draw_tree }),
};

/// Each with what it means.
const HEADINGS: [[&str; 2]; 3] = [
    ["prior", "(before)"],
    ["likelihood", "(chance of it)"],
    ["product", ""],
];
const COLUMN_WIDTHS: [u16; 3] = [10, 16, 11];

fn has_evidence(dice: &Dice, scene: &Scene) -> bool {
    is_a_small_pick(dice)
        && scene
            .events
            .as_ref()
            .is_none_or(|it| it.evidence().is_some())
}

struct PickPane {
    draw: fn(&mut Surface, Rect, &Figures, String),
}

impl Pane for PickPane {
    fn draw(&mut self, surface: &mut Surface, area: Rect, figures: &Figures) {
        if let Some(evidence) = figures.evidence() {
            (self.draw)(surface, area, figures, evidence.in_words(figures.dice()));
        }
    }

    fn keys(&self) -> Vec<Binding> {
        let sum_for_dice = |it: Binding| {
            if it.label == keys::DICE.label {
                keys::SUM
            } else {
                it
            }
        };
        EVENT_KEYS.map(sum_for_dice).into()
    }

    fn queries(&self, figures: &Figures) -> Vec<Query> {
        Vec::from_iter(figures.beliefs_query())
    }
}

fn draw_tree(surface: &mut Surface, area: Rect, figures: &Figures, evidence: String) {
    let lines = surface.wrap(
        &format!("First the pick, and then the roll. Yes means that {evidence}."),
        BOLD,
        area.width,
    );
    let below = surface.write_lines(lines, area);
    let below = tiles::rows(below, 1..below.height);

    let mut branches = tree_of_pick(figures.dice(), figures.working_of_beliefs(), Figure::HIDDEN);
    if tips_of(&branches) > below.height.into() {
        branches.iter_mut().for_each(|it| it.twigs.truncate(1));
    }
    ChanceTree::fitting(surface, &branches, below).draw(surface);
}

fn draw_table(surface: &mut Surface, area: Rect, figures: &Figures, evidence: String) {
    let title = surface.wrap(
        &format!("You see that {evidence}. Which was picked?"),
        BOLD,
        area.width,
    );
    let below = surface.write_lines(title, area);
    let choices = figures.dice().choices();
    let has_gap = usize::from(below.height) > choices.len() + 3;
    let [headings, rest] = split_top(tiles::rows(below, has_gap.into()..below.height), 2);
    let [rows, _] = split_top(rest, rest.height.saturating_sub(1));
    let last_bar = rows_of_bar(rows, choices.len() - 1, choices.len());
    let total_row = tiles::row(
        rest,
        (last_bar.bottom().saturating_sub(rest.y) + 1).min(rows.height),
    );

    let name_width = choices
        .iter()
        .map(|it| surface.measure(&name_of(it)))
        .fold(3, u16::max);
    let cells = |name: &str, texts: [String; 3]| {
        let padded = texts
            .iter()
            .zip(COLUMN_WIDTHS)
            .map(|(text, width)| surface.pad_left(text, width));
        Span::styled(surface.pad_left(name, name_width), BOLD)
            + Span::raw(padded.collect::<String>())
    };

    let working = figures.working_of_beliefs();
    let figure = |index: usize, of: fn(&Belief) -> String| {
        working.map_or(Figure::HIDDEN.into(), |it| of(&it.each[index]))
    };
    let row = |(index, choice): (usize, &Dice)| {
        let texts: [fn(&Belief) -> String; 3] = [
            |it| brief(&it.prior),
            |it| format!("× {}", brief(&it.likelihood)),
            |it| format!("= {}", brief(&it.product)),
        ];
        cells(&name_of(choice), texts.map(|of| figure(index, of)))
    };
    let lines: Vec<Line> = choices.iter().enumerate().map(row).collect();
    let heading_lines = [0, 1].map(|line| cells("", HEADINGS.map(|it| it[line].to_owned())));
    let all = working.map_or(Figure::HIDDEN.into(), |it| brief(&it.of_evidence));
    let total = cells("all", ["1".into(), String::new(), all.clone()]);

    let table_width = name_width + COLUMN_WIDTHS.iter().sum::<u16>() + 3;
    surface.write_lines(heading_lines.into(), headings);
    let posterior = vec![
        styled("posterior (after)", BOLD),
        styled(format!("product ÷ {all}"), PLAIN),
    ];
    surface.write_lines(posterior, split_left(headings, table_width)[1]);
    surface.write(total, total_row);
    for (index, line) in lines.into_iter().enumerate() {
        surface.write(line, row_of_bar(rows, index, choices.len()));
    }

    let asked = figures.events().events.a.clone();
    let bar = |(index, choice): (usize, &Dice)| BeliefBar {
        belief: figures.beliefs().map(|it| &it.each[index]),
        is_lit: names(&asked, choice),
    };
    let bars: Vec<BeliefBar> = choices.iter().enumerate().map(bar).collect();
    draw_belief_bars(surface, split_left(rows, table_width)[1], &bars);
}

fn names(event: &Event, choice: &Dice) -> bool {
    event
        .leaves()
        .any(|it| matches!(it, Event::Picked(named) if named == choice))
}
