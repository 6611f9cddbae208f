//! The cells of an xlsx or ods file.

use std::io::{Cursor, Read};

use calamine::{Data, Ods, Reader, Xlsx};

use super::cell::{Cell, Kind};
use super::grid::{Grid, MAX_CELLS, too_many_cells};
use crate::error::{Error, Result};
use crate::input::SizeLimit;
use crate::text::listed;

const UNPACKED: SizeLimit = SizeLimit {
    bytes: 256 << 20,
    cure: "save the sheet with the rolls as CSV",
};

fn damaged(error: impl std::fmt::Display) -> Error {
    let detail = crate::text::shortened(&error.to_string(), 80);
    Error::refused(
        format!("this is not a workbook that can be read ({detail})"),
        "save it again as xlsx, ods or CSV",
    )
}

fn cell(data: Data) -> Cell {
    match data {
        Data::Empty => Cell::Empty,
        Data::Int(number) => Cell::Whole(number),
        Data::Float(number) => Cell::of_float(number),
        Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_) => {
            Cell::Other(Kind::Stamp, "a date or time".into())
        }
        other => Cell::parse(&other.to_string()),
    }
}

/// Refuses a file that unpacks past the limit, whatever sizes it declares. For ods, returns the XML of its cells.
fn inspect(bytes: &[u8]) -> Result<Option<String>> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if archive
        .decompressed_size()
        .is_some_and(|size| size > UNPACKED.bytes.into())
    {
        return Err(UNPACKED.error("unpacked, the workbook"));
    }
    let mut room = UNPACKED.bytes + 1;
    for index in 0..archive.len() {
        room -= std::io::copy(
            &mut archive.by_index(index).map_err(damaged)?.take(room),
            &mut std::io::sink(),
        )
        .map_err(damaged)?;
        if room == 0 {
            return Err(UNPACKED.error("unpacked, the workbook"));
        }
    }
    let Ok(mut entry) = archive.by_name("content.xml") else {
        return Ok(None);
    };
    let mut content = String::new();
    entry.read_to_string(&mut content).map_err(damaged)?;
    Ok(Some(content))
}

/// How many cells an ods file stands for. A few bytes can repeat a cell a billion times, and calamine would store each.
fn ods_cells(content: &str) -> usize {
    let repeats = |tag: &str, attribute: &str| {
        let value = tag
            .split_once(attribute)
            .and_then(|(_, rest)| rest.split(['"', '\'']).nth(1));
        value.map_or(1, |value| value.parse().unwrap_or(usize::MAX))
    };
    let (mut earlier_sheets, mut rows, mut columns, mut height, mut width) =
        (0usize, 0usize, 0usize, 0usize, 0usize);
    for tag in content.split('<') {
        match tag.split([' ', '>', '/', '\n', '\t']).next().unwrap_or("") {
            "table:table" => {
                (earlier_sheets, rows, height, width) = (
                    earlier_sheets.saturating_add(height.saturating_mul(width)),
                    0,
                    0,
                    0,
                )
            }
            "table:table-row" => {
                (rows, columns) = (rows.saturating_add(repeats(tag, "number-rows-repeated")), 0)
            }
            "table:table-cell" | "table:covered-table-cell" => {
                columns = columns.saturating_add(repeats(tag, "number-columns-repeated"));
                if tag.contains("value") || tag.contains("formula") {
                    (height, width) = (rows, width.max(columns));
                }
            }
            _ => {}
        }
    }
    earlier_sheets.saturating_add(height.saturating_mul(width))
}

fn ods_sheets(bytes: &[u8]) -> Result<Vec<(String, Grid)>> {
    let mut book = Ods::new(Cursor::new(bytes)).map_err(damaged)?;
    let names = book.sheet_names();
    let sheet = |name: String| {
        let range = book.worksheet_range(&name).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        let mut grid = Grid::default();
        for (line, row) in (top as usize + 1..).zip(range.rows()) {
            grid.push(
                line,
                std::iter::repeat_n(Cell::Empty, left as usize)
                    .chain(row.iter().cloned().map(cell)),
            )?;
        }
        Ok((name, grid))
    };
    names.into_iter().map(sheet).collect()
}

/// Cell by cell, since one stray cell far away would make calamine's rectangle enormous.
fn xlsx_sheets(bytes: &[u8]) -> Result<Vec<(String, Grid)>> {
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let worksheets = book
        .sheets_metadata()
        .iter()
        .filter(|sheet| sheet.typ == calamine::SheetType::WorkSheet);
    let (mut sheets, mut room) = (Vec::new(), MAX_CELLS);
    for name in worksheets
        .map(|sheet| sheet.name.clone())
        .collect::<Vec<_>>()
    {
        let mut reader = book.worksheet_cells_reader(&name).map_err(damaged)?;
        let (mut grid, mut row, mut line) = (Grid::default(), Vec::new(), 0);
        while let Some(found) = reader.next_cell().map_err(damaged)? {
            let ((down, across), value) =
                (found.get_position(), cell(found.get_value().clone().into()));
            if down as usize + 1 != line {
                grid.push(
                    std::mem::replace(&mut line, down as usize + 1),
                    row.drain(..),
                )?;
            }
            if value.is_filled() {
                let width = row.len().max(across as usize + 1);
                room = room
                    .checked_sub(width - row.len())
                    .ok_or_else(too_many_cells)?;
                row.resize(width, Cell::Empty);
                row[across as usize] = value;
            }
        }
        grid.push(line, row.into_iter())?;
        sheets.push((name, grid));
    }
    Ok(sheets)
}

/// The sheet named `wanted`, or else the only one with numbers in it.
pub(super) fn grid(bytes: &[u8], wanted: Option<&str>) -> Result<Grid> {
    let mut sheets = match inspect(bytes)? {
        Some(content) if ods_cells(&content) > MAX_CELLS => return Err(too_many_cells()),
        Some(_) => ods_sheets(bytes)?,
        None => xlsx_sheets(bytes)?,
    };
    let names = |sheets: &[(String, Grid)]| {
        listed(
            &sheets
                .iter()
                .take(12)
                .map(|(name, _)| format!("\"{name}\""))
                .collect::<Vec<_>>(),
            "or",
        )
    };
    let all_names = names(&sheets);
    sheets.retain(|(name, grid)| match wanted {
        Some(wanted) => name.to_lowercase() == wanted.to_lowercase(),
        None => grid
            .rows
            .iter()
            .flat_map(|row| &row.cells)
            .any(|cell| cell.is_numeric() || cell.kind() == Some(Kind::Marks)),
    });
    if sheets.len() > 1 {
        return Err(Error::refused(
            "several sheets of the workbook hold numbers",
            format!("choose one with --sheet: {}", names(&sheets)),
        ));
    }
    match (sheets.pop(), wanted) {
        (None, Some(wanted)) => Err(Error::refused(
            format!("the workbook has no sheet \"{wanted}\""),
            format!("choose {all_names}"),
        )),
        (sheet, _) => {
            let mut grid = sheet.map(|(_, grid)| grid).unwrap_or_default();
            grid.settle_marks(false);
            Ok(grid)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::ods_cells;

    #[test]
    fn repeated_cells_count_only_where_they_hold_something() {
        let row = |cell: &str| {
            format!(
                "<table:table-row table:number-rows-repeated=\"1000\"><table:table-cell {cell} table:number-columns-repeated=\"70\"/></table:table-row>"
            )
        };
        assert_eq!(
            ods_cells(&format!(
                "<table:table>{}{}",
                row("office:value=\"3\""),
                row("")
            )),
            70_000
        );
    }
}
