//! Sheets of rolls: every cell a roll, or every row a roll with a column for each die.

use std::collections::BTreeMap;

use super::cell::{Cell, Kind};
use super::grid::{Grid, Row, left_out, places};
use super::vocabulary::{Role, are_extremes, is_numbered, role};
use super::{Layout, MEND_OR_OTHER_DICE, Reading, Task, two_readings};
use crate::dice::Die;
use crate::error::{Error, Result};
use crate::text::counted;

/// Headings are looked for in this many rows.
const ROWS_SEARCHED: usize = 20;

/// A reading that goes on past its faults, to learn how badly it fits.
#[derive(Default)]
pub(super) struct Attempt {
    counts: BTreeMap<i64, u64>,
    first_fault: Option<Error>,
    pub faults: usize,
    pub cells: usize,
    words: String,
}

impl Attempt {
    fn fault(&mut self, error: impl FnOnce() -> Error) {
        self.faults += 1;
        self.first_fault.get_or_insert_with(error);
    }

    /// Whether it has no more faults than slips of the pen would explain.
    pub fn nearly_fits(&self) -> bool {
        self.cells > 0 && self.faults <= 1 + self.cells / 50
    }

    pub fn reading(&self) -> Result<Reading> {
        match &self.first_fault {
            Some(error) => Err(error.clone()),
            None => Ok(Reading { tally: self.counts.clone().into(), words: self.words.clone() }),
        }
    }

