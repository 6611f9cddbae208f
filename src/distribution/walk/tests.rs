//! Random questions about random dice, against going through every roll.
//!
//! Each question is made as text together with its meaning, so that neither the parser nor the
//! evaluator has a say in what is expected.

use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;

use num_bigint::BigUint;
use proptest::prelude::*;

use crate::dice::{Dice, Question};
use crate::distribution::Distribution;
use crate::number::Fraction;
use crate::testing::{ListedRoll, all_rolls, rolls_of_small_dice, seeded};

/// Some words, and what they say of a `T`.
struct Worded<T: ?Sized, Meaning> {
    text: String,
    meaning: Rc<dyn Fn(&T) -> Meaning>,
}

type WordedTest = Worded<i64, bool>;
type WordedValue = Worded<ListedRoll, i64>;
type WordedEvent = Worded<ListedRoll, bool>;

fn words<T, Meaning>(
    text: impl Into<String>,
    meaning: impl Fn(&T) -> Meaning + 'static,
) -> Worded<T, Meaning> {
    Worded {
        text: text.into(),
        meaning: Rc::new(meaning),
    }
}

impl<T, Meaning> Worded<T, Meaning> {
    fn of(&self, subject: &T) -> Meaning {
        (self.meaning)(subject)
    }
}

impl<T, Meaning> Clone for Worded<T, Meaning> {
    fn clone(&self) -> Self {
        Self {
            text: self.text.clone(),
            meaning: self.meaning.clone(),
        }
    }
}

impl<T, Meaning> fmt::Debug for Worded<T, Meaning> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

fn is_prime(number: &i64) -> bool {
    *number > 1 && (2..=number.isqrt()).all(|divisor| number % divisor != 0)
}

fn any_test() -> impl Strategy<Value = WordedTest> {
    (0..13usize, -2i64..9, 1i64..5).prop_map(|(choice, n, m)| {
        let tests: [WordedTest; 13] = [
            words(format!("{n}"), move |it| *it == n),
            words(format!("{n} or {m}"), move |it| *it == n || *it == m),
            words(format!("above {n}"), move |it| *it > n),
            words(format!("below {n}"), move |it| *it < n),
            words(format!("not {n}"), move |it| *it != n),
            words(format!("multiple of {m}"), move |it| it % m == 0),
            words("even", |it| it % 2 == 0),
            words("not odd", |it| it % 2 == 0),
            words("prime", is_prime),
            words("composite", |it| *it > 1 && !is_prime(it)),
            words("square", |it| {
                (0..=*it)
                    .take_while(|root| root * root <= *it)
                    .any(|root| root * root == *it)
            }),
            words(format!("factor of {}", 6 * m), move |it| {
                *it > 0 && 6 * m % it == 0
            }),
            words(format!("from {m} to 5"), move |it| (m..=5).contains(it)),
        ];
        tests[choice].clone()
    })
}

fn number_of(test: &WordedTest, roll: &ListedRoll) -> i64 {
    roll.faces.iter().filter(|face| test.of(face)).count() as i64
}

fn sorted(roll: &ListedRoll) -> Vec<i64> {
    let mut faces = roll.faces.clone();
    faces.sort_unstable();
    faces
}

/// How often each of its faces comes up, from the most often down.
fn sets(roll: &ListedRoll) -> Vec<i64> {
    let mut sets = Vec::from_iter(
        sorted(roll)
            .chunk_by(|a, b| a == b)
            .map(|it| it.len() as i64),
    );
    sets.sort_unstable_by_key(|size| -size);
    sets
}

fn longest_straight(roll: &ListedRoll) -> i64 {
    let from = |first: &i64| (*first..).take_while(|it| roll.faces.contains(it)).count() as i64;
    roll.faces.iter().map(from).max().unwrap()
}

