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
