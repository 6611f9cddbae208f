//! Nothing gives an answer away while the answers are hidden.

use ratatui::layout::Size;
use ratatui::style::Color;

use super::explorer::{Explorer, scene_of};
use crate::scene::{PaneName, View};
use crate::tui::app::App;
use crate::tui::panes::pane_names;

/// Dice with the same sums and the same total, whose chances are each other's mirror images.
const MIRROR_IMAGES: [[&str; 2]; 3] = [
    ["4d6kh3", "4d6kl3"],
    ["2d8kh1", "2d8kl1"],
    ["90d6kh60", "90d6kl60"],
];

/// Without the two words in which mirror images differ.
fn hidden_screen(pane: PaneName, dice: &str, keys: &str) -> String {
    let mut scene = scene_of(dice);
    scene.show(pane);
    scene.hidden = true;

    let mut explorer = Explorer::of(App::new(scene, None));
    explorer.size = Size::new(100, 30);
    let mut text = explorer.press(keys).text();

    // Colour can give away which cells are in an event.
    let yellow = explorer
        .buffer()
        .content
        .into_iter()
        .filter(|it| it.bg == Color::Yellow);
    text += &"y".repeat(yellow.count());
    text.replace("kl", "kh").replace("lowest", "highest")
}

/// This covers each new pane as soon as it is listed.
#[test]
fn every_pane_looks_the_same_whatever_the_answers_are() {
    for pane in pane_names() {
        for [one, other] in MIRROR_IMAGES {
            // The last are the letters that the key table leaves free for panes.
            for keys in [
                "", " ", "↓↓", "⇟i", "n↓", "aa↓", "f", "p", "g↑→", "gg→", "ggg", "buwyz",
            ] {
                let screen = hidden_screen(pane, one, keys);
                assert_eq!(screen, hidden_screen(pane, other, keys), "{pane:?}, {keys}");
            }
        }
    }
}

/// Steps and Methods have nothing to show for kept dice, so they are searched for figures.
#[test]
fn no_pane_shows_a_figure_of_three_dice() {
    for pane in pane_names() {
        let screen = hidden_screen(pane, "3d6 = 10", "");
        for answer in [
            "216",
            "27",
            "12.5",
            "10.5",
            "259",
            "1 3 6",
            "(1, 3, 6)",
            ")*",
            "→  3",
        ] {
            assert!(!screen.contains(answer), "{screen}");
        }
    }
}

#[test]
fn the_working_of_three_dice_has_none_of_their_answers() {
    for pane in pane_names() {
        let mut scene = scene_of("3d6 = 10");
        scene.show(pane);
        scene.hidden = true;
        scene.shows_working = true;

        let mut explorer = Explorer::of(App::new(scene, None));
        explorer.press(&"⇟".repeat(if pane.view == View::Methods { 15 } else { 0 }));
        for answer in ["216", "27", "12.5", "10.5", "259"] {
            explorer.lacks(answer);
        }
    }
}

#[test]
fn a_hidden_selection_starts_at_a_neutral_sum() {
    // The most likely sums are 13 and 14.
    let mut explorer = Explorer::on("4d6kh3");
    explorer.press("x ").shows("A range starts at 3");

    let mut explorer = Explorer::on("4d6");
    explorer.press("x⇥").shows("▶ sum 4").lacks("sum 14");
    explorer.press("⇥").shows("ways to make 9");
    explorer.press("Rv").shows("share with a sum of 4");
}

#[test]
fn rolls_are_shown_and_their_verdict_is_not() {
    let mut explorer = Explorer::on("d6");
    explorer
        .press("xt9 11 10 13 11 6⏎")
        .shows("Real rolls: 60")
        .lacks("75%");
    explorer.press("x").shows("75%");
}

/// The two questions read alike, and their dice have the same sums and totals.
#[test]
fn no_pane_gives_away_an_event_or_a_value() {
    for ask in [
        "sum > 4 given first > 2",
        "sum < 3 vs no 1s",
        "win 3 if sum > 4, else -1",
    ] {
        for dice in ["2d6kh1", "3d6kh1", "5d6kh1"] {
            let [one, other] = [dice, &dice.replace("kh", "kl")].map(|it| format!("{it}: {ask}"));
            for pane in pane_names() {
                for keys in ["", "i", "g"] {
                    let screen = hidden_screen(pane, &one, keys);
                    assert_eq!(
                        screen,
                        hidden_screen(pane, &other, keys),
                        "{pane:?}, {keys}"
                    );
                }
            }
        }
    }
}
