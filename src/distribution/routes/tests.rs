//! Random compound dice, against plain enumeration in floats. An explosion is followed until what is
//! left is too small for a float to show.

use std::collections::BTreeMap;

use proptest::prelude::*;

use crate::dice::{Dice, Question, SumRange};
use crate::distribution::{Distribution, End};
use crate::experiment::Simulation;
use crate::progress::Progress;
use crate::testing::seeded;

const NEGLIGIBLE: f64 = 1e-22;

/// Notation, and the probability of each sum.
#[derive(Clone, Debug)]
struct Notated {
    notation: String,
    chances: BTreeMap<i64, f64>,
}

fn gathered(chances: impl Iterator<Item = (i64, f64)>) -> BTreeMap<i64, f64> {
    let mut by_sum = BTreeMap::new();
    for (sum, chance) in chances.filter(|(_, chance)| *chance > NEGLIGIBLE * 1e-3) {
        *by_sum.entry(sum).or_default() += chance;
    }
    by_sum
}

impl Notated {
    fn new(notation: String, chances: impl Iterator<Item = (i64, f64)>) -> Self {
        let chances = gathered(chances);
        Self { notation, chances }
    }

    fn each(&self) -> impl Iterator<Item = (i64, f64)> {
        self.chances.iter().map(|(sum, chance)| (*sum, *chance))
    }

    fn changed(&self, notation: String, change: impl Fn(i64) -> i64) -> Self {
        Self::new(
            notation,
            self.each().map(|(sum, chance)| (change(sum), chance)),
        )
    }

    fn joined(&self, other: &Self, notation: String, join: impl Fn(i64, i64) -> i64) -> Self {
        let pairs = self
            .each()
            .flat_map(|one| other.each().map(move |another| (one, another)));
        Self::new(notation, pairs.map(|((a, p), (b, q))| (join(a, b), p * q)))
    }

    fn added(&self, dice: i64) -> Self {
        let none = Self::new(String::new(), [(0, 1.0)].into_iter());
        (0..dice).fold(none, |all, _| all.joined(self, String::new(), |a, b| a + b))
    }

    fn chance(&self, is_wanted: impl Fn(i64) -> bool) -> f64 {
        self.each()
            .filter(|(sum, _)| is_wanted(*sum))
            .map(|(_, chance)| chance)
            .sum()
    }

    fn mean_of(&self, value: impl Fn(f64) -> f64) -> f64 {
        self.each()
            .map(|(sum, chance)| value(sum as f64) * chance)
            .sum()
    }
}

/// One die from 1 to `faces` that goes on from the face `from` up, and adds each throw's `score`.
fn thrown(faces: i64, from: i64, score: impl Fn(i64) -> i64) -> Notated {
    let (mut going, mut stopped) = (BTreeMap::from([(0, 1.0)]), Vec::new());
    while going.values().sum::<f64>() > NEGLIGIBLE {
        let mut next = Vec::new();
        for (sum, chance) in going {
            for face in 1..=faces {
                let list = if face >= from {
                    &mut next
                } else {
                    &mut stopped
                };
                list.push((sum + score(face), chance / faces as f64));
            }
        }
        going = gathered(next.into_iter());
    }
    Notated::new(String::new(), stopped.into_iter())
}

/// Three such dice, of which those at some ranks are scored.
fn ranked(die: &Notated, notation: String, score: impl Fn([i64; 3]) -> i64) -> Notated {
    let mut chances = Vec::new();
    for ((a, p), (b, q)) in die
        .each()
        .flat_map(|one| die.each().map(move |two| (one, two)))
    {
        for (c, r) in die.each().filter(|(_, r)| p * q * r > NEGLIGIBLE * 1e-3) {
            let mut faces = [a, b, c];
            faces.sort_unstable();
            chances.push((score(faces), p * q * r));
        }
    }
    Notated::new(notation, chances.into_iter())
}

