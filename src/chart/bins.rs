//! The stretch of sums that a chart shows, cut into bars of equally many sums.

use std::ops::{Range, RangeInclusive};

use num_integer::Integer;

use crate::dice::{MAX_SUM, SumRange};
use crate::distribution::{End, Source};
use crate::number::{Label, Scale};

/// Cropping may leave out this much on each side, and then widens again to fill the columns.
const CROPPED_TAIL: f64 = 0.0005;
/// Cropping that would keep more than this share of the sums is not worth it.
const NEARLY_ALL: f64 = 0.99;
/// How far to search for a size of bar that divides the sums evenly.
const MOST_SIZES_TRIED: i64 = 10_000;
/// Bars of equal width must fill this many tenths of the columns, or else their widths may differ.
const LEAST_TENTHS_FILLED: i64 = 7;
/// With fewer bars than this, none can be spared for being cut by an edge.
const FEW_BARS: f64 = 4.0;
/// An endless chart has a labelled bar for each sum if no more than this is left for the last.
const LARGEST_REST: f64 = 0.1;
const COLUMNS_FOR_A_LABEL: usize = 3;
const MOST_BARS_BEFORE_THE_REST: usize = 20;
/// Keeps a float that is a hair above a whole number from being rounded up.
const ROUNDING_SLACK: f64 = 1e-9;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Bins {
    /// The sum at the left edge of the chart.
    pub left: f64,
    /// The sum at the right edge of the chart.
    pub right: f64,
    /// The first sum of the first bar.
    pub first: i64,
    /// From one sum to the next within a bar.
    pub step: i64,
    /// How many sums each bar holds.
    pub per_bar: i64,
    pub bars: usize,
    /// Whether the first bar also holds every lower sum, of which there is no end.
    pub is_open_below: bool,
    /// And the last every higher one.
    pub is_open_above: bool,
    pub scale: Scale,
}

impl Bins {
    /// Shows every sum if they fit, else crops to where the probability lies, and then groups.
    pub fn fitted(tables: &[&dyn Source], columns: usize) -> Self {
        let labelled_bars = (columns / COLUMNS_FOR_A_LABEL).min(MOST_BARS_BEFORE_THE_REST);
        if let Some(bins) = Self::few_and_the_rest(tables, labelled_bars) {
            return bins.with_margin(columns as i64);
        }

        let possible = sums_without_tails(tables, 0.0);
        let has_room_for_gaps =
            possible.end() - possible.start() < columns as i64 && tables[0].parts() == 1;
        let step = if has_room_for_gaps {
            1
        } else {
            shared_spacing(tables)
        };

        let columns = columns.max(1) as i64;
        let cut = BarCut::fitted(tables, &possible, step, columns);
        let first = possible.start() + step * cut.skipped;

        Self::from_first(tables, first, step, cut.per_bar, cut.bars).with_margin(columns)
    }

    /// A bar for each of the first sums of endless dice, if that leaves little for the last.
    pub fn few_and_the_rest(tables: &[&dyn Source], bars: usize) -> Option<Self> {
        let first = tables.iter().map(|table| table.lowest()).min()?;
        let bins = Self::from_first(tables, first, 1, 1, bars as i64);

        let is_little =
            |table: &&dyn Source| table.share_of(bins.indices(bars - 1, *table)) <= LARGEST_REST;
        let reaches =
            |table: &&dyn Source| table.rest().is_none() || table.highest() >= first + bars as i64;
        let suits = bins.is_open_above && !bins.is_open_below && bars > 1;
        (suits && tables.iter().all(is_little) && tables.iter().all(reaches)).then_some(bins)
    }

    fn from_first(tables: &[&dyn Source], first: i64, step: i64, per_bar: i64, bars: i64) -> Self {
        let left = first as f64 - step as f64 / 2.0;
        let is_open = |end| tables.iter().any(|table| table.rest() == Some(end));
        Self {
            left,
            right: left + (step * per_bar) as f64 * bars as f64,
            first,
            step,
            per_bar,
            bars: bars as usize,
            is_open_below: is_open(End::Low),
            is_open_above: is_open(End::High),
            scale: tables[0].scale().clone(),
        }
    }

    fn with_margin(mut self, columns: i64) -> Self {
        let margin = margin_in_bars(self.bars as i64, columns);
        self.left -= self.bar_width() * margin / 2.0;
        self.right = self.left + self.bar_width() * (self.bars as f64 + margin);
        self
    }

