//! Events and values, as a script sees them.

#[path = "support/commands.rs"]
mod commands;

use commands::{cases, json_of, observed, output, output_as, refusal, run, run_with_input};
use serde_json::Value;

const CASES: &str = include_str!("cases/events.tsv");

#[test]
fn every_known_question_gives_its_answer() {
    for [input, field, answer] in cases(CASES) {
        let command = match field {
            "refused" => continue,
            "mean" | "variance" => "table",
            _ => "prob",
        };
        let result = json_of(&[command, input])[field].to_string();
        assert_eq!(result.trim_matches('"'), answer, "{input}");
    }
}

#[test]
fn every_known_mistake_is_refused() {
    let mistakes = cases(CASES).into_iter().filter(|case| case[1] == "refused");
    let messages =
        mistakes.map(|[input, _, note]| format!("{note}: {}", refusal(&["prob", input])));

    insta::assert_snapshot!(messages.collect::<Vec<_>>().join("\n"));
}

#[test]
fn everyday_spellings_are_the_same_question() {
    for (typed, plain) in [
        ("4d6: At Least One Six", "4d6: at least one 6"),
        ("3d6: two or more sixes", "3d6: at least two 6s"),
        ("2d6 is a multiple of 3", "2d6: sum is multiple of 3"),
        ("2d6=7或11", "2d6: sum = 7 or 11"),
        ("P(2d6 = 2, 3 or 12)", "2d6: sum = 2 or 3 or 12"),
        ("2d6: the total is 10 or more", "2d6: sum >= 10"),
        (
            "2d6: doubles ∩ the first die is odd",
            "2d6: doubles and first is odd",
        ),
        ("2d6: neither is 6", "2d6: no 6s"),
        (
            "2d6: neither doubles nor 10",
            "2d6: not (doubles or sum = 10)",
        ),
        ("2d6: sum is neither 7 nor 11", "2d6: sum is not 7 or 11"),
        ("2d6: no more than 4", "2d6: sum <= 4"),
        ("3d6: no more than one 6", "3d6: at most one 6"),
        ("2d6: sum does not equal 5", "2d6: sum != 5"),
        ("2d6: 7 or 2 of a kind", "2d6: sum = 7 or 2 of a kind"),
    ] {
        assert_eq!(json_of(&["prob", typed])["question"], plain);
    }
}

#[test]
fn near_misses_are_not_read_as_other_questions() {
    for (question, cure) in [
        ("4d6: product = 1,000", "leave it out"),
        ("2d6: double 6 or 1", "try: 2d6: all 6s or all 1s"),
        ("2d6: more than 3 less than 9", "3 < sum < 9"),
        ("2d6: first = 3 or 2d6 = 11", "2d6: first = 3 or sum = 11"),
    ] {
        assert!(refusal(&["prob", question]).contains(cure), "{question}");
    }
}

#[test]
fn each_prize_can_say_whether_it_is_won_or_lost() {
    let game = json_of(&["table", "d6: win $10 if 6, win 2 if 5, else lose 3"]);
    assert_eq!(game["mean"], "0");

    assert!(refusal(&["table", "d6: lose 1 if even, else 2"]).contains("won or lost"));
    assert!(refusal(&["table", "d6: win 9 if 6, else 0, costs 2"]).contains("take it off"));
}

#[test]
fn given_counts_out_of_the_rolls_that_meet_the_condition() {
    let answer = json_of(&["prob", "2d6: sum > 7 given first = 4"]);
    assert_eq!(
        (&answer["count"], &answer["total"]),
        (&"3".into(), &"6".into())
    );

    let versus = json_of(&["prob", "d6: even vs > 6"]);
    assert_eq!(
        (&versus["a_given_b"], &versus["b_given_a"]),
        (&Value::Null, &"0".into())
    );
}

#[test]
fn prob_says_how_it_read_the_dice() {
    assert!(output(&["prob", "d6+d8: first = 4"]).contains("the first die (the d6) is 4"));

    let two_mentions = run(&["prob", "2d6kh - 2d6kl = 1"]);
    assert_eq!(two_mentions.out.lines().count(), 1);
    assert!(
        two_mentions
            .err
            .contains("separate roll, so four dice are thrown")
    );
}

#[test]
fn a_value_has_its_own_name_for_people_and_that_of_the_sum_for_programs() {
    for command in ["table", "roll"] {
        let arguments = [command, "6d6: number of 6s"];
        assert!(!output(&arguments).contains("sum"));
        assert!(output_as("csv", &arguments).starts_with("sum,"));
    }
    let svg = output(&["plot", "6d6: number of 6s", "--output", "-"]);
    assert!(!svg.to_lowercase().contains("sum"));
}

#[test]
fn a_seed_throws_the_same_faces_whatever_is_asked() {
    let rolled = |dice| json_of(&["roll", dice, "--seed", "5"]);
    assert_eq!(observed(&rolled("2d6: max")), observed(&rolled("2d6kh1")));

    let sums = observed(&rolled("2d6"));
    let counts: Vec<u64> = sums.split(' ').map(|it| it.parse().unwrap()).collect();
    let high = rolled("2d6: sum = 12 given sum >= 11");
    assert_eq!(observed(&high), format!("{} {}", counts[9], counts[10]));
    assert_eq!(high["set_aside"], 100 - counts[9] - counts[10]);
}

#[test]
fn check_works_out_the_value_of_each_row_of_dice() {
    let sheet = "red,blue\n6,1\n2,4\n5,5\n1,3\n";
    let check = |dice| {
        let arguments = ["check", dice, "-", "--layout", "dice", "--format", "json"];
        serde_json::from_str(&run_with_input(&arguments, sheet).out).unwrap()
    };
    assert_eq!(observed(&check("2d6: difference")), "1 0 2 0 0 1");
    assert_eq!(observed(&check("2d6: doubles")), "3 1");

    let high: Value = check("2d6: max given first > 4");
    assert_eq!(observed(&high), "1 1");
    assert!(high["read"].to_string().contains("2 missed the condition"));
}

#[test]
fn a_tally_can_be_headed_with_the_name_of_its_value() {
    for (sheet, counts) in [
        (
            "Difference,count\n0,7\n1,11\n2,8\n3,5\n4,4\n5,1\n",
            "7 11 8 5 4 1",
        ),
        ("difference\n1\n1\n4\n0\n", "1 2 0 0 1 0"),
    ] {
        let outcome = run_with_input(
            &["check", "2d6: difference", "-", "--format", "json"],
            sheet,
        );
        assert_eq!(
            observed(&serde_json::from_str(&outcome.out).unwrap()),
            counts
        );
    }
}

#[test]
fn questions_past_a_limit_are_refused() {
    let nested = format!("2d6: {}doubles", "not ".repeat(2000));
    assert!(refusal(&["prob", &nested]).contains("100 parts"));
    assert!(refusal(&["table", "100d6: product"]).contains("would fit"));
    assert!(refusal(&["prob", "2d1000000000: first > second"]).contains("would fit"));
}
