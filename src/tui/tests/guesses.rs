//! Guessing first, in the explorer and in lessons.

use ratatui::layout::Position;

use super::explorer::Explorer;
use crate::tui::input::Input;

#[test]
fn bars_are_drawn_like_a_line_and_judged_by_their_proportions() {
    let mut explorer = Explorer::on("2d6");
    explorer.press("g").lacks("mean").shows("Draw your guess");
    explorer.press("↑→→").shows("Your guess for 4: 33%");

    explorer.press("⎋g↑→↑→↑→↑→↑→↑→↓→↓→↓→↓→↓");
    explorer.lacks("16.67%").press("⏎").shows("Exactly right");
    explorer.press("⏎").shows("one brick each");
}

#[test]
fn the_mouse_takes_a_bar_to_the_row_that_is_clicked() {
    let mut explorer = Explorer::on("d2");
    explorer.size.height = 25;
    explorer.press("g");
    // The plot has twelve rows, of which the lowest is row 18 of the screen.
    for (column, rows_up) in [(20, 9), (60, 3)] {
        explorer.send(Input::Click(Position::new(column, 19 - rows_up)));
    }

    explorer.shows("Your guess for 2: 25%").press("⏎");
    explorer.shows("2 is more likely than you guessed (50.00%, not 25%)");
}

#[test]
fn a_sum_that_cannot_be_rolled_cannot_be_drawn() {
    Explorer::on("d{1,2,5}")
        .press("g↑→→")
        .shows("Your guess for 5: 33%");
}

#[test]
fn a_sum_is_picked_or_typed() {
    let mut explorer = Explorer::on("3d6");
    explorer.press("gg→→").shows("most likely sum: 4");
    explorer.press("⏎").shows("4 has a chance of 1.39%");

    explorer
        .press("g19⏎")
        .shows("not a sum that these dice can make");
    explorer.press("⌫1⏎").shows("No sum is more likely than 11");
}

#[test]
fn a_chance_is_about_the_question_on_screen() {
    for typed in ["1/6", "1 in 6", "6/36"] {
        let mut explorer = Explorer::on("2d6 >= 10");
        explorer
            .press("g")
            .shows("a sum of 10 or more")
            .lacks("16.67%");
        explorer.press(typed).press("⏎").shows("Exactly right");
    }

    let mut explorer = Explorer::on("d6 > d6");
    explorer.press("g.5⏎").shows("41.67%").shows("too high");
}

#[test]
fn a_chance_that_is_refused_reveals_nothing_and_can_be_mended() {
    let mut explorer = Explorer::on("2d6 = 7");
    explorer
        .press("g17⏎")
        .shows("type 17% or 1 in 17")
        .lacks("16.67%");
    explorer.press("%⏎").shows("Right!");
}

#[test]
fn a_verdict_goes_when_its_subject_does() {
    for key in ["↓", "→", "v", "m", "⇥", "r", "x↑x"] {
        let mut explorer = Explorer::on("2d6 = 7");
        explorer.press("g1/6⏎").shows("Exactly right");
        explorer.press(key).lacks("your guess");
    }
}

#[test]
fn no_key_changes_the_question_behind_a_guess() {
    for keys in ["⇥", "→", "+", "/", " "] {
        let mut explorer = Explorer::on("d6 > d6");
        explorer
            .press("g")
            .press(keys)
            .shows("Make your guess first");
        explorer.press("5/12⏎").shows("Exactly right");
    }
    for keys in ["↓", "→", "ggg", "⇲"] {
        let mut explorer = Explorer::on("d20");
        explorer.press("o1⏎⏎⏎").press(keys);
        explorer.press("1/6⏎").shows("Exactly right");
    }
}

#[test]
fn the_question_outlasts_the_other_kinds_of_guess_and_escape_reveals_nothing() {
    let mut explorer = Explorer::on("2d6 >= 10");
    explorer.press("xgggg").shows("a sum of 10 or more");
    explorer.press("g⎋").shows("P(sum ≥ 10) = ?");
}

#[test]
fn a_guess_that_was_not_made_gets_no_verdict() {
    for keys in ["g⏎", "gg⏎", "ggg⏎"] {
        Explorer::on("2d6")
            .press(keys)
            .shows("16.67%")
            .lacks("you guessed");
    }
}

#[test]
fn a_lesson_takes_its_guess_and_asks_afresh_after_going_back() {
    let mut explorer = Explorer::on("d20");
    explorer.press("o1⏎⏎⏎").shows("What is the chance of a 7?");
    explorer
        .press("1/6⏎")
        .shows("Exactly right")
        .shows("longest diagonal");
    explorer.press("⌫").shows("Type your guess").lacks("16.67%");
}

#[test]
fn a_guess_in_words_runs_no_commands() {
    let mut explorer = Explorer::on("2d6 = 7");
    explorer.press("ga quarter⏎").shows("read as a chance");
    explorer.press("⎋one in six⏎").shows("Exactly right");
    assert!(!explorer.has_quit);
}

#[test]
fn a_number_typed_at_a_lessons_question_never_changes_the_dice() {
    let mut explorer = Explorer::on("d20");
    explorer
        .press("o9⏎⏎⏎24⏎")
        .shows("25, which is more than your guess of 24");
    explorer
        .press("o1⏎⏎⏎⏎⏎2")
        .shows("Say or write down")
        .lacks("dice:");
}

#[test]
fn a_guess_that_a_lesson_did_not_ask_for_names_its_sums() {
    let mut explorer = Explorer::on("d20");
    explorer.press("o1⏎⏎⏎⏎⏎g").shows("guess for a sum of 7");
}

#[test]
fn a_drawing_outlasts_stray_arrows_and_going_back() {
    let mut explorer = Explorer::on("d20");
    explorer.press("o1⏎↑↑↑→↓↓⏎↓").shows("than you guessed");
    explorer.press("⌫").shows("Your guess for 3: 25%");
}

#[test]
fn a_lesson_hides_only_what_it_asks_for() {
    let mut explorer = Explorer::on("d20");
    explorer
        .press("o9⏎⏎⏎")
        .shows("2 + 3 + 4 + 5 + 6 + 5 = ?")
        .lacks("25");
    explorer.press("⏎").shows("= 25 of 216");
}
