//! What comes back for each query, and the one function that works it out.

use std::ops::Range;
use std::sync::Arc;

use num_traits::Zero;

use super::query::{Query, TableDice};
use crate::dice::{Dice, Event};
use crate::distribution::{Duel, Summary, estimated_seconds};
use crate::error::{Error, Result};
use crate::experiment::{Fit, Simulation};
use crate::explain::Addends;
use crate::explain::call_tree::{CallTree, MAX_CALLS};
use crate::explain::methods::{MethodCost, Timing, Trace, costs, time};
use crate::explain::steps::Excerpt;
use crate::explain::ways::{Ways, WaysDice, WaysOrder, WaysPage};
use crate::number::Probability;
use crate::number::digits::{always_percent, general, in_full, machine};
use crate::progress::Progress;
use crate::text::grouped;

/// With up to this many dice, the next sum's combinations are listed alongside.
const MOST_DICE_SIDE_BY_SIDE: u64 = 8;
/// The significant digits of the 6 in "1 in 6".
const ODDS_DIGITS: usize = 6;

/// The answer to the [`Query`] of the same name.
pub enum Answer {
    Tables(Tables),
    Contest(Contest),
    Details(Vec<Detail>),
    Ways(WaysListing),
    Steps(Excerpt),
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
}

pub struct Contest {
    /// It can pass a limit even where both tables fit.
    pub duel: Result<Duel>,
    pub is_same_distribution: bool,
}

pub struct Detail {
    pub name: &'static str,
    pub value: String,
}

pub struct WaysListing {
    pub dice: WaysDice,
    /// For the sum that was asked about and perhaps its neighbour, in ascending order.
    pub pages: Vec<WaysPage>,
}

pub struct SimulatedRolls {
    pub simulation: Simulation,
    pub fit: Fit,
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
        self.simulation.tally.rolls()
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
    rolls: Vec<Arc<SimulatedRolls>>,
}

impl EarlierAnswers {
    pub fn learn(&mut self, answer: &Answer) {
        match answer {
            Answer::Tables(tables) => self.summaries.extend(tables.all().cloned()),
            Answer::Rolls(rolls) => self.rolls.push(rolls.clone()),
            _ => {}
        }
    }

    fn find(&self, dice: &Dice) -> Option<&Arc<Summary>> {
        self.summaries.iter().find(|summary| summary.dice == *dice)
    }

    /// An upper estimate of the time that some tables will take.
    pub fn seconds_for(&self, dice: &TableDice) -> f64 {
        dice.distinct()
            .iter()
            .filter(|dice| self.find(dice).is_none())
            .filter_map(|dice| estimated_seconds(dice).ok())
            .sum()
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
            })
        }
        Query::Contest { dice, rival } => {
            Answer::Contest(contest(&*summary(dice)?, &*summary(rival)?, progress)?)
        }
        Query::Details { dice, event } => Answer::Details(details(&*summary(dice)?, *event)),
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
        Query::Costs(dice) => {
            Answer::Costs(costs(&Addends::of(dice)?, &summary(dice)?.distribution))
        }
        Query::CallTree(dice) => Answer::CallTree(call_tree(dice)?),
        Query::Trace { dice, method, step } => {
            Answer::Trace(Trace::of(*method, &Addends::of(dice)?, *step, progress)?)
        }
        Query::Timing { dice, method } => {
            let fast_time = summary(dice)?.distribution.time;
            Answer::Timing(time(*method, &Addends::of(dice)?, fast_time, progress)?)
        }
        Query::Rolls {
            dice, seed, rolls, ..
        } => {
            let summary = summary(dice)?;
            let mut simulation = earlier.simulation(dice, *seed, *rolls);
            simulation.roll_to(*rolls, *rolls, progress)?;
            let fit = Fit::of(summary.table(), &simulation.tally);
            Answer::Rolls(Arc::new(SimulatedRolls { simulation, fit }))
        }
    })
}

fn contest(first: &Summary, second: &Summary, progress: &Progress) -> Result<Contest> {
    let is_same_distribution = first
        .distribution
        .is_same_as(&second.distribution, progress)?;
    let duel = Duel::of(&first.dice, &second.dice, progress);

    // A duel that was cancelled must not be kept as one that was refused.
    progress.check()?;
    Ok(Contest {
        duel,
        is_same_distribution,
    })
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

fn details(summary: &Summary, event: Event) -> Vec<Detail> {
    let chance = summary.distribution.chance(event);
    let moments = &summary.distribution.moments;

    // What can run to many lines comes last.
    let details = [
        ("probability", machine(chance.count(), chance.total(), None)),
        ("percentage", always_percent(chance.count(), chance.total())),
        ("chance", odds(&chance)),
        ("most likely", most_likely(summary)),
        ("median", summary.median.to_string()),
        ("middle 95%", summary.middle_in_words()),
        (summary.dice.name_of_a_count(), chance.count().to_string()),
        ("out of", chance.total().to_string()),
        ("reduced", chance.to_string()),
        ("mean", moments.mean.to_string()),
        ("variance", moments.variance.to_string()),
    ];
    details.map(|(name, value)| Detail { name, value }).into()
}

fn most_likely(summary: &Summary) -> String {
    let sums = summary.table().len();
    if sums > 1 && summary.modes.len() == sums {
        return "all equally likely".into();
    }
    summary.modes_in_words()
}

/// "1 in 6", or "about 1 in 8.64".
fn odds(chance: &Probability) -> String {
    let (count, total) = (chance.count(), chance.total());
    if count.is_zero() {
        return "never".into();
    }

    let one_in = general(total, count, ODDS_DIGITS);
    let is_exact = (total % count).is_zero() && in_full(&(total / count), ODDS_DIGITS).is_some();
    if is_exact {
        format!("1 in {one_in}")
    } else {
        format!("about 1 in {one_in}")
    }
}
