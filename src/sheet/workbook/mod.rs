//! The cells of an xlsx or ods file. Both are zip archives of XML.

mod ods;
mod xlsx;

use std::fmt::Display;
use std::io::{self, Cursor, Read};
use std::iter::repeat_n;

use calamine::{Data, Sheet, SheetVisible};
use zip::ZipArchive;

use super::cell::{Cell, TextKind};
use super::grid::Grid;
use super::thousands::settle_thousands;
use crate::error::{Error, Result};
use crate::input::SizeLimit;
use crate::text::{plain_form, shortened};

const UNPACKED_SIZE: SizeLimit = SizeLimit {
    bytes: 256 << 20,
    cure: "save the sheet with the rolls as CSV",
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

/// Every sheet that has cells, in order.
pub(super) fn read_sheets(bytes: &[u8]) -> Result<Vec<WorkbookTab>> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    check_unpacked_size(&mut archive)?;

    let mut sheets = match ods::read_content(&mut archive)? {
        Some(content) => {
            ods::check_cell_count(&content)?;
            ods::read_sheets(bytes)?
        }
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
        Data::Float(number) if number.fract() != 0.0 => Cell::Text(TextKind::Decimal, text),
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
