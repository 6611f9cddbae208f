//! A run of simulated rolls that can be carried on, with enough of its past to draw the law of large numbers.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use super::roller::Roller;
use super::{Tally, Throw};
use crate::dice::Dice;
use crate::distribution::{Lattice, MAX_SECONDS, Term};
use crate::error::{Error, Result};
use crate::progress::Progress;
use crate::text::grouped;

/// Wider lattices are counted in a map, which costs only for the sums that come up.
const MOST_COUNTERS: u64 = 10_000_000;
/// About a millisecond's work lies between two looks at the progress.
const BATCH_NANOSECONDS: f64 = 1e6;

/// Short enough to copy from the screen.
pub(crate) fn fresh_seed() -> u64 {
    RandomState::new().hash_one(0) % 1_000_000
}

/// The seconds that some rolls will take, unless that passes the limit.
pub(crate) fn admit_rolls(dice: &Dice, rolls: u64) -> Result<f64> {
    let counting = match Lattice::of(&Term::all(dice)).len() {
        ..100_000 => 0.0,
        100_000..=MOST_COUNTERS => 30.0,
        _ => 150.0,
    };
    let each = (Roller::new(dice, 0).nanoseconds() + counting) * 1e-9;
    let most = (MAX_SECONDS / each) as u64;
    let round = 10u64.pow(most.max(1).ilog10());
    let most = most / round * round;
    if rolls > most {
        let cure = format!("up to {} rolls of these dice would fit", grouped(most));
        return Err(Error::refused(
            "that many rolls pass the limit of about a minute's work",
            cure,
        ));
    }
    Ok(rolls as f64 * each)
}

#[derive(Clone, Debug)]
enum Counters {
    Dense {
        first: i64,
        spacing: i64,
        counts: Vec<u64>,
    },
    Sparse(BTreeMap<i64, u64>),
}

impl Counters {
    #[inline]
    fn add(&mut self, sum: i64) {
        match self {
            Self::Dense {
                first,
                spacing: 1,
                counts,
            } => counts[(sum - *first) as usize] += 1,
            Self::Dense {
                first,
                spacing,
                counts,
            } => counts[((sum - *first) / *spacing) as usize] += 1,
            Self::Sparse(counts) => *counts.entry(sum).or_default() += 1,
        }
    }

