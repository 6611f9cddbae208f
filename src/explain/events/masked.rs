//! The pictures of two events as plain data, with their figures masked already. The screen, SVG and
//! paper only draw them.

use std::borrow::Cow;
use std::sync::Arc;

use super::table::{TABLE_LINES, TableLine};
use super::{CountedEvents, FirstEvent, Shade};
use crate::dice::{Dice, Events, Link, Region};
use crate::explain::Mask;
use crate::explain::draws::{DrawTree, TreeForm};
use crate::explain::tree::Branch;
use crate::number::digits::always_percent;
use crate::scene::PaneName;

/// What the events say is never hidden, but which rolls are in them is.
#[derive(Clone)]
pub(crate) struct MaskedEvents<'a> {
    pub dice: &'a Dice,
    pub events: Arc<Events>,
    /// `None` while the answers are hidden.
    pub counted: Option<Cow<'a, CountedEvents>>,
    /// The four counts of two events, which a lesson can leave in sight without their verdict.
    pub working: Option<&'a CountedEvents>,
    pub mask: Mask,
}

/// A row of the two-way table.
pub(crate) struct TableRow {
    pub heading: String,
    /// For A, for not A, and for both together.
    pub cells: [(String, Shade); 3],
}

/// A part of the Venn diagram.
pub(crate) struct VennPart {
    pub region: Region,
    pub name: &'static str,
    pub amount: String,
}

impl<'a> MaskedEvents<'a> {
    pub fn of(dice: &'a Dice, counted: &'a CountedEvents, mask: Mask) -> Self {
        let working = mask.reveal_working(counted);
        Self {
            dice,
            events: counted.events.clone(),
            counted: mask.reveal(Cow::Borrowed(counted)),
            working: working.filter(|it| it.events.b.is_some()),
            mask,
        }
    }

    pub fn link(&self) -> Link {
        self.events.link
    }

    pub fn has_b(&self) -> bool {
        self.events.b.is_some()
    }

    pub fn percent(&self) -> String {
        let answer = self.counted.as_ref().map(|it| it.answer());
        self.mask
            .text(answer.map(|it| always_percent(it.count(), it.total())))
    }

    fn amounts(&self) -> Option<&CountedEvents> {
        self.counted.as_deref().or(self.working)
    }

    /// A count, or a percentage where the counts are long.
    fn amount(&self, wanted: impl Fn(Region) -> bool) -> String {
        self.mask.text(self.amounts().map(|it| it.amount(wanted)))
    }

    /// What the amounts are. While they are hidden, so is that.
    pub fn unit(&self) -> &'static str {
        match self.amounts().map(CountedEvents::shows_counts) {
            None => "",
            Some(true) if self.dice.is_weighted() => "weights",
            Some(true) if self.dice.names().is_empty() => "rolls",
            Some(true) => "ways",
            Some(false) => "chances",
        }
    }

    pub fn table_headings() -> [String; 3] {
        TABLE_LINES.map(|it| it.heading('A'))
    }

    pub fn table(&self) -> Vec<TableRow> {
        let row = |row: &TableLine| TableRow {
            heading: row.heading('B'),
            cells: TABLE_LINES.map(|it| {
                (
                    self.amount(row.crossing(it)),
                    self.events.table_shade(*row, it),
                )
            }),
        };
        self.events.table_rows().iter().map(row).collect()
    }

    /// Whether the circles of the Venn diagram stand apart.
    pub fn are_exclusive(&self) -> bool {
        self.has_b()
            && self
                .counted
                .as_ref()
                .is_some_and(|it| it.counts.are_exclusive())
    }

    /// The last is what lies outside the circles.
    pub fn venn(&self) -> Vec<VennPart> {
        use Region as In;
        let parts: &[(Region, &str)] = match self.has_b() {
            false => &[(In::ONLY_A, "A"), (In::NEITHER, "not A")],
            true if self.are_exclusive() => &[
                (In::ONLY_A, "A"),
                (In::ONLY_B, "B"),
                (In::NEITHER, "neither"),
            ],
            true => &[
                (In::ONLY_A, "only A"),
                (In::BOTH, "both"),
                (In::ONLY_B, "only B"),
                (In::NEITHER, "neither"),
            ],
        };
        let part = |&(region, name)| VennPart {
            region,
            name,
            amount: self.amount(|it| it == region),
        };
        parts.iter().map(part).collect()
    }

    pub fn tree(&self, is_reversed: bool) -> [Branch; 2] {
        let first: FirstEvent = self.events.first_in_tree(is_reversed);
        match &self.counted {
            Some(counted) => counted.tree(first),
            None => self.events.bare_tree(first, self.mask.unknown),
        }
    }

    /// The tree that stands for a pane on paper, if one does.
    pub fn tree_in(&self, pane: PaneName) -> Option<Vec<Branch>> {
        match pane {
            PaneName::REVERSED_TREE => Some(self.tree(true).into()),
            PaneName::EVENT_TREE | PaneName::PICK_TREE | PaneName::PICK_TABLE => {
                Some(self.tree(false).into())
            }
            _ => Some(DrawTree::of(self, TreeForm::of(pane, self.dice)?)?.branches()),
        }
    }

    /// Of a roll in this region. What a condition leaves is working, which can come before the answer.
    pub fn shade_of(&self, region: Option<Region>) -> Shade {
        let shade = region.map_or(Shade::RuledOut, |it| Shade::of(self.link(), it));
        let of_condition = match shade {
            Shade::A | Shade::B if self.link() == Link::Given => Shade::B,
            Shade::RuledOut => Shade::RuledOut,
            _ => Shade::Plain,
        };
        let shown = self.mask.reveal(shade);
        shown
            .or(self.mask.reveal_working(of_condition))
            .unwrap_or(Shade::Plain)
    }
}
