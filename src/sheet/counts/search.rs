//! Whether a line could be the sums, and where its headings are.

use std::collections::HashSet;

use super::oriented::OrientedGrid;
use super::sum_line::{ListedSum, SumLine};
use crate::sheet::cell::Cell;
use crate::sheet::vocabulary::{Role, has_role, named_sum};

/// A heading such as "Face" is looked for in this many places from the first number.
const PLACES_SEARCHED_PAST_A_TITLE: usize = 6;
/// A heading such as "Count" is looked for in this many of the nearest places with words.
const HEADINGS_COMPARED: usize = 3;
/// Unless a heading says "Count", one number alone is no tally.
const FEWEST_SUMS: usize = 2;
/// With more lines than this, the sums have to come first and in order.
const MANY_LINES: usize = 100;
/// Above many lines, it takes this many sums in order, or all that there are.
const FEWEST_SUMS_ABOVE_MANY_LINES: usize = 4;

/// The line as the sums, if it could be them.
pub(super) fn sums_in(grid: OrientedGrid<'_>, line: usize) -> Option<SumLine<'_>> {
    let first_place = first_place_past_title(grid, line)?;
    let mut sum_line = SumLine {
        grid,
        line,
        listed: Vec::new(),
        heading_place: find_heading_place(grid, first_place),
    };
    if sum_line.is_headed_as_something_else() {
        return None;
    }

    // Where a heading or a flag says that there is a tally, wrong sums are faults to report.
    // Elsewhere they show that this is the wrong line.
    let has_count_heading = sum_line.has_count_heading();
    let must_be_a_tally = has_count_heading || grid.task.layout.is_some();
    let written = sums_from(grid, line, first_place);
    sum_line.listed = if must_be_a_tally {
        written.collect()
    } else {
        sum_line.collect_if_plausible(written)?
    };

    if has_count_heading {
        return Some(sum_line);
    }
    if sum_line.listed.len() < FEWEST_SUMS {
        return None;
    }

    // A long grid of rolls has many lines of distinct numbers, and each would be weighed against
    // all the others.
    let is_long = grid.line_count() > MANY_LINES;
    if is_long && !must_be_a_tally && !sum_line.comes_first_and_in_order() {
        return None;
    }
    Some(sum_line)
}

/// The sum that a cell gives, in digits or in words.
fn sum_in(cell: &Cell) -> Option<i64> {
    cell.whole().or_else(|| named_sum(cell))
}

fn sums_from(grid: OrientedGrid<'_>, line: usize, start: usize) -> impl Iterator<Item = ListedSum> {
    (start..grid.place_count()).filter_map(move |place| {
        let sum = sum_in(grid.cell(line, place))?;
        Some(ListedSum { place, sum })
    })
}

/// The place of the first sum. A number that comes before the heading belongs to a title.
fn first_place_past_title(grid: OrientedGrid, line: usize) -> Option<usize> {
    let first_number = sums_from(grid, line, 0).next()?;

    let places = first_number.place..grid.place_count();
    for place in places.take(PLACES_SEARCHED_PAST_A_TITLE) {
        let cell = grid.cell(line, place);
        if sum_in(cell).is_none() && has_role(cell, Role::Outcome) {
            let first_sum = sums_from(grid, line, place).next()?;
            return Some(first_sum.place);
        }
    }
    Some(first_number.place)
}

/// The nearest headings before the first sum, unless some a little further off say "Count".
fn find_heading_place(grid: OrientedGrid, first_place: usize) -> Option<usize> {
    let nearest_first = (0..first_place)
        .rev()
        .filter(|&place| has_headings(grid, place));

    let mut nearest = None;
    for place in nearest_first.take(HEADINGS_COMPARED) {
        if says_count(grid, place) {
            return Some(place);
        }
        nearest = nearest.or(Some(place));
    }
    nearest
}

fn has_headings(grid: OrientedGrid, place: usize) -> bool {
    // A cell alone in its row is a title, unless it says what lies below it.
    let is_alone = grid.runs_down() && filled_at(grid, place).nth(1).is_none();

    if is_alone {
        filled_at(grid, place).any(|cell| has_role(cell, Role::Count))
    } else {
        filled_at(grid, place).any(Cell::is_word)
    }
}

fn filled_at(grid: OrientedGrid<'_>, place: usize) -> impl Iterator<Item = &Cell> {
    (0..grid.line_count())
        .map(move |line| grid.cell(line, place))
        .filter(|cell| cell.is_filled())
}

fn says_count(grid: OrientedGrid, place: usize) -> bool {
    grid.first_lines()
        .any(|line| has_role(grid.cell(line, place), Role::Count))
}

impl SumLine<'_> {
    fn is_headed_as_something_else(&self) -> bool {
        match self.role(self.line) {
            Some(Role::Count | Role::Derived) => true,
            // In `Name, 1, 2, 3` the word heads the names below it, not the sums beside it.
            Some(Role::Label | Role::Group) => self.grid.runs_down(),
            _ => false,
        }
    }

    fn has_count_heading(&self) -> bool {
        self.first_other_lines()
            .any(|line| self.is_headed(line, Role::Count))
    }

    /// Gives up at the first sum that is repeated, or that is counted though it cannot be rolled.
    fn collect_if_plausible(
        &self,
        sums: impl Iterator<Item = ListedSum>,
    ) -> Option<Vec<ListedSum>> {
        let mut plausible = Vec::new();
        let mut seen = HashSet::new();

        for listed in sums {
            let is_new = seen.insert(listed.sum);
            if !is_new {
                return None;
            }
            if !self.grid.task.can_roll(listed.sum) && self.has_count_at(listed.place) {
                return None;
            }
            plausible.push(listed);
        }
        Some(plausible)
    }

    fn has_count_at(&self, place: usize) -> bool {
        self.other_lines()
            .filter_map(|line| self.grid.cell(line, place).whole())
            .any(|count| count != 0)
    }

    fn comes_first_and_in_order(&self) -> bool {
        let fewest_sums = FEWEST_SUMS_ABOVE_MANY_LINES.min(self.grid.task.table.len());
        if self.listed.len() < fewest_sums || !self.sums().is_sorted() {
            return false;
        }

        let first_place = self.listed[0].place;
        (0..self.line).all(|earlier| !self.grid.cell(earlier, first_place).is_whole())
    }
}
