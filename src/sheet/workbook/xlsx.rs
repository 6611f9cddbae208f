//! Excel's workbooks.

use std::io::Cursor;

use calamine::{Data, Reader, SheetType, Xlsx};

use super::{WorkbookTab, damaged, push_row};
use crate::error::Result;
use crate::sheet::grid::{Grid, MAX_CELLS, too_many_cells};

type XlsxBook<'a> = Xlsx<Cursor<&'a [u8]>>;

pub(super) fn read_sheets(bytes: &[u8]) -> Result<Vec<WorkbookTab>> {
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;

    // The limit is on all the sheets together.
    let mut cells_left = MAX_CELLS;
    let mut sheets = Vec::new();
    for sheet in book.sheets_metadata().to_vec() {
        // Sheets of other types, such as charts, have no cells.
        if sheet.typ == SheetType::WorkSheet {
            let grid = read_sheet(&mut book, &sheet.name, &mut cells_left)?;
            sheets.push(WorkbookTab::new(sheet, grid));
        }
    }
    Ok(sheets)
}

/// Cell by cell, since one stray cell far away would make calamine's rectangle enormous.
fn read_sheet(book: &mut XlsxBook, name: &str, cells_left: &mut usize) -> Result<Grid> {
    let mut reader = book.worksheet_cells_reader(name).map_err(damaged)?;

    let mut grid = Grid::default();
    let mut row = Vec::new();
    let mut current_line = 0;
    while let Some(found) = reader.next_cell().map_err(damaged)? {
        let (row_index, column) = found.get_position();
        let line_number = row_index as usize + 1;
        if line_number != current_line {
            push_row(&mut grid, current_line, 0, &row)?;
            row.clear();
            current_line = line_number;
        }

        let data = Data::from(found.get_value().clone());
        if data != Data::Empty {
            let column = column as usize;
            widen(&mut row, column + 1, cells_left)?;
            row[column] = data;
        }
    }

    push_row(&mut grid, current_line, 0, &row)?;
    Ok(grid)
}

/// Makes the row at least `width` cells wide, if the limit allows.
fn widen(row: &mut Vec<Data>, width: usize, cells_left: &mut usize) -> Result<()> {
    let missing = width.saturating_sub(row.len());
    if missing > *cells_left {
        return Err(too_many_cells());
    }

    *cells_left -= missing;
    row.resize(row.len() + missing, Data::Empty);
    Ok(())
}
