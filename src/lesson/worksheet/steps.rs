//! The window of the dynamic programme, on paper.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_traits::One;

use super::blocks::{PaperCell, PaperTable};
use super::picture::{MOST_COLUMNS, Picture, Shown};
use crate::explain::Addends;
use crate::explain::steps::{Excerpt, StepRow, stretch_around, triangle};
use crate::number::digits::abbreviated;
use crate::text::{counted, dice_in_words};

const MOST_DIGITS_IN_A_CELL: usize = 6;

/// The cells under one sum.
#[derive(Clone, Default)]
struct WindowColumn {
    above: PaperCell,
    face: PaperCell,
    new: PaperCell,
}

impl Picture<'_> {
    /// With its rows flush left, so that each column is for one number of heads.
    pub fn triangle(&self, shown: Shown) -> PaperTable {
        let dice = &self.summary.dice;
        let heads = Vec::from_iter(0..=dice.count() as i64);
        let mut table = PaperTable::of_sums(dice, &heads);
        for (coins, row) in (0..).zip(triangle(dice.count(), shown.mask())) {
            let cell = |it| {
                row.get(it)
                    .map_or(PaperCell::heading(""), |it: &String| PaperCell::masked(it))
            };
            table = table.with_row(&counted(coins, "coin", "coins"), (0..heads.len()).map(cell));
        }
        table
    }

    /// The counts for one die fewer, and under them those that they make.
    pub fn last_two_rows(&self, shown: Shown) -> Option<PaperTable> {
        let dice = self.summary.dice.count();
        let sum = self.selected_sum();
        let addends = Addends::of(&self.summary.dice).ok()?;
        let stretch = stretch_around(self.summary.table(), sum);
        let excerpt = Excerpt::compute(&addends, stretch, self.progress).ok()?;
        let (above, row) = (excerpt.row(dice.checked_sub(1)?)?, excerpt.row(dice)?);
        let die = row.die.as_ref()?;
        if die.face_count() >= MOST_COLUMNS as u64 {
            return None;
        }

        let mut columns = BTreeMap::<i64, WindowColumn>::new();
        for (face, weight) in die.faces() {
            let column = columns.entry(sum - face).or_default();
            column.above = PaperCell::given(shown >= Shown::Working, count_in(above, sum - face));
            column.face = PaperCell::Text(face_in_words(face, weight));
        }
        columns.entry(sum).or_default().new = PaperCell::Shaded(match shown {
            Shown::Everything => count_in(row, sum),
            _ => String::new(),
        });

        let sums: Vec<i64> = columns.keys().copied().collect();
        let cells = || columns.values().cloned();
        let own = |words: &str| self.summary.dice.reworded(words);
        let table = PaperTable::of_sums(&self.summary.dice, &sums)
            .with_row(&own(&dice_in_words(dice - 1)), cells().map(|it| it.above))
            .with_row(&own("last die"), cells().map(|it| it.face))
            .with_row(&own(&dice_in_words(dice)), cells().map(|it| it.new));
        Some(table)
    }
}

fn count_in(row: &StepRow, sum: i64) -> String {
    let count = row.counts.get(sum).cloned().unwrap_or_default();
    abbreviated(&count, MOST_DIGITS_IN_A_CELL)
}

fn face_in_words(face: i64, weight: &BigUint) -> String {
    if weight.is_one() {
        return format!("{face:+}");
    }
    let weight = abbreviated(weight, MOST_DIGITS_IN_A_CELL);
    format!("{face:+} (counts {weight} times)")
}
