//! Which lines are counts, and which are only worked out from the counts.

use std::collections::HashSet;
use std::mem;
use std::ops::RangeInclusive;

use super::content::LineContent;
use super::sum_line::SumLine;
use crate::sheet::extremes::{ClaimedExtreme, are_extremes};
use crate::sheet::options::Layout;
use crate::sheet::vocabulary::Role;

/// One line that equals another is not taken for its total.
const FEWEST_LINES_IN_A_TOTAL: usize = 2;
/// This many lines may be one tally and its workings. More are taken for groups.
const TALLY_WITH_WORKINGS: RangeInclusive<usize> = 2..=5;
/// How far rounding to a whole number can move a value.
const ROUNDING: f64 = 0.5;

/// The lines beside the sums, by what is done with them.
#[derive(Default)]
pub(super) struct SortedLines {
    /// These are added up.
    pub counts: Vec<usize>,
    pub counts_are_tally_marks: bool,
    /// These are checked against the counts.
    pub totals: Vec<usize>,
    /// The rest that are not empty.
    pub left_out: Vec<usize>,
}

impl SumLine<'_> {
    pub fn sort_lines(&self) -> SortedLines {
        let mut lines = SortedLines::default();
        let mut tally_marks = Vec::new();
        let mut filled = Vec::new();

        for line in self.other_lines() {
            match self.content(line) {
                LineContent::Nothing => continue,
                LineContent::Clutter => {}
                LineContent::TallyMarks => tally_marks.push(line),
                LineContent::Totals => lines.totals.push(line),
                LineContent::Counts => lines.counts.push(line),
            }
            filled.push(line);
        }

        self.drop_extremes(&mut lines.counts);
        if let Some(total) = self.take_unheaded_total(&mut lines.counts) {
            lines.totals.push(total);
        }
        self.drop_workings(&mut lines.counts);

        // With no plain counts, the totals serve, and failing them the tally marks.
        if lines.counts.is_empty() {
            lines.counts = mem::take(&mut lines.totals);
        }
        if lines.counts.is_empty() {
            lines.counts = tally_marks;
            lines.counts_are_tally_marks = true;
        }

        let used: HashSet<&usize> = lines.counts.iter().chain(&lines.totals).collect();
        filled.retain(|line| !used.contains(line));
        lines.left_out = filled;
        lines
    }

    /// Drops the lines that are headed "Max" or "Min" and are just that.
    fn drop_extremes(&self, counts: &mut Vec<usize>) {
        let mut ordinary = counts.clone();
        ordinary.retain(|&line| !self.is_headed(line, Role::Extreme));

        counts.retain(|&line| !self.holds_extremes_of(line, &ordinary));
    }

    fn holds_extremes_of(&self, line: usize, others: &[usize]) -> bool {
        if !self.is_headed(line, Role::Extreme) {
            return false;
        }

        let claims = self.listed.iter().map(|sum| ClaimedExtreme {
            value: self.grid.cell(line, sum.place).whole(),
            among: self.numbers_at(sum.place, others),
        });
        are_extremes(claims)
    }

    fn numbers_at(&self, place: usize, lines: &[usize]) -> Vec<i64> {
        lines
            .iter()
            .filter_map(|&line| self.grid.cell(line, place).whole())
            .collect()
    }

    /// Takes the last line out of the counts, if it adds up the others.
    fn take_unheaded_total(&self, counts: &mut Vec<usize>) -> Option<usize> {
        let (&last, others) = counts.split_last()?;

        if others.len() >= FEWEST_LINES_IN_A_TOTAL && self.added(others) == self.values(last) {
            counts.pop()
        } else {
            None
        }
    }

    /// For each sum, the total of these lines.
    fn added(&self, lines: &[usize]) -> Vec<i128> {
        let mut totals = vec![0; self.listed.len()];
        for &line in lines {
            for (total, value) in totals.iter_mut().zip(self.values(line)) {
                *total += value;
            }
        }
        totals
    }

    /// Drops the lines that follow from the tally: the line headed "Count", or else the first.
    fn drop_workings(&self, counts: &mut Vec<usize>) {
        let are_groups = !TALLY_WITH_WORKINGS.contains(&counts.len())
            || self.are_numbered_alike(counts)
            || self.grid.task.layout == Some(Layout::Groups);
        if are_groups {
            return;
        }

        let tally = counts
            .iter()
            .copied()
            .find(|&line| self.is_headed(line, Role::Count))
            .unwrap_or(counts[0]);
        counts.retain(|&line| line == tally || !self.is_working_of(line, tally));
    }

    fn is_working_of(&self, line: usize, tally: usize) -> bool {
        // A row that has no name, or stands under "Group", is a group's whatever it holds.
        let is_a_groups_row = self.grid.runs_across()
            && (!self.heading(line).is_word() || self.is_headed(self.line, Role::Group));
        if is_a_groups_row {
            return false;
        }

        let values = self.values(line);
        let counts = self.values(tally);
        are_running_totals(&values, &counts)
            || are_percentages(&values, &counts)
            || self.are_products(&values, &counts)
            || self.are_expected_counts(&values, &counts)
    }

    /// Each sum times its count, as on the way to a mean.
    fn are_products(&self, values: &[i128], counts: &[i128]) -> bool {
        let pairs = self.sums().zip(counts);
        let products = pairs.map(|(sum, &count)| sum as f64 * count as f64);
        are_rounded_from(values, products)
    }

    fn are_expected_counts(&self, values: &[i128], counts: &[i128]) -> bool {
        let table = self.grid.task.table;
        let rolls = counts.iter().sum::<i128>() as f64;

        let probabilities = self
            .sums()
            .map(|sum| table.share_of(table.indices(sum, sum)));
        let expected = probabilities.map(|probability| rolls * probability);
        are_rounded_from(values, expected)
    }
}

fn are_running_totals(values: &[i128], counts: &[i128]) -> bool {
    let mut so_far = 0;
    for (&value, &count) in values.iter().zip(counts) {
        so_far += count;
        if value != so_far {
            return false;
        }
    }
    true
}

fn are_percentages(values: &[i128], counts: &[i128]) -> bool {
    let rolls = counts.iter().sum::<i128>() as f64;
    let percentages = counts.iter().map(|&count| 100.0 * count as f64 / rolls);
    are_rounded_from(values, percentages)
}

fn are_rounded_from(values: &[i128], unrounded: impl Iterator<Item = f64>) -> bool {
    let mut pairs = values.iter().zip(unrounded);
    pairs.all(|(&value, exact)| (value as f64 - exact).abs() <= ROUNDING)
}
