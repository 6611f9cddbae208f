//! Sheets as people write them, read from their bytes.

mod asked;
mod layouts;
mod random;
mod read;
mod refused;
mod workbooks;

use super::{Outcome, read, without_flags};
use crate::Distribution;
use crate::dice::SumRange;
use crate::experiment::Tally;

/// A tally is the count of each possible sum in order.
#[derive(Debug, PartialEq)]
enum Seen {
    Read(Vec<u64>),
    /// The cause, and the tally of each choice.
    Asked(String, Vec<Vec<u64>>),
    Refused(String),
}

/// `flags` are as they are typed. Those of every choice are tried, and must give its tally.
fn seen_with(notation: &str, bytes: &[u8], flags: &str) -> Seen {
    let dice = notation.parse().unwrap();
    let table = Distribution::of(&dice).unwrap().table;
    let counts = |tally: &Tally| -> Vec<u64> {
        table
            .sums()
            .map(|it| tally.count(SumRange::exactly(it)))
            .collect()
    };

    let outcome = |flags: &str| read(bytes, &dice, &table, &without_flags(flags)?.1);

    match outcome(flags) {
        Err(error) => Seen::Refused(error.to_string()),
        Ok(Outcome::Read(reading)) => Seen::Read(counts(&reading.tally)),
        Ok(Outcome::Ask(question)) if question.choices.is_empty() => {
            Seen::Refused(question.into_error(&table).to_string())
        }
        Ok(Outcome::Ask(question)) => {
            for choice in &question.choices {
                let chosen = outcome(&format!("{flags} {}", choice.flags));
                let chosen = chosen.and_then(|it| it.without_asking(&table));
                assert_eq!(chosen.unwrap().tally, choice.tally);
            }
            let tallies = question.choices.iter().map(|it| counts(&it.tally));
            Seen::Asked(question.cause(), tallies.collect())
        }
    }
}

fn seen(notation: &str, text: &str) -> Seen {
    seen_with(notation, text.as_bytes(), "")
}

/// What the report says was read.
fn words(notation: &str, text: &str) -> String {
    let dice = notation.parse().unwrap();
    let table = Distribution::of(&dice).unwrap().table;
    let outcome = read(text.as_bytes(), &dice, &table, &Default::default());
    outcome.unwrap().without_asking(&table).unwrap().words
}

#[track_caller]
fn assert_read(notation: &str, sheets: &[&str], tally: &[u64]) {
    for text in sheets {
        assert_eq!(seen(notation, text), Seen::Read(tally.to_vec()), "{text}");
    }
}

/// It is not read unasked, and `tally` is among the choices.
#[track_caller]
fn assert_offered(notation: &str, text: &str, tally: &[u64]) {
    match seen(notation, text) {
        Seen::Asked(_, tallies) if tallies.iter().any(|it| it == tally) => {}
        other => panic!("{text}\n{other:?}"),
    }
}

/// With or without other readings on offer.
#[track_caller]
fn assert_refused(notation: &str, text: &str, message: &str) {
    match seen(notation, text) {
        Seen::Refused(error) | Seen::Asked(error, _) if error.contains(message) => {}
        other => panic!("{text}\n{other:?}"),
    }
}
