//! The commands, as a script sees them.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

struct Outcome {
    status: i32,
    out: String,
    err: String,
}

fn start(arguments: &[&str]) -> std::process::Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dicesum"));
    command
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

fn run_with(arguments: &[&str], input: &[u8]) -> Outcome {
    let mut child = start(arguments);
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

#[track_caller]
fn output(arguments: &[&str]) -> String {
    let outcome = run_with(arguments, b"");
    assert_eq!(outcome.status, 0, "{arguments:?}: {}", outcome.err);
    outcome.out
}

#[track_caller]
fn json_of(arguments: &[&str]) -> Value {
    serde_json::from_str(&output(&[arguments, &["--format", "json"]].concat())).unwrap()
}

#[track_caller]
fn refusal(arguments: &[&str]) -> String {
    let outcome = run_with(arguments, b"");
    assert_eq!(
        (outcome.status, outcome.out.as_str()),
        (2, ""),
        "{arguments:?}"
    );
    outcome.err
}

fn cases(text: &str) -> impl Iterator<Item = Vec<&str>> {
    text.lines().skip(1).map(|line| line.split('\t').collect())
}

fn column(rows: &Value, name: &str) -> String {
    rows.as_array()
        .unwrap()
        .iter()
        .map(|row| row[name].to_string())
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn every_known_question_gives_its_fraction() {
    for case in cases(include_str!("cases/answers.tsv")) {
        assert_eq!(
            json_of(&["prob", case[0]])["fraction"],
            case[1],
            "{}",
            case[0]
        );
    }
}

#[test]
fn every_known_mistake_is_pointed_at() {
    let messages = cases(include_str!("cases/refusals.tsv"))
        .map(|case| format!("{}: {}", case[1], refusal(&["table", case[0]])));
    insta::assert_snapshot!(
        messages
            .inspect(|message| assert!(message.contains('^')))
            .collect::<Vec<_>>()
            .join("\n")
    );
}

#[test]
fn carets_allow_for_wide_characters_and_long_input_is_not_echoed() {
    assert!(refusal(&["table", "２ｄ６ｋｈ３"]).contains("\n        ^^^^^^ keep 1 or 2"));
    for long in [
        "d6+".repeat(4000),
        "(".repeat(65) + "d6" + &")".repeat(65),
        "9".repeat(40) + "d6",
    ] {
        let message = refusal(&["table", &long]);
        assert!(
            message.contains("limit") && message.len() < 400,
            "{message}"
        );
    }
    assert!(!refusal(&["table", "3d6\x1b[2J"]).contains('\x1b'));
}

#[test]
fn a_table_in_each_format() {
    let formats = ["text", "csv", "json", "markdown"]
        .map(|format| output(&["table", "2d2-3", "--format", format]));
    insta::assert_snapshot!(formats.join("\n"));
    assert_eq!(
        output(&["table", "1", "--digits", "2"])
            .matches("0.17")
            .count(),
        6
    );
    assert!(
        output(&["table", "1000d6", "--format", "csv"])
            .ends_with("\n6000,1,7.05910458616523e-779,1,7.05910458616523e-779\n")
    );
}

#[test]
fn the_dice_can_come_from_standard_input_or_open_a_pipe() {
    let expected = output(&["table", "3d6"]);
    assert_eq!(output(&["3d6"]), expected);
    for input in ["3\n", " 3 d 6 ", "\u{feff}3\r\n"] {
        assert_eq!(run_with(&["table"], input.as_bytes()).out, expected);
    }
    assert_eq!(run_with(&["table"], b"2\nd6\n").status, 2);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for arguments in [
        &["table", "1000d6", "--format", "csv"][..],
        &["steps", "300"],
        &["ways", "100d6", "350", "--limit", "99999999"],
    ] {
        let mut child = start(arguments);
        BufReader::new(child.stdout.take().unwrap())
            .read_line(&mut String::new())
            .unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
    }
}

#[test]
fn all_methods_print_the_same_table() {
    for dice in ["3d6", "2d{1:3,4:1}-d4+2"] {
        for method in ["recursion", "rolling", "grid"] {
            assert_eq!(
                json_of(&["table", dice, "--method", method]),
                json_of(&["table", dice])
            );
        }
    }
    assert_eq!(
        json_of(&["methods", "15"])["methods"][0],
        json!({"name": "recursion", "steps": "564221981491", "unit": "calls"})
    );
}

#[test]
fn ways_list_combinations_and_say_when_they_are_cut() {
    assert_eq!(
        json_of(&["ways", "3d6", "9"])["combinations"][2],
        json!({"faces": [1, 4, 4], "arrangements": "3"})
    );
    let impossible = json_of(&["ways", "3d6", "-2"]);
    assert_eq!(
        (&impossible["count"], &impossible["combinations"]),
        (&json!("0"), &json!([]))
    );
    assert_eq!(
        json_of(&["ways", "3d6", "9", "--limit", "5"])["truncated"],
        true
    );
    assert_eq!(
        json_of(&["ways", "3d6", "9", "--limit", "6"])["truncated"],
        false
    );
    for format in ["text", "csv", "markdown"] {
        assert!(
            output(&["ways", "3d6", "9", "--limit", "2", "--format", format]).contains("--limit")
        );
    }
}

#[test]
fn steps_print_the_textbook_table() {
    let text = output(&["steps", "4"]);
    let last: Vec<&str> = text.lines().last().unwrap().split_whitespace().collect();
    assert_eq!(
        last[..14].join(" "),
        "4 dice | 1 4 10 20 35 56 80 104 125 140 146"
    );
    assert!(refusal(&["steps", "30000"]).contains("limit"));
}

/// These tallies were worked out apart from this program, from the definition of ChaCha8 and the rules in
/// `docs/experiments.md`. A seed gives the same rolls in every release, so they must never change.
#[test]
fn a_seed_gives_the_same_rolls_for_ever() {
    let observed = |dice| {
        column(
            &json_of(&["roll", dice, "--times", "1000", "--seed", "42"])["rows"],
            "observed",
        )
    };
    assert_eq!(observed("2d6"), "29 59 98 109 138 160 129 111 77 60 30");
    assert_eq!(observed("3d{1:3,2:1,3:2}ro1kh2"), "17 49 152 267 515");
    assert!(refusal(&["roll", "1000d6", "--times", "1000000000000000"]).contains("limit"));
}

#[test]
fn every_sample_sheet_gives_its_result() {
    let path = |name: &str| format!("{}/tests/cases/tallies/{name}", env!("CARGO_MANIFEST_DIR"));
    for case in
        cases(include_str!("cases/tallies/expected.tsv")).filter(|case| case[2] != "refused")
    {
        let result = json_of(&["check", case[1], &path(case[0])]);
        assert_eq!(
            [
                column(&result["rows"], "observed"),
                result["df"].to_string()
            ],
            [case[2], case[4]],
            "{}",
            case[0]
        );
        for (name, expected) in [("chi_square", case[3]), ("p_value", case[5])] {
            assert!(
                (result[name].as_f64().unwrap() / expected.parse::<f64>().unwrap() - 1.0).abs()
                    < 5e-4,
                "{}",
                case[0]
            );
        }
    }
    assert!(
        refusal(&["check", "d6", &path("stray-zero.csv")])
            .contains("line 8, column 3: 0 cannot be rolled with 1d6")
    );
    assert!(refusal(&["check", "d6", &path("ambiguous.txt")]).contains("--layout"));
    assert_eq!(
        run_with(&["check", "d6", &path("missing.csv")], b"").status,
        1
    );
}

#[test]
fn a_cells_text_stays_text() {
    let sheet = "Name <b>\x1b[31m|x,Roll\nAda,3\nBo,3\n".as_bytes();
    let read = |format| run_with(&["check", "d6", "-", "--format", format], sheet).out;
    assert!(read("text").contains("name <b>\u{fffd}[31m|x"));
    assert!(read("markdown").contains("name &lt;b&gt;\u{fffd}\\[31m\\|x"));
    assert_eq!(
        serde_json::from_str::<Value>(&read("json")).unwrap()["rolls"],
        2
    );
}

#[test]
fn a_plot_is_small_escaped_and_never_overwrites_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("chart.svg");
    let plot = |extra: &[&str]| {
        run_with(
            &[&["plot", "--output", path.to_str().unwrap()], extra].concat(),
            b"",
        )
        .status
    };
    assert_eq!(plot(&["3000d6", "--normal"]), 0);
    assert!(path.metadata().unwrap().len() < 50_000);
    assert_eq!(
        [
            plot(&["2d6ro<2", "d12"]),
            plot(&["2d6ro<2", "d12", "--force"])
        ],
        [1, 0]
    );
    assert!(
        std::fs::read_to_string(&path)
            .unwrap()
            .contains("Sums of 2d6ro&lt;2 and 1d12")
    );
}

#[test]
fn lessons_are_listed_and_printed_from_any_editors_file() {
    assert_eq!(output(&["lesson"]).lines().count(), 10);
    assert!(output(&["lesson", "at-least-one-six", "--print"]).contains("671/1296"));
    let (folder, text) = (
        tempfile::tempdir().unwrap(),
        include_str!("lessons/version-1.toml"),
    );
    let utf16: Vec<u8> = format!("\u{feff}{}", text.replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let printed = [text.as_bytes(), &utf16].map(|bytes| {
        let path = folder.path().join("mine.toml");
        std::fs::write(&path, bytes).unwrap();
        output(&["lesson", path.to_str().unwrap(), "--print"])
    });
    assert_eq!(printed[0], printed[1]);
    assert!(refusal(&["lesson", "why-eight"]).contains("why-seven"));
}

#[test]
fn completions_and_the_manual_know_the_flags() {
    assert!(output(&["completions", "bash"]).contains("--layout"));
    assert!(output(&["man"]).contains(r"\-\-layout"));
}
