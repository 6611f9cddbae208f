use std::collections::BTreeMap;

use num_bigint::BigInt;
use proptest::prelude::*;

use super::*;
use crate::dice::{Comparison, Entry};
use crate::number::Fraction;
use crate::testing::{seeded, small_dice};

fn dice(notation: &str) -> Dice {
    notation.parse().unwrap()
}

fn summary(notation: &str) -> Summary {
    Summary::compute(&dice(notation), &Progress::default()).unwrap()
}

/// One die at a time, in plain num-bigint.
fn by_window(dice: &Dice) -> Vec<(i64, BigUint)> {
    let mut counts = Counts::certain(dice.constant());
    for term in Term::all(dice) {
        for _ in 0..term.count {
            counts = counts
                .with_die(&term.die.times(term.multiplier), &Progress::default())
                .unwrap();
        }
    }
    counts.0
}

fn by_recurrence(dice: &Dice) -> Vec<(i64, BigUint)> {
    let terms = Term::all(dice);
    let route = Route::Recurrence(recurrence::Recurrence::new(&terms));
    Distribution::by_route(&route, &terms, dice.constant(), &Progress::default())
        .unwrap()
        .counts()
        .collect()
}

#[test]
fn window_and_recurrence_agree_on_both_sides_of_each_machine_limit() {
    for count in [
        0, 1, 2, 11, 12, 13, 20, 21, 24, 25, 49, 50, 396, 397, 415, 416, 417,
    ] {
        let dice = dice(&format!("{count}d6"));
        let counts = by_recurrence(&dice);
        assert_eq!(counts, by_window(&dice), "{dice}");
        assert_eq!(
            counts.iter().map(|(_, count)| count).sum::<BigUint>(),
            BigUint::from(6u32).pow(count)
        );
    }
}

#[test]
fn window_and_recurrence_agree_on_long_rows_of_every_kind() {
    let long_weights = "9d{1:100000000000000000001,2:3,4:99999999999999999999}";
    for notation in [
        "130d2",
        "40d5",
        "20d{1:1,2:2,3:3,4:5,5:7,6:2,7:1,8:3,9:4}",
        "70d3",
        "9d1",
        "30d100",
        "40d6+40d8-20d4",
        "60d{1:10,2:4,3:2,4:2,5:1,6:1}",
        "30d20ro<3-3*9d7",
        "40d{0,5,7,12}",
        long_weights,
    ] {
        assert_eq!(
            by_recurrence(&dice(notation)),
            by_window(&dice(notation)),
            "{notation}"
        );
    }
}

#[test]
fn a_table_large_enough_for_huge_pages_has_the_right_moments() {
    let (found, dice) = (summary("3000d6").distribution, 3000u32);
    let squares: BigUint = found
        .counts()
        .map(|(sum, count)| count * (sum - 10_500).unsigned_abs().pow(2))
        .sum();
    assert_eq!(
        squares * 12u32,
        BigUint::from(6u32).pow(dice) * 35u32 * dice
    );
}

#[test]
fn published_counts() {
    // Project Euler 240: twenty twelve-sided dice whose top ten make 70.
    assert_eq!(
        summary("20d12kh10").distribution.count(70),
        7_448_717_393_364_181_966u64.into()
    );
    assert_eq!(
        summary("4d6kh3").distribution.moments.mean.to_string(),
        "15869/1296"
    );
}

#[test]
fn statistics_of_classroom_dice() {
    let hundred = summary("100d6");
    assert_eq!((hundred.median, hundred.middle.clone()), (350, 317..=383));
    assert_eq!(
        format!("{:.5}", hundred.largest_normal_error.unwrap()),
        "0.00026"
    );
    assert_eq!(
        format!("{:.4}", summary("2d6").largest_normal_error.unwrap()),
        "0.0164"
    );
    assert_eq!(summary("3d6").modes, [10, 11]);
    assert!(summary("3d1").normal.is_none());
}

#[test]
fn the_continuity_correction_follows_the_spacing() {
    let estimate = |notation, sum| {
        summary(notation)
            .normal
            .unwrap()
            .estimate(Event::exactly(sum))
    };
    assert!(
        (estimate("2d6", 7) - estimate("10*2d6+900000000000003", 900_000_000_000_073)).abs()
            < 1e-12
    );
    assert_eq!(estimate("10*2d6", 71), 0.0);
}

#[test]
fn far_apart_faces_cost_like_their_sums() {
    assert_eq!(summary("d{1,1000000000}").distribution.cells, 1);
    assert_eq!(summary("20d{1,2,1000000000}").table().len(), 231);
}

#[test]
fn cancelled_work_stops() {
    let progress = Progress::default();
    progress.cancel();
    for notation in ["30000d6", "100d20kh50", "99d{1,2,1000000000}"] {
        assert_eq!(
            Distribution::compute(&dice(notation), &progress).unwrap_err(),
            Error::cancelled()
        );
    }
}

