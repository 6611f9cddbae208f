//! A tally, beside the exact expectation where there is one.

use std::io::Write;

use num_bigint::BigUint;
use num_traits::Zero;

use super::distribution::{beyond, end_labels, label, listed_rows, sum_column};
use super::{Foot, Format, Head, Report, ReportColumn, Value, verdicts};
use crate::dice::{Dice, SumRange};
use crate::distribution::Table;
use crate::error::Result;
use crate::experiment::{Group, Tally};
use crate::number::digits::{fixed, general, machine, percent};
use crate::text::counted;

/// In a longer table, people are spared the far tails.
const MOST_ROWS_FOR_PEOPLE: usize = 120;
const EXPECTED_PLACES: usize = 2;
const SHARE_WIDTH: usize = 8;

pub(crate) const WHY_NO_EXPECTATION: &str =
    "expected counts are left out, because the exact table of these dice passes its limit";

pub(crate) enum RollSource<'a> {
    Simulated {
        seed: u64,
        /// By a condition. They are not in the tally.
        set_aside: u64,
    },
    /// With what was read, in words.
    Real { read: &'a str, groups: &'a [Group] },
}

/// How many of `rolls` a count of `total` expects. A possible sum never expects 0.
pub(crate) fn expected(count: &BigUint, total: &BigUint, rolls: u64, places: usize) -> String {
    let numerator = count * rolls;
    let rounded = fixed(&numerator, total, places);

    let looks_like_zero = rounded.chars().all(|c| c == '0' || c == '.');
    if looks_like_zero && !numerator.is_zero() {
        let significant_digits = 2;
        return general(&numerator, total, significant_digits);
    }
    rounded
}

pub(crate) fn write(
    out: &mut dyn Write,
    format: Format,
    dice: &Dice,
    table: &Table,
    tally: &Tally,
    source: &RollSource,
) -> Result<()> {
    let mut head = introduction(dice, tally, source);
    head.columns = columns(format, dice, table, tally.rolls());
    for lump in tally.lumps() {
        head.columns[0].width = head.columns[0].width.max(table.label_of_lump(*lump).len());
    }

    let mut indices = listed_rows(format, table);
    let leaves_out_tails =
        format.is_for_people() && (table.len() > MOST_ROWS_FOR_PEOPLE || table.rest().is_some());
    if leaves_out_tails && let Some((low, high)) = tally.extremes() {
        indices = table.indices(table.row_of(low), table.row_of(high));
        if indices.len() < table.len() {
            let (low, high) = (table.amount(low), table.amount(high));
            let unseen = match table.rest() {
                Some(_) if indices.start == 0 => format!("above {high}"),
                _ => format!("below {low} or above {high}"),
            };
            head.lines.push(format!(
                "nothing came up {unseen}; --format csv lists those {}s too",
                dice.printed_noun()
            ));
        }
    }

    let mut report = Report::begin(out, format, head)?;
    for (sum, count) in table.rows(indices) {
        let (sums, label, count) = match tally.lump_of(sum) {
            None => (
                table.widened(SumRange::exactly(sum)),
                label(format, table, sum),
                count,
            ),
            Some(lump) if table.sum(table.indices(lump.low, lump.high).start) != sum => continue,
            Some(lump) => {
                let counts = table
                    .rows(table.indices(lump.low, lump.high))
                    .map(|(_, it)| BigUint::clone(&it));
                (
                    lump,
                    Value::Text(table.label_of_lump(lump)),
                    counts.sum::<BigUint>(),
                )
            }
        };
        report.row(&row(
            format,
            label,
            tally.count(sums),
            &count,
            table,
            tally.rolls(),
        ))?;
    }
    report.end(&foot(dice, table, tally, source))
}

/// For dice whose table is refused: only the sums that came up, with nothing to compare them to.
pub(crate) fn write_without_table(
    out: &mut dyn Write,
    format: Format,
    dice: &Dice,
    tally: &Tally,
    source: &RollSource,
) -> Result<()> {
    let rolls = tally.rolls();
    let (name, (lowest, highest)) = (dice.value_name(), tally.extremes().unwrap_or_default());
    let last_column = if format.is_for_people() {
        share_column()
    } else {
        expected_column(rolls)
    };

    let mut head = introduction(dice, tally, source);
    head.lines.push(WHY_NO_EXPECTATION.into());
    head.columns = vec![
        sum_column(
            format,
            dice,
            [lowest, highest].map(|it| name.label(it).to_string()),
        ),
        observed_column(rolls),
        last_column,
    ];

    let mut report = Report::begin(out, format, head)?;
    for (sum, observed) in tally.counts() {
        let last_cell = if format.is_for_people() {
            share(observed, rolls)
        } else {
            Value::Missing
        };
        report.row(&[
            Value::from(name.label(sum)),
            Value::number(observed),
            last_cell,
        ])?;
    }

    report.end(&Foot {
        total: vec!["total".into(), rolls.to_string(), "100%".into()],
        ..Foot::default()
    })
}

