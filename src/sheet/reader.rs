//! Reading one grid: its sure reading, or else the choices, each tried with the flags that it needs.

use super::cell::Cell;
use super::marked::MarkedSheet;
use super::rules::{self, Candidate, Finding, Task};
use super::selection::as_list;
use super::source::SheetFile;
use super::wording::Wording;
use super::{Choice, Layout, Options, Outcome, Reading};
use crate::dice::Dice;
use crate::distribution::Table;
use crate::error::{Error, Result};

const MOST_CHOICES: usize = 9;

pub(super) struct Reader<'a> {
    pub source: &'a SheetFile,
    pub dice: &'a Dice,
    pub table: &'a Table,
}

impl Reader<'_> {
    pub fn read(&self) -> Result<Outcome> {
        let mut options = self.source.options.clone();
        let mut finding = self.find(&options)?;

        if let Some(miscount) = self.miscount()
            && (options.expects_counts || !finding.is_sure)
        {
            finding.is_sure = false;
            finding.fault = Some(miscount);
        }
        if finding.is_sure {
            return Ok(Outcome::Read(self.reading(&finding.readings[0])));
        }

        let mut choices = self.tried(&options, &finding.readings, false);
        if choices.is_empty()
            && let Some(layout) = options.layout.take()
        {
            let cause = format!("it does not have the layout \"{layout}\"");
            let cure = format!("give {}", layout.meaning());
            finding.fault.get_or_insert(Error::refused(cause, cure));
            choices = self.tried(&options, &self.find(&options)?.readings, false);
        }
        Outcome::asking(finding.fault, choices)
    }

    /// Whatever could be read under these options, sure or not.
    pub fn choices(&self, options: &Options) -> Vec<Choice> {
        self.find(options).map_or(Vec::new(), |it| {
            self.tried(options, &it.readings, it.is_sure)
        })
    }

    fn find(&self, options: &Options) -> Result<Finding> {
        let grid = &self.source.grid;
        if !grid.cells().any(Cell::is_countable) {
            return Err(super::nothing_to_read());
        }
        let task = Task::new(grid, self.dice, self.table, options)?;
        Ok(rules::find(grid, task))
    }

    /// The readings that some flags choose, each with the fewest that do.
    fn tried(&self, given: &Options, readings: &[Candidate], are_enough: bool) -> Vec<Choice> {
        let choices = readings.iter().take(MOST_CHOICES).filter_map(|wanted| {
            let to_try = if are_enough {
                vec![given.clone()]
            } else {
                self.options_to_try(given, wanted)
            };
            to_try.iter().find_map(|it| self.choice(it, wanted))
        });
        choices.collect()
    }

    /// From the fewest flags to the most.
    fn options_to_try(&self, given: &Options, wanted: &Candidate) -> Vec<Options> {
        let grid = &self.source.grid;
        let columns = Some(as_list(&wanted.data.columns, |column| column + 1));
        let rows = Some(as_list(&wanted.data.rows, |row| grid.line_number(row)));

        let mut all = Vec::new();
        for direction in [given.direction, Some(wanted.direction)] {
            for rows in [&given.rows, &rows] {
                for columns in [&given.columns, &columns] {
                    let mut options = given.clone();
                    (options.layout, options.direction) = (Some(wanted.layout), direction);
                    (options.rows, options.columns) = (rows.clone(), columns.clone());
                    all.push(options);
                }
            }
        }
        all
    }

    fn choice(&self, options: &Options, wanted: &Candidate) -> Option<Choice> {
        let mut finding = self.find(options).ok().filter(|it| it.is_sure)?;
        let found = finding
            .readings
            .pop()
            .filter(|it| it.has_same_tally(wanted))?;

        Some(Choice {
            reading: self.reading(&found),
            summary: Wording::of(self, &found).summary(),
            flags: options.as_flags(),
            sheet: MarkedSheet {
                grid: self.source.grid.clone(),
                data: found.data,
                sums: found.sums,
            },
        })
    }

    fn reading(&self, found: &Candidate) -> Reading {
        let words = Wording::of(self, found).in_full();
        Reading {
            tally: found.counts.clone().into(),
            words,
        }
    }

    /// If the sheet is one line of numbers, one short of or one over a count for each sum.
    fn miscount(&self) -> Option<Error> {
        let SheetFile { grid, options, .. } = self.source;
        let (given, needed) = (grid.width(), self.table.len());
        let could_be_counts = options.layout.is_none_or(Layout::holds_counts);
        let is_one_line = grid.height() == 1 && grid.cells().all(Cell::is_whole);

        let cause =
            format!("as counts, {needed} are needed, one for each sum, but {given} are given");
        let error = Error::refused(cause, "write 0 for a sum that never came up");
        (is_one_line && given.abs_diff(needed) == 1 && could_be_counts).then_some(error)
    }
}
