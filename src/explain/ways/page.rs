//! A stretch of the list of combinations, for a screen to scroll through.

use super::{Combination, Ways};
use crate::error::Result;

/// No line has room for more picks than this.
const MOST_PICKS: usize = 200;

#[derive(Clone, Debug)]
pub(crate) struct WaysPage {
    pub sum: i64,
    /// How many combinations come before the page.
    pub start: usize,
    pub combinations: Vec<Combination>,
    /// Whether more combinations come after it.
    pub goes_on: bool,
}

impl WaysPage {
    /// Up to `len` combinations. If the list ends before `start`, an empty page at its end.
    pub fn of(mut ways: Ways, sum: i64, start: usize, len: usize) -> Result<Self> {
        let mut page = Self {
            sum,
            start: 0,
            combinations: Vec::new(),
            goes_on: ways.advance()?,
        };

        while page.goes_on && page.start < start {
            page.start += 1;
            page.goes_on = ways.advance()?;
        }

        while page.goes_on && page.combinations.len() < len {
            let mut combination = ways.current();
            combination.picks.truncate(MOST_PICKS);
            combination.picks.shrink_to_fit();

            page.combinations.push(combination);
            page.goes_on = ways.advance()?;
        }
        Ok(page)
    }

    pub fn end(&self) -> usize {
        self.start + self.combinations.len()
    }
}