/// What was rolled, and where the rolls come from. It has no columns yet.
fn introduction(dice: &Dice, tally: &Tally, source: &RollSource) -> Head {
    let rolls = tally.rolls();
    let mut head = Head {
        lines: vec![format!("{dice}: {}", dice.in_words())],
        fields: vec![("dice", Value::text(dice)), ("rolls", Value::number(rolls))],
        list_name: "rows",
        columns: Vec::new(),
    };

    match source {
        RollSource::Simulated { seed, set_aside } => {
            let rolls = dice.simulated(rolls + set_aside);
            head.lines.push(format!("{rolls}, seed {seed}"));
            head.fields.push(("seed", Value::number(seed)));
            // Most readers take a JSON number for a double, which loses digits above 2^53.
            head.fields.push(("seed_text", Value::text(seed)));

            if dice.condition().is_some() {
                head.lines.push(set_aside_in_words(*set_aside));
                head.fields.push(("set_aside", Value::number(set_aside)));
            }
        }
        RollSource::Real { read, .. } => {
            head.lines.push(format!("Read {read}."));
            head.fields.push(("read", Value::text(read)));
        }
    }
    head
}

pub(crate) fn set_aside_in_words(rolls: u64) -> String {
    let rolls = counted(
        rolls,
        "roll missed the condition and was",
        "rolls missed the condition and were",
    );
    format!("{rolls} set aside")
}

fn columns(format: Format, dice: &Dice, table: &Table, rolls: u64) -> Vec<ReportColumn> {
    let mut columns = vec![
        sum_column(format, dice, end_labels(table)),
        observed_column(rolls),
        expected_column(rolls),
    ];

    if format.is_for_people() {
        columns.push(share_column());
        columns.push(ReportColumn::named("probability"));
    }
    columns
}

fn observed_column(rolls: u64) -> ReportColumn {
    ReportColumn::named("observed").with_room_for(rolls.to_string().len())
}

fn expected_column(rolls: u64) -> ReportColumn {
    let width = rolls.to_string().len() + ".".len() + EXPECTED_PLACES;
    ReportColumn::named("expected").with_room_for(width)
}

fn share_column() -> ReportColumn {
    ReportColumn::named("share").with_room_for(SHARE_WIDTH)
}

fn share(observed: u64, rolls: u64) -> Value {
    Value::Text(percent(&observed.into(), &rolls.into()))
}

fn row(
    format: Format,
    sum: Value,
    observed: u64,
    count: &BigUint,
    table: &Table,
    rolls: u64,
) -> Vec<Value> {
    let total = table.total();
    if format.is_for_people() {
        vec![
            sum,
            Value::number(observed),
            Value::Text(expected(count, total, rolls, EXPECTED_PLACES)),
            share(observed, rolls),
            Value::Text(percent(count, total)),
        ]
    } else {
        vec![
            sum,
            Value::number(observed),
            Value::Number(machine(&(count * rolls), total, None)),
        ]
    }
}

/// Only real rolls are tested.
fn foot(dice: &Dice, table: &Table, tally: &Tally, source: &RollSource) -> Foot {
    let rolls = tally.rolls();
    let mut foot = Foot {
        total: vec![
            "total".into(),
            rolls.to_string(),
            format!("{rolls}.00"),
            "100%".into(),
            "100%".into(),
        ],
        ..Foot::default()
    };

    if let RollSource::Real { groups, .. } = source {
        (foot.lines, foot.fields) = verdicts::of_class(table, tally, groups, dice);
    }

    foot.fields.extend(beyond(table, |index| {
        let observed = tally.count(table.event_at(index..index + 1));
        let expected = machine(&(table.count(index) * rolls), table.total(), None);
        [
            ("observed", Value::number(observed)),
            ("expected", Value::Number(expected)),
        ]
    }));
    foot
}
