//! Estimates, and windows of a table, as a script sees them.

#[path = "support/commands.rs"]
mod commands;

use commands::{json_of, output, output_as, refusal};
use serde_json::{Value, json};

/// `truth` has 15 digits, from the running-total recurrence in decimals of 45.
#[track_caller]
fn assert_true_digits(shown: &str, truth: &str) {
    let (digits, exponent) = shown.split_once('e').unwrap();
    let (true_digits, true_exponent) = truth.split_once('e').unwrap();
    let places = digits.len() - "1.".len();

    assert!(places >= 5, "{shown}");
    assert_eq!(
        digits,
        format!("{:.places$}", true_digits.parse::<f64>().unwrap())
    );
    assert_eq!(exponent, true_exponent);
}

#[test]
fn a_far_tail_has_only_true_digits() {
    let truth = "3.47421606565835e-18788";
    let line = output(&["prob", "1000000d6 <= 3000000"]);
    assert_true_digits(line.trim().split_once(") ≈ ").unwrap().1, truth);

    let line = output(&["prob", "1000000d6 > 3000000"]);
    let distance = line.split_once("≈ 1 - ").unwrap().1;
    assert_true_digits(distance.strip_suffix(" > 99.99%\n").unwrap(), truth);
}

#[test]
fn an_estimate_has_no_counts_in_json() {
    let result = json_of(&["prob", "1000000d6 <= 3500000", "--digits", "7"]);
    for field in ["count", "total", "fraction"] {
        assert_eq!(result.get(field), Some(&Value::Null));
    }
    assert_eq!(result["probability"], json!(0.5001168));
}

#[test]
fn a_sum_in_words_is_estimated_too() {
    let line = output(&["prob", "1000000d6: sum <= 3000000"]);
    assert_true_digits(
        line.trim().split_once(") ≈ ").unwrap().1,
        "3.47421606565835e-18788",
    );
}

#[test]
fn a_row_with_too_few_true_digits_is_refused() {
    let two_humps = "1000000d6+d{0:1000000,100000:1}";
    let message = refusal(&["table", two_humps, "--from=3530000", "--to=3530000"]);
    assert!(message.contains("too uneven"), "{message}");
}

#[test]
fn what_can_be_counted_is_not_estimated() {
    let result = json_of(&["prob", "4000d6 = 4001"]);
    assert_eq!(result["count"], "4000");
}

#[test]
fn dice_that_cannot_be_estimated_are_refused() {
    for question in [
        "1000000d{1,2,1000000} > 5",
        "1000000d6dl1 > 5",
        "10000001d6 > 5",
    ] {
        assert!(
            refusal(&["prob", question]).contains("would fit"),
            "{question}"
        );
    }
}

#[test]
fn a_window_of_an_exact_table_has_its_counts() {
    let window = ["table", "3d6-10", "--from", "-1", "--to", "0"];
    let csv = output_as("csv", &window);
    let rows: Vec<&str> = csv.lines().skip(1).map(|row| &row[..5]).collect();
    assert_eq!(rows, ["-1,25", "0,27,"]);
    assert!(output(&window).ends_with("total     52       24.07%\n"));
}

#[test]
fn a_window_of_too_large_a_table_is_estimated() {
    let csv = output_as(
        "csv",
        &["table", "1000000d6", "--from=3000000", "--to=3000000"],
    );
    let cells: Vec<&str> = csv.lines().nth(1).unwrap().split(',').collect();

    assert_eq!(cells[..2], ["3000000", ""]);
    assert_true_digits(cells[2], "5.56684330697634e-18789");
    assert_true_digits(cells[3], "3.47421606565835e-18788");
}

#[test]
fn a_window_that_is_empty_or_too_long_says_what_would_do() {
    for (flags, cure) in [
        (&[][..], "--from SUM"),
        (&["--from=9", "--to=3"], "--from 3 --to 9"),
        (&["--to=5"], "the nearest is 1000000"),
        (&["--from=3000000"], "--from 3000000 --to 3099999 would fit"),
    ] {
        let message = refusal(&[&["table", "1000000d6"], flags].concat());
        assert!(message.contains(cure), "{message}");
    }
}

#[test]
fn the_rest_of_an_endless_table_is_given_only_if_the_window_has_it() {
    assert!(json_of(&["table", "d6!", "--to=2"]).get("beyond").is_none());
    assert!(
        json_of(&["table", "d6!", "--from=2"])
            .get("beyond")
            .is_some()
    );
}
