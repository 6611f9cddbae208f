//! Reading a class's file. A silent misreading is the worst fault, so a sheet that reads two ways is refused.
//!
//! Bytes become a [`Grid`] (`delimited`, `workbook`). The grid is tried as `counts` and as `rolls`, and
//! [`interpret`] weighs the two.

mod cell;
mod columns;
mod counts;
mod delimited;
mod grid;
mod options;
mod rolls;
#[cfg(test)]
mod tests;
mod vocabulary;
mod workbook;

use std::path::Path;

use counts::Candidate;
use grid::Grid;
pub(crate) use options::{Layout, Options, without_flags};

use crate::dice::Dice;
use crate::distribution::Table;
use crate::error::{Error, Result};
use crate::experiment::Tally;
use crate::input::{self, SizeLimit};
use crate::text::shortened;

pub(crate) const FILE_SIZE: SizeLimit = SizeLimit {
    bytes: 64 << 20,
    cure: "tally the rolls, or keep only the cells that hold them",
};
/// In one cell. With the limit on cells, no total can then overflow.
const MAX_ROLLS: u64 = 1_000_000_000_000;
const MEND_OR_OTHER_DICE: &str = "mend the cell, or check that these are the dice that were rolled";

#[derive(Clone, Debug)]
pub(crate) struct Reading {
    pub tally: Tally,
    /// What was read: "60 rolls in columns 2 to 6; the timestamp column was left out".
    pub words: String,
}

/// What a grid is to be read as.
struct Task<'a> {
    dice: &'a Dice,
    table: &'a Table,
    layout: Option<Layout>,
    columns: Option<Vec<bool>>,
}

impl Task<'_> {
    fn selects(&self, column: usize) -> bool {
        self.columns.as_ref().is_none_or(|chosen| chosen[column])
    }

    fn is_possible(&self, sum: i64) -> bool {
        self.table.index_of(sum).is_some()
    }

    fn impossible(&self, sum: i64) -> String {
        format!(
            "{sum} cannot be rolled with {}",
            shortened(&self.dice.to_string(), 60)
        )
    }
}

pub(crate) fn read_file(
    path: &Path,
    dice: &Dice,
    table: &Table,
    options: &Options,
) -> Result<Reading> {
    input::read_file(path, FILE_SIZE)
        .and_then(|bytes| read(&bytes, dice, table, options))
        .map_err(|error| error.within(path.display()))
}

pub(crate) fn read(bytes: &[u8], dice: &Dice, table: &Table, options: &Options) -> Result<Reading> {
    let grid = if bytes.starts_with(b"PK\x03\x04") {
        workbook::grid(bytes, options.sheet.as_deref())?
    } else if bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err(Error::refused(
            "this is an old or password-protected Excel file",
            "save it as xlsx or CSV, without a password",
        ));
    } else if options.sheet.is_some() {
        return Err(Error::refused(
            "--sheet was given, but this is not a workbook",
            "leave --sheet out",
        ));
    } else {
        delimited::grid(&input::decode(bytes)?)?
    };
    let is_separator = |cell: &cell::Cell| {
        cell.word()
            .is_some_and(|text| text.chars().all(|c| ",; ".contains(c)))
    };
    if grid
        .rows
        .iter()
        .flat_map(|row| row.filled())
        .all(is_separator)
    {
        return Err(Error::refused(
            "it is empty",
            "give a count for each sum, or the rolls themselves",
        ));
    }
    let columns = options
        .columns
        .as_ref()
        .map(|list| columns::chosen(list, &grid))
        .transpose()?;
    let reading = interpret(
        &grid,
        &Task {
            dice,
            table,
            layout: options.layout,
            columns,
        },
    );
    let reading = match miscounted(&grid, table)
        .filter(|_| options.layout.is_none() && (options.expects_counts || reading.is_err()))
    {
        Some(miscount) => {
            return Err(reading.map_or_else(
                |error| {
                    Error::refused(
                        error.cause(),
                        format!("{}\nIf these are counts, {miscount}.", error.cure()),
                    )
                },
                |_| {
                    Error::refused(
                        format!("as counts, {miscount}"),
                        "write 0 for a sum that never came up, or add --layout rolls if these are rolls",
                    )
                },
            ));
        }
        None => reading?,
    };
    if reading.tally.rolls() == 0 {
        return Err(Error::refused(
            "the tally is empty: every count is 0",
            "fill in how often each sum came up",
        ));
    }
    Ok(reading)
}

/// Says so if the sheet is one line of numbers, just too few or too many to be a count for each sum.
fn miscounted(grid: &Grid, table: &Table) -> Option<String> {
    let [row] = grid.rows.as_slice() else {
        return None;
    };
    let (given, needed) = (row.filled().count(), table.len());
    (row.filled().all(|cell| cell.whole().is_some()) && given.abs_diff(needed) == 1)
        .then(|| format!("{needed} are needed, one for each sum, but {given} are given"))
}

