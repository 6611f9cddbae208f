//! Coins, spinners, bags and cards, beside every order in which they can really be drawn.

use dicesum::{Distribution, Question};
use num_bigint::BigUint;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

/// A question, and whether some draws answer it with yes.
type Asked<Thing> = (&'static str, fn(&[Thing]) -> bool);

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..Config::default()
    }
}

fn every_draw<Thing: Copy>(things: &[Thing], count: usize, puts_back: bool) -> Vec<Vec<Thing>> {
    if count == 0 {
        return vec![Vec::new()];
    }
    let beginning_with = |index: usize| {
        let mut left = things.to_vec();
        if !puts_back {
            left.remove(index);
        }
        let rests = every_draw(&left, count - 1, puts_back).into_iter();
        rests.map(move |rest| [vec![things[index]], rest].concat())
    };
    (0..things.len()).flat_map(beginning_with).collect()
}

#[track_caller]
fn assert_count(question: &str, count: usize, total: usize) {
    let parsed: Question = question
        .parse()
        .unwrap_or_else(|it| panic!("{question}: {it}"));
    let chance = parsed.probability().unwrap();
    let expected: [BigUint; 2] = [count.into(), total.into()];
    assert_eq!(
        [chance.count().clone(), chance.total().clone()],
        expected,
        "{question}"
    );
    assert_eq!(
        parsed
            .to_string()
            .parse::<Question>()
            .unwrap()
            .probability()
            .unwrap()
            .to_string(),
        chance.to_string()
    );
}

fn assert_both<Thing>(dice: &str, draws: &[Vec<Thing>], a: Asked<Thing>, b: Asked<Thing>) {
    let count = |holds: &dyn Fn(&[Thing]) -> bool| draws.iter().filter(|it| holds(it)).count();
    let both = count(&|it| a.1(it) && b.1(it));
    assert_count(&format!("{dice}: {}", a.0), count(&a.1), draws.len());
    assert_count(
        &format!("{dice}: ({}) and ({})", a.0, b.0),
        both,
        draws.len(),
    );
    if count(&b.1) > 0 {
        assert_count(&format!("{dice}: {} given {}", a.0, b.0), both, count(&b.1));
    }
}

fn number_of<Thing: PartialEq>(draws: &[Thing], wanted: Thing) -> usize {
    draws.iter().filter(|it| **it == wanted).count()
}

fn most_alike<Thing: PartialEq + Copy>(draws: &[Thing]) -> usize {
    draws.iter().map(|it| number_of(draws, *it)).max().unwrap()
}

const OF_COLOURS: [Asked<char>; 12] = [
    ("all red", |it| number_of(it, 'r') == it.len()),
    ("no greens", |it| !it.contains(&'g')),
    ("exactly one blue", |it| number_of(it, 'b') == 1),
    ("at least two (red or green)", |it| {
        it.len() - number_of(it, 'b') >= 2
    }),
    ("first is red", |it| it[0] == 'r'),
    ("second is not blue", |it| it[1] != 'b'),
    ("last is red or green", |it| it[it.len() - 1] != 'b'),
    ("first = second", |it| it[0] == it[1]),
    ("more blue than red", |it| {
        number_of(it, 'b') > number_of(it, 'r')
    }),
    ("all same", |it| most_alike(it) == it.len()),
    ("all different", |it| most_alike(it) == 1),
    ("3 of a kind", |it| most_alike(it) >= 3),
];

const OF_NUMBERS: [Asked<i64>; 9] = [
    ("sum > 9", |it| it.iter().sum::<i64>() > 9),
    ("sum is even", |it| it.iter().sum::<i64>() % 2 == 0),
    ("max = 5", |it| it.iter().max() == Some(&5)),
    ("first < second", |it| it[0] < it[1]),
    ("last is odd", |it| it[it.len() - 1] % 2 == 1),
    ("product is multiple of 4", |it| {
        it.iter().product::<i64>() % 4 == 0
    }),
    ("2 of a kind", |it| most_alike(it) >= 2),
    ("straight of 2", |it| {
        it.iter().any(|one| it.contains(&(one + 1)))
    }),
    ("median >= 3", |it| {
        let mut sorted = it.to_vec();
        sorted.sort_unstable();
        sorted[it.len() / 2] + sorted[(it.len() - 1) / 2] >= 6
    }),
];

/// A rank from 1 to 13, and the first letter of a suit.
type Card = (i64, char);

fn ranks(hand: &[Card]) -> Vec<i64> {
    hand.iter().map(|it| it.0).collect()
}

