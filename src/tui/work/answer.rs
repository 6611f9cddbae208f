//! What comes back for each query, and the one function that works it out.

use std::ops::Range;
use std::sync::Arc;

use super::details::ChanceDetails;
use super::query::{Asked, Query, TableDice};
use crate::dice::{Dice, Events};
use crate::distribution::{
    ChartParts, Contest, Distribution, Summary, Trend, admit_table, estimated_event_seconds,
    seconds_for_figures,
};
use crate::error::{Error, Result};
use crate::experiment::{Effort, Fit, Simulation};
use crate::explain::Addends;
use crate::explain::beliefs::Beliefs;
use crate::explain::board::Board;
use crate::explain::call_tree::{CallTree, MAX_CALLS};
use crate::explain::curves::trends_from;
use crate::explain::events::CountedEvents;
use crate::explain::methods::{MethodCost, Timing, Trace, costs, time};
use crate::explain::series::SeriesChances;
use crate::explain::steps::Excerpt;
use crate::explain::ways::{Ways, WaysDice, WaysOrder, WaysPage};
use crate::explain::working::Working;
use crate::guess::{WrongWay, wrong_ways};
use crate::progress::Progress;
use crate::text::grouped;

/// With up to this many dice, the next sum's combinations are listed alongside.
const MOST_DICE_SIDE_BY_SIDE: u64 = 8;

/// The answer to the [`Query`] of the same name.
pub enum Answer {
    Tables(Tables),
    Exact(Arc<Distribution>),
    Contest(Contest),
    /// `None` if they would take too long.
    ChartParts(Option<Box<ChartParts>>),
    Beliefs(Beliefs),
    Details(ChanceDetails),
    Ways(WaysListing),
    Steps(Excerpt),
    Trends(Vec<Trend>),
    /// `None` if there are too many states to draw.
    Board(Option<Board>),
    /// `None` if there is no short way.
    Working(Option<Working>),
    WrongWays(Vec<WrongWay>),
    Costs([MethodCost; 4]),
    CallTree(CallTree),
    Trace(Trace),
    Timing(Timing),
    Rolls(Arc<SimulatedRolls>),
}

pub struct Tables {
    pub main: Arc<Summary>,
    pub pinned: Option<Arc<Summary>>,
    pub frozen: Option<Arc<Summary>>,
    pub events: Option<Arc<CountedEvents>>,
    /// Of one roll, if the main value is about a series.
    pub series: Option<SeriesChances>,
}

pub struct WaysListing {
    pub dice: WaysDice,
    /// For the sum that was asked about and perhaps its neighbour, in ascending order.
    pub pages: Vec<WaysPage>,
}

pub struct SimulatedRolls {
    pub simulation: Simulation,
    /// `None` for the yes and no of an event, which are not tested.
    pub fit: Option<Fit>,
}

impl Tables {
    fn all(&self) -> impl Iterator<Item = &Arc<Summary>> {
        [&self.main]
            .into_iter()
            .chain(&self.pinned)
            .chain(&self.frozen)
    }
}

impl SimulatedRolls {
    pub fn made(&self) -> u64 {
        self.simulation.rolls()
    }

    /// Whether these are the first of so many rolls of these dice and this seed.
    pub fn lead_to(&self, dice: &Dice, seed: u64, rolls: u64) -> bool {
        self.simulation.dice == *dice && self.simulation.seed == seed && self.made() <= rolls
    }
}

/// Earlier answers that a query can build on. They save time, and never change its answer.
#[derive(Clone, Default)]
pub struct EarlierAnswers {
    summaries: Vec<Arc<Summary>>,
    events: Vec<Arc<CountedEvents>>,
    rolls: Vec<Arc<SimulatedRolls>>,
}

impl EarlierAnswers {
    pub fn learn(&mut self, answer: &Answer) {
        match answer {
            Answer::Tables(tables) => {
                self.summaries.extend(tables.all().cloned());
                self.events.extend(tables.events.clone());
            }
            Answer::Rolls(rolls) => self.rolls.push(rolls.clone()),
            _ => {}
        }
    }

    fn find(&self, dice: &Dice) -> Option<&Arc<Summary>> {
        self.summaries.iter().find(|summary| summary.dice == *dice)
    }

    /// An upper estimate of the time that some tables will take.
    pub fn seconds_for(&self, dice: &TableDice) -> f64 {
        let events = dice.events.as_ref();
        let for_events = events.and_then(|it| estimated_event_seconds(&dice.main, it).ok());
        let for_sums: f64 = dice
            .distinct()
            .iter()
            .filter(|dice| self.find(dice).is_none())
            .filter_map(|dice| seconds_for_figures(dice).ok())
            .sum();
        for_sums + for_events.unwrap_or(0.0)
    }

    fn counted(
        &self,
        dice: &Dice,
        events: &Arc<Events>,
        progress: &Progress,
    ) -> Result<Arc<CountedEvents>> {
        let mut known = self.events.iter();
        match known.find(|it| it.dice == *dice && it.events == *events) {
            Some(counted) => Ok(counted.clone()),
            None => CountedEvents::compute(dice, events, progress).map(Arc::new),
        }
    }

    fn summary(&mut self, dice: &Dice, progress: &Progress) -> Result<Arc<Summary>> {
        if let Some(summary) = self.find(dice) {
            return Ok(summary.clone());
        }
        let summary = Arc::new(Summary::compute(dice, progress)?);
        self.summaries.push(summary.clone());
        Ok(summary)
    }

