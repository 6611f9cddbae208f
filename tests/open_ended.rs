//! Series, picks, exploding dice and functions, as a script sees them.

#[path = "support/commands.rs"]
mod commands;

use commands::{cases, json_of, observed, output, output_as, refusal, run, run_with_input};
use dicesum::BigUint;
use serde_json::Value;

const CASES: &str = include_str!("cases/open-ended.tsv");

fn count_in(field: &Value) -> BigUint {
    field.as_str().unwrap().parse().unwrap()
}

/// A fraction of at least 1, rounded to 15 significant digits.
fn fifteen_digits(fraction: &str) -> String {
    let (numerator, denominator) = fraction.split_once('/').unwrap();
    let [numerator, denominator]: [u128; 2] =
        [numerator, denominator].map(|it| it.parse().unwrap());

    let whole_digits = (numerator / denominator).to_string().len();
    let scaled = numerator * 10u128.pow(15 - whole_digits as u32);
    let mut digits = ((2 * scaled + denominator) / (2 * denominator)).to_string();
    digits.insert(whole_digits, '.');
    digits
}

#[test]
fn every_known_question_gives_its_answer() {
    for [input, field, answer] in cases(CASES) {
        let command = match field {
            "refused" => continue,
            "mean" | "variance" => "table",
            _ => "prob",
        };
        let result = json_of(&[command, input]);
        let result = result[field].as_str().unwrap();

        let has_only_digits = field == "mean" && ["5d10!!kh3", "max(d8!,d6!)"].contains(&input);
        if has_only_digits {
            assert_eq!(result, fifteen_digits(answer));
        } else {
            assert_eq!(result, answer, "{input}");
        }
    }
}

#[test]
fn every_known_mistake_is_refused() {
    let known = cases(CASES).into_iter().filter(|case| case[1] == "refused");
    let mut inputs: Vec<&str> = known.map(|[input, _, _]| input).collect();
    inputs.extend([
        "1d6*0.5",
        "1.5*2d6",
        "floor(d6+1/2)",
        "max(2d6)",
        "d6!!=6",
        "d6!-d6!",
        "d6: rolls until 6 > 3",
        "d6: rolls until 6 - 1",
        "d6: 6 twice in 4 rolls",
        "d6: all different in 3 rolls",
        "d4d6",
        "min(d6!,1,000)",
        "d6: 2 * 6 in 10 rolls",
        "d6: (rolls until 6) > (rolls until 5)",
        "pick(d4,d6): picked d8",
        "d{1:1,2:999999999}!",
        "(((d100)d100)d100)d100",
        "d6: 6 in 2000000 rolls",
    ]);

    let messages = inputs.iter().map(|input| refusal(&["table", input]));
    insta::assert_snapshot!(messages.collect::<Vec<_>>().join("\n"));
}

#[test]
fn what_cannot_be_counted_or_rolled_is_refused_with_the_reason() {
    assert!(refusal(&["prob", "d6! > d6!"]).contains("both sides are endless"));
    assert!(refusal(&["prob", "d6! = 1000000000000"]).contains("limit"));
    assert!(refusal(&["roll", "d{1:1,2:999999999}!"]).contains("more throws than the limit"));
    assert!(
        refusal(&["roll", "20d6: (rolls until 20) > 3"]).contains("more throws than the limit")
    );
    assert!(refusal(&["roll", "d6: rolls until 7"]).contains("can never happen"));

    for command in ["steps", "methods"] {
        assert!(refusal(&[command, "d6!"]).contains("`dicesum table`"));
    }
    assert!(refusal(&["ways", "d6*d6", "12"]).contains("`dicesum table`"));
}

#[test]
fn an_endless_table_says_exactly_what_is_left() {
    // Five sixths to the power of 114 is the first that is below one in a billion.
    let table = json_of(&["table", "d6: rolls until 6"]);
    let (rows, beyond) = (table["rows"].as_array().unwrap(), &table["beyond"]);
    assert_eq!((rows.len(), beyond["from"].as_i64()), (114, Some(115)));
    assert_eq!(count_in(&beyond["count"]), BigUint::from(5u32).pow(114));

    let listed: BigUint = rows.iter().map(|row| count_in(&row["count"])).sum();
    assert_eq!(
        listed + count_in(&beyond["count"]),
        count_in(&table["total"])
    );

    let csv = output_as("csv", &["table", "d6: rolls until 6"]);
    assert!(csv.lines().last().unwrap().starts_with("115 or more,"));
    assert!(output(&["table", "10-d6!"]).contains("-61 or less"));
    assert!(json_of(&["table", "min(d6!,10)"]).get("beyond").is_none());
}

