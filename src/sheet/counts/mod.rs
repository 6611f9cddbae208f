//! Sheets of counts: one line of sums, and beside it a line of counts for the class or for each
//! group.
//!
//! The same code reads them down and across (`oriented`). A *line* is a column in the one case and
//! a row in the other, and a *place* is a position along the lines.
//!
//! 1. `search` finds each line that could be the sums, as a `sum_line`.
//! 2. `content` and `sort` say which of the other lines are counts, totals and clutter.
//! 3. `assess` gathers the evidence for a candidate, which `read` adds up and checks.
//! 4. This file picks the best candidate, or falls back on `unlabelled` counts.

mod assess;
mod content;
mod groups;
mod oriented;
mod read;
mod search;
mod sort;
mod sum_line;
mod unlabelled;

use super::Reading;
use super::grid::Grid;
use super::options::Layout;
use super::task::ReadingTask;
use super::wording::TWO_WAYS;
use crate::error::{Error, Result};
use oriented::{Orientation, OrientedGrid};

/// The sums, and headings that speak of counts, are looked for in this many lines.
const LINES_SEARCHED: usize = 30;
/// In one cell. With the limit on cells, no total can then overflow.
const MAX_ROLLS: u64 = 1_000_000_000_000;

/// A way to read the sheet as counts, and how much speaks for it.
pub(super) struct CountsCandidate {
    pub reading: Result<Reading>,
    /// Headings, tally marks or equal group sizes say that these are counts.
    pub is_certain: bool,
    pub is_headed_as_sums: bool,
    pub is_headed_as_groups: bool,
    pub sums_listed: usize,
    pub lists_every_sum: bool,
    /// Ascending or descending.
    pub sums_are_sorted: bool,
    /// The sums are 1, 2, 3, …, as an index would be.
    pub sums_look_like_an_index: bool,
    /// `--columns` does not leave the sums out.
    pub sums_are_selected: bool,
    pub lines_of_counts: usize,
}

/// Candidates are compared by these fields in this order, and the greater is the likelier.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct CandidateRank {
    is_certain: bool,
    lists_every_sum_in_order: bool,
    is_headed_as_sums: bool,
    lists_every_sum: bool,
    /// Any two sums are in order, so that says nothing.
    has_over_two_sums_in_order: bool,
    is_readable: bool,
    sums_listed: usize,
}

impl CountsCandidate {
    pub fn is_single_tally(&self) -> bool {
        self.lines_of_counts == 1
    }

    /// The flag that asks for this reading.
    pub fn flag(&self) -> &'static str {
        if self.is_single_tally() {
            "--layout tally"
        } else {
            "--layout groups"
        }
    }

    pub fn describe(&self) -> String {
        match &self.reading {
            Ok(reading) => reading.words.clone(),
            Err(error) => format!("counts, but {}", error.cause()),
        }
    }

    fn lists_every_sum_in_order(&self) -> bool {
        self.lists_every_sum && self.sums_are_sorted
    }

    fn is_convincing(&self) -> bool {
        self.is_certain || (self.lists_every_sum_in_order() && self.reading.is_ok())
    }

    fn rank(&self) -> CandidateRank {
        CandidateRank {
            is_certain: self.is_certain,
            lists_every_sum_in_order: self.lists_every_sum_in_order(),
            is_headed_as_sums: self.is_headed_as_sums,
            lists_every_sum: self.lists_every_sum,
            has_over_two_sums_in_order: self.sums_are_sorted && self.sums_listed > 2,
            is_readable: self.reading.is_ok(),
            sums_listed: self.sums_listed,
        }
    }
}

/// The likeliest reading as counts. If another is as likely and differs, it becomes a refusal.
pub(super) fn best_candidate(grid: &Grid, task: &ReadingTask) -> Option<CountsCandidate> {
    // The sort is stable, so of equals the first that was found ends up last, and is taken.
    let mut candidates = all_candidates(grid, task);
    candidates.reverse();
    candidates.sort_by_key(CountsCandidate::rank);

    let Some(mut best) = candidates.pop() else {
        return unlabelled::candidate(grid, task);
    };

    // The first group's counts can pass for sums, if they happen to be all different.
    if task.layout == Some(Layout::Groups)
        && !best.is_convincing()
        && let Some(unlabelled) = unlabelled::candidate(grid, task)
    {
        return Some(unlabelled);
    }

    if let Some(error) = refuse_if_rivalled(&best, &candidates) {
        best.reading = Err(error);
    }
    Some(best)
}

/// One for every line that could be the sums, down and then across.
fn all_candidates(grid: &Grid, task: &ReadingTask) -> Vec<CountsCandidate> {
    let mut candidates = Vec::new();

    for orientation in [Orientation::Down, Orientation::Across] {
        let grid = OrientedGrid::new(grid, task, orientation);
        for line in grid.first_lines() {
            if let Some(sum_line) = search::sums_in(grid, line)
                && let Some(candidate) = sum_line.assess()
            {
                candidates.push(candidate);
            }
        }
    }
    candidates
}

fn refuse_if_rivalled(best: &CountsCandidate, others: &[CountsCandidate]) -> Option<Error> {
    let reading = best.reading.as_ref().ok()?;

    for other in others {
        if other.rank() == best.rank()
            && let Ok(rival) = &other.reading
            && rival.tally != reading.tally
        {
            let cure = format!(
                "It could be {}, or {}.\n\
                 Head the sums \"sum\" and the counts \"count\", \
                 or pick the counts with --columns.",
                reading.words, rival.words
            );
            return Some(Error::refused(TWO_WAYS, cure));
        }
    }
    None
}
