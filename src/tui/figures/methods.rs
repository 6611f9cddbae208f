//! What the four methods cost, and the recursion's calls.

use std::f64::consts::LOG10_2;

use super::{Figure, Figures, Mask};
use crate::explain::call_tree::{CallTree, Leaf};
use crate::explain::methods::{Method, MethodCost};
use crate::number::log2;
use crate::text::grouped;
use crate::tui::work::{Answer, Query};

pub struct MethodFigures {
    pub method: Method,
    pub steps: Figure,
    /// The power of ten of the steps, for drawing.
    pub magnitude: Option<f64>,
    pub memory: Figure,
    /// `None` while it is being measured.
    pub time: Option<Figure>,
}

pub struct CallTreeFigures<'a> {
    tree: &'a CallTree,
    mask: Mask,
}

/// A call with dice left to roll. Its place is never hidden, but the sums of whole rolls are.
pub struct CallFigures<'a> {
    /// For each level down to this call, whether it is its parent's last.
    pub last_child: &'a [bool],
    pub face: Option<i64>,
    pub dice_left: usize,
    pub sum: i64,
    pub is_marked_as_repeat: bool,
    pub leaves: Vec<Option<&'a Leaf>>,
}

impl<'a> Figures<'a> {
    pub fn costs_query(&self) -> Query {
        Query::Costs(self.dice().clone())
    }

    pub fn timing_query(&self, method: Method) -> Query {
        Query::Timing {
            dice: self.dice().clone(),
            method,
        }
    }

    /// Steps are abbreviated beyond `most_digits`. Empty until the costs have come.
    pub fn costs(&self, most_digits: usize) -> Vec<MethodFigures> {
        let Some(Answer::Costs(costs)) = self.store.answer(&self.costs_query()) else {
            return Vec::new();
        };
        costs
            .iter()
            .map(|cost| self.cost(cost, most_digits))
            .collect()
    }

    fn cost(&self, cost: &MethodCost, most_digits: usize) -> MethodFigures {
        let method = cost.method;
        let cost = self.mask.reveal(cost);

        let time = match (cost, self.store.answer(&self.timing_query(method))) {
            (None, _) => Some(Figure::Hidden),
            (Some(_), Some(Answer::Timing(timing))) => Some(Figure::Rounded(timing.to_string())),
            (Some(_), _) => None,
        };

        MethodFigures {
            method,
            steps: Figure::readable(cost.map(|cost| &cost.steps), most_digits),
            magnitude: cost.map(|cost| log2(&cost.steps).max(0.0) * LOG10_2),
            memory: Figure::rounded(cost.map(MethodCost::memory)),
            time,
        }
    }

    pub fn call_tree_query(&self) -> Query {
        Query::CallTree(self.dice().clone())
    }

    /// `None` until it has come.
    pub fn call_tree(&self) -> Option<CallTreeFigures<'a>> {
        let Answer::CallTree(tree) = self.store.answer(&self.call_tree_query())? else {
            return None;
        };
        let mask = self.mask;
        Some(CallTreeFigures { tree, mask })
    }
}

impl<'a> CallTreeFigures<'a> {
    pub fn total_calls(&self) -> Figure {
        Figure::exact(self.mask.reveal(grouped(self.tree.total_calls())))
    }

    pub fn different_calls(&self) -> Figure {
        Figure::exact(self.mask.reveal(grouped(self.tree.different_calls())))
    }

    /// Each call that has dice left takes a row.
    pub fn rows(&self) -> usize {
        self.tree.calls.len()
    }

    pub fn call(&self, row: usize) -> CallFigures<'a> {
        let call = &self.tree.calls[row];
        let leaves = call
            .leaves
            .iter()
            .map(|leaf| self.mask.reveal_working(leaf));
        CallFigures {
            last_child: &call.last_child,
            face: call.face,
            dice_left: call.dice_left,
            sum: call.sum,
            is_marked_as_repeat: self.mask.reveal_working(call.repeated) == Some(true),
            leaves: leaves.collect(),
        }
    }
}
