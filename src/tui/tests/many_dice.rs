//! Dice whose figures come from the transform.

use super::explorer::Explorer;

#[test]
fn a_key_multiplies_the_dice_by_ten_up_to_the_limit() {
    let mut explorer = Explorer::on("d6");
    explorer.press("<").shows("at least one die");
    explorer.press(">>>>>>").shows("mean 3500000 ");
    explorer.press(">>").shows("limit of 10,000,000 dice");
    explorer.press("←<<<<<").shows("99 six-sided dice");
}

#[test]
fn a_selection_keeps_its_average_among_ten_times_the_dice() {
    let mut explorer = Explorer::on("6 <= 2d6 <= 8");
    explorer.press(">").shows("P(60 ≤ sum ≤ 80)");
    explorer.press("⎋↓>").shows("P(sum = 710)");
}

#[test]
fn the_rows_of_a_million_dice_go_out_to_both_ends() {
    // The centre is 2.336e-4, and 6^1000000 is 1.78e778151.
    let mut explorer = Explorer::on("1000000d6");
    explorer.shows("P(sum = 3500000) ≈ 0.0234%");
    explorer
        .press("⇱")
        .shows("▶1000000            1  5.62e-778150%");
    explorer
        .press("⇲↑")
        .shows("▶5999999      1000000  5.62e-778144%");
}

#[test]
fn details_have_every_digit_where_the_limits_allow() {
    // One more pip can be on any of the dice.
    let mut explorer = Explorer::on("4000d6");
    explorer
        .press("⇱↓i")
        .shows("count        4000 ")
        .lacks("not known");

    let mut explorer = Explorer::on("1000000d6");
    explorer
        .press("i")
        .shows("≈ 0.00023359664")
        .shows("not known");
}

#[test]
fn a_million_dice_can_be_compared() {
    // By the normal curve, ties take 1 / √(2π · 35/6 · 1000000) = 0.0165%, and wins half the rest.
    Explorer::on("1000000d6 > 1000000d6")
        .shows("49.99%")
        .shows("0.0165%");
}

#[test]
fn a_view_that_needs_exact_counts_says_when_they_pass_the_limit() {
    let mut explorer = Explorer::on("1000000d6");
    explorer.press("⇤").shows("36408d6");
    explorer.press("4000⏎").lacks("36408d6").shows("not A");
}
