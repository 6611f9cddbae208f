//! Running the program as a script would.

#![allow(dead_code, reason = "each user needs a part of it")]

use std::array;
use std::io::Write;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

pub const REFUSED: i32 = 2;

pub struct Outcome {
    pub status: i32,
    pub out: String,
    pub err: String,
}

pub fn start(arguments: &[&str]) -> Child {
    Command::new(env!("CARGO_BIN_EXE_dicesum"))
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

pub fn run_with_input(arguments: &[&str], input: &str) -> Outcome {
    let mut child = start(arguments);
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(input.as_bytes()).unwrap();
    drop(stdin);

    let output = child.wait_with_output().unwrap();
    Outcome {
        status: output.status.code().unwrap(),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
}

pub fn run(arguments: &[&str]) -> Outcome {
    run_with_input(arguments, "")
}

/// What a command prints, which must succeed.
#[track_caller]
pub fn output(arguments: &[&str]) -> String {
    let outcome = run(arguments);
    assert_eq!(outcome.status, 0, "{arguments:?}: {}", outcome.err);
    outcome.out
}

#[track_caller]
pub fn output_as(format: &str, arguments: &[&str]) -> String {
    let mut arguments = arguments.to_vec();
    arguments.extend(["--format", format]);
    output(&arguments)
}

#[track_caller]
pub fn json_of(arguments: &[&str]) -> Value {
    serde_json::from_str(&output_as("json", arguments)).unwrap()
}

/// The message of a command, which must be refused and print no result.
#[track_caller]
pub fn refusal(arguments: &[&str]) -> String {
    let outcome = run(arguments);
    assert_eq!(outcome.status, REFUSED, "{arguments:?}");
    assert_eq!(outcome.out, "", "{arguments:?}");
    outcome.err
}

/// The questions that a refusal offers.
pub fn offers_in(message: &str) -> Vec<&str> {
    let lines = message.lines();
    lines.filter_map(|it| it.strip_prefix("  try: ")).collect()
}

/// The first `N` cells of each line under the header of a tab-separated file.
pub fn cases<const N: usize>(tsv: &str) -> Vec<[&str; N]> {
    let mut cases = Vec::new();
    for line in tsv.lines().skip(1) {
        let mut cells = line.split('\t');
        cases.push(array::from_fn(|_| cells.next().unwrap_or("")));
    }
    cases
}

/// The `observed` column of a JSON result, with spaces between its numbers.
pub fn observed(result: &Value) -> String {
    let rows = result["rows"].as_array().unwrap();
    let counts: Vec<String> = rows.iter().map(|row| row["observed"].to_string()).collect();
    counts.join(" ")
}
