//! The window of the dynamic programme, on paper.

use num_traits::One;

use super::blocks::{PaperCell, PaperTable};
use super::picture::{MOST_COLUMNS, Picture, Shown};
use crate::explain::Addends;
use crate::explain::steps::{Excerpt, stretch_around};
use crate::number::digits::abbreviated;
use crate::text::dice_in_words;

const MOST_DIGITS_IN_A_CELL: usize = 6;

impl Picture<'_> {
    /// The counts for one die fewer, and under them those that they make.
    pub fn last_two_rows(&self, shown: Shown) -> Option<PaperTable> {
        let dice = self.summary.dice.count();
        let sum = self.selected_sum();
        let addends = Addends::of(&self.summary.dice).ok()?;
        let stretch = stretch_around(self.summary.table(), sum);
        let excerpt = Excerpt::compute(&addends, stretch, self.progress).ok()?;
        let (above, row) = (excerpt.row(dice.checked_sub(1)?)?, excerpt.row(dice)?);
        let die = row
            .die
            .as_ref()
            .filter(|die| die.face_count() < MOST_COLUMNS as u64)?;

        let mut sums: Vec<i64> = die
            .faces()
            .map(|(face, _)| sum - face)
            .chain([sum])
            .collect();
        sums.sort_unstable();
        sums.dedup();

        let written = |count: Option<_>| {
            count.map_or("0".into(), |it| abbreviated(it, MOST_DIGITS_IN_A_CELL))
        };
        let face_to = |from: &i64| {
            die.face_from(sum - from)
                .filter(|(face, _)| *face == sum - from)
        };
        let above_cells = sums.iter().map(|from| {
            PaperCell::given(
                shown >= Shown::Working && face_to(from).is_some(),
                written(above.counts.get(*from)),
            )
        });
        let face_cells = sums.iter().map(|from| match face_to(from) {
            Some((face, weight)) if weight.is_one() => PaperCell::Text(format!("{face:+}")),
            Some((face, weight)) => {
                let weight = abbreviated(weight, MOST_DIGITS_IN_A_CELL);
                PaperCell::Text(format!("{face:+} (counts {weight} times)"))
            }
            None => PaperCell::Blank,
        });
        let new_cells = sums.iter().map(|column| match shown {
            _ if *column != sum => PaperCell::Blank,
            Shown::Everything => PaperCell::Shaded(written(row.counts.get(sum))),
            _ => PaperCell::Shaded(String::new()),
        });

        let table = PaperTable::of_sums(&sums)
            .with_row(&dice_in_words(dice - 1), above_cells)
            .with_row("last die", face_cells)
            .with_row(&dice_in_words(dice), new_cells);
        Some(table)
    }
}
