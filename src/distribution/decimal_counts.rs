//! Every count of a table in decimal digits, by running its recurrence again in base 10^9.
//!
//! Turning a binary number into decimal takes far longer than the one pass that makes the number.

use std::collections::VecDeque;
use std::sync::LazyLock;

use super::Distribution;
use super::rule::CellRule;
use crate::error::Result;
use crate::progress::Progress;

const DIGITS_IN_A_LIMB: usize = 9;
const BASE: i64 = 10i64.pow(DIGITS_IN_A_LIMB as u32);

/// So that a limb times this, with a carry, fits an `i64`.
const LARGEST_MULTIPLIER: i64 = i32::MAX as i64;

/// With more, converting each count is quicker.
const MOST_LAGS: usize = 16;

/// Lowest first, with no zero on top.
type Limbs = Vec<u32>;

/// The counts of the possible sums, ascending.
pub(crate) struct DecimalCounts {
    rule: CellRule<i64>,
    /// The cells that the rule can still reach back to, newest first.
    recent: VecDeque<Limbs>,
    /// The number of the newest cell, which has yet to be handed out.
    newest: usize,
}

impl Distribution {
    /// `None` unless the table came from a recurrence with a short rule and small numbers.
    pub(crate) fn decimal_counts(&self, progress: &Progress) -> Result<Option<DecimalCounts>> {
        let Some(recurrence) = &self.recurrence else {
            return Ok(None);
        };
        let rule = recurrence.rule_for_counts(progress)?;
        let rule = rule.with_numbers_up_to(LARGEST_MULTIPLIER);

        let short_rule = rule.filter(|rule| rule.lags.len() <= MOST_LAGS);
        Ok(short_rule.map(|rule| DecimalCounts {
            rule,
            recent: VecDeque::from([limbs_of(&recurrence.first_cell().to_string())]),
            newest: 0,
        }))
    }
}

impl DecimalCounts {
    fn cell(&self, k: usize) -> Limbs {
        let mut sums: Vec<i64> = Vec::new();
        for lag in &self.rule.lags {
            let Some(earlier) = self.recent.get(lag.distance - 1) else {
                break;
            };
            let multiplier = lag.base - k as i64 * lag.slope;
            sums.resize(sums.len().max(earlier.len()), 0);
            for (sum, &limb) in sums.iter_mut().zip(earlier) {
                *sum += multiplier * i64::from(limb);
            }
        }

        let mut limbs = carried(&sums);
        divide(&mut limbs, self.rule.divisor(k));
        limbs
    }
}

impl Iterator for DecimalCounts {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        let reach = self.rule.lags.last().map_or(1, |lag| lag.distance);
        while self.newest < self.rule.cells as usize {
            let digits = digits_of(&self.recent[0]);

            self.newest += 1;
            if self.newest < self.rule.cells as usize {
                self.recent.push_front(self.cell(self.newest));
                self.recent.truncate(reach);
            }
            // An impossible sum has no limbs, and no row.
            if !digits.is_empty() {
                return Some(digits);
            }
        }
        None
    }
}

/// Limbs of any size and sign as proper ones. Together they must not be negative.
fn carried(sums: &[i64]) -> Limbs {
    let mut carry = 0;
    let with_carry = |sum: &i64| {
        let sum = sum + carry;
        carry = sum.div_euclid(BASE);
        (sum - carry * BASE) as u32
    };
    // What is carried out of the top takes two more limbs at most.
    sums.iter().chain(&[0, 0]).map(with_carry).collect()
}

fn divide(limbs: &mut Limbs, divisor: u64) {
    let mut remainder = 0;
    for limb in limbs.iter_mut().rev() {
        let part = remainder * BASE as u64 + u64::from(*limb);
        *limb = (part / divisor) as u32;
        remainder = part % divisor;
    }
    while limbs.last() == Some(&0) {
        limbs.pop();
    }
}

fn limbs_of(digits: &str) -> Limbs {
    let limb = |digits: &[u8]| {
        digits
            .iter()
            .fold(0, |limb, it| 10 * limb + u32::from(it - b'0'))
    };
    digits
        .as_bytes()
        .rchunks(DIGITS_IN_A_LIMB)
        .map(limb)
        .collect()
}

fn digits_of(limbs: &[u32]) -> String {
    /// `000` to `999`.
    static TRIPLES: LazyLock<Vec<[u8; 3]>> = LazyLock::new(|| {
        let triple = |number: u32| [100, 10, 1].map(|place| b'0' + (number / place % 10) as u8);
        (0..1000).map(triple).collect()
    });

    let triples = &*TRIPLES;
    let of_limb =
        |limb: &u32| [1_000_000, 1000, 1].map(|place| triples[(limb / place % 1000) as usize]);
    let digits: Vec<[[u8; 3]; 3]> = limbs.iter().rev().map(of_limb).collect();
    let digits = str::from_utf8(digits.as_flattened().as_flattened()).unwrap_or_default();
    digits.trim_start_matches('0').to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_digits_are_those_of_the_binary_counts() {
        for notation in [
            "0d6",
            "3d1",
            "d2",
            "300d6",
            "40d100-7",
            "60d{0,3,5}",
            "50d6-2*30d4",
            "90d{1:1000,2:7,4:999}",
        ] {
            let distribution = Distribution::of(&notation.parse().unwrap()).unwrap();
            let decimal = distribution.decimal_counts(&Progress::default()).unwrap();
            let converted = distribution.counts().map(|(_, count)| count.to_string());
            assert!(decimal.unwrap().eq(converted), "{notation}");
        }
    }
}
