//! A run of simulated rolls that can be carried on, with enough of its past to draw the law of
//! large numbers.

use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use super::counters::Counters;
use super::roller::Roller;
use super::{Tally, Throw};
use crate::dice::Dice;
use crate::distribution::mean_throws;
use crate::error::Result;
use crate::progress::Progress;

/// Six digits are short enough to copy from the screen.
const FRESH_SEEDS: u64 = 1_000_000;
/// About a millisecond's work lies between two looks at the progress.
const BATCH_NANOSECONDS: f64 = 1e6;

/// From one tally of the history to the next, the rolls grow by at least this share.
const LEAST_GROWTH: f64 = 0.02;
/// A tally with this many different sums is kept only each time that the rolls double.
const SUMS_PER_DOUBLING: f64 = 50_000.0;
/// So is one that is gathered from this many counters.
const COUNTERS_PER_DOUBLING: f64 = 5e6;
const RECENT_ROLLS: usize = 36;
const MOST_DICE_IN_RECENT_ROLLS: u64 = 1000;
/// A number of rolls that is never reached.
const NEVER: u64 = u64::MAX;

pub(crate) fn fresh_seed() -> u64 {
    // The standard library keys each hasher at random.
    RandomState::new().hash_one(0) % FRESH_SEEDS
}

#[derive(Clone, Debug)]
pub(crate) struct Simulation {
    pub dice: Dice,
    pub seed: u64,
    pub tally: Arc<Tally>,
    /// The tally at moments evenly spaced on a logarithmic axis. Large ones are kept less often.
    pub history: Vec<Arc<Tally>>,
    /// The rolls that missed a condition, and so are in no tally.
    pub set_aside: u64,
    /// The last few rolls, the newest last.
    pub recent: VecDeque<Throw>,
    roller: Roller,
    /// About how many dice are thrown for one value.
    throws: f64,
    counters: Counters,
    /// The number of rolls at which the history gets its next tally.
    next_record: u64,
}

impl Simulation {
    pub fn new(dice: &Dice, seed: u64) -> Self {
        Self {
            dice: dice.clone(),
            seed,
            tally: Arc::default(),
            history: Vec::new(),
            set_aside: 0,
            recent: VecDeque::new(),
            roller: Roller::new(dice, seed),
            throws: mean_throws(dice).unwrap_or(1.0),
            counters: Counters::new(dice),
            next_record: NEVER,
        }
    }

    pub fn with_history(self) -> Self {
        Self {
            next_record: 1,
            ..self
        }
    }

    /// With those that were set aside.
    pub fn rolls(&self) -> u64 {
        self.tally.rolls() + self.set_aside
    }

    /// Rolls on until there are `target` rolls in all. Progress is reported out of `finally`.
    pub fn roll_to(&mut self, target: u64, finally: u64, progress: &Progress) -> Result<()> {
        let batch = (BATCH_NANOSECONDS / self.roller.nanoseconds(self.throws)).ceil() as u64;

        let unseen = target.saturating_sub(self.rolls_in_sight() as u64);

        let mut rolls = self.rolls();
        while rolls < target {
            progress.report(rolls, finally)?;

            if rolls < unseen {
                let stop = (rolls + batch).min(unseen).min(self.next_record);
                self.roll_unseen(stop - rolls);
                rolls = stop;
            } else {
                self.roll_in_sight();
                rolls += 1;
            }

            if rolls == self.next_record {
                self.record(rolls);
            }
        }

        self.tally = Arc::new(self.counters.tally());
        Ok(())
    }

    fn roll_unseen(&mut self, rolls: u64) {
        for _ in 0..rolls {
            let value = self.roller.roll();
            self.count(value);
        }
    }

    fn roll_in_sight(&mut self) {
        let throw = self.roller.roll_in_sight();
        self.count(throw.value);

        if self.recent.len() == self.rolls_in_sight() {
            self.recent.pop_front();
        }
        self.recent.push_back(throw);
    }

