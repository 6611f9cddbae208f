//! `trend`: a chance or a mean for each number of dice, draws or rolls.

use super::arguments::TrendArguments;
use super::console::Console;
use crate::dice::{Dice, Entry};
use crate::distribution::{Moments, TrendPlan, TrendPoint};
use crate::error::Result;
use crate::number::digits::{always_percent, machine};
use crate::report::{Foot, Head, Report, ReportColumn, Value};

/// For people, a longer fraction is left out.
const LONGEST_FRACTION: usize = 25;

/// A question as the value whose mean is its chance. It refuses one whose curve would pass a limit.
pub(super) fn read(question: &str, to: u64) -> Result<Dice> {
    let as_value = |entry: Entry| entry.into_value().map(Entry::Dice);
    let dice = Entry::read(question, None, &as_value)?.into_dice()?;
    let fits = |to: &u64| TrendPlan::of(&dice, *to).is_ok();
    TrendPlan::of(&dice, to).map_err(|error| {
        let mut shorter =
            std::iter::successors(Some(to / 4), |it| Some(it / 4)).take_while(|it| *it > 1);
        match shorter.find(fits) {
            Some(to) => error.with_cure(format!("--to {to} would fit")),
            None => error,
        }
    })?;
    Ok(dice)
}

pub(super) fn run(console: &mut Console, arguments: &TrendArguments) -> Result<()> {
    let dice = read(&arguments.question, arguments.to)?;
    let trend = TrendPlan::of(&dice, arguments.to)?.compute(console.progress)?;
    let (format, is_a_chance) = (arguments.output.format, dice.is_yes_or_no());

    let columns: &[&str] = if is_a_chance {
        &["fraction", "probability"]
    } else {
        &["mean"]
    };
    let width = |name| {
        if name == "probability" {
            0
        } else {
            LONGEST_FRACTION
        }
    };
    let columns = columns
        .iter()
        .map(|it| ReportColumn::named(*it).with_room_for(width(*it)));
    let figure = if is_a_chance { "chance" } else { "mean" };
    let head = Head {
        lines: vec![format!(
            "{dice}: the {figure} for each number of {}",
            dice.adjustable_noun()
        )],
        fields: vec![("question", Value::text(&dice))],
        list_name: "rows",
        columns: [ReportColumn::named("number")]
            .into_iter()
            .chain(columns)
            .collect(),
    };

    let mut report = Report::begin(console.out, format, head)?;
    for point in &trend.points {
        console.progress.check()?;
        let figures = match (is_a_chance, format.is_for_people()) {
            (true, for_people) => chance_of(point, for_people).into(),
            (false, for_people) => vec![mean_of(point, for_people)],
        };
        report.row(&[vec![Value::number(point.number)], figures].concat())?;
    }
    let half = trend
        .passes_a_half()
        .map(|(point, _)| Value::number(point.number));
    let never = is_a_chance.then(|| "It does not pass a half here; --to goes further.".into());
    report.end(&Foot {
        lines: Vec::from_iter(trend.finding().or(never)),
        fields: Vec::from_iter(
            is_a_chance.then(|| ("passes_half", half.unwrap_or(Value::Missing))),
        ),
        ..Foot::default()
    })
}

fn chance_of(point: &TrendPoint, for_people: bool) -> [Value; 2] {
    let chance = point.chance();
    if !for_people {
        return [
            Value::text(&chance),
            Value::Number(machine(chance.count(), chance.total(), None)),
        ];
    }
    let is_short = chance.total().bits() < 10 * LONGEST_FRACTION as u64;
    let fraction = is_short
        .then(|| chance.to_string())
        .filter(|it| it.len() <= LONGEST_FRACTION);
    [
        fraction.map_or(Value::Missing, Value::Text),
        Value::Text(always_percent(chance.count(), chance.total())),
    ]
}

fn mean_of(point: &TrendPoint, for_people: bool) -> Value {
    let moments = Moments::of_mean(point.mean(), point.is_exact);
    Value::Text(match for_people {
        true => moments
            .equated(&moments.mean, LONGEST_FRACTION / 2)
            .trim_start_matches("= ")
            .into(),
        false => moments.in_full(&moments.mean),
    })
}
