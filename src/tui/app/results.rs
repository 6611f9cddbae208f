//! What the views need from the workers.

use std::sync::Arc;

use num_traits::Zero;

use super::remote::Remote;
use super::{App, Overlay, Shown};
use crate::dice::{Dice, Event};
use crate::distribution::{Duel, Summary};
use crate::error::Result;
use crate::experiment::{Fit, Simulation};
use crate::explain::Addends;
use crate::explain::call_tree::CallTree;
use crate::explain::methods::{Method, MethodCost, Timing, costs, time};
use crate::explain::steps::{Excerpt, stretch_around};
use crate::explain::ways::{Ways, WaysOrder, WaysPage};
use crate::number::digits::{general, machine};
use crate::progress::Progress;
use crate::scene::{Pane, View};
use crate::tui::worker::{Job, Slot};

/// Lists are fetched from a multiple of this many rows, and for three times as many.
const CHUNK: usize = 100;
/// With up to this many dice, the next sum's combinations are listed alongside.
const MOST_DICE_SIDE_BY_SIDE: u64 = 8;

pub(in crate::tui) struct Comparison {
    pub duel: Result<Duel>,
    pub same: bool,
}

pub(in crate::tui) struct Listing {
    pub addends: Addends,
    /// For the selected sum, and perhaps its neighbour, in ascending order.
    pub pages: Vec<WaysPage>,
}

pub(in crate::tui) struct Methods {
    pub costs: [MethodCost; 4],
    pub tree: Option<CallTree>,
}

#[derive(Default)]
pub(in crate::tui) struct Results {
    pub tables: Remote<[Option<Dice>; 3], Shown>,
    pub comparison: Remote<(Dice, Dice), Comparison>,
    pub details: Remote<(Dice, Event), Vec<(&'static str, String)>>,
    /// By dice, sum, whether the rolls are ordered, and the first row.
    pub ways: Remote<(Dice, i64, bool, usize), Listing>,
    pub steps: Remote<(Dice, std::ops::RangeInclusive<i64>), Excerpt>,
    pub methods: Remote<Dice, Methods>,
    /// The dice that are being timed, and the timings so far.
    pub timings: Option<(Dice, [Option<Timing>; 4])>,
    pub simulation: Option<(Arc<Simulation>, Fit)>,
    /// The dice, seed and number of rolls last asked for.
    pub(super) rolls_asked: Option<(Dice, u64, u64)>,
}

impl Results {
    pub(super) fn pending(&self) -> Option<Slot> {
        let slots = [
            (self.tables.is_pending(), Slot::Tables),
            (self.comparison.is_pending(), Slot::Duel),
            (self.details.is_pending(), Slot::Details),
            (self.ways.is_pending(), Slot::Ways),
            (self.steps.is_pending(), Slot::Steps),
            (self.methods.is_pending(), Slot::Costs),
        ];
        slots
            .into_iter()
            .find(|(pending, _)| *pending)
            .map(|(_, slot)| slot)
    }
}

impl App {
    pub(super) fn request_results(&mut self) {
        self.request_tables();
        // The views follow the tables on screen, so that they keep working while new ones are on their way.
        let Some(shown) = self.shown().cloned() else {
            return;
        };
        let (main, view, pane) = (shown.main.clone(), self.scene.view, self.scene.pane());
        let (dice, sum) = (main.dice.clone(), self.selected_sum(&shown));

        let (first, second) = (main.clone(), shown.pinned.clone().unwrap_or(main.clone()));
        let key = self
            .rival(&shown)
            .map(|rival| (dice.clone(), rival.dice.clone()));
        self.want(
            Slot::Duel,
            |results| &mut results.comparison,
            key,
            move |(one, other), progress| {
                Ok(Comparison {
                    same: first
                        .distribution
                        .is_same_as(&second.distribution, progress)?,
                    duel: Duel::of(one, other, progress),
                })
            },
        );

        let key = matches!(self.overlay, Some(Overlay::Details))
            .then(|| (dice.clone(), self.detailed_event(&shown)));
        let summary = main.clone();
        self.want(
            Slot::Details,
            |results| &mut results.details,
            key,
            move |(_, event), _| Ok(details(&summary, *event)),
        );

        let key = matches!(pane, Pane::Combinations | Pane::Ordered).then(|| {
            (
                dice.clone(),
                sum,
                pane == Pane::Ordered,
                self.viewport.list_top / CHUNK * CHUNK,
            )
        });
        let summary = main.clone();
        self.want(
            Slot::Ways,
            |results| &mut results.ways,
            key,
            move |(_, sum, ordered, start), progress| {
                listing(&summary, *sum, *ordered, *start, progress)
            },
        );

        let key = (view == View::Steps).then(|| (dice.clone(), stretch_around(main.table(), sum)));
        self.want(
            Slot::Steps,
            |results| &mut results.steps,
            key,
            |(dice, stretch), progress| {
                Excerpt::compute(&Addends::of(dice)?, stretch.clone(), progress)
            },
        );

        self.want(
            Slot::Costs,
            |results| &mut results.methods,
            (view == View::Methods).then_some(dice),
            move |dice, _| {
                let addends = Addends::of(dice)?;
                Ok(Methods {
                    costs: costs(&addends, &main.distribution),
                    tree: CallTree::of(&addends),
                })
            },
        );
        self.request_timings();
    }