    /// What it would be, faults aside.
    pub fn described(&self) -> String {
        match &self.first_fault {
            Some(error) => format!("{}, but {}", self.words, error.cause()),
            None => self.words.clone(),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Empty,
    /// With what to call it, if it has no heading.
    Clutter(&'static str),
    Totals,
    Data,
}

struct Sheet<'a> {
    grid: &'a Grid,
    task: &'a Task<'a>,
    heading: Option<usize>,
    /// The rows of data, and those that state totals.
    body: Vec<usize>,
    total_rows: Vec<usize>,
    /// Lines with numbers in them that were not read.
    skipped: Vec<usize>,
}

fn has_numbers(row: &Row) -> bool {
    row.cells.iter().any(Cell::is_numeric)
}

/// The row of headings, and the first row after them and any titles.
fn find_heading(grid: &Grid) -> (Option<usize>, usize) {
    let rows = &grid.rows[..grid.rows.len().min(ROWS_SEARCHED)];
    let usual_width = grid.rows[grid.rows.len() / 2..]
        .iter()
        .take(ROWS_SEARCHED)
        .map(|row| row.filled().count())
        .max()
        .unwrap_or(0);
    let is_wide = |row: &Row| 2 * row.filled().count() > usual_width;
    let is_known = |row: &Row| row.filled().take(ROWS_SEARCHED).any(|cell| role(cell).is_some());
    // "Student, 1, 2, 3" numbers the rolls, and "Roll 1 Roll 2" is two headings split at their spaces.
    let is_numbering = |row: &Row| {
        let (numbers, words) = (
            row.cells.iter().filter_map(Cell::whole),
            row.filled().filter(|cell| cell.word().is_some()).count(),
        );
        let count = numbers.clone().count();
        grid.rows.len() > 1
            && numbers.eq(1..=count as i64)
            && (count >= 5
                || count >= 4 && !row.get(0).is_filled() && grid.rows[1].get(0).is_filled()
                || count >= 2 && (words >= count || words > 0 && is_known(row)))
    };
    // "Class, 8" above the headings is a title, where "Ada, 3" among the data is not.
    let is_title = |index: usize| {
        let (row, later) = (&rows[index], &rows[index + 1..]);
        let set_apart = later.first().is_some_and(|next| next.line > row.line + 1);
        let headings_follow = later.iter().take(5).any(|later| {
            !has_numbers(later) && is_wide(later) && (set_apart || is_known(later) || usual_width > 2)
        });
        row.filled().next().is_some_and(|cell| cell.word().is_some())
            && row.filled().filter(|cell| cell.is_numeric()).count() == 1
            && headings_follow
    };
    let data = (0..rows.len()).find(|&index| has_numbers(&rows[index]) && !is_title(index)).unwrap_or(0);
    if rows.get(data).is_some_and(is_numbering) {
        return (Some(data), data + 1);
    }
    let mut wide = (0..data).filter(|&index| is_wide(&rows[index]) && !has_numbers(&rows[index]));
    match wide.clone().rfind(|&index| is_known(&rows[index])).or(if usual_width > 1 {
        wide.next()
    } else {
        wide.next_back()
    }) {
        Some(heading) => (Some(heading), heading + 1),
        None => (None, data),
    }
}

impl<'a> Sheet<'a> {
    fn new(grid: &'a Grid, task: &'a Task) -> Self {
        let (heading, start) = find_heading(grid);
        let skipped = grid.rows[..start]
            .iter()
            .filter(|row| has_numbers(row) || heading.is_some() && grid.width == 1)
            .map(|row| row.line)
            .collect();
        let mut sheet = Self { grid, task, heading, body: Vec::new(), total_rows: Vec::new(), skipped };
        let last_numbers = grid.rows.iter().rposition(has_numbers).unwrap_or(0);
        for (index, row) in grid.rows.iter().enumerate().skip(start) {
            let label = row.filled().next().unwrap_or(&Cell::Empty);
            let is_remark = label.word().is_some_and(|text| {
                text.starts_with('#') && !has_numbers(row)
                    || row.filled().count() == 1
                        && (text.contains(' ') || index > last_numbers && text.len() > 5)
            });
            let near_the_end = index + ROWS_SEARCHED > last_numbers;
            match label.word().filter(|_| near_the_end).and_then(|_| role(label)) {
                _ if heading.is_some_and(|heading| grid.rows[heading].cells == row.cells)
                    && label.word().is_some() => {}
                _ if is_remark => sheet.skipped.push(row.line),
                Some(Role::Total) if !sheet.body.is_empty() => sheet.total_rows.push(index),
                Some(Role::Derived | Role::Count) if !sheet.body.is_empty() => sheet.skipped.push(row.line),
                Some(Role::Extreme) if sheet.body.len() > 1 && sheet.holds_extremes(row) => {
                    sheet.skipped.push(row.line)
                }
                _ => sheet.body.push(index),
            }
        }
        sheet
    }

    /// Whether a row has the largest, or the smallest, of each column so far.
    fn holds_extremes(&self, row: &Row) -> bool {
        let columns = (0..row.cells.len()).filter(|&column| row.get(column).whole().is_some());
        are_extremes(
            columns.map(|column| {
                (row.get(column).whole(), self.cells(column).filter_map(Cell::whole).collect())
            }),
        )
    }

    fn heading(&self, column: usize) -> &'a Cell {
        self.heading.map_or(&Cell::Empty, |row| self.grid.rows[row].get(column))
    }

    fn cells(&self, column: usize) -> impl Iterator<Item = &'a Cell> + Clone {
        self.body.iter().map(move |&row| self.grid.rows[row].get(column))
    }

