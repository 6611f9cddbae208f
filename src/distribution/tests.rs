use std::collections::BTreeMap;

use num_bigint::{BigInt, BigUint};
use proptest::prelude::*;

use super::answer::Duel;
use super::counts::Counts;
use super::plan::Plan;
use super::recurrence::Recurrence;
use super::{Distribution, Term};
use crate::dice::{Comparison, Dice, Entry, Question, SumRange};
use crate::number::Fraction;
use crate::progress::Progress;
use crate::testing::{Enumerated, seeded, small_dice};

fn dice(notation: &str) -> Dice {
    notation.parse().unwrap()
}

fn distribution(notation: &str) -> Distribution {
    Distribution::of(&dice(notation)).unwrap()
}

/// One die at a time, in plain num-bigint.
fn by_window(dice: &Dice) -> Vec<(i64, BigUint)> {
    let mut counts = Counts::certain(dice.constant());
    for term in Term::all(dice) {
        let die = term.die.times(term.multiplier);
        for _ in 0..term.count {
            counts = counts.with_die(&die, &Progress::default()).unwrap();
        }
    }
    counts.into_entries()
}

fn by_recurrence(dice: &Dice) -> Vec<(i64, BigUint)> {
    let plan = Plan::of_recurrence(Recurrence::new(&Term::all(dice)), f64::INFINITY);
    let counts = plan.shifted(dice.constant()).counts(&Progress::default());
    counts.unwrap().into_entries()
}

/// `Σ count · sum^power`.
fn sum_of_powers(dice: &Enumerated, power: u32) -> BigInt {
    let mut result = BigInt::ZERO;
    for (&sum, count) in &dice.counts {
        result += BigInt::from(sum).pow(power) * BigInt::from(count.clone());
    }
    result
}

#[test]
fn window_and_recurrence_agree_on_both_sides_of_each_machine_limit() {
    let numbers_of_dice = [
        0, 1, 2, 11, 12, 13, 20, 21, 24, 25, 49, 50, 396, 397, 415, 416, 417,
    ];

    for number in numbers_of_dice {
        let dice = dice(&format!("{number}d6"));
        let counts = by_recurrence(&dice);
        assert_eq!(counts, by_window(&dice), "{dice}");

        let total: BigUint = counts.iter().map(|(_, count)| count).sum();
        assert_eq!(total, BigUint::from(6u32).pow(number));
    }
}

#[test]
fn window_and_recurrence_agree_on_long_rows_of_every_kind() {
    let too_long_for_the_kernel = "9d{1:100000000000000000001,2:3,4:99999999999999999999}";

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
        too_long_for_the_kernel,
        "150d{1:10000000000,2:4,6:1}-d{0,1,1}",
        "170d{0:1,7:10000000000,8:3}",
    ] {
        let dice = dice(notation);
        assert_eq!(by_recurrence(&dice), by_window(&dice), "{notation}");
    }
}

#[test]
fn a_table_large_enough_for_huge_pages_has_the_right_moments() {
    let number = 3000u32;
    let mean = 10_500;

    let mut squares = BigUint::ZERO;
    for (sum, count) in distribution("3000d6").counts() {
        squares += count * sum.abs_diff(mean).pow(2);
    }

    // Each die has a variance of 35/12.
    let total = BigUint::from(6u32).pow(number);
    assert_eq!(squares * 12u32, total * 35u32 * number);
}

#[test]
fn published_counts() {
    // Project Euler 240: twenty twelve-sided dice whose top ten make 70.
    let top_ten = distribution("20d12kh10");
    assert_eq!(top_ten.count(70), 7_448_717_393_364_181_966u64.into());

    let ability = distribution("4d6kh3");
    assert_eq!(ability.moments.mean.to_string(), "15869/1296");
}

#[test]
fn far_apart_faces_cost_like_their_sums() {
    assert_eq!(distribution("d{1,1000000000}").table.stored(), 1);
    assert_eq!(distribution("20d{1,2,1000000000}").table.len(), 231);
}

#[test]
fn exploding_dice_with_many_faces_are_walked_by_what_matters_of_them() {
    let chance = |question: &str| {
        let question: Question = question.parse().unwrap();
        question.probability().unwrap().to_string()
    };
    // A die ends on an even face in 499,999 of 999,999 ways, so the sum in (1 - 1/999,999³)/2 of all.
    let even = "499998500001499999/999997000002999999";
    assert_eq!(chance("3d1000000!: sum is even"), even);
    // Only three 1s make less than 4.
    assert_eq!(chance("3d12000!>1000 < 4"), "1/1728000000000");
}