#[test]
fn a_tally_of_endless_dice_counts_far_rolls_in_the_rest_and_can_be_read_again() {
    let check =
        |sheet: &str, format| run_with_input(&["check", "d6!", "-", "--format", format], sheet).out;
    let saved = check("Roll\n3\n7\n601\n3\n", "csv");
    assert!(saved.contains("\n71 or more,1,"), "{saved}");

    let again: Value = serde_json::from_str(&check(&saved, "json")).unwrap();
    assert!(observed(&again).starts_with("0 0 2 0 0 1 0"));
    assert_eq!(again["beyond"]["observed"], 1);
}

#[test]
fn a_series_is_really_rolled() {
    // The same seed throws the same faces, so a series is the plain rolls taken in turn.
    let sixes_in = |rolls: &str| {
        json_of(&["roll", "d6", "--times", rolls, "--seed", "5"])["rows"][5]["observed"].as_u64()
    };
    let series = json_of(&["roll", "d6: 6 in 600 rolls", "--times", "1", "--seed", "5"]);
    assert_eq!(
        series["rows"][sixes_in("600").unwrap() as usize]["observed"],
        1
    );

    let wait = json_of(&["roll", "d6: rolls until 6", "--times", "1", "--seed", "5"]);
    let misses = observed(&wait).split(' ').position(|it| it == "1").unwrap();
    assert_eq!(sixes_in(&(misses + 1).to_string()), Some(1));
    assert!(misses == 0 || sixes_in(&misses.to_string()) == Some(0));
}

#[test]
fn a_wait_whose_table_is_too_large_is_rolled_all_the_same() {
    let rolled = json_of(&[
        "roll",
        "d5000: rolls until 1",
        "--times",
        "3",
        "--seed",
        "1",
    ]);
    assert_eq!(rolled["rows"].as_array().unwrap().len(), 3);
}

#[test]
fn a_textbooks_wording_is_read_as_it_is_meant() {
    for (typed, fraction) in [
        ("d6: exactly two 6s in 5 rolls", "625/3888"),
        ("2d6: exactly two doubles in 5 rolls", "625/3888"),
        ("2d6 = 7 at least once in 2 rolls", "11/36"),
        ("d6: (rolls until a six) = 2", "5/36"),
        ("d6: (number of 6s in 2 rolls) = 1", "5/18"),
    ] {
        assert_eq!(json_of(&["prob", typed])["fraction"], fraction, "{typed}");
    }
}

#[test]
fn a_series_comes_with_its_formula() {
    for (question, formula) in [
        ("d6: (rolls until 6) = 3", "(5/6)² × 1/6"),
        ("d6: (rolls until 6) <= 4", "1 − (5/6)⁴"),
        (
            "d6: (rolls until 6) > 5 given (rolls until 6) > 3",
            "(5/6)⁵ ÷ (5/6)³",
        ),
        ("2d6: sum = 12 at least once in 24 rolls", "1 − (35/36)²⁴"),
        ("d6: 6 exactly 3 times in 10 rolls", "120 × (1/6)³ × (5/6)⁷"),
        ("d6: 6 at most once in 4 rolls", "(5/6)⁴ + 4 × 1/6 × (5/6)³"),
    ] {
        let answer = output(&["prob", question]);
        assert!(answer.contains(&format!("It is {formula}.")), "{answer}");
    }
}

#[test]
fn notation_with_another_meaning_elsewhere_keeps_its_own_and_gets_a_note() {
    for (typed, mean, other, other_mean) in [
        ("2d6ro<2", "47/6", "2d6ro<=2", "25/3"),
        ("d66", "67/2", "d6*10+d6", "77/2"),
    ] {
        let note = run(&["table", typed]).err;
        assert!(
            note.ends_with(&format!(" {other}\n")) && note.lines().count() == 1,
            "{note}"
        );
        assert_eq!(json_of(&["table", typed])["mean"], mean);
        assert_eq!(json_of(&["table", other])["mean"], other_mean);
        assert_eq!(run(&["table", other]).err, "");
    }

    assert!(run(&["prob", "10d10>=8"]).err.contains("write 10d10cs>=8"));
    assert!(!run(&["prob", "2d10>=8"]).err.contains("note"));
}