fn any_fact() -> impl Strategy<Value = WordedValue> {
    (0..1000usize, any_test()).prop_map(|(choice, test)| {
        let number = format!("(number of {test:?})");
        let facts: Vec<WordedValue> = vec![
            words("sum", |it: &ListedRoll| it.sum),
            words("first", |it: &ListedRoll| it.faces[0]),
            words("die 2", |it: &ListedRoll| it.faces[1]),
            words("max", |it: &ListedRoll| *it.faces.iter().max().unwrap()),
            words("min", |it: &ListedRoll| *it.faces.iter().min().unwrap()),
            words("product", |it: &ListedRoll| it.faces.iter().product()),
            words(number, move |it| number_of(&test, it)),
            words("range", |it: &ListedRoll| {
                sorted(it)[it.faces.len() - 1] - sorted(it)[0]
            }),
            words("(2 * median)", |it: &ListedRoll| {
                sorted(it)[it.faces.len() / 2] + sorted(it)[(it.faces.len() - 1) / 2]
            }),
            words("(60 * average)", |it: &ListedRoll| {
                it.faces.iter().sum::<i64>() * 60 / it.faces.len() as i64
            }),
            words("number of different faces", |it| sets(it).len() as i64),
            words("most of a kind", |it| sets(it)[0]),
            words("longest straight", longest_straight),
        ];
        facts[choice % facts.len()].clone()
    })
}

fn any_value() -> impl Strategy<Value = WordedValue> {
    (0..12, any_fact(), any_fact()).prop_map(|(choice, a, b)| match choice {
        0 => words(format!("{a:?} - 2 * {b:?}"), move |it| {
            a.of(it) - 2 * b.of(it)
        }),
        1 => words(format!("abs({a:?} + {b:?})"), move |it| {
            (a.of(it) + b.of(it)).abs()
        }),
        2 => words(format!("({a:?} - 4) mod 3"), move |it| {
            (a.of(it) - 4).rem_euclid(3)
        }),
        3 => words(format!("floor(({a:?} - 1) * 1.5)"), move |it| {
            (3 * a.of(it) - 3).div_euclid(2)
        }),
        4 => words(format!("max({a:?}, 3) - min({b:?}, 2)"), move |it| {
            a.of(it).max(3) - b.of(it).min(2)
        }),
        5 => words(format!("({a:?} - 3)^2"), move |it| (a.of(it) - 3).pow(2)),
        6 => words(format!("{a:?} * {b:?}"), move |it| a.of(it) * b.of(it)),
        _ => a,
    })
}

fn any_simple_event() -> impl Strategy<Value = WordedEvent> {
    let parts = (0..19, any_value(), any_value(), any_test(), 0i64..4);
    parts.prop_map(|(choice, a, b, test, n)| match choice {
        0 => words(format!("at least {n} {test:?}"), move |it| {
            number_of(&test, it) >= n
        }),
        1 => words(format!("exactly {n} {test:?}"), move |it| {
            number_of(&test, it) == n
        }),
        2 => words(format!("at most {n} {test:?}"), move |it| {
            number_of(&test, it) <= n
        }),
        3 => words(format!("none {test:?}"), move |it| {
            number_of(&test, it) == 0
        }),
        4 => words(format!("all {test:?}"), move |it: &ListedRoll| {
            it.faces.iter().all(|face| test.of(face))
        }),
        5 => words(format!("{} of a kind", n + 1), move |it| sets(it)[0] > n),
        6 => words("all different", |it| sets(it)[0] == 1),
        7 => words("all same", |it: &ListedRoll| sets(it).len() == 1),
        8 => words(format!("{a:?} >= {b:?}"), move |it| a.of(it) >= b.of(it)),
        9 => words(format!("{n} < {a:?} <= 6"), move |it| {
            n < a.of(it) && a.of(it) <= 6
        }),
        10 => words("two pairs", |it| {
            sets(it).starts_with(&[2, 2]) && sets(it).get(2) < Some(&2)
        }),
        11 => words("exactly 3 of a kind with the rest different", |it| {
            sets(it)[0] == 3 && sets(it).get(1) < Some(&2)
        }),
        12 => words("straight", |it| {
            longest_straight(it) == it.faces.len() as i64
        }),
        13 => words(format!("({a:?}) / 4 < {n}.25"), move |it| {
            a.of(it) < 4 * n + 1
        }),
        14 => words(format!("({a:?}) / 2 is odd"), move |it| {
            a.of(it).rem_euclid(4) == 2
        }),
        15 => words(format!("{a:?} is a multiple of ({b:?} + 0)"), move |it| {
            a.of(it).checked_rem(b.of(it)).unwrap_or(a.of(it)) == 0
        }),
        _ => words(format!("{a:?} is {test:?}"), move |it| test.of(&a.of(it))),
    })
}