    fn tally(&self) -> Tally {
        match self {
            Self::Dense {
                first,
                spacing,
                counts,
            } => Tally::from_ascending(
                (0..)
                    .zip(counts)
                    .map(|(index, count)| (first + index * spacing, *count)),
            ),
            Self::Sparse(counts) => {
                Tally::from_ascending(counts.iter().map(|(sum, count)| (*sum, *count)))
            }
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Simulation {
    pub dice: Dice,
    pub seed: u64,
    pub tally: Arc<Tally>,
    /// The tally at moments evenly spaced on a logarithmic axis. Large tallies are kept less often.
    pub history: Vec<Arc<Tally>>,
    pub last_throw: Option<Throw>,
    roller: Roller,
    counters: Counters,
    next_record: u64,
}

impl Simulation {
    pub fn new(dice: &Dice, seed: u64) -> Self {
        let lattice = Lattice::of(&Term::all(dice));
        let counters = match lattice.len() {
            len @ ..=MOST_COUNTERS => Counters::Dense {
                first: lattice.first + dice.constant(),
                spacing: lattice.spacing.max(1),
                counts: vec![0; len as usize],
            },
            _ => Counters::Sparse(BTreeMap::new()),
        };
        let roller = Roller::new(dice, seed);
        Self {
            dice: dice.clone(),
            seed,
            tally: Arc::default(),
            history: Vec::new(),
            last_throw: None,
            roller,
            counters,
            next_record: u64::MAX,
        }
    }

    pub fn with_history(self) -> Self {
        Self {
            next_record: 1,
            ..self
        }
    }

    /// Rolls on until there are `target` rolls in all. Progress is reported out of `finally`.
    pub fn roll_to(&mut self, target: u64, finally: u64, progress: &Progress) -> Result<()> {
        let batch = (BATCH_NANOSECONDS / self.roller.nanoseconds()).ceil() as u64;
        let mut rolls = self.tally.rolls();
        while rolls < target {
            progress.report(rolls, finally)?;
            if rolls + 1 == target {
                self.counters
                    .add(self.last_throw.insert(self.roller.roll_in_sight()).sum);
                rolls += 1;
            } else {
                let end = (rolls + batch).min(target - 1).min(self.next_record);
                (rolls..end).for_each(|_| self.counters.add(self.roller.roll()));
                rolls = end;
            }
            if rolls == self.next_record {
                self.record(rolls);
            }
        }
        self.tally = Arc::new(self.counters.tally());
        Ok(())
    }

    fn record(&mut self, rolls: u64) {
        let tally = self.counters.tally();
        let scanned = if let Counters::Dense { counts, .. } = &self.counters {
            counts.len()
        } else {
            0
        };
        let growth = (tally.different_sums() as f64 / 50_000.0)
            .max(scanned as f64 / 5e6)
            .max(0.02);
        self.next_record = rolls + ((rolls as f64 * growth) as u64).max(1);
        self.history.push(Arc::new(tally));
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::dice::Event;
    use crate::number::ratio_to_f64;
    use crate::testing::{seeded, small_dice};

    fn rolled(notation: &str, stops: &[u64]) -> Simulation {
        let mut simulation = Simulation::new(&notation.parse().unwrap(), 7).with_history();
        stops.iter().for_each(|&stop| {
            simulation
                .roll_to(stop, stop, &Progress::default())
                .unwrap()
        });
        simulation
    }

    #[test]
    fn weights_beyond_a_machine_word_are_unbiased() {
        let tally = rolled(
            "d{1:100000000000000000001,2..3:200000000000000000000}",
            &[10_000],
        )
        .tally;
        for (face, expected) in [(1, 2000), (2, 4000), (3, 4000)] {
            assert!(tally.count(Event::exactly(face)).abs_diff(expected) < 200);
        }
    }

    #[test]
    fn a_die_that_hardly_ever_stays_is_still_rolled() {
        assert_eq!(
            rolled("d{1:1,2:0.00000000000000000001}rr1", &[100])
                .tally
                .count(Event::exactly(2)),
            100
        );
    }

    #[test]
    fn the_lowest_die_is_marked_as_dropped() {
        let throw = rolled("4d6dl1", &[1]).last_throw.unwrap();
        let dropped: Vec<i64> = throw
            .dice
            .iter()
            .filter(|die| die.dropped)
            .map(|die| die.face)
            .collect();
        assert_eq!(
            dropped,
            [throw.dice.iter().map(|die| die.face).min().unwrap()]
        );
        assert_eq!(
            throw.sum,
            throw.dice.iter().map(|die| die.face).sum::<i64>() - dropped[0]
        );
    }

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn rolls_follow_the_enumeration_however_they_are_batched(dice in small_dice(true)) {
            let tally = rolled(&dice.notation, &[2000]).tally;
            prop_assert_eq!(&tally, &rolled(&dice.notation, &[1, 2, 10, 100, 1000, 2000]).tally);
            let (total, mut at_most, mut seen) = (dice.counts.values().sum(), num_bigint::BigUint::ZERO, 0);
            for (&sum, count) in &dice.counts {
                at_most += count;
                seen += tally.count(Event::exactly(sum));
                // By the Dvoretzky-Kiefer-Wolfowitz bound, chance passes this once in 10,000 runs.
                prop_assert!((seen as f64 / 2000.0 - ratio_to_f64(&at_most, &total)).abs() < 0.05);
            }
            prop_assert_eq!(seen, 2000);
        }
    }
}
