//! What one line beside the sums holds, judged by itself.

use super::sum_line::SumLine;
use crate::sheet::census::Census;
use crate::sheet::vocabulary::{Role, is_numbered};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum LineContent {
    /// Nothing worth a mention.
    Nothing,
    /// Something else, which is reported as left out.
    Clutter,
    TallyMarks,
    Totals,
    Counts,
}

impl SumLine<'_> {
    pub fn content(&self, line: usize) -> LineContent {
        let census = Census::of(self.cells(line));
        if census.filled == 0 || self.is_title(line, &census) {
            return LineContent::Nothing;
        }
        if census.is_mostly_tally_marks() {
            return LineContent::TallyMarks;
        }

        let role = self.role(line);
        let is_headed_counts =
            role == Some(Role::Count) && census.whole > 0 && !census.is_at_least_half_decimals();
        if is_headed_counts || self.grid.has_chosen_lines() {
            return LineContent::Counts;
        }

        match role {
            Some(Role::Derived) => return LineContent::Clutter,
            Some(Role::Total) => return LineContent::Totals,
            Some(Role::Label) if self.holds_labels(line) => return LineContent::Clutter,
            _ => {}
        }

        let may_be_index = line < self.line || role == Some(Role::Roll);
        if may_be_index && self.counts_up_from_one(line) {
            return LineContent::Clutter;
        }

        let has_no_counts = census.whole == 0 && census.thousands_or_decimal == 0;
        if has_no_counts || census.is_at_least_half_decimals() {
            return LineContent::Clutter;
        }
        LineContent::Counts
    }

    /// A title above sums that run across can have a number in it.
    fn is_title(&self, line: usize, census: &Census) -> bool {
        let is_above_sums = self.grid.runs_across() && line < self.line;
        let is_under_half_filled = 2 * census.filled < self.listed.len();
        is_above_sums && is_under_half_filled
    }

    /// Whether a line that is headed like labels has them. "Class 7A" heads counts.
    fn holds_labels(&self, line: usize) -> bool {
        if self.grid.runs_across() || is_numbered(self.heading(line)) {
            return false;
        }
        line < self.line || self.values(line).is_sorted()
    }

    fn counts_up_from_one(&self, line: usize) -> bool {
        let last = self.listed.len() as i128;
        self.values(line).into_iter().eq(1..=last)
    }
}
