//! Runs, waits, races and curves, beside every short sequence and the known formulas.

#[path = "support/commands.rs"]
mod commands;

use commands::{json_of, offers_in, output, refusal};
use dicesum::Question;
use num_bigint::BigUint;

/// Some words, and whether a sequence meets them.
type Asked = (&'static str, fn(&[i64]) -> bool);

/// Each order in which so many of the things can come.
fn sequences(things: &[i64], length: usize, puts_back: bool) -> Vec<Vec<i64>> {
    if length == 0 {
        return vec![Vec::new()];
    }
    let beginning_with = |index: usize| {
        let left = (0..).zip(things).filter(|it| puts_back || it.0 != index);
        let rests = sequences(&Vec::from_iter(left.map(|it| *it.1)), length - 1, puts_back);
        rests
            .into_iter()
            .map(move |rest| [vec![things[index]], rest].concat())
    };
    (0..things.len()).flat_map(beginning_with).collect()
}

#[track_caller]
fn assert_share(question: &str, all: &[Vec<i64>], holds: impl Fn(&[i64]) -> bool) {
    let parsed: Question = question
        .parse()
        .unwrap_or_else(|it| panic!("{question}: {it}"));
    for parsed in [parsed.to_string().parse().unwrap(), parsed] {
        let chance = Question::probability(&parsed).unwrap();
        let count = BigUint::from(all.iter().filter(|it| holds(it)).count());
        assert_eq!(
            chance.count() * all.len(),
            count * chance.total(),
            "{question}"
        );
    }
}

fn longest_run(faces: &[i64], counts: fn(i64) -> bool) -> usize {
    let runs = faces
        .chunk_by(|one, next| one == next)
        .filter(|it| counts(it[0]));
    runs.map(<[i64]>::len).max().unwrap_or(0)
}

fn totals(faces: &[i64]) -> impl Iterator<Item = i64> {
    (1..=faces.len()).map(|count| faces[..count].iter().sum())
}

fn sorted(faces: &[i64]) -> Vec<i64> {
    let mut sorted = faces.to_vec();
    sorted.sort_unstable();
    sorted
}

const THINGS: [i64; 6] = [1, 1, 2, 3, 3, 3];

const OF_ORDER: [Asked; 8] = [
    ("increasing", |it| it.is_sorted_by(|one, next| one < next)),
    ("decreasing", |it| it.is_sorted_by(|one, next| one > next)),
    ("alternating", |it| longest_run(it, |_| true) == 1),
    ("longest run = 2", |it| longest_run(it, |_| true) == 2),
    ("two 3s in a row", |it| longest_run(it, |it| it == 3) >= 2),
    ("longest run of 1s is odd", |it| {
        longest_run(it, |it| it == 1) % 2 == 1
    }),
    ("(3,1,3) in a row", |it| {
        it.windows(3).any(|it| it == [3, 1, 3])
    }),
    ("running total hits 4", |it| totals(it).any(|it| it == 4)),
];

const OF_ANY_ORDER: [Asked; 5] = [
    ("sum > 7", |it| it.iter().sum::<i64>() > 7),
    ("second = 3", |it| it[1] == 3),
    ("3 of a kind", |it| longest_run(&sorted(it), |_| true) >= 3),
    ("median >= 2", |it| {
        sorted(it)[it.len() / 2] + sorted(it)[(it.len() - 1) / 2] >= 4
    }),
    ("no 2s", |it| !it.contains(&2)),
];

#[test]
fn order_combines_with_everything_else() {
    for (dice, length, puts_back) in [
        ("3d", 3, true),
        ("4d", 4, true),
        ("3 from ", 3, false),
        ("5 from ", 5, false),
    ] {
        let (dice, all) = (
            format!("{dice}{{1,1,2,3,3,3}}"),
            sequences(&THINGS, length, puts_back),
        );
        for (order, has_order) in OF_ORDER {
            assert_share(&format!("{dice}: {order}"), &all, has_order);
            for (other, has_other) in OF_ANY_ORDER {
                let question = format!("{dice}: ({order}) or ({other})");
                assert_share(&question, &all, |it| has_order(it) || has_other(it));
            }
        }
    }
    let kept = |it: &[i64]| it[0] < it[1] && it[1] < it[2] && it[1] + it[2] > 6;
    assert_share(
        "3d4kh2: increasing and sum > 6",
        &sequences(&[1, 2, 3, 4], 3, true),
        kept,
    );
}

/// Each is met by a sequence if the wait is over by its end.
const GOALS: [Asked; 9] = [
    ("3", |it| it.contains(&3)),
    ("3 twice", |it| {
        it.iter().filter(|it| **it == 3).count() >= 2
    }),
    ("a repeat", |it| longest_run(&sorted(it), |_| true) >= 2),
    ("every face", |it| {
        [1, 2, 3].iter().all(|face| it.contains(face))
    }),
    ("running total >= 7", |it| it.iter().sum::<i64>() >= 7),
    ("two 1s or 2", |it| {
        it.iter().filter(|it| **it < 3).count() >= 2
    }),
    ("3 twice in a row", |it| longest_run(it, |it| it == 3) >= 2),
    ("3 alike in a row", |it| longest_run(it, |_| true) >= 3),
    ("(3,1,3) or (1,1)", |it| {
        it.windows(3).any(|it| it == [3, 1, 3]) || it.windows(2).any(|it| it == [1, 1])
    }),
];
/// The others can fail to come before the bag is empty.
const GOALS_OF_A_BAG: usize = 6;

#[test]
fn a_wait_is_over_as_often_as_sequences_meet_it() {
    for rolls in 1..=5 {
        for (index, (goal, is_met)) in GOALS.into_iter().enumerate() {
            let question = format!("{{1,1,2,3,3,3}}: (rolls until {goal}) <= {rolls}");
            assert_share(
                &format!("d{question}"),
                &sequences(&THINGS, rolls, true),
                is_met,
            );
            if index < GOALS_OF_A_BAG {
                assert_share(&question, &sequences(&THINGS, rolls, false), is_met);
            }
        }
    }
}

#[test]
fn a_race_in_a_bag_goes_to_what_comes_first() {
    let all = sequences(&THINGS, THINGS.len(), false);
    for (one, is_one_met) in &GOALS[..GOALS_OF_A_BAG] {
        for (other, is_other_met) in GOALS {
            let wins = |it: &[i64]| {
                (1..=it.len()).any(|at| is_one_met(&it[..at]) && !is_other_met(&it[..at]))
            };
            assert_share(
                &format!("{{1,1,2,3,3,3}}: {one} before ({other})"),
                &all,
                wins,
            );
        }
    }
}

#[test]
fn waits_and_races_agree_with_their_formulas() {
    let known = [
        // Conway's leading numbers.
        ("coin: flips until HHHH", "mean", "30"),
        ("coin: flips until HTHT", "mean", "20"),
        ("coin: THH before HHH", "fraction", "7/8"),
        ("coin: flips until HH", "variance", "22"),
        // r/p, and r(1-p)/p².
        ("2d6: rolls until doubles three times", "mean", "18"),
        ("2d6: rolls until doubles three times", "variance", "90"),
        // A fair walk between two ends takes the product of their distances.
        (
            "d{-1,1}: rolls until running total = 4 or running total = -3",
            "mean",
            "12",
        ),
        // (52 + 1) · 2 / (4 + 1).
        ("cards: draws until two aces", "mean", "106/5"),
        ("coin: 2 * (flips until HT) + 1", "mean", "9"),
        // HT first ends at n with the chance (n - 1)/2^n, and those of odd n add up to this.
        ("coin: (flips until HT) is odd", "fraction", "4/9"),
    ];
    for (question, field, answer) in known {
        assert_eq!(json_of(&["prob", question])[field], answer, "{question}");
    }
}

#[test]
fn a_wait_with_no_sure_end_is_refused_with_an_offer() {
    for (question, reason) in [
        ("d{-1,1}: rolls until running total = 1", "without end"),
        ("d6: rolls until running total = 10", "may never happen"),
        ("{3 red, 2 green}: draws until 4 red", "3 red and 2 green"),
    ] {
        let message = refusal(&["prob", question]);
        assert!(message.contains(reason), "{message}");
        output(&["prob", offers_in(&message)[0]]);
    }
}

#[test]
fn simulated_waits_have_the_exact_mean() {
    // Each is allowed four standard errors of 4,000 results.
    for (wait, mean, sd) in [
        ("coin: flips until HTH", 10.0, 7.7),
        ("d6: rolls until every face", 14.7, 6.3),
        ("cards: draws until ace", 10.6, 8.3),
        ("coin: HHT before THH", 0.25, 0.44),
    ] {
        let result = json_of(&["roll", wait, "--times", "4000", "--seed", "3"]);
        let number = |row: &serde_json::Value, field| row[field].as_f64().unwrap();
        let rows = result["rows"].as_array().unwrap().iter();
        let total: f64 = rows
            .map(|it| number(it, "sum") * number(it, "observed"))
            .sum();
        assert!(
            (total / 4000.0 - mean).abs() < 4.0 * sd / 63.0,
            "{wait}: {total}"
        );
    }
}

#[test]
fn a_long_wait_has_the_digits_of_its_exact_chances() {
    let wait = "d6: rolls until 6 five times in a row";
    let table = json_of(&["table", wait, "--from", "5", "--to", "6"]);
    let chances = [0, 1].map(|row| table["rows"][row]["probability"].as_f64().unwrap());
    // Five sixes at once, and the same after one miss.
    for (found, exact) in chances.into_iter().zip([1.0 / 7776.0, 5.0 / 46656.0]) {
        assert!((found / exact - 1.0).abs() < 1e-7, "{found}");
    }
}

#[test]
fn each_point_of_a_curve_is_the_answer_for_its_number() {
    let questions = [
        "Nd365: 2 of a kind",
        "Nd6: sum > 10 given at least one 6",
        "N coins: longest run",
        "N from {3 red, 4 blue}: exactly two red",
        "N from {1..7}: max",
        "Nd6kh1",
        "Nd4: average",
        "2d6: doubles at least twice in N rolls",
    ];
    for question in questions {
        let trend = json_of(&["trend", &question.replace('N', "5"), "--to", "7"]);
        let rows = trend["rows"].as_array().unwrap();
        assert!(rows.len() >= 6, "{question}");
        for row in rows {
            let alone = json_of(&["prob", &question.replace('N', &row["number"].to_string())]);
            let figures = |it: &serde_json::Value| [it["fraction"].clone(), it["mean"].clone()];
            assert_eq!(figures(row), figures(&alone), "{question}: {row}");
        }
    }
}

#[test]
fn a_curve_says_where_it_passes_a_half() {
    assert_eq!(
        json_of(&["trend", "2d365: 2 of a kind", "--to", "60"])["passes_half"],
        23
    );
    let svg = output(&[
        "plot",
        "d6: at least one 6",
        "2d6: 12 at least once in 1 roll",
        "--to",
        "40",
        "-o",
        "-",
    ]);
    assert!(svg.contains("at 4 dice") && svg.contains("at 25 rolls"));
}
