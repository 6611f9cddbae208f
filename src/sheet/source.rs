//! The grids that some bytes could stand for: the sheets of a workbook, or a text.

use std::sync::Arc;

use encoding_rs::{UTF_16BE, UTF_16LE};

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
/// Sheets that a message names.
const MOST_SHEETS: usize = 12;
/// How many copies of a text are held while it is tidied, if it grows in decoding.
const COPIES_OF_A_TEXT: f64 = 3.0;

#[derive(Clone)]
pub(crate) struct Sheet {
    pub(super) grid: Arc<Grid>,
    /// The same, but with any names as they were written, and not as codes.
    pub(super) as_written: Arc<Grid>,
    /// If it is from a workbook.
    pub(super) name: Option<String>,
    /// The user's, and whatever else chooses this grid.
    pub(super) options: Options,
}

/// The sheets, and why none is read unless the user says so.
type Sheets = (Vec<Sheet>, Option<Error>);

/// With `has_names`, words may be data too.
pub(super) fn sheets_in(bytes: &[u8], options: &Options, has_names: bool) -> Result<Sheets> {
    if bytes.starts_with(ZIP_SIGNATURE) {
        return sheets_to_read(workbook::read_sheets(bytes)?, options, has_names);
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
        Ok(text) => return Ok((vec![sheet_of(text, options.clone(), has_names)?], None)),
        Err(error) => error,
    };

    // The cure to try for a text that has zeros in it is UTF-16.
    let sources = [UTF_16LE, UTF_16BE].into_iter().flat_map(|encoding| {
        let mut options = options.clone();
        options.encoding = Some(encoding);
        sheet_of(input::decode_as(encoding, bytes)?, options, has_names)
    });
    Ok((sources.collect(), Some(error)))
}

fn sheet_of(text: String, options: Options, has_names: bool) -> Result<Sheet> {
    let grid = delimited::read_grid(text, has_names)?;
    Ok(Sheet::of(grid, None, options))
}

impl Sheet {
    fn of(grid: Grid, name: Option<String>, options: Options) -> Self {
        let grid = Arc::new(grid);
        Self {
            as_written: grid.clone(),
            grid,
            name,
            options,
        }
    }
}

/// Those that were named, or else the visible ones with numbers in them.
fn sheets_to_read(
    mut tabs: Vec<WorkbookTab>,
    options: &Options,
    has_names: bool,
) -> Result<Sheets> {
    // Places count the tabs that the user sees, so the hidden ones come after them.
    tabs.sort_by_key(|it| it.is_hidden);
    let named = options
        .sheet
        .as_ref()
        .map(|it| find_sheets(it, &tabs))
        .transpose()?;
    let is_data = |cell: Cell| cell.is_countable() || has_names && cell.is_word();
    let has_numbers = |tab: &WorkbookTab| tab.grid.cells().any(is_data);
    let any_is_visible = tabs.iter().any(|it| has_numbers(it) && !it.is_hidden);

    let mut tabs: Vec<(usize, WorkbookTab)> = tabs.into_iter().enumerate().collect();
    tabs.retain(|(index, tab)| match &named {
        Some(named) => named.contains(index),
        None => has_numbers(tab) && tab.is_hidden != any_is_visible,
    });

    let names = list_names(tabs.iter().map(|(_, tab)| tab));
    let cause = match tabs.len() {
        _ if named.is_some() => None,
        1.. if !any_is_visible => Some("only hidden sheets hold numbers"),
        2.. => Some("several sheets hold numbers"),
        _ => None,
    };
    let why_choose =
        cause.map(|it| Error::refused(format!("{it}: {names}"), "name one or more with --sheet"));

    let sheets = tabs.into_iter().map(|(index, tab)| {
        let is_chosen = why_choose.is_some() || named.is_some();
        let sheet = is_chosen.then(|| name_for_a_flag(&tab.name, index));
        let name = Some(shortened(&tab.name, LONGEST_TEXT_SHOWN));
        Sheet::of(
            tab.grid,
            name,
            Options {
                sheet,
                ..options.clone()
            },
        )
    });
    Ok((sheets.collect(), why_choose))
}

/// One name, or a list of names and of places from 1.
fn find_sheets(list: &str, tabs: &[WorkbookTab]) -> Result<Vec<usize>> {
    let find = |name: &str| {
        let by_place = (0..tabs.len()).find(|index| name.parse() == Ok(index + 1));
        let by_name = tabs
            .iter()
            .position(|it| it.name.to_lowercase() == name.to_lowercase());
        by_name.or(by_place).ok_or_else(|| {
            let name = shortened(name, LONGEST_TEXT_SHOWN);
            let cure = format!("its sheets are {}", list_names(tabs.iter()));
            Error::refused(format!("the workbook has no sheet \"{name}\""), cure)
        })
    };
    find(list)
        .map(|only| vec![only])
        .or_else(|_| list.split(',').map(str::trim).map(find).collect())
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
