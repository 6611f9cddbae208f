//! Numbers ready to show. This is all that a pane sees of the answers.
//!
//! While the answers are hidden they are withheld here, by the one `Mask`: a number comes as
//! [`Figure::Hidden`], and anything larger as `None`. The tables and the store behind them are
//! private fields, so a pane is handed nothing that it could leak.

mod bars;
mod beliefs;
mod chances;
mod events;
mod figure;
mod guess;
mod methods;
mod order;
mod pairs;
mod pictured;
mod rolls;
mod series;
mod steps;
mod sums;
mod trace;
mod ways;
mod working;

pub use bars::{Bars, Heights};
pub use chances::{Chances, PLAIN_PERCENT_WIDTH};
pub use figure::Figure;
pub use methods::{CallFigures, CallTreeFigures, MethodFigures};
pub use order::BoardFigures;
pub use rolls::{Origin, Rolls};
pub use steps::{Measure, StepsTable};
pub use sums::Sums;
pub use trace::TraceFigures;
pub use ways::WaysOfSum;

use super::work::{Answer, Asked, Detail, Query, Store, Tables};
use crate::chart::Mode;
use crate::dice::{Comparison, Dice, SumRange, ValueName};
use crate::error::Error;
use crate::explain::Mask;
use crate::explain::events::CountedEvents;
use crate::explain::series::SeriesChances;
use crate::scene::{Scene, View};

/// The selection, as it falls on the tables that are on screen.
#[derive(Clone, Copy)]
pub struct SelectedSums {
    /// Always a possible sum.
    pub sum: i64,
    /// The selected range or question, or else just the sum.
    pub event: SumRange,
    /// The same, except that a single sum counts as the chart does: exactly, at most or at least.
    pub counted: SumRange,
    /// False while the answers are hidden and nobody has picked a sum.
    pub is_lit: bool,
}

impl SelectedSums {
    pub fn lights(&self, sum: i64) -> bool {
        self.is_lit && self.counted.contains(sum)
    }
}

/// What the rest of the explorer has that is not in the scene or the store.
#[derive(Default)]
pub struct Context<'a> {
    pub rolls: Option<Rolls<'a>>,
    /// The dice of a class's tally, those on screen if they have one.
    pub tallied_dice: Option<&'a Dice>,
    pub is_in_lesson: bool,
    pub is_practice: bool,
    /// A lesson has asked for its picture, without the figures that usually stand around it.
    pub is_picture_only: bool,
    /// A lesson is waiting for the answer to its question.
    pub is_asking: bool,
    /// And that question says what is to be guessed.
    pub asks_for_guess: bool,
}

pub struct Figures<'a> {
    /// Its dice may be ahead of those on screen, which are `main.dice()`.
    pub scene: &'a Scene,
    pub main: Chances<'a>,
    /// The pinned dice, where the view compares them.
    pub rival: Option<Chances<'a>>,
    /// The sums that either can make.
    pub sums: Sums<'a>,
    /// What those are called.
    pub name: ValueName,
    pub selected: SelectedSums,
    pub context: Context<'a>,
    frozen: Option<Chances<'a>>,
    events: Option<&'a CountedEvents>,
    series: Option<&'a SeriesChances>,
    tables: &'a Tables,
    store: &'a Store,
    mask: Mask,
}

/// How the dice on screen fare against the pinned ones.
pub struct ContestFigures {
    pub greater: Figure,
    pub equal: Figure,
    pub less: Figure,
    pub is_same_distribution: bool,
}

/// The details of one event.
pub struct DetailsOf<'a> {
    pub dice: &'a Dice,
    pub claim: &'a str,
    pub details: Option<&'a [Detail]>,
}

impl<'a> Figures<'a> {
    pub fn new(
        scene: &'a Scene,
        tables: &'a Tables,
        store: &'a Store,
        context: Context<'a>,
    ) -> Self {
        let mask = Mask {
            hides_answers: scene.hidden,
            hides_working: scene.hidden && !scene.shows_working,
            unknown: Figure::HIDDEN,
        };
        Self::behind(mask, scene, tables, store, context)
    }

    /// For a picture within another pane. It can keep its answers back for longer.
    pub fn as_picture(&self, hides_answers: bool) -> Self {
        let hides_answers = hides_answers || self.mask.hides_answers;
        let context = Context {
            is_picture_only: true,
            ..Context::default()
        };
        Self::behind(
            Mask {
                hides_answers,
                ..self.mask
            },
            self.scene,
            self.tables,
            self.store,
            context,
        )
    }

