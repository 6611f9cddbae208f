//! Part of a grid, seen as lines, so that one piece of code reads a table down and across.

use super::cell::Cell;
use super::grid::Grid;
use super::options::Direction;
use super::selection::{Area, Indices};
use super::vocabulary::{Role, plain_role};
use crate::error::Error;

/// Headings are looked for in this many places before a line's first.
const HEADING_REACH: usize = 4;

/// Down, a *line* is a column and a *place* on it is a row. Across, it is the other way round.
#[derive(Clone)]
pub(super) struct Block<'a> {
    pub grid: &'a Grid,
    pub direction: Direction,
    pub lines: Indices,
    pub places: Indices,
    /// The place at which the lines have their headings.
    pub headings: Option<usize>,
}

impl<'a> Block<'a> {
    pub fn of(grid: &'a Grid, area: &Area, direction: Direction) -> Self {
        Self {
            grid,
            direction,
            lines: area.lines(direction).clone(),
            places: area.lines(direction.turned()).clone(),
            headings: None,
        }
    }

    pub fn area(&self) -> Area {
        let (rows, columns) = self.as_row_and_column(self.lines.clone(), self.places.clone());
        Area { rows, columns }
    }

    /// The same cells with the places as lines, which have no headings yet.
    pub fn turned(&self) -> Self {
        Self::of(self.grid, &self.area(), self.direction.turned())
    }

    /// With the nearest place before its cells that has words for headings, or else any numbers.
    pub fn headed(mut self) -> Self {
        let first = self.places.first().unwrap_or(0);
        let has = |place: &usize, is_wanted: fn(Cell<'a>) -> bool| {
            self.lines
                .iter()
                .take(HEADING_REACH)
                .any(|line| is_wanted(self.cell(line, *place)))
        };
        // Names may stand further left than a date or a number does.
        let reach = if self.direction == Direction::Down {
            1
        } else {
            HEADING_REACH
        };
        let before = || (first.saturating_sub(reach)..first).rev();
        let words = before().find(|it| has(it, Cell::is_word));
        self.headings = words.or_else(|| before().find(|it| has(it, Cell::is_filled)));
        self
    }

    pub fn with_lines(&self, lines: impl IntoIterator<Item = usize>) -> Self {
        let lines = lines.into_iter().collect();
        Self {
            lines,
            ..self.clone()
        }
    }

    pub fn line_count(&self) -> usize {
        self.lines.len() as usize
    }

    pub fn place_count(&self) -> usize {
        self.places.len() as usize
    }

    pub fn lines_where(&self, is_wanted: impl Fn(usize) -> bool) -> Indices {
        self.lines.iter().filter(|&line| is_wanted(line)).collect()
    }

    pub fn cell(&self, line: usize, place: usize) -> Cell<'a> {
        let (row, column) = self.as_row_and_column(line, place);
        self.grid.cell(row, column)
    }

    /// Those of a line that are not blank.
    pub fn cells(&self, line: usize) -> impl Iterator<Item = Cell<'a>> {
        let cells = self.places.iter().map(move |place| self.cell(line, place));
        cells.filter(|cell| !cell.is_blank())
    }

    pub fn all_cells(&self) -> impl Iterator<Item = Cell<'a>> {
        self.lines.iter().flat_map(|line| self.cells(line))
    }

    /// The whole numbers of a line.
    pub fn numbers(&self, line: usize) -> impl Iterator<Item = i64> {
        self.cells(line).filter_map(Cell::whole)
    }

    /// The total of a line's numbers.
    pub fn size(&self, line: usize) -> i128 {
        self.numbers(line).map(i128::from).sum()
    }

    pub fn has_numbers(&self, line: usize) -> bool {
        self.cells(line).any(Cell::is_countable)
    }

    /// Whether over half of a line's cells are so. A long line is judged by its start.
    pub fn is_mostly(&self, line: usize, is_so: impl Fn(Cell<'a>) -> bool) -> bool {
        let votes = self
            .cells(line)
            .take(1000)
            .map(|it| if is_so(it) { 1 } else { -1 });
        votes.sum::<i32>() > 0
    }

    pub fn heading(&self, line: usize) -> Cell<'a> {
        self.headings
            .map_or(Cell::Empty, |place| self.cell(line, place))
    }

    /// What a line's heading plainly says of it.
    pub fn role(&self, line: usize) -> Option<Role> {
        plain_role(self.heading(line))
    }

    /// What stands before the headings, and so says what they are: "Team".
    pub fn corner(&self) -> Cell<'a> {
        let before = (0..self.lines.first().unwrap_or(0))
            .rev()
            .take(HEADING_REACH);
        let mut cells = before.map(|line| self.heading(line));
        cells.rfind(|cell| cell.is_word()).unwrap_or(Cell::Empty)
    }

    pub fn fault(&self, line: usize, place: usize, cause: impl Into<String>, cure: &str) -> Error {
        let (row, column) = self.as_row_and_column(line, place);
        self.grid.fault(row, column, cause, cure)
    }

    fn as_row_and_column<T>(&self, line: T, place: T) -> (T, T) {
        match self.direction {
            Direction::Down => (place, line),
            Direction::Across => (line, place),
        }
    }
}
