//! The working, the marking of an answer, and homework, as the commands give them.

#[path = "support/commands.rs"]
mod commands;

use std::collections::HashSet;
use std::fs;
use std::iter::Peekable;
use std::str::Chars;

use commands::{json_of, output, refusal, run};
use num_bigint::BigInt;
use serde_json::Value;

/// A numerator and a denominator.
type Ratio = (BigInt, BigInt);

/// Works out `arithmetic` as a program that follows the manual would.
struct Calculator<'a>(Peekable<Chars<'a>>);

impl Calculator<'_> {
    fn of(text: &str) -> Ratio {
        let text = text.replace(' ', "");
        let mut calculator = Calculator(text.chars().peekable());
        let value = calculator.sum();
        assert_eq!(calculator.0.next(), None, "{text}");
        value
    }

    fn sum(&mut self) -> Ratio {
        let (mut a, mut b) = self.product();
        while let Some(sign) = self.0.next_if(|it| "+-".contains(*it)) {
            let (c, d) = self.product();
            (a, b) = (a * &d + c * &b * if sign == '+' { 1 } else { -1 }, b * d);
        }
        (a, b)
    }

    fn product(&mut self) -> Ratio {
        let (mut a, mut b) = self.power();
        while let Some(sign) = self.0.next_if(|it| "*/".contains(*it)) {
            let (c, d) = self.power();
            (a, b) = if sign == '*' {
                (a * c, b * d)
            } else {
                (a * d, b * c)
            };
        }
        (a, b)
    }

    fn power(&mut self) -> Ratio {
        let (a, b) = self.atom();
        let exponent = self
            .0
            .next_if_eq(&'^')
            .map_or(1, |_| self.atom().0.try_into().unwrap());
        (a.pow(exponent), b.pow(exponent))
    }

    fn atom(&mut self) -> Ratio {
        let until = |calculator: &mut Self, end| {
            (calculator.sum(), assert_eq!(calculator.0.next(), Some(end))).0
        };
        match self.0.next_if(|it| "-(C".contains(*it)) {
            Some('-') => Some(self.power()).map(|(a, b)| (-a, b)).unwrap(),
            Some('(') => until(self, ')'),
            Some(_) => {
                self.0.next();
                let (all, some) = (until(self, ',').0, until(self, ')').0);
                (num_integer::binomial(all, some), 1.into())
            }
            None => {
                let digits =
                    String::from_iter(std::iter::from_fn(|| self.0.next_if(char::is_ascii_digit)));
                (digits.parse().unwrap(), 1.into())
            }
        }
    }
}

fn are_equal(one: &Value, other: &str) -> bool {
    let ((a, b), (c, d)) = (Calculator::of(one.as_str().unwrap()), Calculator::of(other));
    a * d == b * c
}

fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().skip(1).map(|line| line.split('\t').collect())
}

#[test]
fn nine_in_ten_school_questions_get_working_that_adds_up() {
    let tables = [
        include_str!("cases/events.tsv"),
        include_str!("cases/draws.tsv"),
    ];
    let birthdays = vec!["3d365: 2 of a kind", "fraction", "1093/133225"];
    let (mut asked, mut worked) = (0, 0);
    for row in tables.into_iter().flat_map(rows).chain([birthdays]) {
        let is_plain = row.get(3).is_none_or(|it| it.is_empty());
        if !is_plain || !["fraction", "mean"].contains(&row[1]) {
            continue;
        }
        asked += 1;
        let Value::Array(lines) = &json_of(&["prob", row[0], "--working"])["working"] else {
            continue;
        };
        worked += 1;
        for line in lines.iter().filter(|it| !it["arithmetic"].is_null()) {
            assert!(
                are_equal(&line["arithmetic"], line["value"].as_str().unwrap()),
                "{line}"
            );
        }
        assert!(lines.len() <= 8, "{}", row[0]);
        assert_eq!(lines[lines.len() - 1]["value"], row[2], "{}", row[0]);
    }
    assert!(
        asked > 80 && worked * 10 >= asked * 9,
        "{worked} of {asked}"
    );
}

