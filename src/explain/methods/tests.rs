use num_bigint::BigUint;
use proptest::prelude::*;

use super::{Method, outgrown};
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

    assert_eq!(distribution.cells, 38);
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
    assert!(!outgrown(&faces.pow(dice - 1)).contains(words));
    assert!(outgrown(&faces.pow(dice)).contains(words));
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
            let result = method.run(&addends, &Progress::default()).unwrap();
            prop_assert_eq!(&result.counts.0, &enumerated);

            let predicted_steps = method.predicted_cost(&addends).steps;
            prop_assert_eq!(BigUint::from(result.steps), predicted_steps);
        }
    }
}
