//! Rolls that were made, on paper.

use super::blocks::{PaperCell, PaperTable, Passage};
use super::picture::{Picture, Shown};
use crate::dice::SumRange;
use crate::error::Result;
use crate::experiment::{Simulation, Tally};
use crate::number::digits::always_percent;
use crate::scene::PaneName;
use crate::text::grouped;

const MOST_ROLLS_FOLLOWED: u64 = 1_000_000;

impl Picture<'_> {
    /// A step with no rolls of its own has room for the class's.
    pub fn tally(&self, shown: Shown) -> Vec<Passage> {
        let tally = self.step.real_or_simulated_rolls();
        let Some(sums) = self.few_sums() else {
            return Vec::from_iter(
                tally
                    .map(|tally| self.chart_of_rolls(tally))
                    .filter(|_| shown == Shown::Everything),
            );
        };

        let table = PaperTable::of_sums(&self.summary.dice, &sums);
        let Some(tally) = tally else {
            let blanks = || sums.iter().map(|_| PaperCell::Blank);
            let table = table
                .with_row("tally marks", blanks())
                .with_row("how often", blanks());
            return vec![Passage::Table(table)];
        };

        let observed =
            |sum: &i64| PaperCell::Text(tally.count(SumRange::exactly(*sum)).to_string());
        let table = table.with_row("how often", sums.iter().map(observed));
        if shown < Shown::Everything || !self.step.scene.hidden {
            return vec![Passage::Table(table)];
        }

        let expected = |sum: &i64| PaperCell::Text(self.expected(*sum, tally));
        let table = table.with_row("expected", sums.iter().map(expected));
        vec![Passage::Table(table), self.chart_of_rolls(tally)]
    }

    fn expected(&self, sum: i64, tally: &Tally) -> String {
        let chance = self.summary.table().chance(SumRange::exactly(sum));
        let decimals = usize::from(tally.rolls() < 1000);
        chance.fixed_times(tally.rolls(), decimals)
    }

    /// The share or the mean after each power of ten of the simulated rolls.
    pub fn running(&self) -> Result<Option<Passage>> {
        let scene = &self.step.scene;
        let last_stop = scene.rolls.min(MOST_ROLLS_FOLLOWED);
        let stops: Vec<u64> = (1..)
            .map(|it| 10u64.pow(it))
            .take_while(|it| *it <= last_stop)
            .collect();
        let event = scene
            .selection
            .asked
            .unwrap_or(SumRange::exactly(self.selected_sum()));
        let is_mean = scene.has_chosen(PaneName::RUNNING_MEAN);

        let mut simulation = Simulation::new(&scene.dice, scene.seed);
        let mut values = Vec::new();
        for &stop in &stops {
            simulation.roll_to(stop, last_stop, self.progress)?;
            let counted = simulation.tally.rolls();
            values.push(PaperCell::Text(if counted == 0 {
                "-".into()
            } else if is_mean {
                simulation.tally.mean(scene.dice.parts()).decimal().text
            } else {
                always_percent(&simulation.tally.count(event).into(), &counted.into())
            }));
        }

        let title = if is_mean {
            "mean".into()
        } else {
            format!("share with {}", scene.dice.value_name().in_words(event))
        };
        let table = PaperTable::empty()
            .with_row(
                "rolls so far",
                stops.iter().map(|it| PaperCell::heading(grouped(it))),
            )
            .with_row(&title, values.into_iter());
        Ok((!stops.is_empty()).then_some(Passage::Table(table)))
    }
}
