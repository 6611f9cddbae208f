//! Throws each die. It knows nothing of the tables, so its rolls are an independent check on them.
//!
//! A seed must give the same rolls for ever, so the order of throws is fixed: dice as typed, each
//! with its rerolls and explosions before the next. A pick is one throw, before its dice.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;

use super::pool_thrower::{NANOSECONDS_TO_RANK_A_DIE, PoolThrower};
use super::thrower::Thrower;
use super::{Throw, ThrownDie};
use crate::dice::{Dice, Die, Formula, Function, Part, Roll, Series};

// Estimates of what a roll costs beyond its throws.
const NANOSECONDS_PER_ROLL: f64 = 10.0;
const NANOSECONDS_PER_HANDFUL: f64 = 5.0;
const NANOSECONDS_PER_FACT: f64 = 30.0;
const NANOSECONDS_TO_SEE_A_THROW: f64 = 100.0;

#[derive(Clone, Debug)]
pub(super) struct Roller {
    dice: Dice,
    series: Option<Series>,
    cup: Cup,
}

/// The dice of one roll, and the hand that throws them.
#[derive(Clone, Debug)]
struct Cup {
    formula: ReadyFormula,
    is_linear: bool,
    choices: Vec<Dice>,
    hand: Hand,
}

/// What changes as the dice are thrown.
#[derive(Clone, Debug)]
struct Hand {
    rng: ChaCha8Rng,
    /// Kept from roll to roll, so that rolling allocates nothing.
    faces: Vec<i64>,
    /// Every throw, while they are looked at.
    in_sight: Option<Vec<ThrownDie>>,
    /// The choice of the outermost pick.
    picked: usize,
}

/// A [`Formula`] that is ready to be thrown.
#[derive(Clone, Debug)]
struct ReadyFormula {
    constant: i64,
    parts: Vec<(i64, ReadyPart)>,
}

#[derive(Clone, Debug)]
enum ReadyPart {
    Pool(PoolThrower),
    RolledCount(ReadyFormula, PoolThrower),
    Pick(Thrower, Vec<ReadyFormula>),
    Call(Function, Vec<ReadyFormula>),
}