    fn behind(
        mask: Mask,
        scene: &'a Scene,
        tables: &'a Tables,
        store: &'a Store,
        context: Context<'a>,
    ) -> Self {
        let chances = |summary| Chances::new(summary, mask);

        let compares = scene.view == View::Chart && scene.pinned.is_some();
        let main = chances(&tables.main);
        let rival = tables.pinned.as_deref().filter(|_| compares).map(chances);
        let frozen = scene.frozen.as_ref().and(tables.frozen.as_deref());
        let sums = Sums::of(main, rival);

        // A chart lights no sum that a lesson's step, or a question about events, does not speak
        // of.
        let mut selected = selected(scene, main, sums);
        let is_charted = matches!(scene.view, View::Chart | View::Roll);
        let has_own_subject = context.is_picture_only || tables.events.is_some();
        if has_own_subject && is_charted && scene.selection.chosen.is_none() {
            selected.is_lit = false;
        }

        Self {
            scene,
            main,
            rival,
            sums,
            name: ValueName::shared_by([main].into_iter().chain(rival).map(|it| it.dice())),
            selected,
            context,
            frozen: frozen.map(chances),
            events: tables.events.as_deref(),
            series: tables.series.as_ref(),
            tables,
            store,
            mask,
        }
    }

    /// The dice on screen.
    pub fn dice(&self) -> &'a Dice {
        self.main.dice()
    }

    pub fn contest_query(&self) -> Option<Query> {
        Some(Query::Contest {
            dice: self.dice().clone(),
            rival: self.rival?.dice().clone(),
        })
    }

    /// `None` until it has been worked out.
    pub fn contest(&self) -> Option<Result<ContestFigures, &'a Error>> {
        let Answer::Contest(contest) = self.store.answer(&self.contest_query()?)? else {
            return None;
        };
        let duel = match &contest.outcomes {
            Ok(duel) => self.mask.reveal(duel),
            Err(error) => return Some(Err(error)),
        };

        let chance = |comparison| Figure::chance(duel.map(|duel| duel.chance(comparison)));
        Some(Ok(ContestFigures {
            greater: chance(Comparison::Greater),
            equal: chance(Comparison::Equal),
            less: chance(Comparison::Less),
            is_same_distribution: duel.is_some() && contest.is_same_distribution,
        }))
    }

    pub fn details_query(&self) -> Query {
        Query::Details {
            dice: self.dice().clone(),
            about: match self.events_in_question() {
                Some(asked) => Asked::Events(asked.events),
                None => Asked::Sums(self.selected.counted),
            },
        }
    }

    /// The newest that have come. They name their own dice and event, so older ones can stand in.
    pub fn details(&self) -> Option<DetailsOf<'a>> {
        let newest = self
            .store
            .newest(|query| matches!(query, Query::Details { .. }));
        let (Query::Details { dice, .. }, Answer::Details(details)) = newest? else {
            return None;
        };
        Some(DetailsOf {
            dice,
            claim: &details.claim,
            details: self.mask.reveal(details.lines.as_slice()),
        })
    }
}

fn selected(scene: &Scene, main: Chances, sums: Sums) -> SelectedSums {
    // Until a sum is chosen, the selection follows the most likely one, which is an answer.
    let chosen = scene.selection.chosen.map(|sum| sums.nearest(sum));
    let lit_sum = chosen.or(main.most_likely_sum());
    let sum = lit_sum.unwrap_or_else(|| neutral_sum(scene.view, sums));

    let event = scene.selection.range(sum).unwrap_or(SumRange::exactly(sum));
    let mode = match scene.view {
        View::Chart => scene.mode,
        _ => Mode::Exactly,
    };
    let counted = if event == SumRange::exactly(sum) {
        mode.event(sum..=sum)
    } else {
        event
    };

    SelectedSums {
        sum,
        event: sums.widened(event),
        counted: sums.widened(counted),
        is_lit: lit_sum.is_some(),
    }
}

/// A sum that says nothing about the chances.
fn neutral_sum(view: View, sums: Sums) -> i64 {
    match view {
        // At the lowest sum, the window would hang almost wholly off the row above.
        View::Steps => sums.at_share(0.25),
        _ => sums.lowest(),
    }
}
