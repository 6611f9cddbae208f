//! `ways` and `methods`.

use num_traits::Zero;

use super::Console;
use super::arguments::TextOrJson;
use crate::dice::Dice;
use crate::distribution::Distribution;
use crate::error::Result;
use crate::explain::methods::{costs, outgrown, time};
use crate::explain::ways::{Combination, Ways, WaysOrder};
use crate::explain::{Addends, DiceGroup};
use crate::number::digits::{abbreviated, readable};

use crate::report::distribution::{MOST_DIGITS_FOR_PEOPLE, title};
use crate::report::{Foot, Format, Head, Report, Value};

/// For people, more dice than this are written by multiplicity.
const MOST_DICE_SPELLED: u64 = 20;

fn combination_row(way: &Combination, addends: &Addends, format: Format) -> Vec<Value> {
    if format.is_for_people() {
        return vec![
            Value::Text(if addends.count() > MOST_DICE_SPELLED {
                way.by_multiplicity()
            } else {
                way.spelled_out()
            }),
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

pub(super) fn ways(
    console: &mut Console,
    dice: &Dice,
    sum: i64,
    limit: u64,
    format: Format,
) -> Result<()> {
    let addends = Addends::of(dice)?;
    let distribution = Distribution::compute(dice, console.progress)?;
    let (count, total) = (distribution.count(sum), distribution.total().clone());
    drop(distribution);
    let shown = abbreviated(&count, MOST_DIGITS_FOR_PEOPLE);
    let face_width = addends
        .groups
        .iter()
        .flat_map(|DiceGroup { die, .. }| [die.lowest(), die.highest()])
        .map(|face| face.to_string().len() + 1)
        .max()
        .unwrap_or(0);
    let mut head = Head {
        lines: vec![
            title(dice, &total),
            format!(
                "the sum {sum} has the count {shown}{}",
                addends.constant_in_words()
            ),
        ],
        fields: vec![
            ("dice", Value::text(dice)),
            ("sum", Value::number(sum)),
            ("count", Value::text(&count)),
        ],
        list: "combinations",
        columns: vec![
            (
                "faces",
                (face_width * addends.count() as usize + 2 * addends.groups.len()).min(44),
            ),
            ("arrangements", shown.len()),
        ],
    };
    head.columns
        .extend((addends.groups.len() > 1 && !format.is_for_people()).then_some(("by_die", 0)));
    let columns = head.columns.len();
    let mut report = Report::begin(console.out, format, head)?;
    let (mut listed, mut missing) = (0, count.clone());
    if !count.is_zero() {
        let mut ways = Ways::new(&addends, sum, WaysOrder::Combinations, console.progress);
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
            Format::Csv => report
                .row(&[Value::Text(notice), Value::text(&missing), Value::Missing][..columns])?,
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

pub(super) fn methods(console: &mut Console, dice: &Dice, format: TextOrJson) -> Result<()> {
    let addends = Addends::of(dice)?;
    let distribution = Distribution::compute(dice, console.progress)?;
    let (costs, total, fast_time) = (
        costs(&addends, &distribution),
        distribution.total().clone(),
        distribution.time,
    );
    drop(distribution);
    let as_text = format == TextOrJson::Text;
    let mut head = Head {
        lines: vec![title(dice, &total)],
        fields: vec![("dice", Value::text(dice))],
        list: "methods",
        columns: Vec::new(),
    };
    let steps = |steps| {
        if as_text {
            readable(steps, 30)
        } else {
            ToString::to_string(steps)
        }
    };
    head.columns = vec![
        ("name", 9),
        (
            "steps",
            costs
                .iter()
                .map(|cost| steps(&cost.steps).len())
                .max()
                .unwrap_or(0),
        ),
        ("unit", 9),
    ];
    head.columns.extend(
        [("memory", 7), ("time", 16)]
            .into_iter()
            .filter(|_| as_text),
    );
    let mut report = Report::begin(
        console.out,
        if as_text { Format::Text } else { Format::Json },
        head,
    )?;
    for cost in &costs {
        let mut row = vec![
            Value::text(cost.method.name()),
            Value::Text(steps(&cost.steps)),
            Value::text(cost.method.unit()),
        ];
        if as_text {
            row.extend([
                Value::Text(cost.memory()),
                Value::text(time(cost.method, &addends, fast_time, console.progress)?),
            ]);
        }
        report.row(&row)?;
    }
    report.end(&Foot {
        lines: vec![
            "Steps are exact. Memory, and times marked ≈, are estimates.".into(),
            outgrown(&total),
        ],
        ..Foot::default()
    })
}