fn any_event() -> impl Strategy<Value = WordedEvent> {
    any_simple_event().prop_recursive(2, 4, 2, |inner| {
        (0..3, inner.clone(), inner).prop_map(|(choice, a, b)| match choice {
            0 => words(format!("not ({a:?})"), move |it| !a.of(it)),
            1 => words(format!("({a:?}) and ({b:?})"), move |it| {
                a.of(it) && b.of(it)
            }),
            _ => words(format!("({a:?}) or ({b:?})"), move |it| {
                a.of(it) || b.of(it)
            }),
        })
    })
}

/// Pools that are added, and dice that do more than that.
fn any_dice() -> impl Strategy<Value = (String, Vec<ListedRoll>)> {
    let with_sums = |rolls: Vec<ListedRoll>, change: fn(&ListedRoll) -> i64| {
        Vec::from_iter(rolls.iter().map(|it| ListedRoll {
            sum: change(it),
            ..it.clone()
        }))
    };
    let plain = |dice, faces, weight: u32| {
        let rolls = all_rolls(&Vec::from_iter((1..=faces).map(|it| (it, 1))), dice);
        let listed = |(faces, _): (Vec<i64>, _)| ListedRoll {
            sum: faces.iter().sum(),
            faces,
            weight: weight.into(),
        };
        Vec::from_iter(rolls.into_iter().map(listed))
    };
    let others =
        (0..4, rolls_of_small_dice()).prop_map(move |(choice, (dice, rolls))| match choice {
            0 => (
                format!("floor(({dice})/2)"),
                with_sums(rolls, |it| it.sum.div_euclid(2)),
            ),
            1 => ("max(2d3,d4)*d2".into(), {
                let fits = |it: &ListedRoll| it.faces[0] < 4 && it.faces[1] < 4 && it.faces[3] < 3;
                let rolls = plain(4, 4, 1).into_iter().filter(fits).collect();
                with_sums(rolls, |it| {
                    (it.faces[0] + it.faces[1]).max(it.faces[2]) * it.faces[3]
                })
            }),
            2 => (
                "pick(2d4,3d3)".into(),
                [plain(2, 4, 27), plain(3, 3, 16)].concat(),
            ),
            _ => ("(d3+1)d3".into(), {
                let of_number = |dice: usize| plain(dice, 3, 3u32.pow(4 - dice as u32));
                (2..=4).flat_map(of_number).collect()
            }),
        });
    prop_oneof![3 => rolls_of_small_dice(), 1 => others]
}

/// Every way that some d3 can explode on a 3, but for those with more throws than this.
fn exploded(dice: usize, throws: usize) -> Vec<Vec<Vec<i64>>> {
    let Some(others) = dice.checked_sub(1) else {
        return vec![Vec::new()];
    };
    let one_die =
        (0..throws).flat_map(|threes| [1, 2].map(|last| [vec![3; threes], vec![last]].concat()));
    let with_others = |die: Vec<i64>| {
        let rolls = exploded(others, throws - die.len()).into_iter();
        rolls.map(move |roll| [roll, vec![die.clone()]].concat())
    };
    one_die.flat_map(with_others).collect()
}

