//! The readings of a table that lists no sums: as rolls, as dice, as digits or as counts in order.

use super::set_aside::{Holds, index_length};
use super::{Candidate, Guesser, Standing};
use crate::dice::Hue;
use crate::error::{Error, Result};
use crate::number::saturating_usize;
use crate::sheet::block::Block;
use crate::sheet::cell::Cell;
use crate::sheet::numerals::list_in;
use crate::sheet::options::{Direction, Layout};
use crate::sheet::selection::Area;
use crate::sheet::vocabulary::{Role, announces_rolls, role_of};

impl Guesser<'_> {
    pub(super) fn as_rolls(&self, table: &Area) -> Result<Vec<Candidate>> {
        let mut columns = Block::of(self.grid, table, Direction::Down);
        columns.headings = self.row_of_headings(&columns.turned());
        columns.places.retain(|it| Some(*it) != columns.headings);
        let in_order = self.as_counts_in_order(&columns);

        // The rows go first, since a total at the foot would spoil the pattern of a column.
        let mut rows = columns.turned();
        let is_of_words = |column: &usize| columns.cells(*column).take(1000).any(|it| it.is_word());
        rows.headings = columns
            .lines
            .first()
            .filter(is_of_words)
            .filter(|_| columns.line_count() > 1);
        rows.places =
            columns.lines_where(|it| Some(it) != rows.headings && columns.has_numbers(it));
        let of_rows = self.sorted(&rows, Holds::RowsOfRolls);

        let mut all = Vec::new();
        for (places, row_standing) in of_rows.choices() {
            columns.places = places;
            let of_columns = self.sorted(&columns, Holds::ColumnsOfRolls);
            let fault = of_rows.fault.clone().or(of_columns.fault.clone());
            for (lines, standing) in of_columns.choices() {
                let block = Block {
                    lines,
                    ..columns.clone()
                };
                let found = self.readings_of(
                    &block,
                    standing.max(row_standing),
                    of_columns.has_value_of_dice,
                );
                all.extend(
                    found
                        .iter()
                        .filter(|_| fault.is_some())
                        .map(|it| it.clone().at_best(Standing::Possible)),
                );
                all.extend(found.into_iter().map(|it| it.with_fault(fault.clone())));
            }
        }
        // In a line with a count for each sum, a number that cannot be rolled is no slip.
        if in_order
            .iter()
            .any(|it| it.fits() && it.standing == Standing::Sure)
        {
            all.retain(Candidate::fits);
        }
        all.extend(in_order);
        if all.is_empty() && self.told.layout.is_none() {
            let cause = "it has numbers, but no counts or rolls that are plain to see";
            let cure = "give a count beside each sum, or list the rolls";
            return Err(Error::refused(cause, cure));
        }
        Ok(all)
    }

    /// The top row, if it has only words, or numbers the columns from a corner that says so.
    fn row_of_headings(&self, rows: &Block) -> Option<usize> {
        let top = rows.lines.first().filter(|_| rows.line_count() > 1)?;
        let corner = rows.cell(top, rows.places.first()?);
        let is_a_corner =
            role_of(corner).is_some_and(|it| it != Role::Extreme) || !corner.is_filled();
        let numbers_them = is_a_corner
            && !self.told.has_only_codes
            && rows.numbers(top).next() <= Some(1)
            && index_length(rows, top) > 1
            && rows.numbers(top).is_sorted();
        // Among colours, one more is a slip and no heading.
        let is_a_slip = self.told.has_only_codes && corner.word().and_then(Hue::named).is_some();
        (!rows.has_numbers(top) && !is_a_slip || numbers_them).then_some(top)
    }

    fn readings_of(&self, columns: &Block, standing: Standing, are_dice: bool) -> Vec<Candidate> {
        let rows = columns.turned().headed();
        let is_headed = |block: &Block| {
            block
                .lines
                .iter()
                .all(|it| role_of(block.heading(it)) == Some(Role::Die))
        };
        let has_lists = columns.line_count() == 1
            && columns
                .all_cells()
                .next()
                .is_some_and(|it| list_in(it).is_some());
        let has_each_die = |block: &Block| {
            block.line_count() as u64 == self.task.dice.count() && block.line_count() > 1
        };
        let is_told = self.told.layout == Some(Layout::Dice);

        let of_dice = match self.told.direction {
            Some(Direction::Across) => Some(&rows),
            None if has_each_die(&rows)
                && (is_headed(&rows) || is_told && !has_each_die(columns)) =>
            {
                Some(&rows)
            }
            _ => Some(columns).filter(|_| {
                is_told || has_each_die(columns) || has_lists && self.task.dice.count() > 1
            }),
        };
        let of_dice = of_dice.filter(|_| self.task.dice.has_fixed_dice());
        let dice = of_dice.and_then(|it| self.candidate(Layout::Dice, it, standing));
        let rolls = self.candidate(Layout::Rolls, columns, standing);
        // Where the numbers are good dice, it is no slip that they are bad sums.
        let is_shown = dice.is_some() && (are_dice || of_dice.is_some_and(is_headed));
        let rolls = rolls
            .filter(|it| !is_shown && (it.fits() || !dice.as_ref().is_some_and(Candidate::fits)));

        let has_few_sums = self.task.table.lowest() > 0 && self.task.table.highest() < 10;
        let could_be_digits = has_few_sums && !rolls.as_ref().is_some_and(Candidate::fits);
        let digits = could_be_digits
            .then(|| self.candidate(Layout::Digits, columns, standing))
            .flatten();
        let digits = digits.map(|it| {
            match saturating_usize(it.count.rolls()) / columns.all_cells().count().max(1) {
                _ if self.told.layout.is_some() => it,
                3.. if it.fits() => it.at_best(Standing::Doubtful),
                _ => it.at_best(Standing::Possible),
            }
        });
        // Else it would be offered for every list of counts with a slip in it.
        let digits =
            digits.filter(|it| it.standing < Standing::Possible || !self.told.expects_counts);
        let is_long = |cell: Cell| cell.to_string().len() > 2;
        let digits = digits.filter(|it| it.fits() || columns.all_cells().take(100).all(is_long));

        let pooled = rolls
            .into_iter()
            .flat_map(|it| self.unless_unlike(it, columns));
        let all = dice.into_iter().chain(pooled);
        let has_groups = |it: &Candidate| {
            it.pointing.way() == Direction::Down && it.pointing.data == columns.area()
        };
        let by_rows = |it: Candidate| {
            if has_groups(&it) {
                self.unless_unlike(it, &rows)
            } else {
                vec![it]
            }
        };
        all.flat_map(by_rows).chain(digits).collect()
    }

    /// A count for each possible sum, in one line or in a line for each group.
    fn as_counts_in_order(&self, columns: &Block) -> Vec<Candidate> {
        // A word among the numbers is a slip.
        let chosen = |block: Block<'_>| {
            let with_numbers = block.lines_where(|it| block.has_numbers(it));
            let is_one_row = block.place_count() == 1;
            let is_within = |it| {
                with_numbers.first() <= Some(it) && (is_one_row || Some(it) <= with_numbers.last())
            };
            self.told
                .chosen(block.direction, &block.lines_where(is_within))
        };
        let area = Area {
            columns: chosen(columns.clone()),
            rows: chosen(columns.turned()),
        };

        let reading = |direction| {
            let block = Block::of(self.grid, &area, direction).headed();
            let is_told = self.told.layout.is_some();
            let are_rolls = block
                .lines
                .iter()
                .take(3)
                .any(|it| announces_rolls(block.heading(it)));
            let is_wanted =
                self.told.direction.is_none_or(|it| it == direction) && (is_told || !are_rolls);
            let (given, needed) = (block.place_count(), self.task.table.len());
            let is_one_off = block.line_count() == 1
                && direction == Direction::Across
                && given.abs_diff(needed) == 1;
            if !is_wanted || given != needed && !is_one_off {
                return None;
            }

            let have_equal_sizes = block
                .lines
                .iter()
                .map(|it| block.size(it))
                .is_sorted_by(|one, next| one == next);
            let is_an_index = block.line_count() == 1
                && index_length(&block, block.lines.first()?) == needed
                && needed > 3;
            let standing = match block.line_count() {
                _ if is_an_index && !is_told && self.told.expects_counts => Standing::Doubtful,
                _ if is_an_index && !is_told => return None,
                1 if is_one_off && !self.told.expects_counts && !is_told => Standing::Possible,
                1 if !is_told
                    && self.told.lines(direction).is_some()
                    && block.all_cells().all(|it| self.task.could_be_rolled(it)) =>
                {
                    Standing::Possible
                }
                _ if is_told => Standing::Sure,
                1 => Standing::Sure,
                3.. if have_equal_sizes => Standing::Doubtful,
                _ => Standing::Possible,
            };
            let counts = self.candidate(Layout::Tally, &block, standing)?;
            counts.count.sums.is_empty().then_some(counts)
        };
        [Direction::Across, Direction::Down]
            .into_iter()
            .filter_map(reading)
            .collect()
    }
}
