//! Follows a plan, and asks the question of each state at its end.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::die_by_die;
use super::face_by_face::FaceByFace;
use super::key::Needs;
use super::plan::{EventPlan, EventRoute, Pass};
use super::stages::DiceStage;
use super::states::{Headway, States};
use crate::dice::{Dice, Die, Fact, Facts, NumberTest, Pool, Roll};
use crate::distribution::compound::mixed;
use crate::distribution::{Distribution, Table};
use crate::error::Result;
use crate::memory::ensure_room;
use crate::progress::Progress;

/// The rolls behind one count.
pub(super) enum CountedRolls<'a> {
    /// There is only one fact, and this is it.
    Table(i64),
    State {
        needs: &'a Needs,
        key: &'a [i64],
        sum: i64,
        most_alike: i64,
    },
    Roll(Roll<'a>),
    /// These dice were picked, and then rolled so.
    Choice(&'a Dice, &'a CountedRolls<'a>),
}

impl Facts for CountedRolls<'_> {
    fn get(&self, fact: &Fact) -> i64 {
        match (self, fact) {
            (Self::Choice(choice, _), Fact::Picked(named)) => (**choice == **named).into(),
            (Self::Choice(_, rolls), _) => rolls.get(fact),
            (Self::Roll(roll), _) => roll.get(fact),
            (Self::Table(number), _) => *number,
            (Self::State { sum, .. }, Fact::Sum) => *sum,
            (Self::State { most_alike, .. }, Fact::MostAlike) => *most_alike,
            (Self::State { needs, key, .. }, _) => {
                let mut slots = needs.slots.iter().zip(*key);
                let own = slots.find(|(slot, _)| slot.fact == *fact);
                own.map_or(0, |(slot, held)| slot.read(*held))
            }
        }
    }

    fn passes(&self, fact: &Fact, test: &NumberTest) -> bool {
        match self {
            Self::Roll(roll) => roll.passes(fact, test),
            Self::Choice(_, rolls) if !matches!(fact, Fact::Picked(_)) => rolls.passes(fact, test),
            _ => test.holds_for(self.get(fact)),
        }
    }
}

impl EventPlan {
    /// The count of each outcome that has any. Rolls for which there is none are left out.
    pub fn count<Outcome: Ord>(
        &self,
        outcome_of: impl Fn(&CountedRolls) -> Option<Outcome>,
        progress: &Progress,
    ) -> Result<BTreeMap<Outcome, BigUint>> {
        ensure_room(self.cost.bytes)?;
        let EventRoute::Pick(choices) = &self.route else {
            return self.count_thrown(outcome_of, progress);
        };

        // The rolls with no outcome are part of a choice's total.
        let mut of_each = Vec::new();
        for (choice, plan) in choices {
            let outcome_of =
                |rolls: &CountedRolls| Some(outcome_of(&CountedRolls::Choice(choice, rolls)));
            of_each.push(plan.count_thrown(outcome_of, progress)?);
        }
        let totals = of_each.iter().map(|it| (BigUint::one(), it.values().sum()));
        let factors = mixed(&totals.collect::<Vec<_>>());

        let mut counts = BTreeMap::new();
        for (of_choice, factor) in of_each.into_iter().zip(factors) {
            for (outcome, count) in of_choice {
                if let Some(outcome) = outcome {
                    *counts.entry(outcome).or_default() += count * &factor;
                }
            }
        }
        Ok(counts)
    }

    fn count_thrown<Outcome: Ord>(
        &self,
        outcome_of: impl Fn(&CountedRolls) -> Option<Outcome>,
        progress: &Progress,
    ) -> Result<BTreeMap<Outcome, BigUint>> {
        let mut counter = Counter {
            outcome_of,
            counts: BTreeMap::new(),
            progress,
        };

        match &self.route {
            EventRoute::Table(sum, plan) => {
                let sums = Distribution::by_plan(plan, &sum.terms, sum.constant, progress)?;
                counter.add_table(&sums.table)?;
            }
            EventRoute::Wide {
                needs,
                constant,
                passes,
            } => counter.add_passes(passes, needs, *constant)?,
            EventRoute::Compound(fact) => counter.add_table(&fact.table(progress)?)?,
            EventRoute::EveryRoll(dice) => counter.add_every_roll(dice)?,
            EventRoute::Pick(_) => unreachable!("a choice is planned as the dice that are thrown"),
        }

        counter.counts.retain(|_, count| !count.is_zero());
        Ok(counter.counts)
    }
}

