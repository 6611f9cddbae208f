//! What a line of sums reads as, and how much speaks for it.

use super::CountsCandidate;
use super::content::LineContent;
use super::groups::MANY_GROUPS;
use super::sort::SortedLines;
use super::sum_line::SumLine;
use crate::error::{Error, Result};
use crate::sheet::Reading;
use crate::sheet::cell::Cell;
use crate::sheet::vocabulary::Role;

impl SumLine<'_> {
    /// `None` if there are no counts beside the sums.
    pub fn assess(&self) -> Option<CountsCandidate> {
        let lines = self.sort_lines();
        let counts = &lines.counts;
        if counts.is_empty() || self.are_headed_as_rolls(counts) {
            return None;
        }

        // "Roll, Result, Roll, Result" is a numbered list of rolls, folded to fit a page.
        let second_block = self.find_second_block(counts);
        if second_block.is_some() && self.any_is_headed(counts, Role::Roll) {
            return None;
        }

        let reading = match second_block {
            Some(line) if !self.grid.has_chosen_lines() => Err(self.refuse_second_block(line)),
            _ => self.read_tally_or_groups(&lines),
        };
        Some(CountsCandidate {
            reading,
            is_certain: self.are_certainly_counts(counts),
            is_headed_as_sums: self.is_headed_as_sums() || self.is_in_words(),
            is_headed_as_groups: self.is_headed(self.line, Role::Group),
            sums_listed: self.listed.len(),
            lists_every_sum: self.lists_every_sum(),
            sums_are_sorted: self.is_sorted(),
            sums_look_like_an_index: self.looks_like_an_index(),
            sums_are_selected: self.grid.selects_line(self.line),
            lines_of_counts: counts.len(),
        })
    }

    fn read_tally_or_groups(&self, lines: &SortedLines) -> Result<Reading> {
        if lines.counts.len() == 1 || self.are_groups(&lines.counts) {
            return self.read(lines);
        }

        let cause = format!(
            "there are counts in {}: they could be groups to add up, \
             or only one could be the tally",
            self.grid.name(&lines.counts)
        );
        Err(Error::refused(
            cause,
            "add them up with --layout groups, or keep just one (--columns picks a column)",
        ))
    }

    /// "Roll 1, Roll 2" heads rolls, but one line of "Rolls" beside the sums may count them.
    fn are_headed_as_rolls(&self, counts: &[usize]) -> bool {
        if self.is_headed_as_sums() || self.grid.task.layout.is_some() {
            return false;
        }

        let mentions_rolls =
            self.any_is_headed(counts, Role::Roll) || self.any_is_headed(counts, Role::Die);
        let is_one_of_several = counts.len() > 1 || self.role(self.line) == self.role(counts[0]);
        mentions_rolls && is_one_of_several
    }

    fn are_certainly_counts(&self, counts: &[usize]) -> bool {
        if self.any_is_headed(counts, Role::Count) || self.is_in_words() || self.has_tally_marks() {
            return true;
        }

        let lists_every_sum_in_order = self.lists_every_sum() && self.is_sorted();
        if self.is_headed_as_sums() && (counts.len() == 1 || lists_every_sum_in_order) {
            return true;
        }

        lists_every_sum_in_order && counts.len() >= MANY_GROUPS && self.have_equal_sizes(counts)
    }

    fn has_tally_marks(&self) -> bool {
        self.first_other_lines()
            .any(|line| self.content(line) == LineContent::TallyMarks)
    }

    fn is_headed_as_sums(&self) -> bool {
        matches!(self.role(self.line), Some(Role::Outcome | Role::Total))
    }

    /// "Ones, Twos, Threes".
    fn is_in_words(&self) -> bool {
        self.cells(self.line).all(Cell::is_word)
    }

    fn lists_every_sum(&self) -> bool {
        let task = self.grid.task;
        let possible = self.sums().filter(|&sum| task.can_roll(sum));
        possible.count() == task.table.len()
    }

    fn is_sorted(&self) -> bool {
        self.sums().is_sorted() || self.sums().rev().is_sorted()
    }

    fn looks_like_an_index(&self) -> bool {
        self.sums().eq(1..=self.listed.len() as i64)
    }

    /// The line where the sums go on, in a tally that is folded to fit a page.
    fn find_second_block(&self, counts: &[usize]) -> Option<usize> {
        // Each block would have its own line of counts.
        let has_several_lines = counts.len() > 1;

        self.first_other_lines().find(|&line| {
            self.repeats_heading(line) || (has_several_lines && self.holds_further_sums(line))
        })
    }

    fn repeats_heading(&self, line: usize) -> bool {
        let heading = self.heading(line);
        heading.is_word() && heading == self.heading(self.line)
    }

    /// Whether a line is a run of possible sums, such as 4, 5, 6, none of which is listed yet.
    fn holds_further_sums(&self, line: usize) -> bool {
        let numbers: Vec<i64> = self.cells(line).filter_map(Cell::whole).collect();
        let &[first, .., last] = numbers.as_slice() else {
            return false;
        };

        let is_run = numbers.iter().copied().eq(first..=last);
        is_run
            && numbers.iter().all(|&sum| self.grid.task.can_roll(sum))
            && !self.sums().any(|sum| (first..=last).contains(&sum))
    }

    fn refuse_second_block(&self, line: usize) -> Error {
        Error::refused(
            format!("the sums go on in {}", self.name_with_heading(line)),
            "move the second block so that all the sums are in one line",
        )
    }
}
