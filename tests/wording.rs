//! Questions as people word them: each gets its answer, or is asked about, and every offer works.

#[path = "support/commands.rs"]
mod commands;

use commands::{cases, json_of, offers_in, output, refusal, run};
use serde_json::Value;

const CASES: &str = include_str!("cases/wording.tsv");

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
    for [input, field, answer, or_else] in cases(CASES) {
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
fn notation_that_tools_disagree_on_is_asked_about() {
    for (typed, readings) in [
        ("5k3", ["5d3", "5d10!!kh3"]),
        ("1d8+1d10k1", ["max(1d8,1d10)", "1d8+1d10"]),
    ] {
        assert_eq!(offers_in(&refusal(&["table", typed])), readings);
    }
    assert!(output(&["table", "3K6"]).starts_with("3d6"));
}
