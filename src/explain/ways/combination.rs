//! One way to make a sum, and how it is written.

use std::iter::repeat_n;

use num_bigint::BigUint;

use crate::dice::Names;
use crate::text::joined;

/// So many dice of a group show this face.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pick {
    pub group: usize,
    pub face: i64,
    pub times: u64,
}

impl Pick {
    fn faces(&self) -> impl Iterator<Item = i64> {
        repeat_n(self.face, self.times as usize)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Combination {
    /// Group by group, and within a group by ascending face.
    pub picks: Vec<Pick>,
    /// The ordered rolls that show these faces, or their weight.
    pub arrangements: BigUint,
}

impl Combination {
    /// Die by die.
    pub fn faces(&self) -> impl Iterator<Item = i64> {
        self.picks.iter().flat_map(Pick::faces)
    }

    /// `1 2 6`, or `H H T`.
    pub fn spelled_out(&self, names: &Names) -> String {
        self.written(|pick| joined(pick.faces().map(|it| names.in_brief(it)), " "))
    }

    /// `1×500 6×500`.
    pub fn by_multiplicity(&self, names: &Names) -> String {
        self.written(|pick| format!("{}×{}", names.in_brief(pick.face), pick.times))
    }

    /// A bar parts the groups, unless each is a single die.
    fn written(&self, write_pick: impl Fn(&Pick) -> String) -> String {
        let mut groups = Vec::new();
        let mut all_single_dice = true;
        for picks in self.picks.chunk_by(|a, b| a.group == b.group) {
            groups.push(joined(picks.iter().map(&write_pick), " "));
            all_single_dice &= picks.len() == 1 && picks[0].times == 1;
        }

        let separator = if all_single_dice { " " } else { " | " };
        groups.join(separator)
    }
}
