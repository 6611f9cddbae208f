//! Sheets of counts: one line of sums, and beside it a line of counts for the class or for each group.
//!
//! The same code reads them down and across. A *line* is a column in the one case and a row in the other, and a
//! *place* is a position along the lines.

mod content;
mod read;
mod unlabelled;

use super::cell::Cell;
use super::grid::{Grid, places};
use super::vocabulary::{Role, named_sum, role};
use super::{Reading, Task};
use crate::error::{Error, Result};
use content::Content;
use std::collections::HashSet;
pub(super) use unlabelled::unlabelled;

/// The sums are looked for in this many lines.
const LINES_SEARCHED: usize = 30;
/// With more lines than this, the sums have to come first and in order.
const MANY_LINES: usize = 100;

/// A way to read the sheet as counts, and how much speaks for it.
pub(super) struct Candidate {
    pub reading: Result<Reading>,
    /// Headings, tally marks or equal group sizes say that these are counts.
    pub certain: bool,
    /// Every possible sum is listed.
    pub complete: bool,
    pub sorted: bool,
    /// The sums are 1, 2, 3, …, as an index would be.
    pub like_an_index: bool,
    pub headed_as_sums: bool,
    pub headed_as_groups: bool,
    pub sums_selected: bool,
    pub sums: usize,
    pub count_lines: usize,
}

#[derive(Clone, Copy)]
struct Lines<'a> {
    grid: &'a Grid,
    task: &'a Task<'a>,
    across: bool,
}

impl<'a> Lines<'a> {
    /// The number of lines, and of places along them.
    fn size(self) -> (usize, usize) {
        if self.across {
            (self.grid.rows.len(), self.grid.width)
        } else {
            (self.grid.width, self.grid.rows.len())
        }
    }

    fn get(self, line: usize, place: usize) -> &'a Cell {
        match self.across {
            true if self.task.selects(place)
                || self.grid.rows[line].get(place).word().is_some() && place == 0 =>
            {
                self.grid.rows[line].get(place)
            }
            true => &Cell::Empty,
            false => self.grid.rows[place].get(line),
        }
    }

    fn fault(self, line: usize, place: usize, cause: String, cure: &str) -> Error {
        if self.across {
            self.grid.fault(line, place, cause, cure)
        } else {
            self.grid.fault(place, line, cause, cure)
        }
    }

    fn named(self, lines: &[usize]) -> String {
        let numbers: Vec<usize> = lines
            .iter()
            .map(|&line| {
                if self.across {
                    self.grid.rows[line].line
                } else {
                    line + 1
                }
            })
            .collect();
        places(if self.across { "line" } else { "column" }, &numbers)
    }
}

/// One line taken as the sums.
struct Sums<'a> {
    lines: Lines<'a>,
    line: usize,
    /// The place of each sum, and the sum.
    entries: Vec<(usize, i64)>,
    /// The place of the headings.
    heading: Option<usize>,
}

/// Every line that could be the sums, down and then across.
pub(super) fn candidates(grid: &Grid, task: &Task) -> Vec<Candidate> {
    let both_ways = [false, true].map(|across| Lines { grid, task, across });
    let found = both_ways.into_iter().flat_map(|lines| {
        (0..lines.size().0.min(LINES_SEARCHED)).filter_map(move |line| Sums::find(lines, line))
    });
    found.filter_map(|sums| sums.candidate()).collect()
}

impl<'a> Sums<'a> {
    fn find(lines: Lines<'a>, line: usize) -> Option<Self> {
        let (line_count, length) = lines.size();
        let key = |place: usize| {
            lines
                .get(line, place)
                .whole()
                .or_else(|| named_sum(lines.get(line, place)))
        };
        let first = (0..length).find(|&place| key(place).is_some())?;
        // A number in a title may come before the heading.
        let titled = (first..length.min(first + 6)).find(|&place| {
            key(place).is_none() && role(lines.get(line, place)) == Some(Role::Outcome)
        });
        let first = (titled.unwrap_or(first)..length).find(|&place| key(place).is_some())?;
        // A cell alone in its row is a title, unless it says what lies below it.
        let has_heading = |place: &usize| {
            let cells = (0..line_count)
                .map(|other| lines.get(other, *place))
                .filter(|cell| cell.is_filled());
            let is_alone = !lines.across && cells.clone().nth(1).is_none();
            cells
                .into_iter()
                .any(|cell| cell.word().is_some() && (!is_alone || role(cell) == Some(Role::Count)))
        };
        let mut headings = (0..first).rev().filter(has_heading);
        let says_count = |place: &usize| {
            (0..line_count.min(LINES_SEARCHED))
                .any(|other| role(lines.get(other, *place)) == Some(Role::Count))
        };
        let heading = headings
            .clone()
            .take(3)
            .find(says_count)
            .or_else(|| headings.next());
        let mut sums = Self {
            lines,
            line,
            entries: Vec::new(),
            heading,
        };
        if matches!(sums.role(line), Some(Role::Count | Role::Derived))
            || !lines.across && matches!(sums.role(line), Some(Role::Label | Role::Group))
        {
            return None;
        }
        let headed = sums
            .others()
            .take(LINES_SEARCHED)
            .any(|other| sums.role(other) == Some(Role::Count));
        let insist = headed || lines.task.layout.is_some();
        let mut seen = HashSet::new();
        for (place, sum) in (first..length).filter_map(|place| Some((place, key(place)?))) {
            let nothing_counted = || {
                sums.others().all(|other| {
                    lines
                        .get(other, place)
                        .whole()
                        .is_none_or(|count| count == 0)
                })
            };
            if !insist && !(seen.insert(sum) && (lines.task.is_possible(sum) || nothing_counted()))
            {
                return None;
            }
            sums.entries.push((place, sum));
        }
        // A long grid of rolls has many lines of distinct numbers, and each would be weighed against all the others.
        let opens_groups = || {
            sums.entries.len() >= 4.min(lines.task.table.len())
                && sums.entries.is_sorted_by_key(|(_, sum)| *sum)
                && (0..line).all(|earlier| lines.get(earlier, first).whole().is_none())
        };
        (headed
            || sums.entries.len() >= 2 && (insist || line_count <= MANY_LINES || opens_groups()))
        .then_some(sums)
    }

