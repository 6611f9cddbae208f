//! The calls that the recursion makes, with those marked that repeat an earlier one.

use std::collections::HashSet;

use super::Addends;
use super::methods::recursion_calls;
use crate::dice::Die;

pub(crate) const MAX_CALLS: u64 = 10_000;
/// Each die indents the tree further.
const MAX_DEPTH: u64 = 12;

/// A call with dice left to roll.
#[derive(Clone, Debug)]
pub(crate) struct Call {
    /// For each level down to this call, whether it is its parent's last.
    pub last_child: Vec<bool>,
    /// The face that led here; `None` for the first call.
    pub face: Option<i64>,
    pub dice_left: usize,
    pub sum: i64,
    pub repeated: bool,
    /// Empty unless exactly one die is left.
    pub leaves: Vec<Leaf>,
}

/// A call with no dice left: a complete roll.
#[derive(Clone, Debug)]
pub(crate) struct Leaf {
    pub sum: i64,
    pub repeated: bool,
}

/// The calls that are made after the same number of dice.
#[derive(Clone, Debug, Default)]
struct TreeLevel {
    calls: u64,
    /// Two calls of a level are the same if their sums are.
    sums: HashSet<i64>,
}

#[derive(Debug, Default)]
pub(crate) struct CallTree {
    /// In the order in which they are made.
    pub calls: Vec<Call>,
    /// By the number of dice rolled.
    levels: Vec<TreeLevel>,
}

impl CallTree {
    /// `None` where the tree is too large to read.
    pub fn of(addends: &Addends) -> Option<Self> {
        if addends.count() > MAX_DEPTH || recursion_calls(addends) > MAX_CALLS.into() {
            return None;
        }

        let dice: Vec<&Die> = addends.dice().collect();
        let mut tree = Self {
            calls: Vec::new(),
            levels: vec![TreeLevel::default(); dice.len() + 1],
        };
        tree.visit(&dice, addends.constant, None, &[]);
        Some(tree)
    }

    /// Leaves included.
    pub fn total_calls(&self) -> u64 {
        self.levels.iter().map(|level| level.calls).sum()
    }

    pub fn different_calls(&self) -> u64 {
        let different: usize = self.levels.iter().map(|level| level.sums.len()).sum();
        different as u64
    }

    fn visit(&mut self, dice_left: &[&Die], sum: i64, face: Option<i64>, last_child: &[bool]) {
        let depth = last_child.len();
        let mut call = Call {
            last_child: last_child.to_vec(),
            face,
            dice_left: dice_left.len(),
            sum,
            repeated: self.levels[depth].record(sum),
            leaves: Vec::new(),
        };

        match dice_left {
            [] => self.calls.push(call),
            [last_die] => {
                call.leaves = self.leaves(last_die, sum, depth + 1);
                self.calls.push(call);
            }
            [die, rest @ ..] => {
                self.calls.push(call);
                for (face, _) in die.faces() {
                    let mut path = last_child.to_vec();
                    path.push(face == die.highest());
                    self.visit(rest, sum + face, Some(face), &path);
                }
            }
        }
    }

    fn leaves(&mut self, last_die: &Die, sum_before: i64, depth: usize) -> Vec<Leaf> {
        let mut leaves = Vec::new();
        for (face, _) in last_die.faces() {
            let sum = sum_before + face;
            let repeated = self.levels[depth].record(sum);
            leaves.push(Leaf { sum, repeated });
        }
        leaves
    }
}

impl TreeLevel {
    /// Counts a call, and tells whether it repeats an earlier one.
    fn record(&mut self, sum: i64) -> bool {
        self.calls += 1;
        let is_new = self.sums.insert(sum);
        !is_new
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_dice_make_many_calls_but_few_different_ones() {
        let addends = Addends::of(&"3d6".parse().unwrap()).unwrap();
        let tree = CallTree::of(&addends).unwrap();

        let calls: Vec<u64> = tree.levels.iter().map(|level| level.calls).collect();
        assert_eq!(calls, [1, 6, 36, 216]);
        assert_eq!(tree.total_calls(), 259);

        let different: Vec<usize> = tree.levels.iter().map(|level| level.sums.len()).collect();
        assert_eq!(different, [1, 6, 11, 16]);
        assert_eq!(tree.different_calls(), 34);
    }
}
