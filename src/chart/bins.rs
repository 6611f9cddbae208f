//! The stretch of sums that a chart shows, cut into bars of equally many sums.

use std::ops::{Range, RangeInclusive};

use num_integer::Integer;

use crate::distribution::Table;

/// Cropping may leave out this much on each side, and then widens again to fill the columns.
const CROPPED_TAIL: f64 = 0.0005;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bins {
    /// The sums at the two edges of the chart.
    pub left: f64,
    pub right: f64,
    /// The first sum of the first bar.
    pub first: i64,
    /// From one sum to the next within a bar.
    pub step: i64,
    pub per_bar: i64,
    pub bars: usize,
}

/// The spacing that all the tables share. It is 1 where there is room to show the gaps one by one.
fn common_step(tables: &[&Table], span: f64, columns: usize) -> i64 {
    let own = |table: &&Table| {
        if table.len() == 1 { 0 } else { table.spacing() }
            .gcd(&(table.lowest() - tables[0].lowest()))
    };
    if span <= columns as f64 {
        1
    } else {
        tables.iter().map(own).fold(0, |a, b| a.gcd(&b)).max(1)
    }
}

/// The smallest and largest sums of any table, once `tail` is left out on each side.
fn hull(tables: &[&Table], tail: f64) -> (i64, i64) {
    let ends = tables.iter().map(|table| {
        let low = table.first_index(|index| table.share_of(0..index + 1) >= tail);
        let from_top =
            table.first_index(|index| table.share_of(table.len() - 1 - index..table.len()) >= tail);
        (table.sum(low), table.sum(table.len() - 1 - from_top))
    });
    ends.fold((i64::MAX, i64::MIN), |(low, high), (first, last)| {
        (low.min(first), high.max(last))
    })
}

impl Bins {
    /// Shows every sum if they fit, else crops to where the probability lies, and then groups.
    pub fn fitted(tables: &[&Table], columns: usize) -> Self {
        let (lowest, highest) = hull(tables, 0.0);
        let step = common_step(tables, (highest - lowest + 1) as f64, columns);
        let (all, columns) = ((highest - lowest) / step + 1, columns.max(1) as i64);
        let (low, high) = if all <= columns {
            (lowest, highest)
        } else {
            hull(tables, CROPPED_TAIL)
        };
        let wanted = (high - low) / step + 1;
        let mut per_bar = Integer::div_ceil(&wanted, &columns);
        let mut bars = columns / (columns / Integer::div_ceil(&wanted, &per_bar));
        let mut first = lowest;
        if bars * per_bar >= all || wanted as f64 > 0.99 * all as f64 {
            // The ends are in sight, so prefer a size that leaves no short last bar.
            let least = Integer::div_ceil(&all, &columns);
            per_bar = (least..=(2 * least - 1).min(least + 10_000))
                .find(|size| all % size == 0)
                .unwrap_or(least);
            bars = Integer::div_ceil(&all, &per_bar);
        } else {
            let start = (low - lowest) / step - (bars * per_bar - wanted) / 2;
            first += step * start.clamp(0, all - bars * per_bar);
        }
        // Bars of equal width look best, unless they would leave much of the pane empty.
        let used = bars * (columns / bars);
        let margin = if 10 * used >= 7 * columns {
            (columns - used) as f64 / (columns / bars) as f64
        } else {
            0.0
        };
        let width = (step * per_bar) as f64;
        let left = first as f64 - step as f64 / 2.0 - width * margin / 2.0;
        Self {
            left,
            right: left + width * (bars as f64 + margin),
            first,
            step,
            per_bar,
            bars: bars as usize,
        }
    }

    /// Keeps the given edges, whatever lies between them. No bar is narrower than a column.
    pub fn fixed(tables: &[&Table], left: f64, right: f64, columns: usize) -> Self {
        let limit = 4.0 * crate::dice::MAX_SUM as f64;
        let left = left.clamp(-limit, limit);
        let right = right.min(limit).max(left + 1.0);
        let (step, origin) = (
            common_step(tables, f64::INFINITY, columns),
            tables[0].lowest(),
        );
        let per_bar = ((right - left) / step as f64 / columns.max(1) as f64 - 1e-9)
            .ceil()
            .max(1.0) as i64;
        // Bars that are labelled one by one must be in sight whole; others may be cut by an edge.
        let whole = per_bar == 1 && 4.0 * step as f64 <= right - left;
        let inset = if whole { 0.499 * step as f64 } else { 0.0 };
        let first = origin + step * ((left + inset - origin as f64) / step as f64).ceil() as i64;
        let bars = (((right - inset - first as f64) / (step * per_bar) as f64).floor() + 1.0)
            .max(0.0) as usize;
        Self {
            left,
            right,
            first,
            step,
            per_bar,
            bars,
        }
    }

    /// In sums.
    pub fn bar_width(&self) -> f64 {
        (self.step * self.per_bar) as f64
    }

    /// The first and last sums of a bar.
    pub fn sums(&self, bar: usize) -> RangeInclusive<i64> {
        let low = self.first + bar as i64 * self.per_bar * self.step;
        low..=low + (self.per_bar - 1) * self.step
    }

    /// How far across the chart a sum lies: 0 at the left edge and 1 at the right.
    pub fn across(&self, sum: f64) -> f64 {
        (sum - self.left) / (self.right - self.left)
    }

    /// The inverse of [`Self::across`].
    pub fn sum_at(&self, across: f64) -> f64 {
        self.left + across * (self.right - self.left)
    }

    /// The two edges of a bar, as by [`Self::across`].
    pub fn edges(&self, bar: usize) -> Range<f64> {
        let start = *self.sums(bar).start() as f64 - self.step as f64 / 2.0;
        self.across(start).max(0.0)..self.across(start + self.bar_width()).min(1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Distribution;
    use crate::chart::Mode;

    fn table(notation: &str) -> Table {
        Distribution::of(&notation.parse().unwrap()).unwrap().table
    }

    #[test]
    fn few_sums_each_get_a_bar() {
        let frame = Bins::fitted(&[&table("3d6")], 48);
        assert_eq!((frame.first, frame.per_bar, frame.bars), (3, 1, 16));
    }

    #[test]
    fn a_bell_rises_then_falls_and_fills_every_width() {
        let table = table("1000d6");
        for columns in 20..260 {
            let frame = Bins::fitted(&[&table], columns);
            let heights: Vec<f64> = frame
                .heights(&table, Mode::Exactly)
                .into_iter()
                .flatten()
                .collect();
            let peak = heights
                .windows(2)
                .position(|pair| pair[1] <= pair[0])
                .unwrap();
            assert!(
                heights[peak + 1..].windows(2).all(|pair| pair[1] < pair[0]),
                "{columns}"
            );
            assert_eq!(heights.len(), columns);
            assert!(heights.iter().sum::<f64>() >= 0.999);
        }
    }

    #[test]
    fn a_flat_die_stays_flat() {
        let table = table("d1000000");
        let heights = Bins::fitted(&[&table], 47).heights(&table, Mode::Exactly);
        assert_eq!(heights, vec![Some(0.025); 40]);
    }

    #[test]
    fn impossible_sums_are_gaps() {
        let table = table("2*d3");
        let heights = Bins::fitted(&[&table], 48).heights(&table, Mode::Exactly);
        assert_eq!(
            heights.iter().map(Option::is_some).collect::<Vec<_>>(),
            [true, false, true, false, true]
        );
    }
}
