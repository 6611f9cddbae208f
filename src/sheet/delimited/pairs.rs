//! `1:9 2:11 3:10` or `1=9, 2=11`, as a tally is typed on one line.

use crate::error::Result;
use crate::sheet::cell::Cell;
use crate::sheet::grid::Grid;
use crate::text::joined;

/// The headings that are supplied stand on no line of the file.
const BEFORE_THE_FIRST_LINE: usize = 0;

/// Whether the text is nothing but pairs, with more than one on some line.
pub(super) fn are_pairs(text: &str) -> bool {
    let mut has_several_on_a_line = false;

    for line in text.lines().filter(|line| !line.trim().is_empty()) {
        if !line.contains([':', '=']) {
            return false;
        }

        let line = with_tight_colons(line);
        if !tokens(&line).all(is_pair) {
            return false;
        }
        has_several_on_a_line |= tokens(&line).count() > 1;
    }
    has_several_on_a_line
}

/// A row for each pair, under headings that say what they are.
pub(super) fn read_grid(text: &str) -> Result<Grid> {
    let mut grid = Grid::default();
    grid.push_row(BEFORE_THE_FIRST_LINE, ["sum", "count"].map(Cell::parse))?;

    for (line_number, line) in (1..).zip(text.lines()) {
        let line = with_tight_colons(line);
        for pair in tokens(&line) {
            grid.push_row(line_number, pair.split(':').map(Cell::parse))?;
        }
    }
    Ok(grid)
}

/// `1 = 9, 2 : 11` as `1:9, 2:11`.
fn with_tight_colons(line: &str) -> String {
    joined(line.split([':', '=']).map(str::trim), ":")
}

fn tokens(line: &str) -> impl Iterator<Item = &str> {
    line.split([',', ';', ' ', '\t'])
        .filter(|token| !token.is_empty())
}

fn is_pair(token: &str) -> bool {
    token.matches(':').count() == 1
}
