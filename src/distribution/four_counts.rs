//! How many rolls lie in each of the four regions of two events. Every picture of them is drawn
//! from these.

use num_bigint::BigUint;
use num_traits::Zero;

use super::limits::admit_size;
use super::variable::{Variable, cannot_happen};
use crate::dice::{Dice, Events, Link, Region};
use crate::error::Result;
use crate::number::Probability;
use crate::progress::Progress;

#[derive(Clone, Debug)]
pub(crate) struct FourCounts {
    by_region: [BigUint; 4],
    /// A short number with every prime factor of their total, if one is known.
    base: Option<BigUint>,
}

fn region_of(dice: &Dice, events: &Events, progress: Option<&Progress>) -> Result<Variable> {
    admit_size(dice)?;
    Variable::of(dice, events.region_with(dice)?, None, progress)
}

/// It refuses events that do not fit the dice, or that would cost too much.
pub(crate) fn estimated_event_seconds(dice: &Dice, events: &Events) -> Result<f64> {
    Ok(region_of(dice, events, None)?.plan()?.cost.seconds)
}

pub(crate) fn admit_events(dice: &Dice, events: &Events) -> Result<()> {
    estimated_event_seconds(dice, events).map(drop)
}

impl FourCounts {
    /// It refuses a condition that cannot happen.
    pub fn of(dice: &Dice, events: &Events, progress: &Progress) -> Result<Self> {
        let region = region_of(dice, events, Some(progress))?;
        let mut by_region: [BigUint; 4] = Default::default();
        for (index, count) in region.counts(progress)?.into_entries() {
            by_region[index as usize] = count;
        }
        let base = region.base();
        let counts = Self { by_region, base };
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
        regions.map(|region| &self.by_region[region.index()]).sum()
    }

    /// Its total is that of the rolls which meet any condition.
    pub fn answer(&self, link: Link) -> Probability {
        let count = self.count(|region| link.verdict(region) == Some(true));
        let total = self.count(|region| link.verdict(region).is_some());
        let base = self.base.clone().filter(|_| link != Link::Given);
        Probability::new(count, total).with_base(base)
    }

    /// For one event whose chance is known already.
    pub fn of_one(chance: &Probability) -> Self {
        let mut by_region: [BigUint; 4] = Default::default();
        by_region[Region::ONLY_A.index()] = chance.count().clone();
        by_region[Region::NEITHER.index()] = chance.total() - chance.count();
        let base = None;
        Self { by_region, base }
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
        let both = &self.by_region[Region::BOTH.index()];
        both * self.total() == *self.product_of_chances().count()
    }

    pub fn are_exclusive(&self) -> bool {
        self.by_region[Region::BOTH.index()].is_zero()
    }
}
