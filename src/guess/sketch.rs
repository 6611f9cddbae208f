//! Bars as a learner draws them. Only their proportions count.

use crate::chart::Bins;
use crate::distribution::Source;

/// Every sum of four dice.
const MOST_BARS: usize = 21;
const BARS_OF_ENDLESS_DICE: usize = 15;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Sketch {
    /// `None` for a bar that has not been touched.
    levels: [Option<u8>; MOST_BARS],
    /// The bar that the keys raise and lower.
    pub cursor: usize,
}

impl Sketch {
    pub const TOP_LEVEL: u8 = 12;

    /// The bars that there are to draw. They span all the possible sums, and so give nothing away.
    /// Endless dice have a last one for the rest.
    pub fn bins(table: &dyn Source) -> Bins {
        if table.rest().is_some() {
            let few = Bins::few_and_the_rest(&[table], BARS_OF_ENDLESS_DICE);
            return few.unwrap_or_else(|| Bins::fitted(&[table], MOST_BARS));
        }

        let half_step = table.spacing().max(1) as f64 / 2.0;
        let left = table.lowest() as f64 - half_step;
        let right = table.highest() as f64 + half_step;

        // The last bar is as wide as the others, even if it holds fewer sums.
        let mut bins = Bins::fixed(&[table], left, right, MOST_BARS);
        bins.bars = bins.bars.min(MOST_BARS);
        bins.right = left + bins.bar_width() * bins.bars as f64;
        bins
    }

    pub fn level(&self, bar: usize) -> u8 {
        self.levels[bar].unwrap_or(0)
    }

    pub fn is_blank(&self) -> bool {
        self.total() == 0
    }

    /// A bar's part of all that has been drawn.
    pub fn share(&self, bar: usize) -> f64 {
        f64::from(self.level(bar)) / f64::from(self.total().max(1))
    }

    fn total(&self) -> u32 {
        self.levels.iter().flatten().copied().map(u32::from).sum()
    }

    pub fn draw(&mut self, bar: usize, level: u8) {
        self.cursor = bar.min(MOST_BARS - 1);
        self.levels[self.cursor] = Some(level.min(Self::TOP_LEVEL));
    }

    pub fn raise(&mut self, levels: i8) {
        let level = self.level(self.cursor).saturating_add_signed(levels);
        self.draw(self.cursor, level);
    }

    /// As with a pen, a bar that is new begins at the height of the last.
    pub fn move_to(&mut self, bar: usize) {
        self.levels[bar] = self.levels[bar].or(self.levels[self.cursor]);
        self.cursor = bar;
    }
}
