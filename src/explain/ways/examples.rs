//! Single rolls of a sum, for pictures. The search is cut short, so that a frame can wait for it.

use num_traits::ToPrimitive;

use super::{Combination, Ways, WaysDice, WaysOrder, WaysPage};
use crate::progress::Progress;

const MOST_DEAD_ENDS: u64 = 2000;
/// All the combinations of any sum of twelve ordinary dice.
const COMBINATIONS_COMPARED: usize = 340;

impl WaysDice {
    /// The faces of a roll that makes `sum`, from the likeliest combination that is found.
    pub fn typical_roll(&self, sum: i64) -> Option<Vec<i64>> {
        let ways = self.first_ways(sum, WaysOrder::Combinations, COMBINATIONS_COMPARED)?;
        let likeliest = ways.iter().max_by_key(|way| &way.arrangements)?;
        Some(likeliest.faces().collect())
    }

    /// The faces of each of the `count` rolls that make `sum`, in a dictionary's order. A face that
    /// stands twice on its die makes two rolls that look alike.
    pub fn every_roll(&self, sum: i64, count: usize) -> Option<Vec<Vec<i64>>> {
        let mut rolls = Vec::new();
        for way in self.first_ways(sum, WaysOrder::OrderedRolls, count)? {
            let alike = way.arrangements.to_usize().filter(|it| *it <= count)?;
            rolls.extend(vec![way.faces().collect(); alike]);
        }
        rolls.sort();
        Some(rolls)
    }

    fn first_ways(&self, sum: i64, order: WaysOrder, most: usize) -> Option<Vec<Combination>> {
        let progress = Progress::default();
        let ways = Ways::new(self, sum, &progress).with_most_dead_ends(MOST_DEAD_ENDS);
        let page = WaysPage::of(ways, order, 0..most).ok()?;
        Some(page.combinations)
    }
}
