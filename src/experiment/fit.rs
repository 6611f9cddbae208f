//! Pearson's chi-square test of a tally against the exact distribution.

use std::ops::Range;

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::FromPrimitive;
use statrs::function::gamma::checked_gamma_ur;

use super::Tally;
use crate::dice::SumRange;
use crate::distribution::Source;
use crate::number::Amount;
use crate::number::digits::readable;
use crate::number::{Chance, estimate};
use crate::text::{capitalised, counted, grouped, listed};

/// The usual rule for the chi-square approximation to hold.
const LEAST_EXPECTED: u32 = 5;
/// Floats cannot tell on which side of the rule an expectation this close to it lies.
const TOO_CLOSE_TO_CALL: f64 = 1e-9;
const MOST_POOLS_NAMED: usize = 6;
/// In characters.
const LONGEST_ROLL_COUNT: usize = 15;

#[derive(Clone, Debug)]
pub(crate) enum Fit {
    Tested {
        chi_square: f64,
        /// The degrees of freedom.
        df: usize,
        p_value: f64,
        /// The groups that hold more than one sum.
        pooled: Vec<SumRange>,
        /// How many of those sums make 1.
        parts: i64,
    },
    TooFewRolls {
        needed: String,
    },
    OneSum,
}

impl Fit {
    pub fn of(table: &dyn Source, tally: &Tally) -> Self {
        if table.len() == 1 {
            return Self::OneSum;
        }
        let Some(groups) = groups(table, tally.rolls()) else {
            let needed = readable(&rolls_needed(table), LONGEST_ROLL_COUNT);
            return Self::TooFewRolls { needed };
        };

        let df = groups.len() - 1;
        let mut chi_square = 0.0;
        let mut pooled = Vec::new();
        for indices in groups {
            let low = table.sum(indices.start);
            let high = table.sum(indices.end - 1);
            if low != high {
                pooled.push(table.event_at(indices.clone()));
            }

            let observed = tally.count(table.event_at(indices.clone())) as f64;
            let expected = table.share_of(indices) * tally.rolls() as f64;
            chi_square += (observed - expected).powi(2) / expected;
        }

        // The function is undefined at 0, a perfect match, which every tally equals or passes.
        let p_value = checked_gamma_ur(df as f64 / 2.0, chi_square / 2.0).unwrap_or(1.0);
        Self::Tested {
            chi_square,
            df,
            p_value,
            pooled,
            parts: table.parts(),
        }
    }

    /// All that there is to say: the pooling, the figures and the verdict.
    pub fn sentences(&self, noun: &str) -> Vec<String> {
        let mut sentences = Vec::new();
        sentences.extend(self.pooling(noun));
        sentences.extend(self.figures());
        sentences.push(self.verdict());
        sentences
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

        let degrees = counted(*df as u64, "degree", "degrees");
        let p_value = estimate(*p_value, 4);
        Some(format!(
            "chi-square {chi_square:.4}, {degrees} of freedom, p-value {p_value}"
        ))
    }

    /// `noun` is what a sum is called.
    pub fn pooling(&self, noun: &str) -> Option<String> {
        let Self::Tested { pooled, parts, .. } = self else {
            return None;
        };
        if pooled.is_empty() {
            return None;
        }

        let mut names = Vec::new();
        for sums in pooled.iter().take(MOST_POOLS_NAMED) {
            let [low, high] = [sums.low, sums.high].map(|sum| Amount::new(sum, *parts));
            names.push(match (sums.low, sums.high) {
                (_, SumRange::UNBOUNDED) => format!("{low} or more"),
                (first, _) if first == -SumRange::UNBOUNDED => format!("{high} or less"),
                _ => format!("{low} to {high}"),
            });
        }
        let unnamed = pooled.len() - names.len();
        if unnamed > 0 {
            names.push(format!("{} more groups", grouped(unnamed)));
        }

        let names = listed(&names, "and");
        let sums = capitalised(&format!("{noun}s"));
        Some(format!(
            "{sums} {names} were pooled, so that each group expects at least {LEAST_EXPECTED}."
        ))
    }

    /// "about 73% of the time".
    pub fn how_often(p_value: f64) -> String {
        // The first two bounds are where a percentage would round to 100, or fall below 1.
        match p_value {
            0.995.. => "almost always".into(),
            0.0095.. => format!("about {:.0}% of the time", 100.0 * p_value),
            1e-9.. => {
                let times = rounded_to_two_digits(1.0 / p_value);
                format!("about 1 time in {}", grouped(times))
            }
            _ => "less than 1 time in a billion".into(),
        }
    }

    pub fn verdict(&self) -> String {
        match self {
            Self::OneSum => {
                "These dice have only one possible result, so there is nothing to test.".into()
            }
            Self::TooFewRolls { needed } => format!(
                "Too few rolls for a test: at least {needed} are needed, and more are better."
            ),
            Self::Tested { p_value, .. } => {
                let how_often = Self::how_often(*p_value);
                let advice = advice(*p_value);
                format!("Fair dice would stray this far {how_often}. {advice}")
            }
        }
    }
}

