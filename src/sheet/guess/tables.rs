//! The tables of a sheet, without their titles and remarks. Each begins with any row of headings.

use std::ops::RangeInclusive;

use crate::sheet::block::Block;
use crate::sheet::cell::Cell;
use crate::sheet::grid::Grid;
use crate::sheet::numerals::has_digit;
use crate::sheet::options::Direction;
use crate::sheet::selection::{Area, Indices};
use crate::sheet::vocabulary::{Role, named_sum, plain_role, role_of, sums_covered_by};

/// A sheet in more pieces than this is no ordinary one, and is taken whole.
const MOST_TABLES: usize = 40;

/// Tables are parted by an empty column, or by a new row of headings.
pub(super) fn tables_of(grid: &Grid) -> Vec<Area> {
    let sheet = Block::of(grid, &Area::of_all(grid), Direction::Down);
    let filled = sheet.lines_where(|column| sheet.cells(column).next().is_some());
    let is_headed = sheet
        .turned()
        .lines
        .first()
        .is_some_and(|top| !sheet.turned().has_numbers(top));
    // A gap in a grid with no words is only a column that nobody filled in.
    let has_words = is_headed || sheet.all_cells().take(1000).any(Cell::is_word);
    let strips = match has_words && filled.ranges_len() <= MOST_TABLES {
        true => filled
            .ranges()
            .flat_map(|it| side_by_side(grid, it))
            .collect(),
        false => vec![filled],
    };

    let mut tables = Vec::new();
    for columns in strips {
        let mut rows = sheet.with_lines(columns.iter()).turned();
        rows.lines =
            rows.lines_where(|row| rows.cells(row).next().is_some() && !is_remark(&rows, row));
        tables.extend(stacked(&rows).iter().filter_map(without_titles));
    }
    tables
}

/// `Face, Count, Face, Count` heads two tables.
fn side_by_side(grid: &Grid, columns: RangeInclusive<usize>) -> Vec<Indices> {
    let (first, all) = (*columns.start(), Vec::from_iter(columns));
    let heads_pairs = |row: usize| {
        let heading = |column: usize| grid.cell(row, column).word();
        let repeats = |column: &usize| {
            heading(*column).is_some() && heading(*column) == heading(first + (column - first) % 2)
        };
        all.len() % 2 == 0 && heading(first) != heading(first + 1) && all.iter().all(repeats)
    };
    let width = if (0..grid.height().min(3)).any(heads_pairs) && all.len() < MOST_TABLES {
        2
    } else {
        all.len()
    };
    all.chunks(width).map(Indices::from_iter).collect()
}

/// A phrase that begins a row of its own.
fn is_remark(rows: &Block, row: usize) -> bool {
    let first = rows.places.first().map(|it| rows.cell(row, it));
    let text = first.and_then(Cell::word).unwrap_or("");
    let heads_a_column = rows.place_count() == 1 && rows.lines.first() == Some(row);
    text.contains(' ')
        && !text.starts_with(|it: char| it.is_ascii_digit())
        && rows.cells(row).nth(1).is_none()
        && !heads_a_column
}

fn stacked<'a>(rows: &Block<'a>) -> Vec<Block<'a>> {
    let mut starts = vec![0];
    let mut follows_numbers = false;
    for row in rows.lines.iter() {
        let has_numbers = rows.has_numbers(row);
        let follows_a_gap = || rows.grid.line_number(row) > rows.grid.line_number(row - 1) + 1;
        let are_headings = || {
            follows_a_gap()
                || rows
                    .cells(row)
                    .filter(|it| plain_role(*it).is_some())
                    .count()
                    > 1
        };
        if follows_numbers && !has_numbers && starts.len() < MOST_TABLES && are_headings() {
            starts.push(row);
        }
        follows_numbers = has_numbers;
    }
    let ends = starts.iter().skip(1).copied().chain([usize::MAX]);
    let part = |(start, end): (&usize, usize)| Block {
        lines: &rows.lines & Indices::from_iter([*start..=end - 1]),
        ..rows.clone()
    };
    starts.iter().zip(ends).map(part).collect()
}

