//! What each method costs, worked out without running it, and where it passes its limits.
//!
//! Steps are exact. The figures for bytes and nanoseconds are estimates.

use std::f64::consts::LOG10_2;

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
/// The recursion counts in `u128`.
const MAX_RECURSION_BITS: f64 = 127.0;
const NANOSECONDS_PER_CALL: f64 = 5.0;
/// What a `BigUint` takes before it has any limbs.
const BYTES_PER_NUMBER: f64 = 24.0;
/// Passing over this many faces takes as long as one addition.
const LOOKS_PER_ADDITION: u32 = 6;
/// In characters.
const LONGEST_STEP_COUNT: usize = 30;

#[derive(Clone, Debug)]
pub(crate) struct MethodCost {
    pub method: Method,
    /// Exact.
    pub steps: BigUint,
    /// An estimate, but for the fast method.
    pub bytes: f64,
    /// The predicted seconds as a power of ten, since they can be beyond any float.
    pub(super) log_seconds: f64,
}

/// All four costs in order. The fast method's are read off the `distribution` that it made.
pub(crate) fn costs(addends: &Addends, distribution: &Distribution) -> [MethodCost; 4] {
    Method::ALL.map(|method| match method {
        Method::Fast => MethodCost {
            method,
            steps: distribution.table.stored().into(),
            bytes: distribution.table.bytes() as f64,
            log_seconds: 0.0,
        },
        _ => method.predicted_cost(addends),
    })
}

impl Method {
    /// For the three textbook methods.
    pub fn predicted_cost(self, addends: &Addends) -> MethodCost {
        let steps = match self {
            Self::Recursion => recursion_calls(addends),
            Self::Rolling => rolling_additions(addends),
            Self::Grid | Self::Fast => grid_additions(addends),
        };

        MethodCost {
            method: self,
            bytes: self.predicted_bytes(addends),
            log_seconds: self.predicted_log_seconds(addends, &steps),
            steps,
        }
    }

    fn predicted_bytes(self, addends: &Addends) -> f64 {
        let width = row_width(addends) as f64;
        let limbs = limbs_of_total(addends);
        match self {
            Self::Recursion => {
                let row = 40.0 * width;
                let stack = 100.0 * addends.count() as f64;
                row + stack
            }
            Self::Rolling => 2.0 * width * (BYTES_PER_NUMBER + 8.0 * limbs),
            Self::Grid | Self::Fast => {
                // The upper rows have short counts, and many cells are zero.
                let average_cell = BYTES_PER_NUMBER + 3.0 * limbs;
                let rows = (addends.count() + 1) as f64;
                rows * width * average_cell
            }
        }
    }

    fn predicted_log_seconds(self, addends: &Addends, steps: &BigUint) -> f64 {
        let setting_up_rows = 2 * row_width(addends);
        let mut work = steps + setting_up_rows;
        if self == Self::Rolling {
            work += rolling_faces_passed_over(addends) / LOOKS_PER_ADDITION;
        }

        let nanoseconds_each = match self {
            Self::Recursion => NANOSECONDS_PER_CALL,
            _ => nanoseconds_per_addition(addends),
        };
        log2(&work) * LOG10_2 + f64::log10(nanoseconds_each * 1e-9)
    }

    /// The limit that this method would pass.
    pub(super) fn obstacle(self, addends: &Addends) -> Option<String> {
        if self == Self::Fast {
            return None;
        }

        let cost = self.predicted_cost(addends);
        if cost.log_seconds > MAX_SECONDS.log10() {
            let steps = readable(&cost.steps, LONGEST_STEP_COUNT);
            let unit = self.unit();
            return Some(format!(
                "needs {steps} {unit}, past the limit of about a minute's work"
            ));
        }
        if cost.bytes > MAX_BYTES {
            return Some("passes the limit of 1 GiB of memory".into());
        }

        if self == Self::Recursion {
            return recursion_obstacle(addends);
        }
        None
    }
}

fn recursion_obstacle(addends: &Addends) -> Option<String> {
    if addends.count() > MAX_RECURSION_DEPTH {
        return Some(format!(
            "passes the limit of {MAX_RECURSION_DEPTH} calls deep"
        ));
    }
    if addends.total_bits() > MAX_RECURSION_BITS {
        return Some(format!(
            "passes the limit of {MAX_RECURSION_BITS} bits for its counts"
        ));
    }
    None
}