#[test]
fn words_about_exploding_dice_match_enumeration() {
    type Check = fn(&ListedRoll) -> bool;
    let events: [(&str, Check); 7] = [
        ("sum > 7 and at least two 3s", |it| {
            it.sum > 7 && it.faces.iter().filter(|it| **it == 3).count() > 1
        }),
        ("sum = 6 or max = 2", |it| {
            it.sum == 6 || sorted(it).last() == Some(&2)
        }),
        ("3 of a kind and sum < 9", |it| {
            sets(it)[0] > 2 && it.sum < 9
        }),
        ("number of 3s is odd", |it| {
            it.faces.iter().filter(|it| **it == 3).count() % 2 == 1
        }),
        ("product < 20 and first = 3", |it| {
            it.faces.iter().product::<i64>() < 20 && it.faces[0] == 3
        }),
        ("every face", |it| sets(it).len() == 3),
        ("sum - min >= 5", |it| it.sum - sorted(it)[0] >= 5),
    ];
    type SumOfSorted = fn([i64; 3]) -> i64;
    let sums: [(&str, SumOfSorted); 3] = [
        ("3d3!", |[a, b, c]| a + b + c),
        ("3d3!!kh2", |[_, b, c]| b + c),
        ("3d3!!cs>=5", |dice| {
            dice.iter().filter(|it| **it >= 5).count() as i64
        }),
    ];
    for (dice, sum) in sums {
        let listed = |roll: Vec<Vec<i64>>| {
            let mut totals = [0, 1, 2].map(|die| roll[die].iter().sum());
            totals.sort_unstable();
            ListedRoll {
                sum: sum(totals),
                faces: roll.concat(),
                weight: BigUint::ZERO,
            }
        };
        let rolls = Vec::from_iter(exploded(3, 24).into_iter().map(listed));
        for (event, holds) in events {
            let chances = rolls
                .iter()
                .filter(|it| holds(it))
                .map(|it| 3f64.powi(-(it.faces.len() as i32)));
            let question: Question = format!("{dice}: {event}").parse().unwrap();
            let found = question.probability().unwrap().to_f64();
            assert!((found - chances.sum::<f64>()).abs() < 1e-7, "{question}");
        }
    }
}

fn weight_of<'a>(rolls: impl Iterator<Item = &'a ListedRoll>) -> BigUint {
    rolls.map(|roll| &roll.weight).sum()
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn chances_match_enumeration(
        (dice, rolls) in any_dice(),
        event in any_event(),
        condition in prop::option::of(any_event()),
    ) {
        let given = condition.as_ref().map(|it| format!(" given {it:?}"));
        let text = format!("{dice}: {event:?}{}", given.unwrap_or_default());
        let question: Question = text.parse().unwrap();
        prop_assert_eq!(&question.to_string().parse::<Question>().unwrap(), &question);

        let meets_condition = |roll: &&ListedRoll| condition.as_ref().is_none_or(|it| it.of(roll));
        let left = rolls.iter().filter(meets_condition);
        let expected = (weight_of(left.clone().filter(|it| event.of(it))), weight_of(left));
        match question.probability() {
            Ok(it) if question.dice.has_fixed_dice() => {
                prop_assert_eq!((it.count().clone(), it.total().clone()), expected, "{}", text);
            }
            Ok(it) => prop_assert_eq!(it.reduced(), Fraction::new(expected.0, expected.1)),
            Err(error) => {
                prop_assert!(error.cause().contains("cannot happen"));
                prop_assert_eq!(expected.1, BigUint::ZERO);
            }
        }
    }

    #[test]
    fn values_match_enumeration(
        (dice, rolls) in any_dice(),
        value in any_value(),
        game in prop::option::of((any_event(), any_simple_event())),
    ) {
        let value = match game {
            None => value,
            Some((first, second)) => words(
                format!("win {value:?} if {first:?}, 7 if {second:?}, else -1"),
                move |it| match (first.of(it), second.of(it)) {
                    (true, _) => value.of(it),
                    (false, true) => 7,
                    (false, false) => -1,
                },
            ),
        };
        let dice: Dice = format!("{dice}: {value:?}").parse().unwrap();
        prop_assert_eq!(&dice.to_string().parse::<Dice>().unwrap(), &dice);

        let mut expected = BTreeMap::<i64, BigUint>::new();
        for roll in &rolls {
            *expected.entry(value.of(roll)).or_default() += &roll.weight;
            if dice.has_fixed_dice() {
                prop_assert_eq!(dice.value_of(&roll.faces), Some(value.of(roll) * dice.parts()));
            }
        }
        let counts: BTreeMap<_, _> = Distribution::of(&dice).unwrap().counts().collect();
        prop_assert_eq!(counts, expected, "{}", dice);
    }
}

#[test]
fn a_product_too_large_for_any_machine_number_can_still_be_tested() {
    let question: Question = "200d6: product is odd".parse().unwrap();
    let chance = question.probability().unwrap();
    assert_eq!(chance.count(), &BigUint::from(3u32).pow(200));
}
