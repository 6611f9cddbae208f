//! The board of a wait, runs, and the curve.

use super::explorer::Explorer;
use crate::scene::PaneName;

#[test]
fn a_board_has_the_mean_wait_from_each_square() {
    Explorer::on("coin: flips until HTH").shows_beside_dice("10 8 6");
    let mut explorer = Explorer::on("coin: flips until HTT");
    explorer
        .shows_beside_dice("8 6 4")
        .press("x")
        .shows_beside_dice("? ? ?");
}

#[test]
fn the_token_follows_the_flips_to_a_finish() {
    let mut explorer = Explorer::on("coin: HH before T");
    explorer
        .shows("lose")
        .shows("1/4")
        .press("r")
        .shows("1 flip: ");
    explorer.press("r").shows("[Events]").lacks("3 flips");
}

#[test]
fn too_many_states_leave_the_chart() {
    Explorer::on("d20: rolls until every face").shows("No row of squares");
}

#[test]
fn made_up_flips_are_placed_among_real_ones() {
    let mut explorer = Explorer::in_pane(PaneName::RUNS, "20 coins");
    // Of 16 sequences, 2 alternate, and 2 are all alike.
    explorer.press("htht").shows("run is 1").shows("12.50%");
    explorer.press("⌫⌫⌫hhh").shows("4 or more").shows("12.50%");
    explorer.press("r").shows("In 20 real flips");
}

#[test]
fn the_arrows_walk_along_the_curve_and_a_pinned_one_stays() {
    let mut explorer = Explorer::in_pane(PaneName::TREND, "4d6: at least one 6");
    explorer
        .shows("passes a half at 4 dice")
        .press("←")
        .shows("3: 42.13%");
    explorer.press("p/2d6: sum = 12 at least once in 24 rolls⏎");
    explorer
        .shows("3: 42.13%")
        .shows("24: 49.14%")
        .shows("at 25 rolls");
    explorer.press("x").lacks("49.14").lacks("a half");
}
