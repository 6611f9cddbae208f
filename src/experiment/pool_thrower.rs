//! Throws the dice of one pool.

use rand_chacha::ChaCha8Rng;

use super::ThrownDie;
use super::throw::which_are_dropped;
use super::thrower::Thrower;
use crate::dice::{Pool, SumRange};
use crate::number::ratio_to_f64;

/// A die that stays less often than once in this many throws is thrown among its staying faces.
const MOST_REROLLS: u32 = 64;

// Estimates of what a roll costs beyond its throws.
const NANOSECONDS_TO_TEST_A_FACE: f64 = 5.0;
const NANOSECONDS_TO_KEEP_A_THING_OUT: f64 = 60.0;
pub(super) const NANOSECONDS_TO_RANK_A_DIE: f64 = 10.0;

/// A pool that is ready to be thrown.
#[derive(Clone, Debug)]
pub(super) struct PoolThrower {
    pub pool: Pool,
    exploding: Option<SumRange>,
    thrower: Thrower,
    reroll: Option<RerollRule>,
    /// How many throws one die takes, for estimating time.
    throws_per_die: f64,
}

#[derive(Clone, Copy, Debug)]
struct RerollRule {
    /// The faces that are thrown again.
    faces: SumRange,
    most_times: u32,
}

/// One throw, as an onlooker sees it.
enum Sighting {
    Rerolled(i64),
    /// With the index of its die, which has several throws if it explodes.
    Settled {
        face: i64,
        die: usize,
    },
}

impl PoolThrower {
    pub fn new(pool: &Pool) -> Self {
        let die = pool.faces.die();
        let mut pool_thrower = Self {
            exploding: pool.exploding_faces(),
            pool: pool.clone(),
            thrower: Thrower::new(&die),
            reroll: None,
            throws_per_die: 1.0,
        };
        let Some(reroll) = pool.reroll else {
            return pool_thrower;
        };

        let faces = reroll.test.event();
        let staying = die.only(faces.complement());
        let hardly_ever_stays = staying.total() * MOST_REROLLS < die.total();
        if reroll.once {
            pool_thrower.reroll = Some(RerollRule {
                faces,
                most_times: 1,
            });
            pool_thrower.throws_per_die = 2.0;
        } else if hardly_ever_stays {
            pool_thrower.thrower = Thrower::new(&staying);
        } else {
            pool_thrower.reroll = Some(RerollRule {
                faces,
                most_times: u32::MAX,
            });
            pool_thrower.throws_per_die = ratio_to_f64(&die.total(), &staying.total());
        }
        pool_thrower
    }

    /// An estimate for one die, if it does not explode.
    pub fn nanoseconds(&self) -> f64 {
        let mut per_throw = self.thrower.nanoseconds();
        if self.reroll.is_some() || self.exploding.is_some() {
            per_throw += NANOSECONDS_TO_TEST_A_FACE;
        }

        let mut per_die = per_throw * self.throws_per_die;
        if self.pool.has_dependent_draws() {
            per_die += NANOSECONDS_TO_KEEP_A_THING_OUT;
        }
        if self.pool.keep.is_some() {
            per_die += NANOSECONDS_TO_RANK_A_DIE;
        }
        per_die
    }

    /// Returns the pool's score. `scratch` is room for the faces.
    #[inline]
    pub fn roll(&self, rng: &mut ChaCha8Rng, scratch: &mut Vec<i64>) -> i64 {
        let is_simply_added = self.pool.keep.is_none() && self.pool.success.is_none();
        if is_simply_added && self.exploding.is_none() && !self.pool.has_dependent_draws() {
            let faces = (0..self.pool.count).map(|_| self.settle_die(rng, |_| ()));
            // Dice that are multiplied by 0 escape the limit on sums, so theirs may overflow.
            return faces.fold(0, i64::wrapping_add);
        }

        self.roll_noting(rng, scratch, |_, _| ())
    }

    /// The same roll. `note` is told each face that stays, and the index of its die.
    #[inline]
    pub fn roll_noting(
        &self,
        rng: &mut ChaCha8Rng,
        scratch: &mut Vec<i64>,
        mut note: impl FnMut(i64, usize),
    ) -> i64 {
        scratch.clear();
        self.throw_dice(rng, scratch, |seen| {
            if let Sighting::Settled { face, die } = seen {
                note(face, die);
            }
        });
        self.score(scratch)
    }

    /// The same roll, with every throw added to `thrown`.
    pub fn roll_in_sight(
        &self,
        rng: &mut ChaCha8Rng,
        thrown: &mut Vec<ThrownDie>,
        mut note: impl FnMut(i64, usize),
    ) -> i64 {
        let mut dice = Vec::new();
        let mut rerolled = Vec::new();
        let mut throws = Vec::new();
        self.throw_dice(rng, &mut dice, |seen| match seen {
            Sighting::Rerolled(face) => rerolled.push(face),
            Sighting::Settled { face, die } => {
                note(face, die);
                throws.push((die, face, std::mem::take(&mut rerolled)));
            }
        });

        let are_dropped = which_are_dropped(&self.pool, &dice);
        thrown.extend(throws.into_iter().map(|(die, face, rerolled)| ThrownDie {
            face,
            rerolled,
            dropped: are_dropped[die],
            look: self.pool.look_of(face),
        }));
        self.score(&mut dice)
    }

    /// Adds to `dice` what each comes to: its throws together, or how many of them are counted.
    #[inline]
    fn throw_dice(&self, rng: &mut ChaCha8Rng, dice: &mut Vec<i64>, mut see: impl FnMut(Sighting)) {
        if self.pool.has_dependent_draws() {
            for (die, face) in self.thrower.draw(self.pool.count, rng).enumerate() {
                see(Sighting::Settled { face, die });
                dice.push(face);
            }
            return;
        }
        let counted = self.pool.success.filter(|_| self.pool.counts_every_throw());
        for die in 0..self.pool.count as usize {
            let mut total = 0i64;
            loop {
                let face = self.settle_die(rng, |face| see(Sighting::Rerolled(face)));
                see(Sighting::Settled { face, die });

                let score = counted.map_or(face, |test| test.event().contains(face).into());
                total = total.wrapping_add(score);
                if !self.exploding.is_some_and(|faces| faces.contains(face)) {
                    break;
                }
            }
            dice.push(total);
        }
    }

    fn score(&self, dice: &mut [i64]) -> i64 {
        if self.pool.counts_every_throw() {
            return dice.iter().sum();
        }
        self.pool.score(dice)
    }

    /// Throws one die until it stays, telling `on_reroll` each face that does not.
    #[inline]
    fn settle_die(&self, rng: &mut ChaCha8Rng, mut on_reroll: impl FnMut(i64)) -> i64 {
        let mut face = self.thrower.throw(rng);
        if let Some(rule) = self.reroll {
            let mut rerolls_left = rule.most_times;
            while rerolls_left > 0 && rule.faces.contains(face) {
                on_reroll(face);
                face = self.thrower.throw(rng);
                rerolls_left -= 1;
            }
        }
        self.pool
            .lowest_face
            .map_or(face, |lowest| face.max(lowest))
    }
}
