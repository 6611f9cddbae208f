//! Sheets of counts: one line of sums, and beside it a line of counts for the class or for each group.
//!
//! The same code reads them down and across. A *line* is a column in the one case and a row in the other, and a
//! *place* is a position along the lines.

use std::collections::{BTreeMap, HashSet};

use super::cell::{Cell, Kind, marks_value};
use super::grid::{Grid, left_out, places};
use super::vocabulary::{Role, are_extremes, is_numbered, named_sum, role};
use super::{Layout, MAX_ROLLS, Reading, Task};
use crate::error::{Error, Result};
use crate::text::{counted, grouped};

/// The sums are looked for in this many lines.
const LINES_SEARCHED: usize = 30;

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
            .map(|&line| if self.across { self.grid.rows[line].line } else { line + 1 })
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

/// What a line beside the sums holds.
#[derive(Clone, Copy, PartialEq)]
enum Content {
    Nothing,
    Clutter,
    Marks,
    Totals,
    Counts,
}

impl<'a> Sums<'a> {
    fn find(lines: Lines<'a>, line: usize) -> Option<Self> {
        let (line_count, length) = lines.size();
        let key = |place: usize| lines.get(line, place).whole().or_else(|| named_sum(lines.get(line, place)));
        let first = (0..length).find(|&place| key(place).is_some())?;
        // A number in a title may come before the heading.
        let titled = (first..length.min(first + 6))
            .find(|&place| key(place).is_none() && role(lines.get(line, place)) == Some(Role::Outcome));
        let first = (titled.unwrap_or(first)..length).find(|&place| key(place).is_some())?;
        // A cell alone in its row is a title, unless it says what lies below it.
        let has_heading = |place: &usize| {
            let cells = (0..line_count).map(|other| lines.get(other, *place)).filter(|cell| cell.is_filled());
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
        let heading = headings.clone().take(3).find(says_count).or_else(|| headings.next());
        let mut sums = Self { lines, line, entries: Vec::new(), heading };
        if matches!(sums.role(line), Some(Role::Count | Role::Derived))
            || !lines.across && matches!(sums.role(line), Some(Role::Label | Role::Group))
        {
            return None;
        }
        let headed = sums.others().take(LINES_SEARCHED).any(|other| sums.role(other) == Some(Role::Count));
        let insist = headed || lines.task.layout.is_some();
        let mut seen = HashSet::new();
        for (place, sum) in (first..length).filter_map(|place| Some((place, key(place)?))) {
            let nothing_counted =
                || sums.others().all(|other| lines.get(other, place).whole().is_none_or(|count| count == 0));
            if !insist && !(seen.insert(sum) && (lines.task.is_possible(sum) || nothing_counted())) {
                return None;
            }
            sums.entries.push((place, sum));
        }
        (headed || sums.entries.len() >= 2).then_some(sums)
    }

    fn others(&self) -> impl Iterator<Item = usize> + use<'a> {
        let (lines, own) = (self.lines, self.line);
        (0..lines.size().0).filter(move |&line| line != own && (lines.across || lines.task.selects(line)))
    }

