//! What the unit tests share: seeds, random notation, and plain enumeration as the source of expected values.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

pub(crate) fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Notation, and the weight of each sum as found by going through every roll.
#[derive(Clone, Debug)]
pub(crate) struct Enumerated {
    pub notation: String,
    pub counts: BTreeMap<i64, BigUint>,
}

/// Every ordered roll of `count` dice, with its weight.
pub(crate) fn all_rolls(faces: &[(i64, u64)], count: usize) -> Vec<(Vec<i64>, u64)> {
    (0..count).fold(vec![(Vec::new(), 1)], |rolls, _| {
        let longer = |(roll, weight): &(Vec<i64>, u64)| {
            faces
                .iter()
                .map(|(face, of_face)| ([roll.as_slice(), &[*face]].concat(), weight * of_face))
                .collect::<Vec<_>>()
        };
        rolls.iter().flat_map(longer).collect()
    })
}

fn faces() -> impl Strategy<Value = (String, Vec<(i64, u64)>)> {
    let face = prop_oneof![8 => -4i64..9, 1 => Just(1_000_000_007i64)];
    prop_oneof![
        (1i64..8).prop_map(|faces| (
            faces.to_string(),
            (1..=faces).map(|face| (face, 1)).collect()
        )),
        Just(("F".to_owned(), vec![(-1, 1), (0, 1), (1, 1)])),
        prop::collection::vec(face.clone(), 1..5).prop_map(|faces| (
            format!("{{{}}}", crate::text::joined(&faces, ",")),
            faces.iter().map(|&face| (face, 1)).collect()
        )),
        prop::collection::vec((face, 1u64..5), 1..4).prop_map(|faces| {
            let items = faces
                .iter()
                .map(|(face, weight)| format!("{face}:{weight}"));
            (format!("{{{}}}", crate::text::joined(items, ",")), faces)
        }),
    ]
}

fn pool(with_keep: bool) -> impl Strategy<Value = Enumerated> {
    (0usize..4, faces(), 0..6, 0..8, 1usize..4, 0..4, 0i64..5).prop_map(
        move |(count, (spelling, mut faces), reroll, keep, number, success, bound)| {
            let mut notation = format!("{count}d{spelling}");
            if reroll == 0 {
                notation += &format!("ro<={bound}");
                let mut settled = BTreeMap::<i64, u64>::new();
                for (pair, weight) in all_rolls(&faces, 2) {
                    *settled
                        .entry(if pair[0] <= bound { pair[1] } else { pair[0] })
                        .or_default() += weight;
                }
                faces = settled.into_iter().collect();
            } else if reroll == 1 && faces.iter().any(|(face, _)| *face != bound) {
                notation += &format!("rr{bound}");
                faces.retain(|(face, _)| *face != bound);
            }
            let mut kept = 0..count;
            if with_keep && number < count && keep < 4 {
                notation += &format!("{}{number}", ["kh", "kl", "dh", "dl"][keep as usize]);
                kept = [
                    count - number..count,
                    0..number,
                    0..count - number,
                    number..count,
                ][keep as usize]
                    .clone();
            }
            if success == 0 {
                notation += &format!("cs>{}", bound + 1);
            }
            let mut counts = BTreeMap::<i64, BigUint>::new();
            for (mut roll, weight) in all_rolls(&faces, count) {
                roll.sort_unstable();
                let score = |face: &i64| {
                    if success == 0 {
                        i64::from(*face > bound + 1)
                    } else {
                        *face
                    }
                };
                *counts
                    .entry(roll[kept.clone()].iter().map(score).sum())
                    .or_default() += weight;
            }
            Enumerated { notation, counts }
        },
    )
}

/// Small random dice of every form.
pub(crate) fn small_dice(with_keep: bool) -> impl Strategy<Value = Enumerated> {
    let multiplier = prop_oneof![3 => Just(1i64), 2 => -3i64..4];
    (
        prop::collection::vec((pool(with_keep), multiplier), 1..4),
        -5i64..6,
    )
        .prop_map(|(pools, constant)| {
            let mut all = Enumerated {
                notation: constant.to_string(),
                counts: BTreeMap::from([(constant, 1u32.into())]),
            };
            for (pool, multiplier) in pools {
                all.notation += &if multiplier == 1 {
                    format!("+{}", pool.notation)
                } else {
                    format!(" + ({})*{multiplier}", pool.notation)
                };
                let mut counts = BTreeMap::<i64, BigUint>::new();
                for (sum, count) in &all.counts {
                    for (other, weight) in &pool.counts {
                        *counts.entry(sum + other * multiplier).or_default() += count * weight;
                    }
                }
                all.counts = counts;
            }
            all
        })
}