    /// Keeps the given edges, whatever lies between them. No bar is narrower than a column.
    pub fn fixed(tables: &[&dyn Source], left: f64, right: f64, columns: usize) -> Self {
        // Far beyond every sum, yet far from overflowing.
        let farthest = 4.0 * MAX_SUM as f64;
        let left = left.clamp(-farthest, farthest);
        let right = right.min(farthest).max(left + 1.0);

        let step = shared_spacing(tables);
        let sums_per_column = (right - left) / step as f64 / columns.max(1) as f64;
        let per_bar = (sums_per_column - ROUNDING_SLACK).ceil().max(1.0) as i64;

        // Bars that are labelled one by one must be in sight whole; others may be cut by an edge.
        let shows_whole_bars = per_bar == 1 && FEW_BARS * step as f64 <= right - left;
        let nearly_half_a_step = 0.499 * step as f64;
        let inset = if shows_whole_bars {
            nearly_half_a_step
        } else {
            0.0
        };

        let origin = tables[0].lowest();
        let steps_from_origin = ((left + inset - origin as f64) / step as f64).ceil();
        let first = origin + step * steps_from_origin as i64;

        let bar_width = (step * per_bar) as f64;
        let bars_after_first = ((right - inset - first as f64) / bar_width).floor();
        Self {
            left,
            right,
            ..Self::from_first(
                tables,
                first,
                step,
                per_bar,
                (bars_after_first + 1.0).max(0.0) as i64,
            )
        }
    }

    /// In sums.
    pub fn bar_width(&self) -> f64 {
        (self.step * self.per_bar) as f64
    }

    /// The fewest that a whole bar has, in a chart so many columns wide.
    pub fn columns_per_bar(&self, columns: usize) -> usize {
        let share = self.bar_width() / (self.right - self.left);
        (share * columns as f64 + 1e-6) as usize
    }

    /// From the first sum of a bar to its last.
    pub fn sums(&self, bar: usize) -> RangeInclusive<i64> {
        let first = self.first + bar as i64 * self.per_bar * self.step;
        let last = first + (self.per_bar - 1) * self.step;
        first..=last
    }

    /// All that a bar stands for.
    pub fn event(&self, bar: usize) -> SumRange {
        let (first, last) = self.sums(bar).into_inner();
        match self.rest_at(bar) {
            Some(End::Low) => SumRange::at_most(last),
            Some(End::High) => SumRange::at_least(first),
            None => SumRange::between(first, last),
        }
    }

    /// Which end's rest a bar holds, if any.
    pub fn rest_at(&self, bar: usize) -> Option<End> {
        if self.is_open_above && bar + 1 == self.bars {
            return Some(End::High);
        }
        (self.is_open_below && bar == 0).then_some(End::Low)
    }

    /// The bars that hold a rest.
    pub fn rest_bars(&self) -> impl Iterator<Item = usize> {
        (0..self.bars).filter(|bar| self.rest_at(*bar).is_some())
    }

    /// What a sum stands for.
    pub fn amount(&self, sum: i64) -> Label {
        self.scale.label(sum)
    }

    /// What stands under a bar: `7`, `15+`, `≤-5`.
    pub fn label(&self, bar: usize) -> String {
        let [first, last] =
            [*self.sums(bar).start(), *self.sums(bar).end()].map(|it| self.amount(it));
        match self.rest_at(bar) {
            Some(End::Low) => format!("≤{last}"),
            Some(End::High) => format!("{first}+"),
            None => first.to_string(),
        }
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
        let first_sum = *self.sums(bar).start();
        let left = first_sum as f64 - self.step as f64 / 2.0;
        let right = left + self.bar_width();
        self.across(left).max(0.0)..self.across(right).min(1.0)
    }
}

/// How a line of evenly spaced sums is cut into bars.
struct BarCut {
    /// How many sums lie before the first bar.
    skipped: i64,
    per_bar: i64,
    bars: i64,
}

impl BarCut {
    fn fitted(
        tables: &[&dyn Source],
        possible: &RangeInclusive<i64>,
        step: i64,
        columns: i64,
    ) -> Self {
        let all = (possible.end() - possible.start()) / step + 1;
        if all <= columns {
            return Self::whole(all, columns);
        }

        let likely = sums_without_tails(tables, CROPPED_TAIL);
        let wanted = (likely.end() - likely.start()) / step + 1;
        let per_bar = Integer::div_ceil(&wanted, &columns);

        // The columns that are left over take more bars of the same width.
        let columns_per_bar = columns / Integer::div_ceil(&wanted, &per_bar);
        let bars = columns / columns_per_bar;
        let shown = bars * per_bar;
        if shown >= all || wanted as f64 > NEARLY_ALL * all as f64 {
            return Self::whole(all, columns);
        }

        let before_likely = (likely.start() - possible.start()) / step;
        let centred = before_likely - (shown - wanted) / 2;
        Self {
            skipped: centred.clamp(0, all - shown),
            per_bar,
            bars,
        }
    }

