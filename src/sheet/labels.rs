//! Finding the line that says which sum each count is for.

use std::cmp::Reverse;

use super::block::Block;
use super::options::Direction;
use super::task::Task;
use super::vocabulary::Role;
use crate::dice::SumRange;
use crate::error::Error;

/// So many lines are tried at the edge of the sheet, and on each side of the counts.
const LINES_TRIED: usize = 30;

/// How surely a line lists sums, from the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum SurenessOfList {
    /// No sum comes twice.
    Possible,
    /// Or all there.
    InOrder,
    /// Under a heading such as "Face", or in words such as "Threes".
    Named,
}

/// `None` unless most of its cells at the block's places name possible sums, and few do so twice.
pub(super) fn listing(block: &Block, line: usize, task: &Task) -> Option<SurenessOfList> {
    let cells = || block.cells(line).take(4 * task.table.len() + 4);
    let named = cells().filter_map(|cell| task.sums_named_by(cell));
    let mut sums: Vec<i64> = named
        .filter(|it| task.has_sum_in(*it))
        .map(|it: SumRange| it.low)
        .collect();
    if 2 * sums.len() <= cells().count() {
        return None;
    }

    let is_in_order = sums.is_sorted_by(i64::lt) || sums.is_sorted_by(i64::gt);
    let starts_over = sums
        .chunk_by(i64::lt)
        .all(|run| run.len() > 1 && run[0] == sums[0]);
    let listed = sums.len();
    sums.sort_unstable();
    sums.dedup();

    let is_headed =
        matches!(block.role(line), Some(Role::Outcome)) || task.is_named_by(block.heading(line));
    let is_in_words = block.is_mostly(line, |it| it.is_word() && !task.is_only_mentioned(it));
    let is_a_list = sums.len() == listed || starts_over || task.are_different_orders(cells());
    let is_complete = sums.len() == task.table.len() && listed == sums.len() && listed > 3;
    match (
        is_headed || is_in_words && listed > 1,
        is_in_order || starts_over || is_complete,
    ) {
        (true, _) if is_a_list || sums.len() + 1 == listed => Some(SurenessOfList::Named),
        _ if listed == 1 => None,
        (_, true) => Some(SurenessOfList::InOrder),
        _ => is_a_list.then_some(SurenessOfList::Possible),
    }
}

/// For one line of some counts: the surest of the other lines, and of those the nearest before it.
pub(super) fn line_of_sums(counts: &Block, line: usize, task: &Task) -> Option<usize> {
    let counts = counts.clone().headed();
    let all = match counts.direction {
        Direction::Down => counts.grid.width(),
        Direction::Across => counts.grid.height(),
    };
    let first = counts.lines.first()?;
    let near = |index: usize| index.saturating_sub(LINES_TRIED)..all.min(index + LINES_TRIED);
    let others = near(line)
        .chain(near(first))
        .filter(|it| !counts.lines.contains(*it));

    let rank = |other: usize| {
        Some((
            listing(&counts, other, task)?,
            other < line,
            Reverse(other.abs_diff(line)),
            other,
        ))
    };
    others.filter_map(rank).max().map(|(.., other)| other)
}

/// The fault of a count whose label, on the line of `sums`, names none.
pub(super) fn no_sum(block: &Block, sums: usize, place: usize) -> Error {
    let cause = match block.cell(sums, place) {
        label if label.is_blank() => "the sum of a count is missing here".to_owned(),
        label => format!("\"{label}\" is not a sum"),
    };
    block.fault(sums, place, cause, "mend it, or take its count out")
}
