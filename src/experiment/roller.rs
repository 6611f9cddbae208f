//! Throws each die. It knows nothing of the tables, so its rolls are an independent check on them.
//!
//! A seed must give the same rolls for ever, so the order in which random words are used is fixed: dice as typed,
//! each with its rerolls before the next, and a face by the rules in [`Thrower::throw`].

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::dice::{Dice, Die, Event, Pool};
use crate::number::ratio_to_f64;

/// A die that stays less often than one throw in this many is thrown among its staying faces only.
const MOST_REROLLS: u32 = 64;

/// One die as it fell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ThrownDie {
    pub face: i64,
    /// The faces that it showed before being rerolled.
    pub rerolled: Vec<i64>,
    pub dropped: bool,
    pub six_sided: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Throw {
    pub dice: Vec<ThrownDie>,
    pub sum: i64,
}

#[derive(Clone, Debug)]
enum Thrower {
    Even {
        first: i64,
        faces: u32,
    },
    /// For each run: the weight up to its end, its last face and the weight of one face.
    Weighted {
        total: u32,
        runs: Vec<(u32, i64, u32)>,
    },
    Huge {
        total: BigUint,
        runs: Vec<(BigUint, i64, BigUint)>,
    },
}

/// Lemire's method: the high half of a product, drawn again in the few cases that would favour some numbers.
#[inline]
fn below(rng: &mut ChaCha8Rng, bound: u32) -> u32 {
    loop {
        let product = u64::from(rng.next_u32()) * u64::from(bound);
        if product as u32 >= bound || product as u32 >= bound.wrapping_neg() % bound {
            return (product >> 32) as u32;
        }
    }
}

fn huge_below(rng: &mut ChaCha8Rng, bound: &BigUint) -> BigUint {
    let words = bound.bits().div_ceil(32);
    loop {
        let number = BigUint::new((0..words).map(|_| rng.next_u32()).collect())
            >> (32 * words - bound.bits());
        if number < *bound {
            return number;
        }
    }
}

impl Thrower {
    fn new(die: &Die) -> Self {
        let mut total = BigUint::zero();
        let mut runs = Vec::new();
        for run in die.runs() {
            total += &run.weight * run.len();
            runs.push((total.clone(), run.last, run.weight.clone()));
        }
        let small = |number: &BigUint| number.to_u32().unwrap_or(u32::MAX);
        match total.to_u32() {
            Some(faces) if runs.len() == 1 && u64::from(faces) == die.face_count() => Self::Even {
                first: die.lowest(),
                faces,
            },
            Some(total) => Self::Weighted {
                total,
                runs: runs
                    .iter()
                    .map(|(end, last, weight)| (small(end), *last, small(weight)))
                    .collect(),
            },
            None => Self::Huge { total, runs },
        }
    }

    /// Draws a ticket below the total weight. The faces hold the tickets in ascending order.
    #[inline]
    fn throw(&self, rng: &mut ChaCha8Rng) -> i64 {
        match self {
            Self::Even { first, faces } => first + i64::from(below(rng, *faces)),
            Self::Weighted { total, runs } => {
                let ticket = below(rng, *total);
                let (end, last, weight) = runs[runs.partition_point(|(end, ..)| *end <= ticket)];
                last - i64::from((end - 1 - ticket) / weight)
            }
            Self::Huge { total, runs } => {
                let ticket = huge_below(rng, total);
                let (end, last, weight) = &runs[runs.partition_point(|(end, ..)| *end <= ticket)];
                last - ((end - 1u32 - ticket) / weight).to_i64().unwrap_or(0)
            }
        }
    }
}

#[derive(Clone, Debug)]
struct Handful {
    multiplier: i64,
    pool: Pool,
    thrower: Thrower,
    /// The faces that are thrown again, and how often at most.
    reroll: Option<(Event, u32)>,
    /// How many throws one die takes on average.
    throws: f64,
}