    /// The simulation that is furthest on its way to `rolls`.
    fn simulation(&self, dice: &Dice, seed: u64, rolls: u64) -> Simulation {
        let on_the_way = self
            .rolls
            .iter()
            .filter(|so_far| so_far.lead_to(dice, seed, rolls));
        match on_the_way.max_by_key(|so_far| so_far.made()) {
            Some(so_far) => so_far.simulation.clone(),
            None => Simulation::new(dice, seed).with_history(),
        }
    }
}

/// Each query checks its own limits, and is refused if it passes them.
pub fn answer(query: &Query, earlier: &mut EarlierAnswers, progress: &Progress) -> Result<Answer> {
    let mut summary = |dice: &Dice| earlier.summary(dice, progress);

    Ok(match query {
        Query::Tables(dice) => {
            dice.admit()?;
            Answer::Tables(Tables {
                main: summary(&dice.main)?,
                pinned: dice.pinned.as_ref().map(&mut summary).transpose()?,
                frozen: dice.frozen.as_ref().map(&mut summary).transpose()?,
                events: match &dice.events {
                    Some(events) => Some(earlier.counted(&dice.main, events, progress)?),
                    None => None,
                },
                series: SeriesChances::of(&dice.main, progress)?,
            })
        }
        Query::Exact(dice) => Answer::Exact(exact(&*summary(dice)?, progress)?),
        Query::Contest { dice, rival } => {
            Answer::Contest(Contest::of(&*summary(dice)?, &*summary(rival)?, progress)?)
        }
        Query::ChartParts { dice, events } => {
            let parts = ChartParts::of(dice, events, ChartParts::SECONDS_ON_SCREEN, progress);
            // Parts that were cancelled must not be kept as parts that take too long.
            progress.check()?;
            Answer::ChartParts(parts.ok().map(Box::new))
        }
        Query::Beliefs { dice, evidence } => {
            Answer::Beliefs(Beliefs::of(dice, evidence, progress)?)
        }
        Query::Details { dice, about } => Answer::Details(match about {
            Asked::Sums(event) => ChanceDetails::of_sums(&*summary(dice)?, *event, progress)?,
            Asked::Events(events) => {
                ChanceDetails::of_events(&*earlier.counted(dice, events, progress)?)
            }
        }),
        Query::Ways {
            dice,
            sum,
            order,
            rows,
        } => Answer::Ways(ways(&*summary(dice)?, *sum, *order, rows, progress)?),
        Query::Steps { dice, sums } => Answer::Steps(Excerpt::compute(
            &Addends::of(dice)?,
            sums.clone(),
            progress,
        )?),
        Query::Trends { all, to } => Answer::Trends(trends_from(all, *to, progress)?),
        Query::Board { dice, seed } => Answer::Board(Board::of(dice, *seed, progress)?),
        Query::Working {
            dice,
            events,
            with_variance,
        } => Answer::Working(match events {
            Some(events) => Working::of_events(dice, events, progress)?,
            None => Working::of_value(dice, *with_variance, progress)?,
        }),
        Query::WrongWays { dice, events } => {
            let ways = wrong_ways(dice, events, progress);
            progress.check()?;
            Answer::WrongWays(ways)
        }
        Query::Costs(dice) => {
            let addends = Addends::of(dice)?;
            Answer::Costs(costs(&addends, &*exact(&*summary(dice)?, progress)?))
        }
        Query::CallTree(dice) => Answer::CallTree(call_tree(dice)?),
        Query::Trace { dice, method, step } => {
            Answer::Trace(Trace::of(*method, &Addends::of(dice)?, *step, progress)?)
        }
        Query::Timing { dice, method } => {
            let addends = Addends::of(dice)?;
            let fast_time = exact(&*summary(dice)?, progress)?.time;
            Answer::Timing(time(*method, &addends, fast_time, progress)?)
        }
        Query::Rolls {
            dice, seed, rolls, ..
        } => {
            let summary = (!dice.is_yes_or_no()).then(|| summary(dice)).transpose()?;
            let mut simulation = earlier.simulation(dice, *seed, *rolls);
            simulation.roll_to(*rolls, *rolls, progress)?;
            let fit = summary.map(|it| Fit::of(it.table(), &simulation.tally, Effort::Quick));
            Answer::Rolls(Arc::new(SimulatedRolls { simulation, fit }))
        }
    })
}

fn exact(summary: &Summary, progress: &Progress) -> Result<Arc<Distribution>> {
    let distribution = summary.distribution(progress);
    distribution.map_err(|error| summary.dice.with_what_fits(error, &admit_table))
}

fn ways(
    summary: &Summary,
    sum: i64,
    order: WaysOrder,
    rows: &Range<usize>,
    progress: &Progress,
) -> Result<WaysListing> {
    let dice = WaysDice::as_thrown(&summary.dice)?;
    let table = summary.table();

    let has_neighbour = order == WaysOrder::Combinations
        && dice.count() <= MOST_DICE_SIDE_BY_SIDE
        && table.len() > 1;
    let sums = if has_neighbour {
        let first = table.rank(sum).min(table.len() - 2);
        vec![table.sum(first), table.sum(first + 1)]
    } else {
        vec![sum]
    };

    let mut pages = Vec::new();
    for listed in sums {
        // Only the list that was asked for scrolls.
        let start = if listed == sum { rows.start } else { 0 };
        let ways = Ways::new(&dice, listed, progress);
        pages.push(WaysPage::of(ways, order, start..start + rows.len())?);
    }
    Ok(WaysListing { dice, pages })
}

fn call_tree(dice: &Dice) -> Result<CallTree> {
    CallTree::of(&Addends::of(dice)?).ok_or_else(|| {
        Error::refused(
            format!(
                "the call tree is drawn for up to {} calls",
                grouped(MAX_CALLS)
            ),
            "try fewer dice, such as 3d6",
        )
    })
}
