//! A tree of chances, and where its branches lie. The screen and the page draw the same one.

use super::events::Shade;
use crate::dice::Hue;

pub(crate) struct Branch {
    pub name: String,
    pub shade: Shade,
    /// The colour of the thing that is drawn, which takes the place of a shade.
    pub hue: Option<Hue>,
    /// What stands under its name: "2 red, 2 blue left".
    pub note: String,
    /// Whether a path that counts goes along it.
    pub is_lit: bool,
    /// Given all the branches that lead to it.
    pub chance: String,
    pub twigs: Vec<Branch>,
    /// What stands beyond it, if it has no twigs: `1/6 × 5/6 = 5/36`.
    pub product: String,
    /// Of the rolls at its tip.
    pub shade_of_tip: Shade,
}

/// Some branches that start from one point. Heights are counted in tips, from 0 at the top.
pub(crate) struct Fork<'a> {
    /// 0 for those from the root.
    pub level: u16,
    pub height: f64,
    pub branches: Vec<(f64, &'a Branch)>,
}

impl Branch {
    pub fn new(name: impl Into<String>, shade: Shade, chance: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            shade,
            hue: None,
            note: String::new(),
            is_lit: false,
            chance: chance.into(),
            twigs: Vec::new(),
            product: String::new(),
            shade_of_tip: shade,
        }
    }

    pub fn with_twigs(self, twigs: Vec<Self>) -> Self {
        Self { twigs, ..self }
    }

    pub fn ending_in(self, product: impl Into<String>, shade_of_tip: Shade) -> Self {
        let product = product.into();
        Self {
            product,
            shade_of_tip,
            ..self
        }
    }
}

pub(crate) fn tips_of(branches: &[Branch]) -> usize {
    branches.iter().map(|it| tips_of(&it.twigs).max(1)).sum()
}

/// Every fork of the tree that has these branches at its root.
pub(crate) fn forks_of(branches: &[Branch]) -> Vec<Fork<'_>> {
    let mut forks = Vec::new();
    add_forks(branches, 0, 0, &mut forks);
    forks
}

/// Returns the height of their own fork, which is half way between the first and the last.
fn add_forks<'a>(
    branches: &'a [Branch],
    level: u16,
    mut tip: usize,
    forks: &mut Vec<Fork<'a>>,
) -> f64 {
    let mut placed = Vec::new();
    for branch in branches {
        placed.push((add_forks(&branch.twigs, level + 1, tip, forks), branch));
        tip += tips_of(&branch.twigs).max(1);
    }

    let (Some((first, _)), Some((last, _))) = (placed.first(), placed.last()) else {
        return tip as f64;
    };
    let height = first.midpoint(*last);
    forks.push(Fork {
        level,
        height,
        branches: placed,
    });
    height
}

/// Each way from the root to a tip.
pub(crate) fn paths_of(branches: &[Branch]) -> Vec<Vec<&Branch>> {
    let mut paths = Vec::new();
    for branch in branches {
        let onward = paths_of(&branch.twigs);
        if onward.is_empty() {
            paths.push(vec![branch]);
        }
        paths.extend(onward.into_iter().map(|rest| [vec![branch], rest].concat()));
    }
    paths
}
