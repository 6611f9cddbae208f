//! What the screen can ask for.

use std::mem::discriminant;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;
use std::time::Duration;

use crate::dice::{Dice, Events, SumRange};
use crate::distribution::{admit_events, admit_together};
use crate::error::Result;
use crate::explain::beliefs::Evidence;
use crate::explain::methods::Method;
use crate::explain::ways::WaysOrder;
use crate::scene::Scene;

/// New rolls arrive a batch at a time, slowly enough to be seen arriving.
const TIME_OF_A_BATCH: Duration = Duration::from_millis(28);

/// Equal queries have equal answers, timings apart.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Query {
    Tables(TableDice),
    /// The exact counts of dice whose figures come from the transform.
    Exact(Dice),
    /// How often `dice` beat `rival`.
    Contest {
        dice: Dice,
        rival: Dice,
    },
    /// The part of each sum's rolls that is in the events.
    ChartParts {
        dice: Dice,
        events: Arc<Events>,
    },
    /// Which choice of a pick it was.
    Beliefs {
        dice: Dice,
        evidence: Evidence,
    },
    /// Every digit of one probability.
    Details {
        dice: Dice,
        about: Asked,
    },
    /// Some rows of the list of ways to make `sum`.
    Ways {
        dice: Dice,
        sum: i64,
        order: WaysOrder,
        rows: Range<usize>,
    },
    /// The last rows of the dynamic-programming table, for some sums.
    Steps {
        dice: Dice,
        sums: RangeInclusive<i64>,
    },
    /// The curves of these dice, at least up to a number.
    Trends {
        all: Vec<Dice>,
        to: u64,
    },
    Board {
        dice: Dice,
        seed: u64,
    },
    /// Of the events, or else of the mean.
    Working {
        dice: Dice,
        with_variance: bool,
        events: Option<Arc<Events>>,
    },
    WrongWays {
        dice: Dice,
        events: Arc<Events>,
    },
    Costs(Dice),
    CallTree(Dice),
    /// A textbook algorithm, stopped at one of its steps.
    Trace {
        dice: Dice,
        method: Method,
        step: u64,
    },
    Timing {
        dice: Dice,
        method: Method,
    },
    /// The first `rolls` rolls of a seed.
    Rolls {
        dice: Dice,
        seed: u64,
        rolls: u64,
        more_follow: bool,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Asked {
    Sums(SumRange),
    Events(Arc<Events>),
}

/// The dice whose tables a scene needs, and its events. They come together, so that a frame never
/// mixes old and new.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TableDice {
    pub main: Dice,
    pub pinned: Option<Dice>,
    pub frozen: Option<Dice>,
    pub events: Option<Arc<Events>>,
}

impl TableDice {
    pub fn of(scene: &Scene) -> Self {
        Self {
            main: scene.dice.clone(),
            pinned: scene.pinned.clone(),
            frozen: scene.frozen.clone(),
            events: scene.events.clone(),
        }
    }

    /// Each of them once.
    pub fn distinct(&self) -> Vec<Dice> {
        let mut all = vec![self.main.clone()];
        for dice in self.pinned.iter().chain(&self.frozen) {
            if !all.contains(dice) {
                all.push(dice.clone());
            }
        }
        all
    }

    /// Refuses tables that pass the limits, alone or together.
    pub fn admit(&self) -> Result<()> {
        if let Some(events) = &self.events {
            admit_events(&self.main, events)?;
        }
        admit_together(&self.distinct())
    }
}

impl Query {
    /// One query of each kind runs at a time.
    pub fn is_same_kind_as(&self, other: &Self) -> bool {
        discriminant(self) == discriminant(other)
    }

    /// Whether the screen is unfinished without the answer. Timings just fill in as they come.
    pub fn is_awaited(&self) -> bool {
        !matches!(self, Self::Timing { .. })
    }

    /// The answer is held back until this much time has passed.
    pub fn least_time(&self) -> Duration {
        match self {
            Self::Rolls {
                more_follow: true, ..
            } => TIME_OF_A_BATCH,
            _ => Duration::ZERO,
        }
    }
}
