//! What is asked where a sheet has no one sure reading.

use super::Reading;
use super::marked::MarkedSheet;
use crate::dice::SumRange;
use crate::distribution::Table;
use crate::error::Error;
use crate::experiment::Tally;
use crate::text::{joined, shortened, spelled};

/// A longer tally is given only by the first sums that came up.
const MOST_COUNTS_SHOWN: usize = 100;

pub(crate) struct SheetQuestion {
    /// Why the sheet was not read as it stands, unless it just has several readings.
    pub fault: Option<Error>,
    /// Likeliest first. There is at least one.
    pub choices: Vec<Choice>,
}

pub(crate) struct Choice {
    pub reading: Reading,
    /// What sets it apart from the others.
    pub summary: String,
    /// They have been tried, and give this reading.
    pub flags: String,
    pub sheet: MarkedSheet,
}

impl SheetQuestion {
    pub fn cause(&self) -> String {
        match (&self.fault, self.choices.len() as u64) {
            (Some(fault), _) => fault.cause().to_owned(),
            (None, 1) => "this sheet has a likely reading, but not a sure one".to_owned(),
            (None, ways) => format!("this sheet can be read in {} ways", spelled(ways)),
        }
    }

    /// For where nobody can be asked: a line for each choice, which ends with its flags.
    pub fn into_error(self, table: &Table) -> Error {
        let mut cure = match &self.fault {
            Some(fault) => format!("{}\nOr add", fault.cure()),
            None => "Add".to_owned(),
        };
        cure += " the flags of the reading that you mean. Each begins with its tally:";

        for choice in &self.choices {
            let tally = in_short(&choice.reading.tally, table);
            cure += &format!("\n  {tally}  from {}: {}", choice.summary, choice.flags);
        }
        Error::refused(self.cause(), cure)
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
