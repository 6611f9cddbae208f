//! The cells of an xlsx or ods file. Both are zip archives of XML.

mod ods;
mod xlsx;

use std::fmt::Display;
use std::io::{self, Cursor, Read};

use calamine::Data;
use zip::ZipArchive;

use super::cell::{Cell, TextKind};
use super::grid::Grid;
use super::thousands::settle_thousands;
use crate::error::{Error, Result};
use crate::input::SizeLimit;
use crate::text::{listed, shortened};

const UNPACKED_SIZE: SizeLimit = SizeLimit {
    bytes: 256 << 20,
    cure: "save the sheet with the rolls as CSV",
};

/// Sheets that a message names.
const MOST_SHEETS_NAMED: usize = 12;
/// Characters of a library's own error that a message repeats.
const LONGEST_DETAIL: usize = 80;

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

struct NamedGrid {
    name: String,
    grid: Grid,
}

/// The sheet with this name, or else the only one with numbers in it.
pub(super) fn read_grid(bytes: &[u8], sheet_name: Option<&str>) -> Result<Grid> {
    let sheets = read_sheets(bytes)?;

    let mut grid = match sheet_name {
        Some(name) => sheet_named(name, sheets)?,
        None => sheet_with_numbers(sheets)?,
    };
    settle_thousands(&mut grid, None);
    Ok(grid)
}

fn read_sheets(bytes: &[u8]) -> Result<Vec<NamedGrid>> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    check_unpacked_size(&mut archive)?;

    match ods::read_content(&mut archive)? {
        Some(content) => {
            ods::check_cell_count(&content)?;
            ods::read_sheets(bytes)
        }
        None => xlsx::read_sheets(bytes),
    }
}

fn check_unpacked_size(archive: &mut Archive) -> Result<()> {
    if let Some(declared_size) = archive.decompressed_size()
        && declared_size > u128::from(UNPACKED_SIZE.bytes)
    {
        return Err(too_large_unpacked());
    }

    // The declared sizes may be false, so each file is unpacked and measured too.
    let mut room = UNPACKED_SIZE.bytes + 1;
    for index in 0..archive.len() {
        let file = archive.by_index(index).map_err(damaged)?;
        let size = io::copy(&mut file.take(room), &mut io::sink()).map_err(damaged)?;

        room -= size;
        if room == 0 {
            return Err(too_large_unpacked());
        }
    }
    Ok(())
}

fn sheet_named(name: &str, mut sheets: Vec<NamedGrid>) -> Result<Grid> {
    let all_names = list_names(&sheets);

    sheets.retain(|sheet| sheet.name.to_lowercase() == name.to_lowercase());
    if sheets.is_empty() {
        return Err(Error::refused(
            format!("the workbook has no sheet \"{name}\""),
            format!("choose {all_names}"),
        ));
    }
    only_sheet(sheets)
}

fn sheet_with_numbers(mut sheets: Vec<NamedGrid>) -> Result<Grid> {
    sheets.retain(|sheet| sheet.grid.filled().any(is_number_or_marks));
    only_sheet(sheets)
}

fn is_number_or_marks(cell: &Cell) -> bool {
    cell.is_numeric() || cell.is(TextKind::TallyMarks)
}

/// With no sheet at all, the grid is empty.
fn only_sheet(mut sheets: Vec<NamedGrid>) -> Result<Grid> {
    if sheets.len() > 1 {
        return Err(Error::refused(
            "several sheets of the workbook hold numbers",
            format!("choose one with --sheet: {}", list_names(&sheets)),
        ));
    }

    match sheets.pop() {
        Some(sheet) => Ok(sheet.grid),
        None => Ok(Grid::default()),
    }
}

fn list_names(sheets: &[NamedGrid]) -> String {
    let names: Vec<String> = sheets
        .iter()
        .take(MOST_SHEETS_NAMED)
        .map(|sheet| format!("\"{}\"", sheet.name))
        .collect();
    listed(&names, "or")
}

fn cell_from(data: Data) -> Cell {
    match data {
        Data::Empty => Cell::Empty,
        Data::Int(number) => Cell::Whole(number),
        Data::Float(number) => Cell::from_float(number),
        Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_) => {
            Cell::Text(TextKind::Timestamp, "a date or time".into())
        }
        other => Cell::parse(&other.to_string()),
    }
}

fn too_large_unpacked() -> Error {
    UNPACKED_SIZE.error("unpacked, the workbook")
}

fn damaged(error: impl Display) -> Error {
    let detail = shortened(&error.to_string(), LONGEST_DETAIL);
    Error::refused(
        format!("this is not a workbook that can be read ({detail})"),
        "save it again as xlsx, ods or CSV",
    )
}
