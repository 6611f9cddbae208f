//! A stretch of the list of ways to make a sum, for a screen to scroll through.

use std::ops::Range;

use super::orders::Orders;
use super::{Combination, Ways, WaysDice};
use crate::error::Result;

/// No line has room for more picks than this.
const MOST_PICKS: usize = 200;

/// Whether rolls that differ only in their order are listed apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum WaysOrder {
    Combinations,
    /// The orders of each combination follow one another.
    OrderedRolls,
}

#[derive(Clone, Debug)]
pub(crate) struct WaysPage {
    pub sum: i64,
    /// How many rows come before the page.
    pub start: usize,
    pub combinations: Vec<Combination>,
    /// Whether more rows come after it.
    pub goes_on: bool,
}

/// Walks down the whole list.
struct ListWalker<'a> {
    ways: Ways<'a>,
    order: WaysOrder,
    /// Those of the present combination, where orders are listed.
    orders: Option<Orders>,
}

impl ListWalker<'_> {
    fn advance(&mut self, dice: &WaysDice) -> Result<bool> {
        if self.orders.as_mut().is_some_and(Orders::advance) {
            return Ok(true);
        }

        let goes_on = self.ways.advance()?;
        if goes_on && self.order == WaysOrder::OrderedRolls {
            self.orders = Some(Orders::of(&self.ways.current(), dice));
        }
        Ok(goes_on)
    }

    fn current(&mut self) -> Combination {
        if let Some(orders) = &self.orders {
            return orders.current(MOST_PICKS);
        }

        let mut combination = self.ways.current();
        combination.picks.truncate(MOST_PICKS);
        combination.picks.shrink_to_fit();
        combination
    }
}

impl WaysPage {
    /// If the list ends before `rows` begin, an empty page at its end.
    pub fn of(ways: Ways, order: WaysOrder, rows: Range<usize>) -> Result<Self> {
        let (dice, sum) = (ways.dice, ways.sum);
        let mut listing = ListWalker {
            ways,
            order,
            orders: None,
        };
        let mut page = Self {
            sum,
            start: 0,
            combinations: Vec::new(),
            goes_on: listing.advance(dice)?,
        };

        while page.goes_on && page.start < rows.start {
            page.start += 1;
            page.goes_on = listing.advance(dice)?;
        }

        while page.goes_on && page.combinations.len() < rows.len() {
            page.combinations.push(listing.current());
            page.goes_on = listing.advance(dice)?;
        }
        Ok(page)
    }

    pub fn end(&self) -> usize {
        self.start + self.combinations.len()
    }
}
