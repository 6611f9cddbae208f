//! Answers that come late, out of order, or not at all.

use proptest::prelude::*;
use proptest::sample::Index;

use super::explorer::Explorer;
use crate::error::Error;
use crate::testing::seeded;

#[test]
fn the_old_table_stays_up_under_its_own_dice() {
    let mut explorer = Explorer::on("2d6");
    explorer.press_without_waiting(&"→".repeat(1000));

    assert_eq!(explorer.jobs.len(), 1);
    explorer
        .shows("computing 1002d6")
        .shows("2d6 two six-sided dice");
}

#[test]
fn while_a_key_is_held_each_running_table_is_shown_and_the_waiting_ones_are_skipped() {
    let mut explorer = Explorer::on("100d6");
    explorer
        .press_without_waiting("→→→")
        .answer(0)
        .shows("101d6 101 six-sided");
    explorer
        .press_without_waiting("→→")
        .answer(0)
        .shows("103d6 103 six-sided");
    explorer
        .answer(0)
        .shows("105d6 105 six-sided")
        .lacks("computing");
}

#[test]
fn a_held_key_shows_whole_pictures_in_a_pane_with_its_own_query() {
    let mut explorer = Explorer::on("3d6");
    explorer.press("⇥⇥").press_without_waiting("→→");

    // First the table of four dice comes, and then their steps.
    explorer
        .answer(0)
        .shows("three six-sided")
        .shows("rolls make 10");
    explorer.press_without_waiting("→");
    explorer
        .answer(0)
        .shows("four six-sided")
        .shows("rolls make 14");
}

#[test]
fn a_table_that_is_far_from_done_is_cancelled() {
    let mut explorer = Explorer::on("2d6");
    explorer.press_without_waiting("1000d100dl1⏎→");

    assert_eq!(explorer.jobs[0].run().err(), Some(Error::cancelled()));
}

#[test]
fn a_table_that_was_cancelled_and_is_wanted_again_starts_again() {
    let mut explorer = Explorer::on("2d6");
    explorer
        .press_without_waiting("100⏎⎋100⏎")
        .finish_work()
        .shows("mean 350");
}

#[test]
fn a_late_answer_that_nobody_needs_changes_nothing() {
    let mut explorer = Explorer::on("2d6");
    let before = explorer.text();
    explorer.press_without_waiting("→");
    let job = explorer.jobs.remove(0);
    let answer = job.run();

    explorer.press_without_waiting("←");
    explorer.app.receive(&job.query, answer);
    assert_eq!(explorer.finish_work().text(), before);
}

#[test]
fn a_key_pressed_while_computing_counts_from_the_new_table() {
    let mut explorer = Explorer::on("2d6");
    explorer
        .press_without_waiting("100⏎↓")
        .finish_work()
        .shows("P(sum = 351)");
}

#[test]
fn moves_that_wait_for_a_table_keep_their_order() {
    for (keys, sum) in [("→↑/sum=5⏎", 5), ("→⇲↑", 17), ("→↑⇲", 18), ("→⇱↓↓", 5)]
    {
        let mut explorer = Explorer::on("2d6");
        explorer.press_without_waiting(keys).finish_work();
        explorer.shows(&format!("P(sum = {sum})"));
    }
}

#[test]
fn escape_returns_at_once_even_if_the_new_table_has_come() {
    let mut explorer = Explorer::on("3d6");
    explorer.press("⇥").press_without_waiting("→").answer(0);

    explorer
        .press_without_waiting("⎋")
        .shows("three six-sided")
        .lacks("computing");
}

#[test]
fn a_late_read_leaves_a_newer_draft_alone() {
    let mut explorer = Explorer::on("d2");
    explorer
        .press("t12 8")
        .press_without_waiting("⏎t⌧9 9⎋")
        .finish_work();
    explorer
        .shows("Real rolls: 20")
        .press("t")
        .shows("tally: 9 9");
}

#[test]
fn a_late_error_does_not_hide_behind_a_panel() {
    let mut explorer = Explorer::on("d2");
    explorer
        .press("t12 x")
        .press_without_waiting("⏎?")
        .finish_work();
    explorer.shows("tally: 12 x");
}

#[test]
fn a_table_that_fails_leaves_the_old_dice_and_a_message() {
    let mut explorer = Explorer::on("2d6");
    explorer.press_without_waiting("→");
    let job = explorer.jobs.remove(0);

    explorer.app.receive(
        &job.query,
        Err(Error::refused("no memory", "use fewer dice")),
    );
    explorer.finish_work().shows("no memory; use fewer dice");
    explorer.press("e").shows("dice: 2d6");
}

#[test]
fn escape_stops_the_rolls_where_they_are() {
    let mut explorer = Explorer::on("2d6");
    explorer
        .press("RR")
        .press_without_waiting("R")
        .answer(0)
        .answer(0);
    explorer.shows("300 simulated").shows("rolling 30%");
    explorer.press("⎋").shows("300 simulated").lacks("rolling");
}

#[test]
fn a_read_that_was_cancelled_is_not_taken_in() {
    let mut explorer = Explorer::on("d2");
    explorer
        .press("t12 8")
        .press_without_waiting("⏎⎋")
        .finish_work();
    explorer
        .shows("No rolls yet")
        .press("t")
        .shows("tally: 12 8");
}

#[test]
fn a_late_error_waits_for_the_prompt_that_is_in_use() {
    let mut explorer = Explorer::on("d2");
    explorer
        .press("t12 x")
        .press_without_waiting("⏎/d")
        .finish_work();
    explorer.shows("dice: d").press("2⏎").shows("tally: 12 x");
}

proptest! {
    #![proptest_config(seeded(150))]

    /// Keys that count from what is on screen are left out, since for them the order does matter.
    #[test]
    fn the_order_of_the_answers_never_changes_the_last_screen(
        keys in "[←→→+⇥⇥⇤mxnfprRi-]{1,16}",
        deliveries in prop::collection::vec(prop::option::of(any::<Index>()), 16),
    ) {
        let mut hurried = Explorer::on("3d4 = 6");
        for (key, delivery) in keys.chars().zip(deliveries) {
            hurried.press_without_waiting(&key.to_string());
            if let Some(index) = delivery.filter(|_| !hurried.jobs.is_empty()) {
                hurried.answer(index.index(hurried.jobs.len()));
            }
            hurried.text();
        }
        while let Some(newest) = hurried.jobs.len().checked_sub(1) {
            hurried.answer(newest);
        }

        let mut patient = Explorer::on("3d4 = 6");
        // A taller window has no table to scroll, whose place would depend on the frames before.
        for explorer in [&mut hurried, patient.press(&keys)] {
            explorer.size.height = 200;
        }
        prop_assert_eq!(hurried.text(), patient.text());
    }
}
