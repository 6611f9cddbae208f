//! Which lines are labels or workings, which only may be, and so which could be the data.

use std::collections::HashSet;

use super::block::Block;
use super::candidate::Standing;
use super::patterns::{Line, Telltale};
use super::task::Task;
use crate::sheet::cell::Cell;
use crate::sheet::numerals::list_in;
use crate::sheet::selection::Indices;
use crate::sheet::vocabulary::{Role, announces_rolls, plain_role};

/// This many lines are each offered alone.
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

enum Account {
    Data,
    InDoubt,
    Aside,
    Total,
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
        let mut accounts = Self::all_data(block);

        // Twice, since a total shows only once the labels and the subtotals are out of the way.
        for is_last_pass in [false, true] {
            for index in &ends {
                let Self {
                    block,
                    in_doubt,
                    totals,
                } = &mut accounts;
                in_doubt.remove(index);
                let others = block.without(&(&*in_doubt | Indices::from([index])));
                if !block.lines.contains(index) || others.lines.is_empty() {
                    continue;
                }

                let is_leading = may_begin_with_index && block.lines.first() == Some(index);
                match account_for(
                    &Line {
                        index,
                        others,
                        sums,
                        is_leading,
                        task,
                    },
                    is_last_pass,
                ) {
                    Account::Data => false,
                    Account::InDoubt => in_doubt.insert(index),
                    Account::Aside => block.lines.remove(index),
                    Account::Total => totals.insert(index) && block.lines.remove(index),
                };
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
        if all.len() == 1 || sure == all && (are_alike || task.is_told(self.block.direction)) {
            return vec![(all, Standing::Sound)];
        }

        let mut choices = vec![
            (sure, Standing::Doubtful),
            (all.clone(), Standing::Doubtful),
        ];
        if !are_alike {
            choices.insert(0, (announced & &all, Standing::Doubtful));
        }
        if !are_alike && (announced.is_empty() || all.is_subset(announced)) {
            // A label comes first, and a working last.
            let first: Indices = all.iter().take(1).collect();
            let last: Indices = all.iter().rev().take(1).collect();
            let each = all.iter().take(MOST_LINES_OFFERED).map(|it| [it].into());

            let parts = [&all - first, &all - &last, last].into_iter().chain(each);
            choices.extend(parts.map(|part| (part, Standing::Partial)));
        }

        let mut seen = HashSet::new();
        choices.retain(|(lines, _)| !lines.is_empty() && seen.insert(lines.clone()));
        choices
    }
}

/// A line is set aside on two grounds, and is in doubt on one. They are its name, a pattern in its
/// numbers, and that these are unlikely as data.
fn account_for(line: &Line, is_last_pass: bool) -> Account {
    // Flags that give both the layout and the lines have the last word over a guess.
    let is_chosen = line.task.chosen(line.others.direction).is_some();
    let may_guess = !is_chosen || line.task.layout.is_none();
    if may_guess && line.is_total_of_all() || is_last_pass && line.must_be_total() {
        return Account::Total;
    }

    let (is_named, pattern) = (line.is_named_as_no_data(), line.pattern());
    let is_unlikely = pattern == Telltale::Telling || line.cannot_be_rolls();
    let grounds = [is_named, pattern != Telltale::Absent, is_unlikely];

    match grounds {
        _ if is_chosen => Account::Data,
        [false, false, _] if line.may_be_garbled() => Account::InDoubt,
        // A number that merely cannot be rolled is a fault in the data.
        [false, false, _] => Account::Data,
        [true, false, false] | [false, true, false] => Account::InDoubt,
        _ => Account::Aside,
    }
}

/// The lines that are not names, dates or decimals. A few words among numbers are mistakes to
/// report, so they do not make a line one of names.
pub(super) fn lines_of_numbers(block: &Block, task: &Task) -> Indices {
    block.lines_where(|line| {
        let heading = block.heading(line);
        if announces_rolls(heading) && block.is_mostly(line, |cell| list_in(cell).is_some()) {
            return true;
        }

        let filled = block.count(line, |cell| !cell.is_blank());
        let decimals = block.count(line, |cell| task.is_stray_decimal(cell));
        let numbers = block.count(line, Cell::is_numeric) - decimals;
        let is_derived = decimals > 0 && plain_role(heading) == Some(Role::Derived);
        numbers > 0 && numbers >= decimals && 4 * numbers >= filled && !is_derived
    })
}