    /// Shows all the sums. The ends are in sight, so a size is preferred that leaves no short bar.
    fn whole(sums: i64, columns: i64) -> Self {
        let smallest = Integer::div_ceil(&sums, &columns);
        let largest = (2 * smallest - 1).min(smallest + MOST_SIZES_TRIED);
        let even_size = (smallest..=largest).find(|size| sums % size == 0);

        let per_bar = even_size.unwrap_or(smallest);
        Self {
            skipped: 0,
            per_bar,
            bars: Integer::div_ceil(&sums, &per_bar),
        }
    }
}

/// The room to leave empty on both sides together, so that all bars are equally wide.
fn margin_in_bars(bars: i64, columns: i64) -> f64 {
    let columns_per_bar = columns / bars;
    let filled = bars * columns_per_bar;
    if 10 * filled < LEAST_TENTHS_FILLED * columns {
        return 0.0;
    }
    (columns - filled) as f64 / columns_per_bar as f64
}

/// The largest step that lands on every sum of every table.
fn shared_spacing(tables: &[&dyn Source]) -> i64 {
    let origin = tables[0].lowest();
    let mut spacing = 0;
    for table in tables {
        spacing = spacing.gcd(&(table.lowest() - origin));
        if table.len() > 1 {
            spacing = spacing.gcd(&table.spacing());
        }
    }
    spacing.max(1)
}

/// From the smallest sum of any table to the largest, once `tail` is left out on each side. An
/// endless side is always cropped, since its last bar has the rest.
fn sums_without_tails(tables: &[&dyn Source], tail: f64) -> RangeInclusive<i64> {
    let mut lowest = i64::MAX;
    let mut highest = i64::MIN;
    for table in tables {
        let len = table.len();
        let tail_at = |end| {
            if table.rest() == Some(end) {
                CROPPED_TAIL
            } else {
                tail
            }
        };
        let cut_below = table.first_index(|cut| table.share_of(0..cut + 1) >= tail_at(End::Low));
        let cut_above =
            table.first_index(|cut| table.share_of(len - 1 - cut..len) >= tail_at(End::High));

        lowest = lowest.min(table.sum(cut_below));
        highest = highest.max(table.sum(len - 1 - cut_above));
    }
    lowest..=highest
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Distribution;
    use crate::chart::Mode;
    use crate::distribution::Table;

    fn table(notation: &str) -> Table {
        let dice = notation.parse().unwrap();
        Distribution::of(&dice).unwrap().table
    }

    fn heights(table: &Table, columns: usize) -> Vec<Option<f64>> {
        Bins::fitted(&[table], columns).heights(table, Mode::Exactly)
    }

    #[test]
    fn few_sums_each_get_a_bar() {
        let bins = Bins::fitted(&[&table("3d6")], 48);

        assert_eq!(bins.first, 3);
        assert_eq!(bins.per_bar, 1);
        assert_eq!(bins.bars, 16);
    }

    #[test]
    fn a_bell_rises_then_falls_and_fills_every_width() {
        let table = table("1000d6");
        for columns in 20..260 {
            let heights: Vec<f64> = heights(&table, columns).into_iter().flatten().collect();
            assert_eq!(heights.len(), columns);
            let totals = Bins::fitted(&[&table], columns).totals(&table);
            assert!(totals.into_iter().flatten().sum::<f64>() >= 0.999);

            let peak = heights.windows(2).position(|pair| pair[1] <= pair[0]);
            let after_peak = &heights[peak.unwrap() + 1..];
            assert!(after_peak.is_sorted_by(|a, b| a > b), "{columns}");
        }
    }

    #[test]
    fn a_flat_die_stays_flat() {
        // The second has a prime number of faces, so its last bar holds fewer than the others.
        for (die, chance) in [("d1000000", 1e-6), ("d101", 1.0 / 101.0)] {
            for height in heights(&table(die), 47) {
                assert!((height.unwrap() / chance - 1.0).abs() < 1e-9, "{die}");
            }
        }
    }

    #[test]
    fn impossible_sums_are_gaps() {
        let heights = heights(&table("2*d3"), 48);

        let has_bar: Vec<bool> = heights.iter().map(Option::is_some).collect();
        assert_eq!(has_bar, [true, false, true, false, true]);
    }
}
