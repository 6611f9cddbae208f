//! The grids that some bytes could stand for: the sheets of a workbook, or a text.

use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::cell::{Cell, LONGEST_TEXT_SHOWN};
use super::delimited;
use super::grid::{Grid, no_room};
use super::options::Options;
use super::workbook::{self, WorkbookTab};
use crate::error::{Error, Result};
use crate::text::{listed, shortened};
use crate::{input, memory};

/// How an xlsx or ods file begins.
const ZIP_SIGNATURE: &[u8] = b"PK\x03\x04";
/// How an xls file begins, and an xlsx file that has a password.
const OLD_EXCEL_SIGNATURE: &[u8] = b"\xd0\xcf\x11\xe0";
/// Sheets that a message names or offers.
const MOST_SHEETS: usize = 12;
/// How many copies of a text are held while it is tidied, if it grows in decoding.
const COPIES_OF_A_TEXT: f64 = 3.0;

pub(super) struct SheetFile {
    pub grid: Arc<Grid>,
    /// If it is from a workbook.
    pub sheet_name: Option<String>,
    /// The user's, and whatever else chooses this grid.
    pub options: Options,
}

/// The grids, and why none is read unless the user says so. With no such reason there is at most one.
type Sources = (Vec<SheetFile>, Option<Error>);

pub(super) fn sources_in(bytes: &[u8], options: &Options) -> Result<Sources> {
    if bytes.starts_with(ZIP_SIGNATURE) {
        return sheets_to_read(workbook::read_sheets(bytes)?, options);
    }
    if bytes.starts_with(OLD_EXCEL_SIGNATURE) {
        return Err(Error::refused(
            "this is an old or password-protected Excel file",
            "save it as xlsx or CSV, without a password",
        ));
    }
    if options.sheet.is_some() {
        return Err(Error::refused(
            "--sheet was given, but this is not a workbook",
            "leave --sheet out",
        ));
    }

    memory::ensure_room(COPIES_OF_A_TEXT * bytes.len() as f64).map_err(|_| no_room())?;
    let encoding = options
        .encoding
        .unwrap_or_else(|| input::guess_encoding(bytes));
    let error = match input::decode_as(encoding, bytes) {
        Ok(text) => return Ok((vec![text_source(text, encoding, options.clone())?], None)),
        Err(error) => error,
    };

    // The cure to try for a text that has zeros in it is UTF-16.
    let sources = [UTF_16LE, UTF_16BE].into_iter().flat_map(|encoding| {
        let mut options = options.clone();
        options.encoding = Some(encoding);
        text_source(input::decode_as(encoding, bytes)?, encoding, options)
    });
    Ok((sources.collect(), Some(error)))
}

fn text_source(text: String, encoding: &'static Encoding, options: Options) -> Result<SheetFile> {
    let mut grid = delimited::read_grid(text)?;
    grid.is_in_older_encoding = encoding != UTF_8;
    Ok(SheetFile {
        grid: grid.into(),
        sheet_name: None,
        options,
    })
}

/// The sheet that was named, or else the only visible one with numbers in it.
fn sheets_to_read(sheets: Vec<WorkbookTab>, options: &Options) -> Result<Sources> {
    let named = options.sheet.as_ref().map(|it| find_sheet(it, &sheets));
    let named = named.transpose()?;
    let has_numbers = |sheet: &WorkbookTab| sheet.grid.cells().any(Cell::is_countable);
    let any_is_visible = sheets.iter().any(|it| has_numbers(it) && !it.is_hidden);

    let mut sheets: Vec<(usize, WorkbookTab)> = sheets.into_iter().enumerate().collect();
    sheets.retain(|(index, sheet)| match named {
        Some(named) => named == *index,
        None => has_numbers(sheet) && sheet.is_hidden != any_is_visible,
    });

    let names = list_names(sheets.iter().map(|(_, sheet)| sheet));
    let cause = match sheets.len() {
        1.. if named.is_none() && !any_is_visible => Some("only hidden sheets hold numbers"),
        2.. => Some("several sheets hold numbers"),
        _ => None,
    };
    let why_choose =
        cause.map(|it| Error::refused(format!("{it}: {names}"), "name one with --sheet"));

    let sources = sheets.into_iter().take(MOST_SHEETS).map(|(index, sheet)| {
        let mut options = options.clone();
        if why_choose.is_some() || named.is_some() {
            options.sheet = Some(name_for_a_flag(&sheet.name, index));
        }
        SheetFile {
            grid: sheet.grid.into(),
            sheet_name: Some(sheet.name),
            options,
        }
    });
    Ok((sources.collect(), why_choose))
}

/// By its name, or else by its place from 1.
fn find_sheet(name: &str, sheets: &[WorkbookTab]) -> Result<usize> {
    let is_named = |sheet: &WorkbookTab| sheet.name.to_lowercase() == name.to_lowercase();
    let by_place = (0..sheets.len()).find(|index| name.parse() == Ok(index + 1));

    sheets
        .iter()
        .position(is_named)
        .or(by_place)
        .ok_or_else(|| {
            let name = shortened(name, LONGEST_TEXT_SHOWN);
            let cure = format!("its sheets are {}", list_names(sheets.iter()));
            Error::refused(format!("the workbook has no sheet \"{name}\""), cure)
        })
}

/// A name that a shell would change gives way to the sheet's place.
fn name_for_a_flag(name: &str, index: usize) -> String {
    let is_safe = name
        .chars()
        .all(|c| c.is_alphanumeric() || " ._-".contains(c));
    if is_safe && name.trim_matches([' ', '-']) == name && !name.contains("--") {
        name.to_owned()
    } else {
        (index + 1).to_string()
    }
}

fn list_names<'a>(sheets: impl Iterator<Item = &'a WorkbookTab>) -> String {
    let quoted =
        |sheet: &WorkbookTab| format!("\"{}\"", shortened(&sheet.name, LONGEST_TEXT_SHOWN));
    let names: Vec<String> = sheets.take(MOST_SHEETS).map(quoted).collect();
    listed(&names, "and")
}
