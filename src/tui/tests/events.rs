//! Questions about events and values. Their figures are those of the 36 rolls, counted by hand.

use std::fs;

use ratatui::style::Color;

use super::explorer::Explorer;

const GIVEN: &str = "2d6: sum >= 10 given at least one 6";

/// How many stretches of cells in the rows of the pane have this colour behind a digit.
fn cells_on(explorer: &mut Explorer, colour: Color) -> usize {
    let buffer = explorer.buffer();
    let stretches = buffer.content.chunk_by(|one, next| one.bg == next.bg);
    let has_digit = |text: &str| text.contains(|it: char| it.is_ascii_digit());
    stretches
        .filter(|cells| cells[0].bg == colour && cells.iter().any(|it| has_digit(it.symbol())))
        .count()
}

#[test]
fn the_grid_lights_the_event_within_what_the_condition_leaves() {
    let mut explorer = Explorer::on(GIVEN);
    explorer.shows("[Events]").shows("P(A given B) = 5/11");
    assert_eq!(cells_on(&mut explorer, Color::Yellow), 5);
    assert_eq!(cells_on(&mut explorer, Color::LightBlue), 6);
}

#[test]
fn every_layout_has_the_same_four_counts() {
    let mut explorer = Explorer::on(GIVEN);
    explorer.size.height = 18;
    explorer
        .press("v")
        .shows_beside_dice("B 5 6 11 not B 1 24 25 all 6 30 36");

    explorer.size.height = 24;
    explorer
        .press("v")
        .shows("neither 24")
        .shows("6 + 11 − 5 = 12");
    explorer
        .press("v")
        .shows("11/36 × 5/11 = 5/36")
        .shows("25/36 × 24/25 = 2/3");
    explorer
        .press("v")
        .shows("1/6 × 5/6 = 5/36")
        .shows("5/6 × 1/5 = 1/6");
}

#[test]
fn vs_tells_independent_from_exclusive() {
    Explorer::on("2d6: sum = 7 vs first = 4")
        .shows("P(A)·P(B) = 1/6 × 1/6 = 1/36 equals P(A and B) = 1/36")
        .shows_beside_dice("A and B are independent. They do not exclude each other.");
    Explorer::on("d6: even vs odd")
        .shows_beside_dice("A and B are not independent. They exclude each other.");
}

#[test]
fn chances_that_only_round_alike_are_not_said_to_be_plainly_different() {
    Explorer::on("100d6: sum > 350 vs at least one 6")
        .shows("is only near")
        .shows_beside_dice("not independent.")
        .shows_beside_dice("only past the digits shown.");
}

#[test]
fn the_balance_of_many_dice_has_room_for_its_mean() {
    Explorer::on("1000d6").press("vvv").shows("mean = 3500");
}

#[test]
fn the_arrows_keep_the_question_and_find_the_birthday_problems_23() {
    let mut explorer = Explorer::on("2d365: 2 of a kind");
    explorer
        .press(&"→".repeat(20))
        .shows("22d365")
        .shows("47.57%");
    explorer.press("→").shows("× 343/365 ≈ 50.73%");
    explorer.press("57⏎").shows("99.01%");
}

#[test]
fn dice_that_the_question_does_not_fit_are_refused_until_it_is_dropped() {
    let mut explorer = Explorer::on("2d6: doubles");
    explorer
        .press("→")
        .shows("\"doubles\" needs two dice")
        .shows("Esc drops the question");
    explorer.press("⎋→").shows("3d6");

    let mut explorer = Explorer::on("2d6: doubles given sum = 2");
    explorer
        .press("/even given sum > 12⏎")
        .shows("cannot happen")
        .shows("dice: even given");

    let mut explorer = Explorer::on("2d6: first = 1 given sum = 2");
    explorer
        .press("→")
        .shows("cannot happen with 3d6")
        .shows("= 1/1");
}

