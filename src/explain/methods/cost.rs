//! What each method costs, worked out without running it, and where it passes its limits.

use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::Method;
use crate::dice::Die;
use crate::distribution::{Distribution, MAX_BYTES, MAX_SECONDS};
use crate::explain::{Addends, DiceGroup};
use crate::number::digits::readable;
use crate::number::log2;
use crate::text::listed;

const MAX_RECURSION_DEPTH: u64 = 1000;

#[derive(Clone, Debug)]
pub(crate) struct MethodCost {
    pub method: Method,
    /// Exact.
    pub steps: BigUint,
    /// An estimate, but for the fast method.
    pub bytes: f64,
    /// Of the predicted seconds, which can be beyond any float.
    pub(super) log_seconds: f64,
}

/// `1 + f + … + f^n`, die by die.
pub(crate) fn recursion_calls(addends: &Addends) -> BigUint {
    let (mut calls, mut rolls) = (BigUint::one(), BigUint::one());
    for DiceGroup { count, die } in &addends.groups {
        let faces = die.face_count();
        let power = BigUint::from(faces).pow(*count as u32);
        calls += &rolls
            * if faces == 1 {
                BigUint::from(*count)
            } else {
                (&power - 1u32) * faces / (faces - 1)
            };
        rolls *= power;
    }
    calls
}

fn reach(die: &Die) -> u64 {
    die.highest().abs_diff(die.lowest())
}

impl Method {
    /// For the three textbook methods.
    pub fn predicted_cost(self, addends: &Addends) -> MethodCost {
        let width = 1 + addends
            .groups
            .iter()
            .map(|DiceGroup { count, die }| count * reach(die))
            .sum::<u64>();
        let limbs = addends.total_bits() / 64.0;
        let weighted = addends
            .groups
            .iter()
            .any(|DiceGroup { die, .. }| die.total() != die.face_count().into());
        let addition = if weighted {
            40.0 + 1.5 * limbs
        } else {
            6.0 + 0.4 * limbs
        };
        let (mut steps, mut filled) = (BigUint::zero(), 1);
        let (bytes, nanoseconds) = match self {
            Self::Recursion => {
                steps = recursion_calls(addends);
                (40.0 * width as f64 + 100.0 * addends.count() as f64, 5.0)
            }
            Self::Rolling => {
                for DiceGroup { count, die } in &addends.groups {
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
                    .map(|DiceGroup { count, die }| BigUint::from(width) * count * die.face_count())
                    .sum();
                (
                    (addends.count() + 1) as f64 * width as f64 * (24.0 + 3.0 * limbs),
                    addition,
                )
            }
        };
        // The rolling method also looks at, and passes over, the faces that lead off the row.
        let looks = match self {
            Self::Rolling => {
                addends
                    .groups
                    .iter()
                    .map(|DiceGroup { count, die }| {
                        BigUint::from(reach(die)) * count * die.face_count()
                    })
                    .sum::<BigUint>()
                    / 6u32
            }
            _ => BigUint::zero(),
        };
        let log_seconds = log2(&(&steps + looks + 2 * width)) * std::f64::consts::LOG10_2
            + f64::log10(nanoseconds * 1e-9);
        MethodCost {
            method: self,
            steps,
            bytes,
            log_seconds,
        }
    }

    /// The limit that this method would pass.
    pub(super) fn obstacle(self, addends: &Addends) -> Option<String> {
        let cost = self.predicted_cost(addends);

        match self {
            Self::Fast => None,
            _ if cost.log_seconds > MAX_SECONDS.log10() => Some(format!(
                "needs {} {}, past the limit of about a minute's work",
                readable(&cost.steps, 30),
                self.unit()
            )),
            _ if cost.bytes > MAX_BYTES => Some("passes the limit of 1 GiB of memory".into()),
            Self::Recursion if addends.count() > MAX_RECURSION_DEPTH => Some(format!(
                "passes the limit of {MAX_RECURSION_DEPTH} calls deep"
            )),
            Self::Recursion if addends.total_bits() > 127.0 => {
                Some("passes the limit of 127 bits for its counts".into())
            }
            _ => None,
        }
    }
}

/// All four costs in order. The fast method's are read off the `distribution` that it made.
pub(crate) fn costs(addends: &Addends, distribution: &Distribution) -> [MethodCost; 4] {
    Method::ALL.map(|method| match method {
        Method::Fast => MethodCost {
            method,
            steps: distribution.cells.into(),
            bytes: distribution.table.bytes() as f64,
            log_seconds: 0.0,
        },
        _ => method.predicted_cost(addends),
    })
}

impl MethodCost {
    pub fn memory(&self) -> String {
        let units = ["B", "kB", "MB", "GB", "TB", "PB", "EB"];
        let power = ((self.bytes.max(1.0).log10() / 3.0) as usize).min(units.len() - 1);
        let size = self.bytes / 1000f64.powi(power as i32);
        format!(
            "{size:.*} {}",
            usize::from(power > 0 && size < 10.0),
            units[power]
        )
    }
}

/// Which machine numbers can no longer hold `total`.
pub(crate) fn outgrown(total: &BigUint) -> String {
    let sizes = [
        (31, "i32"),
        (53, "2^53 (doubles skip integers)"),
        (64, "u64"),
        (128, "u128"),
        (1024, "doubles"),
    ];
    let passed: Vec<_> = sizes
        .iter()
        .filter(|(bits, _)| total.bits() > *bits)
        .map(|(_, name)| name)
        .collect();
    if passed.is_empty() {
        "The total still fits an i32.".into()
    } else {
        format!("The total has outgrown {}.", listed(&passed, "and"))
    }
}
