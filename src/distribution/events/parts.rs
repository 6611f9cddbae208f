//! Of the rolls that make each sum, how many are in an event. A chart shades its bars by them.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::cannot_happen;
use super::four_counts::plan_for;
use crate::dice::{Dice, Events, RollValue};
use crate::distribution::{Counts, Source, Table};
use crate::error::{Error, Result};
use crate::number::ratio_to_f64;
use crate::progress::Progress;

pub(crate) struct ChartParts {
    /// The rolls that answer yes.
    pub in_event: PartOfChart,
    /// Those that meet the condition, if there is one.
    pub in_condition: Option<PartOfChart>,
}

pub(crate) struct PartOfChart {
    /// `None` if it has no rolls.
    table: Option<Table>,
    /// Of all rolls.
    share: f64,
}

impl ChartParts {
    /// Nobody waits longer for a chart to be shaded.
    pub const SECONDS_ON_SCREEN: f64 = 5.0;

    /// With the sum in every state, this can take far longer than the event's chance does.
    pub fn of(
        dice: &Dice,
        events: &Events,
        most_seconds: f64,
        progress: &Progress,
    ) -> Result<Self> {
        let charted = dice.asked_value().map_or(&RollValue::SUM, |it| &it.value);
        let plan = plan_for(dice, events, Some(charted))?;
        if plan.cost.seconds > most_seconds {
            let cause = "shading each sum would take too long";
            return Err(Error::refused(cause, "use fewer dice"));
        }

        let verdict = |region| events.link.verdict(region);
        let counts = plan.count(
            |cell| Some((charted.of(cell), verdict(events.region_of(cell)))),
            progress,
        )?;

        if let Some(condition) = events.condition()
            && counts.keys().all(|(_, verdict)| verdict.is_none())
        {
            return Err(cannot_happen(dice, condition));
        }

        let in_event = PartOfChart::of(&counts, |verdict| verdict == Some(true))?;
        let in_condition = events
            .condition()
            .map(|_| PartOfChart::of(&counts, |verdict| verdict.is_some()));
        Ok(Self {
            in_event,
            in_condition: in_condition.transpose()?,
        })
    }
}

impl PartOfChart {
    fn of(
        counts: &BTreeMap<(i64, Option<bool>), BigUint>,
        is_wanted: fn(Option<bool>) -> bool,
    ) -> Result<Self> {
        let mut part = Counts::default();
        for ((sum, verdict), count) in counts {
            if is_wanted(*verdict) {
                part.add(*sum, count.clone());
            }
        }
        if part.entries().is_empty() {
            let (table, share) = (None, 0.0);
            return Ok(Self { table, share });
        }

        let table = Table::from_counts(part)?;
        Ok(Self {
            share: ratio_to_f64(table.total(), &counts.values().sum()),
            table: Some(table),
        })
    }

    /// The probability of this part with a sum from `low` to `high`; `None` if it has no such roll.
    pub fn share_between(&self, low: i64, high: i64) -> Option<f64> {
        let table = self.table.as_ref()?;
        let indices = table.indices(low, high);
        (!indices.is_empty()).then(|| self.share * table.share_of(indices))
    }
}
