//! Of the rolls that make each sum, how many are in an event. A chart shades its bars by them.

use super::limits::admit_size;
use super::variable::{Variable, cannot_happen, tagged};
use super::{Counts, Source, Table};
use crate::dice::{Dice, Events, Expression, Region};
use crate::error::{Error, Result};
use crate::number::ratio_to_f64;
use crate::page_limits::seconds_to_spare;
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
    pub const SECONDS_ON_SCREEN: f64 = seconds_to_spare(5.0);

    /// With the sum in every state, this can take far longer than the event's chance does.
    pub fn of(
        dice: &Dice,
        events: &Events,
        most_seconds: f64,
        progress: &Progress,
    ) -> Result<Self> {
        admit_size(dice)?;
        let (charted, region) = (dice.tabled().0.clone(), events.region_with(dice)?);
        // Each of the regions gets all the rest of an endless value in its last row.
        let charted = Variable::of(dice, charted, Some(region), Some(progress))?.cut_off();
        let region = charted.condition.clone().unwrap_or(Expression::whole(0));
        let plan = charted
            .about(tagged(charted.value.clone(), region))
            .plan()?;
        if plan.cost.seconds > most_seconds {
            let cause = "shading each sum would take too long";
            return Err(Error::refused(cause, "use fewer dice"));
        }

        let counts = plan.counts(progress)?;
        let part = |is_wanted: fn(Option<bool>) -> bool| {
            let verdict = |tag: i64| events.link.verdict(Region::ALL[tag as usize]);
            PartOfChart::of(&counts, &|tag| is_wanted(verdict(tag)))
        };
        let in_event = part(|verdict| verdict == Some(true))?;
        let in_condition = events
            .condition()
            .map(|_| part(|it| it.is_some()))
            .transpose()?;
        match (events.condition(), &in_condition) {
            (Some(condition), Some(PartOfChart { table: None, .. })) => {
                Err(cannot_happen(dice, condition))
            }
            _ => Ok(Self {
                in_event,
                in_condition,
            }),
        }
    }
}

impl PartOfChart {
    fn of(counts: &Counts, is_wanted: &dyn Fn(i64) -> bool) -> Result<Self> {
        let part = counts.clone().untagged(is_wanted);
        if part.entries().is_empty() {
            let (table, share) = (None, 0.0);
            return Ok(Self { table, share });
        }

        let table = Table::from_counts(part)?;
        Ok(Self {
            share: ratio_to_f64(table.total(), &counts.total()),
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
