//! Dice within the program's limits, on a machine that has too little memory for them.

#![cfg(all(target_os = "linux", feature = "app"))]

use std::process::{Command, Output};

/// Runs the program in at most `kibibytes` of address space.
fn run_within(kibibytes: u32, arguments: &[&str]) -> Output {
    let script = format!(r#"ulimit -v {kibibytes} && exec "$@""#);

    Command::new("sh")
        .args(["-c", &script, "sh", env!("CARGO_BIN_EXE_dicesum")])
        .args(arguments)
        .output()
        .unwrap()
}

#[track_caller]
fn assert_refused(output: Output) {
    let message = String::from_utf8(output.stderr).unwrap();

    assert_eq!(output.status.code(), Some(2), "{message}");
    assert!(output.stdout.is_empty());
    assert!(message.contains("not enough free memory"), "{message}");
    assert!(message.contains("use fewer dice"), "{message}");
}

#[test]
fn one_large_row_is_refused() {
    assert_refused(run_within(900_000, &["table", "36000d6"]));
}

#[test]
fn many_small_counts_are_refused() {
    // Each of the 3,375,000 sums has a count of its own, in a hash map.
    let far_apart = "d150+1000000*d150+1000000000000*d150";
    assert_refused(run_within(200_000, &["table", far_apart]));
}

#[test]
fn a_comparison_is_estimated_instead() {
    let output = run_within(200_000, &["prob", "12000d6 > 12000d6"]);

    // Half of what the ties leave, and by the normal curve those are 1 / √(2π · 70000) = 0.151%.
    let answer = String::from_utf8(output.stdout).unwrap();
    assert!(
        answer.starts_with("P(12000d6 > 12000d6) ≈ 0.49924"),
        "{answer}"
    );
}

#[test]
fn dice_that_fit_are_still_answered() {
    // The sums are symmetric about 14003.5.
    let output = run_within(200_000, &["prob", "4001d6 <= 14003"]);

    assert!(output.status.success());
    assert!(String::from_utf8(output.stdout).unwrap().contains("50.00%"));
}

#[test]
fn a_sheet_past_the_limit_is_refused_before_it_is_all_loaded() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rolls.csv");
    std::fs::write(&path, "3\n".repeat(30_000_000)).unwrap();

    let output = run_within(120_000, &["check", "d6", path.to_str().unwrap()]);
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(message.contains("10,000,000 cells"), "{message}");
}