fn advice(p_value: f64) -> &'static str {
    match p_value {
        0.999.. => "That is closer than real rolls usually come: check how they were recorded.",
        0.05.. => "That gives no reason to doubt them, though a small bias could still hide.",
        0.01.. => "That is unusual, but it happens: roll some more before you decide.",
        _ => {
            "That is strong evidence against these dice, \
             or against the way they were rolled or recorded."
        }
    }
}

fn rounded_to_two_digits(number: f64) -> u64 {
    let second_digit = 10f64.powf(number.log10().floor() - 1.0);
    ((number / second_digit).round() * second_digit) as u64
}

/// Groups of indices that each expect enough rolls: the two tails first, then the rest from the
/// left. `None` if there are not even two.
fn groups(table: &dyn Source, rolls: u64) -> Option<Vec<Range<usize>>> {
    let len = table.len();
    let low_tail_end = shortest(len, |sums| expects_enough(table, 0..sums, rolls))?;
    let in_high_tail = |sums| expects_enough(table, len - sums..len, rolls);
    let high_tail_start = len - shortest(len - low_tail_end, in_high_tail)?;

    let mut groups = Vec::new();
    let mut latest = 0..low_tail_end;
    loop {
        let start = latest.end;
        let is_enough = |sums| expects_enough(table, start..start + sums, rolls);
        let Some(sums) = shortest(high_tail_start - start, is_enough) else {
            break;
        };
        groups.push(latest);
        latest = start..start + sums;
    }

    // Sums left over join the group before them.
    groups.push(latest.start..high_tail_start);
    groups.push(high_tail_start..len);
    Some(groups)
}

/// The fewest sums, from 1 to `most`, that are enough. It doubles and then halves, since a group
/// may have one sum or millions.
fn shortest(most: usize, is_enough: impl Fn(usize) -> bool) -> Option<usize> {
    let (mut too_few, mut enough) = (0, most.min(1));
    while enough > too_few && !is_enough(enough) {
        (too_few, enough) = (enough, most.min(2 * enough));
    }

    while enough - too_few > 1 {
        let middle = too_few.midpoint(enough);
        if is_enough(middle) {
            enough = middle;
        } else {
            too_few = middle;
        }
    }
    (enough > too_few).then_some(enough)
}

fn expects_enough(table: &dyn Source, indices: Range<usize>, rolls: u64) -> bool {
    let expected = table.share_of(indices.clone()) * rolls as f64;
    let surplus = expected - f64::from(LEAST_EXPECTED);
    if surplus.abs() > TOO_CLOSE_TO_CALL {
        return surplus > 0.0;
    }
    rolls_for_enough(table, indices).is_some_and(|needed| needed <= rolls.into())
}

/// The fewest rolls that give two groups, which are best cut on one side of the median.
fn rolls_needed(table: &dyn Source) -> BigUint {
    let median = table.first_index(|index| table.share_of(0..index + 1) >= 0.5);
    let with_cut = |cut| {
        let below = rolls_for_enough(table, 0..cut)?;
        Some(below.max(rolls_for_enough(table, cut..table.len())?))
    };
    let cuts = [median, median + 1].into_iter();
    cuts.filter_map(with_cut).min().unwrap_or_default()
}

/// The fewest rolls of which these sums expect enough. `None` if there are no sums.
fn rolls_for_enough(table: &dyn Source, indices: Range<usize>) -> Option<BigUint> {
    if indices.is_empty() {
        return None;
    }
    match table.chance(table.event_at(indices)) {
        Chance::Exact(it) => Some((it.total() * LEAST_EXPECTED).div_ceil(it.count())),
        Chance::Bounded(it) => BigUint::from_f64((f64::from(LEAST_EXPECTED) / it.to_f64()).ceil()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Distribution;

    /// `counts` are those of the sums from 1 up.
    fn fit(notation: &str, counts: &[u64]) -> Fit {
        let table = Distribution::of(&notation.parse().unwrap()).unwrap().table;
        let tally = Tally::from_ascending((1..).zip(counts.iter().copied()));
        Fit::of(&table, &tally)
    }

    #[test]
    fn a_rare_inner_sum_is_pooled_with_its_neighbour() {
        let fit = fit("d{1:10,2:1,3:10,4:10}", &[10, 1, 10, 10]);

        let Fit::Tested { pooled, df, .. } = fit else {
            panic!("there are enough rolls for a test");
        };
        assert_eq!(pooled, [SumRange::between(2, 3)]);
        assert_eq!(df, 2);
    }

    #[test]
    fn expecting_exactly_five_is_enough() {
        assert_eq!(
            fit("d6", &[5; 6]).figures().unwrap(),
            "chi-square 0.0000, 5 degrees of freedom, p-value 1.000"
        );
    }

    #[test]
    fn too_few_rolls_say_how_many_are_needed() {
        let nine_rolls = fit("d6", &[2, 2, 2, 1, 1, 1]);
        assert!(nine_rolls.verdict().contains("at least 10 are needed"));

        let ten_rolls = fit("d6", &[2, 2, 2, 2, 1, 1]);
        assert!(ten_rolls.figures().is_some());
    }
}