fn pool() -> impl Strategy<Value = Notated> {
    (0..11, 1i64..3, 3i64..6, 2i64..8).prop_map(|(kind, count, faces, bound)| {
        let plain = thrown(faces, faces + 1, |face| face);
        let exploding = thrown(faces, faces, |face| face);
        let named = |known: Notated, suffix: &str| {
            known.changed(format!("{count}d{faces}{suffix}"), |sum| sum)
        };
        let of_three = |die, suffix: &str, score: &dyn Fn([i64; 3]) -> i64| {
            ranked(die, format!("3d{faces}{suffix}"), score)
        };

        match kind {
            0 => named(plain.added(count), ""),
            1 => named(exploding.added(count), "!"),
            2 => named(
                thrown(faces, faces, |face| face.max(2)).added(count),
                "min2!!",
            ),
            3 => named(
                thrown(faces, faces, |face| (face >= 3).into()).added(count),
                "!cs>=3",
            ),
            4 => named(
                thrown(faces, faces, |face| (face < 2).into()).added(count),
                "!cs<2",
            ),
            5 => {
                let counted = exploding.changed(String::new(), |sum| (sum >= bound).into());
                named(counted.added(count), &format!("!!cs>={bound}"))
            }
            6 => of_three(&exploding, "!!kh2", &|[_, b, c]| b + c),
            7 => of_three(&exploding, "!!dh1dl1", &|[_, b, _]| b),
            8 => of_three(&plain, "dl1dh1", &|[_, b, _]| b),
            9 => of_three(&exploding, &format!("!!kl2cs={bound}"), &|[a, b, _]| {
                i64::from(a == bound) + i64::from(b == bound)
            }),
            _ => {
                let (die, marks) = if bound % 2 == 0 {
                    (&plain, "")
                } else {
                    (&exploding, "!")
                };
                let of_each = (0..3).flat_map(|dice| die.added(dice).chances);
                Notated::new(
                    format!("(d3-1)d{faces}{marks}"),
                    of_each.map(|(sum, chance)| (sum, chance / 3.0)),
                )
            }
        }
    })
}

fn compound() -> impl Strategy<Value = Notated> {
    pool().prop_recursive(2, 3, 2, |inner| {
        (0..10, inner.clone(), inner, -3i64..4).prop_map(|(kind, one, other, number)| {
            let (a, b) = (&one.notation, &other.notation);
            match kind {
                0 => one.joined(&other, format!("({a})+({b})"), |a, b| a + b),
                1 => one.joined(&other, format!("({a})-({b})"), |a, b| a - b),
                2 => one.joined(&other, format!("max({a},{b})"), i64::max),
                3 => one.joined(&other, format!("min({a},{b})"), i64::min),
                4 => {
                    let die = thrown(3, 4, |face| face + number);
                    one.joined(&die, format!("({a})*(d3+{number})"), |a, b| a * b)
                }
                5 => one.changed(format!("({a})*{number}+2"), |sum| sum * number + 2),
                6 => one.changed(format!("abs(({a})-6)"), |sum| (sum - 6).abs()),
                7 => one.changed(format!("floor((({a})-5)/3)"), |sum| (sum - 5).div_euclid(3)),
                8 => one.changed(format!("ceil(({a})/2)"), |sum| (sum + 1).div_euclid(2)),
                _ => {
                    let both = one.each().chain(other.each());
                    Notated::new(
                        format!("pick({a},{b})"),
                        both.map(|(sum, chance)| (sum, chance / 2.0)),
                    )
                }
            }
        })
    })
}

fn is_near(found: f64, expected: f64) -> bool {
    (found - expected).abs() <= 1e-10 * expected.abs() + 1e-19
}

fn answer(question: &str) -> String {
    let question: Question = question.parse().unwrap();
    question.probability().unwrap().to_string()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn tables_moments_and_questions_match_enumeration(known in compound(), bound in -5i64..25) {
        let dice: Dice = match known.notation.parse() {
            Ok(dice) => dice,
            Err(error) => {
                prop_assert!(error.to_string().contains("no end in either direction"), "{error}");
                return Ok(());
            }
        };
        prop_assert_eq!(dice.to_string().parse::<Dice>().unwrap(), dice.clone());

        let distribution = Distribution::compute(&dice, &Progress::default()).unwrap();
        let Distribution { table, moments, .. } = &distribution;
        for (sum, _) in table.all_rows() {
            let is_in_row = |other| match table.rest() {
                Some(End::Low) if sum == table.lowest() => other <= sum,
                Some(End::High) if sum == table.highest() => other >= sum,
                _ => other == sum,
            };
            let found = distribution.probability(sum..=sum).to_f64();
            prop_assert!(is_near(found, known.chance(is_in_row)), "{sum}: {found}");
        }

        // The table stops as soon as it may.
        if table.rest() == Some(End::High) {
            prop_assert!(known.chance(|sum| sum >= table.highest()) < 1e-9);
            prop_assert!(known.chance(|sum| sum >= table.sum(table.len() - 2)) >= 1e-9);
        }

        let mean = known.mean_of(|sum| sum);
        prop_assert!((moments.mean.to_f64() - mean).abs() < 1e-11);
        let variance = known.mean_of(|sum| (sum - mean).powi(2));
        prop_assert!((moments.variance.to_f64() - variance).abs() < 1e-9);

        let question: Question = format!("{} <= {bound}", known.notation).parse().unwrap();
        let found = question.probability().unwrap().to_f64();
        prop_assert!((found - known.chance(|sum| sum <= bound)).abs() < 1e-12);
    }

    #[test]
    fn simulated_rolls_match_enumeration(known in compound()) {
        let Ok(dice) = known.notation.parse::<Dice>() else {
            return Ok(());
        };
        let rolled = |stops: &[u64]| {
            let mut simulation = Simulation::new(&dice, 7);
            for &stop in stops {
                simulation.roll_to(stop, stop, &Progress::default()).unwrap();
            }
            simulation.tally
        };
        let tally = rolled(&[2000]);
        prop_assert_eq!(&tally, &rolled(&[1, 30, 100, 2000]));

        // By the Dvoretzky-Kiefer-Wolfowitz bound, chance passes this once in 10,000 runs.
        for (sum, _) in known.each() {
            let share = tally.count(SumRange::at_most(sum)) as f64 / 2000.0;
            prop_assert!((share - known.chance(|other| other <= sum)).abs() < 0.05);
        }
    }
}