    fn heading(&self, line: usize) -> &'a Cell {
        self.heading.map_or(&Cell::Empty, |place| self.lines.get(line, place))
    }

    fn role(&self, line: usize) -> Option<Role> {
        role(self.heading(line))
    }

    /// `column 4 ("Mean")`.
    fn name(&self, line: usize) -> String {
        let heading = self.heading(line).word().map(|_| format!(" (\"{}\")", self.heading(line)));
        self.lines.named(&[line]) + &heading.unwrap_or_default()
    }

    fn cells(&self, line: usize) -> impl Iterator<Item = &'a Cell> + Clone {
        self.entries.iter().map(move |(place, _)| self.lines.get(line, *place))
    }

    fn values(&self, line: usize) -> Vec<i128> {
        self.cells(line).map(|cell| cell.whole().unwrap_or(0).into()).collect()
    }

    fn content(&self, line: usize) -> Content {
        let filled = self.cells(line).filter(|cell| cell.is_filled());
        let (all, of_kind) = (filled.clone().count(), |kind: Kind| {
            filled.clone().filter(|cell| cell.kind() == Some(kind)).count()
        });
        let whole = filled.clone().filter(|cell| cell.whole().is_some()).count();
        let is_index = self.values(line).into_iter().eq(1..=self.entries.len() as i128);
        let chosen = !self.lines.across && self.lines.task.columns.is_some();
        // A title above sums that run across can have a number in it.
        let is_title = self.lines.across && line < self.line && 2 * all < self.entries.len();
        match self.role(line) {
            _ if all == 0 || is_title => Content::Nothing,
            _ if 2 * of_kind(Kind::Marks) > all => Content::Marks,
            Some(Role::Count) if 2 * of_kind(Kind::Decimal) < all && whole > 0 => Content::Counts,
            _ if chosen => Content::Counts,
            Some(Role::Derived) => Content::Clutter,
            Some(Role::Total) => Content::Totals,
            Some(Role::Label)
                if !self.lines.across
                    && !is_numbered(self.heading(line))
                    && (line < self.line || self.values(line).is_sorted()) =>
            {
                Content::Clutter
            }
            role if is_index && (line < self.line || role == Some(Role::Roll)) => Content::Clutter,
            _ if 2 * of_kind(Kind::Decimal) >= all || whole + of_kind(Kind::ThousandsOrDecimal) == 0 => {
                Content::Clutter
            }
            _ => Content::Counts,
        }
    }

    /// Whether `line` can be worked out from `source`: its running total, percentages, products or expectation.
    fn follows_from(&self, line: usize, source: usize) -> bool {
        let (values, counts) = (self.values(line), self.values(source));
        let (rolls, table) = (counts.iter().sum::<i128>(), self.lines.task.table);
        let near = |formula: &dyn Fn(usize) -> f64| {
            values.iter().enumerate().all(|(index, value)| (*value as f64 - formula(index)).abs() <= 0.5)
        };
        let running = counts.iter().scan(0, |so_far, count| {
            *so_far += count;
            Some(*so_far)
        });
        running.eq(values.iter().copied())
            || near(&|index| 100.0 * counts[index] as f64 / rolls as f64)
            || near(&|index| self.entries[index].1 as f64 * counts[index] as f64)
            || near(&|index| {
                rolls as f64 * table.share_of(table.indices(self.entries[index].1, self.entries[index].1))
            })
    }

    /// Whether the headings of `lines` number or letter them, like "A, B" or "Trial 1, Trial 2".
    fn are_numbered(&self, lines: &[usize]) -> bool {
        let stem = |line: &usize| {
            self.heading(*line)
                .to_string()
                .split(' ')
                .filter(|word| word.chars().count() > 1)
                .collect::<String>()
                .replace(|c: char| c.is_ascii_digit(), "")
        };
        self.heading.is_some()
            && lines.iter().all(|line| self.heading(*line).is_filled() && stem(line) == stem(&lines[0]))
    }

    /// The lines of counts, the lines of stated totals, and the rest that are not empty.
    fn sort_lines(&self) -> [Vec<usize>; 3] {
        let contents: Vec<(usize, Content)> = self.others().map(|line| (line, self.content(line))).collect();
        let with = |wanted: Content| -> Vec<usize> {
            contents.iter().filter(|(_, content)| *content == wanted).map(|(line, _)| *line).collect()
        };
        let (mut counts, mut totals) = (with(Content::Counts), with(Content::Totals));
        let plain: Vec<usize> =
            counts.iter().copied().filter(|line| self.role(*line) != Some(Role::Extreme)).collect();
        counts.retain(|&line| {
            let beside = |&(place, _): &(usize, i64)| {
                (
                    self.lines.get(line, place).whole(),
                    plain.iter().filter_map(|&other| self.lines.get(other, place).whole()).collect(),
                )
            };
            self.role(line) != Some(Role::Extreme) || !are_extremes(self.entries.iter().map(beside))
        });
        if let [rest @ .., last] = counts.as_slice()
            && rest.len() >= 2
        {
            let added = rest.iter().fold(vec![0; self.entries.len()], |sum, line| {
                sum.iter().zip(self.values(*line)).map(|(a, b)| a + b).collect()
            });
            if added == self.values(*last) {
                totals.extend(counts.pop());
            }
        }
        let labelled = |line: &usize| {
            !self.lines.across
                || self.heading(*line).word().is_some() && self.role(self.line) != Some(Role::Group)
        };
        if (2..=5).contains(&counts.len())
            && !self.are_numbered(&counts)
            && self.lines.task.layout != Some(Layout::Groups)
        {
            let source = counts
                .iter()
                .copied()
                .find(|line| self.role(*line) == Some(Role::Count))
                .unwrap_or(counts[0]);
            counts.retain(|line| *line == source || !labelled(line) || !self.follows_from(*line, source));
        }
        if counts.is_empty() {
            counts = if totals.is_empty() { with(Content::Marks) } else { std::mem::take(&mut totals) };
        }
        let used: HashSet<usize> = counts.iter().chain(&totals).copied().collect();
        let rest = contents
            .iter()
            .filter(|(line, content)| *content != Content::Nothing && !used.contains(line))
            .map(|(line, _)| *line)
            .collect();
        [counts, totals, rest]
    }

    fn count(&self, line: usize, place: usize) -> Result<u64> {
        let cell = self.lines.get(line, place);
        let cause = match cell {
            Cell::Empty => return Ok(0),
            Cell::Whole(count) if *count < 0 => format!("{count} cannot be a count"),
            Cell::Whole(count) if *count as u64 > MAX_ROLLS => {
                format!("{count} passes the limit of {} rolls", grouped(MAX_ROLLS))
            }
            Cell::Whole(count) => return Ok(*count as u64),
            Cell::Other(Kind::Marks, marks)
                if marks.split(' ').rev().skip(1).any(|bundle| bundle.len() == 4) =>
            {
                format!("in \"{cell}\" a bundle of four strokes could mean five")
            }
            Cell::Other(Kind::Marks, marks) if self.content(line) == Content::Marks => {
                return Ok(marks_value(marks).unwrap_or(0) as u64);
            }
            _ => cell.complaint(),
        };
        Err(self.lines.fault(line, place, cause, "write how often this sum came up, in plain digits"))
    }

    fn check_total(&self, line: usize, place: usize, added: u64) -> Result<()> {
        match self.lines.get(line, place).whole() {
            Some(stated) if u64::try_from(stated) != Ok(added) => {
                let cause = format!("the stated total is {stated}, but the counts add up to {added}");
                Err(self.lines.fault(line, place, cause, "mend the count or the total that is wrong"))
            }
            _ => Ok(()),
        }
    }

    /// A number in a line of counts with no sum beside it must be a total or be labelled as something else.
    fn check_strays(&self, line: usize, added: u64, single: bool) -> Result<()> {
        for place in 0..self.lines.size().1 {
            let (label, cell) = (self.lines.get(self.line, place), self.lines.get(line, place));
            let Some(number) = cell
                .whole()
                .filter(|_| self.entries.binary_search_by_key(&place, |(place, _)| *place).is_err())
            else {
                continue;
            };
            let is_label = self.heading.is_some_and(|heading| place < heading || place == heading && !single)
                || place < self.entries[0].0 && !single;
            match role(label) {
                Some(Role::Total) if Some(place) != self.heading => self.check_total(line, place, added)?,
                Some(Role::Derived | Role::Label | Role::Group) => {}
                _ if is_label || u64::try_from(number) == Ok(added) => {}
                _ => {
                    let cause = if label.is_filled() {
                        format!("\"{label}\" is not a sum, yet has the count {number}")
                    } else {
                        format!("the count {number} has no sum")
                    };
                    return Err(self.lines.fault(
                        self.line,
                        place,
                        cause,
                        &format!("write the sum, or mend the total: the other counts add up to {added}"),
                    ));
                }
            }
        }
        Ok(())
    }

    fn read(&self, [counts, totals, rest]: &[Vec<usize>; 3]) -> Result<Reading> {
        let (mut tally, mut by_line, mut blanks) = (BTreeMap::new(), vec![0u64; counts.len()], 0);
        for &(place, sum) in &self.entries {
            let mut added = 0u64;
            for (&line, line_total) in counts.iter().zip(&mut by_line) {
                let count = self.count(line, place)?;
                blanks += u64::from(!self.lines.get(line, place).is_filled());
                (added, *line_total) = (added + count, *line_total + count);
            }
            totals.iter().try_for_each(|&line| self.check_total(line, place, added))?;
            if added > 0 && !self.lines.task.is_possible(sum) {
                return Err(self.lines.fault(
                    self.line,
                    place,
                    self.lines.task.impossible(sum),
                    super::MEND_OR_OTHER_DICE,
                ));
            }
            if tally.insert(sum, added).is_some() {
                return Err(self.lines.fault(
                    self.line,
                    place,
                    format!("the sum {sum} is listed twice"),
                    "give each sum one count, or use --layout rolls if these are rolls",
                ));
            }
        }
        let rolls = by_line.iter().sum();
        counts
            .iter()
            .zip(by_line)
            .try_for_each(|(&line, added)| self.check_strays(line, added, counts.len() == 1))?;
        totals.iter().try_for_each(|&line| self.check_strays(line, rolls, false))?;
        let whose = if counts.len() == 1 {
            "a tally".to_owned()
        } else {
            format!("the tallies of {} groups", grouped(counts.len()))
        };
        let mut parts = vec![format!(
            "{} as {whose}: sums in {}, counts in {}",
            counted(rolls, "roll", "rolls"),
            self.lines.named(&[self.line]),
            self.lines.named(counts)
        )];
        parts
            .extend((blanks > 0).then(|| {
                format!("{} as 0", counted(blanks, "empty cell was read", "empty cells were read"))
            }));
        parts.extend(
            (self.content(counts[0]) == Content::Marks)
                .then(|| "each stroke was counted as one roll".to_owned()),
        );
        parts.extend(left_out(&rest.iter().map(|&line| self.name(line)).collect::<Vec<_>>()));
        Ok(Reading { tally: tally.into(), words: parts.join("; ") })
    }

    /// Whether several lines of counts are surely groups, and not a prediction or a running tally beside the result.
    fn are_groups(&self, counts: &[usize], equal_sizes: bool) -> bool {
        let task = self.lines.task;
        if task.layout.is_some() || task.columns.is_some() && !self.lines.across {
            return task.layout != Some(Layout::Tally);
        }
        if self.lines.across && matches!(self.role(self.line), Some(Role::Group | Role::Label)) {
            return true;
        }
        let grows = counts.windows(2).all(|pair| {
            self.values(pair[0]).iter().zip(self.values(pair[1])).all(|(before, after)| *before <= after)
        });
        let unheaded = counts.iter().all(|line| !self.heading(*line).is_filled());
        let many = counts.len() >= 3
            && (self.lines.across || equal_sizes)
            && counts.iter().all(|line| self.role(*line) != Some(Role::Count));
        (equal_sizes || !grows || counts.iter().all(|line| self.role(*line) == Some(Role::Group)))
            && (self.are_numbered(counts) || many || unheaded && self.lines.across)
    }

    fn candidate(&self) -> Option<Candidate> {
        let sorted_lines = self.sort_lines();
        let (counts, task) = (&sorted_lines[0], self.lines.task);
        let headed = |wanted: Role| counts.iter().any(|line| self.role(*line) == Some(wanted));
        let headed_as_sums = matches!(self.role(self.line), Some(Role::Outcome | Role::Total));
        let in_words = self.cells(self.line).all(|cell| cell.word().is_some());
        if counts.is_empty()
            || (headed(Role::Roll) || headed(Role::Die))
                && counts.len() > 1
                && !headed_as_sums
                && task.layout.is_none()
        {
            return None;
        }
        let sizes: HashSet<i128> = counts.iter().map(|line| self.values(*line).iter().sum()).collect();
        let has_marks = self.others().take(LINES_SEARCHED).any(|line| self.content(line) == Content::Marks);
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
            let is_run =
                values.len() > 1 && values.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]));
            counts.len() > 1
                && is_run
                && values.iter().all(|value| task.is_possible(*value))
                && !sums.iter().any(|sum| (values[0]..=values[values.len() - 1]).contains(sum))
        };
        let second_block =
            self.others().take(LINES_SEARCHED).find(|line| repeats_heading(line) || goes_on(line));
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

