//! Adding the counts up, and checking every total and stray number on the way.

use super::Sums;
use super::content::Content;
use crate::error::Result;
use crate::sheet::cell::{Cell, Kind, marks_value};
use crate::sheet::grid::left_out;
use crate::sheet::vocabulary::{Role, role};
use crate::sheet::{MAX_ROLLS, Reading};
use crate::text::{counted, grouped};
use std::collections::BTreeMap;

impl Sums<'_> {
    pub(super) fn count(&self, line: usize, place: usize) -> Result<u64> {
        let cell = self.lines.get(line, place);
        let cause = match cell {
            Cell::Empty => return Ok(0),
            Cell::Whole(count) if *count < 0 => format!("{count} cannot be a count"),
            Cell::Whole(count) if *count as u64 > MAX_ROLLS => {
                format!("{count} passes the limit of {} rolls", grouped(MAX_ROLLS))
            }
            Cell::Whole(count) => return Ok(*count as u64),
            Cell::Other(Kind::Marks, marks)
                if marks
                    .split(' ')
                    .rev()
                    .skip(1)
                    .any(|bundle| bundle.len() == 4) =>
            {
                format!("in \"{cell}\" a bundle of four strokes could mean five")
            }
            Cell::Other(Kind::Marks, marks) if self.content(line) == Content::Marks => {
                return Ok(marks_value(marks).unwrap_or(0) as u64);
            }
            _ => cell.complaint(),
        };
        Err(self.lines.fault(
            line,
            place,
            cause,
            "write how often this sum came up, in plain digits",
        ))
    }

    pub(super) fn check_total(&self, line: usize, place: usize, added: u64) -> Result<()> {
        match self.lines.get(line, place).whole() {
            Some(stated) if u64::try_from(stated) != Ok(added) => {
                let cause =
                    format!("the stated total is {stated}, but the counts add up to {added}");
                Err(self.lines.fault(
                    line,
                    place,
                    cause,
                    "mend the count or the total that is wrong",
                ))
            }
            _ => Ok(()),
        }
    }

    /// A number in a line of counts with no sum beside it must be a total or be labelled as something else.
    pub(super) fn check_strays(&self, line: usize, added: u64, single: bool) -> Result<()> {
        for place in 0..self.lines.size().1 {
            let (label, cell) = (
                self.lines.get(self.line, place),
                self.lines.get(line, place),
            );
            let Some(number) = cell.whole().filter(|_| {
                self.entries
                    .binary_search_by_key(&place, |(place, _)| *place)
                    .is_err()
            }) else {
                continue;
            };
            let is_label = self
                .heading
                .is_some_and(|heading| place < heading || place == heading && !single)
                || place < self.entries[0].0 && !single;
            match role(label) {
                Some(Role::Total) if Some(place) != self.heading => {
                    self.check_total(line, place, added)?
                }
                Some(Role::Derived | Role::Label | Role::Group) => {}
                _ if is_label || u64::try_from(number) == Ok(added) => {}
                _ => {
                    let cause = if label.is_filled() {
                        format!("\"{label}\" is not a sum, yet has the count {number}")
                    } else {
                        format!("the count {number} has no sum")
                    };
                    return Err(self.lines.fault(
                        self.line,
                        place,
                        cause,
                        &format!(
                            "write the sum, or mend the total: the other counts add up to {added}"
                        ),
                    ));
                }
            }
        }
        Ok(())
    }

    pub(super) fn read(&self, [counts, totals, rest]: &[Vec<usize>; 3]) -> Result<Reading> {
        let (mut tally, mut by_line, mut blanks) = (BTreeMap::new(), vec![0u64; counts.len()], 0);
        for &(place, sum) in &self.entries {
            let mut added = 0u64;
            for (&line, line_total) in counts.iter().zip(&mut by_line) {
                let count = self.count(line, place)?;
                blanks += u64::from(!self.lines.get(line, place).is_filled());
                (added, *line_total) = (added + count, *line_total + count);
            }
            totals
                .iter()
                .try_for_each(|&line| self.check_total(line, place, added))?;
            if added > 0 && !self.lines.task.is_possible(sum) {
                return Err(self.lines.fault(
                    self.line,
                    place,
                    self.lines.task.impossible(sum),
                    crate::sheet::MEND_OR_OTHER_DICE,
                ));
            }
            if tally.insert(sum, added).is_some() {
                return Err(self.lines.fault(
                    self.line,
                    place,
                    format!("the sum {sum} is listed twice"),
                    "give each sum one count, or use --layout rolls if these are rolls",
                ));
            }
        }
        let rolls = by_line.iter().sum();
        counts
            .iter()
            .zip(by_line)
            .try_for_each(|(&line, added)| self.check_strays(line, added, counts.len() == 1))?;
        totals
            .iter()
            .try_for_each(|&line| self.check_strays(line, rolls, false))?;
        let whose = if counts.len() == 1 {
            "a tally".to_owned()
        } else {
            format!("the tallies of {} groups", grouped(counts.len()))
        };
        let mut parts = vec![format!(
            "{} as {whose}: sums in {}, counts in {}",
            counted(rolls, "roll", "rolls"),
            self.lines.named(&[self.line]),
            self.lines.named(counts)
        )];
        parts.extend((blanks > 0).then(|| {
            format!(
                "{} as 0",
                counted(blanks, "empty cell was read", "empty cells were read")
            )
        }));
        parts.extend(
            (self.content(counts[0]) == Content::Marks)
                .then(|| "each stroke was counted as one roll".to_owned()),
        );
        parts.extend(left_out(
            &rest.iter().map(|&line| self.name(line)).collect::<Vec<_>>(),
        ));
        Ok(Reading {
            tally: tally.into(),
            words: parts.join("; "),
        })
    }
}
