//! The dynamic-programming table. Its shape is never hidden, but its cells are.

use std::ops::RangeInclusive;

use num_bigint::BigUint;

use super::{Chances, Figure, Figures, Mask};
use crate::dice::Die;
use crate::explain::steps::{Excerpt, StepCell, stretch_around, triangle};
use crate::number::digits::in_full;
use crate::number::{log2, ratio_to_f64};
use crate::tui::work::{Answer, Query};

/// Longer counts are abbreviated in the addition under the table.
const MOST_DIGITS_IN_A_TERM: usize = 9;
/// Probabilities are added up as fractions while their denominator is this short.
const MOST_DIGITS_IN_A_DENOMINATOR: usize = 4;

/// What cells hold, or bars show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Counts,
    Probabilities,
}

/// The rolls of a cell in which the last die shows one face.
pub struct FaceShare {
    pub face: i64,
    /// Of the cell's count.
    pub share: f64,
}

pub struct StepsTable<'a> {
    excerpt: &'a Excerpt,
    measure: Measure,
    main: Chances<'a>,
    mask: Mask,
}

impl<'a> Figures<'a> {
    /// For the part of the table around a sum.
    pub fn steps_query(&self, sum: i64) -> Query {
        Query::Steps {
            dice: self.dice().clone(),
            sums: stretch_around(self.main.table(), sum),
        }
    }

    /// `None` until a part of the table has come that holds the sum.
    pub fn steps(&self, measure: Measure, sum: i64) -> Option<StepsTable<'a>> {
        let newest = self.store.newest(|query| {
            matches!(query, Query::Steps { dice, sums }
                if dice == self.dice() && sums.contains(&sum))
        });
        let (_, Answer::Steps(excerpt)) = newest? else {
            return None;
        };
        Some(StepsTable {
            excerpt,
            measure,
            main: self.main,
            mask: self.mask,
        })
    }
}

impl<'a> StepsTable<'a> {
    pub fn measure(&self) -> Measure {
        self.measure
    }

    /// The number of dice in each row that is held.
    pub fn rows(&self) -> RangeInclusive<u64> {
        self.excerpt.rows[0].dice..=self.main.dice().count()
    }

    /// The sum of each column that is held, ascending.
    pub fn columns(&self) -> &'a [i64] {
        &self.excerpt.columns
    }

    /// Whether every row and every column is held.
    pub fn is_whole(&self) -> bool {
        let lowest = self.main.table().lowest();
        *self.rows().start() == 0 && self.columns().first().is_some_and(|first| *first <= lowest)
    }

    /// The cells that can be explained, in the order in which they are filled.
    pub fn cells(&self) -> impl DoubleEndedIterator<Item = StepCell> {
        self.excerpt.cells()
    }

    /// The die that a row adds to the one above.
    pub fn die_of_row(&self, dice: u64) -> Option<&'a Die> {
        self.excerpt.row(dice)?.die.as_ref()
    }

    /// Whether any roll makes the cell's sum.
    pub fn has(&self, cell: StepCell) -> bool {
        let row = self.excerpt.row(cell.dice);
        row.is_some_and(|row| row.counts.get(cell.sum).is_some())
    }

    /// The columns that the widest cell needs, if counts are abbreviated beyond `most`.
    pub fn cell_width(&self, most: usize) -> usize {
        match self.measure {
            Measure::Counts => self.main.largest_count_width(most),
            Measure::Probabilities => self.main.percent_width(),
        }
    }

    /// A cell as the table shows it. A missing one is 0.
    pub fn value(&self, cell: StepCell, width: usize) -> Figure {
        self.written(cell, |count, total| match self.measure {
            Measure::Counts => Figure::count(Some(count), width),
            Measure::Probabilities => Figure::share(count, total),
        })
    }

    /// A cell as it stands in the addition that makes a cell of `row`.
    pub fn term(&self, cell: StepCell, row: u64) -> Figure {
        let denominator = self.excerpt.row(row).map(|row| &row.total);
        let is_short = |total| in_full(total, MOST_DIGITS_IN_A_DENOMINATOR).is_some();

        self.written(cell, |count, total| match self.measure {
            Measure::Counts => Figure::count(Some(count), MOST_DIGITS_IN_A_TERM),
            Measure::Probabilities if denominator.is_some_and(is_short) => {
                Figure::Exact(format!("{count}/{total}"))
            }
            // Percentages that are rounded one by one need not add up exactly.
            Measure::Probabilities => Figure::Rounded(Figure::share(count, total).to_string()),
        })
    }

    /// The last row has the answers, and the rows above it the working.
    fn revealed_for(&self, dice: u64) -> Option<&'a Excerpt> {
        if dice == self.main.dice().count() {
            self.mask.reveal(self.excerpt)
        } else {
            self.mask.reveal_working(self.excerpt)
        }
    }

    /// Up to `each_way` sums of a row on each side of `sum`.
    pub fn sums_near(&self, dice: u64, sum: i64, each_way: usize) -> Vec<i64> {
        let row = self.excerpt.row(dice);
        let cells = row.map_or(&[][..], |row| row.counts.entries());
        let middle = cells.partition_point(|(other, _)| *other < sum);
        let near = middle.saturating_sub(each_way)..cells.len().min(middle + each_way + 1);
        cells[near].iter().map(|(sum, _)| *sum).collect()
    }

    /// The binary logarithm of a count, for drawing. Counts are far beyond what a float can hold.
    pub fn magnitude(&self, cell: StepCell) -> Option<f64> {
        let row = self.revealed_for(cell.dice)?.row(cell.dice)?;
        Some(log2(row.counts.get(cell.sum)?))
    }

    /// What each cell of the window brings to a cell, from left to right. Empty while it is hidden.
    pub fn pieces(&self, cell: StepCell) -> Vec<FaceShare> {
        let pieces = || {
            let excerpt = self.revealed_for(cell.dice)?;
            let (row, above) = (excerpt.row(cell.dice)?, excerpt.row(cell.dice - 1)?);
            let whole = row.counts.get(cell.sum)?;

            let faces = row.die.as_ref()?.faces().rev();
            let pieces = faces.filter_map(|(face, weight)| {
                let count = above.counts.get(cell.sum - face)?;
                let share = ratio_to_f64(&(count * weight), whole);
                Some(FaceShare { face, share })
            });
            Some(pieces.collect())
        };
        pieces().unwrap_or_default()
    }

    /// `write` is given the cell's count and the total of its row.
    fn written(&self, cell: StepCell, write: impl Fn(&BigUint, &BigUint) -> Figure) -> Figure {
        let Some(excerpt) = self.revealed_for(cell.dice) else {
            return Figure::Hidden;
        };
        let row = excerpt.row(cell.dice);
        match row.and_then(|row| Some((row.counts.get(cell.sum)?, &row.total))) {
            Some((count, total)) => write(count, total),
            None => Figure::Exact("0".into()),
        }
    }

    /// Whether some of the cells that feed this one are missing from the row above.
    pub fn lacks_feeders(&self, cell: StepCell) -> Option<bool> {
        let die = self.die_of_row(cell.dice)?;
        let above = self.mask.reveal(self.excerpt.row(cell.dice - 1)?)?;

        let mut present = 0;
        for run in die.runs() {
            let window = above
                .counts
                .between(cell.sum - run.last, cell.sum - run.first);
            present += window.len() as u64;
        }
        Some(present < die.face_count())
    }
}

impl Figures<'_> {
    pub fn triangle(&self) -> Vec<Vec<String>> {
        triangle(self.dice().count(), self.mask)
    }
}
