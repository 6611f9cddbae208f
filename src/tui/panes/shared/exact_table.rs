//! The table of the exact chances.

use crate::chart::Mode;
use crate::dice::SumRange;
use crate::text::shortened;
use crate::tui::figures::{Chances, Figure, Figures, Sums};
use crate::tui::widgets::sum_table::{Column, SumTable};

const SHORTEST_NAME_OF_DICE: usize = 7;
const FEWEST_FRACTIONS: usize = 4;
const WIDTH_OF_A_FRACTION: usize = "15625/46656".len();

/// Counts are abbreviated beyond `most_digits`. Compared dice have only their probabilities.
pub fn exact_table<'a>(figures: &Figures<'a>, most_digits: usize) -> SumTable<'a> {
    let main = figures.main;
    let mode = figures.scene.mode;

    let columns = match figures.rival {
        None => {
            let mut probabilities = percent_column(figures.sums, main, mode, mode.heading().into());
            // So that the table stands still when the mode changes.
            probabilities.width = probabilities.width.max(Mode::Exactly.heading().len());
            // The counts of endless dice are out of a total that depends on where the table stops.
            match main.dice().has_no_end() {
                true if most_digits < WIDTH_OF_A_FRACTION || !has_short_fractions(figures) => {
                    vec![probabilities]
                }
                true => vec![fraction_column(figures), probabilities],
                false => vec![count_column(main, mode, most_digits), probabilities],
            }
        }
        Some(rival) => {
            let longest = most_digits.saturating_sub(1).max(SHORTEST_NAME_OF_DICE);
            let name = |chances: Chances| {
                let room = longest.max(chances.percent_width());
                shortened(&chances.dice().to_string(), room)
            };
            vec![
                percent_column(figures.sums, main, mode, name(main)),
                percent_column(figures.sums, rival, mode, name(rival)),
            ]
        }
    };

    SumTable::new(figures, columns)
}

fn count_column(chances: Chances<'_>, mode: Mode, most_digits: usize) -> Column<'_> {
    let width = chances.count_width(most_digits);
    Column {
        title: chances.dice().name_of_a_count().into(),
        width,
        cell: Box::new(move |sum| chances.count(mode.event(sum..=sum), width)),
        total: chances.total(width),
    }
}

/// A column of them is worth its room only if it begins with some. None are known while hidden.
fn has_short_fractions(figures: &Figures) -> bool {
    let mut first_sums = figures
        .sums
        .starting_at(figures.sums.lowest())
        .take(FEWEST_FRACTIONS);
    first_sums.all(|sum| {
        figures
            .main
            .fraction(SumRange::exactly(sum), WIDTH_OF_A_FRACTION)
            .is_some()
    })
}

/// It is blank where a fraction is too long to read.
fn fraction_column<'a>(figures: &Figures<'a>) -> Column<'a> {
    let (chances, sums, mode) = (figures.main, figures.sums, figures.scene.mode);
    let cell = move |sum| {
        let fraction = chances.fraction(sums.widened(mode.event(sum..=sum)), WIDTH_OF_A_FRACTION);
        Figure::Exact(fraction.unwrap_or_default())
    };
    Column {
        title: "fraction".into(),
        width: WIDTH_OF_A_FRACTION,
        cell: Box::new(cell),
        total: Figure::Exact("1".into()),
    }
}

pub fn percent_column<'a>(
    sums: Sums<'a>,
    chances: Chances<'a>,
    mode: Mode,
    title: String,
) -> Column<'a> {
    Column {
        title,
        width: chances.percent_width(),
        cell: Box::new(move |sum| chances.percent(sums.widened(mode.event(sum..=sum)))),
        total: Figure::Exact("100%".into()),
    }
}
