//! What stands on paper in place of a step's pane: blank for the learner, and filled in for the
//! key.

use super::blocks::Block;
use crate::distribution::{Summary, estimated_seconds};
use crate::error::Result;
use crate::explain::methods::Method;
use crate::guess::Guess;
use crate::lesson::Step;
use crate::progress::Progress;
use crate::scene::View;

/// Dice whose table takes longer get no picture, so that no worksheet takes long.
const MOST_SECONDS: f64 = 0.1;
/// More would not fit across a page.
pub(super) const MOST_COLUMNS: usize = 21;

pub(super) struct Picture<'a> {
    pub step: &'a Step,
    pub summary: Summary,
    pub rival: Option<Summary>,
    pub progress: &'a Progress,
}

/// How much of a picture is filled in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Shown {
    Nothing,
    Working,
    Everything,
}

impl<'a> Picture<'a> {
    pub fn of(step: &'a Step, progress: &'a Progress) -> Result<Option<Self>> {
        let scene = &step.scene;
        let mut all_dice = [&scene.dice].into_iter().chain(&scene.pinned);
        if !all_dice.all(|dice| estimated_seconds(dice).is_ok_and(|it| it <= MOST_SECONDS)) {
            return Ok(None);
        }

        let rival = scene
            .pinned
            .as_ref()
            .map(|it| Summary::compute(it, progress));
        Ok(Some(Self {
            step,
            summary: Summary::compute(&scene.dice, progress)?,
            rival: rival.transpose()?,
            progress,
        }))
    }

    pub fn to_work_on(&self) -> Result<Vec<Block>> {
        let scene = &self.step.scene;
        let shown = match (scene.hidden, scene.shows_working) {
            (false, _) if self.step.ask.is_some() => Shown::Everything,
            (true, true) => Shown::Working,
            _ => Shown::Nothing,
        };

        let mut blocks = self.blocks(shown)?;
        if scene.guess == Some(Guess::Sum) {
            blocks.push(Block::Text(
                "Write down your guess, and why you chose it.".into(),
            ));
        }
        Ok(blocks)
    }

    /// What the learner has in full already is not repeated.
    pub fn worked_out(&self) -> Result<Vec<Block>> {
        let scene = &self.step.scene;
        if !scene.hidden && self.step.ask.is_some() {
            return Ok(Vec::new());
        }
        self.blocks(Shown::Everything)
    }

    fn blocks(&self, shown: Shown) -> Result<Vec<Block>> {
        let scene = &self.step.scene;
        let pane = scene.chosen_pane().map_or("", |pane| pane.name);

        let blocks = match scene.view {
            View::Chart => match self.contest_grid(shown) {
                Some(grid) => Some(vec![grid]),
                None => Some(self.chart(shown)),
            },
            View::Ways if pane == "ordered" => self.ordered_rolls(shown).map(|it| vec![it]),
            View::Ways => match self.grid(shown).filter(|_| pane != "combinations") {
                Some(grid) => Some(vec![grid]),
                None => self.combinations(shown).map(|it| vec![it]),
            },
            View::Steps => self.last_two_rows(shown).map(|it| vec![Block::Table(it)]),
            View::Methods => listing(pane).map(|it| vec![it]),
            View::Roll if pane.starts_with("running") => self.running(pane)?.map(|it| vec![it]),
            View::Roll => Some(self.tally(shown)),
        };

        // A picture is left out where it does not apply, but not where it was cancelled.
        self.progress.check()?;
        Ok(blocks.unwrap_or_default())
    }

    /// All the possible sums, if they fit across the page.
    pub fn few_sums(&self) -> Option<Vec<i64>> {
        let table = self.summary.table();
        (table.len() <= MOST_COLUMNS).then(|| (0..table.len()).map(|it| table.sum(it)).collect())
    }

    pub fn selected_sum(&self) -> i64 {
        let table = self.summary.table();
        let chosen = self.step.scene.selection.chosen;
        table.nearest(chosen.unwrap_or(table.sum(table.len() / 2)))
    }
}

fn listing(pane: &str) -> Option<Block> {
    let name = pane.strip_suffix("-code")?;
    let method = Method::ALL
        .into_iter()
        .find(|method| method.name() == name)?;
    let lines = method.listing().into_iter().map(|line| line.text);
    Some(Block::Code(lines.collect()))
}