#[test]
fn the_prompt_has_examples_and_then_the_reading() {
    let mut explorer = Explorer::on("d6+d8");
    explorer.press("/").shows("at least one 6");
    explorer
        .press("first = 4")
        .shows("the first die (the d6) is 4")
        .lacks("at least one 6");
    explorer.press("⏎").shows("[Events]").shows("P(A) = 8/48");
    explorer.press("e").shows("dice: 1d6+1d8: first = 4");
    explorer.press("⌧dubbles⏎").shows("did you mean doubles?");
}

#[test]
fn at_least_one_shows_its_complement() {
    Explorer::on("4d6: at least one 6").shows("P(A) = 1 − (5/6)⁴ = 671/1296");
    Explorer::on("2d6+d8: at least one above 4").shows("1 − (2/3)² × 1/2 = 224/288");
}

#[test]
fn the_chart_shades_the_rolls_in_the_event() {
    let mut explorer = Explorer::on(GIVEN);
    explorer
        .press("⇥")
        .shows("ruled out unless at least one die shows 6");
    assert_eq!(cells_on(&mut explorer, Color::Yellow), 5);
    assert_eq!(cells_on(&mut explorer, Color::LightBlue), 6);
}

#[test]
fn rolls_that_miss_the_condition_are_set_aside() {
    let mut explorer = Explorer::on("d{1,2}: sum = 1 given sum = 1");
    let text = explorer.press("RR").shows("share of yes: 100%").text();

    let count_of = |lane: &str| -> u32 {
        let line = text.lines().find_map(|line| line.trim().strip_prefix(lane));
        line.unwrap()
            .split_whitespace()
            .next()
            .unwrap()
            .parse()
            .unwrap()
    };
    assert_eq!(count_of("no"), 0);
    assert_eq!(count_of("yes") + count_of("set aside"), 100);
    assert!((30..70).contains(&count_of("yes")));
}

#[test]
fn every_roll_so_far_may_have_been_set_aside() {
    Explorer::on("9d6: even given all 6s")
        .press("r")
        .shows("No roll has met the condition");
    Explorer::on("9d6: max given all 6s")
        .press("R")
        .shows("10 more set aside")
        .press("vv");
}

#[test]
fn a_guess_and_the_details_are_about_the_event() {
    let mut explorer = Explorer::on(GIVEN);
    explorer
        .press("g")
        .shows("guess for A given B")
        .lacks("5/11");
    explorer.press("5/11⏎").shows("Exactly right!");
    explorer
        .press("⏎i")
        .shows("out of 11")
        .shows("B given A 5/6");
}

#[test]
fn a_value_goes_by_its_own_name() {
    for dice in ["4d6: number of 6s", "4d6cs=6"] {
        let mut explorer = Explorer::on(dice);
        explorer.shows("P(number of 6s = 0) = 625/1296");
        for keys in ["", "m", "R", "v", "v", "⇥", "⇥g", "g", "g"] {
            let text = explorer.press(keys).text().replace("dicesum", "");
            assert!(!text.contains("sum"), "{text}");
        }
    }
    Explorer::on("2d6: difference")
        .press("⇥")
        .shows_beside_dice("10 of the 36 cells");
}

#[test]
fn a_game_shows_how_its_mean_adds_up() {
    Explorer::on("d6: win 10 if 6, 5 if 4 or 5, else -6")
        .shows("-6 3/6 -18/6")
        .shows("5 2/6 10/6")
        .shows("on average the player wins 1/3");
    Explorer::on("d6: win 5 if 6, else -1").shows("The game is fair");
}

#[test]
fn saving_adds_the_two_way_table_and_the_picture() {
    let folder = tempfile::tempdir().unwrap();
    let name = format!("{}/given", folder.path().display());
    Explorer::on(GIVEN)
        .press("vvvs⌧")
        .paste(&name)
        .press("⏎")
        .shows("Saved");

    let saved = |ending: &str| fs::read_to_string(format!("{name}{ending}")).unwrap();
    let table = "count,A,not A,all\nB,5,6,11\nnot B,1,24,25\nall,6,30,36\n";
    assert_eq!(saved("-events.csv"), table);
    assert!(saved("-events.svg").contains("11/36 × 5/11 = 5/36"));
    assert!(saved(".svg").contains("the sum is at least 10"));
}
