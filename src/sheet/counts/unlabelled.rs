//! Counts that come with no sums beside them.

use super::{Candidate, LINES_SEARCHED};
use crate::sheet::cell::Cell;
use crate::sheet::grid::Grid;
use crate::sheet::vocabulary::{Role, role};
use crate::sheet::{Layout, MAX_ROLLS, Reading, Task};
use crate::text::counted;

/// Counts with no sums beside them, one for each possible sum in order: a single line or, if told so, a row a group.
pub(in crate::sheet) fn unlabelled(grid: &Grid, task: &Task) -> Option<Candidate> {
    let numbers = |(row, cells): (usize, &crate::sheet::grid::Row)| -> Vec<(usize, usize)> {
        let first = cells
            .cells
            .iter()
            .position(Cell::is_numeric)
            .unwrap_or(grid.width);
        (first..cells.cells.len())
            .filter(|&column| task.selects(column) && cells.get(column).is_filled())
            .map(|column| (row, column))
            .collect()
    };
    if task.layout != Some(Layout::Groups) && grid.rows.len() > task.table.len() + LINES_SEARCHED {
        return None;
    }
    let mut rows: Vec<Vec<(usize, usize)>> = grid
        .rows
        .iter()
        .enumerate()
        .map(numbers)
        .filter(|cells| !cells.is_empty())
        .collect();
    if rows
        .iter()
        .all(|cells| cells.len() == 1 && cells[0].1 == rows[0][0].1)
    {
        // Labels beside a column of counts could put the sums in any order.
        if rows
            .iter()
            .any(|cells| grid.rows[cells[0].0].filled().count() > 1)
            && task.layout.is_none()
        {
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
            let count = cell
                .whole()
                .and_then(|count| u64::try_from(count).ok())
                .filter(|count| *count <= MAX_ROLLS);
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
                (0..)
                    .map(|index| task.table.sum(index))
                    .take(counts.len())
                    .zip(counts),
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
