//! What a reading took from a sheet and what it left out, in words.

use super::Sheet;
use super::guess::Candidate;
use super::options::{Direction, Layout};
use super::pointing::{MarkedCount, Pointing};
use super::selection::Indices;
use super::task::Task;
use crate::text::{counted, grouped, listed};

/// A longer list is cut, and "others" becomes its last item.
const LONGEST_LIST: usize = 6;
/// A tally of more rolls than this is remarked on.
const MORE_THAN_A_CLASS_ROLLS: u64 = 100_000;

pub(super) struct Wording<'a> {
    sheet: &'a Sheet,
    task: &'a Task<'a>,
    pointing: &'a Pointing,
    count: &'a MarkedCount,
}

impl<'a> Wording<'a> {
    pub fn of(
        sheet: &'a Sheet,
        Candidate {
            pointing, count, ..
        }: &'a Candidate,
        task: &'a Task,
    ) -> Self {
        Self {
            sheet,
            task,
            pointing,
            count,
        }
    }

    /// Enough to tell it from another reading: `30 rolls in column 3 ("Result"), without line 9`.
    pub fn summary(&self) -> String {
        let mut summary = counted(self.count.rolls(), "roll", "rolls") + &self.shape();

        if let Some(name) = &self.sheet.name {
            summary += &format!(", on the sheet \"{name}\"");
        }
        let [columns, rows] = [Direction::Down, Direction::Across].map(|it| self.left_out(it));
        let left_out: Vec<String> = columns.into_iter().chain(rows).collect();
        if !left_out.is_empty() {
            summary += &format!(", without {}", left_out.join(" or "));
        }
        summary
    }

    /// The summary, and whatever a reader should check.
    pub fn in_full(&self) -> String {
        let reading = self.count;
        let are_counts = self.pointing.layout.holds_counts();
        let mut clauses = vec![self.summary()];

        if are_counts && reading.rolls() > MORE_THAN_A_CLASS_ROLLS {
            clauses.push("that is more than a class can roll, so check the counts".to_owned());
        }
        clauses.extend(self.sums_not_listed());
        if reading.empty_cells > 0 {
            let cells_were = counted(reading.empty_cells, "empty cell was", "empty cells were");
            let fate = if are_counts { "read as 0" } else { "skipped" };
            clauses.push(format!("{cells_were} {fate}"));
        }
        if reading.set_aside > 0 {
            let rolls = grouped(reading.set_aside);
            clauses.push(format!("{rolls} missed the condition, and so are left out"));
        }
        clauses.join("; ")
    }

    fn shape(&self) -> String {
        let (data, sums) = (&self.pointing.data, &self.count.sums);
        let (direction, noun) = (self.pointing.way(), self.task.dice.printed_noun());
        let lines = self.name(direction, data.lines(direction));
        let cells = match data.rows.len() {
            1 => self.name(Direction::Across, &data.rows),
            _ => lines.clone(),
        };

        let kind = match self.pointing.layout {
            Layout::Rolls => return format!(" in {cells}"),
            Layout::Digits => return format!(", a digit each, in {cells}"),
            Layout::Dice => return format!(", with their dice in {lines}"),
            Layout::Pairs => return format!(" as pairs, with the first die running {direction}"),
            Layout::Tally => "a tally",
            Layout::Strokes => "a tally of strokes",
            Layout::Groups => "tallies added up",
        };
        let sums_are = self.name(direction, sums);
        match sums.is_empty() {
            true => format!(" as {kind} in {cells}: a count for each {noun}, in order"),
            false => format!(" as {kind}: {noun}s in {sums_are}, counts in {lines}"),
        }
    }

    fn sums_not_listed(&self) -> Option<String> {
        let table = self.task.table;
        let is_missing = |&index: &usize| {
            let sum = table.sum(index);
            !self.count.by_sum.contains_key(&sum)
                && !self.count.lumps.iter().any(|it| it.contains(sum))
        };
        let missing: Indices = (0..table.len()).filter(is_missing).collect();
        if missing.is_empty() || self.count.sums.is_empty() {
            return None;
        }

        let sums = in_runs(&missing, |index| table.label_of(table.sum(index)));
        let verb = if missing.len() == 1 { "is" } else { "are" };
        Some(format!(
            "{sums} {verb} not listed, and so counted as never rolled"
        ))
    }

    /// The unused lines that have a number. Columns count only if they have it beside the data.
    fn left_out(&self, direction: Direction) -> Option<String> {
        let (data, sums) = (&self.pointing.data, &self.count.sums);
        let grid = &self.sheet.grid;
        let has_number = |row, column| grid.cell(row, column).is_countable();
        let (count, is_numbers): (usize, &dyn Fn(usize) -> bool) = match direction {
            Direction::Down => (grid.width(), &|it| {
                data.rows.iter().any(|row| has_number(row, it))
            }),
            Direction::Across => (grid.height(), &|it| {
                (0..grid.width()).any(|column| has_number(it, column))
            }),
        };

        let mut unused = Indices::from_iter(0..count) - data.lines(direction);
        if direction == self.pointing.way() {
            unused = unused - sums;
        }
        let lines: Indices = unused.iter().filter(|&line| is_numbers(line)).collect();
        (!lines.is_empty()).then(|| self.name(direction, &lines))
    }

    /// `columns 2 to 6`, or `line 1 ("Face")`.
    fn name(&self, direction: Direction, lines: &Indices) -> String {
        let grid = &self.sheet.grid;
        let (noun, numbers) = match direction {
            Direction::Down => ("column", in_runs(lines, |it| grouped(it + 1))),
            Direction::Across => ("line", in_runs(lines, |it| grouped(grid.line_number(it)))),
        };
        let (Some(line), 1) = (lines.first(), lines.len()) else {
            return format!("{noun}s {numbers}");
        };

        let first_row = self.pointing.data.rows.first().unwrap_or(0);
        let heading = match direction {
            Direction::Down => grid.cell(first_row.saturating_sub(1), line),
            Direction::Across => grid.cell(line, 0),
        };
        match heading.is_word() {
            true => format!("{noun} {numbers} (\"{heading}\")"),
            false => format!("{noun} {numbers}"),
        }
    }
}

/// `1, 2 and 5 to 9`.
fn in_runs(indices: &Indices, name: impl Fn(usize) -> String) -> String {
    let mut items = Vec::new();
    for run in indices.ranges().take(LONGEST_LIST + 1) {
        if run.end() - run.start() > 1 {
            items.push(format!("{} to {}", name(*run.start()), name(*run.end())));
        } else {
            items.extend(run.map(&name));
        }
    }

    if items.len() > LONGEST_LIST {
        items.truncate(LONGEST_LIST - 1);
        items.push("others".to_owned());
    }
    listed(&items, "and")
}