struct Counter<'a, Outcome, OutcomeOf> {
    outcome_of: OutcomeOf,
    counts: BTreeMap<Outcome, BigUint>,
    progress: &'a Progress,
}

impl<Outcome: Ord, OutcomeOf: Fn(&CountedRolls) -> Option<Outcome>>
    Counter<'_, Outcome, OutcomeOf>
{
    /// Neighbours with the same outcome are fetched together, as one difference of running totals.
    fn add_table(&mut self, table: &Table) -> Result<()> {
        let outcome_at = |index| (self.outcome_of)(&CountedRolls::Table(table.sum(index)));

        let mut start = 0;
        while start < table.len() {
            self.progress.check()?;

            let outcome = outcome_at(start);
            let end = (start + 1..table.len()).find(|index| outcome_at(*index) != outcome);
            let end = end.unwrap_or(table.len());
            if let Some(outcome) = outcome {
                *self.counts.entry(outcome).or_default() += table.count_of(start..end);
            }
            start = end;
        }
        Ok(())
    }

    /// The faces go round like the wheels of a counter.
    fn add_every_roll(&mut self, dice: &Dice) -> Result<()> {
        let each_die: Vec<Die> = dice.each_die().map(Pool::settled_die).collect();
        let mut faces: Vec<i64> = each_die.iter().map(Die::lowest).collect();
        loop {
            self.progress.check()?;
            if let Some(outcome) = (self.outcome_of)(&CountedRolls::Roll(Roll::of(dice, &faces))) {
                let weights = each_die
                    .iter()
                    .zip(&faces)
                    .flat_map(|(die, face)| die.face_from(*face));
                *self.counts.entry(outcome).or_default() +=
                    weights.map(|(_, weight)| weight).product::<BigUint>();
            }

            let went_round = each_die.iter().zip(&mut faces).all(|(die, face)| {
                let next = die.face_from(*face + 1);
                *face = next.map_or(die.lowest(), |(next, _)| next);
                next.is_none()
            });
            if went_round {
                return Ok(());
            }
        }
    }

    /// Each pass has the rolls of the one before, and some with more dice alike. So all of them are
    /// counted as having more, and then the earlier ones are taken away again.
    fn add_passes(&mut self, passes: &[Pass], needs: &Needs, constant: i64) -> Result<()> {
        let mut headway = Headway {
            progress: self.progress,
            done: 0,
            steps: passes.iter().map(Pass::steps).sum(),
        };

        let mut earlier = States::default();
        let mut fewest_alike = 1;
        for pass in passes {
            let states = pass.run(needs, constant, &mut headway)?;
            self.change(&states, needs, fewest_alike, |all, count| *all += count)?;
            self.change(&earlier, needs, fewest_alike, |all, count| *all -= count)?;

            earlier = states;
            fewest_alike = pass.most_alike.map_or(0, |most| most as i64 + 1);
        }
        Ok(())
    }

    fn change(
        &mut self,
        states: &States,
        needs: &Needs,
        most_alike: i64,
        change: fn(&mut BigUint, &BigUint),
    ) -> Result<()> {
        for (key, row) in states.iter() {
            self.progress.check()?;

            for (sum, count) in row.entries() {
                let cell = CountedRolls::State {
                    needs,
                    key,
                    sum: *sum,
                    most_alike,
                };
                if let Some(outcome) = (self.outcome_of)(&cell) {
                    change(self.counts.entry(outcome).or_default(), count);
                }
            }
        }
        Ok(())
    }
}

impl Pass {
    fn steps(&self) -> u64 {
        let steps_of = |stage: &DiceStage| match stage {
            DiceStage::DieByDie(group) => group.count,
            DiceStage::FaceByFace(groups) => groups.iter().map(|it| it.die.face_count()).sum(),
        };
        self.stages.iter().map(steps_of).sum()
    }

    fn run(&self, needs: &Needs, constant: i64, headway: &mut Headway) -> Result<States> {
        let mut states = States::certain(needs.first_key(), constant);
        for stage in &self.stages {
            states = match stage {
                DiceStage::DieByDie(group) => {
                    die_by_die::with_group(states, group, needs, headway)?
                }
                DiceStage::FaceByFace(groups) => {
                    let face_by_face = FaceByFace {
                        groups,
                        needs,
                        most_alike: self.most_alike,
                    };
                    face_by_face.take(states, headway)?
                }
            };
        }
        Ok(states)
    }
}
