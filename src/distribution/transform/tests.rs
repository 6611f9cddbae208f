//! The transform beside exact tables, and beside published values where there is no table.

use num_bigint::BigUint;
use proptest::prelude::*;

use super::Transform;
use crate::dice::{Dice, SumRange};
use crate::distribution::landmarks::{Landmark, Landmarks};
use crate::distribution::{Distribution, Estimate, Normal, Source, admit_figures};
use crate::number::{Chance, Probability};
use crate::progress::Progress;
use crate::testing::seeded;

fn dice(notation: &str) -> Dice {
    Dice::read(notation, &admit_figures).unwrap()
}

fn transform(notation: &str) -> Transform {
    Transform::of(dice(notation).formula(), 1).unwrap()
}

fn digits(transform: &Transform, event: SumRange) -> String {
    transform.chance(event).machine(None).unwrap()
}

#[track_caller]
fn assert_agrees(estimate: &Chance, truth: &Probability) {
    match estimate {
        Chance::Exact(exact) => assert_eq!(exact.reduced(), truth.reduced()),
        Chance::Bounded(bounds) => {
            assert!(*truth.count() != BigUint::ZERO && truth.count() != truth.total());
            assert!(bounds.holds(truth.count(), truth.total()), "{bounds:?}");
        }
    }
}

/// Sums at both ends, around the mean, and at even distances between.
fn sums_to_try(exact: &Distribution) -> Vec<i64> {
    let (lowest, highest) = (exact.table.lowest(), exact.table.highest());
    let mean = exact.moments.mean.to_f64() as i64;

    let mut sums: Vec<i64> = (0..=12)
        .map(|it| lowest + (highest - lowest) * it / 12)
        .collect();
    for distance in [-1, 1, 2, 3, 7] {
        sums.extend([lowest + distance, highest - distance, mean + distance - 1]);
    }
    sums
}

fn assert_matches_its_table(notation: &str, transform: &Transform) {
    let exact = Distribution::of(&dice(notation)).unwrap();
    assert!(transform.sums().eq(exact.table.sums()), "{notation}");

    let sums = sums_to_try(&exact);
    for (&sum, &other) in sums.iter().zip(sums.iter().rev()) {
        let between = SumRange::between(sum.min(other), sum.max(other));
        let ranges = [SumRange::at_most(sum), SumRange::at_least(sum), between];
        for event in [SumRange::exactly(sum), between.complement()]
            .into_iter()
            .chain(ranges)
        {
            assert_agrees(&transform.chance(event), &exact.chance(event));
        }
    }

    let normal = Normal::fitted(&exact.table, &exact.moments);
    let truth = Landmarks::of(&exact.table, normal);
    let found = transform.landmarks(normal, &Progress::default()).unwrap();
    assert_within(&found.modes, &truth.modes, Vec::clone);
    assert_within(&found.median, &truth.median, |sum| vec![*sum]);
    assert_within(&found.middle, &truth.middle, |it| {
        vec![*it.start(), *it.end()]
    });
    assert_eq!(found.normal_error, truth.normal_error, "{notation}");
}

#[track_caller]
fn assert_within<T>(found: &Landmark<T>, truth: &Landmark<T>, sums_of: impl Fn(&T) -> Vec<i64>) {
    let Landmark::Exactly(truth) = truth else {
        panic!("a table knows its landmarks");
    };
    match found {
        Landmark::Exactly(found) => assert_eq!(sums_of(found), sums_of(truth)),
        Landmark::Within(range) => assert!(sums_of(truth).iter().all(|sum| range.contains(sum))),
    }
}

fn any_pool() -> impl Strategy<Value = String> {
    let weighted = prop::collection::btree_map(-6..12i64, 1..2000u32, 2..5).prop_map(|faces| {
        let faces = faces
            .iter()
            .map(|(face, weight)| format!("{face}:{weight}"));
        format!("d{{{}}}", faces.collect::<Vec<_>>().join(","))
    });
    let plain = (
        3..24u32,
        prop::sample::select(&["", "", "ro1", "rr2", "cs>=3"]),
    );
    let plain = plain.prop_map(|(faces, rule)| format!("d{faces}{rule}"));

    let multiplier = prop::sample::select(&["", "", "", "2*", "3*"]);
    (multiplier, 1..200u32, prop_oneof![plain, weighted])
        .prop_map(|(multiplier, count, die)| format!("{multiplier}{count}{die}"))
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_bounds_hold_the_exact_figures_of_any_dice(
        pools in prop::collection::vec(any_pool(), 1..3),
        sign in prop::sample::select(&["+", "-"]),
    ) {
        let notation = format!("{}+7", pools.join(sign));
        let transform = Transform::of(dice(&notation).formula(), 1);
        prop_assume!(transform.is_some());
        assert_matches_its_table(&notation, &transform.unwrap());
    }
}

