//! A tally beside the exact expectation.

use std::io::Write;

use num_bigint::BigUint;

use super::distribution::sum_width;
use super::{Foot, Format, Head, Report, Value};
use crate::dice::{Dice, Event};
use crate::distribution::Table;
use crate::error::Result;
use crate::experiment::{Fit, Tally};
use crate::number::digits::{fixed, general, machine, percent};
use crate::text::counted;

/// In a longer table, people are spared the far tails.
const MOST_ROWS_FOR_PEOPLE: usize = 120;

pub(crate) enum RollSource<'a> {
    Simulated {
        seed: u64,
    },
    /// With what was read, in words.
    Real {
        read: &'a str,
    },
}

/// How many of `rolls` a count of `total` expects. A possible sum never expects 0.
pub(crate) fn expected(count: &BigUint, total: &BigUint, rolls: u64, places: usize) -> String {
    let share = count * rolls;
    let text = fixed(&share, total, places);
    if share != BigUint::ZERO && text.bytes().all(|digit| b"0.".contains(&digit)) {
        general(&share, total, 2)
    } else {
        text
    }
}

pub(crate) fn write(
    out: &mut dyn Write,
    format: Format,
    dice: &Dice,
    table: &Table,
    tally: &Tally,
    source: &RollSource,
) -> Result<()> {
    let (rolls, total) = (tally.rolls(), table.total());
    let width = rolls.to_string().len();
    let mut head = Head {
        lines: vec![format!("{dice}: {}", dice.in_words())],
        fields: vec![("dice", Value::text(dice)), ("rolls", Value::number(rolls))],
        list: "rows",
        columns: vec![
            ("sum", sum_width(table)),
            ("observed", width),
            ("expected", width + 3),
        ],
    };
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
    match source {
        RollSource::Simulated { seed } => {
            head.lines.push(format!(
                "{}, seed {seed}",
                counted(rolls, "simulated roll", "simulated rolls")
            ));
            head.fields.push(("seed", Value::number(seed)));
        }
        RollSource::Real { read } => {
            let fit = Fit::of(table, tally);
            head.lines.push(format!("Read {read}."));
            head.fields.push(("read", Value::text(read)));
            foot.lines = [fit.pooling(), fit.figures(), Some(fit.verdict())]
                .into_iter()
                .flatten()
                .collect();
            let figures = match fit {
                Fit::Tested {
                    chi_square,
                    df,
                    p_value,
                    ..
                } => [float(chi_square), Value::number(df), float(p_value)],
                _ => [Value::Missing, Value::Missing, Value::Missing],
            };
            foot.fields = ["chi_square", "df", "p_value"]
                .into_iter()
                .zip(figures)
                .collect();
            foot.fields.extend([
                ("pooled", fit.pooling().map_or(Value::Missing, Value::Text)),
                ("verdict", Value::Text(fit.verdict())),
            ]);
        }
    }
    let mut indices = 0..table.len();
    if format.is_for_people() {
        head.columns.extend([("share", 8), ("probability", 0)]);
        if let Some((low, high)) = tally
            .extremes()
            .filter(|_| table.len() > MOST_ROWS_FOR_PEOPLE)
        {
            indices = table.indices(low, high);
            head.lines.extend((indices.len() < table.len()).then(|| {
                format!(
                    "nothing came up below {low} or above {high}; --format csv lists those sums too"
                )
            }));
        }
    }
    let mut report = Report::begin(out, format, head)?;
    for (sum, count) in table.rows(indices) {
        let observed = tally.count(Event::exactly(sum));
        let mut row = vec![Value::number(sum), Value::number(observed)];
        if format.is_for_people() {
            row.extend(
                [
                    expected(&count, total, rolls, 2),
                    percent(&observed.into(), &rolls.into()),
                    percent(&count, total),
                ]
                .map(Value::Text),
            );
        } else {
            row.push(Value::Number(machine(&(count * rolls), total, None)));
        }
        report.row(&row)?;
    }
    report.end(&foot)
}

/// To 12 significant digits, which hides the noise in the last bits.
fn float(number: f64) -> Value {
    Value::number(serde_json::json!(
        format!("{number:.11e}").parse().unwrap_or(number)
    ))
}
