//! The examples in the documentation are run, so that they cannot go stale.

use std::process::Command;

use dicesum::{Dice, Question};
use serde_json::Value;

/// The cells of the table rows under a heading, less their backticks.
fn rows_under<'a>(page: &'a str, heading: &str) -> Vec<Vec<&'a str>> {
    let section = page
        .split_once(heading)
        .unwrap()
        .1
        .split("\n## ")
        .next()
        .unwrap();
    let rows = section.lines().filter(|line| line.starts_with("| `"));
    let rows: Vec<Vec<&str>> = rows
        .map(|line| {
            line.split('|')
                .skip(1)
                .map(|cell| cell.trim().trim_matches('`'))
                .collect()
        })
        .collect();
    assert!(!rows.is_empty());
    rows
}

const NOTATION: &str = include_str!("../docs/notation.md");

#[test]
fn the_notation_page_gives_true_answers() {
    for row in ["## Dice", "## More dice", "## Questions", "## Events"]
        .into_iter()
        .flat_map(|heading| rows_under(NOTATION, heading))
    {
        assert_eq!(
            row[2]
                .parse::<Question>()
                .unwrap()
                .probability()
                .unwrap()
                .to_string(),
            row[3],
            "{}",
            row[2]
        );
    }
}

#[test]
fn the_notation_page_gives_true_spellings_and_refusals() {
    for row in rows_under(NOTATION, "## Spelling") {
        assert_eq!(row[0].parse::<Dice>().unwrap().to_string(), row[1]);
    }
    let refused = ["## Words with two readings", "## What is refused"];
    for row in refused.into_iter().flat_map(|it| rows_under(NOTATION, it)) {
        assert!(row[0].parse::<Dice>().is_err(), "{}", row[0]);
        assert!(row[0].parse::<Question>().is_err(), "{}", row[0]);
    }
}

#[test]
fn the_notation_page_answers_its_series_and_picks() {
    for row in rows_under(NOTATION, "## Repeats") {
        assert_eq!(answer_to(row[2]), row[3]);
    }
}

#[test]
fn the_notation_page_gives_true_means() {
    for row in rows_under(NOTATION, "## Values") {
        assert_eq!(answer_to(row[2]), format!("mean {}", row[3]));
    }
}

#[test]
fn the_teachers_guide_answers_its_exercises() {
    let guide = include_str!("../docs/teaching.md");
    let section = guide.split_once("## From an exercise").unwrap().1;
    let lines = section.lines().take_while(|line| !line.starts_with("## "));
    let rows = lines.filter(|line| line.contains("| `"));

    let mut checked = 0;
    for row in rows.map(|line| line.split('|').map(str::trim).collect::<Vec<_>>()) {
        assert_eq!(answer_to(row[2].trim_matches('`')), row[3]);
        checked += 1;
    }
    assert!(checked > 20);
}

/// A fraction, a mean, or whether two events are independent.
fn answer_to(typed: &str) -> String {
    let mut program = Command::new(env!("CARGO_BIN_EXE_dicesum"));
    let output = program.args(["prob", typed, "--format", "json"]).output();
    let answer: Value = serde_json::from_slice(&output.unwrap().stdout).expect(typed);
    if let Some(mean) = answer["mean"].as_str() {
        return format!("mean {mean}");
    }

    match (&answer["independent"], answer["fraction"].as_str()) {
        (_, Some(short)) if short.len() < 20 => short.to_owned(),
        (_, Some(_)) => format!("{:.2}%", 100.0 * answer["probability"].as_f64().unwrap()),
        (Value::Bool(true), _) => "independent".into(),
        _ if answer["exclusive"] == true => "exclusive".into(),
        _ => "neither".into(),
    }
}

#[test]
fn the_lesson_on_the_lessons_page_opens() {
    let lesson = include_str!("../docs/lessons.md")
        .split("```")
        .find_map(|block| block.strip_prefix("toml"))
        .unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, lesson).unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_dicesum"))
        .arg("lesson")
        .arg(file.path())
        .arg("--print")
        .output()
        .unwrap();
    assert!(String::from_utf8(output.stdout).unwrap().contains("39/400"));
}