    fn request_tables(&mut self) {
        let key = [
            Some(self.scene.dice.clone()),
            self.scene.pinned.clone(),
            self.scene.frozen.clone(),
        ];
        let at_hand = self
            .shown()
            .into_iter()
            .flat_map(|shown| {
                [
                    Some(&shown.main),
                    shown.pinned.as_ref(),
                    shown.frozen.as_ref(),
                ]
            })
            .flatten();
        let mut known: Vec<Arc<Summary>> = at_hand.cloned().collect();
        self.want(
            Slot::Tables,
            |results| &mut results.tables,
            Some(key),
            move |wanted, progress| {
                let mut summary = |dice: &Dice| {
                    if let Some(found) = known.iter().find(|summary| summary.dice == *dice) {
                        return Ok(found.clone());
                    }
                    Summary::compute(dice, progress)
                        .map(Arc::new)
                        .inspect(|new| known.push(new.clone()))
                };
                let [main, pinned, frozen] = wanted
                    .each_ref()
                    .map(|dice| dice.as_ref().map(&mut summary).transpose());
                Ok(Shown {
                    main: main?.ok_or_else(crate::error::Error::cancelled)?,
                    pinned: pinned?,
                    frozen: frozen?,
                })
            },
        );
    }

    fn request_timings(&mut self) {
        let wanted = self
            .current()
            .filter(|_| self.scene.pane() == Pane::Costs)
            .map(|summary| summary.dice.clone());
        if self.results.timings.as_ref().map(|(dice, _)| dice) == wanted.as_ref() {
            return;
        }
        let fast_time = self
            .current()
            .map(|summary| summary.distribution.time)
            .unwrap_or_default();
        self.results.timings = wanted.clone().map(|dice| (dice, [None; 4]));
        self.jobs
            .push(Job::new(Slot::Timings, move |progress, deliver| {
                let Some((addends, dice)) =
                    wanted.and_then(|dice| Some((Addends::of(&dice).ok()?, dice)))
                else {
                    return;
                };
                for method in Method::ALL.into_iter().rev() {
                    let (timing, dice) = (
                        time(method, &addends, fast_time, progress).ok(),
                        dice.clone(),
                    );
                    deliver(Box::new(move |app| {
                        app.results
                            .timings
                            .iter_mut()
                            .filter(|(timed, _)| *timed == dice)
                            .for_each(|(_, all)| all[method as usize] = timing);
                    }));
                }
            }));
    }

    /// The range, or else the sum as the chart counts it.
    pub fn detailed_event(&self, shown: &Shown) -> Event {
        let sum = self.selected_sum(shown);
        let mode = if self.scene.view == View::Chart {
            self.scene.mode
        } else {
            crate::chart::Mode::Exactly
        };
        self.scene
            .selection
            .range(sum)
            .filter(|range| *range != Event::exactly(sum))
            .unwrap_or(mode.event(sum..=sum))
    }
}

fn listing(
    summary: &Summary,
    sum: i64,
    ordered: bool,
    start: usize,
    progress: &Progress,
) -> Result<Listing> {
    let (addends, table) = (Addends::of(&summary.dice)?, summary.table());
    let mut sums = vec![sum];
    if !ordered && addends.count() <= MOST_DICE_SIDE_BY_SIDE && table.len() > 1 {
        let first = table.rank(sum).min(table.len() - 2);
        sums = vec![table.sum(first), table.sum(first + 1)];
    }
    let page = |sum: i64| {
        WaysPage::of(
            Ways::new(
                &addends,
                sum,
                if ordered {
                    WaysOrder::OrderedRolls
                } else {
                    WaysOrder::Combinations
                },
                progress,
            ),
            sum,
            start,
            3 * CHUNK,
        )
    };
    Ok(Listing {
        pages: sums.into_iter().map(page).collect::<Result<_>>()?,
        addends,
    })
}

/// Every digit of one probability.
fn details(summary: &Summary, event: Event) -> Vec<(&'static str, String)> {
    let chance = summary.distribution.chance(event);
    let (count, total, moments) = (
        chance.count(),
        chance.total(),
        &summary.distribution.moments,
    );
    let odds = match count.is_zero() {
        true => "never".to_owned(),
        false => format!(
            "{}1 in {}",
            if (total % count).is_zero() && total.bits() < count.bits() + 19 {
                ""
            } else {
                "about "
            },
            general(total, count, 6)
        ),
    };
    vec![
        ("probability", machine(count, total, None)),
        ("percentage", chance.percent()),
        ("chance", odds),
        (
            if summary.dice.is_weighted() {
                "weight"
            } else {
                "count"
            },
            count.to_string(),
        ),
        ("out of", total.to_string()),
        ("reduced", chance.to_string()),
        ("mean", moments.mean.to_string()),
        ("variance", moments.variance.to_string()),
    ]
}
