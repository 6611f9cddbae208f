//! Text whose cells are parted by one character, as in CSV.

use csv::{ReaderBuilder, StringRecord};

use crate::error::{Error, Result};
use crate::sheet::cell::Cell;
use crate::sheet::grid::{Grid, MAX_CELLS, fault_on_line, too_many_cells};
use crate::sheet::numerals::is_digit;

pub(super) fn read_grid(text: &str, separator: u8) -> Result<Grid> {
    // The reader holds a whole line, so one that passes the limit is refused before it is read.
    let separators_in = |line: &str| line.matches(char::from(separator)).count();
    if text
        .lines()
        .any(|line| line.len() > MAX_CELLS && separators_in(line) > MAX_CELLS)
    {
        return Err(too_many_cells());
    }

    let mut reader = ReaderBuilder::new()
        .delimiter(separator)
        .flexible(true)
        .from_reader(text.as_bytes());
    // With these as its headers, it yields every line and keeps no copies of the first.
    reader.set_headers(StringRecord::new());

    let mut grid = Grid::default();
    let mut record = StringRecord::new();
    while reader.read_record(&mut record).map_err(not_a_table)? {
        let line_number = line_number_of(&record, text);
        check_quotes_are_closed(&record, line_number, separator)?;

        match name_and_first_roll(&record) {
            Some(first_two) => {
                let fields = first_two.into_iter().chain(record.iter().skip(1));
                grid.push_row(line_number, fields.map(Cell::parse))?;
            }
            None => grid.push_row(line_number, record.iter().map(Cell::parse))?,
        }
    }
    Ok(grid)
}

fn not_a_table(error: csv::Error) -> Error {
    Error::refused(
        format!("this is not a table: {error}"),
        "save it again as CSV",
    )
}

fn line_number_of(record: &StringRecord, text: &str) -> usize {
    let Some(position) = record.position() else {
        return 0;
    };

    // The reader's position is from before any empty lines that it skipped.
    let from_there = text.bytes().skip(position.byte() as usize);
    let empty_lines = from_there.take_while(|&byte| byte == b'\n').count();
    position.line() as usize + empty_lines
}

fn check_quotes_are_closed(record: &StringRecord, line_number: usize, separator: u8) -> Result<()> {
    for (column, field) in record.iter().enumerate() {
        if has_swallowed_numbers(field, separator) {
            return Err(fault_on_line(
                line_number,
                column,
                "a quotation mark is not closed, so the numbers below it are lost in one cell",
                "close it or remove it",
            ));
        }
    }
    Ok(())
}

/// A heading may run over several lines, but its later lines are not rows of numbers.
fn has_swallowed_numbers(field: &str, separator: u8) -> bool {
    let Some((_first_line, later_lines)) = field.split_once('\n') else {
        return false;
    };
    later_lines
        .split(['\n', char::from(separator)])
        .any(|piece| Cell::parse(piece).is_whole())
}

/// In `Ada: 3, 4, 5` the first roll shares a field with the name.
fn name_and_first_roll(record: &StringRecord) -> Option<[&str; 2]> {
    let (name, roll) = record.get(0)?.rsplit_once(':')?;

    let has_more_rolls = record.iter().skip(1).any(|it| Cell::parse(it).is_numeric());
    let is_time = name.ends_with(is_digit) && !roll.starts_with(' ');
    if has_more_rolls && !is_time && Cell::parse(roll).is_numeric() {
        Some([name, roll])
    } else {
        None
    }
}
