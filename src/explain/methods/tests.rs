use num_bigint::BigUint;
use proptest::prelude::*;

use super::{Method, Moment, Trace, outgrown};
use crate::distribution::Distribution;
use crate::error::Result;
use crate::explain::Addends;
use crate::progress::Progress;
use crate::testing::{seeded, small_dice};

fn counts(method: Method, notation: &str) -> Result<Vec<(i64, BigUint)>> {
    let dice = notation.parse().unwrap();
    let distribution = method.distribution(&dice, &Progress::default())?;
    Ok(distribution.counts().collect())
}

#[test]
fn the_grid_is_exact_where_doubles_reach_zero() {
    assert_eq!(counts(Method::Grid, "420d6"), counts(Method::Fast, "420d6"));
}

#[test]
fn recursion_is_refused_with_its_calls_and_the_alternatives() {
    let error = counts(Method::Recursion, "15d6").unwrap_err();

    assert!(error.cause().contains("564,221,981,491 calls"));
    assert_eq!(error.cure(), "use --method rolling, grid or fast");
}

#[test]
fn the_fast_method_computes_half_a_row() {
    let distribution = Distribution::of(&"15d6".parse().unwrap()).unwrap();

    assert_eq!(distribution.table.stored(), 38);
}

#[test]
fn machine_numbers_give_out_where_they_should() {
    assert_first_said_at(12, "outgrown i32");
    assert_first_said_at(21, "2^53");
    assert_first_said_at(25, "u64");
    assert_first_said_at(50, "u128");
    assert_first_said_at(397, "and doubles");
}

#[track_caller]
fn assert_first_said_at(dice: u32, words: &str) {
    let faces = BigUint::from(6u32);
    assert!(!outgrown(faces.pow(dice - 1).bits()).contains(words));
    assert!(outgrown(faces.pow(dice).bits()).contains(words));
}

fn trace(method: Method, notation: &str, step: u64) -> Trace {
    let addends = Addends::of(&notation.parse().unwrap()).unwrap();
    Trace::of(method, &addends, step, &Progress::default()).unwrap()
}

#[test]
fn the_lit_line_is_the_one_that_has_done_the_work() {
    for method in [Method::Recursion, Method::Rolling, Method::Grid] {
        let listing = method.listing();
        let steps = trace(method, "2d3", u64::MAX).step;
        assert!(steps > 20 && (10..=18).contains(&listing.len()));

        for step in 1..=steps {
            let Trace { moment, line, .. } = trace(method, "2d3", step);
            let starts: &[&str] = match moment {
                Some(Moment::Entered(..)) => &["fn recursion(dice, sum, ways, counts)"],
                Some(Moment::Face(..)) => &["recursion(rest, sum, ways, counts)"],
                Some(Moment::Counted(_)) => &["counts[sum] +="],
                Some(Moment::NewRow) => &["lengthen(", "row.out_of ="],
                Some(Moment::Cleared(_)) => &["new[sum].set_zero()"],
                Some(Moment::Added(..)) => &["add("],
                Some(Moment::RowDone) => &["mem::swap(", "table.push("],
                None => &["Ok("],
            };
            let text = listing[line].text.trim();
            assert!(starts.iter().any(|it| text.starts_with(it)), "{text}");
        }
    }
}

#[test]
fn a_trace_ends_with_the_counts_at_their_own_sums() {
    let counts_of_2d3 = [0u32, 0, 1, 2, 3, 2, 1].map(BigUint::from);
    for (method, array) in [
        (Method::Recursion, 0),
        (Method::Rolling, 0),
        (Method::Grid, 2),
    ] {
        assert_eq!(
            trace(method, "2d3", 9999).arrays[array].cells,
            counts_of_2d3
        );
    }
}

#[test]
fn the_stack_holds_the_calls_that_have_not_returned() {
    // Two calls lead to the first roll. Each roll then takes a face, a call and a count.
    let second_roll = trace(Method::Recursion, "2d6", 3 + 3 + 3);
    let stack = second_roll.stack.iter();
    let calls: Vec<_> = stack.map(|it| (it.dice_left, it.sum, it.face)).collect();

    assert_eq!(calls, [(2, 0, Some(1)), (1, 1, Some(2)), (0, 3, None)]);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn each_method_matches_enumeration_in_the_predicted_steps(dice in small_dice(false)) {
        // The textbook methods keep a cell for every number up to the largest sum.
        prop_assume!(!dice.notation.contains("1000000007"));

        let addends = Addends::of(&dice.notation.parse().unwrap()).unwrap();
        let enumerated = Vec::from_iter(dice.counts);
        for method in [Method::Recursion, Method::Rolling, Method::Grid] {
            let (counts, steps) = method.run(&addends, &Progress::default()).unwrap();
            prop_assert_eq!(&counts.0, &enumerated);

            let predicted_steps = method.predicted_cost(&addends).steps;
            prop_assert_eq!(BigUint::from(steps), predicted_steps);
        }
    }
}
