//! Pearson's chi-square test of a tally against the exact distribution.

use std::sync::OnceLock;

use statrs::function::gamma::checked_gamma_ur;

use super::Tally;
use super::exact_chance::{ExactChance, part_of_chi_square};
use super::groups::{LEAST_EXPECTED, groups, rolls_needed};
use crate::dice::Dice;
use crate::dice::SumRange;
use crate::distribution::Source;
use crate::number::digits::readable;
use crate::number::{Amount, estimate};
use crate::text::{capitalised, counted, grouped, listed};

const MOST_POOLS_NAMED: usize = 6;
/// In characters.
const LONGEST_ROLL_COUNT: usize = 15;
/// A tally is doubted as too good only if one so close is rarer than this.
const TOO_GOOD: f64 = 0.001;

#[derive(Clone, Debug)]
pub(crate) enum Fit {
    Tested(Test),
    TooFewRolls { needed: String },
    OneSum,
}

#[derive(Clone, Debug)]
pub(crate) struct Test {
    /// The rolls that each expects, and has.
    pub(super) groups: Vec<(f64, u64)>,
    pub chi_square: f64,
    /// From the chi-square table, which is an approximation.
    pub p_value: f64,
    /// `None` where it is out of reach.
    pub exact: Option<ExactChance>,
    pub(super) fair_classes: OnceLock<Vec<f64>>,
    /// The groups that hold more than one sum.
    pooled: Vec<SumRange>,
    /// How many of those sums make 1.
    parts: i64,
}

/// How many steps may go into the exact chance.
#[derive(Clone, Copy)]
pub(crate) enum Effort {
    None = 0,
    /// For rolls that arrive frame after frame.
    Quick = 500_000,
    /// Under a second.
    Full = 60_000_000,
}

impl Fit {
    pub fn of(table: &dyn Source, tally: &Tally, effort: Effort) -> Self {
        if table.len() == 1 {
            return Self::OneSum;
        }
        let Some(indices) = groups(table, tally) else {
            let needed = readable(&rolls_needed(table), LONGEST_ROLL_COUNT);
            return Self::TooFewRolls { needed };
        };

        let (mut groups, mut pooled) = (Vec::new(), Vec::new());
        for indices in indices {
            let sums = table.event_at(indices.clone());
            pooled.extend((indices.len() > 1).then_some(sums));
            let expected = table.share_of(indices) * tally.rolls() as f64;
            groups.push((expected, tally.count(sums)));
        }
        let parts = groups
            .iter()
            .map(|&(expected, observed)| part_of_chi_square(expected, observed));
        let chi_square: f64 = parts.sum();

        // The function is undefined at 0, a perfect match, which every tally equals or passes.
        let p_value =
            checked_gamma_ur((groups.len() - 1) as f64 / 2.0, chi_square / 2.0).unwrap_or(1.0);
        let has_exact_shares = table.all_ways().exact().is_some();
        Self::Tested(Test {
            exact: has_exact_shares
                .then(|| ExactChance::of(&groups, effort as usize))
                .flatten(),
            fair_classes: OnceLock::new(),
            parts: table.parts(),
            groups,
            chi_square,
            p_value,
            pooled,
        })
    }

    pub fn test(&self) -> Option<&Test> {
        match self {
            Self::Tested(test) => Some(test),
            Self::TooFewRolls { .. } | Self::OneSum => None,
        }
    }

    /// All that there is to say: the pooling, the figures and the verdict.
    pub fn sentences(&self, dice: &Dice) -> Vec<String> {
        let pooling = self.pooling(dice.printed_noun());
        let sentences = [pooling, self.figures(), Some(self.verdict(dice))];
        sentences.into_iter().flatten().collect()
    }

    pub fn figures(&self) -> Option<String> {
        let test = self.test()?;
        Some(format!(
            "chi-square {:.4}, {} of freedom, p-value {} (from the table)",
            test.chi_square,
            counted(test.df() as u64, "degree", "degrees"),
            estimate(test.p_value, 4)
        ))
    }

    /// `noun` is what a sum is called.
    pub fn pooling(&self, noun: &str) -> Option<String> {
        let Self::Tested(Test { pooled, parts, .. }) = self else {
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
            "{sums} {names} were pooled for the test, in which each group expects at least {LEAST_EXPECTED}."
        ))
    }

    pub fn verdict(&self, dice: &Dice) -> String {
        dice.reworded(&match self {
            Self::OneSum => {
                "These dice have only one possible result, so there is nothing to test.".into()
            }
            Self::TooFewRolls { needed } => format!(
                "Too few rolls for a test: at least {needed} are needed, and more are better."
            ),
            Self::Tested(test) => format!(
                "Fair dice would stray this far {}. {}",
                test.how_often(),
                test.advice()
            ),
        })
    }
}

impl Test {
    /// The degrees of freedom.
    pub fn df(&self) -> usize {
        self.groups.len() - 1
    }