#[test]
fn the_bounds_hold_for_wide_gapped_and_lopsided_dice() {
    for notation in [
        "1001d6",
        "20d1000",
        "300d{0,3,5}",
        "2*150d6+3*150d6",
        "400d6+d500",
        "700d{1,5,10}",
        "100d{0:1000000000000,1:1,2:1000000000000}",
    ] {
        assert_matches_its_table(notation, &transform(notation));
    }
}

/// The values are from the running-total recurrence, in decimals of 45 digits.
#[test]
fn a_million_dice_have_nine_true_digits_at_the_centre_and_far_out() {
    let million = transform("1000000d6");
    for (event, truth) in [
        (SumRange::exactly(3_500_000), "2.33596643285846e-4"),
        (SumRange::at_most(3_500_000), "5.00116798321643e-1"),
        (SumRange::exactly(3_495_000), "3.21517063401251e-6"),
        (SumRange::at_most(3_495_000), "1.70899889950335e-3"),
        (SumRange::exactly(3_000_000), "5.56684330697634e-18789"),
        (SumRange::at_most(3_000_000), "3.47421606565835e-18788"),
        (SumRange::at_least(4_000_000), "3.47421606565835e-18788"),
    ] {
        let (mantissa, exponent) = truth.split_once("e-").unwrap();
        let count = mantissa.replace('.', "").parse().unwrap();
        let total = BigUint::from(10u32).pow(exponent.parse::<u32>().unwrap() + 14);

        let chance = million.chance(event);
        assert_agrees(&chance, &Probability::new(count, total));
        assert!(chance.bounds().relative_width() < 1e-9, "{truth}");
    }
}

#[test]
fn the_first_counts_of_ten_million_dice_are_known_in_full() {
    let transform = transform("10000000d6");
    let ways = |sum| transform.ways(SumRange::exactly(sum)).abbreviated(12);
    assert_eq!(ways(10_000_000), "1");
    assert_eq!(ways(59_999_999), "10000000");
    // Two more pips among n dice: (n + 1) · n / 2.
    assert_eq!(ways(10_000_002), "5.00e13");
}

#[test]
fn a_sum_in_a_gap_has_no_chance_at_all() {
    let transform = transform("1000000d{0,3,5}");
    for impossible in [1, 2, 4, 7, 4_999_999, 4_999_997, 5_000_001] {
        assert_eq!(digits(&transform, SumRange::exactly(impossible)), "0");
    }
    assert_eq!(
        transform.ways(SumRange::exactly(3)).abbreviated(9),
        "1000000"
    );
}

#[test]
fn a_rare_sum_near_an_end_keeps_its_digits() {
    // 27 more than the least is three 10s among the 1s, and nothing else: C(1000000, 3).
    let ways = transform("1000000d{1,5,10}").ways(SumRange::exactly(1_000_027));
    assert_eq!(ways.abbreviated(6), "1.67e17");
}

#[test]
fn half_of_a_symmetric_table_is_exactly_a_half() {
    assert_eq!(
        digits(&transform("999999d6"), SumRange::at_most(3_499_996)),
        "0.5"
    );
}

#[test]
fn dice_that_are_sparse_lopsided_or_kept_are_left_to_the_table() {
    for sparse in ["600d{1,2,1000000}", "3d1000000", "100d20kh50"] {
        assert!(
            Transform::of(dice(sparse).formula(), 1).is_none(),
            "{sparse}"
        );
    }

    let is_sharp = |notation| transform(notation).is_sharp(&Progress::default()).unwrap();
    assert!(is_sharp("1000000d{1:10,2:4,3:2,4:2,5:1,6:1}"));
    assert!(is_sharp("1000000d{1,5,10}"));
    assert!(!is_sharp(
        "1000000d{0:1000000000000000000,1:1,2:1000000000000000000}"
    ));
}
