//! A class's tally is never lost unasked, and nothing is saved by accident.

use std::fs;

use tempfile::{TempDir, tempdir};

use super::explorer::Explorer;

const TALLY: &str = "t9 11 10 13 11 6⏎";

fn save_as<'a>(explorer: &'a mut Explorer, folder: &TempDir, name: &str) -> &'a mut Explorer {
    let path = format!("{}/{name}", folder.path().display());
    explorer.press("s⌧").paste(&path).press("⏎")
}

fn files_in(folder: &TempDir) -> Vec<String> {
    let entries = folder.path().read_dir().unwrap();
    let mut names: Vec<String> = entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[test]
fn a_tally_that_is_refused_can_be_mended_later() {
    let mut explorer = Explorer::on("d6");
    explorer.press("t9 11 10 13 11 x⏎").shows("column 6");
    explorer.press("⌫6⎋").shows("kept");
    explorer.press("q").shows("not finished");
    explorer.press("nt⏎").shows("about 75%");
}

#[test]
fn each_set_of_dice_has_its_own_draft() {
    let mut explorer = Explorer::on("d6");
    explorer.press(TALLY).press("→t1 2⎋←t").shows("tally: 9 11");
    explorer.press("⎋→t").shows("tally: 1 2");
}

#[test]
fn a_typed_tally_is_lost_only_after_asking() {
    let mut explorer = Explorer::on("d6");
    explorer.press(TALLY).press("→").shows("tally is kept");
    explorer.press("←r").shows("1 simulated roll");
    explorer.press("c").shows("Real rolls: 60");
    explorer.press("cc").shows("Real rolls: 60");
    explorer.press("q").shows("not saved");
    explorer.press("qt→0⏎").shows("or replace it?");
    explorer.press("n⎋").shows("Real rolls: 60");
    explorer.press("cy").shows("No rolls yet");
    assert!(!explorer.has_quit);
}

#[test]
fn simulated_rolls_never_replace_a_saved_tally() {
    let folder = tempdir().unwrap();
    let mut explorer = Explorer::on("d6");
    save_as(explorer.press(TALLY), &folder, "class");

    save_as(explorer.press("r"), &folder, "class").shows("Overwrite class.csv and class.svg?");
    explorer.press("y").shows("class-simulated.csv");

    let tally = fs::read_to_string(folder.path().join("class-tally.csv")).unwrap();
    assert!(tally.starts_with("sum,observed,expected\n1,9,10\n2,11,10\n"));
    assert!(explorer.press("q").has_quit);
}

#[test]
fn a_tally_with_no_file_is_saved_even_from_behind_simulated_rolls() {
    let folder = tempdir().unwrap();
    save_as(Explorer::on("d6").press(TALLY).press("r"), &folder, "a");

    assert_eq!(
        files_in(&folder),
        ["a-simulated.csv", "a-tally.csv", "a.csv", "a.svg"]
    );
}

#[test]
fn a_tally_whose_file_is_replaced_counts_as_unsaved_again() {
    let folder = tempdir().unwrap();
    let mut explorer = Explorer::on("d6");
    save_as(explorer.press(TALLY), &folder, "class");
    save_as(explorer.press("d2⏎t12 8⏎"), &folder, "class").shows("class-tally.csv?");

    explorer
        .press("yq")
        .shows("not saved (s saves it, with 1d6 on screen)");
}

#[test]
fn a_question_that_begins_with_s_saves_nothing() {
    for question in ["sum=7", "sum > 7", "seven", "s>7", "is 7 likely"] {
        let mut explorer = Explorer::on("2d6");
        explorer.press(question).press_without_waiting("⏎⏎");

        assert!(explorer.effects.is_empty(), "{question}");
        explorer.shows("press Esc and then /");
    }
}

#[test]
fn saving_while_hidden_says_that_the_files_have_the_answers() {
    let folder = tempdir().unwrap();
    let mut explorer = Explorer::on("2d6");
    explorer.press("xs").shows("show the answers").press("⎋");

    save_as(&mut explorer, &folder, "a").shows("These files have the answers.");
}

#[test]
fn a_folder_alone_gets_the_usual_name() {
    for name in ["", ".", ".csv"] {
        let folder = tempdir().unwrap();
        save_as(&mut Explorer::on("2d6"), &folder, name);

        assert_eq!(files_in(&folder), ["dicesum-2d6.csv", "dicesum-2d6.svg"]);
    }
}

#[test]
fn dice_too_many_for_a_table_are_saved_as_a_chart() {
    let folder = tempdir().unwrap();
    save_as(&mut Explorer::on("1000000d6"), &folder, "bell").shows("too large a table");
    assert_eq!(files_in(&folder), ["bell.svg"]);
}
