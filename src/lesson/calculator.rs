//! The tables and rolls that one lesson needs, within one limit on their time.

use std::collections::HashMap;
use std::sync::Arc;

use crate::dice::{Dice, Question, Target};
use crate::distribution::{
    Distribution, Summary, admit_table, estimated_event_seconds, estimated_seconds,
    seconds_for_figures,
};
use crate::error::{Error, Result};
use crate::experiment::{Simulation, Tally, admit_rolls};
use crate::number::{Chance, Count, Probability};
use crate::page_limits;
use crate::progress::Progress;
use crate::scene::Scene;

const MAX_SECONDS: f64 = 10.0;
/// A table this large is forgotten once another is computed.
const LARGE_TABLE_BYTES: usize = 1 << 20;
/// Comparing two sets of dice takes about this many times as long as their tables.
const COMPARISON_FACTOR: f64 = 4.0;

pub(super) struct Calculator<'a> {
    progress: &'a Progress,
    /// By estimate and not by the clock, so that a lesson that opens here opens everywhere.
    seconds_spent: f64,
    /// By the notation of their dice.
    summaries: HashMap<String, Arc<Summary>>,
}

impl<'a> Calculator<'a> {
    pub fn new(progress: &'a Progress) -> Self {
        Self {
            progress,
            seconds_spent: 0.0,
            summaries: HashMap::new(),
        }
    }

    pub fn summary(&mut self, dice: &Dice) -> Result<Arc<Summary>> {
        let notation = dice.to_string();
        if let Some(known) = self.summaries.get(&notation) {
            return Ok(Arc::clone(known));
        }

        self.spend(estimated_seconds(dice).or_else(|_| seconds_for_figures(dice))?)?;
        let summary = Arc::new(Summary::as_exact_as_possible(dice, self.progress)?);

        let is_small = |known: &Summary| {
            known
                .exact()
                .is_some_and(|it| it.table.bytes() < LARGE_TABLE_BYTES)
        };
        self.summaries.retain(|_, known| is_small(known));
        self.summaries.insert(notation, Arc::clone(&summary));
        Ok(summary)
    }

    pub fn distribution(&mut self, dice: &Dice) -> Result<Arc<Distribution>> {
        self.summary(dice)?.distribution(self.progress)
    }

    /// It is exact unless the dice pass the limits on a table.
    pub fn answer(&mut self, question: &Question) -> Result<Chance> {
        let has_tables = match &question.target {
            Target::Sums(_) => has_table(&question.dice),
            Target::Rival(_, rival) => has_table(&question.dice) && has_table(rival),
            Target::Events(_) => true,
        };
        if has_tables {
            return self.exact_answer(question).map(Chance::Exact);
        }
        self.spend(seconds_for_figures(&question.dice)?)?;
        Ok(question.answer_or_estimate(self.progress)?.into_chance())
    }

    /// The rolls that answer yes.
    pub fn count(&mut self, question: &Question) -> Result<Count> {
        match &question.target {
            Target::Sums(event) if !has_table(&question.dice) => {
                Ok(self.summary(&question.dice)?.table().ways(*event))
            }
            _ => Ok(self.exact_answer(question)?.count().into()),
        }
    }

    fn exact_answer(&mut self, question: &Question) -> Result<Probability> {
        match &question.target {
            Target::Sums(event) if question.dice.has_no_end() => {
                let events = question.dice.events_of(*event);
                self.exact_answer(&Question::about(&question.dice, events))
            }
            Target::Sums(event) => Ok(self.distribution(&question.dice)?.chance(*event)),
            Target::Rival(_, rival) => {
                let both_tables = estimated_seconds(&question.dice)? + estimated_seconds(rival)?;
                self.spend(COMPARISON_FACTOR * both_tables)?;
                question.answer(self.progress)
            }
            Target::Events(events) => {
                self.spend(estimated_event_seconds(&question.dice, events)?)?;
                question.answer(self.progress)
            }
        }
    }

    /// Refuses a condition that cannot happen, before a class would see it.
    pub fn check_condition(&mut self, dice: &Dice) -> Result<()> {
        if dice.condition().is_some() || dice.series().is_some() {
            self.summary(dice)?;
        }
        Ok(())
    }

    /// With the seed and the number of rolls that the screen will show.
    pub fn simulate(&mut self, dice: &Dice, scene: &Scene) -> Result<Arc<Tally>> {
        self.spend(admit_rolls(dice, scene.rolls)?)?;

        let mut simulation = Simulation::new(dice, scene.seed);
        simulation.roll_to(scene.rolls, scene.rolls, self.progress)?;
        if simulation.tally.rolls() == 0 {
            let cause = "none of these rolls meets the condition";
            return Err(Error::refused(cause, "give more rolls, or another seed"));
        }
        Ok(simulation.tally)
    }

    fn spend(&mut self, seconds: f64) -> Result<()> {
        self.seconds_spent += seconds;
        if self.seconds_spent > MAX_SECONDS {
            return Err(Error::refused(
                format!("the lesson's figures pass the limit of about {MAX_SECONDS} seconds' work"),
                "use fewer dice or rolls, or split the lesson",
            ));
        }
        page_limits::admit_work(self.seconds_spent, 0.0)
    }
}

fn has_table(dice: &Dice) -> bool {
    admit_table(dice).is_ok()
}