    /// `leading` says that no column of data stands to the left.
    fn classify(&self, column: usize, leading: bool) -> Column {
        let filled = self.cells(column).filter(|cell| cell.is_filled());
        let (all, numbers) = (filled.clone().count(), filled.clone().filter_map(Cell::whole));
        let (whole, of_kind) = (numbers.clone().count(), |kind: Kind| {
            filled.clone().filter(|cell| cell.kind() == Some(kind)).count()
        });
        let steps = || numbers.clone().zip(numbers.clone().skip(1)).map(|(a, b)| b.saturating_sub(a));
        let role = role(self.heading(column));
        let is_data = matches!(role, Some(Role::Roll | Role::Die | Role::Outcome));
        let numbered = is_numbered(self.heading(column));
        let least_rows = if role == Some(Role::Roll) {
            2
        } else if numbers.clone().next() == Some(1) {
            4
        } else {
            6
        };
        let counts_up = whole >= least_rows && steps().all(|step| step == 1)
            || whole >= 8 && steps().all(|step| step > 0);
        let has_company = || {
            self.body
                .iter()
                .any(|&row| self.grid.rows[row].filled().filter(|cell| cell.is_numeric()).nth(1).is_some())
        };
        match role {
            _ if all == 0 => Column::Empty,
            _ if !self.task.selects(column) => Column::Clutter("unchosen"),
            _ if self.task.columns.is_some() => Column::Data,
            _ if 2 * of_kind(Kind::Stamp) > all => Column::Clutter("timestamp"),
            _ if counts_up
                && !numbered
                && role != Some(Role::Outcome)
                && (leading
                    || whole >= 8
                    || role == Some(Role::Roll) && self.heading(column) == self.heading(0))
                && has_company() =>
            {
                Column::Clutter("index")
            }
            Some(Role::Derived | Role::Label) if !numbered && has_company() => Column::Clutter("label"),
            Some(Role::Group)
                if leading && !numbered && self.heading(column).to_string().split(' ').count() == 1 =>
            {
                Column::Clutter("label")
            }
            Some(Role::Total) => Column::Totals,
            _ if whole == 0
                && (!is_data || leading && has_company())
                && of_kind(Kind::Garbled) + of_kind(Kind::ThousandsOrDecimal) == 0
                && (all > 1 || leading || self.heading(column).is_filled()) =>
            {
                Column::Clutter("text")
            }
            _ if !is_data
                && all >= 4
                && (4 * of_kind(Kind::Word) > 3 * all || 2 * of_kind(Kind::Decimal) > all) =>
            {
                Column::Clutter("text")
            }
            _ => Column::Data,
        }
    }

    fn row_sum(&self, row: usize, columns: &[usize]) -> i128 {
        columns.iter().filter_map(|&column| self.grid.rows[row].get(column).whole()).map(i128::from).sum()
    }

    /// The columns of data, those of totals, and the names of the rest.
    fn sort_columns(&self) -> (Vec<usize>, Vec<usize>, Vec<String>) {
        let (mut data, mut totals, mut rest) = (Vec::new(), Vec::new(), Vec::new());
        for column in 0..self.grid.width {
            // One long line has no columns to speak of.
            let is_plain = self.body.len() == 1
                && self.heading.is_none()
                && self.task.columns.is_none()
                && self.grid.rows[self.body[0]].get(column).whole().is_some();
            match if is_plain { Column::Data } else { self.classify(column, data.is_empty()) } {
                Column::Empty => {}
                Column::Data => data.push(column),
                Column::Totals => totals.push(column),
                Column::Clutter(kind) => rest.push(match self.heading(column).word() {
                    Some(_) => format!("the {} column", self.heading(column).to_string().to_lowercase()),
                    None => format!("column {} ({kind})", column + 1),
                }),
            }
        }
        let plain: Vec<usize> = data
            .iter()
            .copied()
            .filter(|column| role(self.heading(*column)) != Some(Role::Extreme))
            .collect();
        data.retain(|&column| {
            let beside = |&row: &usize| {
                (
                    self.grid.rows[row].get(column).whole(),
                    plain.iter().filter_map(|&other| self.grid.rows[row].get(other).whole()).collect(),
                )
            };
            let derived = role(self.heading(column)) == Some(Role::Extreme)
                && self.task.columns.is_none()
                && are_extremes(self.body.iter().map(beside));
            rest.extend(
                derived.then(|| format!("the {} column", self.heading(column).to_string().to_lowercase())),
            );
            !derived
        });
        let adds_up = |column: usize, parts: &[usize]| {
            self.body.iter().all(|&row| {
                self.grid.rows[row].get(column).whole().map(i128::from) == Some(self.row_sum(row, parts))
            })
        };
        if self.body.len() >= 3 && data.len() >= 3 && self.task.columns.is_none() {
            if adds_up(data[data.len() - 1], &data[..data.len() - 1]) {
                totals.extend(data.pop());
            } else if adds_up(data[0], &data[1..]) {
                totals.push(data.remove(0));
            }
        }
        if data.is_empty() {
            data = std::mem::take(&mut totals);
        }
        (data, totals, rest)
    }