#[test]
fn a_question_is_exact_however_far_out() {
    let six = num_bigint::BigUint::from(6u32);
    assert_eq!(answer("d6! = 601"), format!("1/{}", six.pow(101)));
    assert_eq!(answer("-d6! <= -601"), format!("1/{}", six.pow(100)));
    assert_eq!(
        answer("d{1:1,2:999999999}! = 3"),
        "999999999/1000000000000000000"
    );
}

#[test]
fn whoever_rolls_first_for_a_six_wins_six_times_in_eleven() {
    assert_eq!(answer("d6: (rolls until 6) is odd"), "6/11");
    assert_eq!(answer("d6: (rolls until 6) is multiple of 3"), "25/91");
    assert_eq!(
        answer("d6: (rolls until 6) is even given (rolls until 6) > 5"),
        "6/11"
    );
}

#[test]
fn arithmetic_on_an_endless_number_can_be_tested() {
    assert_eq!(answer("d6: (rolls until 6) - 1 > 2"), "125/216");
    assert_eq!(answer("d6: abs((rolls until 6) - 2) * 3 = 3"), "61/216");
    assert_eq!(answer("d6!: 10 - sum >= 3"), "31/36");
}

#[test]
fn a_mean_too_small_for_its_digits_is_not_given_as_exactly_zero() {
    let dice = "floor(d6!/1000)".parse().unwrap();
    let moments = Distribution::compute(&dice, &Progress::default())
        .unwrap()
        .moments;
    assert_eq!(moments.in_full(&moments.mean), "0.000000000000000");
}

#[test]
fn a_rolled_number_of_dice_can_have_negative_weighted_or_far_faces() {
    // One die or two, each as likely.
    assert_eq!(answer("(d2)dF = 0"), "1/3");
    assert_eq!(answer("(d2)d{-2:1,-1:3} = -2"), "13/32");
    assert_eq!(answer("(d2)d{1,1000000000} = 2"), "1/8");
}

#[test]
fn two_endless_rolls_can_be_multiplied() {
    // 1 × 7, and 7 × 1.
    assert_eq!(answer("d6!*d6! = 7"), "1/108");
    let table = Distribution::compute(&"d4!*d4!".parse().unwrap(), &Progress::default()).unwrap();
    assert_eq!(table.moments.mean.to_string(), "100/9");
}

#[test]
fn endless_dice_can_be_set_against_dice_with_an_end() {
    // Of 36 pairs of first throws, the 15 with the higher and the double six win.
    assert_eq!(answer("d6! > d6"), "4/9");
    assert_eq!(answer("d6 = d6!"), "5/36");
}

#[test]
fn words_about_faces_look_at_the_dice_of_a_function_or_a_pick() {
    assert_eq!(answer("d6*d6: doubles given sum = 4"), "1/3");
    assert_eq!(answer("max(d4,d6): first > second"), "1/4");
    assert_eq!(answer("pick(2d2,2d6): picked 2d2 given doubles"), "3/4");
    assert_eq!(answer("pick(d4,d4,d8): picked d4 given sum = 1"), "4/5");
    assert_eq!(answer("pick(d6,d6!): picked d6! given sum >= 6"), "1/2");
}