/// Every line that could be the sums, down and then across.
pub(super) fn candidates(grid: &Grid, task: &Task) -> Vec<Candidate> {
    let both_ways = [false, true].map(|across| Lines { grid, task, across });
    let found = both_ways.into_iter().flat_map(|lines| {
        (0..lines.size().0.min(LINES_SEARCHED)).filter_map(move |line| Sums::find(lines, line))
    });
    found.filter_map(|sums| sums.candidate()).collect()
}

/// Counts with no sums beside them, one for each possible sum in order: a single line or, if told so, a row a group.
pub(super) fn unlabelled(grid: &Grid, task: &Task) -> Option<Candidate> {
    let numbers = |(row, cells): (usize, &super::grid::Row)| -> Vec<(usize, usize)> {
        let first = cells.cells.iter().position(Cell::is_numeric).unwrap_or(grid.width);
        (first..cells.cells.len())
            .filter(|&column| task.selects(column) && cells.get(column).is_filled())
            .map(|column| (row, column))
            .collect()
    };
    if task.layout != Some(Layout::Groups) && grid.rows.len() > task.table.len() + LINES_SEARCHED {
        return None;
    }
    let mut rows: Vec<Vec<(usize, usize)>> =
        grid.rows.iter().enumerate().map(numbers).filter(|cells| !cells.is_empty()).collect();
    if rows.iter().all(|cells| cells.len() == 1 && cells[0].1 == rows[0][0].1) {
        // Labels beside a column of counts could put the sums in any order.
        if rows.iter().any(|cells| grid.rows[cells[0].0].filled().count() > 1) && task.layout.is_none() {
            return None;
        }
        rows = vec![rows.concat()];
    }
    if rows.iter().any(|cells| cells.len() != task.table.len())
        || rows.len() > 1 && task.layout != Some(Layout::Groups)
    {
        return None;
    }
    let read = || {
        let mut counts = vec![0u64; task.table.len()];
        for (index, &(row, column)) in rows.iter().flat_map(|cells| cells.iter().enumerate()) {
            let cell = grid.rows[row].get(column);
            let count =
                cell.whole().and_then(|count| u64::try_from(count).ok()).filter(|count| *count <= MAX_ROLLS);
            counts[index] += count.ok_or_else(|| {
                grid.fault(
                    row,
                    column,
                    format!("\"{cell}\" cannot be a count"),
                    "write how often the sum came up, in plain digits",
                )
            })?;
        }
        let words = format!(
            "{} as a tally: a count for each sum from {} to {}, in order",
            counted(counts.iter().sum(), "roll", "rolls"),
            task.table.lowest(),
            task.table.highest()
        );
        Ok(Reading {
            tally: crate::experiment::Tally::from_ascending(
                (0..).map(|index| task.table.sum(index)).take(counts.len()).zip(counts),
            ),
            words,
        })
    };
    let certain = grid
        .rows
        .iter()
        .flat_map(|row| row.cells.iter().take(LINES_SEARCHED))
        .any(|cell| role(cell) == Some(Role::Count));
    let headed_as_rolls = grid
        .rows
        .iter()
        .flat_map(|row| row.cells.first())
        .any(|cell| matches!(role(cell), Some(Role::Roll | Role::Outcome | Role::Die)));
    (certain || !headed_as_rolls || task.layout.is_some()).then(|| Candidate {
        reading: read(),
        certain,
        complete: true,
        sorted: true,
        like_an_index: false,
        headed_as_sums: false,
        headed_as_groups: false,
        sums_selected: true,
        sums: task.table.len(),
        count_lines: 1,
    })
}