    fn check_totals(
        &self,
        attempt: &mut Attempt,
        data: &[usize],
        totals: &[usize],
        of_row: impl Fn(usize) -> Option<i64>,
    ) {
        let wrong = |row, column, stated, added: i128| {
            self.grid.fault(
                row,
                column,
                format!("the stated total is {stated}, but the rolls add up to {added}"),
                "mend the roll or the total that is wrong",
            )
        };
        for (&row, &column) in self.body.iter().flat_map(|row| totals.iter().map(move |column| (row, column)))
        {
            let added = self.row_sum(row, data);
            if let Some(stated) = self.grid.rows[row]
                .get(column)
                .whole()
                .filter(|stated| i128::from(*stated) != added && Some(*stated) != of_row(row))
            {
                attempt.fault(|| wrong(row, column, stated, added));
            }
        }
        let rolls = i128::from(attempt.counts.values().sum::<u64>());
        let everything: i128 = if self.total_rows.is_empty() {
            0
        } else {
            self.body.iter().map(|&row| self.row_sum(row, data)).sum()
        };
        for (&row, &column) in
            self.total_rows.iter().flat_map(|row| data.iter().map(move |column| (row, column)))
        {
            let numbers = self.cells(column).filter_map(Cell::whole).map(i128::from);
            let (added, entries) = (numbers.clone().sum(), numbers.count() as i128);
            if let Some(stated) = self.grid.rows[row]
                .get(column)
                .whole()
                .filter(|stated| ![added, entries, rolls, everything].contains(&i128::from(*stated)))
            {
                attempt.fault(|| wrong(row, column, stated, added));
            }
        }
    }

    fn as_rolls(&self, data: &[usize], totals: &[usize]) -> Attempt {
        let mut attempt = Attempt::default();
        for (&row, &column) in self.body.iter().flat_map(|row| data.iter().map(move |column| (row, column))) {
            let cell = self.grid.rows[row].get(column);
            attempt.cells += usize::from(cell.is_filled());
            match cell {
                Cell::Empty => {}
                Cell::Whole(sum) if self.task.is_possible(*sum) => {
                    *attempt.counts.entry(*sum).or_default() += 1
                }
                Cell::Whole(sum) => attempt
                    .fault(|| self.grid.fault(row, column, self.task.impossible(*sum), MEND_OR_OTHER_DICE)),
                _ => attempt.fault(|| {
                    self.grid.fault(
                        row,
                        column,
                        cell.complaint(),
                        "mend or empty the cell, or pick the columns of rolls with --columns",
                    )
                }),
            }
        }
        self.check_totals(&mut attempt, data, totals, |_| None);
        let place = match self.body.as_slice() {
            [only] => format!("on line {}", self.grid.rows[*only].line),
            _ => format!("in {}", named(data)),
        };
        attempt.words = format!("{} {place}", counted(attempt.cells as u64, "roll", "rolls"));
        let empty = (self.body.len() * data.len() - attempt.cells) as u64;
        attempt.words.extend(
            (empty > 0)
                .then(|| format!("; {} skipped", counted(empty, "empty cell was", "empty cells were"))),
        );
        attempt
    }

