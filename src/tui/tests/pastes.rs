//! Pastes, whether the terminal marks them or they arrive as keystrokes.

use super::explorer::Explorer;
use crate::tui::input::{Input, Key};

/// 60 rolls of a d6.
const CELLS: &str = "1⇥9⏎2⇥11⏎3⇥10⏎4⇥13⏎5⇥11⏎6⇥6⏎";

#[test]
fn pasted_cells_are_a_tally() {
    let mut explorer = Explorer::on("d2");
    explorer
        .paste("face\tcount\r\n1\t12\r\n2\t8\r\n")
        .press("⏎")
        .shows("Real rolls: 20");
}

#[test]
fn pasted_lines_are_never_joined() {
    Explorer::on("d2")
        .press("e")
        .paste("0\n0")
        .press("⏎")
        .shows("extra text");
}

#[test]
fn keys_that_arrive_together_at_the_tally_prompt_are_a_paste() {
    let mut explorer = Explorer::on("d6");
    explorer.press("t").burst(CELLS).shows("tally: 1 9↵2 11↵");
    explorer
        .press("⏎")
        .shows("Real rolls: 60")
        .shows("one six-sided die");
}

#[test]
fn cells_that_arrive_as_keys_need_no_prompt() {
    for keys in [
        CELLS.to_owned(),
        format!("t{CELLS}"),
        format!("face⇥frequency⏎{CELLS}"),
        "9⏎11⏎10⏎13⏎11⏎6⏎".to_owned(),
        "9⇥11⇥10⇥13⇥11⇥6⏎".to_owned(),
    ] {
        let mut explorer = Explorer::on("d6");
        explorer.burst(&keys).press("⏎").shows("Real rolls: 60");
        assert!(!explorer.has_quit);
    }
}

#[test]
fn lines_that_arrive_together_at_any_prompt_are_not_obeyed() {
    for opening_key in ["/", "e", "s"] {
        let mut explorer = Explorer::on("d6");
        explorer
            .press(opening_key)
            .burst("3d6⏎quit")
            .shows("3d6↵quit");
        assert!(!explorer.has_quit);
    }
}

#[test]
fn a_script_can_type_ahead() {
    Explorer::on("2d6")
        .burst("100⏎x⇥")
        .shows("100d6")
        .shows("[Ways]")
        .shows("hidden; x reveals");
    Explorer::on("d6")
        .burst("t9 11 10 13 11 6⏎")
        .shows("Real rolls: 60");
}

#[test]
fn a_pasted_tally_replaces_the_old_text() {
    let second_tallies: [fn(&mut Explorer) -> &mut Explorer; 4] = [
        |explorer| explorer.paste("5 5 9 1 5 5"),
        |explorer| explorer.paste("5\n5\n9\n1\n5\n5\n"),
        |explorer| explorer.burst("5 5 9 1 5 5"),
        |explorer| explorer.burst("5⇥5⇥9⇥1⇥5⇥5"),
    ];
    for paste in second_tallies {
        let mut explorer = Explorer::on("d6");
        explorer.press("t").paste("9 11 10 13 11 6").press("⏎t");
        paste(&mut explorer)
            .press("⏎")
            .shows("tally of 60 rolls. Add this one of 30");
    }
}

#[test]
fn quick_typing_and_a_pasted_flag_add_to_the_text() {
    let mut explorer = Explorer::on("d6");
    explorer.press("t").burst("9 11 ").burst("10 13 11 6");
    explorer
        .paste(" --layout tally")
        .shows("tally: 9 11 10 13 11 6 --layout tally");
}

#[test]
fn a_paste_that_comes_in_pieces_is_whole_wherever_it_is_cut() {
    let keys: Vec<char> = CELLS.chars().collect();
    for cut in 1..keys.len() - 1 {
        let (first, second) = keys.split_at(cut);
        let mut explorer = Explorer::on("d6");
        explorer.press("t").burst(&String::from_iter(first));
        explorer
            .burst(&String::from_iter(second))
            .shows("tally: 1 9↵2 11↵");
        explorer.burst("⏎").shows("Real rolls: 60");
    }
}

#[test]
fn a_pasted_word_confirms_nothing() {
    let mut explorer = Explorer::on("d6");
    explorer
        .press("t9 11 10 13 11 6⏎")
        .burst("Nancy⏎")
        .shows("Clear your tally");
    explorer.burst("yellow").shows("Clear your tally");
    explorer.burst("n⇤⇤").shows("Real rolls: 60");
    explorer.burst("cy").shows("No rolls yet");
}

#[test]
fn what_a_paste_replaces_can_be_had_back() {
    let mut explorer = Explorer::on("d6");
    explorer
        .press("t9 11 10⎋")
        .paste("a\tb")
        .shows("Ctrl-Y brings back");
    assert_eq!(
        explorer.app.exit_notes()[0],
        "Your unfinished tally: 9 11 10"
    );

    explorer
        .send(Input::Key(Key::Ctrl('y')))
        .shows("tally: 9 11 10");
}

#[test]
fn a_line_that_is_pasted_after_a_typed_space_goes_on_from_there() {
    let mut explorer = Explorer::on("d6");
    explorer
        .press("t1:9 2:11 3:10 ")
        .paste("4:13 5:11 6:6")
        .press("⏎")
        .shows("Real rolls: 60");
}

#[test]
fn pasted_cells_are_no_name_for_a_file() {
    let mut explorer = Explorer::on("d6");
    explorer
        .press("s⌧")
        .paste("1\t9\n2\t11")
        .press_without_waiting("⏎");

    assert!(explorer.effects.is_empty());
    explorer.shows("a name cannot hold a tab");
}