#[test]
fn where_there_is_no_short_way_it_says_so() {
    assert!(json_of(&["prob", "30d6 > 110", "--working"])["working"].is_null());
    assert!(output(&["prob", "30d6 > 110", "--working"]).contains("no short way"));
    assert!(output(&["prob", "23d365: 2 of a kind", "--working"]).contains("1 - 0.4927 ≈ 0.5073"));
}

#[test]
fn each_known_mistake_is_named() {
    for row in rows(include_str!("cases/mistakes.tsv")) {
        let result = json_of(&["prob", row[0], "--answer", row[1]]);
        let mistakes = result["mistakes"].as_array().unwrap();
        assert_eq!(result["correct"], row[2] == "right", "{row:?}");
        match row[2] {
            "right" | "none" => assert!(mistakes.is_empty(), "{row:?}: {result}"),
            name => assert!(mistakes.contains(&name.into()), "{row:?}: {result}"),
        }
    }
}

#[test]
fn feedback_names_every_mistake_that_fits_and_invents_none() {
    let feedback =
        |question, typed| json_of(&["prob", question, "--answer", typed])["feedback"].to_string();
    let both = feedback("2 coins: exactly one head", "1/3");
    assert!(
        both.contains("as likely as any other") && both.contains("another order"),
        "{both}"
    );
    assert!(
        feedback("2d6: sum >= 10 given at least one 6", "11/36").ends_with("that is too low.\"")
    );
    assert!(refusal(&["prob", "2d6 = 7", "--answer", "17"]).contains("type 17%"));
}

#[test]
fn homework_has_the_same_exercises_with_other_numbers_in_each_version() {
    let arguments = [
        "homework",
        "--topics",
        "bags,bayes",
        "--questions",
        "4",
        "--versions",
        "5",
        "--seed",
        "7",
    ];
    let homework = json_of(&arguments);
    assert_eq!(homework, json_of(&arguments));
    let versions = homework["versions"].as_array().unwrap();
    assert_eq!(versions.len(), 5);

    for index in 0..4 {
        let tasks = || versions.iter().map(|it| &it["questions"][index]);
        let different =
            |field| HashSet::<String>::from_iter(tasks().map(|it| it[field].to_string())).len();
        assert_eq!(["topic", "level", "text"].map(different), [1, 1, 5]);
        for task in tasks() {
            assert!(task["topic"] == "bags" || task["topic"] == "bayes");
            assert_eq!(
                json_of(&["prob", task["question"].as_str().unwrap()])["fraction"],
                task["answer"]
            );
        }
    }
    assert!(refusal(&["homework", "--topics", "bgas"]).contains("bags, trees"));
    assert!(refusal(&["practice", "bgas"]).contains("bags, trees"));
}

#[test]
fn a_teachers_exercises_stay_text_and_their_key_is_apart() {
    let folder = tempfile::tempdir().unwrap();
    let [own, sheets, key] =
        ["own.toml", "hw.html", "hw-key.html"].map(|it| folder.path().join(it));
    let arguments = [
        "homework",
        "--questions",
        "1",
        "--exercises",
        own.to_str().unwrap(),
        "-o",
        sheets.to_str().unwrap(),
    ];
    let exercise = include_str!("cases/exercises-format-1.toml");

    fs::write(&own, exercise.replace("[sum]\"\nvary", "[smu]\"\nvary")).unwrap();
    assert!(refusal(&arguments).contains("line 7"));
    assert!(!sheets.exists() && !key.exists());

    fs::write(&own, exercise).unwrap();
    output(&arguments);
    let [sheets, key] = [&sheets, &key].map(|it| fs::read_to_string(it).unwrap());
    assert!(
        sheets.contains("&lt;b&gt;Ann") && !sheets.contains("<b>Ann") && !key.contains("<b>Ann")
    );
    assert!(sheets.contains("class=\"grid\"") && !sheets.contains("5/36"));
    assert!(
        key.contains("5/36") && key.contains("1/11 if every sum is as likely"),
        "{key}"
    );
    assert!(
        refusal(&["homework", "--exercises", own.to_str().unwrap()])
            .contains("questions, such as 1")
    );
    assert!(run(&arguments).err.contains("--force"));
}