    fn others(&self) -> impl Iterator<Item = usize> + use<'a> {
        let (lines, own) = (self.lines, self.line);
        (0..lines.size().0)
            .filter(move |&line| line != own && (lines.across || lines.task.selects(line)))
    }

    fn heading(&self, line: usize) -> &'a Cell {
        self.heading
            .map_or(&Cell::Empty, |place| self.lines.get(line, place))
    }

    fn role(&self, line: usize) -> Option<Role> {
        role(self.heading(line))
    }

    /// `column 4 ("Mean")`.
    fn name(&self, line: usize) -> String {
        let heading = self
            .heading(line)
            .word()
            .map(|_| format!(" (\"{}\")", self.heading(line)));
        self.lines.named(&[line]) + &heading.unwrap_or_default()
    }

    fn cells(&self, line: usize) -> impl Iterator<Item = &'a Cell> + Clone {
        self.entries
            .iter()
            .map(move |(place, _)| self.lines.get(line, *place))
    }

    fn values(&self, line: usize) -> Vec<i128> {
        self.cells(line)
            .map(|cell| cell.whole().unwrap_or(0).into())
            .collect()
    }

    fn candidate(&self) -> Option<Candidate> {
        let sorted_lines = self.sort_lines();
        let (counts, task) = (&sorted_lines[0], self.lines.task);
        let headed = |wanted: Role| counts.iter().any(|line| self.role(*line) == Some(wanted));
        let headed_as_sums = matches!(self.role(self.line), Some(Role::Outcome | Role::Total));
        let in_words = self.cells(self.line).all(|cell| cell.word().is_some());
        if counts.is_empty()
            || (headed(Role::Roll) || headed(Role::Die))
                && (counts.len() > 1 || self.role(self.line) == self.role(counts[0]))
                && !headed_as_sums
                && task.layout.is_none()
        {
            return None;
        }
        let sizes: HashSet<i128> = counts
            .iter()
            .map(|line| self.values(*line).iter().sum())
            .collect();
        let has_marks = self
            .others()
            .take(LINES_SEARCHED)
            .any(|line| self.content(line) == Content::Marks);
        let sums: Vec<i64> = self.entries.iter().map(|(_, sum)| *sum).collect();
        let (complete, sorted) = (
            sums.iter().filter(|sum| task.is_possible(**sum)).count() == task.table.len(),
            sums.is_sorted() || sums.iter().rev().is_sorted(),
        );
        let repeats_heading = |line: &usize| {
            self.heading(*line).word().is_some() && self.heading(*line) == self.heading(self.line)
        };
        let goes_on = |line: &usize| {
            let values: Vec<i64> = self.cells(*line).filter_map(Cell::whole).collect();
            let is_run = values.len() > 1
                && values
                    .windows(2)
                    .all(|pair| pair[0].checked_add(1) == Some(pair[1]));
            counts.len() > 1
                && is_run
                && values.iter().all(|value| task.is_possible(*value))
                && !sums
                    .iter()
                    .any(|sum| (values[0]..=values[values.len() - 1]).contains(sum))
        };
        let second_block = self
            .others()
            .take(LINES_SEARCHED)
            .find(|line| repeats_heading(line) || goes_on(line));
        if second_block.is_some() && headed(Role::Roll) {
            return None;
        }
        let reading = match second_block.filter(|_| task.columns.is_none() || self.lines.across) {
            Some(line) => Err(Error::refused(
                format!("the sums go on in {}", self.name(line)),
                "move the second block so that all the sums are in one line",
            )),
            None if counts.len() == 1 || self.are_groups(counts, sizes.len() == 1) => {
                self.read(&sorted_lines)
            }
            None => {
                let cause = format!(
                    "there are counts in {}: they could be groups to add up, or only one could be the tally",
                    self.lines.named(counts)
                );
                Err(Error::refused(
                    cause,
                    "add them up with --layout groups, or keep just one (--columns picks a column)",
                ))
            }
        };
        Some(Candidate {
            reading,
            certain: headed(Role::Count)
                || in_words
                || has_marks
                || headed_as_sums && (counts.len() == 1 || complete && sorted)
                || complete && sorted && counts.len() >= 3 && sizes.len() == 1,
            complete,
            sorted,
            like_an_index: sums.iter().copied().eq(1..=sums.len() as i64),
            headed_as_sums: headed_as_sums || in_words,
            headed_as_groups: self.role(self.line) == Some(Role::Group),
            sums_selected: self.lines.across || task.selects(self.line),
            sums: sums.len(),
            count_lines: counts.len(),
        })
    }
}
