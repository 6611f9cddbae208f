//! The exact chance of a chi-square at least as large, by dynamic programming over the groups.
//!
//! The groups are split into two halves. In each, one group after another is added, and a state is
//! how many rolls the groups so far have and what they add to the chi-square. A state that is sure to
//! pass the observed chi-square is only counted as *beyond*, so the others lie in a small ellipse.
//! The two halves are then paired, which takes one pass over each.

use std::f64::consts::LN_10;
use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use crate::number::saturating_usize;

/// Two chi-squares this near, for their size, differ only by rounding.
const TIE: f64 = 1e-11;
const SAME_STATE: f64 = TIE / 64.0;
/// A chance this many powers of e below that of the tally itself changes no digit.
const NEGLIGIBLE: f64 = 45.0;
/// The logarithm of a chance that floats can still add up.
const LEAST_IN_FLOATS: f64 = -650.0;
/// What it costs to keep a state, or to find a binomial chance, in steps from one state to another.
const STEPS_PER_STATE: usize = 8;
const STEPS_PER_BINOMIAL: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(crate) struct ExactChance {
    /// Of a chi-square at least as large. It can be far below any float.
    logarithm: f64,
    /// Of one that is no larger.
    pub of_one_so_close: f64,
}

impl ExactChance {
    /// From the number of rolls that each group expects, and has. `None` if it takes more `steps`.
    pub fn of(groups: &[(f64, u64)], steps: usize) -> Option<Self> {
        let mut counter = Counter::of(groups, steps);
        let mut expected: Vec<f64> = groups.iter().map(|(expected, _)| *expected).collect();
        // Like groups share their states.
        expected.sort_by(f64::total_cmp);
        let (first, second) = expected.split_at(expected.len() / 2);

        let first_half = counter.half(first)?;
        let is_twin = |(one, other): (&f64, &f64)| (one - other).abs() <= SAME_STATE * one;
        let chance = match first.len() == second.len() && first.iter().zip(second).all(is_twin) {
            true => counter.paired(&first_half, &first_half),
            false => {
                let second_half = counter.half(second)?;
                counter.paired(&first_half, &second_half)
            }
        };
        chance.filter(|it| groups.len() == 2 || it.logarithm > LEAST_IN_FLOATS)
    }

    pub fn to_f64(self) -> f64 {
        self.logarithm.exp()
    }

    /// For JSON: ten digits, or six where the logarithm has used up the others.
    pub fn digits(self) -> String {
        if self.logarithm > LEAST_IN_FLOATS {
            let rounded = format!("{:.9e}", self.to_f64()).parse::<f64>();
            return serde_json::Value::from(rounded.unwrap_or_default()).to_string();
        }
        let tens = self.logarithm / LN_10;
        format!("{:.5}e{}", 10f64.powf(tens - tens.floor()), tens.floor())
    }
}

/// The chi-square of some groups, given how many rolls they have together.
#[derive(Default)]
struct ChanceRow {
    /// Ascending, each with its chance.
    states: Vec<(f64, f64)>,
    /// The chance of each state and all that are larger. The last is that of those beyond.
    from_here: Vec<f64>,
}

/// Some groups. With any number of rolls that has no row, they are beyond.
#[derive(Default)]
struct Half {
    expected: f64,
    fewest_rolls: u64,
    rows: Vec<ChanceRow>,
}

struct Counter {
    rolls: u64,
    /// The least chi-square that is no smaller than the observed one, and the most that is no larger.
    observed: RangeInclusive<f64>,
    /// The logarithm of a chance that can be left out.
    negligible: f64,
    steps_left: usize,
}

pub(super) fn part_of_chi_square(expected: f64, observed: u64) -> f64 {
    (observed as f64 - expected).powi(2) / expected
}

impl ChanceRow {
    fn new(mut states: Vec<(f64, f64)>, beyond: f64) -> Self {
        states.sort_unstable_by(|one, other| one.0.total_cmp(&other.0));
        let mut from_here = vec![beyond; states.len() + 1];
        for (index, (_, chance)) in states.iter().enumerate().rev() {
            from_here[index] = from_here[index + 1] + chance;
        }
        Self { states, from_here }
    }

    /// How many states are at most `most`.
    fn up_to(&self, most: f64) -> usize {
        self.states.partition_point(|(own, _)| *own <= most)
    }

