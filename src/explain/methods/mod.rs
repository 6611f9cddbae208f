//! Four ways to the same table, and what each costs.

mod textbook;
mod timing;

use num_bigint::BigUint;
use num_traits::{One, ToPrimitive, Zero};
use textbook::{Faces, Meter};
pub(crate) use timing::{Timing, time};

use super::Addends;
use crate::dice::{Dice, Die};
use crate::distribution::{Counts, Distribution, Lattice, MAX_BYTES, MAX_SECONDS, Table};
use crate::error::{Error, Result};
use crate::number::digits::readable;
use crate::number::log2;
use crate::progress::Progress;
use crate::text::listed;

const MAX_RECURSION_DEPTH: u64 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    Recursion,
    Rolling,
    Grid,
    Fast,
}

#[derive(Clone, Debug)]
pub(crate) struct Cost {
    pub method: Method,
    /// Exact.
    pub steps: BigUint,
    /// An estimate, but for the fast method.
    pub bytes: f64,
    /// Of the predicted seconds, which can be beyond any float.
    log_seconds: f64,
}

/// `1 + f + … + f^n`, die by die.
pub(crate) fn recursion_calls(addends: &Addends) -> BigUint {
    let (mut calls, mut rolls) = (BigUint::one(), BigUint::one());
    for (count, die) in &addends.groups {
        let faces = die.face_count();
        let power = BigUint::from(faces).pow(*count as u32);
        calls +=
            &rolls * if faces == 1 { BigUint::from(*count) } else { (&power - 1u32) * faces / (faces - 1) };
        rolls *= power;
    }
    calls
}

fn reach(die: &Die) -> u64 {
    die.highest().abs_diff(die.lowest())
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

    /// For the three textbook methods.
    pub fn predicted_cost(self, addends: &Addends) -> Cost {
        let width = 1 + addends.groups.iter().map(|(count, die)| count * reach(die)).sum::<u64>();
        let limbs =
            addends.groups.iter().map(|(count, die)| *count as f64 * log2(&die.total())).sum::<f64>() / 64.0;
        let weighted = addends.groups.iter().any(|(_, die)| die.total() != die.face_count().into());
        let addition = if weighted { 40.0 + 1.5 * limbs } else { 6.0 + 0.4 * limbs };
        let (mut steps, mut filled) = (BigUint::zero(), 1);
        let (bytes, nanoseconds) = match self {
            Self::Recursion => {
                steps = recursion_calls(addends);
                (16.0 * width as f64 + 100.0 * addends.count() as f64, 4.0)
            }
            Self::Rolling => {
                for (count, die) in &addends.groups {
                    steps += (BigUint::from(filled) * count
                        + BigUint::from(reach(die)) * (count * (count - 1) / 2))
                        * die.face_count();
                    filled += count * reach(die);
                }
                (2.0 * width as f64 * (24.0 + 8.0 * limbs), addition)
            }
            Self::Grid | Self::Fast => {
                steps = addends
                    .groups
                    .iter()
                    .map(|(count, die)| BigUint::from(width) * count * die.face_count())
                    .sum();
                ((addends.count() + 1) as f64 * width as f64 * (24.0 + 3.0 * limbs), addition)
            }
        };
        // The rolling method also looks at, and passes over, the faces that lead off the row.
        let looks = match self {
            Self::Rolling => {
                addends
                    .groups
                    .iter()
                    .map(|(count, die)| BigUint::from(reach(die)) * count * die.face_count())
                    .sum::<BigUint>()
                    / 6u32
            }
            _ => BigUint::zero(),
        };
        let log_seconds =
            log2(&(&steps + looks + 1u32)) * std::f64::consts::LOG10_2 + f64::log10(nanoseconds * 1e-9);
        Cost { method: self, steps, bytes, log_seconds }
    }

    /// The limit that this method would pass.
    fn obstacle(self, addends: &Addends) -> Option<String> {
        let cost = self.predicted_cost(addends);
        let total_bits =
            || addends.groups.iter().map(|(count, die)| *count as f64 * log2(&die.total())).sum::<f64>();
        match self {
            Self::Fast => None,
            _ if cost.log_seconds > MAX_SECONDS.log10() => Some(format!(
                "needs {} {}, past the limit of about a minute's work",
                readable(&cost.steps, 30),
                self.unit()
            )),
            _ if cost.bytes > MAX_BYTES => Some("passes the limit of 1 GiB of memory".into()),
            Self::Recursion if addends.count() > MAX_RECURSION_DEPTH => {
                Some(format!("passes the limit of {MAX_RECURSION_DEPTH} calls deep"))
            }
            Self::Recursion if total_bits() > 127.0 => {
                Some("passes the limit of 127 bits for its counts".into())
            }
            _ => None,
        }
    }

    pub fn distribution(self, dice: &Dice, progress: &Progress) -> Result<Distribution> {
        if self == Self::Fast {
            return Distribution::compute(dice, progress);
        }
        let addends =
            Addends::of(dice).map_err(|error| Error::refused(error.cause(), "use --method fast"))?;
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
        let (counts, cells) = self.run(&addends, progress)?;
        let moments =
            crate::distribution::Moments::of_runs(counts.0.iter().map(|(sum, count)| (*sum, *sum, count)));
        Ok(Distribution { table: Table::from_counts(counts), moments, cells })
    }

    /// Runs a textbook method that is within its limits, and returns the steps that it counted too.
    fn run(self, addends: &Addends, progress: &Progress) -> Result<(Counts, u64)> {
        let expected = self.predicted_cost(addends).steps.to_u64().unwrap_or(u64::MAX);
        let mut meter = Meter { steps: 0, expected, progress };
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
            Self::Rolling => with_faces(addends, BigUint::clone, |dice| textbook::rolling(dice, &mut meter)),
            Self::Grid | Self::Fast => with_faces(addends, BigUint::clone, |dice| {
                Ok(textbook::grid(dice, &mut meter)?.pop().map(|row| row.numerators).unwrap_or_default())
            }),
        }?;
        let sums = Lattice::of(&addends.terms()).first + addends.constant..;
        Ok((Counts(sums.zip(row).filter(|(_, count)| !count.is_zero()).collect()), meter.steps))
    }
}