/// `None` if it has no numbers, or only some that are called a mean, a total or the like.
fn without_titles(rows: &Block) -> Option<Area> {
    let with_numbers = rows.lines_where(|row| rows.has_numbers(row));
    let middle = with_numbers
        .iter()
        .skip((with_numbers.len() as usize / 2).saturating_sub(1))
        .take(3);
    let model = middle.max_by_key(|row| rows.numbers(*row).count())?;
    let is_data = |row: &usize| !is_sentence(rows, *row, model);
    let (first, last) = (
        with_numbers.iter().find(is_data)?,
        with_numbers.iter().rfind(is_data)?,
    );

    let width = |row| rows.cells(row).count();
    let above = rows.lines.iter().take_while(|row| *row < first);
    let wordy = Vec::from_iter(
        above.filter(|row| !rows.has_numbers(*row) && 2 * width(*row) > width(model)),
    );
    // Words where the numbers should be, just before the first or after the last, are slips.
    let is_known =
        |row: &&usize| width(**row) > 1 && rows.cells(**row).all(|it| plain_role(it).is_some());
    let top = wordy.iter().rfind(is_known).or(wordy.last()).copied();
    let first = wordy
        .iter()
        .copied()
        .find(|row| Some(*row) > top)
        .unwrap_or(first);
    let is_slip = |row: &usize| {
        let is_next = rows.grid.line_number(*row) == rows.grid.line_number(last) + 1;
        let is_unknown = || is_next && rows.cells(*row).all(|it| role_of(it).is_none());
        let awaits_counts = rows.cells(*row).next().and_then(plain_role) == Some(Role::Count);
        !rows.has_numbers(*row)
            && (awaits_counts || width(*row) == width(model) && (width(model) > 1 || is_unknown()))
    };
    let last = rows
        .lines
        .iter()
        .find(|row| *row > last)
        .filter(is_slip)
        .unwrap_or(last);
    let body = &rows.lines & Indices::from_iter([first..=last]);

    let is_working = |row| {
        let role = rows.cells(row).next().and_then(plain_role);
        matches!(
            role,
            Some(Role::Derived | Role::Extreme | Role::Total | Role::Label)
        ) && width(row) <= 2
    };
    let are_workings = top.map_or_else(
        || body.iter().all(is_working),
        |top| width(top) == 1 && is_working(top) && body.len() == 1,
    );
    let rows = Block {
        lines: body | Indices::from_iter(top),
        ..rows.clone()
    };
    (!are_workings).then(|| rows.area())
}

/// Whether a row has as many words as numbers, and a phrase or a known word where the `model` row has
/// none. So "Year, 5, dice" is a sentence, and neither "Ada, 3, fell off" nor "4, six" is.
fn is_sentence(rows: &Block, row: usize, model: usize) -> bool {
    let label = rows.cells(row).next().unwrap_or(Cell::Empty);
    let is_a_total = plain_role(label) == Some(Role::Total) && rows.cells(model).nth(1).is_some();
    // "about 1" is a slip in the table that it touches, if it has that table's shape.
    let touches_numbers = [row.wrapping_sub(1), row + 1].into_iter().any(|next| {
        rows.lines.contains(next)
            && rows.numbers(next).count() == rows.cells(row).count()
            && rows
                .grid
                .line_number(next)
                .abs_diff(rows.grid.line_number(row))
                == 1
    });
    let is_a_slip = touches_numbers && role_of(label).is_none() && has_digit(&label.to_string());
    let is_of_the_table =
        is_a_total || is_a_slip || named_sum(label).is_some() || sums_covered_by(label).is_some();
    let words = rows.cells(row).filter(|it| it.is_word()).count();
    if is_of_the_table || 2 * words < rows.cells(row).count() {
        return false;
    }
    let follows_data = rows
        .cells(model)
        .next()
        .is_some_and(|first| first.is_word() == label.is_word());
    rows.places.iter().take(MOST_TABLES).any(|column| {
        let (cell, in_model) = (rows.cell(row, column), rows.cell(model, column));
        let is_a_phrase = cell.word().is_some_and(|it| it.contains(' ')) && !follows_data;
        let is_known = role_of(cell).is_some() && (in_model.is_numeric() || !follows_data);
        !in_model.is_word() && (is_a_phrase || is_known)
    })
}
