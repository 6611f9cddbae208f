//! Pearson's chi-square test of a tally against the exact distribution.

use std::ops::Range;

use num_integer::Integer;
use statrs::function::gamma::checked_gamma_ur;

use super::Tally;
use crate::dice::Event;
use crate::distribution::Table;
use crate::number::digits::readable;
use crate::text::{grouped, listed};

/// The usual rule for the chi-square approximation to hold.
const LEAST_EXPECTED: u32 = 5;
const MOST_POOLS_NAMED: usize = 6;

#[derive(Clone, Debug)]
pub(crate) enum Fit {
    Tested {
        chi_square: f64,
        df: usize,
        p_value: f64,
        pooled: Vec<(i64, i64)>,
    },
    TooFewRolls {
        needed: String,
    },
    OneSum,
}

/// Groups of indices that each expect enough rolls: the two tails first, then the rest from the left.
fn groups(table: &Table, rolls: u64) -> Option<Vec<Range<usize>>> {
    let enough = |indices: Range<usize>| {
        let surplus = table.share_of(indices.clone()) * rolls as f64 - f64::from(LEAST_EXPECTED);
        if surplus.abs() > 1e-9 {
            surplus > 0.0
        } else {
            table.count_of(indices) * rolls >= table.total() * LEAST_EXPECTED
        }
    };
    let len = table.len();
    let low_end = (1..=len).find(|&end| enough(0..end))?;
    let high_start = (low_end..len).rfind(|&start| enough(start..len))?;
    let mut ends = vec![0, low_end];
    for end in low_end + 1..=high_start {
        if enough(ends[ends.len() - 1]..end) {
            ends.push(end);
        }
    }
    // Sums left over join the group before them.
    ends.pop();
    ends.extend([high_start, len]);
    Some(ends.windows(2).map(|pair| pair[0]..pair[1]).collect())
}

/// The fewest rolls that give two groups, which are best cut beside the median.
fn rolls_needed(table: &Table) -> String {
    let middle = table.first_index(|index| table.share_of(0..index + 1) >= 0.5);
    let smaller_side = |cut: usize| table.count_of(0..cut).min(table.count_of(cut..table.len()));
    readable(
        &(table.total() * LEAST_EXPECTED)
            .div_ceil(&smaller_side(middle).max(smaller_side(middle + 1))),
        15,
    )
}

impl Fit {
    pub fn of(table: &Table, tally: &Tally) -> Self {
        if table.len() == 1 {
            return Self::OneSum;
        }
        let Some(groups) = groups(table, tally.rolls()) else {
            return Self::TooFewRolls {
                needed: rolls_needed(table),
            };
        };
        let (mut chi_square, mut pooled, df) = (0.0, Vec::new(), groups.len() - 1);
        for indices in groups {
            let (low, high) = (table.sum(indices.start), table.sum(indices.end - 1));
            let expected = table.share_of(indices) * tally.rolls() as f64;
            chi_square +=
                (tally.count(Event::between(low, high)) as f64 - expected).powi(2) / expected;
            if low != high {
                pooled.push((low, high));
            }
        }
        // The function is undefined at 0, a perfect match, which every tally equals or passes.
        let p_value = checked_gamma_ur(df as f64 / 2.0, chi_square / 2.0).unwrap_or(1.0);
        Self::Tested {
            chi_square,
            df,
            p_value,
            pooled,
        }
    }

    pub fn figures(&self) -> Option<String> {
        let Self::Tested {
            chi_square,
            df,
            p_value,
            ..
        } = self
        else {
            return None;
        };
        let p_value = crate::number::estimate(*p_value, 4);
        let degrees = crate::text::counted(*df as u64, "degree", "degrees");
        Some(format!(
            "chi-square {chi_square:.4}, {degrees} of freedom, p-value {p_value}"
        ))
    }

    pub fn pooling(&self) -> Option<String> {
        let Self::Tested { pooled, .. } = self else {
            return None;
        };
        let mut named: Vec<String> = pooled
            .iter()
            .take(MOST_POOLS_NAMED)
            .map(|(low, high)| format!("{low} to {high}"))
            .collect();
        if pooled.len() > MOST_POOLS_NAMED {
            named.push(format!(
                "{} more groups",
                grouped(pooled.len() - MOST_POOLS_NAMED)
            ));
        }
        (!named.is_empty()).then(|| {
            format!(
                "Sums {} were pooled, so that each group expects at least {LEAST_EXPECTED}.",
                listed(&named, "and")
            )
        })
    }

    /// "about 73% of the time".
    pub fn how_often(p_value: f64) -> String {
        match p_value {
            0.995.. => "almost always".into(),
            0.0095.. => format!("about {:.0}% of the time", 100.0 * p_value),
            1e-9.. => {
                let round = 10f64.powf((1.0 / p_value).log10().floor() - 1.0);
                format!(
                    "about 1 time in {}",
                    grouped(((1.0 / p_value / round).round() * round) as u64)
                )
            }
            _ => "less than 1 time in a billion".into(),
        }
    }

    pub fn verdict(&self) -> String {
        match self {
            Self::OneSum => {
                "These dice have only one possible sum, so there is nothing to test.".into()
            }
            Self::TooFewRolls { needed } => {
                format!(
                    "Too few rolls for a test: at least {needed} are needed, and more are better."
                )
            }
            Self::Tested { p_value, .. } => {
                let advice = match *p_value {
                    0.999.. => {
                        "That is closer than real rolls usually come: check how they were recorded."
                    }
                    0.05.. => {
                        "That gives no reason to doubt them, though a small bias could still hide."
                    }
                    0.01.. => "That is unusual, but it happens: roll some more before you decide.",
                    _ => {
                        "That is strong evidence against these dice, or against the way they were rolled or recorded."
                    }
                };
                format!(
                    "Fair dice would stray this far {}. {advice}",
                    Self::how_often(*p_value)
                )
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fit(notation: &str, first: i64, counts: &[u64]) -> Fit {
        let table = crate::Distribution::of(&notation.parse().unwrap())
            .unwrap()
            .table;
        Fit::of(
            &table,
            &Tally::from_ascending((first..).zip(counts.iter().copied())),
        )
    }

    #[test]
    fn a_rare_inner_sum_is_pooled_with_its_neighbour() {
        let Fit::Tested { pooled, df, .. } = fit("d{1:10,2:1,3:10,4:10}", 1, &[10, 1, 10, 10])
        else {
            panic!()
        };
        assert_eq!((pooled, df), (vec![(2, 3)], 2));
    }

    #[test]
    fn expecting_exactly_five_is_enough() {
        assert_eq!(
            fit("d6", 1, &[5; 6]).figures().unwrap(),
            "chi-square 0.0000, 5 degrees of freedom, p-value 1.000"
        );
    }

    #[test]
    fn too_few_rolls_say_how_many_are_needed() {
        assert!(
            fit("d6", 1, &[2, 2, 2, 1, 1, 1])
                .verdict()
                .contains("at least 10 are needed")
        );
        assert!(fit("d6", 1, &[2, 2, 2, 2, 1, 1]).figures().is_some());
    }
}
