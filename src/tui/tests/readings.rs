//! A sheet with several readings is shown, and one is picked or pointed at. No tally is lost.

use super::explorer::Explorer;
use crate::tui::input::Input;

const GUESSES: &str = "Guess\tRoll\n4\t3\n1\t3\n2\t2\n4\t2\n6\t1";

fn asked() -> Explorer {
    let mut explorer = Explorer::on("d6");
    explorer
        .paste(GUESSES)
        .press("⏎")
        .shows("read in three ways");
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
    explorer.press("↓↓⏎t").shows("--columns 1-2");
    explorer.press("⏎").shows("Real rolls: 10 ");
}

#[test]
fn what_was_pasted_is_not_lost_by_going_back_or_by_quitting() {
    asked().press("⎋").shows("tally: Guess");
    asked()
        .press("q")
        .shows("not finished")
        .press("n")
        .shows("three ways");
}

#[test]
fn a_chosen_reading_replaces_a_typed_tally_only_after_asking() {
    let mut explorer = Explorer::on("d6");
    explorer
        .press("t9 11 10 13 11 6⏎")
        .paste(GUESSES)
        .press("⏎⏎");
    explorer.shows("You have a tally of 60 rolls. Add this one of 5 to it, or replace it?");
}

#[test]
fn wide_labels_do_not_push_the_lit_cells_out_of_sight() {
    let labels = "2026-05-06 10:10:00\tsomeone@example.org\tA very long name";
    let form = format!("Timestamp\tEmail\tName\tGuess\tRoll\n{labels}\t4\t3\n{labels}\t1\t3");

    let mut explorer = Explorer::on("d6");
    explorer.paste(&form).press("⏎").shows("Guess  Roll");
}

/// No rule reads it: the counts of the faces stand out of order, among other numbers.
const ODD_SHEET: &str = "Room\t14\t2031\nx\t9\t11\t10\t13\t11\t6\t77\ny\t0.5\t70";

#[test]
fn cells_are_marked_with_the_keys_and_the_tally_follows() {
    let mut explorer = Explorer::on("d6");
    explorer
        .paste(ODD_SHEET)
        .press("⏎")
        .shows("No cell is marked yet");
    explorer.press("⏎↓→ →→→→→ ").shows("9 cannot be rolled");
    explorer
        .press("⇥⇥⇥")
        .shows("[tally]")
        .shows("tally has 60 rolls");
    explorer.press("⏎").shows("Real rolls: 60 ");
    explorer.press("t").shows("--columns 2-7 --rows 2");
}

#[test]
fn cells_are_marked_with_the_mouse() {
    let mut explorer = Explorer::on("d6");
    explorer.paste(ODD_SHEET).press("⏎").click_on("9  ");
    let end = explorer.place_of("6  77");
    explorer
        .send(Input::Drag(end))
        .click_on(" tally ")
        .shows("tally has 60 rolls");
}

#[test]
fn a_reading_can_be_changed_by_a_row_or_a_column() {
    asked()
        .press(" r")
        .shows("tally has 4 rolls")
        .press("←c")
        .shows("tally has 8 rolls")
        .press("⎋")
        .shows("tally has 5 rolls");
}

#[test]
fn a_second_group_is_added_or_replaces_the_first_and_either_is_undone() {
    let with_second = |answer| {
        let mut explorer = Explorer::on("d6");
        explorer.size.height = 36;
        explorer
            .press("t9 11 10 13 11 6⏎")
            .paste("7 3 0 5 8 7")
            .press("⏎")
            .press(answer);
        explorer
    };
    with_second("a")
        .shows("Real rolls: 90 ")
        .shows("Group 2: 30 rolls")
        .press("u")
        .shows("Real rolls: 60 ");
    with_second("r")
        .shows("Real rolls: 30 ")
        .press("u")
        .shows("Real rolls: 60 ")
        .press("u")
        .shows("Real rolls: 30 ");
    with_second("r")
        .press("cy")
        .shows("No rolls yet")
        .press("uu")
        .shows("Real rolls: 60 ");
}

#[test]
fn what_is_kept_for_the_next_run_comes_back_whole() {
    let mut first = Explorer::on("6d6cs=6");
    first
        .paste("Sixes,Ada,Bo,Cy\n0,10,12,9\n1,14,13,12\n2+,6,5,9")
        .press("⏎");
    first
        .paste("0:9 1:12 2:7 3:2")
        .press("⏎a")
        .shows("Real rolls: 120 ");
    let screen = first.press("⎋").text();

    let mut second = Explorer::on("d20");
    second.app.offer_tallies(first.app.tallies_to_keep());
    second.shows("you left your tally of 120 rolls of 6d6cs=6");
    assert_eq!(second.press("u⎋").text(), screen);

    assert_eq!(first.press("qy").app.tallies_to_keep(), []);
}

#[test]
fn what_makes_way_for_an_earlier_tally_is_not_lost() {
    let mut first = Explorer::on("d2");
    first.press("t7 9⏎");

    for (typed, kept) in [("t11 12⏎", Some(23)), ("t1 2 2 1⎋", None)] {
        let mut second = Explorer::on("d2");
        second.app.offer_tallies(first.app.tallies_to_keep());
        second.press(typed).press("u").shows("Real rolls: 16 ");
        let left = second.press("qy").app.tallies_to_keep();
        assert_eq!(Vec::from_iter(left.iter().map(|it| it.rolls)), [kept]);
    }
}

#[test]
fn a_second_group_may_have_the_same_counts() {
    let mut explorer = Explorer::on("d2");
    explorer.press("t5 5⏎").paste("5 5").press("⏎a");
    explorer.shows("Real rolls: 20 ");
}
