//! `ways`, `steps` and `methods`.

use num_traits::Zero;

use super::Console;
use super::arguments::TextOrJson;
use crate::dice::Dice;
use crate::distribution::{Counts, Distribution, Lattice};
use crate::error::{Error, Result};
use crate::explain::Addends;
use crate::explain::methods::{costs, outgrown, time};
use crate::explain::ways::{Combination, Ways};
use crate::number::digits::{abbreviated, readable};
use crate::number::log2;
use crate::report::distribution::{MOST_DIGITS_FOR_PEOPLE, title};
use crate::report::{Foot, Format, Head, Report, Value};
use crate::text::counted;

/// For people, more dice than this are written by multiplicity.
const MOST_DICE_SPELLED: u64 = 20;
const MAX_STEPS_BYTES: f64 = (1u64 << 30) as f64;
/// Columns are aligned while a line stays this short.
const LONGEST_ALIGNED_LINE: f64 = 2000.0;

fn combination_row(way: &Combination, addends: &Addends, format: Format) -> Vec<Value> {
    if format.is_for_people() {
        return vec![
            Value::Text(way.written(addends.count() > MOST_DICE_SPELLED)),
            Value::Text(abbreviated(&way.arrangements, MOST_DIGITS_FOR_PEOPLE)),
        ];
    }
    let by_die: Vec<i64> = way.faces().collect();
    let mut ascending = by_die.clone();
    ascending.sort_unstable();
    let mut row = vec![Value::List(ascending), Value::text(&way.arrangements)];
    row.extend((addends.groups.len() > 1).then_some(Value::List(by_die)));
    row
}

pub(super) fn ways(console: &mut Console, dice: &Dice, sum: i64, limit: u64, format: Format) -> Result<()> {
    let addends = Addends::of(dice)?;
    let distribution = Distribution::compute(dice, console.progress)?;
    let (count, total) = (distribution.count(sum), distribution.total().clone());
    drop(distribution);
    let shown = abbreviated(&count, MOST_DIGITS_FOR_PEOPLE);
    let face_width = addends
        .groups
        .iter()
        .flat_map(|(_, die)| [die.lowest(), die.highest()])
        .map(|face| face.to_string().len() + 1)
        .max()
        .unwrap_or(0);
    let mut head = Head {
        lines: vec![
            title(dice, &total),
            format!("the sum {sum} has the count {shown}{}", addends.constant_in_words()),
        ],
        fields: vec![
            ("dice", Value::text(dice)),
            ("sum", Value::number(sum)),
            ("count", Value::text(&count)),
        ],
        list: "combinations",
        columns: vec![
            ("faces", (face_width * addends.count() as usize + 2 * addends.groups.len()).min(44)),
            ("arrangements", shown.len()),
        ],
    };
    head.columns.extend((addends.groups.len() > 1 && !format.is_for_people()).then_some(("by_die", 0)));
    let columns = head.columns.len();
    let mut report = Report::begin(console.out, format, head)?;
    let (mut listed, mut missing) = (0, count.clone());
    if !count.is_zero() {
        let mut ways = Ways::new(&addends, sum, false, console.progress);
        while listed < limit && !missing.is_zero() && ways.advance()? {
            let way = ways.current();
            missing -= &way.arrangements;
            listed += 1;
            report.row(&combination_row(&way, &addends, format))?;
        }
    }
    let mut foot = Foot {
        fields: vec![("truncated", Value::Flag(!missing.is_zero()))],
        total: vec!["total".into(), shown],
        ..Foot::default()
    };
    if !missing.is_zero() {
        let notice = format!("the list is cut at the limit of {limit}; raise --limit for more");
        match format {
            Format::Csv => {
                report.row(&[Value::Text(notice), Value::text(&missing), Value::Missing][..columns])?
            }
            Format::Json => foot.fields.push(("limit", Value::number(limit))),
            _ => {
                report.row(&[
                    Value::text("all the others"),
                    Value::Text(abbreviated(&missing, MOST_DIGITS_FOR_PEOPLE)),
                ])?;
                foot.lines.push(notice);
            }
        }
    }
    report.end(&foot)
}

