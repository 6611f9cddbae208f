//! What each line beside the sums holds.

use super::Sums;
use crate::sheet::Layout;
use crate::sheet::cell::Kind;
use crate::sheet::vocabulary::{Role, are_extremes, is_numbered};
use std::collections::HashSet;

/// What a line beside the sums holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Content {
    Nothing,
    Clutter,
    Marks,
    Totals,
    Counts,
}

impl Sums<'_> {
    pub(super) fn content(&self, line: usize) -> Content {
        let filled = self.cells(line).filter(|cell| cell.is_filled());
        let (all, of_kind) = (filled.clone().count(), |kind: Kind| {
            filled
                .clone()
                .filter(|cell| cell.kind() == Some(kind))
                .count()
        });
        let whole = filled.clone().filter(|cell| cell.whole().is_some()).count();
        let is_index = self
            .values(line)
            .into_iter()
            .eq(1..=self.entries.len() as i128);
        let chosen = !self.lines.across && self.lines.task.columns.is_some();
        // A title above sums that run across can have a number in it.
        let is_title = self.lines.across && line < self.line && 2 * all < self.entries.len();
        match self.role(line) {
            _ if all == 0 || is_title => Content::Nothing,
            _ if 2 * of_kind(Kind::Marks) > all => Content::Marks,
            Some(Role::Count) if 2 * of_kind(Kind::Decimal) < all && whole > 0 => Content::Counts,
            _ if chosen => Content::Counts,
            Some(Role::Derived) => Content::Clutter,
            Some(Role::Total) => Content::Totals,
            Some(Role::Label)
                if !self.lines.across
                    && !is_numbered(self.heading(line))
                    && (line < self.line || self.values(line).is_sorted()) =>
            {
                Content::Clutter
            }
            role if is_index && (line < self.line || role == Some(Role::Roll)) => Content::Clutter,
            _ if 2 * of_kind(Kind::Decimal) >= all
                || whole + of_kind(Kind::ThousandsOrDecimal) == 0 =>
            {
                Content::Clutter
            }
            _ => Content::Counts,
        }
    }

    /// Whether `line` can be worked out from `source`: its running total, percentages, products or expectation.
    pub(super) fn follows_from(&self, line: usize, source: usize) -> bool {
        let (values, counts) = (self.values(line), self.values(source));
        let (rolls, table) = (counts.iter().sum::<i128>(), self.lines.task.table);
        let near = |formula: &dyn Fn(usize) -> f64| {
            values
                .iter()
                .enumerate()
                .all(|(index, value)| (*value as f64 - formula(index)).abs() <= 0.5)
        };
        let running = counts.iter().scan(0, |so_far, count| {
            *so_far += count;
            Some(*so_far)
        });
        running.eq(values.iter().copied())
            || near(&|index| 100.0 * counts[index] as f64 / rolls as f64)
            || near(&|index| self.entries[index].1 as f64 * counts[index] as f64)
            || near(&|index| {
                rolls as f64
                    * table.share_of(table.indices(self.entries[index].1, self.entries[index].1))
            })
    }

    /// Whether the headings of `lines` number or letter them, like "A, B" or "Trial 1, Trial 2".
    pub(super) fn are_numbered(&self, lines: &[usize]) -> bool {
        let stem = |line: &usize| {
            self.heading(*line)
                .to_string()
                .split(' ')
                .filter(|word| word.chars().count() > 1)
                .collect::<String>()
                .replace(|c: char| c.is_ascii_digit(), "")
        };
        self.heading.is_some()
            && lines
                .iter()
                .all(|line| self.heading(*line).is_filled() && stem(line) == stem(&lines[0]))
    }

    /// The lines of counts, the lines of stated totals, and the rest that are not empty.
    pub(super) fn sort_lines(&self) -> [Vec<usize>; 3] {
        let contents: Vec<(usize, Content)> = self
            .others()
            .map(|line| (line, self.content(line)))
            .collect();
        let with = |wanted: Content| -> Vec<usize> {
            contents
                .iter()
                .filter(|(_, content)| *content == wanted)
                .map(|(line, _)| *line)
                .collect()
        };
        let (mut counts, mut totals) = (with(Content::Counts), with(Content::Totals));
        let plain: Vec<usize> = counts
            .iter()
            .copied()
            .filter(|line| self.role(*line) != Some(Role::Extreme))
            .collect();
        counts.retain(|&line| {
            let beside = |&(place, _): &(usize, i64)| {
                (
                    self.lines.get(line, place).whole(),
                    plain
                        .iter()
                        .filter_map(|&other| self.lines.get(other, place).whole())
                        .collect(),
                )
            };
            self.role(line) != Some(Role::Extreme) || !are_extremes(self.entries.iter().map(beside))
        });
        if let [rest @ .., last] = counts.as_slice()
            && rest.len() >= 2
        {
            let added = rest.iter().fold(vec![0; self.entries.len()], |sum, line| {
                sum.iter()
                    .zip(self.values(*line))
                    .map(|(a, b)| a + b)
                    .collect()
            });
            if added == self.values(*last) {
                totals.extend(counts.pop());
            }
        }
        let labelled = |line: &usize| {
            !self.lines.across
                || self.heading(*line).word().is_some() && self.role(self.line) != Some(Role::Group)
        };
        if (2..=5).contains(&counts.len())
            && !self.are_numbered(&counts)
            && self.lines.task.layout != Some(Layout::Groups)
        {
            let source = counts
                .iter()
                .copied()
                .find(|line| self.role(*line) == Some(Role::Count))
                .unwrap_or(counts[0]);
            counts.retain(|line| {
                *line == source || !labelled(line) || !self.follows_from(*line, source)
            });
        }
        if counts.is_empty() {
            counts = if totals.is_empty() {
                with(Content::Marks)
            } else {
                std::mem::take(&mut totals)
            };
        }
        let used: HashSet<usize> = counts.iter().chain(&totals).copied().collect();
        let rest = contents
            .iter()
            .filter(|(line, content)| *content != Content::Nothing && !used.contains(line))
            .map(|(line, _)| *line)
            .collect();
        [counts, totals, rest]
    }

    /// Whether several lines of counts are surely groups, and not a prediction or a running tally beside the result.
    pub(super) fn are_groups(&self, counts: &[usize], equal_sizes: bool) -> bool {
        let task = self.lines.task;
        if task.layout.is_some() || task.columns.is_some() && !self.lines.across {
            return task.layout != Some(Layout::Tally);
        }
        if self.lines.across && matches!(self.role(self.line), Some(Role::Group | Role::Label)) {
            return true;
        }
        let grows = counts.windows(2).all(|pair| {
            self.values(pair[0])
                .iter()
                .zip(self.values(pair[1]))
                .all(|(before, after)| *before <= after)
        });
        let unheaded = counts.iter().all(|line| !self.heading(*line).is_filled());
        let many = counts.len() >= 3
            && (self.lines.across || equal_sizes)
            && counts
                .iter()
                .all(|line| self.role(*line) != Some(Role::Count));
        (equal_sizes
            || !grows
            || counts
                .iter()
                .all(|line| self.role(*line) == Some(Role::Group)))
            && (self.are_numbered(counts) || many || unheaded && self.lines.across)
    }
}
