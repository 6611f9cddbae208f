//! The cells of an xlsx or ods file. Both are zip archives of XML.

mod ods;
mod xlsx;

use std::cmp::Reverse;
use std::fmt::Display;
use std::io::{self, Cursor, Read};
use std::iter::repeat_n;
use std::ops::RangeInclusive;

use calamine::{Data, Sheet, SheetVisible};
use zip::ZipArchive;

use super::cell::{Cell, TextKind};
use super::grid::{Grid, MAX_CELLS, SHORTEN_THE_SHEET, too_many_cells};
use super::numerals::float_cell;
use super::thousands::settle_thousands;
use crate::error::{Error, Result};
use crate::input::SizeLimit;
use crate::text::{plain_form, shortened};

const UNPACKED_SIZE: SizeLimit = SizeLimit {
    bytes: 256 << 20,
    cure: "save the sheet with the rolls as CSV",
};

/// A few bytes can put one long text into a million cells.
const TEXT_IN_CELLS: SizeLimit = SizeLimit {
    bytes: 64 << 20,
    cure: SHORTEN_THE_SHEET,
};

/// Characters of a library's own error that a message repeats.
const LONGEST_DETAIL: usize = 80;

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

pub(super) struct WorkbookTab {
    pub name: String,
    pub is_hidden: bool,
    pub grid: Grid,
}

impl WorkbookTab {
    fn new(sheet: Sheet, grid: Grid) -> Self {
        Self {
            name: sheet.name,
            is_hidden: sheet.visible != SheetVisible::Visible,
            grid,
        }
    }
}

/// How much all the sheets together hold, once their repeats are written out.
#[derive(Clone, Copy, Default)]
struct Bulk {
    cells: usize,
    text_bytes: usize,
}

impl Bulk {
    fn check(self) -> Result<()> {
        if self.cells > MAX_CELLS {
            return Err(too_many_cells());
        }
        if self.text_bytes as u64 > TEXT_IN_CELLS.bytes {
            return Err(TEXT_IN_CELLS.error("the text in the cells"));
        }
        Ok(())
    }
}

/// Cells that a merged one hides. They can still hold old values.
#[derive(Default)]
struct Covered(Vec<(RangeInclusive<usize>, RangeInclusive<usize>)>);

impl Covered {
    /// Empties those of a row that begins at `margin`. Rows must come in order.
    fn clear(&mut self, index: usize, margin: usize, row: &mut [Data]) {
        // They are sorted with the last first, so those that are passed are cheap to drop.
        while self.0.last().is_some_and(|(rows, _)| *rows.end() < index) {
            self.0.pop();
        }
        let begun = self
            .0
            .iter()
            .rev()
            .take_while(|(rows, _)| *rows.start() <= index);
        for (_, columns) in begun.filter(|(rows, _)| rows.contains(&index)) {
            let cells = (margin..).zip(row.iter_mut());
            cells
                .filter(|(it, _)| columns.contains(it))
                .for_each(|(_, cell)| *cell = Data::Empty);
        }
    }

    fn sorted(mut self) -> Self {
        self.0.sort_by_key(|(rows, _)| Reverse(*rows.start()));
        self
    }
}

/// Every sheet that has cells, in order.
pub(super) fn read_sheets(bytes: &[u8]) -> Result<Vec<WorkbookTab>> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    check_unpacked_size(&mut archive)?;

    let mut sheets = match ods::read_content(&mut archive)? {
        Some(content) => ods::read_sheets(bytes, content)?,
        None => xlsx::read_sheets(bytes)?,
    };

    for sheet in &mut sheets {
        settle_thousands(&mut sheet.grid, None);
    }
    Ok(sheets)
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

fn text_of(data: &Data) -> String {
    match data {
        Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_) => "(date)".into(),
        other => other.to_string().chars().map(plain_form).collect(),
    }
}

/// `text` is the [`text_of`] the data, whose type leaves no doubt over dates and decimals.
fn cell_from<'a>(data: &Data, text: &'a str) -> Cell<'a> {
    match data {
        Data::Float(number) => float_cell(text, *number),
        Data::Error(_) => Cell::Text(TextKind::ErrorValue, text),
        Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_) => {
            Cell::Text(TextKind::Timestamp, text)
        }
        _ => Cell::parse(text),
    }
}

fn push_row(grid: &mut Grid, line_number: usize, margin: usize, row: &[Data]) -> Result<()> {
    let texts: Vec<String> = row.iter().map(text_of).collect();
    let cells = row
        .iter()
        .zip(&texts)
        .map(|(data, text)| cell_from(data, text));
    grid.push_row(line_number, repeat_n(Cell::Empty, margin).chain(cells))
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
