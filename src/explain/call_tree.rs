//! The calls that the recursion makes, with those marked that repeat an earlier one.

use std::collections::HashSet;

use super::Addends;
use crate::dice::Die;

pub(crate) const MAX_CALLS: u64 = 10_000;

/// A complete roll.
#[derive(Clone, Debug)]
pub(crate) struct Leaf {
    pub sum: i64,
    pub repeated: bool,
}

/// A call with dice left to roll.
#[derive(Clone, Debug)]
pub(crate) struct Call {
    /// For each level down to this call, whether it is its parent's last.
    pub last_child: Vec<bool>,
    pub face: Option<i64>,
    pub dice_left: usize,
    pub sum: i64,
    pub repeated: bool,
    /// With one die left: the sum of each complete roll, and whether it was reached before.
    pub leaves: Vec<Leaf>,
}

#[derive(Debug, Default)]
pub(crate) struct CallTree {
    pub calls: Vec<Call>,
    /// By the number of dice rolled: the calls made, and how many of them differ.
    levels: Vec<(u64, u64)>,
    seen: HashSet<(usize, i64)>,
}

impl CallTree {
    /// `None` where the tree is too large to read.
    pub fn of(addends: &Addends) -> Option<Self> {
        if addends.count() > 12 || super::methods::recursion_calls(addends) > MAX_CALLS.into() {
            return None;
        }
        let dice: Vec<&Die> = addends.dice().collect();
        let mut tree = Self {
            levels: vec![(0, 0); dice.len() + 1],
            ..Self::default()
        };
        tree.visit(&dice, addends.constant, None, Vec::new());
        Some(tree)
    }

    pub fn total_calls(&self) -> u64 {
        self.levels.iter().map(|level| level.0).sum()
    }

    pub fn different_calls(&self) -> u64 {
        self.levels.iter().map(|level| level.1).sum()
    }

    fn is_repeat(&mut self, level: usize, sum: i64) -> bool {
        let new = self.seen.insert((level, sum));
        self.levels[level].0 += 1;
        self.levels[level].1 += u64::from(new);
        !new
    }

    fn visit(&mut self, dice: &[&Die], sum: i64, face: Option<i64>, last_child: Vec<bool>) {
        let level = last_child.len();
        let repeated = self.is_repeat(level, sum);
        let leaves = match dice {
            [last] => last
                .faces()
                .map(|(face, _)| Leaf {
                    sum: sum + face,
                    repeated: self.is_repeat(level + 1, sum + face),
                })
                .collect(),
            _ => Vec::new(),
        };
        self.calls.push(Call {
            last_child: last_child.clone(),
            face,
            dice_left: dice.len(),
            sum,
            repeated,
            leaves,
        });
        if let [die, rest @ ..] = dice
            && !rest.is_empty()
        {
            for (face, _) in die.faces() {
                self.visit(
                    rest,
                    sum + face,
                    Some(face),
                    [last_child.as_slice(), &[face == die.highest()]].concat(),
                );
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_dice_make_many_calls_but_few_different_ones() {
        let tree = CallTree::of(&Addends::of(&"3d6".parse().unwrap()).unwrap()).unwrap();
        assert_eq!(tree.levels, [(1, 1), (6, 6), (36, 11), (216, 16)]);
    }
}
