//! Phrases that the readers of counts and of rolls share.

use crate::error::Error;
use crate::text::{grouped, listed};

pub(super) const TWO_WAYS: &str = "this can be read in two ways";
pub(super) const MEND_OR_OTHER_DICE: &str =
    "mend the cell, or check that these are the dice that were rolled";

/// A longer list is cut, and "others" becomes its last item.
const LONGEST_LIST: usize = 6;

/// One way to read a sheet, and the flag that asks for it.
pub(super) struct Alternative<'a> {
    pub flag: &'a str,
    pub reads: &'a str,
}

pub(super) fn two_readings(one: Alternative, other: Alternative) -> Error {
    let cure = format!(
        "{} reads {}.\n{} reads {}.",
        one.flag, one.reads, other.flag, other.reads
    );
    Error::refused(TWO_WAYS, cure)
}

/// `column 2` or `columns 2 to 6`, from ascending indices that start at 0.
pub(super) fn name_columns(columns: &[usize]) -> String {
    let numbers: Vec<usize> = columns.iter().map(|column| column + 1).collect();
    name_numbered("column", &numbers)
}

/// `line 1` or `lines 1, 3 and 4`, from ascending line numbers.
pub(super) fn name_lines(line_numbers: &[usize]) -> String {
    name_numbered("line", line_numbers)
}

fn name_numbered(noun: &str, numbers: &[usize]) -> String {
    let mut items = Vec::new();
    for run in numbers.chunk_by(|number, next| number + 1 == *next) {
        match run {
            [first, _, .., last] => items.push(format!("{first} to {last}")),
            one_or_two => items.extend(one_or_two.iter().map(usize::to_string)),
        }
    }

    if items.len() > LONGEST_LIST {
        items.truncate(LONGEST_LIST - 1);
        items.push("others".to_owned());
    }

    let plural = if numbers.len() == 1 { "" } else { "s" };
    format!("{noun}{plural} {}", listed(&items, "and"))
}

/// "the timestamp column was left out". There must be at least one name.
pub(super) fn describe_left_out(names: &[String]) -> String {
    if let [only] = names {
        return format!("{only} was left out");
    }
    if names.len() <= LONGEST_LIST {
        return format!("{} were left out", listed(names, "and"));
    }

    let (named, others) = names.split_at(LONGEST_LIST - 1);
    format!(
        "{} and {} others were left out",
        named.join(", "),
        grouped(others.len())
    )
}
