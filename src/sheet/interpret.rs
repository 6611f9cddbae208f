//! Whether a grid holds counts or rolls.

use super::Reading;
use super::counts::{self, CountsCandidate};
use super::grid::{Grid, SheetRow};
use super::options::Layout;
use super::rolls::{self, RollsAttempt};
use super::task::ReadingTask;
use super::wording::{Alternative, two_readings};
use crate::error::{Error, Result};

/// Fewer sums than this can fall into a pattern by chance.
const FEWEST_TELLING_SUMS: usize = 4;
/// Fewer rows than this can have the same total by chance.
const FEWEST_EQUAL_GROUPS: usize = 3;

enum Likeliest {
    Counts,
    Rolls,
    Either,
}

pub(super) fn interpret(grid: &Grid, task: &ReadingTask) -> Result<Reading> {
    match task.layout {
        Some(Layout::Rolls | Layout::Dice) => rolls::attempt(grid, task).into_reading(),
        Some(Layout::Tally | Layout::Groups) => insist_on_counts(grid, task),
        None => find_layout(grid, task),
    }
}

fn insist_on_counts(grid: &Grid, task: &ReadingTask) -> Result<Reading> {
    if let Some(counts) = counts::best_candidate(grid, task) {
        return counts.reading;
    }

    let needed = task.table.len();
    Err(Error::refused(
        "no tally was found",
        format!("list the sums beside their counts, or give exactly {needed} counts in order"),
    ))
}

fn find_layout(grid: &Grid, task: &ReadingTask) -> Result<Reading> {
    let Some(counts) = counts::best_candidate(grid, task) else {
        return accept_rolls(rolls::attempt(grid, task), grid, task);
    };
    if counts.is_certain {
        return counts.reading;
    }

    let rolls = rolls::attempt(grid, task);
    match weigh(&counts, &rolls) {
        Likeliest::Counts => counts.reading,
        Likeliest::Rolls => accept_rolls(rolls, grid, task),
        Likeliest::Either => Err(two_readings(
            Alternative {
                flag: counts.flag(),
                reads: &counts.describe(),
            },
            Alternative {
                flag: "--layout rolls",
                reads: &rolls.describe(),
            },
        )),
    }
}

/// Nothing says that these are counts, so they are only if they make poor rolls.
fn weigh(counts: &CountsCandidate, rolls: &RollsAttempt) -> Likeliest {
    let is_orderly = is_orderly(counts, rolls);

    let counts_are_plausible = counts.is_single_tally() || is_orderly || rolls.fits_badly();
    let only_rolls_fit = counts.reading.is_err() && rolls.nearly_fits() && !is_orderly;
    let rolls_were_chosen = rolls.fits_exactly() && !counts.sums_are_selected;
    if !counts_are_plausible || only_rolls_fit || rolls_were_chosen {
        return Likeliest::Rolls;
    }

    let is_typical_tally = counts.is_single_tally() && (counts.lists_every_sum || is_orderly);
    let one_fault_decides = is_typical_tally || counts.is_headed_as_groups;
    if !rolls.nearly_fits() || (one_fault_decides && rolls.has_faults()) {
        return Likeliest::Counts;
    }

    Likeliest::Either
}

/// Whether the sums are listed as someone who keeps a tally would list them.
fn is_orderly(counts: &CountsCandidate, rolls: &RollsAttempt) -> bool {
    if !counts.sums_are_sorted || counts.sums_listed < FEWEST_TELLING_SUMS {
        return false;
    }
    if counts.lists_every_sum {
        return true;
    }
    !counts.sums_look_like_an_index && (counts.is_single_tally() || rolls.has_faults())
}

fn accept_rolls(rolls: RollsAttempt, grid: &Grid, task: &ReadingTask) -> Result<Reading> {
    let reading = rolls.into_reading()?;

    if looks_like_equal_groups(grid, task.table.len()) {
        return Err(two_readings(
            Alternative {
                flag: "--layout groups",
                reads: "each row as one group's counts, in order",
            },
            Alternative {
                flag: "--layout rolls",
                reads: &reading.words,
            },
        ));
    }
    Ok(reading)
}

/// Rows with a number for each sum, all with the same total, look like groups that each rolled
/// equally often.
fn looks_like_equal_groups(grid: &Grid, possible_sums: usize) -> bool {
    if possible_sums < FEWEST_TELLING_SUMS {
        return false;
    }

    let mut groups = 0;
    let mut first_size = None;
    for row in &grid.rows {
        let counts = last_numbers(row, possible_sums);
        if counts.is_empty() {
            continue;
        }

        let size: i128 = counts.iter().sum();
        let expected_size = *first_size.get_or_insert(size);
        if counts.len() != possible_sums || size != expected_size {
            return false;
        }
        groups += 1;
    }
    groups >= FEWEST_EQUAL_GROUPS
}

/// Taken from the right, since a group's own number may stand on the left.
fn last_numbers(row: &SheetRow, at_most: usize) -> Vec<i128> {
    let numbers = row.whole_numbers().rev().take(at_most);
    numbers.map(i128::from).collect()
}
