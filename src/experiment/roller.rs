//! Throws each die. It knows nothing of the tables, so its rolls are an independent check on them.
//!
//! A seed must give the same rolls for ever, so the order of throws is fixed: dice as typed, each
//! with its rerolls and explosions before the next. A pick is one throw, before its dice.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;

use super::pool_thrower::{NANOSECONDS_TO_RANK_A_DIE, PoolThrower};
use super::thrower::Thrower;
use super::{Throw, ThrownDie};
use crate::dice::{Dice, Die, Evaluator, Expression, Follower, Function, Roll, branch_after};

// Estimates of what a roll costs beyond its throws.
const NANOSECONDS_PER_ROLL: f64 = 10.0;
const NANOSECONDS_PER_POOL: f64 = 5.0;
const NANOSECONDS_PER_FACT: f64 = 60.0;

#[derive(Clone, Debug)]
pub(super) struct Roller {
    dice: Dice,
    /// The event of any series, and its number of rolls.
    series: Option<(Evaluator, Option<u64>)>,
    /// Before any roll, if the series is one in which a roll bears on the next.
    follower: Option<Follower>,
    /// Each pool in the order typed, behind its multiplier.
    pools: Vec<(i64, PoolThrower)>,
    /// The constant, if the pools are simply added to one.
    constant: Option<i64>,
    choices: Vec<Dice>,
    tray: Tray,
}

/// What changes as the dice are thrown. It is kept from roll to roll, so that rolling allocates
/// nothing.
#[derive(Clone, Debug)]
struct Tray {
    rng: ChaCha8Rng,
    scratch: Vec<i64>,
    /// The first throw of each die of the latest roll, and then the others, if words look at them.
    faces: Option<[Vec<i64>; 2]>,
    /// Every throw, while they are looked at.
    in_sight: Option<Vec<ThrownDie>>,
    /// The choice of the outermost pick.
    picked: usize,
}

pub(super) fn generator(seed: u64) -> ChaCha8Rng {
    let mut key = [0; 32];
    key[..8].copy_from_slice(&seed.to_le_bytes());
    ChaCha8Rng::from_seed(key)
}

/// The index of one of some `choices`. It comes from another stream than the seed's rolls do, so
/// that the first of those says no more about it than the others.
pub(crate) fn secret_choice(seed: u64, choices: usize) -> usize {
    let mut rng = generator(seed);
    rng.set_stream(1);
    thrower_of_indices(choices).throw(&mut rng) as usize
}

type Watcher<'a> = &'a mut dyn FnMut(Roll, &Follower) -> bool;

/// Plays one wait or race after another from its `start`, until `watch` says no.
pub(crate) fn play_out(dice: &Dice, seed: u64, start: &Follower, watch: Watcher) {
    let (mut roller, mut goes_on) = (Roller::new(dice, seed), true);
    while goes_on {
        roller.follow(&mut start.clone(), &mut |roll, follower| {
            goes_on = watch(roll, follower);
            goes_on
        });
    }
}

fn thrower_of_indices(choices: usize) -> Thrower {
    Thrower::new(&Die::uniform(0, choices as i64 - 1))
}

impl Roller {
    pub fn new(dice: &Dice, seed: u64) -> Self {
        let series = dice.tabled().0.series();
        let thrower = |(multiplier, pool): &(i64, _)| (*multiplier, PoolThrower::new(pool));
        let looks_at_faces = dice.asked_value().is_some() || dice.formula().is_staged();
        Self {
            dice: dice.clone(),
            series: series.map(|it| (Evaluator::new(it.event.clone(), dice), it.rolls)),
            follower: series.and_then(|it| Follower::of(it, dice)),
            pools: dice.pools().iter().map(thrower).collect(),
            constant: dice.formula().is_linear().then(|| dice.constant()),
            choices: dice.choices(),
            tray: Tray {
                rng: generator(seed),
                scratch: Vec::new(),
                faces: looks_at_faces.then(Default::default),
                in_sight: None,
                picked: 0,
            },
        }
    }

    /// An estimate for one value, which takes about so many `throws`.
    pub fn nanoseconds(&self, throws: f64) -> f64 {
        let (mut per_roll, mut dice) = (NANOSECONDS_PER_ROLL, 0.0);
        for (_, pool) in self.dice.pools() {
            per_roll +=
                NANOSECONDS_PER_POOL + pool.count as f64 * PoolThrower::new(pool).nanoseconds();
            dice += pool.count as f64;
        }

        if self.dice.asked_value().is_some() {
            let (value, condition) = self.dice.tabled();
            let words = self
                .series
                .as_ref()
                .map_or(value, |(event, _)| &event.expression);
            let facts = words
                .leaves()
                .chain(condition.iter().flat_map(|it| it.leaves()))
                .count();
            per_roll += facts as f64 * (NANOSECONDS_PER_FACT + dice * NANOSECONDS_TO_RANK_A_DIE);
        }
        per_roll * (throws / dice.max(1.0)).max(1.0)
    }

