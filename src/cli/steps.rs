//! `steps`: the dynamic-programming table as textbooks print it.

use super::Console;
use crate::dice::Dice;
use crate::distribution::{Counts, Lattice};
use crate::error::{Error, Result};
use crate::explain::Addends;

use crate::text::counted;

/// About a minute's work.
const MAX_ADDITIONS: f64 = 5e8;
const MAX_STEPS_BYTES: f64 = (1u64 << 30) as f64;
/// Columns are aligned while a line stays this short.
const LONGEST_ALIGNED_LINE: f64 = 2000.0;

pub(super) fn steps(console: &mut Console, dice: &Dice) -> Result<()> {
    let addends = Addends::of(dice)?;
    let terms = addends.terms();
    let digits = 1.0 + addends.total_bits() * std::f64::consts::LOG10_2;
    let sums = crate::distribution::estimated_sums(dice)?;
    let cells = addends.count() as f64 * sums / 2.0;
    let runs: f64 = addends
        .dice()
        .skip(1)
        .map(|die| die.runs().len() as f64)
        .sum();
    if cells * (0.6 * digits + 4.0) > MAX_STEPS_BYTES || runs * sums / 2.0 > MAX_ADDITIONS {
        return Err(Error::refused(
            "the whole table passes the limit of about 1 GiB of text, or a minute's work",
            "use fewer dice (850d6 fits), or see its last rows with --view steps",
        ));
    }
    let Lattice { first, last, .. } = Lattice::of(&terms);
    let ends = addends
        .dice()
        .scan((addends.constant, addends.constant), |ends, die| {
            *ends = (ends.0 + die.lowest(), ends.1 + die.highest());
            Some(*ends)
        });
    let (low, high) = ends.fold(
        (first + addends.constant, last + addends.constant),
        |(low, high), (first, last)| (low.min(first), high.max(last)),
    );
    let aligned = (high - low + 1) as f64 * (digits + 1.0) <= LONGEST_ALIGNED_LINE;
    let mut rows = addends
        .dice()
        .scan(Counts::certain(addends.constant), |counts, die| {
            Some(
                counts
                    .with_die(die, console.progress)
                    .inspect(|next| *counts = next.clone()),
            )
        });
    let mut line =
        |text: String| writeln!(console.out, "{}", text.trim_end()).map_err(Error::output);
    line(format!(
        "{dice}: the count of each sum, with a row for each number of dice{}",
        addends.constant_in_words()
    ))?;
    if addends.count() == 0 {
        return line(format!(
            "no dice make the sum {} in 1 way",
            addends.constant
        ));
    }
    if !aligned {
        return (1..).zip(rows).try_for_each(|(number, row)| {
            console.progress.report(number, addends.count())?;
            line(unaligned_row(number, &row?))
        });
    }
    let rows: Vec<Counts> = rows.by_ref().collect::<Result<_>>()?;
    let cell = |row: &Counts, sum: i64| {
        row.get(sum).map(ToString::to_string).unwrap_or_else(|| {
            if (row.0[0].0..row.0[row.0.len() - 1].0).contains(&sum) {
                "0".into()
            } else {
                String::new()
            }
        })
    };
    let widths: Vec<usize> = (low..=high)
        .map(|sum| {
            rows.iter()
                .map(|row| cell(row, sum).len())
                .fold(sum.to_string().len(), usize::max)
        })
        .collect();
    let spread = |text: &dyn Fn(i64) -> String| {
        (low..=high)
            .zip(&widths)
            .map(|(sum, width)| format!(" {:>width$}", text(sum)))
            .collect::<String>()
    };
    line(format!("{:>9} |{}", "sum", spread(&|sum| sum.to_string())))?;
    (1..).zip(&rows).try_for_each(|(number, row)| {
        line(format!(
            "{:>9} |{}",
            counted(number, "die", "dice"),
            spread(&|sum| cell(row, sum))
        ))
    })
}

/// Counts in order, each behind its sum if some sums between them are impossible.
fn unaligned_row(number: u64, row: &Counts) -> String {
    let (first, last) = (row.0[0].0, row.0[row.0.len() - 1].0);
    let has_gaps = last - first + 1 != row.0.len() as i64;
    let cells = row.0.iter().map(|(sum, count)| {
        if has_gaps {
            format!("{sum}:{count}")
        } else {
            count.to_string()
        }
    });
    format!(
        "{}, sums {first} to {last} | {}",
        counted(number, "die", "dice"),
        crate::text::joined(cells, " ")
    )
}
