//! A sheet with several readings is shown, and the arrows pick one.

use super::explorer::Explorer;

const GUESSES: &str = "Guess\tRoll\n4\t3\n1\t3\n2\t2\n4\t2\n6\t1";

fn asked() -> Explorer {
    let mut explorer = Explorer::on("d6");
    explorer.paste(GUESSES).press("⏎").shows("read in two ways");
    explorer
}

#[test]
fn enter_uses_the_reading_that_is_pointed_at() {
    asked()
        .shows("tally has 5 rolls")
        .press("⏎")
        .shows("Real rolls: 5 ");
    asked()
        .press("↓↓")
        .shows("tally has 10 rolls")
        .press("⏎")
        .shows("Real rolls: 10 ");
}

#[test]
fn the_choice_is_kept_as_flags_so_that_it_is_not_asked_again() {
    let mut explorer = asked();
    explorer.press("↓⏎t").shows("--columns 1-2");
    explorer.press("⏎").shows("Real rolls: 10 ");
}

#[test]
fn what_was_pasted_is_not_lost_by_going_back_or_by_quitting() {
    asked().press("⎋").shows("tally: Guess");
    asked()
        .press("q")
        .shows("not finished")
        .press("n")
        .shows("two ways");
}

#[test]
fn a_chosen_reading_replaces_a_typed_tally_only_after_asking() {
    let mut explorer = Explorer::on("d6");
    explorer
        .press("t9 11 10 13 11 6⏎")
        .paste(GUESSES)
        .press("⏎⏎");
    explorer.shows("Replace your tally of 60 rolls with this one of 5?");
}

#[test]
fn wide_labels_do_not_push_the_lit_cells_out_of_sight() {
    let labels = "2026-05-06 10:10:00\tsomeone@example.org\tA very long name";
    let form = format!("Timestamp\tEmail\tName\tGuess\tRoll\n{labels}\t4\t3\n{labels}\t1\t3");

    let mut explorer = Explorer::on("d6");
    explorer.paste(&form).press("⏎").shows("Guess  Roll");
}