    fn as_dice(&self, data: &[usize], totals: &[usize]) -> Attempt {
        let (mut attempt, dice) = (Attempt::default(), self.task.dice);
        let faces: Vec<Die> = dice.each_die().map(|pool| pool.settled_die()).collect();
        let shown = |row: usize, (&column, die): (&usize, &Die)| {
            self.grid.rows[row]
                .get(column)
                .whole()
                .filter(|face| die.face_from(*face).is_some_and(|(found, _)| found == *face))
        };
        let sum_of = |row: usize| {
            data.iter()
                .zip(&faces)
                .map(|die| shown(row, die))
                .collect::<Option<Vec<i64>>>()
                .map(|mut faces| dice.sum_of(&mut faces))
        };
        for &row in self
            .body
            .iter()
            .filter(|&&row| data.iter().any(|&column| self.grid.rows[row].get(column).is_filled()))
        {
            attempt.cells += data.len();
            if let Some(sum) = sum_of(row) {
                *attempt.counts.entry(sum).or_default() += 1;
                continue;
            }
            for (&column, _) in data.iter().zip(&faces).filter(|die| shown(row, *die).is_none()) {
                attempt.fault(|| match self.grid.rows[row].get(column) {
                    Cell::Empty => self.grid.fault(
                        row,
                        column,
                        "this die is missing from its roll",
                        "fill it in, or remove the whole row",
                    ),
                    Cell::Whole(face) => self.grid.fault(
                        row,
                        column,
                        format!("{face} cannot be rolled with this die of {dice}"),
                        MEND_OR_OTHER_DICE,
                    ),
                    cell => self.grid.fault(
                        row,
                        column,
                        cell.complaint(),
                        "mend the cell, or remove the whole row",
                    ),
                });
            }
        }
        self.check_totals(&mut attempt, data, totals, sum_of);
        attempt.words = format!(
            "{}, a row each, with a die in each of {}",
            counted((attempt.cells / data.len()) as u64, "roll", "rolls"),
            named(data)
        );
        attempt
    }

    /// Whether the columns are dice or whole rolls.
    fn choose(&self, data: &[usize], totals: &[usize]) -> Result<Attempt> {
        let dice = self.task.dice.count();
        match self.task.layout {
            Some(Layout::Dice) if data.len() as u64 != dice => {
                let cause = format!(
                    "{} needs a column for each of its {}, but the data is in {}",
                    self.task.dice,
                    counted(dice, "die", "dice"),
                    named(data)
                );
                return Err(Error::refused(cause, "pick them with --columns, or use --layout rolls"));
            }
            Some(Layout::Dice) => return Ok(self.as_dice(data, totals)),
            None if dice >= 2 && data.len() as u64 == dice => {}
            _ => return Ok(self.as_rolls(data, totals)),
        }
        let (by_die, by_roll) = (self.as_dice(data, totals), self.as_rolls(data, totals));
        if !totals.is_empty() || data.iter().all(|&column| role(self.heading(column)) == Some(Role::Die)) {
            return Ok(if by_die.nearly_fits() || by_die.faults <= by_roll.faults {
                by_die
            } else {
                by_roll
            });
        }
        if by_roll.faults == 0 && by_die.nearly_fits() {
            return Err(two_readings(
                (&by_die.described(), "--layout dice"),
                (&by_roll.described(), "--layout rolls"),
            ));
        }
        Ok(if by_die.faults <= by_roll.faults { by_die } else { by_roll })
    }

    /// Whether only its heading speaks against a column.
    fn could_be_rolls(&self, column: usize) -> bool {
        matches!(role(self.heading(column)), Some(Role::Derived | Role::Label))
            && self.cells(column).all(|cell| cell.whole().is_some_and(|sum| self.task.is_possible(sum)))
            && !self.cells(column).map(Cell::whole).is_sorted()
    }

    /// A column whose heading is of another kind than those which say "roll" or are numbered.
    fn odd_one_out(&self, data: &[usize]) -> Option<usize> {
        let is_roll = |column: &&usize| {
            is_numbered(self.heading(**column))
                || matches!(role(self.heading(**column)), Some(Role::Roll | Role::Die | Role::Outcome))
        };
        let is_dice = data.len() as u64 == self.task.dice.count();
        let odd = data.iter().find(|column| !is_roll(column) && self.heading(**column).word().is_some());
        let sums = data.iter().find(|column| {
            data.len() > 1
                && role(self.heading(**column)) == Some(Role::Outcome)
                && self.body.len() >= 4
                && self.cells(**column).map(Cell::whole).is_sorted()
        });
        odd.filter(|_| !is_dice && data.iter().any(|column| is_roll(&column))).or(sums).copied()
    }

