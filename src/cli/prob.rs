//! `prob`: one probability, how two events bear on each other, or the mean of a value.

use super::arguments::{ProbArguments, TextOrJson};
use super::console::{Console, remark};
use super::teaching::Teaching;
use crate::dice::{Dice, Entry, Link, Question, Target};
use crate::distribution::{
    BestAnswer, LEAST_DIGITS, Moments, admit_answer_or_estimate, admit_moments,
};
use crate::error::{Error, Result};
use crate::explain::events::{CountedEvents, NamedChance};
use crate::number::digits::{Percentage, fixed};
use crate::number::{Chance, Probability};
use crate::report::{self, Format, JsonField, Value, write_object};
use crate::text::printable;

pub(super) fn run(console: &mut Console, arguments: &ProbArguments) -> Result<()> {
    let admit = |entry| match entry {
        Entry::Dice(dice) => dice
            .check_has_numbers()
            .and_then(|()| admit_moments(&dice))
            .map(|()| Entry::Dice(dice)),
        Entry::Question(question) => admit_answer_or_estimate(question).map(Entry::Question),
    };
    let entry = Entry::read(&arguments.question, None, &admit)?;
    let (format, places) = (arguments.format, arguments.digits.places());
    let teaching = Teaching::of(&entry, arguments, console.progress)?;
    let mut fields = match entry {
        Entry::Dice(dice) => write_moments(console, dice, format)?,
        Entry::Question(question) => write(console, &question, format, places)?,
    };
    if format == TextOrJson::Json {
        fields.extend(teaching.fields());
        return write_object(console.out, &fields).map_err(Error::output);
    }
    teaching
        .lines()
        .iter()
        .try_for_each(|it| console.line(printable(it)))
}

/// Like the others here, it writes text, or else returns the fields for JSON.
fn write_moments(console: &mut Console, dice: Dice, format: TextOrJson) -> Result<Vec<JsonField>> {
    let moments = Moments::of(&dice, console.progress)?;
    let named = [("mean", &moments.mean), ("variance", &moments.variance)];
    let entry = Entry::Dice(dice);
    if format == TextOrJson::Json {
        let mut fields = vec![("question", Value::text(&entry))];
        fields.extend(named.map(|(name, it)| (name, Value::Text(moments.in_full(it)))));
        fields.push(("reading", Value::Text(entry.in_words())));
        return Ok(fields);
    }
    for (name, number) in named {
        console.line(format_args!(
            "{name} of {entry} {}",
            moments.equated(number, usize::MAX)
        ))?;
    }
    console.line(printable(&entry.in_words()))?;
    Ok(Vec::new())
}

pub(super) fn write(
    console: &mut Console,
    question: &Question,
    format: TextOrJson,
    places: Option<usize>,
) -> Result<Vec<JsonField>> {
    let counted = match &question.target {
        Target::Events(events) => Some(CountedEvents::compute(
            &question.dice,
            events,
            console.progress,
        )?),
        Target::Sums(_) | Target::Rival(..) => None,
    };
    let answer = match &counted {
        Some(counted) if counted.events.link == Link::Versus => {
            return write_versus(console, question, counted, format, places);
        }
        Some(counted) => BestAnswer::Exact(counted.answer()),
        None => question.answer_or_estimate(console.progress)?,
    };

    if format == TextOrJson::Json {
        return Ok(as_fields(question, answer, places));
    }
    let claim = question.to_string();
    console.line(match &answer {
        BestAnswer::Exact(chance) => as_text(&claim, chance, places),
        BestAnswer::Estimated { chance, opposite } => {
            format!("P({claim}) {}", estimate_as_text(chance, opposite, places))
        }
    })?;

    // Scripts take the one line that a plain comparison has always printed.
    let Some(counted) = counted else {
        console.out.flush().map_err(Error::output)?;
        remark(printable(&question.in_words()));
        if matches!(answer, BestAnswer::Estimated { .. }) {
            remark("An exact count would pass the limits. Every digit shown is true.");
        }
        return Ok(Vec::new());
    };
    console.line(printable(&question.in_words()))?;
    if let Some(formula) = counted.formula_of_series() {
        console.line(format!("It is {formula}."))?;
    }
    if let Some(complement) = counted.complement() {
        let opposite = counted.events.a.opposite_in_words(&counted.dice);
        console.line(format!(
            "It is 1 less the chance that {opposite}: {complement}."
        ))?;
    }
    Ok(Vec::new())
}

fn as_text(claim: &str, chance: &Probability, places: Option<usize>) -> String {
    let mut text = format!("P({claim}) = {chance} {}", chance.signed_percent());
    if let Some(places) = places {
        let decimal = fixed(chance.count(), chance.total(), places);
        text += &format!(" ({decimal})");
    }
    text
}

/// `≈ 0.5001167983 ≈ 50.01%`, `≈ 1 - 3.47421607e-18788 > 99.99%` or `= 1/2 = 50.00%`.
fn estimate_as_text(chance: &Chance, opposite: &Chance, places: Option<usize>) -> String {
    let percentage = chance.percentage();
    let digits = |chance: &Chance| chance.machine(None).unwrap_or_default();
    let mut text = match (chance.exact(), &percentage) {
        (Some(fraction), _) => format!("= {fraction}"),
        (_, Percentage::MoreThan(_)) if opposite.has_digits(LEAST_DIGITS) => {
            format!("≈ 1 - {}", digits(opposite))
        }
        _ => format!("≈ {}", digits(chance)),
    };

    if !percentage.is_tiny() {
        text += &format!(" {}", percentage.signed());
    }
    if let Some(decimal) = places.and_then(|_| chance.machine(places)) {
        text += &format!(" ({decimal})");
    }
    text
}

fn as_fields(question: &Question, answer: BestAnswer, places: Option<usize>) -> Vec<JsonField> {
    let [count, total, fraction] = match &answer {
        BestAnswer::Exact(it) => [
            Value::text(it.count()),
            Value::text(it.total()),
            Value::text(it),
        ],
        BestAnswer::Estimated { .. } => [const { Value::Missing }; 3],
    };
    let decimal = answer.into_chance().machine(places);
    vec![
        ("question", Value::text(question)),
        ("count", count),
        ("total", total),
        ("fraction", fraction),
        ("probability", decimal.map_or(Value::Missing, Value::Number)),
        ("reading", Value::Text(question.in_words())),
    ]
}

fn write_versus(
    console: &mut Console,
    question: &Question,
    counted: &CountedEvents,
    format: TextOrJson,
    places: Option<usize>,
) -> Result<Vec<JsonField>> {
    let counts = &counted.counts;
    let chances = counted.named_chances();

    if format == TextOrJson::Json {
        let mut fields = vec![("question", Value::text(question))];
        for NamedChance { field, chance, .. } in chances {
            fields.push((field, chance.map_or(Value::Missing, Value::text)));
        }
        fields.extend([
            ("independent", Value::Flag(counts.are_independent())),
            ("exclusive", Value::Flag(counts.are_exclusive())),
            ("reading", Value::Text(question.in_words())),
        ]);
        return Ok(fields);
    }

    let line_of = |NamedChance { claim, chance, .. }| match chance {
        Some(chance) => as_text(claim, &chance, places),
        None => format!("P({claim}) is undefined, since its condition cannot happen"),
    };
    let mut below = Vec::from(chances.map(line_of));
    below.extend([
        String::new(),
        format!("P(A) × P(B) = {}", counted.multiplication()),
        counted.finding(),
    ]);

    let above = vec![question.to_string(), question.in_words()];
    report::events::write(console.out, Format::Text, counted, [above, below])?;
    Ok(Vec::new())
}