    /// The exact chance, or else the table's.
    pub fn chance(&self) -> f64 {
        self.exact.map_or(self.p_value, ExactChance::to_f64)
    }

    /// Whether another chi-square is at least as large, but for rounding.
    pub fn is_reached_by(&self, chi_square: f64) -> bool {
        chi_square >= self.chi_square * (1.0 - 1e-9)
    }

    /// "about 73% of the time". The table's figure is good for one digit, and for none far out.
    pub fn how_often(&self) -> String {
        let chance = self.chance();
        let one_in = |digits| grouped(rounded(1.0 / chance, digits));
        // The bounds are where a percentage would round to 100, or fall below 1.
        match (self.exact.is_some(), chance) {
            (true, 0.999_999_999..) => "every time".into(),
            (true, 0.995..) | (false, 0.95..) => "almost always".into(),
            (true, 0.0095..) => format!("about {:.0}% of the time", 100.0 * chance),
            (true, 1e-9..) => format!("about 1 time in {}", one_in(2)),
            (true, _) => "less than 1 time in a billion".into(),
            (false, 0.0095..) => {
                format!("roughly {}% of the time", rounded(100.0 * chance, 1).max(1))
            }
            (false, 0.0005..) => format!("roughly 1 time in {}", one_in(1)),
            (false, _) => "very rarely".into(),
        }
    }

    fn advice(&self) -> &'static str {
        if self.exact.is_some_and(|it| it.of_one_so_close < TOO_GOOD) {
            return "That is closer than real rolls usually come: check how they were recorded.";
        }
        match self.chance() {
            0.05.. => "That gives no reason to doubt them, though a small bias could still hide.",
            0.01.. => "That is unusual, but it happens: roll some more before you decide.",
            _ => {
                "That is strong evidence against these dice, \
                 or against the way they were rolled or recorded."
            }
        }
    }
}

/// To so many significant digits.
fn rounded(number: f64, digits: i32) -> u64 {
    let last_digit = 10f64.powi(number.log10().floor() as i32 + 1 - digits);
    ((number / last_digit).round() * last_digit).round() as u64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Distribution;

    /// `counts` are those of the sums from 1 up.
    fn fit(notation: &str, counts: &[u64]) -> Fit {
        let table = Distribution::of(&notation.parse().unwrap()).unwrap().table;
        let tally = Tally::from_ascending((1..).zip(counts.iter().copied()));
        Fit::of(&table, &tally, Effort::Full)
    }

    #[test]
    fn a_rare_inner_sum_is_pooled_with_its_neighbour() {
        let fit = fit("d{1:10,2:1,3:10,4:10}", &[10, 1, 10, 10]);

        let Fit::Tested(test) = fit else {
            panic!("there are enough rolls for a test");
        };
        assert_eq!(test.pooled, [SumRange::between(2, 3)]);
        assert_eq!(test.df(), 2);
    }

    #[test]
    fn expecting_exactly_five_is_enough() {
        assert_eq!(
            fit("d6", &[5; 6]).figures().unwrap(),
            "chi-square 0.0000, 5 degrees of freedom, p-value 1.000 (from the table)"
        );
    }

    #[test]
    fn too_few_rolls_say_how_many_are_needed() {
        let nine_rolls = fit("d6", &[2, 2, 2, 1, 1, 1]);
        assert!(
            nine_rolls
                .verdict(&Dice::default())
                .contains("at least 10 are needed")
        );

        let ten_rolls = fit("d6", &[2, 2, 2, 2, 1, 1]);
        assert!(ten_rolls.figures().is_some());
    }

    #[test]
    fn the_verdict_rests_on_the_exact_chance() {
        for (dice, counts, words) in [
            (
                "d2",
                &[8, 2][..],
                "about 11% of the time. That gives no reason",
            ),
            (
                "d2",
                &[60, 40],
                "about 6% of the time. That gives no reason",
            ),
            ("d2", &[25, 25], "every time. That gives no reason"),
            ("d6", &[10; 6], "closer than"),
            (
                "d6",
                &[100_500, 99_500, 100_000, 100_300, 99_700, 100_000],
                "roughly 20%",
            ),
            ("d6", &[100_000; 6], "closer than"),
        ] {
            let verdict = fit(dice, counts).verdict(&Dice::default());
            assert!(verdict.contains(words), "{verdict}");
        }
    }

    #[test]
    fn fair_classes_stray_as_often_as_the_exact_chance_says() {
        let Fit::Tested(test) = fit("d6", &[9, 11, 10, 13, 11, 6]) else {
            panic!("there are enough rolls for a test");
        };
        let classes = test.fair_classes().iter();
        let as_far = classes.filter(|it| test.is_reached_by(**it)).count();
        // 749 in 1,000 are expected, give or take 14.
        assert!((700..800).contains(&as_far), "{as_far}");
    }
}
