//! A wait with several states, whose exact counts would be too long. Floats step through it, and
//! carry a bound on their error.

use std::ops::{Deref, Range};

use super::endless::REST_OF_A_TABLE;
use super::landmarks::{Landmark, Landmarks, TAIL_ONE_IN};
use super::variable::Variable;
use super::walk::RoughWaits;
use super::{End, Estimate, Lattice, Moments, Normal, PossibleSums, Source};
use crate::dice::{Dice, Expression, SumRange};
use crate::error::Result;
use crate::number::{Bounds, Chance, Count};
use crate::progress::Progress;

/// The moments are worked out at once, and cannot be stopped.
const MOST_SECONDS_FOR_MOMENTS: f64 = 1.0;

#[derive(Debug)]
pub(super) struct SteppedWait {
    sums: PossibleSums,
    waits: RoughWaits,
    moments: Moments,
}

impl SteppedWait {
    /// `None` unless the dice come to just such a wait, with no end.
    pub fn of(dice: &Dice) -> Option<Self> {
        let variable = Variable::tabled(dice, None).ok()?;
        let is_plain = variable.value == Expression::Sum && variable.condition.is_none();
        let chain = variable
            .chain
            .as_ref()
            .filter(|_| is_plain && variable.span().is_endless())?;
        let waits = chain.rough_waits(REST_OF_A_TABLE)?;
        (chain.cost_of_moments().ok()?.seconds < MOST_SECONDS_FOR_MOMENTS).then_some(())?;

        let (first, last) = (variable.span().low as i64, waits.each.len() as i64);
        let possible =
            Vec::from_iter((first..=last).filter(|it| waits.each[*it as usize - 1] > 0.0));
        let stretches = possible.chunk_by(|one, next| one + 1 == *next);
        let stretches = stretches.map(|it| it[0] - first..=it[it.len() - 1] - first);
        let lattice = Lattice {
            first,
            last,
            spacing: 1,
        };
        Some(Self {
            sums: PossibleSums::on(lattice, stretches).with_rest(Some(End::High)),
            moments: chain.moments(&Progress::default()).ok()?,
            waits,
        })
    }

    fn rough(&self, low: i64, high: i64) -> f64 {
        let last = self.waits.each.len() as i64;
        let (low, high) = (low.clamp(1, last + 1), high.clamp(0, last));
        let some = self.waits.each.get(low as usize - 1..high as usize);
        some.unwrap_or_default().iter().sum()
    }

    /// The first wait whose at-most value reaches `share`.
    fn quantile(&self, share: f64) -> i64 {
        self.sum(self.first_index(|index| self.rough(1, self.sum(index)) >= share))
    }
}

impl Deref for SteppedWait {
    type Target = PossibleSums;

    fn deref(&self) -> &PossibleSums {
        &self.sums
    }
}

impl Source for SteppedWait {
    fn chance(&self, event: SumRange) -> Chance {
        if !event
            .complement()
            .overlaps(self.lowest(), SumRange::UNBOUNDED)
        {
            return Chance::of_fraction(1, 1);
        }
        // Of the rest, a range may hold any part.
        let (rest, [share, outright]) = (self.highest(), self.waits.errors);
        let (mut least, mut most) = (0.0, 0.0);
        for (low, high) in event.intervals() {
            let has_all_the_rest = low <= rest && high == SumRange::UNBOUNDED;
            least += self.rough(
                low,
                if has_all_the_rest {
                    rest
                } else {
                    high.min(rest - 1)
                },
            );
            most += self.rough(low.min(rest), high);
        }
        match most > 0.0 {
            true => Chance::Bounded(Bounds::between(
                (least * (1.0 - share) - outright).max(0.0),
                most * (1.0 + share),
            )),
            false => Chance::of_fraction(0, 1),
        }
    }

    /// Endless dice have no total, so their weights are the chances themselves.
    fn ways(&self, event: SumRange) -> Count {
        Count::Bounded(self.chance(event).bounds())
    }

    fn all_ways(&self) -> Count {
        Count::Bounded(Bounds::one())
    }

    fn share_of(&self, indices: Range<usize>) -> f64 {
        indices
            .map(|it| self.waits.each[self.sum(it) as usize - 1])
            .sum()
    }
}

impl Estimate for SteppedWait {
    fn moments(&self) -> &Moments {
        &self.moments
    }

    fn is_sharp(&self, _: &Progress) -> Result<bool> {
        Ok(true)
    }

    fn landmarks(&self, _: Option<Normal>, _: &Progress) -> Result<Landmarks> {
        let (tail, error) = (1.0 / f64::from(TAIL_ONE_IN), 2.0 * self.waits.errors[0]);
        let listed = &self.waits.each[..self.waits.each.len() - 1];
        let peak = listed.iter().copied().fold(0.0, f64::max) * (1.0 - error);
        let near_peak = Vec::from_iter((1..).zip(listed).filter(|it| *it.1 >= peak).map(|it| it.0));
        let quantiles =
            |low: f64, high: f64| self.quantile(low - error)..=self.quantile(high + error);
        let inner_middle = self.quantile(tail + error)..=self.quantile(1.0 - tail - error);
        Ok(Landmarks {
            modes: match near_peak[..] {
                [first, .., last] => Landmark::Within(first..=last),
                _ => Landmark::Exactly(near_peak),
            },
            median: match quantiles(0.5, 0.5) {
                only if only.start() == only.end() => Landmark::Exactly(*only.start()),
                some => Landmark::Within(some),
            },
            middle: match quantiles(tail, 1.0 - tail) {
                middle if middle == inner_middle => Landmark::Exactly(middle),
                middle => Landmark::Within(middle),
            },
            normal_error: None,
        })
    }
}
