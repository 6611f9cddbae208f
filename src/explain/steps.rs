//! The dynamic-programming table: a row for each number of dice, and a column for each sum.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use num_bigint::BigUint;
use num_integer::binomial;

use super::{Addends, Mask};
use crate::dice::{Dice, Die, SumRange};
use crate::distribution::{Counts, Lattice, Source, Table};
use crate::error::{Error, Result};
use crate::progress::Progress;

/// Not counting the row at the top, which is not explained.
const MOST_ROWS: usize = 24;
/// Columns held on each side of the selected sum, so that moving rarely needs new ones.
const MARGIN: usize = 150;
/// Fewer rows are held where sliding the window over them would take more limb operations.
const MOST_WORK: f64 = 2e7;
/// The last row is always needed, and is refused past this.
const MAX_WORK: f64 = 5e8;
/// What a cell costs beyond its own limbs, in limb operations.
const WORK_PER_CELL: f64 = 4.0;

#[derive(Debug)]
pub(crate) struct StepRow {
    pub dice: u64,
    /// The die that this row adds to the one above; `None` in the first row held.
    pub die: Option<Die>,
    pub counts: Counts,
    pub total: BigUint,
}

/// Cells are ordered as they are filled: row by row, from the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct StepCell {
    pub dice: u64,
    pub sum: i64,
}

/// The last rows of the table, around some sums. The whole table is never stored.
#[derive(Debug)]
pub(crate) struct Excerpt {
    pub rows: Vec<StepRow>,
    /// The sums that are held, ascending.
    pub columns: Vec<i64>,
}

/// The sums to hold while `sum` is selected. Nearby sums give the same answer.
pub(crate) fn stretch_around(table: &dyn Source, sum: i64) -> RangeInclusive<i64> {
    if table.len() <= 2 * MARGIN {
        return -SumRange::UNBOUNDED..=SumRange::UNBOUNDED;
    }

    let block_start = table.rank(sum) / MARGIN * MARGIN;
    let centre = block_start + MARGIN / 2;
    let first_index = centre.saturating_sub(MARGIN);
    let last_index = (centre + MARGIN).min(table.len() - 1);

    let mut low = table.sum(first_index);
    if first_index == 0 {
        // The rows above start at smaller sums, and their cells are wanted too.
        low -= MARGIN as i64;
    }
    low..=table.sum(last_index)
}

impl Excerpt {
    pub fn compute(
        addends: &Addends,
        stretch: RangeInclusive<i64>,
        progress: &Progress,
    ) -> Result<Self> {
        let dice: Vec<&Die> = addends.dice().collect();
        let needed = sums_needed_by_row(addends, &dice, &stretch)?;
        let skipped = dice.len() + 1 - needed.len();

        let top = StepRow::top(&addends.first(skipped as u64), &needed[0], progress)?;
        let mut rows = vec![top];
        for (die, sums) in dice[skipped..].iter().zip(&needed[1..]) {
            let above = &rows[rows.len() - 1];
            rows.push(above.with_die(die, sums, progress)?);
        }

        let mut columns = BTreeSet::new();
        for row in &rows {
            columns.extend(row.cells_in(stretch.clone()).map(|cell| cell.sum));
        }
        Ok(Self {
            rows,
            columns: columns.into_iter().collect(),
        })
    }

    pub fn row(&self, dice: u64) -> Option<&StepRow> {
        let index = dice.checked_sub(self.rows[0].dice)?;
        self.rows.get(index as usize)
    }

    /// The cells that can be explained, in the order in which they are filled.
    pub fn cells(&self) -> impl DoubleEndedIterator<Item = StepCell> {
        let low = self.columns[0];
        let high = self.columns[self.columns.len() - 1];

        let explained_rows = self.rows[1..].iter();
        explained_rows.flat_map(move |row| row.cells_in(low..=high))
    }
}

/// For each row that can be afforded, from the top: the sums that it must hold, to show `stretch`
/// and to feed the row below.
fn sums_needed_by_row(
    addends: &Addends,
    dice: &[&Die],
    stretch: &RangeInclusive<i64>,
) -> Result<Vec<RangeInclusive<i64>>> {
    let work_per_cell = WORK_PER_CELL + addends.total_bits() / 64.0;
    let possible_sums = Lattice::of(&addends.terms()).len() as f64;

    let mut needed = vec![stretch.clone()];
    let mut work = 0.0;
    for die in dice.iter().rev().take(MOST_ROWS) {
        let below = &needed[needed.len() - 1];
        let low = (below.start() - die.highest()).min(*stretch.start());
        let high = (below.end() - die.lowest()).max(*stretch.end());

        let possible_rolls = (die.face_count() as f64).powf(dice.len() as f64);
        let cells = ((high - low) as f64).min(possible_sums).min(possible_rolls);
        work += cells * work_per_cell * die.runs().len() as f64;

        let feeds_last_row = needed.len() == 1;
        if feeds_last_row && work > MAX_WORK {
            return Err(Error::refused(
                "one row of this table passes the limit of a few seconds' work",
                "use fewer faces",
            ));
        }
        if !feeds_last_row && work > MOST_WORK {
            break;
        }
        needed.push(low..=high);
    }

    needed.reverse();
    Ok(needed)
}