const OF_CARDS: [Asked<Card>; 9] = [
    ("2 of a kind", |it| most_alike(&ranks(it)) > 1),
    ("at least one heart", |it| it.iter().any(|it| it.1 == 'h')),
    ("straight", |it| {
        [1, 12].contains(&(it[0].0 - it[1].0).abs())
    }),
    ("all same colour", |it| {
        "hd".contains(it[0].1) == "hd".contains(it[1].1)
    }),
    ("first is a black face card", |it| {
        it[0].0 > 10 && "sc".contains(it[0].1)
    }),
    ("all different suits", |it| it[0].1 != it[1].1),
    ("second is 7", |it| it[1].0 == 7),
    ("(ace, club)", |it| it[0].0 == 1 && it[1].1 == 'c'),
    ("no (10 or red king)", |it| {
        !it.iter()
            .any(|it| it.0 == 10 || it.0 == 13 && "hd".contains(it.1))
    }),
];

fn replacement(puts_back: bool) -> &'static str {
    if puts_back {
        "with replacement"
    } else {
        "without replacement"
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_bag_of_colours_agrees_with_every_draw(
        [red, blue, green] in [2..4usize, 2..4, 0..3],
        count in 2..5usize,
        puts_back: bool,
        a in select(&OF_COLOURS[..]),
        b in select(&OF_COLOURS[..]),
    ) {
        let things = [vec!['r'; red], vec!['b'; blue], vec!['g'; green]].concat();
        let bag = format!("{count} from {{{red} red, {blue} blue, {green} green}} {}", replacement(puts_back));
        assert_both(&bag, &every_draw(&things, count, puts_back), a, b);
    }

    #[test]
    fn a_bag_of_numbers_agrees_with_every_draw(
        things in vec(1..7i64, 4..8),
        count in 2..5usize,
        a in select(&OF_NUMBERS[..]),
        b in select(&OF_NUMBERS[..]),
    ) {
        let listed = Vec::from_iter(things.iter().map(i64::to_string)).join(",");
        assert_both(&format!("{count} from {{{listed}}}"), &every_draw(&things, count, false), a, b);
    }

    #[test]
    fn two_bags_agree_with_every_draw(a in select(&OF_COLOURS[..3]), b in select(&OF_COLOURS[4..])) {
        let (one, other) = (every_draw(&['r', 'r', 'b'], 2, false), every_draw(&['g', 'b', 'r', 'b'], 2, false));
        let joined = one.iter().flat_map(|one| other.iter().map(|other| [&one[..], other].concat()));
        assert_both("2 from {2 red, 1 blue} + 2 from {1 green, 2 blue, 1 red}", &Vec::from_iter(joined), a, b);
    }
}

#[test]
fn two_cards_agree_with_every_draw() {
    let pack =
        Vec::from_iter((1..=13).flat_map(|rank| "shdc".chars().map(move |suit| (rank, suit))));
    for puts_back in [false, true] {
        let (dice, draws) = (
            format!("2 cards {}", replacement(puts_back)),
            every_draw(&pack, 2, puts_back),
        );
        for (index, a) in OF_CARDS.into_iter().enumerate() {
            for b in &OF_CARDS[index..] {
                assert_both(&dice, &draws, a, *b);
            }
        }
    }
}

#[test]
fn poker_hands_have_their_known_counts() {
    for (hand, hands) in [
        ("straight and all same suit", 40),
        ("4 of a kind", 624),
        ("full house", 3744),
        ("all same suit and not straight", 5108),
        ("straight and not all same suit", 10_200),
        ("two pairs", 123_552),
        ("exactly one pair", 1_098_240),
    ] {
        assert_count(&format!("5 cards: {hand}"), hands * 120, 2_598_960 * 120);
    }
}

#[test]
fn a_second_stage_follows_the_first() {
    let chance = |question: &str| {
        question
            .parse::<Question>()
            .unwrap()
            .probability()
            .unwrap()
            .to_string()
    };
    // 1/2 · 1/4 + 1/2 · 1/6.
    assert_eq!(chance("coin then d4 if heads, else d6: sum = 1"), "5/24");
    assert_eq!(
        chance("coin then d4 if heads, d6 if tails: heads given second = 1"),
        "3/5"
    );
    // 2/6 · (2/3 · 1/2) + 4/6 · 0.
    let bags = "d6 then 2 from {2 red, 1 blue} if 1 or 2, else 2 from {1 red, 2 blue}";
    assert_eq!(chance(&format!("{bags}: all red")), "1/9");
}

#[test]
fn several_names_come_to_how_many_show_the_first() {
    let counts = |dice: &str| {
        let table = Distribution::of(&dice.parse().unwrap()).unwrap();
        Vec::from_iter(
            table
                .counts()
                .map(|(sum, count)| (sum, u32::try_from(count).unwrap())),
        )
    };
    assert_eq!(counts("3 coins"), [(0, 1), (1, 3), (2, 3), (3, 1)]);
    assert_eq!(counts("2 from {3 red, 2 blue}"), [(0, 2), (1, 12), (2, 6)]);
    assert_eq!(counts("coin + d2"), [(1, 2), (2, 2)]);
}