    /// Returns the sum, or what takes its place. `None` if a condition sets the roll aside.
    #[inline]
    pub fn roll(&mut self) -> Option<i64> {
        if let Some(mut follower) = self.follower.clone() {
            self.follow(&mut follower, &mut |_, _| true);
            let is_a_wait = self.dice.series().is_some_and(|it| it.is_a_wait());
            let number = if is_a_wait {
                follower.rolls as i64
            } else {
                (follower.finish == 1).into()
            };
            return self.dice.value_on(self.latest_roll(number));
        }
        let sum = self.throw_all();
        if self.dice.asked_value().is_none() {
            return Some(sum);
        }
        let Some((_, rolls)) = self.series else {
            return self.dice.value_on(self.latest_roll(sum));
        };

        let mut first = Some(sum);
        let mut has_event = || {
            let sum = first.take().unwrap_or_else(|| self.throw_all());
            self.series
                .iter()
                .all(|(event, _)| event.of(self.latest_roll(sum)) == 1)
        };
        let number = match rolls {
            Some(rolls) => (0..rolls).filter(|_| has_event()).count(),
            None => 1 + (0..).take_while(|_: &u64| !has_event()).count(),
        };
        self.dice.value_on(self.latest_roll(number as i64))
    }

    /// Rolls until a wait or a race is over, or until `watch`, which sees each roll, says no.
    fn follow(&mut self, follower: &mut Follower, watch: Watcher) {
        let mut goes_on = |roll: Roll| {
            follower.take(roll);
            watch(roll, follower) && follower.finish == 0
        };
        if let Some(bag) = self.dice.bag_that_empties() {
            let Tray { rng, in_sight, .. } = &mut self.tray;
            for face in Thrower::new(&bag.settled_die()).draw(bag.size(), rng) {
                in_sight
                    .iter_mut()
                    .for_each(|it| it.extend(ThrownDie::all_of(bag, &[face])));
                if !goes_on(Roll::of(&self.dice, &[face])) {
                    break;
                }
            }
        } else {
            let mut sum = self.throw_all();
            while goes_on(self.latest_roll(sum)) {
                sum = self.throw_all();
            }
        }
    }

    /// The same roll as [`Self::roll`] would make, throw by throw.
    pub fn roll_in_sight(&mut self) -> Throw {
        self.tray.in_sight = Some(Vec::new());
        let value = self.roll();
        let dice = self.tray.in_sight.take().unwrap_or_default();
        Throw { dice, value }
    }

    #[inline]
    fn throw_all(&mut self) -> i64 {
        self.tray.faces.iter_mut().flatten().for_each(Vec::clear);
        let Some(constant) = self.constant else {
            return self
                .tray
                .throw_part(self.dice.formula(), &mut &mut self.pools[..]);
        };
        let scores = self
            .pools
            .iter()
            .map(|(multiplier, pool)| multiplier * self.tray.throw(pool));
        constant + scores.sum::<i64>()
    }

    fn latest_roll(&self, sum: i64) -> Roll<'_> {
        let [faces, explosions] =
            [0, 1].map(|it| self.tray.faces.as_ref().map_or(&[][..], |all| &all[it]));
        Roll {
            dice: self.choices.get(self.tray.picked).unwrap_or(&self.dice),
            faces,
            explosions,
            sum: Some(sum),
        }
    }
}

impl Tray {
    /// Takes its own pools off the front of `pools`.
    fn throw_part(&mut self, part: &Expression, pools: &mut &mut [(i64, PoolThrower)]) -> i64 {
        match part {
            Expression::Number(number) => number.units,
            Expression::Apply(Function::Pick, choices) => {
                let picked = thrower_of_indices(choices.len()).throw(&mut self.rng) as usize;
                let sum = self.throw_choice(choices, picked, pools);
                self.picked = picked;
                sum
            }
            Expression::Apply(Function::Then(tests), stages) => {
                let first = self.throw_part(&stages[0], pools);
                let face = self.faces.as_ref().and_then(|it| it[0].last().copied());
                let branch = branch_after(face.unwrap_or(first), tests);
                first + self.throw_choice(&stages[1..], branch, pools)
            }
            Expression::Apply(function, arguments) => {
                function.of(arguments.iter().map(|it| self.throw_part(it, pools)))
            }
            _ => {
                // Words do not look at the dice that give a number of dice.
                let faces = self.faces.take();
                let count = part
                    .arguments()
                    .first()
                    .map(|it| self.throw_part(it, pools));
                self.faces = faces;
                pools.split_off_first_mut().map_or(0, |(_, thrower)| {
                    thrower.pool.count = count.map_or(thrower.pool.count, |it| it as u64);
                    self.throw(thrower)
                })
            }
        }
    }

    fn throw_choice(
        &mut self,
        choices: &[Expression],
        chosen: usize,
        pools: &mut &mut [(i64, PoolThrower)],
    ) -> i64 {
        let number_of_pools =
            |some: &[Expression]| some.iter().flat_map(Expression::leaves).count();
        let _earlier = pools.split_off_mut(..number_of_pools(&choices[..chosen]));
        let sum = self.throw_part(&choices[chosen], pools);
        let _later = pools.split_off_mut(..number_of_pools(&choices[chosen + 1..]));
        sum
    }

    #[inline]
    fn throw(&mut self, pool: &PoolThrower) -> i64 {
        let Self {
            rng,
            scratch,
            faces,
            in_sight,
            ..
        } = self;
        if faces.is_none() && in_sight.is_none() {
            return pool.roll(rng, scratch);
        }
        let mut latest_die = None;
        let note = |face, die| {
            let is_explosion = latest_die.replace(die) == Some(die);
            faces
                .iter_mut()
                .for_each(|it| it[usize::from(is_explosion)].push(face));
        };
        match in_sight {
            Some(thrown) => pool.roll_in_sight(rng, thrown, note),
            None => pool.roll_noting(rng, scratch, note),
        }
    }
}