impl StepRow {
    /// The row of `addends`, by the fast method and without the rows above it.
    fn top(addends: &Addends, sums: &RangeInclusive<i64>, progress: &Progress) -> Result<Self> {
        let table = Table::of_terms(&addends.terms(), addends.constant, progress)?;
        let indices = table.indices(*sums.start(), *sums.end());
        Ok(Self {
            dice: addends.count(),
            die: None,
            counts: Counts(table.rows(indices).collect()),
            total: table.total().clone(),
        })
    }

    /// The row below this one, cut down to `sums`.
    fn with_die(&self, die: &Die, sums: &RangeInclusive<i64>, progress: &Progress) -> Result<Self> {
        let counts = self.counts.with_die(die, progress)?;
        let kept = counts.between(*sums.start(), *sums.end());
        Ok(Self {
            dice: self.dice + 1,
            die: Some(die.clone()),
            counts: Counts(kept.to_vec()),
            total: &self.total * die.total(),
        })
    }

    fn cells_in(&self, sums: RangeInclusive<i64>) -> impl DoubleEndedIterator<Item = StepCell> {
        let dice = self.dice;
        let counts = self.counts.between(*sums.start(), *sums.end());
        counts.iter().map(move |&(sum, _)| StepCell { dice, sum })
    }
}

/// Whether they are a few fair coins.
pub(crate) fn has_triangle(dice: &Dice) -> bool {
    const MOST_COINS: u64 = 14;
    let are_fair = matches!(dice.pools(), [(_, pool)] if pool.is_a_plain_coin());
    are_fair && dice.is_plain_sum() && (2..=MOST_COINS).contains(&dice.count())
}

/// Each row of Pascal's triangle, down to that of so many coins. Only the last is an answer.
pub(crate) fn triangle(coins: u64, mask: Mask) -> Vec<Vec<String>> {
    let cell = |row: u64, heads| match row == coins {
        true => mask.text(mask.reveal(binomial(row, heads))),
        false => mask.text(mask.reveal_working(binomial(row, heads))),
    };
    let cells = |row| (0..=row).map(|heads| cell(row, heads)).collect();
    (0..=coins).map(cells).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Distribution;
    use crate::text::joined;

    fn distribution(notation: &str) -> Distribution {
        Distribution::of(&notation.parse().unwrap()).unwrap()
    }

    fn excerpt(notation: &str, sum: i64) -> Excerpt {
        let addends = Addends::of(&notation.parse().unwrap()).unwrap();
        let stretch = stretch_around(&distribution(notation).table, sum);
        Excerpt::compute(&addends, stretch, &Progress::default()).unwrap()
    }

    #[test]
    fn a_small_table_is_held_whole() {
        let excerpt = excerpt("4d6", 14);
        assert_eq!(excerpt.cells().count(), 6 + 11 + 16 + 21);

        let first_half = excerpt.row(4).unwrap().counts.between(0, 14);
        let counts = first_half.iter().map(|(_, count)| count);
        assert_eq!(joined(counts, " "), "1 4 10 20 35 56 80 104 125 140 146");
    }

    #[test]
    fn every_held_cell_of_a_large_table_is_right() {
        assert_cells_are_right("d6", 1000);
        assert_cells_are_right("d6", 3500);
        assert_cells_are_right("d6", 6000);
        assert_cells_are_right("d{-3:2,0:1,4:5}", 1700);
    }

    #[track_caller]
    fn assert_cells_are_right(die: &str, selected_sum: i64) {
        let excerpt = excerpt(&format!("1000{die}"), selected_sum);
        assert!(excerpt.columns.contains(&selected_sum));
        assert!(excerpt.columns.len() < 600);

        for row in &excerpt.rows {
            let expected = distribution(&format!("{}{die}", row.dice));
            for &sum in &excerpt.columns {
                let held = row.counts.get(sum).cloned().unwrap_or_default();
                assert_eq!(held, expected.count(sum));
            }
        }
    }
}
