//! One way to read a sheet, and how far it can be trusted.

use std::collections::BTreeMap;

use super::block::Block;
use crate::error::{Error, Result};
use crate::sheet::options::{Direction, Layout};
use crate::sheet::selection::Area;
use crate::sheet::vocabulary::{HeadingKind, kind_of};

#[derive(Clone)]
pub(in crate::sheet) struct Candidate {
    pub layout: Layout,
    pub direction: Direction,
    /// How often each sum came up. A sum that the sheet lists is here even if it never did.
    pub counts: BTreeMap<i64, u64>,
    /// The cells that were added up.
    pub data: Area,
    /// The cells that say which sum each count belongs to.
    pub sums: Area,
    /// Of the first line of data.
    pub heading: HeadingKind,
    pub empty_cells: u64,
    /// Rolls that missed the condition of the dice.
    pub set_aside: u64,
    pub standing: Standing,
    pub evidence: Support,
    /// The first cell that does not fit.
    pub fault: Option<Error>,
}

/// From best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::sheet) enum Standing {
    /// It accounts for every cell.
    Sound,
    /// It does, but on grounds that only the user can confirm.
    Doubtful,
    /// It would, but for a slip of the pen. So no other reading is used in its place.
    Slipped,
    /// It leaves numbers out, and is only ever offered.
    Partial,
    Faulty,
}

/// What shows that a sheet has this layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::sheet) enum Support {
    MerelyFits,
    Numbers,
    Headings,
}

impl Candidate {
    /// With nothing counted yet.
    pub(super) fn new(layout: Layout, data: &Block) -> Self {
        Self {
            layout,
            direction: data.direction,
            counts: BTreeMap::new(),
            data: data.area(),
            sums: Area::default(),
            heading: kind_of(data.heading(data.lines.first().unwrap_or(0))),
            empty_cells: 0,
            set_aside: 0,
            standing: Standing::Sound,
            evidence: Support::MerelyFits,
            fault: None,
        }
    }

    pub(super) fn at_best(mut self, standing: Standing) -> Self {
        self.lower_to(standing);
        self
    }

    fn lower_to(&mut self, standing: Standing) {
        // A slip in a reading that is in doubt anyway stands in nobody's way.
        let both = [self.standing, standing];
        let is_in_doubt = both.contains(&Standing::Doubtful) || both.contains(&Standing::Partial);
        self.standing = match both.contains(&Standing::Slipped) && is_in_doubt {
            true => Standing::Faulty,
            false => self.standing.max(standing),
        };
    }

    pub(super) fn shown_if(mut self, is_shown: bool, evidence: Support) -> Self {
        if is_shown {
            self.evidence = self.evidence.max(evidence);
        }
        self
    }

    /// A fault brings it down to `standing`.
    pub(super) fn note(&mut self, standing: Standing, outcome: Result<()>) {
        if let Err(fault) = outcome {
            self.fault.get_or_insert(fault);
            self.lower_to(standing);
        }
    }

    pub fn can_be_offered(&self) -> bool {
        !matches!(self.standing, Standing::Slipped | Standing::Faulty) && self.rolls() > 0
    }

    pub fn rolls(&self) -> u64 {
        self.counts.values().sum()
    }

    pub fn has_same_tally(&self, other: &Self) -> bool {
        let came_up = |(_, count): &(&i64, &u64)| **count > 0;
        let others = other.counts.iter().filter(came_up);
        self.counts.iter().filter(came_up).eq(others)
    }
}
