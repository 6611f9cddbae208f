//! `prob`: one exact probability, or how two events bear on each other.

use std::sync::Arc;

use super::arguments::{ProbArguments, TextOrJson};
use super::console::{Console, remark};
use crate::dice::{Link, Question, Target};
use crate::error::{Error, Result};
use crate::explain::events::{CountedEvents, NamedChance};
use crate::number::Probability;
use crate::number::digits::{fixed, machine};
use crate::report::{self, Format, JsonField, Value, write_object};
use crate::text::printable;

pub(super) fn run(console: &mut Console, arguments: &ProbArguments) -> Result<()> {
    let question = arguments.question.parse()?;
    let places = arguments.digits.places();
    write(console, &question, arguments.format, places)
}

pub(super) fn write(
    console: &mut Console,
    question: &Question,
    format: TextOrJson,
    places: Option<usize>,
) -> Result<()> {
    let counted = match &question.target {
        Target::Events(events) => {
            let events = Arc::new(events.clone());
            Some(CountedEvents::compute(
                &question.dice,
                &events,
                console.progress,
            )?)
        }
        Target::Sums(_) | Target::Rival(..) => None,
    };
    let chance = match &counted {
        Some(counted) if counted.events.link == Link::Versus => {
            return write_versus(console, question, counted, format, places);
        }
        Some(counted) => counted.answer(),
        None => question.answer(console.progress)?,
    };

    if format == TextOrJson::Json {
        let fields = as_fields(question, &chance, places);
        return write_object(console.out, &fields).map_err(Error::output);
    }
    console.line(as_text(&question.to_string(), &chance, places))?;

    // Scripts take the one line that a plain comparison has always printed.
    let Some(counted) = counted else {
        console.out.flush().map_err(Error::output)?;
        remark(printable(&question.in_words()));
        return Ok(());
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
    Ok(())
}

fn as_text(claim: &str, chance: &Probability, places: Option<usize>) -> String {
    let mut text = format!("P({claim}) = {chance} {}", chance.signed_percent());
    if let Some(places) = places {
        let decimal = fixed(chance.count(), chance.total(), places);
        text += &format!(" ({decimal})");
    }
    text
}

fn as_fields(question: &Question, chance: &Probability, places: Option<usize>) -> Vec<JsonField> {
    let decimal = machine(chance.count(), chance.total(), places);
    vec![
        ("question", Value::text(question)),
        ("count", Value::text(chance.count())),
        ("total", Value::text(chance.total())),
        ("fraction", Value::text(chance)),
        ("probability", Value::Number(decimal)),
        ("reading", Value::Text(question.in_words())),
    ]
}

fn write_versus(
    console: &mut Console,
    question: &Question,
    counted: &CountedEvents,
    format: TextOrJson,
    places: Option<usize>,
) -> Result<()> {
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
        return write_object(console.out, &fields).map_err(Error::output);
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
    report::events::write(console.out, Format::Text, counted, [above, below])
}
