//! Which rows are titles, headings, data and totals.

use super::{ROWS_SEARCHED, Sheet};
use crate::sheet::Task;
use crate::sheet::cell::Cell;
use crate::sheet::grid::{Grid, Row};
use crate::sheet::vocabulary::{Role, are_extremes, role};

pub(super) fn has_numbers(row: &Row) -> bool {
    row.cells.iter().any(Cell::is_numeric)
}

/// The row of headings, and the first row after them and any titles.
pub(super) fn find_heading(grid: &Grid) -> (Option<usize>, usize) {
    let rows = &grid.rows[..grid.rows.len().min(ROWS_SEARCHED)];
    let usual_width = grid.rows[grid.rows.len() / 2..]
        .iter()
        .take(ROWS_SEARCHED)
        .map(|row| row.filled().count())
        .max()
        .unwrap_or(0);
    let is_wide = |row: &Row| 2 * row.filled().count() > usual_width;
    let is_known = |row: &Row| {
        row.filled()
            .take(ROWS_SEARCHED)
            .any(|cell| role(cell).is_some())
    };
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
            !has_numbers(later)
                && is_wide(later)
                && (set_apart || is_known(later) || usual_width > 2)
        });
        row.filled()
            .next()
            .is_some_and(|cell| cell.word().is_some())
            && row.filled().filter(|cell| cell.is_numeric()).count() == 1
            && headings_follow
    };
    let data = (0..rows.len())
        .find(|&index| has_numbers(&rows[index]) && !is_title(index))
        .unwrap_or(0);
    if rows.get(data).is_some_and(is_numbering) {
        return (Some(data), data + 1);
    }
    let mut wide = (0..data).filter(|&index| is_wide(&rows[index]) && !has_numbers(&rows[index]));
    match wide
        .clone()
        .rfind(|&index| is_known(&rows[index]))
        .or(if usual_width > 1 {
            wide.next()
        } else {
            wide.next_back()
        }) {
        Some(heading) => (Some(heading), heading + 1),
        None => (None, data),
    }
}

impl<'a> Sheet<'a> {
    pub(super) fn new(grid: &'a Grid, task: &'a Task) -> Self {
        let (heading, start) = find_heading(grid);
        let skipped = grid.rows[..start]
            .iter()
            .filter(|row| has_numbers(row) || heading.is_some() && grid.width == 1)
            .map(|row| row.line)
            .collect();
        let mut sheet = Self {
            grid,
            task,
            heading,
            body: Vec::new(),
            total_rows: Vec::new(),
            skipped,
        };
        let last_numbers = grid.rows.iter().rposition(has_numbers).unwrap_or(0);
        for (index, row) in grid.rows.iter().enumerate().skip(start) {
            let label = row.filled().next().unwrap_or(&Cell::Empty);
            let is_remark = label.word().is_some_and(|text| {
                text.starts_with('#') && !has_numbers(row)
                    || row.filled().count() == 1
                        && (text.contains(' ') || index > last_numbers && text.len() > 5)
            });
            let near_the_end = index + ROWS_SEARCHED > last_numbers;
            match label
                .word()
                .filter(|_| near_the_end)
                .and_then(|_| role(label))
            {
                _ if heading.is_some_and(|heading| grid.rows[heading].cells == row.cells)
                    && label.word().is_some() => {}
                _ if is_remark => sheet.skipped.push(row.line),
                Some(Role::Total) if !sheet.body.is_empty() => sheet.total_rows.push(index),
                Some(Role::Derived | Role::Count) if !sheet.body.is_empty() => {
                    sheet.skipped.push(row.line)
                }
                Some(Role::Extreme) if sheet.body.len() > 1 && sheet.holds_extremes(row) => {
                    sheet.skipped.push(row.line)
                }
                _ => sheet.body.push(index),
            }
        }
        sheet
    }

    /// Whether a row has the largest, or the smallest, of each column so far.
    pub(super) fn holds_extremes(&self, row: &Row) -> bool {
        let columns = (0..row.cells.len()).filter(|&column| row.get(column).whole().is_some());
        are_extremes(columns.map(|column| {
            (
                row.get(column).whole(),
                self.cells(column).filter_map(Cell::whole).collect(),
            )
        }))
    }
}
