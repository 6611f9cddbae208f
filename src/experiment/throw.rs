//! One roll as it lies on the table.

use std::iter::repeat_n;

use super::roller::Roller;
use crate::dice::{Dice, Pool};
use crate::distribution::{could_overflow, mean_throws};

/// One roll, die by die.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Throw {
    pub dice: Vec<ThrownDie>,
    /// The sum, or what takes its place. `None` if a condition sets the roll aside.
    pub value: Option<i64>,
}

/// One die as it fell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ThrownDie {
    pub face: i64,
    /// The faces that it showed before being rerolled.
    pub rerolled: Vec<i64>,
    pub dropped: bool,
    pub six_sided: bool,
}

impl Throw {
    /// `faces` are those of the dice in the order typed.
    pub fn showing(dice: &Dice, faces: &[i64]) -> Self {
        let mut thrown = Vec::new();
        let mut rest = faces;
        for (_, pool) in dice.pools() {
            let of_pool = rest.split_off(..pool.count as usize).unwrap_or_default();
            thrown.extend(ThrownDie::all_of(pool, of_pool));
        }

        Self {
            dice: thrown,
            value: dice.value_of(faces),
        }
    }

    /// A roll that shows what the dice look like, and tells nothing about their chances.
    pub fn for_show(dice: &Dice) -> Self {
        // How far along its faces each die is. Ordinary dice show 5, 3, 6, 1, 2 and 4.
        const SHARES: [f64; 6] = [0.8, 0.4, 1.0, 0.0, 0.2, 0.6];

        let pools = dice.pools().iter().map(|(_, pool)| pool);
        let each_die = pools.flat_map(|pool| repeat_n(pool, pool.count as usize));
        let shown = each_die.zip(SHARES.iter().cycle()).map(|(pool, share)| {
            let die = pool.faces.die();
            let along = (share * (die.highest() - die.lowest()) as f64).round() as i64;
            let face = die.face_from(die.lowest() + along);
            ThrownDie {
                face: face.map_or(die.highest(), |(face, _)| face),
                rerolled: Vec::new(),
                dropped: false,
                six_sided: pool.has_pips(),
            }
        });
        Self {
            dice: shown.collect(),
            value: None,
        }
    }

    /// A roll with this value, if one turns up in the time of a frame.
    pub fn found_by_rolling(dice: &Dice, value: i64) -> Option<Self> {
        const THROWS: f64 = 3000.0;

        let tries = (THROWS / mean_throws(dice).filter(|_| !could_overflow(dice))?) as usize;
        let mut roller = Roller::new(dice, 0);
        (0..tries)
            .map(|_| roller.roll_in_sight())
            .find(|throw| throw.value == Some(value))
    }

    pub fn faces(&self) -> Vec<i64> {
        self.dice.iter().map(|die| die.face).collect()
    }
}

impl ThrownDie {
    /// The dice of one pool, once they have settled on `faces`.
    fn all_of(pool: &Pool, faces: &[i64]) -> Vec<Self> {
        let six_sided = pool.has_pips();
        let settled = |(face, dropped): (&i64, bool)| Self {
            face: *face,
            rerolled: Vec::new(),
            dropped,
            six_sided,
        };
        faces
            .iter()
            .zip(which_are_dropped(pool, faces))
            .map(settled)
            .collect()
    }
}

/// For each of a pool's dice. Of dice that are alike, the later ones are dropped.
pub(super) fn which_are_dropped(pool: &Pool, faces: &[i64]) -> Vec<bool> {
    let kept = pool.kept_ranks();
    let mut ascending: Vec<usize> = (0..faces.len()).collect();
    if kept.start > 0 {
        ascending.reverse();
    }
    ascending.sort_by_key(|die| faces[*die]);

    let mut are_dropped = vec![false; faces.len()];
    for (rank, die) in (0..).zip(ascending) {
        are_dropped[die] = !kept.contains(&rank);
    }
    are_dropped
}
