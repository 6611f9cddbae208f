//! Whether several lines of counts belong to groups, and so may be added up.

use super::sum_line::SumLine;
use crate::sheet::numerals::is_digit;
use crate::sheet::options::Layout;
use crate::sheet::vocabulary::Role;

/// Two lines could be a prediction and a result. This many suggest groups.
pub(super) const MANY_GROUPS: usize = 3;

impl SumLine<'_> {
    /// Whether they are surely groups, and not a prediction or a running tally beside the result.
    pub fn are_groups(&self, lines: &[usize]) -> bool {
        if let Some(layout) = self.grid.task.layout {
            return layout != Layout::Tally;
        }
        if self.grid.has_chosen_lines() {
            return true;
        }

        // The corner of `Name, 1, 2, 3` says that each row is someone's.
        let runs_across = self.grid.runs_across();
        if runs_across && matches!(self.role(self.line), Some(Role::Group | Role::Label)) {
            return true;
        }

        let have_equal_sizes = self.have_equal_sizes(lines);
        let may_be_running_tally =
            !have_equal_sizes && self.only_grow(lines) && !self.are_headed_as_groups(lines);
        if may_be_running_tally {
            return false;
        }

        let are_many_alike = lines.len() >= MANY_GROUPS
            && (runs_across || have_equal_sizes)
            && !self.any_is_headed(lines, Role::Count);
        let are_bare_rows = runs_across && self.are_unheaded(lines);
        are_many_alike || are_bare_rows || self.are_numbered_alike(lines)
    }

    /// Whether each line counts as many rolls as the first. There must be a first.
    pub fn have_equal_sizes(&self, lines: &[usize]) -> bool {
        let first_size = self.rolls_in(lines[0]);
        lines.iter().all(|&line| self.rolls_in(line) == first_size)
    }

    fn rolls_in(&self, line: usize) -> i128 {
        self.values(line).iter().sum()
    }

    /// Whether no count falls from one line to the next.
    fn only_grow(&self, lines: &[usize]) -> bool {
        for pair in lines.windows(2) {
            let earlier = self.values(pair[0]);
            let later = self.values(pair[1]);
            if earlier.iter().zip(&later).any(|(was, is)| is < was) {
                return false;
            }
        }
        true
    }

    fn are_headed_as_groups(&self, lines: &[usize]) -> bool {
        lines.iter().all(|&line| self.is_headed(line, Role::Group))
    }

    fn are_unheaded(&self, lines: &[usize]) -> bool {
        lines.iter().all(|&line| !self.heading(line).is_filled())
    }

    /// Whether the headings differ only by a number or a letter, like "A, B" or "Trial 1, Trial 2".
    /// There must be at least one line.
    pub fn are_numbered_alike(&self, lines: &[usize]) -> bool {
        let first_stem = self.heading_stem(lines[0]);
        lines
            .iter()
            .all(|&line| self.heading(line).is_filled() && self.heading_stem(line) == first_stem)
    }

    /// A heading without its digits and lone letters.
    fn heading_stem(&self, line: usize) -> String {
        let heading = self.heading(line).to_string();
        let longer_words: String = heading
            .split(' ')
            .filter(|word| word.chars().count() > 1)
            .collect();
        longer_words.replace(is_digit, "")
    }
}
