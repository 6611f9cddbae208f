use num_bigint::BigUint;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::{Ways, WaysOrder, WaysPage};
use crate::explain::Addends;
use crate::progress::Progress;
use crate::testing::{seeded, small_dice};

fn first_page(notation: &str, sum: i64, order: WaysOrder, len: usize) -> WaysPage {
    let addends = Addends::of(&notation.parse().unwrap()).unwrap();
    let progress = Progress::default();
    let ways = Ways::new(&addends, sum, order, &progress);
    WaysPage::of(ways, sum, 0, len).unwrap()
}

#[test]
fn galileos_nine() {
    let page = first_page("3d6", 9, WaysOrder::Combinations, 99);

    let mut found = Vec::new();
    for way in &page.combinations {
        found.push(format!("{}: {}", way.spelled_out(), way.arrangements));
    }
    let expected = [
        "1 2 6: 6", "1 3 5: 6", "1 4 4: 3", "2 2 5: 3", "2 3 4: 6", "3 3 3: 1",
    ];
    assert_eq!(found, expected);
}

#[test]
fn a_thousand_dice_are_listed_lazily() {
    let page = first_page("1000d6", 3500, WaysOrder::Combinations, 2);

    let ways = &page.combinations;
    assert_eq!(ways[0].by_multiplicity(), "1×500 6×500");
    assert_eq!(ways[1].by_multiplicity(), "1×499 2×1 5×1 6×499");
    assert!(page.goes_on);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn arrangements_add_up_to_the_enumerated_count(
        dice in small_dice(false),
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

        let ascends = ways.is_sorted_by(|a, b| a.faces().lt(b.faces()));
        prop_assert!(ascends);
    }
}
