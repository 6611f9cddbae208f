//! One line taken as the sums, and the view of the other lines that follows from it.

use super::LINES_SEARCHED;
use super::oriented::OrientedGrid;
use crate::sheet::cell::Cell;
use crate::sheet::vocabulary::{Role, role_of};

pub(super) struct SumLine<'a> {
    pub grid: OrientedGrid<'a>,
    /// The line that holds the sums.
    pub line: usize,
    /// In order of place. Once the line is found, there is at least one.
    pub listed: Vec<ListedSum>,
    /// Where every line has its heading. It comes before the first sum.
    pub heading_place: Option<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct ListedSum {
    pub place: usize,
    pub sum: i64,
}

impl<'a> SumLine<'a> {
    pub fn sums(&self) -> impl DoubleEndedIterator<Item = i64> {
        self.listed.iter().map(|listed| listed.sum)
    }

    pub fn has_sum_at(&self, place: usize) -> bool {
        let found = self.listed.binary_search_by_key(&place, |sum| sum.place);
        found.is_ok()
    }

    /// Every selected line but that of the sums.
    pub fn other_lines(&self) -> impl Iterator<Item = usize> {
        let all_lines = 0..self.grid.line_count();
        all_lines.filter(|&line| line != self.line && self.grid.selects_line(line))
    }

    /// As many of the other lines as are searched.
    pub fn first_other_lines(&self) -> impl Iterator<Item = usize> {
        self.other_lines().take(LINES_SEARCHED)
    }

    pub fn heading(&self, line: usize) -> &'a Cell {
        match self.heading_place {
            Some(place) => self.grid.cell(line, place),
            None => &Cell::Empty,
        }
    }

    pub fn role(&self, line: usize) -> Option<Role> {
        role_of(self.heading(line))
    }

    pub fn is_headed(&self, line: usize, role: Role) -> bool {
        self.role(line) == Some(role)
    }

    pub fn any_is_headed(&self, lines: &[usize], role: Role) -> bool {
        lines.iter().any(|&line| self.is_headed(line, role))
    }

    /// The cells of a line that stand beside a sum.
    pub fn cells(&self, line: usize) -> impl Iterator<Item = &'a Cell> {
        self.listed
            .iter()
            .map(move |sum| self.grid.cell(line, sum.place))
    }

    /// The same cells as numbers, with 0 for any that is not whole.
    pub fn values(&self, line: usize) -> Vec<i128> {
        self.cells(line)
            .map(|cell| i128::from(cell.whole().unwrap_or(0)))
            .collect()
    }

    /// `column 4 ("Mean")`.
    pub fn name_with_heading(&self, line: usize) -> String {
        let name = self.grid.name(&[line]);
        let heading = self.heading(line);

        if heading.is_word() {
            format!("{name} (\"{heading}\")")
        } else {
            name
        }
    }
}
