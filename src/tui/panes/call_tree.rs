//! The calls that the recursion makes, with those marked that repeat an earlier one.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};

use super::{Pane, PaneKind, any_dice};
use crate::scene::{PaneName, View};
use crate::tui::figures::{CallFigures, CallTreeFigures, Figure, Figures};
use crate::tui::keys::{self, Binding, PaneAction};
use crate::tui::surface::{Surface, styled};
use crate::tui::theme::{ALERT, BOLD, FAINT};
use crate::tui::widgets::scroll::{Scroll, scroll_keys, scrollbar};
use crate::tui::work::Query;

pub const PANE: PaneKind = PaneKind {
    name: PaneName::new(View::Methods, "tree"),
    label: "call tree",
    suits: any_dice,
    open: || Box::new(CallTreePane::default()),
};

const SCROLL: Binding = scroll_keys("scroll the call tree");

/// No row has room for more.
const MOST_LEAVES: usize = 80;

#[derive(Default)]
struct CallTreePane {
    scroll: Scroll,
}

impl Pane for CallTreePane {
    fn draw(&mut self, surface: &mut Surface, area: Rect, figures: &Figures) {
        if let Some(tree) = figures.call_tree() {
            self.draw_tree(surface, area, &tree);
        }
    }

    fn is_about_selection(&self) -> bool {
        false
    }

    fn keys(&self) -> Vec<Binding> {
        vec![SCROLL, keys::DICE, keys::PANE, keys::VIEW, keys::ASK]
    }

    fn act(&mut self, action: PaneAction, _: &Figures) {
        self.scroll.act(action);
    }

    fn queries(&self, figures: &Figures) -> Vec<Query> {
        vec![figures.call_tree_query()]
    }

    fn dice_changed(&mut self) {
        self.scroll = Scroll::default();
    }
}

impl CallTreePane {
    fn draw_tree(&mut self, surface: &mut Surface, area: Rect, tree: &CallTreeFigures) {
        let moral = format!(
            "{} calls, but only {} different ones. A table works each out once.",
            tree.total_calls(),
            tree.different_calls()
        );
        let legend = Span::raw("roll(dice left, sum so far), after each face.  ")
            + Span::styled("* repeats an earlier call", ALERT);
        let heading = vec![styled(moral, BOLD), legend, Line::default()];
        let list = surface.write_lines(heading, area);

        let visible = self.scroll.visible(tree.rows(), list.height.into());
        let lines = visible.clone().map(|row| call_line(&tree.call(row)));
        let [calls, _] =
            Layout::horizontal([Constraint::Fill(1), Constraint::Length(2)]).areas(list);
        surface.write_lines(lines.collect(), calls);
        scrollbar(surface, list, visible, tree.rows());
    }
}

/// `│   ├─2 roll(1,  3)* →  4*  5*  6*  7*  8*  9`.
fn call_line(call: &CallFigures) -> Line<'static> {
    let mut line = styled(branches(call.last_child), FAINT);
    if let Some(face) = call.face {
        line.push_span(Span::styled(format!("{face} "), BOLD));
    }

    let name = format!("roll({}, {:>2})", call.dice_left, call.sum);
    if call.is_marked_as_repeat {
        line.push_span(Span::styled(name + "*", ALERT));
    } else {
        line.push_span(name + " ");
    }

    if !call.leaves.is_empty() {
        line.push_span(Span::styled(" →", FAINT));
    }
    for leaf in call.leaves.iter().take(MOST_LEAVES) {
        line.push_span(match leaf {
            Some(leaf) if leaf.repeated => format!("{:>3}*", leaf.sum),
            Some(leaf) => format!("{:>3} ", leaf.sum),
            None => format!("  {} ", Figure::Hidden),
        });
    }
    line
}

/// The lines that lead to a call, given for each level whether it is its parent's last.
fn branches(last_child: &[bool]) -> String {
    let Some((is_last, ancestors)) = last_child.split_last() else {
        return String::new();
    };
    let mut branches = String::new();
    for was_last in ancestors {
        branches += if *was_last { "    " } else { "│   " };
    }
    branches + if *is_last { "└─" } else { "├─" }
}