impl Handful {
    fn new(multiplier: i64, pool: &Pool) -> Self {
        let (mut die, mut throws) = (pool.faces.die(), 1.0);
        let mut reroll = pool
            .reroll
            .map(|reroll| (reroll.test.event(), if reroll.once { 1 } else { u32::MAX }));
        if let Some((event, times)) = reroll {
            let staying = die.only(event.complement());
            if times > 1 && staying.total() * MOST_REROLLS < die.total() {
                (die, reroll) = (staying, None);
            } else {
                throws = if times == 1 {
                    2.0
                } else {
                    ratio_to_f64(&die.total(), &staying.total())
                };
            }
        }
        Self {
            multiplier,
            pool: pool.clone(),
            thrower: Thrower::new(&die),
            reroll,
            throws,
        }
    }

    #[inline]
    fn settle(&self, rng: &mut ChaCha8Rng, mut rerolled: impl FnMut(i64)) -> i64 {
        let mut face = self.thrower.throw(rng);
        if let Some((event, mut times)) = self.reroll {
            while times > 0 && event.contains(face) {
                rerolled(face);
                face = self.thrower.throw(rng);
                times -= 1;
            }
        }
        face
    }
}

#[derive(Clone, Debug)]
pub(super) struct Roller {
    rng: ChaCha8Rng,
    handfuls: Vec<Handful>,
    constant: i64,
    faces: Vec<i64>,
}

impl Roller {
    pub fn new(dice: &Dice, seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let handfuls = dice
            .pools()
            .iter()
            .map(|(multiplier, pool)| Handful::new(*multiplier, pool))
            .collect();
        Self {
            rng: ChaCha8Rng::from_seed(key),
            handfuls,
            constant: dice.constant(),
            faces: Vec::new(),
        }
    }

    /// An estimate for one roll.
    pub fn nanoseconds(&self) -> f64 {
        let each_die = |handful: &Handful| {
            let throw = match &handful.thrower {
                Thrower::Even { .. } => 5.0,
                Thrower::Weighted { runs, .. } => 12.0 + 4.0 * (runs.len() as f64).log2(),
                Thrower::Huge { total, .. } => 250.0 + total.bits() as f64 / 2.0,
            };
            let rerolling = if handful.reroll.is_some() { 5.0 } else { 0.0 };
            (throw + rerolling) * handful.throws
                + if handful.pool.keep.is_some() {
                    10.0
                } else {
                    0.0
                }
        };
        10.0 + self
            .handfuls
            .iter()
            .map(|handful| 5.0 + handful.pool.count as f64 * each_die(handful))
            .sum::<f64>()
    }

    #[inline]
    pub fn roll(&mut self) -> i64 {
        let mut sum = self.constant;
        for handful in &self.handfuls {
            let faces = (0..handful.pool.count).map(|_| handful.settle(&mut self.rng, |_| ()));
            let score = if handful.pool.keep.is_none() && handful.pool.success.is_none() {
                faces.fold(0, i64::wrapping_add)
            } else {
                self.faces.clear();
                self.faces.extend(faces);
                handful.pool.score(&mut self.faces)
            };
            sum += handful.multiplier * score;
        }
        sum
    }

    /// The same roll as [`Self::roll`] would make, die by die.
    pub fn roll_in_sight(&mut self) -> Throw {
        let mut throw = Throw {
            dice: Vec::new(),
            sum: self.constant,
        };
        for handful in &self.handfuls {
            let (pool, start) = (&handful.pool, throw.dice.len());
            let six_sided = pool.faces.die().lowest() >= 1 && pool.faces.die().highest() == 6;
            for _ in 0..pool.count {
                let mut rerolled = Vec::new();
                let face = handful.settle(&mut self.rng, |face| rerolled.push(face));
                throw.dice.push(ThrownDie {
                    face,
                    rerolled,
                    dropped: false,
                    six_sided,
                });
            }
            let mut best_first: Vec<&mut ThrownDie> = throw.dice[start..].iter_mut().collect();
            best_first.sort_by_key(|die| {
                if pool.keeps_highest() {
                    -die.face
                } else {
                    die.face
                }
            });
            best_first
                .iter_mut()
                .skip(pool.kept() as usize)
                .for_each(|die| die.dropped = true);
            throw.sum += handful.multiplier
                * pool.score(&mut best_first.iter().map(|die| die.face).collect::<Vec<_>>());
        }
        throw
    }
}
