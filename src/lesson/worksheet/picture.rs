//! What stands on paper in place of a step's pane: blank for the learner, and filled in for the
//! key.

use super::blocks::Passage;
use crate::dice::SumRange;
use crate::distribution::{Summary, seconds_for_figures};
use crate::error::Result;
use crate::explain::Mask;
use crate::explain::methods::Method;
use crate::explain::steps::has_triangle;
use crate::guess::Guess;
use crate::lesson::Step;
use crate::progress::Progress;
use crate::report::svg::BLANK;
use crate::scene::{PaneName, View};

/// Dice whose table takes longer get no picture, so that no worksheet takes long.
pub(super) const MOST_SECONDS: f64 = 0.1;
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

impl Shown {
    pub fn mask(self) -> Mask {
        Mask {
            hides_answers: self < Self::Everything,
            hides_working: self < Self::Working,
            unknown: BLANK,
        }
    }

    /// For a picture whose working is for the learner to write, even where the screen shows it.
    pub fn mask_of_all(self) -> Mask {
        if self == Self::Working {
            Self::Nothing
        } else {
            self
        }
        .mask()
    }
}

impl Step {
    pub(super) fn shown_on_paper(&self) -> Shown {
        match (self.scene.hidden, self.scene.shows_working) {
            _ if self.is_blank_on_paper => Shown::Nothing,
            (false, _) if self.ask.is_some() => Shown::Everything,
            (true, true) => Shown::Working,
            _ => Shown::Nothing,
        }
    }
}

impl<'a> Picture<'a> {
    pub fn of(step: &'a Step, progress: &'a Progress) -> Result<Option<Self>> {
        let scene = &step.scene;
        let mut all_dice = [&scene.dice].into_iter().chain(&scene.pinned);
        if !all_dice.all(|dice| seconds_for_figures(dice).is_ok_and(|it| it <= MOST_SECONDS)) {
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

    pub fn to_work_on(&self) -> Result<Vec<Passage>> {
        let mut blocks = self.blocks(self.step.shown_on_paper())?;
        if self.step.scene.guess == Some(Guess::Sum) {
            blocks.push(Passage::Text(
                "Write down your guess, and why you chose it.".into(),
            ));
        }
        Ok(blocks)
    }

    /// What the learner has in full already is not repeated.
    pub fn worked_out(&self) -> Result<Vec<Passage>> {
        if self.step.shown_on_paper() == Shown::Everything {
            return Ok(Vec::new());
        }
        self.blocks(Shown::Everything)
    }

    fn blocks(&self, shown: Shown) -> Result<Vec<Passage>> {
        let scene = &self.step.scene;
        let block = match (scene.view, scene.chosen_pane()) {
            _ if scene.shows_a_curve() => return self.curves(shown),
            (_, Some(PaneName::BOARD)) => return self.board(shown),
            (View::Events, None)
                if scene
                    .dice
                    .series()
                    .is_some_and(|it| it.is_a_chain(&scene.dice)) =>
            {
                return self.board(shown);
            }
            (_, Some(PaneName::RUNS | PaneName::WORKING)) => None,
            (View::Events, _) => {
                return self
                    .series_or_pick(shown)?
                    .map_or_else(|| self.events(shown), Ok);
            }
            (View::Roll, _) if scene.plays_mystery_die() => return self.mystery_die(shown),
            (View::Roll, _) if scene.events.is_some() => Some(self.verdicts(shown)?),

            (_, Some(PaneName::BALANCE)) => return Ok(self.balance(shown)),
            (View::Chart, _) => self.contest_grid(shown).or_else(|| self.chart(shown)),

            (_, Some(PaneName::ORDERED)) => self.ordered_rolls(shown),
            (_, Some(PaneName::COMBINATIONS)) => self.combinations(shown),
            (View::Ways, _) => self.grid(shown).or_else(|| self.combinations(shown)),

            (View::Steps, None | Some(PaneName::TRIANGLE)) if has_triangle(&scene.dice) => {
                Some(Passage::Table(self.triangle(shown)))
            }
            (View::Steps, _) => self.last_two_rows(shown).map(Passage::Table),

            (_, Some(PaneName::RECURSION_CODE)) => Some(listing(Method::Recursion)),
            (_, Some(PaneName::ROLLING_CODE)) => Some(listing(Method::Rolling)),
            (_, Some(PaneName::GRID_CODE)) => Some(listing(Method::Grid)),
            (View::Methods, _) => None,

            (_, Some(PaneName::RUNNING_SHARE | PaneName::RUNNING_MEAN)) => self.running()?,
            (View::Roll, _) => return Ok(self.tally(shown)),
        };

        // A picture is left out where it does not apply, but not where it was cancelled.
        self.progress.check()?;
        Ok(Vec::from_iter(block))
    }

    /// All the possible sums, if they fit across the page.
    pub fn few_sums(&self) -> Option<Vec<i64>> {
        let table = self.summary.table();
        (table.len() <= MOST_COLUMNS && table.rest().is_none())
            .then(|| (0..table.len()).map(|it| table.sum(it)).collect())
    }

    /// The rolls that make a sum, if they are few enough to be a length.
    pub fn few_ways(&self, sum: i64) -> Option<usize> {
        let ways = self.summary.table().ways(SumRange::exactly(sum));
        ways.exact()?.try_into().ok()
    }

    /// Without one, the sum that the screen rests on once the answers are revealed.
    pub fn selected_sum(&self) -> i64 {
        let table = self.summary.table();
        let chosen = self.step.scene.selection.chosen;
        table.nearest(chosen.unwrap_or(self.summary.peak()))
    }
}

fn listing(method: Method) -> Passage {
    let lines = method.listing().into_iter().map(|line| line.text);
    Passage::Code(lines.collect())
}