    /// A reason not to trust the choice of columns, unless flags have settled it.
    fn doubt(&self, data: &[usize]) -> Option<Error> {
        if self.task.columns.is_some() || self.task.layout.is_some() {
            return None;
        }
        let mut columns = 0..self.grid.width.min(ROWS_SEARCHED);
        if let Some(column) = columns.clone().find(|&column| role(self.heading(column)) == Some(Role::Count))
        {
            let cause = format!(
                "column {} is headed \"{}\", but no tally could be made of it",
                column + 1,
                self.heading(column)
            );
            return Some(Error::refused(
                cause,
                "give each sum with its count beside it, or use --layout rolls if these are rolls",
            ));
        }
        let every_sum = (0..self.task.table.len()).map(|index| Some(self.task.table.sum(index)));
        if data.len() == 1 && self.body.len() >= 4 && self.cells(data[0]).map(Cell::whole).eq(every_sum) {
            return Some(Error::refused(
                "this lists each possible sum once, with no counts",
                "add the counts, or use --layout rolls if these are rolls",
            ));
        }
        if let Some(column) =
            columns.find(|column| *column > data[0] && !data.contains(column) && self.could_be_rolls(*column))
        {
            let cause = format!(
                "column {} is headed \"{}\", but its numbers look like rolls",
                column + 1,
                self.heading(column)
            );
            return Some(Error::refused(
                cause,
                format!("say with --columns which to read; the others are in {}", named(data)),
            ));
        }
        if let Some(column) = self.odd_one_out(data) {
            let cause = format!(
                "column {} is headed \"{}\", and may not hold rolls like the others",
                column + 1,
                self.heading(column)
            );
            return Some(Error::refused(
                cause,
                format!("pick the rolls with --columns, or read all of {} with --layout rolls", named(data)),
            ));
        }
        let numbers = |column: usize| self.cells(column).filter_map(Cell::whole);
        let across = data.iter().map(|&column| self.heading(column).whole());
        if self.task.dice.count() == 2
            && data[0] > 0
            && data.len() > 2
            && across.eq(numbers(data[0] - 1).map(Some))
        {
            let cause = "this looks like a grid of counts for each pair of faces, which is not read";
            return Some(Error::refused(
                cause,
                "add up each diagonal into a tally of sums, or use --layout rolls if every cell is a roll",
            ));
        }
        let (&first, others) = data
            .split_first()
            .filter(|(first, others)| !others.is_empty() && role(self.heading(**first)) != Some(Role::Die))?;
        let in_order = self.body.len() >= 10 && numbers(first).is_sorted() && !numbers(others[0]).is_sorted()
            || self.heading.is_none() && numbers(first).eq(1..=3);
        in_order.then(|| {
            let columns = format!("--columns {}-{}", others[0] + 1, others[others.len() - 1] + 1);
            two_readings(
                (&format!("rolls in {}", named(data)), "--layout rolls"),
                (&format!("column {}, which is in order, as labels", first + 1), &columns),
            )
        })
    }
}

fn named(columns: &[usize]) -> String {
    places("column", &columns.iter().map(|column| column + 1).collect::<Vec<_>>())
}

/// The better reading as rolls, and anything that stands in the way of accepting it.
pub(super) fn attempt(grid: &Grid, task: &Task) -> (Attempt, Option<Error>) {
    let sheet = Sheet::new(grid, task);
    let (data, totals, mut rest) = sheet.sort_columns();
    if data.is_empty() {
        let error = Error::refused(
            "no rolls or counts were found",
            "give whole numbers: a count for each sum, or the rolls themselves; --columns picks columns",
        );
        return (Attempt::default(), Some(error));
    }
    let (mut attempt, doubt) = match sheet.choose(&data, &totals) {
        Ok(attempt) => (attempt, sheet.doubt(&data)),
        Err(error) => (sheet.as_rolls(&data, &totals), Some(error)),
    };
    rest.extend((!sheet.skipped.is_empty()).then(|| places("line", &sheet.skipped)));
    let checked = (!totals.is_empty() || !sheet.total_rows.is_empty())
        .then(|| "the totals were only checked".to_owned());
    attempt.words =
        [Some(attempt.words), left_out(&rest), checked].into_iter().flatten().collect::<Vec<_>>().join("; ");
    (attempt, doubt)
}