#[test]
fn cancelled_work_stops() {
    use crate::error::Error;

    let progress = Progress::default();
    progress.cancel();

    for notation in ["30000d6", "100d20kh50", "99d{1,2,1000000000}"] {
        let error = Distribution::compute(&dice(notation), &progress).unwrap_err();
        assert_eq!(error, Error::cancelled());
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

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn tables_match_enumeration(expected in small_dice(true)) {
        let found: BTreeMap<i64, BigUint> = distribution(&expected.notation).counts().collect();
        prop_assert_eq!(found, expected.counts);
    }

    #[test]
    fn moments_match_enumeration(expected in small_dice(true)) {
        let total: BigUint = expected.counts.values().sum();
        let sum = sum_of_powers(&expected, 1);
        let squares = sum_of_powers(&expected, 2);
        let variance_numerator = squares * BigInt::from(total.clone()) - sum.pow(2);

        let found = distribution(&expected.notation).moments;
        prop_assert_eq!(found.variance, Fraction::new(variance_numerator, total.pow(2)));
        prop_assert_eq!(found.mean, Fraction::new(sum, total));
    }

    #[test]
    fn a_chance_without_a_table_matches_enumeration(expected in small_dice(true), most in -10i64..25) {
        let total: BigUint = expected.counts.values().sum();
        let count: BigUint = expected.counts.range(..=most).map(|(_, count)| count).sum();

        let found = dice(&expected.notation).chance_of(SumRange::at_most(most), &Progress::default());
        let found = found.unwrap();
        prop_assert_eq!((found.count(), found.total()), (&count, &total));
        prop_assert_eq!(found.reduced(), Fraction::new(count, total));
    }

    #[test]
    fn ranges_match_enumeration(
        expected in small_dice(true),
        low in -10i64..25,
        length in -1i64..20,
    ) {
        let high = low + length;
        let mut count = BigUint::ZERO;
        for (sum, count_of_sum) in &expected.counts {
            if (low..=high).contains(sum) {
                count += count_of_sum;
            }
        }

        let found = distribution(&expected.notation);
        let inside = found.probability(low..=high);
        prop_assert_eq!(inside.count(), &count);

        let outside = found.chance(SumRange::between(low, high).complement());
        prop_assert_eq!(&(outside.count() + count), inside.total());
    }

    #[test]
    fn duels_match_enumeration(first in small_dice(true), second in small_dice(false)) {
        let mut wins = BigUint::ZERO;
        for (sum, count) in &first.counts {
            for (_, beaten_count) in second.counts.range(..sum) {
                wins += count * beaten_count;
            }
        }

        let duel = Duel::of(&dice(&first.notation), &dice(&second.notation), &Progress::default());
        let chance = duel.unwrap().chance(Comparison::Greater);
        prop_assert_eq!(chance.count(), &wins);
    }

    #[test]
    fn printing_then_parsing_gives_the_same_dice(typed in small_dice(true)) {
        let read = dice(&typed.notation);
        prop_assert_eq!(dice(&read.to_string()), read);
    }
}

/// Any printable characters, or pieces of notation in any order.
fn any_text() -> impl Strategy<Value = String> {
    prop_oneof![
        r"\PC{0,12}",
        r"([0-9]{1,3}|9{14,20}|d|d6|dF|d\{|kh|dl|ro|rr|cs|\.\.|[-+*/(){},:.<>=!% ]){0,10}",
    ]
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn any_text_is_read_back_or_refused_with_a_cure(text in any_text()) {
        match text.parse::<Entry>() {
            Ok(Entry::Dice(read)) => {
                prop_assert_eq!(read.to_string().parse(), Ok(Entry::Dice(read)));
            }
            Ok(Entry::Question(read)) => {
                prop_assert_eq!(read.to_string().parse(), Ok(Entry::Question(read)));
            }
            Err(error) => {
                prop_assert!(error.to_string().contains('^'));
                prop_assert!(!error.cure().is_empty() || !error.offers().is_empty());
            }
        }
    }
}
