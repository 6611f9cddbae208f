//! Reading the columns of data as whole rolls, or as the dice of one roll.

use super::{Attempt, Sheet, named};
use crate::dice::Die;
use crate::error::{Error, Result};
use crate::sheet::cell::Cell;
use crate::sheet::vocabulary::{Role, role};
use crate::sheet::{Layout, MEND_OR_OTHER_DICE, two_readings};
use crate::text::counted;

impl Sheet<'_> {
    pub(super) fn check_totals(
        &self,
        attempt: &mut Attempt,
        data: &[usize],
        totals: &[usize],
        of_row: impl Fn(usize) -> Option<i64>,
    ) {
        let wrong = |row, column, stated, added: i128| {
            self.grid.fault(
                row,
                column,
                format!("the stated total is {stated}, but the rolls add up to {added}"),
                "mend the roll or the total that is wrong",
            )
        };
        for (&row, &column) in self
            .body
            .iter()
            .flat_map(|row| totals.iter().map(move |column| (row, column)))
        {
            let added = self.row_sum(row, data);
            if let Some(stated) = self.grid.rows[row]
                .get(column)
                .whole()
                .filter(|stated| i128::from(*stated) != added && Some(*stated) != of_row(row))
            {
                attempt.fault(|| wrong(row, column, stated, added));
            }
        }
        let rolls = i128::from(attempt.counts.values().sum::<u64>());
        let everything: i128 = if self.total_rows.is_empty() {
            0
        } else {
            self.body.iter().map(|&row| self.row_sum(row, data)).sum()
        };
        for (&row, &column) in self
            .total_rows
            .iter()
            .flat_map(|row| data.iter().map(move |column| (row, column)))
        {
            let numbers = self.cells(column).filter_map(Cell::whole).map(i128::from);
            let (added, entries) = (numbers.clone().sum(), numbers.count() as i128);
            if let Some(stated) = self.grid.rows[row].get(column).whole().filter(|stated| {
                ![added, entries, rolls, everything].contains(&i128::from(*stated))
            }) {
                attempt.fault(|| wrong(row, column, stated, added));
            }
        }
    }

    pub(super) fn as_rolls(&self, data: &[usize], totals: &[usize]) -> Attempt {
        let mut attempt = Attempt::default();
        for (&row, &column) in self
            .body
            .iter()
            .flat_map(|row| data.iter().map(move |column| (row, column)))
        {
            let cell = self.grid.rows[row].get(column);
            attempt.cells += usize::from(cell.is_filled());
            match cell {
                Cell::Empty => {}
                Cell::Whole(sum) if self.task.is_possible(*sum) => {
                    *attempt.counts.entry(*sum).or_default() += 1
                }
                Cell::Whole(sum) => attempt.fault(|| {
                    self.grid
                        .fault(row, column, self.task.impossible(*sum), MEND_OR_OTHER_DICE)
                }),
                _ => attempt.fault(|| {
                    self.grid.fault(
                        row,
                        column,
                        cell.complaint(),
                        "mend or empty the cell, or pick the columns of rolls with --columns",
                    )
                }),
            }
        }
        self.check_totals(&mut attempt, data, totals, |_| None);
        let place = match self.body.as_slice() {
            [only] => format!("on line {}", self.grid.rows[*only].line),
            _ => format!("in {}", named(data)),
        };
        attempt.words = format!("{} {place}", counted(attempt.cells as u64, "roll", "rolls"));
        let empty = (self.body.len() * data.len() - attempt.cells) as u64;
        attempt.words.extend((empty > 0).then(|| {
            format!(
                "; {} skipped",
                counted(empty, "empty cell was", "empty cells were")
            )
        }));
        attempt
    }

    pub(super) fn as_dice(&self, data: &[usize], totals: &[usize]) -> Attempt {
        let (mut attempt, dice) = (Attempt::default(), self.task.dice);
        let faces: Vec<Die> = dice.each_die().map(|pool| pool.settled_die()).collect();
        let shown = |row: usize, (&column, die): (&usize, &Die)| {
            self.grid.rows[row].get(column).whole().filter(|face| {
                die.face_from(*face)
                    .is_some_and(|(found, _)| found == *face)
            })
        };
        let sum_of = |row: usize| {
            data.iter()
                .zip(&faces)
                .map(|die| shown(row, die))
                .collect::<Option<Vec<i64>>>()
                .map(|mut faces| dice.sum_of(&mut faces))
        };
        for &row in self.body.iter().filter(|&&row| {
            data.iter()
                .any(|&column| self.grid.rows[row].get(column).is_filled())
        }) {
            attempt.cells += data.len();
            if let Some(sum) = sum_of(row) {
                *attempt.counts.entry(sum).or_default() += 1;
                continue;
            }
            for (&column, _) in data
                .iter()
                .zip(&faces)
                .filter(|die| shown(row, *die).is_none())
            {
                attempt.fault(|| match self.grid.rows[row].get(column) {
                    Cell::Empty => self.grid.fault(
                        row,
                        column,
                        "this die is missing from its roll",
                        "fill it in, or remove the whole row",
                    ),
                    Cell::Whole(face) => self.grid.fault(
                        row,
                        column,
                        format!("{face} cannot be rolled with this die of {dice}"),
                        MEND_OR_OTHER_DICE,
                    ),
                    cell => self.grid.fault(
                        row,
                        column,
                        cell.complaint(),
                        "mend the cell, or remove the whole row",
                    ),
                });
            }
        }
        self.check_totals(&mut attempt, data, totals, sum_of);
        attempt.words = format!(
            "{}, a row each, with a die in each of {}",
            counted((attempt.cells / data.len()) as u64, "roll", "rolls"),
            named(data)
        );
        attempt
    }

    /// Whether the columns are dice or whole rolls.
    pub(super) fn choose(&self, data: &[usize], totals: &[usize]) -> Result<Attempt> {
        let dice = self.task.dice.count();
        match self.task.layout {
            Some(Layout::Dice) if data.len() as u64 != dice => {
                let cause = format!(
                    "{} needs a column for each of its {}, but the data is in {}",
                    self.task.dice,
                    counted(dice, "die", "dice"),
                    named(data)
                );
                return Err(Error::refused(
                    cause,
                    "pick them with --columns, or use --layout rolls",
                ));
            }
            Some(Layout::Dice) => return Ok(self.as_dice(data, totals)),
            None if dice >= 2 && data.len() as u64 == dice => {}
            _ => return Ok(self.as_rolls(data, totals)),
        }
        let (by_die, by_roll) = (self.as_dice(data, totals), self.as_rolls(data, totals));
        if !totals.is_empty()
            || data
                .iter()
                .all(|&column| role(self.heading(column)) == Some(Role::Die))
        {
            return Ok(if by_die.nearly_fits() || by_die.faults <= by_roll.faults {
                by_die
            } else {
                by_roll
            });
        }
        if by_roll.faults == 0 && by_die.nearly_fits() {
            return Err(two_readings(
                (&by_die.described(), "--layout dice"),
                (&by_roll.described(), "--layout rolls"),
            ));
        }
        Ok(if by_die.faults <= by_roll.faults {
            by_die
        } else {
            by_roll
        })
    }
}