fn two_readings((one, one_flag): (&str, &str), (other, other_flag): (&str, &str)) -> Error {
    Error::refused(
        "this can be read in two ways",
        format!("{one_flag} reads {one}.\n{other_flag} reads {other}."),
    )
}

impl Candidate {
    fn rank(&self) -> impl Ord + use<> {
        (
            self.certain,
            self.complete && self.sorted,
            self.headed_as_sums,
            self.complete,
            self.sorted && self.sums > 2,
            self.reading.is_ok(),
            self.sums,
        )
    }

    fn described(&self) -> String {
        self.reading.as_ref().map_or_else(
            |error| format!("counts, but {}", error.cause()),
            |reading| reading.words.clone(),
        )
    }

    fn flag(&self) -> &'static str {
        if self.count_lines == 1 {
            "--layout tally"
        } else {
            "--layout groups"
        }
    }
}

/// The likeliest reading as counts. If another is as likely and differs, the reading becomes a refusal.
fn best_counts(grid: &Grid, task: &Task) -> Option<Candidate> {
    let mut candidates = counts::candidates(grid, task);
    candidates.reverse();
    candidates.sort_by_key(Candidate::rank);
    let Some(mut best) = candidates.pop() else {
        return counts::unlabelled(grid, task);
    };
    if task.layout == Some(Layout::Groups)
        && !best.certain
        && !(best.sorted && best.complete && best.reading.is_ok())
        && let Some(unlabelled) = counts::unlabelled(grid, task)
    {
        return Some(unlabelled);
    }
    if let Ok(reading) = &best.reading {
        let rivals = candidates
            .iter()
            .filter(|other| other.rank() == best.rank())
            .filter_map(|other| other.reading.as_ref().ok());
        if let Some(rival) = rivals
            .into_iter()
            .find(|rival| rival.tally != reading.tally)
        {
            let cure = format!(
                "It could be {}, or {}.\nHead the sums \"sum\" and the counts \"count\", or pick the counts with --columns.",
                reading.words, rival.words
            );
            best.reading = Err(Error::refused("this can be read in two ways", cure));
        }
    }
    Some(best)
}

fn interpret(grid: &Grid, task: &Task) -> Result<Reading> {
    let candidate = if matches!(task.layout, Some(Layout::Rolls | Layout::Dice)) {
        None
    } else {
        best_counts(grid, task)
    };
    match candidate {
        Some(candidate) if candidate.certain || task.layout.is_some() => return candidate.reading,
        None if matches!(task.layout, Some(Layout::Tally | Layout::Groups)) => {
            let cure = format!(
                "list the sums beside their counts, or give exactly {} counts in order",
                task.table.len()
            );
            return Err(Error::refused("no tally was found", cure));
        }
        _ => {}
    }
    let (rolls, doubt) = rolls::attempt(grid, task);
    let as_rolls = || {
        doubt
            .clone()
            .map_or_else(|| unless_equal_groups(rolls.reading()?, grid, task), Err)
    };
    let Some(counts) = candidate else {
        return as_rolls();
    };
    // Nothing says that these are counts, so they are only if they make poor rolls.
    let orderly = counts.sorted
        && counts.sums >= 4
        && (counts.complete
            || !counts.like_an_index && (counts.count_lines == 1 || rolls.faults > 0));
    let plausible = counts.count_lines == 1 || orderly || 4 * rolls.faults > rolls.cells;
    let one_slip_is_enough =
        counts.count_lines == 1 && (counts.complete || orderly) || counts.headed_as_groups;
    if !plausible
        || counts.reading.is_err() && rolls.nearly_fits() && !orderly
        || rolls.faults == 0 && rolls.cells > 0 && !counts.sums_selected
    {
        as_rolls()
    } else if !rolls.nearly_fits() || rolls.faults > 0 && one_slip_is_enough {
        counts.reading
    } else {
        Err(two_readings(
            (&counts.described(), counts.flag()),
            (&rolls.described(), "--layout rolls"),
        ))
    }
}

/// Rows as wide as there are sums, all with the same total, look like groups that each rolled equally often.
fn unless_equal_groups(rolls: Reading, grid: &Grid, task: &Task) -> Result<Reading> {
    if task.layout.is_some() {
        return Ok(rolls);
    }
    let numbers = |row: &grid::Row| {
        row.cells
            .iter()
            .filter_map(cell::Cell::whole)
            .map(i128::from)
            .rev()
            .take(task.table.len())
            .collect::<Vec<_>>()
    };
    let mut rows = grid
        .rows
        .iter()
        .map(numbers)
        .filter(|numbers| !numbers.is_empty());
    let size = rows
        .clone()
        .next()
        .map(|numbers| numbers.iter().sum::<i128>());
    if task.table.len() >= 4
        && rows.clone().nth(2).is_some()
        && rows
            .all(|numbers| numbers.len() == task.table.len() && Some(numbers.iter().sum()) == size)
    {
        return Err(two_readings(
            (
                "each row as one group's counts, in order",
                "--layout groups",
            ),
            (&rolls.words, "--layout rolls"),
        ));
    }
    Ok(rolls)
}
