//! The exercise file, format 1.
//!
//! Teachers keep these for years: keys may be added, but none may change its meaning.

use std::collections::BTreeMap;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;
use serde::Deserialize;
use toml::{Spanned, Value};
use unicode_width::UnicodeWidthStr;

use super::Exercise;
use super::template::{BlankValue, fill_question, fill_text, names_in};
use crate::dice::Entry;
use crate::error::{Error, Result};
use crate::progress::Progress;
use crate::text::{joined, printable};
use crate::toml_file::{FileKind, TomlFile};

const KIND: FileKind = FileKind {
    noun: "file",
    newest_format: 1,
    item: "exercise",
    needs: "each [[exercise]] needs a topic, a text and a question",
};
const MAX_EXERCISES: usize = 200;
const MAX_NAMES: usize = 10;
const MAX_CHOICES: usize = 1000;
const MAX_TOPIC_WIDTH: usize = 40;
/// So that a story and its picture fit on a screen of 80 by 24 together.
const MAX_TEXT_WIDTH: usize = 400;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ExerciseFile {
    format: Spanned<i64>,
    #[serde(default, rename = "exercise")]
    exercises: Vec<ExerciseEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ExerciseEntry {
    topic: Spanned<String>,
    level: Option<Spanned<i64>>,
    text: Spanned<String>,
    question: Spanned<String>,
    #[serde(default)]
    vary: BTreeMap<String, Spanned<Value>>,
}

/// With `progress`, each exercise is tried with all the numbers that it will be given.
pub(super) fn read(text: &str, progress: Option<&Progress>) -> Result<Vec<Exercise>> {
    let source = TomlFile { text, kind: &KIND };
    source.check_version()?;
    let file: ExerciseFile = source.deserialize()?;
    if let Some(one_too_many) = file.exercises.get(MAX_EXERCISES) {
        let cause = format!("the file passes the limit of {MAX_EXERCISES} exercises");
        return Err(source.blame(
            &one_too_many.topic,
            Error::refused(cause, super::FILE_SIZE.cure),
        ));
    }
    if file.exercises.is_empty() {
        return Err(source.blame(
            &file.format,
            Error::refused(
                "the file has no exercises",
                format!("add some; {}", KIND.needs),
            ),
        ));
    }

    let mut exercises = Vec::new();
    for (done, entry) in (0..).zip(&file.exercises) {
        let exercise = entry.as_exercise(source)?;
        if let Some(progress) = progress {
            progress.report(done, file.exercises.len() as u64)?;
            entry.check(&exercise, source, progress)?;
        }
        exercises.push(exercise);
    }
    Ok(exercises)
}

impl ExerciseEntry {
    fn as_exercise(&self, source: TomlFile) -> Result<Exercise> {
        let topic = printable(&joined(self.topic.get_ref().split_whitespace(), " "));
        if !(1..=MAX_TOPIC_WIDTH).contains(&topic.width()) || topic.contains(',') {
            let cause = format!("a topic has from 1 to {MAX_TOPIC_WIDTH} characters, and no comma");
            return Err(source.blame(&self.topic, Error::refused(cause, "write topic = \"bags\"")));
        }
        let level = match &self.level {
            None => 1,
            Some(level) if (1..=3).contains(level.get_ref()) => *level.get_ref() as u8,
            Some(level) => {
                return Err(source.blame(
                    level,
                    Error::refused("there is no such level", "write 1, 2 or 3"),
                ));
            }
        };
        let mut varied = Vec::new();
        for (name, value) in &self.vary {
            let is_a_name = name.starts_with(char::is_alphabetic)
                && name.chars().all(|it| it.is_alphanumeric() || it == '_');
            let choices = match (is_a_name, varied.len() < MAX_NAMES) {
                (false, _) => Err(Error::refused(
                    "a name begins with a letter, and has only letters, digits and _",
                    "rename it",
                )),
                (_, false) => Err(Error::refused(
                    format!("an exercise has a limit of {MAX_NAMES} names"),
                    "vary fewer",
                )),
                _ => choices_in(value.get_ref()),
            };
            varied.push((
                name.clone(),
                choices.map_err(|error| source.blame(value, error))?,
            ));
        }
        let [text, question] = [&self.text, &self.question].map(|it| it.get_ref().clone());
        Ok(Exercise {
            topic,
            level,
            text,
            question,
            varied,
        })
    }

    fn check(&self, exercise: &Exercise, source: TomlFile, progress: &Progress) -> Result<()> {
        for chosen in exercise.choices() {
            progress.check()?;
            let text = fill_text(&exercise.text, &chosen)
                .map_err(|error| source.blame(&self.text, error))?;
            if !(1..=MAX_TEXT_WIDTH).contains(&text.width()) {
                let cause = format!(
                    "a text has from 1 to {MAX_TEXT_WIDTH} characters, and this has {}",
                    text.width()
                );
                return Err(source.blame(
                    &self.text,
                    Error::refused(cause, "tell the story in a few sentences"),
                ));
            }
            exercise
                .entry_for(&chosen)
                .map_err(|error| source.blame(&self.question, error))?;
        }
        check_has_one_question(exercise).map_err(|error| source.blame(&self.text, error))?;
        check_follows_its_text(exercise).map_err(|error| source.blame(&self.question, error))?;
        let problems = exercise.problems(1, &mut ChaCha8Rng::seed_from_u64(0), progress);
        problems
            .map(drop)
            .map_err(|error| source.blame(&self.question, error))
    }
}

/// A number that only the question knows would give one story several answers.
fn check_has_one_question(exercise: &Exercise) -> Result<()> {
    let mut questions = BTreeMap::new();
    for chosen in exercise.choices() {
        let text = fill_text(&exercise.text, &chosen)?;
        let question = fill_question(&exercise.question, &chosen)?;
        if *questions.entry(text).or_insert(question.clone()) != question {
            return Err(Error::refused(
                "this text stays the same while its question changes",
                "put each varied number in the text too",
            ));
        }
    }
    Ok(())
}

/// Finds the slips by which the key would answer something other than the text asks.
fn check_follows_its_text(exercise: &Exercise) -> Result<()> {
    let is_in = |text: &str, name: &str| names_in(text).any(|it| it == name);
    for (name, values) in &exercise.varied {
        let is_a_number = matches!(values[..], [BlankValue::Number(_), _, ..]);
        if is_a_number && is_in(&exercise.text, name) && !is_in(&exercise.question, name) {
            return Err(Error::refused(
                format!("{name} changes in the text, but not in the question"),
                format!("put [{name}] in the question too"),
            ));
        }
    }

    let text = exercise.text.to_lowercase();
    let says = |words: [&str; 3]| words.iter().any(|it| text.contains(it));
    let asks_a_chance =
        says(["chance", "probability", "likely"]) && !says(["mean", "average", "expect"]);
    match exercise.entry_for(&exercise.choices()[0])? {
        Entry::Dice(_) if asks_a_chance => Err(Error::refused(
            "the text asks for a chance, but this question has only a mean",
            "say what is to happen, as in 2d6: sum = 4",
        )),
        _ => Ok(()),
    }
}

fn choices_in(value: &Value) -> Result<Vec<BlankValue>> {
    let choice = |value: &Value| match value {
        Value::Integer(number) => Some(BlankValue::Number(*number)),
        Value::String(words) => Some(BlankValue::Words([words.clone(), words.clone()])),
        Value::Array(pair) => match &pair[..] {
            [Value::String(text), Value::String(notation)] => {
                Some(BlankValue::Words([text.clone(), notation.clone()]))
            }
            _ => None,
        },
        _ => None,
    };
    let range = |text: &str| {
        let (low, high) = text.split_once(" to ")?;
        let numbers = low.trim().parse().ok()?..=high.trim().parse().ok()?;
        Some(
            numbers
                .take(MAX_CHOICES + 1)
                .map(BlankValue::Number)
                .collect(),
        )
    };
    let choices: Option<Vec<BlankValue>> = match value {
        Value::String(text) => range(text),
        Value::Array(each) => each.iter().map(choice).collect(),
        value => choice(value).map(|it| vec![it]),
    };
    choices
        .filter(|it| (1..=MAX_CHOICES).contains(&it.len()))
        .ok_or_else(|| {
            Error::refused(
                format!(
                    "a name stands for whole numbers or for words, from 1 to {MAX_CHOICES} of them"
                ),
                "write \"2 to 7\", or [10, 20, 30], or [\"red\", \"blue\"]",
            )
        })
}
