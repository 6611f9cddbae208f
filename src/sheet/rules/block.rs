//! Part of a grid, seen as lines, so that one piece of code reads a table down and across.

use std::ops::Range;

use crate::error::Error;
use crate::sheet::cell::Cell;
use crate::sheet::grid::Grid;
use crate::sheet::options::Direction;
use crate::sheet::selection::{Area, Indices};
use crate::sheet::vocabulary::{Role, role_of};

/// Headings, titles and totals are looked for in this many lines or places from an edge.
pub(super) const NEAR_THE_EDGE: usize = 30;

/// Down, a *line* is a column and a *place* on it is a row. Across, it is the other way round.
#[derive(Clone)]
pub(super) struct Block<'a> {
    pub grid: &'a Grid,
    pub direction: Direction,
    pub lines: Indices,
    pub places: Indices,
    /// The places at which a line may have its heading.
    pub headings: Range<usize>,
}

impl<'a> Block<'a> {
    /// Row by row.
    pub fn whole(grid: &'a Grid) -> Self {
        Self {
            grid,
            direction: Direction::Across,
            lines: (0..grid.height()).collect(),
            places: (0..grid.width()).collect(),
            headings: 0..0,
        }
    }

    /// The same cells with the places as lines, which have no headings yet.
    pub fn turned(&self) -> Self {
        Self {
            grid: self.grid,
            direction: self.direction.turned(),
            lines: self.places.clone(),
            places: self.lines.clone(),
            headings: 0..0,
        }
    }

    pub fn with_lines(&self, lines: impl IntoIterator<Item = usize>) -> Self {
        let lines = lines.into_iter().collect();
        Self {
            lines,
            ..self.clone()
        }
    }

    pub fn without(&self, lines: &Indices) -> Self {
        let lines = &self.lines - lines;
        Self {
            lines,
            ..self.clone()
        }
    }

    pub fn area(&self) -> Area {
        let (rows, columns) = self.as_row_and_column(self.lines.clone(), self.places.clone());
        Area { rows, columns }
    }

    pub fn runs_down(&self) -> bool {
        self.direction == Direction::Down
    }

    pub fn line_count(&self) -> usize {
        self.lines.len() as usize
    }

    pub fn place_count(&self) -> usize {
        self.places.len() as usize
    }

    pub fn first_lines(&self) -> impl Iterator<Item = usize> + Clone {
        self.lines.iter().take(NEAR_THE_EDGE)
    }

    pub fn lines_where(&self, is_wanted: impl Fn(usize) -> bool) -> Indices {
        self.lines.iter().filter(|&line| is_wanted(line)).collect()
    }

    pub fn cell(&self, line: usize, place: usize) -> Cell<'a> {
        let (row, column) = self.as_row_and_column(line, place);
        self.grid.cell(row, column)
    }

    /// The filled cells of a line.
    pub fn cells(&self, line: usize) -> impl Iterator<Item = Cell<'a>> {
        let cells = self.places.iter().map(move |place| self.cell(line, place));
        cells.filter(|cell| cell.is_filled())
    }

    pub fn first_cell(&self, line: usize) -> Cell<'a> {
        self.cells(line).next().unwrap_or(Cell::Empty)
    }

    /// The whole numbers of a line.
    pub fn numbers(&self, line: usize) -> impl Iterator<Item = i64> {
        self.cells(line).filter_map(Cell::whole)
    }

    /// The whole numbers that the lines have at one place.
    pub fn numbers_at(&self, place: usize) -> impl Iterator<Item = i64> {
        let cells = self.lines.iter().map(move |line| self.cell(line, place));
        cells.filter_map(Cell::whole)
    }

    pub fn all_cells(&self) -> impl Iterator<Item = Cell<'a>> {
        self.lines.iter().flat_map(|line| self.cells(line))
    }

    pub fn all_numbers(&self) -> impl Iterator<Item = i64> {
        self.all_cells().filter_map(Cell::whole)
    }

    /// The total of a line's numbers.
    pub fn size(&self, line: usize) -> i128 {
        self.numbers(line).map(i128::from).sum()
    }

    pub fn has_numbers(&self, line: usize) -> bool {
        self.cells(line).any(Cell::is_countable)
    }

    pub fn count(&self, line: usize, is_wanted: impl Fn(Cell<'a>) -> bool) -> usize {
        self.cells(line).filter(|&cell| is_wanted(cell)).count()
    }

    /// Whether over half of a line's filled cells are so.
    pub fn is_mostly(&self, line: usize, is_so: impl Fn(Cell<'a>) -> bool) -> bool {
        2 * self.count(line, is_so) > self.cells(line).count()
    }

    /// The first word before any number at the places of the headings, or else their first cell.
    pub fn heading(&self, line: usize) -> Cell<'a> {
        let mut cells = self.headings.clone().map(|place| self.cell(line, place));
        let mut before_numbers = cells.clone().take_while(|cell| !cell.is_numeric());
        let word = before_numbers.find(|cell| cell.is_word());
        word.or(cells.next()).unwrap_or(Cell::Empty)
    }

    pub fn is_headed(&self, line: usize, role: Role) -> bool {
        role_of(self.heading(line)) == Some(role)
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
