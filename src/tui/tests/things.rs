//! Coins, spinners, bags and cards on the screen. Their figures are counted by hand.

use ratatui::style::Color;

use super::explorer::Explorer;
use crate::scene::PaneName;

const BAG: &str = "2 from {3 red, 2 blue}";

#[test]
fn the_menu_leads_to_a_bag_whose_balls_the_keys_change() {
    let mut explorer = Explorer::on("2d6");
    // One of each is 3 × 2 + 2 × 3 of the 5 × 4 draws. The menu covers neither that nor the bag.
    explorer
        .press("b↓↓↓⏎")
        .shows("3 red, 2 blue in the")
        .shows("= 12/20");
    explorer.press("↓←↓→→⏎").shows("{3 red, 1 blue, 2 green}");
    explorer
        .press("→")
        .shows("3 from")
        .shows("120 equally likely");
}

#[test]
fn putting_back_changes_the_second_branches() {
    let mut explorer = Explorer::on(&format!("{BAG}: both red"));
    explorer
        .shows("3/5 × 2/4 = 6/20")
        .shows("2 red, 2 blue left");
    explorer.press("w").shows("3/5 × 3/5 = 9/25").lacks("2/4");
}

#[test]
fn a_hidden_tree_has_its_names_and_no_chances() {
    let mut explorer = Explorer::on(&format!("{BAG}: both red"));
    explorer.press("x").shows("blue").lacks("/4").lacks("/20");
    let is_lit = |it: &ratatui::buffer::Cell| it.fg == Color::Yellow;
    assert!(!explorer.buffer().content.iter().any(is_lit));
}

#[test]
fn the_grid_of_a_bag_has_no_diagonal() {
    let mut explorer = Explorer::on(BAG);
    explorer.press("⇥").shows("12 of the 20 cells");
    explorer.press("w").shows("12 of the 25 cells");
}

#[test]
fn coins_pile_up_by_their_heads_and_make_pascals_triangle() {
    let mut explorer = Explorer::on("3 coins");
    explorer.shows("HHT").shows("THH");
    explorer.press("→⇥⇥").shows_beside_dice("4 coins 1 4 6 4 1");
}

#[test]
fn two_stages_are_turned_round_and_counted() {
    let test = "d{ill:0.1,well:0.9} then d{yes:0.8,clear:0.2} if ill, else d{yes:0.1,clear:0.9}";
    let question = format!("{test}: ill given yes");
    Explorer::in_pane(PaneName::REVERSED_DRAWS, &question)
        .shows("0.17")
        .shows("8/17");
    Explorer::in_pane(PaneName::COUNTED_DRAWS, &question).shows("80 out of 80 + 90");
}

#[test]
fn a_drawn_ball_leaves_the_bag() {
    let mut explorer = Explorer::on("2 from {5 red}");
    explorer.shows("5 red in the bag");
    explorer.press("r").shows("3 red left");
}

#[test]
fn one_card_is_shown_in_its_pack() {
    let mut explorer = Explorer::on("card: heart or face card");
    explorer.shows("A♠").shows("K♣").shows("22 of the 52");
}
