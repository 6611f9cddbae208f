//! `prob`: one exact probability.

use super::arguments::{ProbArguments, TextOrJson};
use super::console::Console;
use crate::dice::Question;
use crate::error::{Error, Result};
use crate::number::Probability;
use crate::number::digits::{fixed, machine};
use crate::report::{JsonField, Value, write_object};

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
    let chance = question.answer(console.progress)?;
    match format {
        TextOrJson::Text => console.line(as_text(question, &chance, places)),
        TextOrJson::Json => {
            let fields = as_fields(question, &chance, places);
            write_object(console.out, &fields).map_err(Error::output)
        }
    }
}

fn as_text(question: &Question, chance: &Probability, places: Option<usize>) -> String {
    let mut text = format!("P({question}) = {chance} {}", chance.signed_percent());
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
    ]
}
