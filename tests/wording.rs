//! Questions as people word them: each gets its answer, or is asked about, and every offer works.

#[path = "support/commands.rs"]
mod commands;

use std::io::Read;

use commands::{cases, json_of, offers_in, output, refusal, run, run_with_input};
use serde_json::Value;

const CASES: [&str; 3] = [
    include_str!("cases/wording.tsv"),
    include_str!("cases/draws.tsv"),
    include_str!("cases/order.tsv"),
];

/// A probability is compared to eight digits, and all else exactly.
fn is_answer(result: &Value, answer: &str) -> bool {
    match result {
        Value::Number(found) => {
            let answer: f64 = answer.parse().unwrap();
            (found.as_f64().unwrap() - answer).abs() <= 1e-8 * answer
        }
        other => other.to_string().trim_matches('"') == answer,
    }
}

#[test]
fn every_known_wording_gets_its_answer_or_is_asked_about() {
    for [input, field, answer, or_else] in CASES.into_iter().flat_map(cases) {
        let has_answer = |typed: &str| is_answer(&json_of(&["prob", typed])[field], answer);
        let outcome = run(&["prob", input]);
        let holds = match (outcome.status, field, or_else) {
            (0, "refused", _) => false,
            (0, _, _) => has_answer(input),
            (_, "refused", _) | (_, _, "refuse") => true,
            (_, _, "offer") => offers_in(&outcome.err).into_iter().any(has_answer),
            _ => false,
        };
        assert!(holds, "{input}: {}{}", outcome.out, outcome.err);
    }
}

#[test]
fn what_can_be_read_in_two_ways_is_refused_with_both() {
    for (question, fractions) in [
        ("2d6: sum < 4 or 12", ["35/36", "1/9"]),
        ("2d6: at least one 5 and 6", ["1/18", "1/18"]),
        ("2d6: no 6s or even", ["1/4", "5/6"]),
        ("2d6: one of the dice shows 2", ["5/18", "11/36"]),
        ("2d6: first < 3 or 6", ["5/6", "1/2"]),
        ("3d6: two 6s", ["5/72", "2/27"]),
        ("2d6: sum between 3 and 6", ["7/18", "7/36"]),
        ("2d6: 3 and 4", ["1/18", "5/36"]),
        ("2d6: a 6", ["5/36", "11/36"]),
        ("2d6: no 7", ["1", "5/6"]),
    ] {
        let message = refusal(&["prob", question]);
        let offers = offers_in(&message).into_iter();
        let mut found: Vec<Value> = offers
            .map(|offer| json_of(&["prob", offer])["fraction"].take())
            .collect();
        let mut expected = fractions.map(Value::from);
        found.sort_by_key(Value::to_string);
        expected.sort_by_key(Value::to_string);
        assert_eq!(found, expected, "{message}");
    }
}

#[test]
fn what_is_likelier_meant_is_offered() {
    for (typed, offer) in [
        ("d6: a total of 10 in three throws", "3d6: sum = 10"),
        ("d6: sum of 7 in 2 rolls", "2d6: sum = 7"),
        ("d6: highest is 4 in 3 rolls", "3d6: max = 4"),
        ("d6: no 1s and no 2s in 3 rolls", "3d6: no 1s and no 2s"),
        ("5d6: a pair and a triple", "5d6: full house"),
        ("2d6: first is higher", "2d6: first > min"),
        (
            "2d6: no 6s or doubles",
            "2d6: not (number of 6s is not 0 or doubles)",
        ),
        ("2d6: doubles but not 1", "2d6: doubles and no 1s"),
        ("3d6: neither 1 nor 2", "3d6: no 1s or 2s"),
        ("3d6: exactly two 5s and 6s", "3d6: exactly two 5s or 6s"),
        (
            "3d6: all sixes given at least two",
            "3d6: all 6s given at least two 6s",
        ),
        (
            "3d6: at least 1 and at most 2 sixes",
            "3d6: at least one 6 and at most two 6s",
        ),
        (
            "2d6: no doubles and not 7 in 3 rolls",
            "2d6: (not doubles and not sum = 7) exactly 3 times in 3 rolls",
        ),
        (
            "2d6: given first is 4, doubles",
            "2d6: doubles given first = 4",
        ),
        ("3d6: 4-5-6", "3d6: (4,5,6)"),
    ] {
        let message = refusal(&["prob", typed]);
        assert!(offers_in(&message).contains(&offer), "{message}");
    }
    for nonsense in ["2d6: sum of squares", "0d6: average", "(d4-1)d6: average"] {
        refusal(&["prob", nonsense]);
    }
}

