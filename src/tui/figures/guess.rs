//! A guess, and once the answers are revealed, the truth beside it.

use std::sync::Arc;

use super::bars::tallest;
use super::{Bars, Figure, Figures, SelectedSums};
use crate::dice::SumRange;
use crate::guess::{Guess, Marking, Sketch, TypedAnswer, verdict};
use crate::number::{Chance, Count};
use crate::tui::work::{Answer, Query};

/// The chance that a typed guess is about.
pub struct AskedChance {
    pub percent: Figure,
    /// For drawing.
    pub share: Option<f64>,
}

impl Figures<'_> {
    /// The sketch alone while it is drawn. Then the truth, with the sketch as the second series.
    pub fn sketch_bars(&self, sketch: &Sketch, columns: usize) -> Bars {
        let bins = Sketch::bins(self.main.table());
        let whole_bars = (columns / bins.bars * bins.bars).max(columns.min(bins.bars));
        let mut bars = self.blank_bars(bins.clone(), whole_bars);
        let drawn = |height: &dyn Fn(usize) -> f64| {
            let heights = (0..bins.bars).map(|bar| Some(height(bar)).filter(|it| *it > 0.0));
            heights.collect()
        };

        if let Some(truth) = self.main.revealed() {
            bars.main = bins.totals(truth.table());
            bars.second = drawn(&|bar| sketch.share(bar));
            bars.highest = Some(tallest(&bars.main).max(tallest(&bars.second)));
            bars.selected = None;
            return bars;
        }

        let sum = *bins.sums(sketch.cursor).start();
        bars.main = drawn(&|bar| sketch.level(bar).into());
        bars.highest = Some(Sketch::TOP_LEVEL.into());
        bars.has_scale = false;
        bars.selected = Some(SelectedSums {
            sum,
            event: SumRange::exactly(sum),
            counted: SumRange::exactly(sum),
            is_lit: true,
        });
        bars
    }

    /// For each bar of a sketch, whether it holds a sum that can be rolled.
    pub fn drawable_bars(&self) -> Vec<bool> {
        let table = self.main.table();
        let bins = Sketch::bins(table);
        let bars = 0..bins.bars;
        bars.map(|bar| !bins.indices(bar, table).is_empty())
            .collect()
    }

    /// `7`, or `10 to 12`.
    pub fn sums_of_sketched_bar(&self, bar: usize) -> String {
        let table = self.main.table();
        verdict::sums_of_bar(&Sketch::bins(table), bar, table.highest())
    }

    pub fn event_of_sketched_bar(&self, bar: usize) -> SumRange {
        let (bins, highest) = (Sketch::bins(self.main.table()), self.main.table().highest());
        match bins.event(bar) {
            rest if bins.rest_at(bar).is_some() => rest,
            sums => sums.within(SumRange::at_most(highest)),
        }
    }

    fn asked_probability(&self) -> Option<Chance> {
        if let Some(events) = self.events_in_question() {
            return events.counted.map(|it| it.answer().into());
        }
        if !self.scene.asks_who_wins() {
            return self.main.probability(self.selected.counted);
        }
        let Answer::Contest(contest) = self.store.answer(&self.contest_query()?)? else {
            return None;
        };
        let duel = self.mask.reveal(contest.outcomes.as_ref().ok()?)?;
        Some(duel.chance(self.scene.comparison))
    }

    fn asked_count(&self) -> Option<Count> {
        if self.events_in_question().is_some() || self.scene.asks_who_wins() {
            return Some(self.asked_probability()?.exact()?.count().into());
        }
        self.main.ways(self.selected.counted)
    }

    pub fn asked_chance(&self) -> AskedChance {
        let chance = self.asked_probability();
        AskedChance {
            share: chance.as_ref().map(Chance::to_f64),
            percent: Figure::chance(chance),
        }
    }

    /// `None` while the answers are hidden.
    pub fn verdict_on(&self, guess: &Guess) -> Option<String> {
        let truth = self.main.revealed()?;
        Some(match guess {
            Guess::Bars(sketch) => verdict::on_sketch(sketch, truth),
            Guess::Count(count) => verdict::on_count((*count)?, &self.asked_count()?),
            Guess::Sum => verdict::on_sum(self.selected.sum, truth),
            Guess::Chance(chance) => self.mark_of(chance.as_ref()?)?.feedback,
        })
    }

    /// It is asked for as soon as a guess begins.
    pub fn wrong_ways_query(&self) -> Option<Query> {
        matches!(self.scene.guess, Some(Guess::Chance(_))).then_some(())?;
        let dice = self.dice();
        let (dice, events) = match (self.events_in_question(), self.rival) {
            (Some(asked), _) => (dice.clone(), asked.events),
            (_, Some(_)) if self.scene.asks_who_wins() => return None,
            _ => (
                dice.clone(),
                Arc::new(dice.events_of(self.selected.counted)),
            ),
        };
        Some(Query::WrongWays { dice, events })
    }

    pub fn mark_of(&self, guess: &TypedAnswer) -> Option<Marking> {
        let wrong_ways = match self
            .wrong_ways_query()
            .and_then(|it| self.store.answer(&it))
        {
            Some(Answer::WrongWays(ways)) => &ways[..],
            _ => &[],
        };
        Some(verdict::on_chance(
            guess,
            &self.asked_probability()?,
            wrong_ways,
        ))
    }
}
