//! Endless dice, series and picks. Their figures are worked out by hand from the faces.

use super::explorer::Explorer;

#[test]
fn an_endless_chart_and_its_table_end_in_all_the_rest() {
    // Two sixes and then a 3 or more is 4 in 216.
    let mut explorer = Explorer::on("d6!");
    explorer
        .shows("15+")
        .shows("the last bar is 15 or more: 1.85%");
    explorer.press("⇲").shows("71 or more").shows("P(sum ≥ 71)");
}

#[test]
fn a_question_beyond_an_endless_table_is_answered_exactly() {
    // It is 1 in 6 to the power of 101.
    Explorer::on("d6! = 601").shows("P(sum = 601) ≈ 2.55e-77%");
}

#[test]
fn the_rest_is_never_shown_as_one_sum_beside_other_dice() {
    let mut explorer = Explorer::on("d6!");
    explorer.press("pd100⏎⇲").shows("P(sum = 100) < 1e-7%");
}

#[test]
fn the_arrows_change_the_number_of_rolls_in_a_series() {
    let mut explorer = Explorer::on("2d6: sum = 12 at least once in 24 rolls");
    explorer.shows("1 − (35/36)²⁴ ≈ 49.14%");
    explorer.press("→").shows("1 − (35/36)²⁵ ≈ 50.55%");

    Explorer::on("d6: 6 in 1 roll")
        .press("←")
        .shows("at least one roll");
}

#[test]
fn a_wait_has_its_formula_under_the_chart() {
    let mut explorer = Explorer::on("d6: rolls until 6");
    explorer
        .press("↓↓")
        .shows("P(wait = 3) = (5/6)² × 1/6 = 25/216");
}

#[test]
fn a_view_that_does_not_apply_names_one_that_does() {
    for view in ["⇥", "⇥⇥", "⇥⇥⇥"] {
        Explorer::on("2d6!").press(view).shows("the Chart view");
        Explorer::on("d6: rolls until 6")
            .press(view)
            .shows("the Events view");
    }
}

#[test]
fn the_table_of_a_pick_goes_from_prior_to_posterior() {
    let mut explorer = Explorer::on("pick(d4,d6): picked d6 given sum = 3");
    explorer
        .shows("× 1/4")
        .shows("= 1/8")
        .shows("product ÷ 5/24");
    explorer.shows("3/5 = 60.00%").shows("2/5 = 40.00%");
}

#[test]
fn every_roll_of_the_game_is_of_the_same_secret_die() {
    // Only one of them can make any roll, so a second pick among ten rolls would rule out both.
    let mut explorer = Explorer::on("pick(d2,d{3,4})");
    explorer.size.height = 16;
    explorer
        .press("R")
        .shows("100%")
        .shows("ruled out")
        .lacks("It was");
    explorer.press("x").shows("It was the");
    explorer.press("c").shows("50.00%").lacks("It was");
}

#[test]
fn the_rolls_of_a_real_die_move_the_beliefs_too() {
    // Three low rolls are 1 in 8 for the d2, and 1 in 64 for the d4.
    let mut explorer = Explorer::on("pick(d2,d4)");
    explorer
        .press("t1:2 2:1⏎")
        .shows("After 3 rolls")
        .shows("8/9");
}

#[test]
fn beliefs_and_trees_are_hidden_with_the_answers() {
    for (question, answer) in [
        ("pick(d4,d6): picked d6 given sum = 3", "2/5"),
        ("d6: (rolls until 6) = 3", "25/216"),
    ] {
        Explorer::on(question)
            .shows(answer)
            .press("x")
            .lacks(answer)
            .lacks("1/6");
    }
}

#[test]
fn notation_with_another_meaning_elsewhere_gets_a_note() {
    Explorer::on("2d6")
        .press("d66⏎")
        .shows("for two digits, write d6*10+d6");
}