/// `1 + f + … + f^n` for `n` dice of `f` faces, and so on group by group.
pub(crate) fn recursion_calls(addends: &Addends) -> BigUint {
    let mut calls = BigUint::one();
    let mut earlier_rolls = BigUint::one();
    for DiceGroup { count, die } in &addends.groups {
        let faces = die.face_count();
        let rolls = BigUint::from(faces).pow(*count as u32);

        // The geometric series `f + … + f^n`.
        let calls_in_group = if faces == 1 {
            BigUint::from(*count)
        } else {
            (&rolls - 1u32) * faces / (faces - 1)
        };
        calls += &earlier_rolls * calls_in_group;
        earlier_rolls *= rolls;
    }
    calls
}

/// Each die adds every cell of the old row once for each face.
fn rolling_additions(addends: &Addends) -> BigUint {
    let mut additions = BigUint::zero();
    let mut row_len = 1;
    for DiceGroup { count, die } in &addends.groups {
        // The row grows with each die: by 0, 1, …, `count - 1` times its reach.
        let growth = BigUint::from(reach(die)) * (count * (count - 1) / 2);
        let cells = BigUint::from(row_len) * count + growth;

        additions += cells * die.face_count();
        row_len += count * reach(die);
    }
    additions
}

/// The rolling method also looks at, and passes over, the faces that lead off the row.
fn rolling_faces_passed_over(addends: &Addends) -> BigUint {
    let mut faces = BigUint::zero();
    for DiceGroup { count, die } in &addends.groups {
        faces += BigUint::from(reach(die)) * count * die.face_count();
    }
    faces
}

/// Each die adds to every cell of a full row once for each face.
fn grid_additions(addends: &Addends) -> BigUint {
    let width = BigUint::from(row_width(addends));
    let mut additions = BigUint::zero();
    for DiceGroup { count, die } in &addends.groups {
        additions += &width * count * die.face_count();
    }
    additions
}

fn nanoseconds_per_addition(addends: &Addends) -> f64 {
    let limbs = limbs_of_total(addends);
    let needs_multiplying = addends.groups.iter().any(|group| is_weighted(&group.die));
    if needs_multiplying {
        40.0 + 1.5 * limbs
    } else {
        6.0 + 0.4 * limbs
    }
}

fn is_weighted(die: &Die) -> bool {
    die.total() != die.face_count().into()
}

fn limbs_of_total(addends: &Addends) -> f64 {
    addends.total_bits() / 64.0
}

fn row_width(addends: &Addends) -> u64 {
    let groups = addends.groups.iter();
    let span: u64 = groups.map(|group| group.count * reach(&group.die)).sum();
    span + 1
}

/// How much longer a die makes the row.
fn reach(die: &Die) -> u64 {
    die.highest().abs_diff(die.lowest())
}

impl MethodCost {
    /// `640 B`, `2.5 MB`.
    pub fn memory(&self) -> String {
        const UNITS: [&str; 7] = ["B", "kB", "MB", "GB", "TB", "PB", "EB"];

        let thousands = (self.bytes.max(1.0).log10() / 3.0) as usize;
        let power = thousands.min(UNITS.len() - 1);
        let size = self.bytes / 1000f64.powi(power as i32);
        let unit = UNITS[power];

        if power > 0 && size < 10.0 {
            format!("{size:.1} {unit}")
        } else {
            format!("{size:.0} {unit}")
        }
    }
}

/// Which machine numbers can no longer hold a total of so many bits.
pub(crate) fn outgrown(total_bits: u64) -> String {
    const BITS_HELD: [(u64, &str); 5] = [
        (31, "i32"),
        (53, "2^53 (doubles skip integers)"),
        (64, "u64"),
        (128, "u128"),
        (1024, "doubles"),
    ];

    let mut too_small = Vec::new();
    for (bits, name) in BITS_HELD {
        if total_bits > bits {
            too_small.push(name);
        }
    }

    if too_small.is_empty() {
        return "The total still fits an i32.".into();
    }
    format!("The total has outgrown {}.", listed(&too_small, "and"))
}