pub(super) fn steps(console: &mut Console, dice: &Dice) -> Result<()> {
    let addends = Addends::of(dice)?;
    let terms = addends.terms();
    let digits = 1.0
        + terms.iter().map(|term| term.count as f64 * log2(&term.die.total())).sum::<f64>()
            * std::f64::consts::LOG10_2;
    let sums = crate::distribution::estimated_sums(dice)?;
    let runs = addends.groups.iter().map(|(_, die)| die.runs().len()).max().unwrap_or(1) as f64;
    if addends.count() as f64 * sums * (digits / 3.0 + 4.0 * runs) > MAX_STEPS_BYTES {
        return Err(Error::refused(
            "the whole table passes the limit of about 1 GiB of text",
            "use fewer dice (850d6 fits), or see its last rows with --view steps",
        ));
    }
    let Lattice { first, last, .. } = Lattice::of(&terms);
    let ends = addends.dice().scan((addends.constant, addends.constant), |ends, die| {
        *ends = (ends.0 + die.lowest(), ends.1 + die.highest());
        Some(*ends)
    });
    let (low, high) = ends
        .fold((first + addends.constant, last + addends.constant), |(low, high), (first, last)| {
            (low.min(first), high.max(last))
        });
    let aligned = (high - low + 1) as f64 * (digits + 1.0) <= LONGEST_ALIGNED_LINE;
    let mut rows = addends.dice().scan(Counts::certain(addends.constant), |counts, die| {
        Some(counts.with_die(die, console.progress).inspect(|next| *counts = next.clone()))
    });
    let mut line = |text: String| writeln!(console.out, "{}", text.trim_end()).map_err(Error::output);
    line(format!(
        "{dice}: the count of each sum, with a row for each number of dice{}",
        addends.constant_in_words()
    ))?;
    if addends.count() == 0 {
        return line(format!("no dice make the sum {} in 1 way", addends.constant));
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
            if (row.0[0].0..row.0[row.0.len() - 1].0).contains(&sum) { "0".into() } else { String::new() }
        })
    };
    let widths: Vec<usize> = (low..=high)
        .map(|sum| rows.iter().map(|row| cell(row, sum).len()).fold(sum.to_string().len(), usize::max))
        .collect();
    let spread = |text: &dyn Fn(i64) -> String| {
        (low..=high).zip(&widths).map(|(sum, width)| format!(" {:>width$}", text(sum))).collect::<String>()
    };
    line(format!("{:>9} |{}", "sum", spread(&|sum| sum.to_string())))?;
    (1..).zip(&rows).try_for_each(|(number, row)| {
        line(format!("{:>9} |{}", counted(number, "die", "dice"), spread(&|sum| cell(row, sum))))
    })
}

/// Counts in order, each behind its sum if some sums between them are impossible.
fn unaligned_row(number: u64, row: &Counts) -> String {
    let (first, last) = (row.0[0].0, row.0[row.0.len() - 1].0);
    let has_gaps = last - first + 1 != row.0.len() as i64;
    let cells =
        row.0.iter().map(|(sum, count)| if has_gaps { format!("{sum}:{count}") } else { count.to_string() });
    format!(
        "{}, sums {first} to {last} | {}",
        counted(number, "die", "dice"),
        crate::text::joined(cells, " ")
    )
}

pub(super) fn methods(console: &mut Console, dice: &Dice, format: TextOrJson) -> Result<()> {
    let addends = Addends::of(dice)?;
    let distribution = Distribution::compute(dice, console.progress)?;
    let (costs, total) = (costs(&addends, &distribution), distribution.total().clone());
    drop(distribution);
    let as_text = format == TextOrJson::Text;
    let mut head = Head {
        lines: vec![title(dice, &total)],
        fields: vec![("dice", Value::text(dice))],
        list: "methods",
        columns: Vec::new(),
    };
    let steps = |steps| if as_text { readable(steps, 30) } else { ToString::to_string(steps) };
    head.columns = vec![
        ("name", 9),
        ("steps", costs.iter().map(|cost| steps(&cost.steps).len()).max().unwrap_or(0)),
        ("unit", 9),
    ];
    head.columns.extend([("memory", 7), ("time", 16)].into_iter().filter(|_| as_text));
    let mut report = Report::begin(console.out, if as_text { Format::Text } else { Format::Json }, head)?;
    for cost in &costs {
        let mut row = vec![
            Value::text(cost.method.name()),
            Value::Text(steps(&cost.steps)),
            Value::text(cost.method.unit()),
        ];
        if as_text {
            row.extend([
                Value::Text(cost.memory()),
                Value::text(time(cost.method, dice, &addends, console.progress)?),
            ]);
        }
        report.row(&row)?;
    }
    report.end(&Foot {
        lines: vec!["Steps are exact. Memory, and times marked ≈, are estimates.".into(), outgrown(&total)],
        ..Foot::default()
    })
}
