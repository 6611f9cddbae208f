use super::explorer::Explorer;
use crate::exercises::{Bank, Practice};
use crate::progress::Progress;
use crate::scene::Scene;
use crate::tui::App;

/// On `2d6 = 6` or `2d6 = 8`, which both have the chance 5/36.
fn practising() -> Explorer {
    let path = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/cases/exercises-format-1.toml"
    );
    let bank = Bank::open(Some(path.as_ref()), &Progress::default()).unwrap();
    let mut app = App::new(Scene::default(), None);
    app.start_practice(Practice::new(bank, &[], 1).unwrap());
    Explorer::of(app)
}

#[test]
fn the_working_comes_a_line_at_a_key_and_begins_again_with_other_dice() {
    let mut explorer = Explorer::on("4d6: at least one 6");
    explorer
        .press("y")
        .shows("Press Space")
        .lacks("easier")
        .lacks("671");
    explorer.press(" ").shows("It is easier").lacks("5/6");
    explorer.press("    ").shows("1 − 625/1296 = 671/1296");
    explorer.press("↑").shows("625/1296").lacks("671");
    explorer.press("x").lacks("625");
    explorer.press("x→").shows("Press Space");
    Explorer::on("30d6 > 110").press("y").shows("no short way");
}

#[test]
fn a_guess_that_is_a_known_mistake_gets_its_cause_and_its_picture() {
    Explorer::on("2d6: sum = 7")
        .press("g1/11⏎")
        .shows("as likely as any other")
        .shows("[Chart]");
    Explorer::on("2d6 = 7")
        .press("g1/7⏎")
        .shows("another order")
        .shows("[Events]");
    Explorer::on("card: ace or spade")
        .press("g17/52⏎")
        .shows("counted twice")
        .shows("only A");
    Explorer::on("2d6: sum >= 10 given at least one 6")
        .press("g11/36⏎")
        .shows("too low");
}

#[test]
fn practice_gives_two_tries_and_then_the_working() {
    let mut explorer = practising();
    explorer
        .shows("Ann rolls two dice")
        .shows("question 1 of 8")
        .lacks("36");
    explorer
        .press("huh⏎")
        .shows("read as a chance")
        .press("⎋")
        .shows("Type your answer");
    explorer
        .press("1/11⏎")
        .shows("Try once more")
        .shows("question 1 of 9")
        .lacks("5/36");
    explorer
        .press("0.5⏎")
        .shows("The answer is 5/36")
        .shows("6 × 6 = 36");
    explorer.press("⏎14%⏎").shows("Right!");
    explorer.press("⏎⏎").shows("A hint").lacks("5/36");
    explorer
        .press("⎋")
        .shows("1 of 3 questions")
        .shows("Work on \"my own\"")
        .shows("every sum");
    explorer.press("⏎").shows("[Chart]");
}

#[test]
fn practice_is_reached_from_the_explorer() {
    Explorer::on("3d6 >= 15")
        .press("P⏎⏎⎋⎋")
        .shows("3d6")
        .shows("15");
    Explorer::on("2d6")
        .press("P")
        .shows("Two dice")
        .press("↓⏎")
        .shows("Practice: One die");
    Explorer::on("2d6").press("o⇲↑⏎⏎").shows("question 1 of 8");
}