#[test]
fn notation_that_tools_disagree_on_is_asked_about() {
    for (typed, readings) in [
        ("5k3", ["5d3", "5d10!!kh3"]),
        ("1d8+1d10k1", ["max(1d8,1d10)", "1d8+1d10"]),
    ] {
        assert_eq!(offers_in(&refusal(&["table", typed])), readings);
    }
    assert!(output(&["table", "3K6"]).starts_with("3d6"));
}

#[test]
fn exercises_are_read_as_they_are_meant() {
    for (question, fraction) in [
        ("d6: a number greater than 4", "1/3"),
        ("d6: an even number greater than 2", "1/3"),
        ("d6: not 5 and not 6", "2/3"),
        ("2d6: 10 or less", "11/12"),
        ("2d6: either is 6", "11/36"),
        ("2d6: a 3 then a 4", "1/36"),
        ("2d6: one is twice the other", "1/6"),
        (
            "2d6: even on one die and a multiple of 3 on the other",
            "11/36",
        ),
        ("2d6: sum is a multiple of 3 but not of 4", "11/36"),
        ("2d6: 5 comes up at least once", "11/36"),
        ("3d6: 4, 5, 6 in any order", "1/36"),
        ("3d6: an odd number of sixes", "19/54"),
        ("3d6: 1 < number of 5s and 2 < total", "2/27"),
        ("3d6: only 1s and 2s", "1/27"),
        ("2d6: both a 1 and a 6", "1/18"),
        ("3d6: two sixes or more", "2/27"),
        ("d6: 6 within 3 rolls", "91/216"),
        ("d6: only sixes in 3 rolls", "1/216"),
        ("d6: (win 1 if 1, 2 or 3, lose 1 if above 3) > 0", "1/2"),
        ("2d6: (win 2 points for each 6, else nothing) = 4", "1/36"),
        ("2d2+0d8: every face", "1/2"),
        ("(d2)d6: no 1s", "55/72"),
        ("(d2-1)d6: at least one 6", "1/12"),
    ] {
        assert_eq!(
            json_of(&["prob", question])["fraction"],
            fraction,
            "{question}"
        );
    }
}

#[test]
fn the_cure_for_a_limit_is_not_itself_refused() {
    for command in [["steps", "100000d6"], ["methods", "1000000d6"]] {
        let message = refusal(&command);
        let mut child = commands::start(&[command[0], offers_in(&message)[0]]);
        // The first byte shows that it was admitted. The rest can be a gigabyte.
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        child.kill().and_then(|()| child.wait()).unwrap();
    }
    output(&[
        "roll",
        "d100000: rolls until 1",
        "--times",
        "1",
        "--seed",
        "1",
    ]);
    for other_mechanics in ["8d4kh4!", "1d6!{1}"] {
        assert!(offers_in(&refusal(&["table", other_mechanics])).is_empty());
    }
}

#[test]
fn money_keeps_its_decimals_in_every_command() {
    const GAME: &str = "d6: win 1.50 if even, else lose 0.75";
    assert!(output(&["prob", GAME]).contains("= 3/8 = 0.375"));
    assert!(output(&["table", GAME]).contains("-0.75"));
    assert!(output(&["plot", GAME, "--output", "-"]).contains("1.50"));

    let check = |sheet: &str| run_with_input(&["check", GAME, "-", "--format", "csv"], sheet).out;
    let saved = check("won\n1.5\n-0.75\n1.50\n");
    assert!(saved.contains("-0.75,1,1.5\n1.50,2,1.5"), "{saved}");
    assert_eq!(check(&saved), saved);
}

#[test]
fn a_long_wait_has_true_leading_digits() {
    // 1/1296 · (1295/1296)^999, by Python's exact fractions.
    let table = json_of(&[
        "table",
        "5d6: rolls until all same",
        "--from",
        "1000",
        "--to",
        "1000",
    ]);
    let chance = table["rows"][0]["probability"].as_f64().unwrap();
    assert!(
        (chance / 0.0003568593780811618 - 1.0).abs() < 1e-10,
        "{chance}"
    );
}

#[test]
fn a_lesson_with_a_doubtful_question_opens_and_its_key_has_each_reading() {
    let lesson =
        "format = 1\ntitle = \"T\"\n[[step]]\nask = \"?\"\nexplain = \"It is {fraction a 6}.\"";
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, lesson).unwrap();
    let sheet = output(&["lesson", file.path().to_str().unwrap(), "--print"]);
    assert!(
        sheet.contains("It is 11/36.") && sheet.contains("It is 5/36."),
        "{sheet}"
    );
}
