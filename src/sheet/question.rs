//! What is asked where a sheet has no one sure reading.

use super::cell::Cell;
use super::selection::{Indices, letters_of};
use super::{Direction, Layout, Pointing, Sheet};
use crate::dice::SumRange;
use crate::distribution::Table;
use crate::error::{Error, Offer};
use crate::experiment::Tally;
use crate::text::{counted, joined, listed, shortened, spelled};
use strum::VariantArray;
use unicode_truncate::{Alignment, UnicodeTruncateStr};

/// A longer tally is given only by the first sums that came up.
const MOST_COUNTS_SHOWN: usize = 100;
/// The rows and the columns of a sheet that a refusal shows, and the width of each cell.
const CORNER: (usize, usize, usize) = (5, 6, 11);

pub(crate) struct SheetQuestion {
    /// Why the sheet was not read as it stands, unless it just has several readings.
    pub fault: Option<Error>,
    /// Likeliest first. There may be none.
    pub choices: Vec<Choice>,
    pub sheet: Sheet,
}

#[derive(Clone)]
pub(crate) struct Choice {
    pub tally: Tally,
    /// What sets it apart from the others.
    pub summary: String,
    /// They have been tried, and give this tally.
    pub flags: String,
    pub sheet: Sheet,
    pub pointing: Pointing,
    /// The lines that say which sum each count is for.
    pub(super) sums: Indices,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mark {
    Data,
    Sum,
}

impl Choice {
    pub fn mark(&self, row: usize, column: usize) -> Option<Mark> {
        let Pointing { data, .. } = &self.pointing;
        let is_a_sum = match self.pointing.way() {
            Direction::Down => self.sums.contains(column) && data.rows.contains(row),
            Direction::Across => self.sums.contains(row) && data.columns.contains(column),
        };
        let is_data = data.contains(row, column);
        is_data
            .then_some(Mark::Data)
            .or(is_a_sum.then_some(Mark::Sum))
    }
}

impl SheetQuestion {
    pub fn cause(&self) -> String {
        match (&self.fault, self.choices.len() as u64) {
            (Some(fault), _) => fault.cause().to_owned(),
            (None, 0) => "no counts or rolls were found in this sheet".to_owned(),
            (None, 1) => "this sheet has a likely reading, but not a sure one".to_owned(),
            (None, ways) => format!("this sheet can be read in {} ways", spelled(ways)),
        }
    }

    /// With the flags of each choice as an offer. `name` stands for the sheet.
    pub fn into_doubt(self, name: &str, table: &Table) -> Error {
        let offers = self.choices.iter().map(|it| Offer {
            question: it.flags.clone(),
            reading: format!("{}, from {}", in_short(&it.tally, table), it.summary),
        });
        Error::doubtful(self.cause())
            .at(name, 0..0)
            .with_offers(offers.collect())
    }

    /// For where nobody can be asked: a line for each choice, which ends with its flags, and then
    /// how to point.
    pub fn into_error(self, table: &Table) -> Error {
        let mut lines = Vec::from_iter(self.fault.as_ref().map(|it| it.cure().to_owned()));
        let opening = |lines: &[String], first: &str| match lines {
            [] => first.to_owned(),
            _ => format!("Or {}", first.to_lowercase()),
        };

        if !self.choices.is_empty() {
            let add = opening(&lines, "Add");
            lines.push(format!(
                "{add} the flags of the reading that you mean. Each begins with its tally:"
            ));
        }
        for choice in &self.choices {
            let tally = in_short(&choice.tally, table);
            lines.push(format!(
                "  {tally}  from {}: {}",
                choice.summary, choice.flags
            ));
        }

        let point = opening(&lines, "Point");
        lines.push(format!(
            "{point} at the numbers with --columns and --rows, and say what they are with --layout"
        ));
        lines.push(format!(
            "({}). The sheet begins:",
            listed(Layout::VARIANTS, "or")
        ));
        lines.extend(corner_of(&self.sheet));
        Error::refused(self.cause(), lines.join("\n"))
    }
}

fn corner_of(sheet: &Sheet) -> Vec<String> {
    let ((height, width), (rows, columns, cell_width)) = (sheet.size(), CORNER);
    let line = |name: String, text: &dyn Fn(usize) -> String| {
        let padded = |column| {
            shortened(&text(column), cell_width)
                .unicode_pad(cell_width, Alignment::Left, true)
                .into_owned()
        };
        let cells = joined((0..width.min(columns)).map(padded), " ");
        format!(
            "{name:>5} | {cells}{}",
            if width > columns { " …" } else { "" }
        )
        .trim_end()
        .to_owned()
    };

    let mut lines = vec![line(String::new(), &letters_of)];
    for row in 0..height.min(rows) {
        let text = |column| sheet.text(row, column).replace('\n', " ");
        lines.push(line(sheet.line_number(row).to_string(), &text));
    }
    if height > rows {
        let (more, last) = (
            counted((height - rows) as u64, "more line", "more lines"),
            sheet.line_number(height - 1),
        );
        lines.push(format!("        and {more}, down to line {last}"));
    }
    lines
}

/// What is shown of a sheet.
impl Sheet {
    /// Its filled rows, and its columns.
    pub fn size(&self) -> (usize, usize) {
        (self.grid.height(), self.grid.width())
    }

    pub fn line_number(&self, row: usize) -> usize {
        self.grid.line_number(row)
    }

    pub fn column_name(column: usize) -> String {
        letters_of(column)
    }

    pub fn text(&self, row: usize, column: usize) -> String {
        let row = self.as_written.rows_above(self.line_number(row));
        self.as_written.cell(row, column).to_string()
    }

    pub(super) fn has_numbers(&self) -> bool {
        self.grid.cells().any(Cell::is_countable)
    }
}

fn in_short(tally: &Tally, table: &Table) -> String {
    if table.len() <= MOST_COUNTS_SHOWN {
        return joined(
            table.sums().map(|it| tally.count(SumRange::exactly(it))),
            " ",
        );
    }
    let pairs = tally.counts().map(|(sum, count)| format!("{sum}:{count}"));
    shortened(
        &joined(pairs.take(MOST_COUNTS_SHOWN), " "),
        MOST_COUNTS_SHOWN,
    )
}
