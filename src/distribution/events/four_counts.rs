//! How many rolls lie in each of the four regions of two events. Every picture of them is drawn
//! from these.

use num_bigint::BigUint;
use num_traits::Zero;

use super::cannot_happen;
use super::plan::{EventPlan, Request};
use crate::dice::{Dice, Events, Link, Region, RollValue};
use crate::distribution::limits::{WithinLimits, checked, refusal};
use crate::distribution::plan::RouteCost;
use crate::error::Result;
use crate::number::Probability;
use crate::progress::Progress;

#[derive(Clone, Debug)]
pub(crate) struct FourCounts([BigUint; 4]);

pub(super) fn plan_for(
    dice: &Dice,
    events: &Events,
    value: Option<&RollValue>,
) -> Result<EventPlan> {
    events.check_fits(dice)?;

    let request = Request {
        value,
        events: events.each().collect(),
    };
    // With endless dice, it is the number asked about that makes the work.
    if dice.has_no_end() {
        return EventPlan::of(dice, &request).map_err(refusal);
    }
    checked(dice, &|dice| {
        // Only the fewer dice that a refusal tries can fail this.
        let fits = events.check_fits(dice);
        fits.map_err(|error| error.cause().to_owned())?;
        EventPlan::of(dice, &request)
    })
}

pub(in crate::distribution) fn cost_of_events(
    dice: &Dice,
    events: &Events,
) -> WithinLimits<RouteCost> {
    let request = Request {
        value: None,
        events: events.each().collect(),
    };
    Ok(EventPlan::of(dice, &request)?.cost)
}

/// Refuses events that do not fit the dice, or that would cost too much.
pub(crate) fn admit_events(dice: &Dice, events: &Events) -> Result<()> {
    plan_for(dice, events, None)?;
    Ok(())
}

pub(crate) fn estimated_event_seconds(dice: &Dice, events: &Events) -> Result<f64> {
    Ok(plan_for(dice, events, None)?.cost.seconds)
}

impl FourCounts {
    /// It refuses a condition that cannot happen.
    pub fn of(dice: &Dice, events: &Events, progress: &Progress) -> Result<Self> {
        let plan = plan_for(dice, events, None)?;
        let mut by_region = plan.count(|cell| Some(events.region_of(cell)), progress)?;
        let counts = Self(Region::ALL.map(|it| by_region.remove(&it).unwrap_or_default()));

        match events.condition() {
            Some(condition) if counts.count(|it| it.in_b).is_zero() => {
                Err(cannot_happen(dice, condition))
            }
            _ => Ok(counts),
        }
    }

    /// The rolls in the regions that are `wanted`.
    pub fn count(&self, wanted: impl Fn(Region) -> bool) -> BigUint {
        let regions = Region::ALL.into_iter().filter(|region| wanted(*region));
        regions.map(|region| &self.0[region.index()]).sum()
    }

    /// Its total is that of the rolls which meet any condition.
    pub fn answer(&self, link: Link) -> Probability {
        let count = self.count(|region| link.verdict(region) == Some(true));
        let total = self.count(|region| link.verdict(region).is_some());
        Probability::new(count, total)
    }
}

/// What the pictures show.
impl FourCounts {
    /// For one event whose chance is known already.
    pub fn of_one(chance: &Probability) -> Self {
        let mut counts: [BigUint; 4] = Default::default();
        counts[Region::ONLY_A.index()] = chance.count().clone();
        counts[Region::NEITHER.index()] = chance.total() - chance.count();
        Self(counts)
    }

    pub fn total(&self) -> BigUint {
        self.count(|_| true)
    }

    pub fn chance(&self, wanted: impl Fn(Region) -> bool) -> Probability {
        Probability::new(self.count(wanted), self.total())
    }

    /// `None` if what is `known` cannot happen.
    pub fn chance_given(
        &self,
        wanted: impl Fn(Region) -> bool,
        known: impl Fn(Region) -> bool,
    ) -> Option<Probability> {
        let count = self.count(|region| wanted(region) && known(region));
        let total = self.count(known);
        (!total.is_zero()).then(|| Probability::new(count, total))
    }

    /// P(A) · P(B).
    pub fn product_of_chances(&self) -> Probability {
        let count = self.count(|it| it.in_a) * self.count(|it| it.in_b);
        Probability::new(count, self.total().pow(2))
    }

    pub fn are_independent(&self) -> bool {
        let both = &self.0[Region::BOTH.index()];
        both * self.total() == *self.product_of_chances().count()
    }

    pub fn are_exclusive(&self) -> bool {
        self.0[Region::BOTH.index()].is_zero()
    }
}
