//! What the keys do.

use super::explorer::Explorer;
use crate::dice::SumRange;
use crate::experiment::Simulation;
use crate::progress::Progress;
use crate::scene::View;
use crate::tui::panes::pane_names;

#[test]
fn the_selection_follows_the_most_likely_sum_until_it_is_moved() {
    let mut explorer = Explorer::on("2d6");
    explorer.press("→").shows("P(sum = 10)");
    explorer.press("↑→").shows("P(sum = 9) = 56/1296");
    explorer.press("⎋").shows("P(sum = 14)");
    explorer.press("⇲←←").shows("P(sum = 12)");
}

#[test]
fn a_range_is_exact() {
    let mut explorer = Explorer::on("2d6");
    explorer.press("↑ ↓↓").shows("P(6 ≤ sum ≤ 8) = 16/36");
    explorer.press("i").shows("reduced 4/9");
    explorer.press("⎋ ").shows("P(sum = 8)");
}

#[test]
fn a_question_selects_its_sums() {
    let mut explorer = Explorer::on("2d6 = 13");
    explorer.shows("P(sum = 13) = 0/36");
    explorer.press("3d6>=15⏎").shows("P(sum ≥ 15) = 20/216");
}

#[test]
fn slash_opens_an_empty_prompt_where_sum_is_the_dice_on_screen() {
    let mut explorer = Explorer::on("d6+d4");
    explorer.shows("/ ask");
    explorer.press("/").shows("dice: dice like 3d6");
    explorer.press("sum=7⏎").shows("P(sum = 7) = 4/24");
    explorer
        .press("/3 <= Sum <= 4⏎")
        .shows("P(3 ≤ sum ≤ 4) = 5/24");
    explorer.press("/sum > d12⏎").shows("1d6+1d4 against 1d12");
}

#[test]
fn a_click_selects_a_sum_a_view_or_a_lesson() {
    let mut explorer = Explorer::on("2d6");
    explorer.click_on("11      2").shows("P(sum = 11)");
    explorer.click_on("Steps").shows("[Steps]");
    explorer.press("o").click_on("Galileo").shows("▶ 2");
}

#[test]
fn a_change_that_makes_no_sense_says_why() {
    let mut explorer = Explorer::on("3d6kh3");
    explorer.press("←").shows("so 3 cannot be kept");
    explorer.press("d{1,3}⏎+").shows("not simply numbered");
    explorer.press("5⏎").shows("5d{1,3}");
    explorer.press("90000000⏎").shows("would fit");
}

#[test]
fn frozen_axes_say_what_has_left_them() {
    // Of three dice, 56 rolls in 216 pass 12.
    Explorer::on("2d6")
        .press("f→")
        .shows("25.93% has left the frame");
}

#[test]
fn the_same_distribution_is_called_so() {
    let sicherman = "d{1,2,2,3,3,4}+d{1,3,4,5,6,8}";
    let mut explorer = Explorer::on("2d6");
    explorer.press("p").press(sicherman).press("⏎");
    explorer.shows("the same distribution");
}

#[test]
fn a_pane_that_does_not_apply_says_why() {
    Explorer::on("4d6kh3")
        .press("⇥⇥")
        .shows("Whether a die is kept depends on the others");
}

#[test]
fn the_grid_stands_aside_unless_there_are_two_dice() {
    let mut explorer = Explorer::on("2d6");
    explorer.press("⇥").shows("first die down");
    explorer
        .press("→")
        .shows("6 combinations")
        .shows("v every roll");
    explorer.press("←").shows("first die down");
}

#[test]
fn a_list_scrolls_to_its_end_and_back_with_a_new_sum() {
    // Five dice make 17 in 780 ways.
    let mut explorer = Explorer::on("5d6");
    explorer.press("⇥v").press(&"⇟".repeat(70));
    explorer
        .shows("(4, 4, 3, 3, 3)")
        .shows("to 780; the list ends");
    explorer.press("↓").shows("rows 1 to");
}

#[test]
fn playback_fills_cell_by_cell_and_can_be_stepped() {
    let mut explorer = Explorer::on("3d6");
    explorer
        .press("⇥⇥v ")
        .shows("f(1, 1) =")
        .shows("Space pause");
    explorer.app.tick();
    explorer.shows("f(1, 2) =");

    explorer.press("↓↓↓↓↓↓").shows("0 + 0 + 0 + 0 + 1 + 1 = 2");
    explorer.shows("count as 0");
    assert_eq!(explorer.app.pace(), None);
    explorer.press("⎋").shows("= 27");
}

#[test]
fn the_view_rolls_as_the_command_does() {
    let mut simulation = Simulation::new(&"2d6".parse().unwrap(), 1);
    simulation
        .roll_to(1000, 1000, &Progress::default())
        .unwrap();

    let mut explorer = Explorer::on("2d6");
    explorer
        .press("rRRR")
        .shows("1,000 simulated rolls")
        .shows("seed 1");
    explorer.size.width = 120;
    for sum in 2..=12 {
        let count = simulation.tally.count(SumRange::exactly(sum));
        let expected = 1000.0 * (6 - (sum - 7).abs()) as f64 / 36.0;
        explorer.shows(&format!(
            "{sum} {count} {expected:.1} {:.2}%",
            count as f64 / 10.0
        ));
    }
}

#[test]
fn simulated_rolls_wait_for_their_dice_to_return() {
    let mut explorer = Explorer::on("2d6");
    let before = explorer.press("RR").text();

    explorer.press("→").shows("No rolls yet");
    explorer.press("rcr→←←");
    assert_eq!(explorer.text(), before);
}

#[test]
fn a_lesson_goes_back_a_step_at_a_time_and_restores_its_dice() {
    let mut explorer = Explorer::on("d20");
    explorer
        .press("o1⏎⏎⏎")
        .shows("step 2 of")
        .shows("Enter reveal");
    explorer.press("⌫").shows("step 1 of").shows("Enter next");
    explorer.press("→").shows(", about");
    explorer.press("⌫").lacks(", about").shows("Enter next");
    explorer.press("⌫").shows("Enter reveal");
    explorer.press("⎋").shows("You have left the lesson");
}

#[test]
fn the_help_has_the_keys_that_the_pane_adds_in_place_of_those_that_it_takes() {
    let mut explorer = Explorer::on("3d6");
    explorer.press("?").shows("Space start or clear a range");
    explorer
        .press("⇥⇥?")
        .shows("Space in Steps")
        .lacks("clear a range");
}

#[test]
fn the_help_of_every_view_begins_with_its_keys() {
    for (tabs, view) in View::ALL.into_iter().enumerate() {
        let text = Explorer::on("3d6")
            .press(&"⇥".repeat(tabs))
            .press("?")
            .text();
        let first_line = text.lines().nth(2).unwrap();
        assert!(
            first_line.contains(&format!("In the {} view", view.title())),
            "{text}"
        );
    }
}

#[test]
fn no_two_panes_share_a_name() {
    let panes = pane_names();
    for (index, pane) in panes.iter().enumerate() {
        assert!(
            panes[..index]
                .iter()
                .all(|earlier| earlier.name != pane.name)
        );
    }
}