#[test]
fn what_would_fit_does_fit() {
    for notation in [
        "1000000000d6",
        "10000d10000",
        "d99999999999999999999",
        "100000d100kh50000",
        "99999d6+99d8",
        "d10000000000000000cs<=5",
    ] {
        let error = notation.parse::<Dice>().unwrap_err();
        let fitting = error
            .cure()
            .trim_start_matches("up to ")
            .trim_end_matches(" would fit");
        assert!(fitting.parse::<Dice>().is_ok(), "{notation}: {error}");
    }
}

#[test]
fn notation_that_could_be_misread_is_refused() {
    for notation in [
        "d{1,000,000}",
        "d6ro-1",
        "2·5*d6",
        "d{0:0,7,1:0,3}",
        "1 000d6",
        "4d6 kh3",
    ] {
        assert!(notation.parse::<Dice>().is_err(), "{notation}");
    }
}

#[test]
fn sameness_ignores_the_totals() {
    let same = |a, b| {
        summary(a)
            .distribution
            .is_same_as(&summary(b).distribution, &Progress::default())
            .unwrap()
    };
    assert!(same("d{1,2,2,3,3,4}+d{1,3,4,5,6,8}", "2d6"));
    assert!(same("d{1,1,2,2}", "d2"));
    assert!(!same("d{-3,0,3}", "d{-6:1,0:10,6:1}"));
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn tables_match_enumeration(expected in small_dice(true)) {
        let found = summary(&expected.notation);
        prop_assert_eq!(&found.distribution.counts().collect::<BTreeMap<_, _>>(), &expected.counts);

        let total: BigUint = expected.counts.values().sum();
        let moment = |power| expected.counts.iter().map(|(&sum, count)| BigInt::from(sum).pow(power) * BigInt::from(count.clone())).sum::<BigInt>();
        prop_assert_eq!(&found.distribution.moments.mean, &Fraction::new(moment(1), total.clone()));
        prop_assert_eq!(&found.distribution.moments.variance, &Fraction::new(moment(2) * moment(0) - moment(1).pow(2), total.pow(2)));

        let peak = expected.counts.values().max().unwrap();
        let modes: Vec<i64> = expected.counts.iter().filter(|(_, count)| *count == peak).map(|(&sum, _)| sum).collect();
        prop_assert_eq!(&found.modes, &modes);
    }

    #[test]
    fn ranges_match_enumeration(expected in small_dice(true), low in -10i64..25, length in -1i64..20) {
        let (found, high) = (summary(&expected.notation), low + length);
        let count: BigUint = expected.counts.iter().filter(|(sum, _)| (low..=high).contains(sum)).map(|(_, count)| count).sum();
        let chance = found.distribution.probability(low..=high);
        prop_assert_eq!(chance.count(), &count);
        prop_assert!((found.table().share_of(found.table().indices(low, high)) - chance.to_f64()).abs() < 1e-14);
        let others = found.distribution.chance(Event::between(low, high).complement());
        prop_assert_eq!(others.count() + count, chance.total().clone());
    }

    #[test]
    fn duels_match_enumeration(first in small_dice(true), second in small_dice(false)) {
        let mut wins = BigUint::ZERO;
        for (sum, count) in &first.counts {
            wins += count * second.counts.range(..sum).map(|(_, count)| count).sum::<BigUint>();
        }
        let (one, other, progress) = (summary(&first.notation), summary(&second.notation), Progress::default());
        for duel in [Duel::of(&one.dice, &other.dice, &progress), Duel::by_pairing(one.table(), other.table(), &progress)] {
            prop_assert_eq!(duel.unwrap().chance(Comparison::Greater).count().clone(), wins.clone());
        }
    }

    #[test]
    fn printing_then_parsing_gives_the_same_dice(typed in small_dice(true)) {
        let first = dice(&typed.notation);
        prop_assert_eq!(dice(&first.to_string()), first);
    }
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn any_text_is_read_back_or_refused_with_a_cure(
        text in prop_oneof!["\\PC{0,12}", "([0-9]{1,3}|9{14,20}|d|d6|dF|d\\{|kh|dl|ro|rr|cs|\\.\\.|[-+*/(){},:.<>=!% ]){0,10}"],
    ) {
        match text.parse::<Entry>() {
            Ok(Entry::Dice(read)) => prop_assert_eq!(dice(&read.to_string()), read),
            Ok(Entry::Question(read)) => prop_assert_eq!(read.to_string().parse::<crate::Question>().unwrap(), read),
            Err(error) => prop_assert!(error.to_string().contains('^') && !error.cure().is_empty()),
        }
    }
}