    /// The chance that this and another add up to more than `least`.
    fn together_above(&self, other: &Self, least: f64) -> f64 {
        let mut first_above = other.states.len();
        let of_states = self.states.iter().map(|(own, chance)| {
            while first_above > 0 && own + other.states[first_above - 1].0 > least {
                first_above -= 1;
            }
            chance * other.from_here[first_above]
        });
        of_states.sum::<f64>() + self.from_here[self.states.len()]
    }
}

impl Half {
    fn row(&self, rolls: u64) -> Option<&ChanceRow> {
        self.rows
            .get(saturating_usize(rolls.checked_sub(self.fewest_rolls)?))
    }
}

impl Counter {
    fn of(groups: &[(f64, u64)], steps_left: usize) -> Self {
        let rolls: u64 = groups.iter().map(|(_, observed)| observed).sum();
        let ln_factorial = |number: u64| libm::lgamma(number as f64 + 1.0);
        let (mut chi_square, mut of_this_tally) = (0.0, ln_factorial(rolls));
        for &(expected, observed) in groups {
            chi_square += part_of_chi_square(expected, observed);
            of_this_tally +=
                observed as f64 * (expected / rolls as f64).ln() - ln_factorial(observed);
        }
        let tie = TIE * (chi_square + 1.0);
        Self {
            rolls,
            observed: chi_square - tie..=chi_square + tie,
            negligible: of_this_tally - NEGLIGIBLE,
            steps_left,
        }
    }

    fn spend(&mut self, steps: usize) -> Option<()> {
        self.steps_left = self.steps_left.checked_sub(steps)?;
        Some(())
    }

    fn half(&mut self, expected: &[f64]) -> Option<Half> {
        let no_groups = Half {
            rows: vec![ChanceRow::new(vec![(0.0, 1.0)], 0.0)],
            ..Half::default()
        };
        expected
            .iter()
            .try_fold(no_groups, |half, group| self.with_group(&half, *group))
    }

    fn with_group(&mut self, half: &Half, group: f64) -> Option<Half> {
        let (all, expected) = (self.rolls as f64, half.expected + group);
        let (most, others_expect) = (*self.observed.end(), all - expected);
        let reach = (most * expected * others_expect / all).sqrt();
        let fewest_rolls = (expected - reach).ceil() as u64;

        let mut rows = Vec::new();
        for rolls in fewest_rolls..=self.rolls.min((expected + reach) as u64) {
            // The other groups add least if they share their surplus evenly.
            let room = most - part_of_chi_square(others_expect, self.rolls - rolls);
            rows.push(self.row_with_group(half, group, rolls, room)?);
        }
        Some(Half {
            expected,
            fewest_rolls,
            rows,
        })
    }

    /// A chi-square above `room` is beyond.
    fn row_with_group(
        &mut self,
        half: &Half,
        group: f64,
        rolls: u64,
        room: f64,
    ) -> Option<ChanceRow> {
        let (mut states, mut beyond) = (FxHashMap::<u64, (f64, f64)>::default(), 0.0);
        let grain = 1.0 / (SAME_STATE * (self.observed.end() + 1.0));

        for (in_group, logarithm) in self.binomial(rolls, group, half.expected)? {
            let (chance, added) = (logarithm.exp(), part_of_chi_square(group, in_group));
            let Some(row) = half.row(rolls - in_group) else {
                beyond += chance;
                continue;
            };
            let within = row.up_to(room - added);
            self.spend(within)?;
            beyond += chance * row.from_here[within];
            for (earlier, own_chance) in &row.states[..within] {
                let chi_square = earlier + added;
                let state = states
                    .entry((chi_square * grain + 0.5) as u64)
                    .or_insert((chi_square, 0.0));
                state.1 += chance * own_chance;
            }
        }
        self.spend(STEPS_PER_STATE * (states.len() + 1))?;
        Some(ChanceRow::new(states.into_values().collect(), beyond))
    }

    fn paired(&mut self, first: &Half, second: &Half) -> Option<ExactChance> {
        let (mut at_least, mut larger) = (Vec::new(), 0.0);
        for (in_first, logarithm) in self.binomial(self.rolls, first.expected, second.expected)? {
            let rows = first.row(in_first).zip(second.row(self.rolls - in_first));
            let above = |least| rows.map_or(1.0, |(one, other)| one.together_above(other, least));
            at_least.push(logarithm + above(*self.observed.start()).ln());
            larger += logarithm.exp() * above(*self.observed.end());
        }
        Some(ExactChance {
            logarithm: logarithm_of_sum(at_least.into_iter()).min(0.0),
            of_one_so_close: 1.0 - larger,
        })
    }