    fn rolls_in_sight(&self) -> usize {
        match self.throws as u64 {
            ..=MOST_DICE_IN_RECENT_ROLLS => RECENT_ROLLS,
            _ => 1,
        }
    }

    #[inline]
    fn count(&mut self, value: Option<i64>) {
        match value {
            Some(value) => self.counters.add(value),
            None => self.set_aside += 1,
        }
    }

    fn record(&mut self, rolls: u64) {
        let tally = self.counters.tally();

        let for_memory = tally.different_sums() as f64 / SUMS_PER_DOUBLING;
        let for_time = self.counters.preallocated() as f64 / COUNTERS_PER_DOUBLING;
        let growth = for_memory.max(for_time).max(LEAST_GROWTH);
        let rolls_until_next = (rolls as f64 * growth) as u64;

        self.next_record = rolls + rolls_until_next.max(1);
        self.history.push(Arc::new(tally));
    }
}

#[cfg(test)]
mod tests {
    use num_bigint::BigUint;
    use proptest::prelude::*;

    use super::*;
    use crate::dice::SumRange;
    use crate::number::ratio_to_f64;
    use crate::testing::{seeded, small_dice};

    /// Rolls on to each number of rolls in turn.
    fn rolled(notation: &str, stops: &[u64]) -> Simulation {
        let dice = notation.parse().unwrap();
        let progress = Progress::default();

        let mut simulation = Simulation::new(&dice, 7).with_history();
        for &stop in stops {
            simulation.roll_to(stop, stop, &progress).unwrap();
        }
        simulation
    }

    #[test]
    fn weights_beyond_a_machine_word_are_unbiased() {
        let die = "d{1:100000000000000000001,2..3:200000000000000000000}";
        let tally = rolled(die, &[10_000]).tally;

        for (face, expected) in [(1, 2000), (2, 4000), (3, 4000)] {
            let observed = tally.count(SumRange::exactly(face));
            assert!(observed.abs_diff(expected) < 200);
        }
    }

    #[test]
    fn a_die_that_hardly_ever_stays_is_still_rolled() {
        let tally = rolled("d{1:1,2:0.00000000000000000001}rr1", &[100]).tally;

        assert_eq!(tally.count(SumRange::exactly(2)), 100);
    }

    #[test]
    fn the_lowest_die_is_marked_as_dropped() {
        let throw = rolled("4d6dl1", &[1]).recent.pop_back().unwrap();
        let faces: Vec<i64> = throw.dice.iter().map(|die| die.face).collect();
        let lowest = *faces.iter().min().unwrap();

        let dropped_dice = throw.dice.iter().filter(|die| die.dropped);
        let dropped: Vec<i64> = dropped_dice.map(|die| die.face).collect();
        assert_eq!(dropped, [lowest]);
        assert_eq!(throw.value, Some(faces.iter().sum::<i64>() - lowest));
    }

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn rolls_follow_the_enumeration_however_they_are_batched(dice in small_dice(true)) {
            let tally = rolled(&dice.notation, &[2000]).tally;
            let in_batches = rolled(&dice.notation, &[1, 2, 10, 100, 1000, 2000]).tally;
            prop_assert_eq!(&tally, &in_batches);

            let total: BigUint = dice.counts.values().sum();
            let mut count_so_far = BigUint::ZERO;
            let mut rolls_so_far = 0;
            for (&sum, count) in &dice.counts {
                count_so_far += count;
                rolls_so_far += tally.count(SumRange::exactly(sum));

                // By the Dvoretzky-Kiefer-Wolfowitz bound, chance passes this once in 10,000 runs.
                let share = rolls_so_far as f64 / 2000.0;
                let probability = ratio_to_f64(&count_so_far, &total);
                prop_assert!((share - probability).abs() < 0.05);
            }
            prop_assert_eq!(rolls_so_far, 2000);
        }
    }
}
