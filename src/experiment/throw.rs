//! One roll as it lies on the table.

use super::roller::{Roller, generator};
use super::thrower::Thrower;
use crate::dice::{Device, Dice, FaceLook, Pool};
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
    pub look: FaceLook,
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

        let mut shares = SHARES.iter().cycle();
        let mut shown = Vec::new();
        for (_, pool) in dice.pools() {
            let die = pool.faces.die();
            let face = |share: &f64| {
                let along = (share * (die.highest() - die.lowest()) as f64).round() as i64;
                die.face_from(die.lowest() + along)
                    .map_or(die.highest(), |(face, _)| face)
            };
            let faces = match pool.has_dependent_draws() {
                // A bag may hold only one of each.
                true => Vec::from_iter(Thrower::new(&die).draw(pool.count, &mut generator(0))),
                // A wheel at rest has its first part under the pointer.
                false if pool.device == Device::Spinner => vec![die.lowest(); pool.count as usize],
                false => shares
                    .by_ref()
                    .take(pool.count as usize)
                    .map(face)
                    .collect(),
            };
            shown.extend(ThrownDie::all_of(&pool.as_thrown(), &faces));
        }
        Self {
            dice: shown,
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
    pub(super) fn all_of(pool: &Pool, faces: &[i64]) -> Vec<Self> {
        let settled = |(face, dropped): (&i64, bool)| Self {
            face: *face,
            rerolled: Vec::new(),
            dropped,
            look: pool.look_of(*face),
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
