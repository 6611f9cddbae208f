//! The ways to make a sum.

use num_bigint::BigUint;

use super::{Figure, Figures, Mask};
use crate::dice::SumRange;
use crate::explain::ways::{Combination, WaysDice, WaysOrder, WaysPage};
use crate::number::Count;
use crate::tui::work::{Answer, Query};

const MOST_DIGITS: usize = 12;

pub struct WaysOfSum<'a> {
    pub sum: i64,
    pub dice: &'a WaysDice,
    pub page: Option<&'a WaysPage>,
    /// The rolls of the whole list, or their weight.
    pub count: Figure,
    pub is_one_roll: bool,
    mask: Mask,
}

impl WaysOfSum<'_> {
    /// They stay hidden where a lesson shows the combinations and asks for their arrangements.
    pub fn arrangements<'w>(&self, way: &'w Combination) -> Option<&'w BigUint> {
        self.mask.reveal(&way.arrangements)
    }

    pub fn arrangements_figure(&self, way: &Combination) -> Figure {
        Figure::count(self.arrangements(way), MOST_DIGITS)
    }
}

impl<'a> Figures<'a> {
    /// For the selected sum, and perhaps for its neighbour. Empty until they have come.
    pub fn ways(&self, wanted_order: WaysOrder) -> Vec<WaysOfSum<'a>> {
        // Other rows of the same list will do while the next are on their way.
        let newest = self.store.newest(|query| {
            matches!(query, Query::Ways { dice, sum, order, .. }
                if dice == self.dice() && *sum == self.selected.sum && *order == wanted_order)
        });
        let Some((_, Answer::Ways(listing))) = newest else {
            return Vec::new();
        };

        let pages = listing.pages.iter();
        pages
            .map(|page| self.ways_of(page, &listing.dice, wanted_order))
            .collect()
    }

    fn ways_of(&self, page: &'a WaysPage, dice: &'a WaysDice, order: WaysOrder) -> WaysOfSum<'a> {
        let rolls = self.main.ways(SumRange::exactly(page.sum));
        let is_one_roll = rolls.as_ref().and_then(Count::exact) == Some(&1u32.into());

        WaysOfSum {
            sum: page.sum,
            dice,
            page: match order {
                WaysOrder::Combinations => self.mask.reveal_working(page),
                WaysOrder::OrderedRolls => self.mask.reveal(page),
            },
            mask: self.mask,
            count: Figure::readable(rolls, MOST_DIGITS),
            is_one_roll,
        }
    }
}
