//! Four ways to the same table, and what each costs.

mod cost;
mod textbook;
mod timing;

pub(crate) use cost::{MethodCost, costs, outgrown, recursion_calls};
use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};
use textbook::{Faces, Meter};
pub(crate) use timing::{Timing, time};

use super::{Addends, DiceGroup};
use crate::dice::{Dice, Die};
use crate::distribution::{Counts, Distribution, Lattice, Table};
use crate::error::{Error, Result};
use crate::progress::Progress;
use crate::text::listed;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Method {
    Recursion,
    Rolling,
    Grid,
    Fast,
}

impl Method {
    pub const ALL: [Self; 4] = [Self::Recursion, Self::Rolling, Self::Grid, Self::Fast];

    pub fn name(self) -> &'static str {
        ["recursion", "rolling", "grid", "fast"][self as usize]
    }

    pub fn unit(self) -> &'static str {
        ["calls", "additions", "additions", "cells"][self as usize]
    }

    pub fn summary(self) -> &'static str {
        [
            "try every roll, one die at a time",
            "two rows that swap roles; each cell adds a window of the last",
            "the whole table of probabilities, a row for each die",
            "each cell of the last row from a few cells before it",
        ][self as usize]
    }

    pub fn distribution(self, dice: &Dice, progress: &Progress) -> Result<Distribution> {
        if self == Self::Fast {
            return Distribution::compute(dice, progress);
        }
        let addends = Addends::of(dice)
            .map_err(|error| Error::refused(error.cause(), "use --method fast"))?;
        if let Some(obstacle) = self.obstacle(&addends) {
            let working: Vec<_> = Self::ALL
                .into_iter()
                .filter(|method| method.obstacle(&addends).is_none())
                .map(Self::name)
                .collect();
            return Err(Error::refused(
                format!("{} {obstacle}", self.name()),
                format!("use --method {}", listed(&working, "or")),
            ));
        }
        let start = std::time::Instant::now();
        let (counts, cells) = self.run(&addends, progress)?;
        let moments = crate::distribution::Moments::of_runs(
            counts.0.iter().map(|(sum, count)| (*sum, *sum, count)),
        );
        Ok(Distribution {
            table: Table::from_counts(counts),
            moments,
            cells,
            time: start.elapsed(),
        })
    }

    /// Runs a textbook method that is within its limits, and returns the steps that it counted too.
    fn run(self, addends: &Addends, progress: &Progress) -> Result<(Counts, u64)> {
        let expected = self
            .predicted_cost(addends)
            .steps
            .to_u64()
            .unwrap_or(u64::MAX);
        let mut meter = Meter {
            steps: 0,
            expected,
            progress,
        };
        let row = match self {
            Self::Recursion => with_faces(
                addends,
                |weight| weight.to_u128().unwrap_or(u128::MAX),
                |dice| {
                    let mut counts = vec![0; textbook::row_width(dice)];
                    textbook::recursion(dice, 0, 1, &mut counts, &mut meter)?;
                    Ok(counts.into_iter().map(BigUint::from).collect())
                },
            ),
            Self::Rolling => with_faces(addends, BigUint::clone, |dice| {
                textbook::rolling(dice, &mut meter)
            }),
            Self::Grid | Self::Fast => with_faces(addends, BigUint::clone, |dice| {
                Ok(textbook::grid(dice, &mut meter)?
                    .pop()
                    .map(|row| row.numerators)
                    .unwrap_or_default())
            }),
        }?;
        let sums = Lattice::of(&addends.terms()).first + addends.constant..;
        Ok((
            Counts(
                sums.zip(row)
                    .filter(|(_, count)| !count.is_zero())
                    .collect(),
            ),
            meter.steps,
        ))
    }
}

/// Hands `algorithm` the dice in the textbook's form.
fn with_faces<Weight, T>(
    addends: &Addends,
    weigh: impl Fn(&BigUint) -> Weight,
    algorithm: impl FnOnce(&[&Faces<Weight>]) -> T,
) -> T {
    let listing = |die: &Die| {
        die.faces()
            .map(|(face, weight)| ((face - die.lowest()) as usize, weigh(weight)))
            .collect::<Vec<_>>()
    };
    let kinds: Vec<_> = addends
        .groups
        .iter()
        .map(|DiceGroup { count, die }| (*count as usize, listing(die)))
        .collect();
    algorithm(
        &kinds
            .iter()
            .flat_map(|(count, faces)| std::iter::repeat_n(faces.as_slice(), *count))
            .collect::<Vec<_>>(),
    )
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{seeded, small_dice};

    fn counts(method: Method, notation: &str) -> Result<Vec<(i64, BigUint)>> {
        Ok(method
            .distribution(&notation.parse().unwrap(), &Progress::default())?
            .counts()
            .collect())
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
        assert_eq!(
            Distribution::of(&"15d6".parse().unwrap()).unwrap().cells,
            38
        );
    }

    #[test]
    fn machine_numbers_give_out_where_they_should() {
        for (dice, name) in [
            (12, "outgrown i32"),
            (21, "2^53"),
            (25, "u64"),
            (50, "u128"),
            (397, "and doubles"),
        ] {
            assert!(!outgrown(&BigUint::from(6u32).pow(dice - 1)).contains(name));
            assert!(outgrown(&BigUint::from(6u32).pow(dice)).contains(name));
        }
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn each_method_matches_enumeration_in_the_predicted_steps(dice in small_dice(false)) {
            prop_assume!(!dice.notation.contains("1000000007"));
            let addends = Addends::of(&dice.notation.parse().unwrap()).unwrap();
            for method in [Method::Recursion, Method::Rolling, Method::Grid] {
                let (found, steps) = method.run(&addends, &Progress::default()).unwrap();
                prop_assert_eq!(found.0, Vec::from_iter(dice.counts.clone()));
                prop_assert_eq!(BigUint::from(steps), method.predicted_cost(&addends).steps);
            }
        }
    }
}
