//! The dynamic-programming table: a row for each number of dice, and a column for each sum.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use num_bigint::BigUint;

use super::Addends;
use crate::dice::{Die, Event};
use crate::distribution::{Counts, Distribution, Table};
use crate::error::{Error, Result};
use crate::progress::Progress;

const MOST_ROWS: u64 = 24;
/// Columns held on each side of the selected sum, so that moving rarely needs new ones.
const MARGIN: usize = 150;
/// Fewer rows are held where sliding the window over them would take more limb operations than this.
const MOST_WORK: f64 = 2e7;
/// The last row is always needed, and is refused past this.
const MAX_WORK: f64 = 5e8;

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

/// The first and last sums to hold while `sum` is selected. Nearby sums give the same answer.
pub(crate) fn stretch_around(table: &Table, sum: i64) -> RangeInclusive<i64> {
    if table.len() <= 2 * MARGIN {
        return -Event::UNBOUNDED..=Event::UNBOUNDED;
    }
    let centre = table.rank(sum) / MARGIN * MARGIN + MARGIN / 2;
    let (first, last) = (
        centre.saturating_sub(MARGIN),
        (centre + MARGIN).min(table.len() - 1),
    );
    // At the ends of the row, take in the cells of the shorter rows above.
    table.sum(first) - if first == 0 { MARGIN as i64 } else { 0 }..=table.sum(last)
}

impl Excerpt {
    pub fn compute(
        addends: &Addends,
        stretch: RangeInclusive<i64>,
        progress: &Progress,
    ) -> Result<Self> {
        let (low, high) = stretch.into_inner();
        let dice: Vec<&Die> = addends.dice().collect();
        let limbs = 4.0 + addends.total_bits() / 64.0;
        let possible = crate::distribution::Lattice::of(&addends.terms()).len() as f64;
        // From the last row up: what each must hold, to be shown and to feed the row below.
        let (mut needed, mut work) = (vec![(low, high)], 0.0);
        for die in dice.iter().rev().take(MOST_ROWS as usize) {
            let (first, last) = needed[needed.len() - 1];
            let above = (
                low.min(first - die.highest()),
                high.max(last - die.lowest()),
            );
            let cells = ((above.1 - above.0) as f64)
                .min(possible)
                .min((die.face_count() as f64).powf(dice.len() as f64));
            work += cells * limbs * die.runs().len() as f64;
            if work > MAX_WORK && needed.len() == 1 {
                return Err(Error::refused(
                    "one row of this table passes the limit of a few seconds' work",
                    "use fewer faces",
                ));
            }
            if work > MOST_WORK && needed.len() > 1 {
                break;
            }
            needed.push(above);
        }
        let skipped = dice.len() + 1 - needed.len();
        let top = Distribution::of_terms(
            &addends.first(skipped as u64).terms(),
            addends.constant,
            progress,
        )?
        .table;
        let (first, last) = needed.pop().unwrap_or((low, high));
        let counts = Counts(top.rows(top.indices(first, last)).collect());
        let mut rows = vec![StepRow {
            dice: skipped as u64,
            die: None,
            counts,
            total: top.total().clone(),
        }];
        drop(top);
        for (die, (first, last)) in dice[skipped..].iter().zip(needed.into_iter().rev()) {
            let above = &rows[rows.len() - 1];
            let counts = Counts(
                above
                    .counts
                    .with_die(die, progress)?
                    .between(first, last)
                    .to_vec(),
            );
            rows.push(StepRow {
                dice: above.dice + 1,
                die: Some((*die).clone()),
                counts,
                total: &above.total * die.total(),
            });
        }
        let sums: BTreeSet<i64> = rows
            .iter()
            .flat_map(|row| row.counts.between(low, high))
            .map(|(sum, _)| *sum)
            .collect();
        Ok(Self {
            rows,
            columns: sums.into_iter().collect(),
        })
    }

    pub fn row(&self, dice: u64) -> Option<&StepRow> {
        self.rows.get(dice.checked_sub(self.rows[0].dice)? as usize)
    }

    /// The cells that can be explained, in the order in which they are filled.
    pub fn cells(&self) -> impl DoubleEndedIterator<Item = StepCell> {
        let (low, high) = (self.columns[0], self.columns[self.columns.len() - 1]);
        self.rows[1..].iter().flat_map(move |row| {
            row.counts
                .between(low, high)
                .iter()
                .map(|(sum, _)| StepCell {
                    dice: row.dice,
                    sum: *sum,
                })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn whole(notation: &str) -> Distribution {
        Distribution::of(&notation.parse().unwrap()).unwrap()
    }

    fn excerpt(notation: &str, sum: i64) -> Excerpt {
        let addends = Addends::of(&notation.parse().unwrap()).unwrap();
        Excerpt::compute(
            &addends,
            stretch_around(&whole(notation).table, sum),
            &Progress::default(),
        )
        .unwrap()
    }

    #[test]
    fn a_small_table_is_held_whole() {
        let table = excerpt("4d6", 14);
        let fourth: Vec<String> = table
            .row(4)
            .unwrap()
            .counts
            .0
            .iter()
            .map(|(_, count)| count.to_string())
            .collect();
        assert_eq!(fourth[..11].join(" "), "1 4 10 20 35 56 80 104 125 140 146");
        assert_eq!(table.cells().count(), 6 + 11 + 16 + 21);
    }

    #[test]
    fn every_held_cell_of_a_large_table_is_right() {
        for (die, sum) in [
            ("d6", 1000),
            ("d6", 3500),
            ("d6", 6000),
            ("d{-3:2,0:1,4:5}", 1700),
        ] {
            let table = excerpt(&format!("1000{die}"), sum);
            assert!(table.columns.contains(&sum) && table.columns.len() < 600);
            for row in &table.rows {
                let expected = whole(&format!("{}{die}", row.dice));
                for &sum in &table.columns {
                    assert_eq!(
                        row.counts.get(sum).cloned().unwrap_or_default(),
                        expected.count(sum)
                    );
                }
            }
        }
    }
}
