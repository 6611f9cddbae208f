use std::collections::HashSet;

use num_bigint::BigUint;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::{Ways, WaysDice, WaysOrder, WaysPage};
use crate::dice::Dice;
use crate::progress::Progress;
use crate::testing::{seeded, small_dice};

fn first_page(notation: &str, sum: i64, order: WaysOrder, len: usize) -> WaysPage {
    let dice = WaysDice::as_thrown(&notation.parse().unwrap()).unwrap();
    let progress = Progress::default();
    WaysPage::of(Ways::new(&dice, sum, &progress), order, 0..len).unwrap()
}

fn spelled(notation: &str, sum: i64, order: WaysOrder) -> Vec<String> {
    let ways = first_page(notation, sum, order, 99).combinations;
    let dice: Dice = notation.parse().unwrap();
    ways.iter().map(|it| it.spelled_out(dice.names())).collect()
}

#[test]
fn dropped_dice_are_listed_with_the_kept_ones() {
    let ways = spelled("3d6kh2", 11, WaysOrder::Combinations);
    assert_eq!(ways, ["1 5 6", "2 5 6", "3 5 6", "4 5 6", "5 5 6"]);
}

#[test]
fn counted_dice_are_listed_by_the_faces_that_they_show() {
    // The six is on one of three dice, and each of the others has five faces left.
    assert_eq!(spelled("3d6cs=6", 1, WaysOrder::OrderedRolls).len(), 75);
}

#[test]
fn the_orders_of_a_combination_stand_together() {
    let ways = spelled("2d6", 5, WaysOrder::OrderedRolls);
    assert_eq!(ways, ["1 4", "4 1", "2 3", "3 2"]);
}

#[test]
fn faces_that_cannot_help_are_passed_over_at_once() {
    let dice = "2d1000000000000cs=1000000000000";
    let ways = spelled(dice, 1, WaysOrder::Combinations);
    assert_eq!(ways[98], "99 1000000000000");
}

#[test]
fn galileos_nine() {
    let page = first_page("3d6", 9, WaysOrder::Combinations, 99);

    let mut found = Vec::new();
    for way in &page.combinations {
        found.push(format!(
            "{}: {}",
            way.spelled_out(Dice::default().names()),
            way.arrangements
        ));
    }
    let expected = [
        "1 2 6: 6", "1 3 5: 6", "1 4 4: 3", "2 2 5: 3", "2 3 4: 6", "3 3 3: 1",
    ];
    assert_eq!(found, expected);
}

#[test]
fn a_thousand_dice_are_listed_lazily() {
    let page = first_page("1000d6", 3500, WaysOrder::Combinations, 2);

    let (ways, dice) = (&page.combinations, Dice::default());
    assert_eq!(ways[0].by_multiplicity(dice.names()), "1×500 6×500");
    assert_eq!(ways[1].by_multiplicity(dice.names()), "1×499 2×1 5×1 6×499");
    assert!(page.goes_on);
}

#[test]
fn coins_are_listed_by_their_sides() {
    let ways = spelled("3 coins", 2, WaysOrder::OrderedRolls);
    assert_eq!(ways, ["H H T", "H T H", "T H H"]);
}

#[test]
fn nothing_comes_out_of_a_bag_more_often_than_it_is_in_it() {
    let bag = "3 from {2 red, 1 green, 3 blue}";
    let page = first_page(bag, 1, WaysOrder::Combinations, 99);
    // The things are chosen in 2·1·3 and 2·3 ways, and each three have six orders.
    let counts = Vec::from_iter(
        page.combinations
            .iter()
            .map(|it| it.arrangements.to_string()),
    );
    assert_eq!(spelled(bag, 1, WaysOrder::Combinations), ["R G B", "R B B"]);
    assert_eq!(counts, ["36", "36"]);
    assert_eq!(
        spelled("2 from {1..6}", 6, WaysOrder::Combinations),
        ["1 5", "2 4"]
    );
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn arrangements_add_up_to_the_enumerated_count(
        dice in small_dice(true),
        which_sum: Index,
        // One past a possible sum is often impossible.
        offset in 0i64..2,
        order in select(&[WaysOrder::Combinations, WaysOrder::OrderedRolls][..]),
    ) {
        let possible_sums: Vec<i64> = dice.counts.keys().copied().collect();
        let sum = which_sum.get(&possible_sums) + offset;
        let ways = first_page(&dice.notation, sum, order, 1_000_000).combinations;

        let total: BigUint = ways.iter().map(|way| &way.arrangements).sum();
        let expected = dice.counts.get(&sum).cloned().unwrap_or_default();
        prop_assert_eq!(total, expected);

        let parsed: Dice = dice.notation.parse().unwrap();
        let mut seen = HashSet::new();
        for way in &ways {
            let mut faces: Vec<i64> = way.faces().collect();
            prop_assert!(seen.insert(faces.clone()));
            prop_assert_eq!(parsed.sum_of(&mut faces), sum);
        }

        let ascends = ways.is_sorted_by(|a, b| a.faces().lt(b.faces()));
        prop_assert!(ascends || order == WaysOrder::OrderedRolls);
    }
}
