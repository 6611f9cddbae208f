//! `steps`: the dynamic-programming table as textbooks print it.

use std::f64::consts::LOG10_2;
use std::ops::RangeInclusive;

use super::arguments::StepsArguments;
use super::console::Console;
use crate::dice::Dice;
use crate::distribution::{Counts, estimated_sums};
use crate::error::{Error, Result};
use crate::explain::Addends;
use crate::text::{counted, joined};

/// About a minute's work.
const MAX_ADDITIONS: f64 = 5e8;
const MAX_TEXT_BYTES: f64 = (1u64 << 30) as f64;
/// Columns are aligned while a line stays this short.
const LONGEST_ALIGNED_LINE: f64 = 2000.0;
const ROW_LABEL_WIDTH: usize = 9;

pub(super) fn run(console: &mut Console, arguments: &StepsArguments) -> Result<()> {
    let dice = Dice::read(&arguments.dice, &admit_whole_table)?;
    let addends = Addends::of(&dice)?;

    let constant = dice.constant_in_words();
    let summed = match dice.is_called_a_sum() {
        true => "sum".into(),
        false => dice.value_name().heading,
    };
    console.line(format_args!(
        "{dice}: the count of each {summed}, with a row for each number of {}{constant}",
        dice.device().plural()
    ))?;
    if addends.count() == 0 {
        let sum = addends.constant;
        return console.line(format_args!("no dice make the sum {sum} in 1 way"));
    }

    let sums = sums_of_all_rows(&addends);
    let columns = (sums.end() - sums.start() + 1) as f64;
    let line_length = columns * (most_digits(&addends) + 1.0);
    if line_length <= LONGEST_ALIGNED_LINE {
        write_aligned(console, &dice, &addends, sums)
    } else {
        write_unaligned(console, &dice, &addends)
    }
}

fn admit_whole_table(dice: &Dice) -> Result<()> {
    let addends = &Addends::of(dice)?;
    // The rows grow steadily, so on average they are half as long as the last.
    let average_row = estimated_sums(dice)? / 2.0;

    let average_cell_bytes = 0.6 * most_digits(addends) + 4.0;
    let bytes = addends.count() as f64 * average_row * average_cell_bytes;

    // Each die but the first slides a window over the row above, once for each run of its faces.
    let windows: usize = addends.dice().skip(1).map(|die| die.runs().len()).sum();
    let additions = windows as f64 * average_row;

    if bytes > MAX_TEXT_BYTES || additions > MAX_ADDITIONS {
        let error = Error::limit("about 1 GiB of text, or a minute's work");
        return Err(error.with_cure("see the last rows with --view steps"));
    }
    Ok(())
}

/// No count has more digits than the total.
fn most_digits(addends: &Addends) -> f64 {
    1.0 + addends.total_bits() * LOG10_2
}

/// From the smallest sum of any row to the largest.
fn sums_of_all_rows(addends: &Addends) -> RangeInclusive<i64> {
    let mut row_lowest = addends.constant;
    let mut row_highest = addends.constant;
    let mut lowest = i64::MAX;
    let mut highest = i64::MIN;
    for die in addends.dice() {
        row_lowest += die.lowest();
        row_highest += die.highest();
        lowest = lowest.min(row_lowest);
        highest = highest.max(row_highest);
    }
    lowest..=highest
}

/// A column for each sum. Their widths depend on every row, so the table is made first.
fn write_aligned(
    console: &mut Console,
    thrown: &Dice,
    addends: &Addends,
    sums: RangeInclusive<i64>,
) -> Result<()> {
    let mut lines = vec![AlignedLine {
        label: "sum".into(),
        cells: sums.clone().map(|sum| sum.to_string()).collect(),
    }];

    let mut row = Counts::certain(addends.constant);
    for (dice, die) in (1..).zip(addends.dice()) {
        row = row.with_die(die, console.progress)?;
        lines.push(AlignedLine {
            label: thrown.reworded(&counted(dice, "die", "dice")),
            cells: sums.clone().map(|sum| aligned_cell(&row, sum)).collect(),
        });
    }

    let widths = column_widths(&lines);
    for line in &lines {
        console.line(line.padded(&widths).trim_end())?;
    }
    Ok(())
}

struct AlignedLine {
    label: String,
    cells: Vec<String>,
}

impl AlignedLine {
    fn padded(&self, widths: &[usize]) -> String {
        let mut text = format!("{:>ROW_LABEL_WIDTH$} |", self.label);
        for (cell, width) in self.cells.iter().zip(widths) {
            text += &format!(" {cell:>width$}");
        }
        text
    }
}

fn column_widths(lines: &[AlignedLine]) -> Vec<usize> {
    let mut widths = vec![0; lines[0].cells.len()];
    for line in lines {
        for (width, cell) in widths.iter_mut().zip(&line.cells) {
            *width = cell.len().max(*width);
        }
    }
    widths
}

/// An impossible sum is 0 between possible ones, and blank beyond them.
fn aligned_cell(row: &Counts, sum: i64) -> String {
    match row.get(sum) {
        Some(count) => count.to_string(),
        None if sums_of(row).contains(&sum) => "0".into(),
        None => String::new(),
    }
}

/// Each row is written as soon as it is made, so only one is held.
fn write_unaligned(console: &mut Console, thrown: &Dice, addends: &Addends) -> Result<()> {
    let mut row = Counts::certain(addends.constant);
    for (dice, die) in (1..).zip(addends.dice()) {
        row = row.with_die(die, console.progress)?;
        console.progress.report(dice, addends.count())?;
        console.line(thrown.reworded(&unaligned_line(dice, &row)))?;
    }
    Ok(())
}

/// Counts in order, each behind its sum if some sums between them are impossible.
fn unaligned_line(dice: u64, row: &Counts) -> String {
    let (first, last) = sums_of(row).into_inner();
    let cells = row.between(first, last);

    let has_gaps = last - first + 1 != cells.len() as i64;
    let counts = if has_gaps {
        let labelled = cells.iter().map(|(sum, count)| format!("{sum}:{count}"));
        joined(labelled, " ")
    } else {
        joined(cells.iter().map(|(_, count)| count), " ")
    };

    let label = counted(dice, "die", "dice");
    format!("{label}, sums {first} to {last} | {counts}")
}

/// From the smallest possible sum of a row to the largest.
fn sums_of(row: &Counts) -> RangeInclusive<i64> {
    let Counts(cells) = row;
    let (first, _) = cells[0];
    let (last, _) = cells[cells.len() - 1];
    first..=last
}
