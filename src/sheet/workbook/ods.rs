//! LibreOffice's workbooks.

use std::io::{Cursor, Read};

use calamine::{Data, Ods, Range, Reader};

use super::{Archive, WorkbookTab, damaged, push_row};
use crate::error::Result;
use crate::sheet::grid::{Grid, MAX_CELLS, too_many_cells};

/// The XML that holds the cells, or `None` if the archive is not an ods file.
pub(super) fn read_content(archive: &mut Archive) -> Result<Option<String>> {
    let Ok(mut file) = archive.by_name("content.xml") else {
        return Ok(None);
    };

    let mut content = String::new();
    file.read_to_string(&mut content).map_err(damaged)?;
    Ok(Some(content))
}

/// A few bytes can repeat a cell a billion times, and calamine would store each.
pub(super) fn check_cell_count(content: &str) -> Result<()> {
    if count_cells(content) > MAX_CELLS {
        return Err(too_many_cells());
    }
    Ok(())
}

pub(super) fn read_sheets(bytes: &[u8]) -> Result<Vec<WorkbookTab>> {
    let mut book = Ods::new(Cursor::new(bytes)).map_err(damaged)?;

    let mut sheets = Vec::new();
    for sheet in book.sheets_metadata().to_vec() {
        let range = book.worksheet_range(&sheet.name).map_err(damaged)?;
        sheets.push(WorkbookTab::new(sheet, grid_from(&range)?));
    }
    Ok(sheets)
}

fn grid_from(range: &Range<Data>) -> Result<Grid> {
    // The range leaves out the empty rows above it and the empty columns to its left.
    let (rows_above, columns_before) = range.start().unwrap_or_default();
    let first_line = rows_above as usize + 1;

    let mut grid = Grid::default();
    for (line_number, row) in (first_line..).zip(range.rows()) {
        push_row(&mut grid, line_number, columns_before as usize, row)?;
    }
    Ok(grid)
}

/// How many cells the XML stands for, once its repeats are written out.
fn count_cells(content: &str) -> usize {
    let mut counter = CellCounter::default();

    for tag in content.split('<') {
        let name = tag.split([' ', '>', '/', '\n', '\t']).next().unwrap_or("");
        match name {
            "table:table" => counter.start_sheet(),
            "table:table-row" => counter.start_row(tag),
            "table:table-cell" | "table:covered-table-cell" => counter.pass_cell(tag),
            _ => {}
        }
    }
    counter.total()
}

/// Measures the rectangle around the filled cells of each sheet, tag by tag.
#[derive(Default)]
struct CellCounter {
    in_earlier_sheets: usize,
    rows_passed: usize,
    columns_passed: usize,
    filled_height: usize,
    filled_width: usize,
}

impl CellCounter {
    fn start_sheet(&mut self) {
        self.in_earlier_sheets = self.total();
        self.rows_passed = 0;
        self.filled_height = 0;
        self.filled_width = 0;
    }

    fn start_row(&mut self, tag: &str) {
        let rows = repeats(tag, "number-rows-repeated");
        self.rows_passed = self.rows_passed.saturating_add(rows);
        self.columns_passed = 0;
    }

    fn pass_cell(&mut self, tag: &str) {
        let columns = repeats(tag, "number-columns-repeated");
        self.columns_passed = self.columns_passed.saturating_add(columns);

        let is_filled = tag.contains("value") || tag.contains("formula");
        if is_filled {
            self.filled_height = self.rows_passed;
            self.filled_width = self.filled_width.max(self.columns_passed);
        }
    }

    fn total(&self) -> usize {
        let in_this_sheet = self.filled_height.saturating_mul(self.filled_width);
        self.in_earlier_sheets.saturating_add(in_this_sheet)
    }
}

/// A number of repeats that cannot be read counts as too many.
fn repeats(tag: &str, attribute: &str) -> usize {
    match attribute_value(tag, attribute) {
        Some(value) => value.parse().unwrap_or(usize::MAX),
        None => 1,
    }
}

fn attribute_value<'a>(tag: &'a str, attribute: &str) -> Option<&'a str> {
    let (_, after_name) = tag.split_once(attribute)?;
    after_name.split(['"', '\'']).nth(1)
}

#[cfg(test)]
mod tests {
    use super::count_cells;

    /// 1,000 rows of 70 cells, each with these attributes.
    fn repeated_block(attributes: &str) -> String {
        format!(
            "<table:table-row table:number-rows-repeated=\"1000\">\
             <table:table-cell {attributes} table:number-columns-repeated=\"70\"/>\
             </table:table-row>"
        )
    }

    #[test]
    fn repeated_cells_count_only_where_they_hold_something() {
        let filled = repeated_block("office:value=\"3\"");
        let empty = repeated_block("");
        let content = format!("<table:table>{filled}{empty}");

        assert_eq!(count_cells(&content), 70_000);
    }
}