    /// How many of the rolls fall to one side, at these odds, with the logarithm of each chance.
    /// Each comes from its neighbour's, since factorials would lose digits.
    fn binomial(&mut self, rolls: u64, side: f64, other: f64) -> Option<Vec<(u64, f64)>> {
        let likeliest = rolls.min(((rolls + 1) as f64 * side / (side + other)) as u64);
        let step_up = |from: u64| ((rolls - from) as f64 * side / ((from + 1) as f64 * other)).ln();

        let mut chances = vec![(likeliest, 0.0)];
        for goes_up in [false, true] {
            let (mut number, mut logarithm) = (likeliest, 0.0);
            while logarithm > self.negligible && number != if goes_up { rolls } else { 0 } {
                self.spend(STEPS_PER_BINOMIAL)?;
                (number, logarithm) = match goes_up {
                    true => (number + 1, logarithm + step_up(number)),
                    false => (number - 1, logarithm - step_up(number - 1)),
                };
                chances.push((number, logarithm));
            }
        }
        let total = logarithm_of_sum(chances.iter().map(|(_, logarithm)| *logarithm));
        chances.iter_mut().for_each(|(_, it)| *it -= total);
        Some(chances)
    }
}

fn logarithm_of_sum(logarithms: impl Iterator<Item = f64> + Clone) -> f64 {
    let largest = logarithms.clone().fold(f64::MIN, f64::max);
    largest + logarithms.map(|it| (it - largest).exp()).sum::<f64>().ln()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    /// Every tally of so many rolls, with the weight of the rolls that make it.
    fn tallies(weights: &[u64], rolls: u64) -> Vec<(Vec<u64>, f64)> {
        let Some((weight, others)) = weights.split_first() else {
            return Vec::from_iter((rolls == 0).then_some((Vec::new(), 1.0)));
        };
        let (mut all, mut ways) = (Vec::new(), 1.0);
        for own in 0..=rolls {
            for (rest, rest_ways) in tallies(others, rolls - own) {
                all.push(([vec![own], rest].concat(), ways * rest_ways));
            }
            ways *= (weight * (rolls - own)) as f64 / (own + 1) as f64;
        }
        all
    }

    proptest! {
        #![proptest_config(seeded(150))]

        #[test]
        fn both_chances_match_enumeration(groups in prop::collection::vec((1..5u64, 0..6u64), 2..6)) {
            let (weights, observed): (Vec<u64>, Vec<u64>) = groups.iter().copied().unzip();
            let (total, rolls) = (weights.iter().sum::<u64>() as f64, observed.iter().sum::<u64>());
            prop_assume!(rolls > 0);

            // In whole numbers, this rises and falls with the chi-square.
            let size = |tally: &[u64]| tally.iter().zip(&weights).map(|(it, by)| it * it * 12 / by).sum::<u64>();
            let chance_of = |is_wanted: fn(&u64, &u64) -> bool| {
                let all = tallies(&weights, rolls).into_iter();
                let wanted = all.filter(|(tally, _)| is_wanted(&size(tally), &size(&observed)));
                wanted.map(|(_, ways)| ways).sum::<f64>() / total.powi(rolls as i32)
            };

            let expected = weights.iter().map(|it| *it as f64 / total * rolls as f64);
            let found = ExactChance::of(&Vec::from_iter(expected.zip(observed.clone())), usize::MAX).unwrap();
            prop_assert!((found.to_f64() / chance_of(u64::ge) - 1.0).abs() < 1e-11);
            prop_assert!((found.of_one_so_close - chance_of(u64::le)).abs() < 1e-11);
        }
    }

    #[test]
    fn a_chance_below_any_float_keeps_its_digits() {
        // Twice 2^-100000, which is 1.000998903…e-30103.
        let all_heads = ExactChance::of(&[(50_000.0, 100_000), (50_000.0, 0)], usize::MAX);
        assert_eq!(all_heads.unwrap().digits(), "2.00200e-30103");
    }
}
