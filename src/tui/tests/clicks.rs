//! With no keyboard, the names of keys are their buttons.

use super::explorer::Explorer;
use crate::tui::input::Input;

#[test]
fn a_key_in_the_footer_can_be_clicked() {
    let mut explorer = Explorer::on("2d6");
    explorer.click_on("→ dice").shows("mean 10.5");
    explorer.click_on("dice  ").shows("mean 14");
    explorer.click_on("←").shows("mean 10.5");

    let place = explorer.place_of("→ dice");
    explorer
        .send(Input::Drag(place))
        .finish_work()
        .shows("mean 10.5");
    assert!(explorer.click_on("quit").has_quit);
}

#[test]
fn the_help_leads_to_every_key_and_a_second_click_opens_a_lesson() {
    let mut explorer = Explorer::on("2d6");
    explorer.size.height = 60;
    explorer
        .click_on("help")
        .click_on("practise by")
        .shows("A bit of everything");
    explorer
        .press("⎋?")
        .click_on("o P")
        .click_on("Galileo")
        .lacks("step 1");
    explorer.click_on("Galileo").shows("step 1 of");
}

#[test]
fn a_key_that_a_hint_or_a_notice_names_can_be_clicked() {
    let mut explorer = Explorer::on("d6");
    explorer.press("?").click_on("Esc closes").lacks("Keys");
    explorer
        .press("t9 11 10 13 11 6⏎c")
        .click_on("n no")
        .shows("Real rolls: 60");
    explorer.press("c").click_on("y yes").shows("No rolls yet");
    explorer.click_on("takes a tally").shows("tally:");
    explorer
        .click_on("Enter")
        .press("u")
        .shows("Real rolls: 60");
    explorer
        .press("cy")
        .click_on("Press u")
        .shows("Real rolls: 60");

    let mut explorer = Explorer::on("2d6 >= 10");
    explorer.press("x").click_on("g to guess").shows("Type");
    let mut explorer = Explorer::on("d6");
    explorer
        .paste("Red\tBlue\tAge\n1\t2\t3\n4\t5\t6\n")
        .press("⏎");
    explorer
        .click_on("Space")
        .shows("column")
        .click_on("Esc back")
        .lacks("r row");
}

#[test]
fn a_click_on_the_request_for_an_answer_opens_its_prompt() {
    Explorer::on("2d6: doubles")
        .press("g")
        .click_on("Type")
        .shows("your guess:");
    Explorer::on("2d6")
        .press("P⏎")
        .click_on("Type")
        .shows("your answer:");
}

#[test]
fn a_click_on_a_hidden_chance_begins_a_guess() {
    Explorer::on("2d6 >= 10")
        .press("x")
        .click_on("P(sum")
        .press("1/6⏎")
        .shows("Exactly right");
}

#[test]
fn a_key_that_is_named_behind_a_prompt_is_not_typed_into_it() {
    Explorer::on("d6")
        .press("t9 11")
        .click_on("r rolls")
        .press(" 10")
        .shows("tally: 9 11 10");
}
