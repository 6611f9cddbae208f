//! Which lines are labels or workings, which only may be, and so which could be the data.

use std::collections::HashSet;

use super::block::Block;
use super::candidate::Standing;
use super::patterns::{Line, index_length};
use super::task::Task;
use crate::sheet::cell::{Cell, TextKind};
use crate::sheet::numerals::list_in;
use crate::sheet::selection::Indices;
use crate::sheet::vocabulary::{Role, announces_rolls, plain_role};

/// With more lines than this, none is offered by itself.
const MOST_LINES_OFFERED: usize = 4;
/// Of more lines than this, only those at the two ends are judged. The rest are data.
const MOST_LINES_JUDGED: usize = 100;
const LINES_AT_EACH_END: usize = 8;

pub(super) struct Accounts<'a> {
    /// The lines that are not set aside.
    pub block: Block<'a>,
    pub in_doubt: Indices,
    /// These are to be checked against the data.
    pub totals: Indices,
}

impl<'a> Accounts<'a> {
    pub fn all_data(block: Block<'a>) -> Self {
        Self {
            block,
            in_doubt: Indices::new(),
            totals: Indices::new(),
        }
    }

    /// `sums` has the sum at each place, if the lines are to be counts. With `may_begin_with_index`,
    /// a bare 1, 2, 3 in the first line is not simply data.
    pub fn of(
        block: Block<'a>,
        sums: Option<&[i64]>,
        may_begin_with_index: bool,
        task: &Task,
    ) -> Self {
        let mut ends = block.lines.clone();
        if block.line_count() > MOST_LINES_JUDGED {
            let last_lines = block.lines.iter().rev().take(LINES_AT_EACH_END);
            ends = block
                .lines
                .iter()
                .take(LINES_AT_EACH_END)
                .chain(last_lines)
                .collect();
        }
        let is_chosen = task.chosen(block.direction).is_some();
        let mut accounts = Self::all_data(block);

        // Twice, since a total shows only once the labels and the other totals are out of the way.
        for (turn, index) in ends.iter().chain(&ends).enumerate() {
            let Self {
                block,
                in_doubt,
                totals,
            } = &mut accounts;
            let others = block.without(&(&*in_doubt | Indices::from([index])));
            if !block.lines.contains(index) || others.lines.is_empty() {
                continue;
            }

            let is_leading = may_begin_with_index && block.lines.first() == Some(index);
            let line = Line {
                index,
                others,
                sums,
                is_leading,
                task,
            };
            let grounds = if is_chosen {
                0
            } else {
                grounds_to_set_aside(&line)
            };

            let is_total =
                line.is_total_of_all() || turn >= ends.len() as usize && line.must_be_total();
            if is_total {
                totals.insert(index);
            }
            if is_total || grounds > 1 {
                block.lines.remove(index);
            }
            if grounds == 1 && !is_total && line.role() != Some(Role::Total) {
                in_doubt.insert(index);
            } else {
                in_doubt.remove(index);
            }
        }
        accounts
    }

    /// The sets of lines that could be the data, likeliest first. All are added up without asking
    /// only if they `are_alike`, and none is in doubt. The headings of the `announced` lines say that
    /// they are the data.
    pub fn choices(
        &self,
        are_alike: bool,
        announced: &Indices,
        task: &Task,
    ) -> Vec<(Indices, Standing)> {
        let all = self.block.lines.clone();
        let sure = &all - &self.in_doubt;
        let is_chosen = task.layout.is_some() || task.chosen(self.block.direction).is_some();
        if all.len() == 1 || sure == all && (are_alike || is_chosen) {
            return vec![(all, Standing::Sound)];
        }

        let mut choices = vec![
            (sure, Standing::Doubtful),
            (all.clone(), Standing::Doubtful),
        ];
        if !are_alike {
            choices.insert(0, (announced & &all, Standing::Doubtful));

            // The first line is the likeliest to be a label, and the last to be the result.
            let mut parts = vec![all.iter().skip(1).collect()];
            if self.block.line_count() <= MOST_LINES_OFFERED {
                parts.extend(all.iter().rev().map(|line| Indices::from([line])));
            }
            parts.retain(|part| announced.is_empty() || !part.is_disjoint(announced));
            choices.extend(parts.into_iter().map(|part| (part, Standing::Partial)));
        }

        let mut seen = HashSet::new();
        choices.retain(|(lines, _)| !lines.is_empty() && seen.insert(lines.clone()));
        choices
    }
}

/// A line is set aside on two grounds, and is in doubt on one. They are its name, a pattern in its
/// numbers, and that these are unlikely as data: impossible, or in too long a pattern for chance.
fn grounds_to_set_aside(line: &Line) -> usize {
    let is_index = index_length(line.numbers()) > 1;
    let is_named = match line.role() {
        Some(Role::Derived | Role::Label) => true,
        Some(Role::Count) => line.sums.is_none(),
        Some(Role::Total) => line.pattern().is_some(),
        Some(Role::Roll) => is_index && line.numbers().count() > 2,
        _ => is_index && line.has_empty_corner(),
    };

    let pattern = line.pattern();
    let is_unlikely = line.cannot_be_rolls() && line.role() != Some(Role::Extreme)
        || pattern.is_some_and(|it| line.task.is_telling(it));
    match (is_named, pattern.is_some()) {
        (false, false) => usize::from(line.may_be_garbled()),
        (true, true) => 2,
        _ => 1 + usize::from(is_unlikely),
    }
}

/// The lines that are not names, dates or decimals. A few words among numbers are mistakes to
/// report, so they do not make a line one of names.
pub(super) fn lines_of_numbers(block: &Block) -> Indices {
    block.lines_where(|line| {
        let heading = block.heading(line);
        if announces_rolls(heading) && block.is_mostly(line, |cell| list_in(cell).is_some()) {
            return true;
        }

        let filled = block.count(line, |cell| !cell.is_blank());
        let decimals = block.count(line, |cell| cell.is(TextKind::Decimal));
        let numbers = block.count(line, Cell::is_numeric) - decimals;
        let is_derived = decimals > 0 && plain_role(heading) == Some(Role::Derived);
        numbers > 0 && numbers >= decimals && 4 * numbers >= filled && !is_derived
    })
}