fn generator(seed: u64) -> ChaCha8Rng {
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

fn thrower_of_indices(choices: usize) -> Thrower {
    Thrower::new(&Die::uniform(0, choices as i64 - 1))
}

impl Roller {
    pub fn new(dice: &Dice, seed: u64) -> Self {
        let cup = Cup {
            formula: ReadyFormula::of(dice.formula()),
            is_linear: dice.formula().is_linear(),
            choices: dice.choices(),
            hand: Hand {
                rng: generator(seed),
                faces: Vec::new(),
                in_sight: None,
                picked: 0,
            },
        };
        Self {
            dice: dice.clone(),
            series: dice.series().cloned(),
            cup,
        }
    }

    /// An estimate for one value, which takes about so many `throws`.
    pub fn nanoseconds(&self, throws: f64) -> f64 {
        let (mut per_roll, mut dice) = (NANOSECONDS_PER_ROLL, 0.0);
        for (_, pool) in self.dice.pools() {
            per_roll +=
                NANOSECONDS_PER_HANDFUL + pool.count as f64 * PoolThrower::new(pool).nanoseconds();
            dice += pool.count as f64;
        }

        let of_series = self.dice.series().map(|it| it.event.mentions());
        let mentions = of_series.or(self.dice.asked_value().map(|it| it.mentions()));
        if let Some(mentions) = mentions {
            per_roll +=
                mentions.len() as f64 * (NANOSECONDS_PER_FACT + dice * NANOSECONDS_TO_RANK_A_DIE);
            if !self.dice.formula().is_linear() {
                per_roll += dice * NANOSECONDS_TO_SEE_A_THROW;
            }
        }
        per_roll * (throws / dice.max(1.0)).max(1.0)
    }

    /// Returns the sum, or what takes its place. `None` if a condition sets the roll aside.
    #[inline]
    pub fn roll(&mut self) -> Option<i64> {
        let Self { dice, series, cup } = self;
        let Some(asked) = dice.asked_value() else {
            return Some(cup.formula.roll(&mut cup.hand));
        };
        let Some(series) = series else {
            return cup.roll_and_look(dice, |roll| asked.of(roll));
        };

        let mut has_event = || cup.roll_and_look(dice, |roll| series.event.holds(roll));
        let number = match series.rolls {
            Some(rolls) => (0..rolls).filter(|_| has_event()).count(),
            None => 1 + (0..).take_while(|_: &u64| !has_event()).count(),
        };
        asked.of(&(number as i64))
    }

    /// The same roll as [`Self::roll`] would make, throw by throw.
    pub fn roll_in_sight(&mut self) -> Throw {
        self.cup.hand.in_sight = Some(Vec::new());
        let value = self.roll();
        let dice = self.cup.hand.in_sight.take().unwrap_or_default();
        Throw { dice, value }
    }
}

impl Cup {
    fn roll_and_look<T>(&mut self, dice: &Dice, look: impl FnOnce(&Roll) -> T) -> T {
        let hand = &mut self.hand;
        let is_watched = hand.in_sight.is_some();

        // Plain pools leave their faces with no need to record each throw.
        if !is_watched && self.is_linear {
            hand.faces.clear();
            for (_, part) in &self.formula.parts {
                if let ReadyPart::Pool(handful) = part {
                    handful.throw_dice(&mut hand.rng, &mut hand.faces, |_| ());
                }
            }
            return look(&Roll::of(dice, &hand.faces));
        }

        let earlier = hand.in_sight.get_or_insert_default().len();
        let sum = Some(self.formula.roll(hand));
        let thrown = hand.in_sight.iter().flatten().skip(earlier);
        let faces: Vec<i64> = thrown.map(|die| die.face).collect();
        hand.in_sight.take_if(|_| !is_watched);

        let dice = self.choices.get(hand.picked).unwrap_or(dice);
        look(&Roll {
            dice,
            faces: &faces,
            sum,
        })
    }
}

impl ReadyFormula {
    fn of(formula: &Formula) -> Self {
        let parts = formula.parts.iter();
        Self {
            constant: formula.constant,
            parts: parts
                .map(|(multiplier, part)| (*multiplier, ReadyPart::of(part)))
                .collect(),
        }
    }

    #[inline]
    fn roll(&mut self, hand: &mut Hand) -> i64 {
        let mut sum = self.constant;
        for (multiplier, part) in &mut self.parts {
            sum += *multiplier * part.roll(hand);
        }
        sum
    }
}

impl ReadyPart {
    fn of(part: &Part) -> Self {
        let arguments = || part.arguments().iter().map(ReadyFormula::of).collect();
        match part {
            Part::Pool(pool) => Self::Pool(PoolThrower::new(pool)),
            Part::RolledCount(count, pool) => {
                Self::RolledCount(ReadyFormula::of(count), PoolThrower::new(pool))
            }
            Part::Call(Function::Pick, choices) => {
                Self::Pick(thrower_of_indices(choices.len()), arguments())
            }
            Part::Call(function, _) => Self::Call(*function, arguments()),
        }
    }

    fn roll(&mut self, hand: &mut Hand) -> i64 {
        match self {
            Self::Pool(handful) => hand.throw(handful),
            Self::RolledCount(count, handful) => {
                handful.pool.count = count.roll(hand) as u64;
                hand.throw(handful)
            }
            Self::Pick(thrower, choices) => {
                let picked = thrower.throw(&mut hand.rng) as usize;
                let sum = choices[picked].roll(hand);
                hand.picked = picked;
                sum
            }
            Self::Call(function, arguments) => {
                function.of(arguments.iter_mut().map(|it| it.roll(hand)))
            }
        }
    }
}

impl Hand {
    #[inline]
    fn throw(&mut self, handful: &PoolThrower) -> i64 {
        match &mut self.in_sight {
            Some(thrown) => handful.roll_in_sight(&mut self.rng, thrown),
            None => handful.roll(&mut self.rng, &mut self.faces),
        }
    }
}
