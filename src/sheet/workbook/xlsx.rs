//! Excel's workbooks.

use std::io::Cursor;

use calamine::{Data, DataType, Dimensions, Reader, SheetType, Xlsx};

use super::{Bulk, Covered, WorkbookTab, damaged, push_row};
use crate::error::Result;
use crate::sheet::grid::Grid;

type XlsxBook<'a> = Xlsx<Cursor<&'a [u8]>>;

pub(super) fn read_sheets(bytes: &[u8]) -> Result<Vec<WorkbookTab>> {
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;

    let mut bulk = Bulk::default();
    let mut sheets = Vec::new();
    for sheet in book.sheets_metadata().to_vec() {
        // Sheets of other types, such as charts, have no cells.
        if sheet.typ == SheetType::WorkSheet {
            let grid = read_sheet(&mut book, &sheet.name, &mut bulk)?;
            sheets.push(WorkbookTab::new(sheet, grid));
        }
    }
    Ok(sheets)
}

/// Cell by cell, since one stray cell far away would make calamine's rectangle enormous.
fn read_sheet(book: &mut XlsxBook, name: &str, bulk: &mut Bulk) -> Result<Grid> {
    let mut covered = covered_by(&book.merge_cells_by_sheet_name(name).map_err(damaged)?);
    let mut reader = book.worksheet_cells_reader(name).map_err(damaged)?;

    let mut grid = Grid::default();
    let (mut row, mut index) = (Vec::new(), 0);
    let mut finish_row = |index: usize, row: &mut Vec<Data>| {
        covered.clear(index, 0, row);
        push_row(&mut grid, index + 1, 0, &std::mem::take(row))
    };
    while let Some(found) = reader.next_cell().map_err(damaged)? {
        let [row_index, column] = <[u32; 2]>::from(found.get_position()).map(|it| it as usize);
        if row_index != index {
            finish_row(index, &mut row)?;
            index = row_index;
        }

        let data = Data::from(found.get_value().clone());
        if data != Data::Empty {
            bulk.cells += (column + 1).saturating_sub(row.len());
            bulk.text_bytes += data.get_string().map_or(0, str::len);
            bulk.check()?;
            row.resize(row.len().max(column + 1), Data::Empty);
            row[column] = data;
        }
    }

    finish_row(index, &mut row)?;
    Ok(grid)
}

/// All of each merged block but its first cell.
fn covered_by(merges: &[Dimensions]) -> Covered {
    let parts = merges.iter().flat_map(|Dimensions { start, end }| {
        let [top, left, bottom, right] = [start.0, start.1, end.0, end.1].map(|it| it as usize);
        [
            (top..=top, left + 1..=right),
            (top + 1..=bottom, left..=right),
        ]
    });
    Covered(parts.collect()).sorted()
}