/// Hands `algorithm` the dice in the textbook's form.
fn with_faces<Weight, T>(
    addends: &Addends,
    weigh: impl Fn(&BigUint) -> Weight,
    algorithm: impl FnOnce(&[&Faces<Weight>]) -> T,
) -> T {
    let listing = |die: &Die| {
        die.faces().map(|(face, weight)| ((face - die.lowest()) as usize, weigh(weight))).collect::<Vec<_>>()
    };
    let kinds: Vec<_> = addends.groups.iter().map(|(count, die)| (*count as usize, listing(die))).collect();
    algorithm(
        &kinds
            .iter()
            .flat_map(|(count, faces)| std::iter::repeat_n(faces.as_slice(), *count))
            .collect::<Vec<_>>(),
    )
}

/// All four costs in order. The fast method's are read off the `distribution` that it made.
pub(crate) fn costs(addends: &Addends, distribution: &Distribution) -> [Cost; 4] {
    Method::ALL.map(|method| match method {
        Method::Fast => Cost {
            method,
            steps: distribution.cells.into(),
            bytes: distribution.table.bytes() as f64,
            log_seconds: 0.0,
        },
        _ => method.predicted_cost(addends),
    })
}

impl Cost {
    pub fn memory(&self) -> String {
        let units = ["B", "kB", "MB", "GB", "TB", "PB", "EB"];
        let power = ((self.bytes.max(1.0).log10() / 3.0) as usize).min(units.len() - 1);
        let size = self.bytes / 1000f64.powi(power as i32);
        format!("{size:.*} {}", usize::from(power > 0 && size < 10.0), units[power])
    }
}

/// Which machine numbers can no longer hold `total`.
pub(crate) fn outgrown(total: &BigUint) -> String {
    let sizes =
        [(31, "i32"), (53, "2^53 (doubles skip integers)"), (64, "u64"), (128, "u128"), (1024, "doubles")];
    let passed: Vec<_> =
        sizes.iter().filter(|(bits, _)| total.bits() > *bits).map(|(_, name)| name).collect();
    if passed.is_empty() {
        "The total still fits an i32.".into()
    } else {
        format!("The total has outgrown {}.", listed(&passed, "and"))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{seeded, small_dice};

    fn counts(method: Method, notation: &str) -> Result<Vec<(i64, BigUint)>> {
        Ok(method.distribution(&notation.parse().unwrap(), &Progress::default())?.counts().collect())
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
        assert_eq!(Distribution::of(&"15d6".parse().unwrap()).unwrap().cells, 38);
    }

    #[test]
    fn machine_numbers_give_out_where_they_should() {
        for (dice, name) in
            [(12, "outgrown i32"), (21, "2^53"), (25, "u64"), (50, "u128"), (397, "and doubles")]
        {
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
