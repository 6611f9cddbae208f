//! LibreOffice's workbooks.

use std::io::{Cursor, Read};

use calamine::{Data, Ods, Range, Reader};

use super::{Archive, Bulk, Covered, WorkbookTab, damaged, push_row};
use crate::error::Result;
use crate::memory;
use crate::sheet::grid::{Grid, no_room};

/// What calamine and the grid hold for a cell, and for each byte of its text.
const BYTES_HELD: (f64, f64) = (80.0, 3.0);

/// The XML that holds the cells, or `None` if the archive is not an ods file.
pub(super) fn read_content(archive: &mut Archive) -> Result<Option<String>> {
    let Ok(mut file) = archive.by_name("content.xml") else {
        return Ok(None);
    };

    let mut content = String::new();
    file.read_to_string(&mut content).map_err(damaged)?;
    Ok(Some(content))
}

pub(super) fn read_sheets(bytes: &[u8], content: String) -> Result<Vec<WorkbookTab>> {
    // A few bytes can repeat a cell a billion times, and calamine would store each.
    let survey = SheetSizes::of(&content);
    drop(content);
    let bulk = survey.bulk();
    bulk.check()?;
    let held = BYTES_HELD.0 * bulk.cells as f64 + BYTES_HELD.1 * bulk.text_bytes as f64;
    memory::ensure_room(held).map_err(|_| no_room())?;

    let mut book = Ods::new(Cursor::new(bytes)).map_err(damaged)?;
    let (mut sheets, mut covered) = (Vec::new(), survey.covered.into_iter());
    for sheet in book.sheets_metadata().to_vec() {
        let range = book.worksheet_range(&sheet.name).map_err(damaged)?;
        let grid = grid_from(&range, covered.next().unwrap_or_default().sorted())?;
        sheets.push(WorkbookTab::new(sheet, grid));
    }
    Ok(sheets)
}

fn grid_from(range: &Range<Data>, mut covered: Covered) -> Result<Grid> {
    // The range leaves out the empty rows above it and the empty columns to its left.
    let [rows_above, margin] =
        <[u32; 2]>::from(range.start().unwrap_or_default()).map(|it| it as usize);

    let mut grid = Grid::default();
    for (index, row) in (rows_above..).zip(range.rows()) {
        let mut row = row.to_vec();
        covered.clear(index, margin, &mut row);
        push_row(&mut grid, index + 1, margin, &row)?;
    }
    Ok(grid)
}

/// What the XML stands for, found tag by tag.
#[derive(Default)]
struct SheetSizes {
    cells_in_earlier_sheets: usize,
    text_bytes: usize,
    /// For each sheet.
    covered: Vec<Covered>,
    /// Those that the latest cell is repeated over.
    rows: std::ops::Range<usize>,
    columns: std::ops::Range<usize>,
    /// The height and the width of the rectangle around this sheet's filled cells.
    filled: (usize, usize),
}

impl SheetSizes {
    fn of(content: &str) -> Self {
        let mut survey = Self::default();
        for piece in content.split('<') {
            let (tag, text) = piece.split_once('>').unwrap_or((piece, ""));
            survey.pass(tag);

            let spaces = if tag.starts_with("text:s") {
                repeats(tag, "text:c=")
            } else {
                0
            };
            let stated = attribute_value(tag, "string-value").map_or(0, str::len);
            let cells = survey.rows.len().saturating_mul(survey.columns.len());
            let bytes = spaces
                .saturating_add(text.trim().len() + stated)
                .saturating_mul(cells);
            survey.text_bytes = survey.text_bytes.saturating_add(bytes);
        }
        survey
    }

    fn pass(&mut self, tag: &str) {
        let after = |last: usize, attribute| last..last.saturating_add(repeats(tag, attribute));
        match tag.split([' ', '/', '\n', '\t']).next().unwrap_or("") {
            "table:table" => {
                self.cells_in_earlier_sheets = self.bulk().cells;
                (self.rows, self.filled) = (0..0, (0, 0));
                self.covered.push(Covered::default());
            }
            "table:table-row" => {
                (self.rows, self.columns) = (after(self.rows.end, "number-rows-repeated"), 0..0)
            }
            name @ ("table:table-cell" | "table:covered-table-cell") => {
                self.columns = after(self.columns.end, "number-columns-repeated");
                if !tag.contains("value") && !tag.contains("formula")
                    || self.rows.is_empty()
                    || self.columns.is_empty()
                {
                    return;
                }
                self.filled = (self.rows.end, self.filled.1.max(self.columns.end));
                if let Some(Covered(blocks)) =
                    self.covered.last_mut().filter(|_| name.contains("covered"))
                {
                    blocks.push((
                        self.rows.start..=self.rows.end - 1,
                        self.columns.start..=self.columns.end - 1,
                    ));
                }
            }
            // What follows a row is in none of its cells.
            "" if tag == "/table:table-row" => self.columns = 0..0,
            _ => {}
        }
    }

    fn bulk(&self) -> Bulk {
        let in_this_sheet = self.filled.0.saturating_mul(self.filled.1);
        let cells = self.cells_in_earlier_sheets.saturating_add(in_this_sheet);
        Bulk {
            cells,
            text_bytes: self.text_bytes,
        }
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
    use super::SheetSizes;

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

        assert_eq!(SheetSizes::of(&content).bulk().cells, 70_000);
    }
}
