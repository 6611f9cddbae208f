//! Some dice, their figures and their statistics, worked out once so that showing them costs
//! nothing.

use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex, PoisonError};

use super::landmarks::{Landmark, Landmarks};
use super::{
    Distribution, Estimate, Moments, Normal, Source, Term, admit_table, estimate_of,
    estimated_seconds, too_uneven,
};
use crate::dice::Dice;
use crate::error::Result;
use crate::number::{Decimal, Fraction};
use crate::progress::Progress;
use crate::text::{grouped, joined};

const MOST_MODES_LISTED: usize = 3;

/// A table that is estimated to take longer would not be ready for the next frame.
const SECONDS_IN_A_FRAME: f64 = 0.012;

#[derive(Debug)]
pub(crate) struct Summary {
    pub dice: Dice,
    origin: FigureSource,
    pub mean: Decimal,
    pub sd: Decimal,
    pub normal: Option<Normal>,
    landmarks: Landmarks,
}

#[derive(Debug)]
enum FigureSource {
    Exact(Arc<Distribution>),
    /// With the exact counts, once something has needed them.
    Bounded(Box<dyn Estimate>, Mutex<Option<Arc<Distribution>>>),
}

impl Summary {
    /// From the exact table if that is quick, or if the estimate would not be sharp.
    pub fn compute(dice: &Dice, progress: &Progress) -> Result<Self> {
        Self::exact_within(SECONDS_IN_A_FRAME, dice, progress)
    }

    /// From the exact table unless that passes a limit.
    pub fn as_exact_as_possible(dice: &Dice, progress: &Progress) -> Result<Self> {
        Self::exact_within(f64::INFINITY, dice, progress)
    }

    fn exact_within(seconds: f64, dice: &Dice, progress: &Progress) -> Result<Self> {
        let is_quick = estimated_seconds(dice).is_ok_and(|it| it <= seconds);
        if !is_quick && let Some(estimate) = estimate_of(dice) {
            if !estimate.is_sharp(progress)? {
                admit_table(dice).map_err(too_uneven)?;
                return Self::of_table(dice, progress);
            }
            let normal = Normal::fitted(&estimate, estimate.moments());
            let landmarks = estimate.landmarks(normal, progress)?;
            let origin = FigureSource::Bounded(estimate, Mutex::default());
            return Ok(Self::new(dice, origin, normal, landmarks));
        }
        Self::of_table(dice, progress)
    }

    fn of_table(dice: &Dice, progress: &Progress) -> Result<Self> {
        let distribution = Distribution::compute(dice, progress)?;
        let normal = Normal::fitted(&distribution.table, &distribution.moments)
            .filter(|_| !dice.scale().has_names());
        let landmarks = Landmarks::of(&distribution.table, normal);
        let origin = FigureSource::Exact(Arc::new(distribution));
        Ok(Self::new(dice, origin, normal, landmarks))
    }

    fn new(
        dice: &Dice,
        origin: FigureSource,
        normal: Option<Normal>,
        landmarks: Landmarks,
    ) -> Self {
        Self {
            dice: dice.clone(),
            mean: origin.moments().mean_as_decimal(),
            sd: origin.moments().sd(),
            origin,
            normal,
            landmarks,
        }
    }

    pub fn table(&self) -> &dyn Source {
        match &self.origin {
            FigureSource::Exact(distribution) => &distribution.table,
            FigureSource::Bounded(estimate, _) => estimate.as_ref(),
        }
    }

    pub fn moments(&self) -> &Moments {
        self.origin.moments()
    }

    /// The exact counts, if the figures come from them.
    pub fn exact(&self) -> Option<&Arc<Distribution>> {
        match &self.origin {
            FigureSource::Exact(distribution) => Some(distribution),
            FigureSource::Bounded(..) => None,
        }
    }

    /// The exact counts, which may have to be worked out, and may pass a limit.
    pub fn distribution(&self, progress: &Progress) -> Result<Arc<Distribution>> {
        let kept = match &self.origin {
            FigureSource::Exact(distribution) => return Ok(Arc::clone(distribution)),
            FigureSource::Bounded(_, kept) => kept,
        };

        // The lock is held meanwhile, so that a gigabyte is never worked out twice at once.
        let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
        let distribution = match kept.take() {
            Some(distribution) => distribution,
            None => Arc::new(Distribution::compute(&self.dice, progress)?),
        };
        Ok(Arc::clone(kept.insert(distribution)))
    }

    /// Whether every sum is known to have the same probability in both, whatever their totals.
    pub fn is_same_as(&self, other: &Self, progress: &Progress) -> Result<bool> {
        if let (Some(own), Some(others)) = (self.exact(), other.exact()) {
            return own.is_same_as(others, progress);
        }
        // Bounds can never show that two figures are equal, but being the same dice does.
        let is_sum = self.dice.is_plain_sum() && other.dice.is_plain_sum();
        let parts = |dice: &Dice| (Term::all(dice), dice.constant());
        Ok(is_sum && parts(&self.dice) == parts(&other.dice))
    }

    /// The normal curve's largest error over all at-most values.
    pub fn normal_error(&self) -> Option<String> {
        self.landmarks.normal_error.clone()
    }

    /// The most likely sums, ascending, if they are known.
    pub fn modes(&self) -> Option<&[i64]> {
        match &self.landmarks.modes {
            Landmark::Exactly(modes) => Some(modes),
            Landmark::Within(_) => None,
        }
    }

    /// The smallest mode, or a sum that cannot be told from it.
    pub fn peak(&self) -> i64 {
        match &self.landmarks.modes {
            Landmark::Exactly(modes) => modes[0],
            Landmark::Within(sums) => self.table().nearest(sums.start().midpoint(*sums.end())),
        }
    }

    pub fn all_sums_are_modes(&self) -> bool {
        self.modes().map(<[i64]>::len) == Some(self.table().len())
    }

    pub fn median_in_words(&self) -> String {
        match &self.landmarks.median {
            Landmark::Exactly(median) => self.table().amount(*median).to_string(),
            Landmark::Within(sums) => format!("somewhere from {}", self.stretch(sums)),
        }
    }

    /// `317 to 383`.
    pub fn middle_in_words(&self) -> String {
        match &self.landmarks.middle {
            Landmark::Exactly(sums) => self.stretch(sums),
            Landmark::Within(sums) => format!("within {}", self.stretch(sums)),
        }
    }

    fn stretch(&self, sums: &RangeInclusive<i64>) -> String {
        let [first, last] = [sums.start(), sums.end()].map(|sum| self.table().amount(*sum));
        format!("{first} to {last}")
    }

    /// `10, 11`, or a range or a number of them where there are many.
    pub fn modes_in_words(&self) -> String {
        let modes = match &self.landmarks.modes {
            Landmark::Exactly(modes) => modes,
            Landmark::Within(sums) => return format!("somewhere from {}", self.stretch(sums)),
        };
        if modes.len() <= MOST_MODES_LISTED {
            return joined(modes.iter().map(|it| self.table().amount(*it)), ", ");
        }

        let (first, last) = (modes[0], modes[modes.len() - 1]);
        let all_between_are_modes = self.table().indices(first, last).len() == modes.len();
        if all_between_are_modes {
            self.stretch(&(first..=last))
        } else {
            let noun = self.dice.value_name().noun;
            format!(
                "{} {noun}s from {}",
                grouped(modes.len()),
                self.stretch(&(first..=last))
            )
        }
    }
}

impl FigureSource {
    fn moments(&self) -> &Moments {
        match self {
            Self::Exact(distribution) => &distribution.moments,
            Self::Bounded(estimate, _) => estimate.moments(),
        }
    }
}

impl Distribution {
    /// Whether every sum has the same probability in both, whatever their totals.
    fn is_same_as(&self, other: &Self, progress: &Progress) -> Result<bool> {
        // Endless tables could differ where they are not listed.
        let looks_alike = self.table.rest().is_none()
            && self.table.len() == other.table.len()
            && self.moments.mean == other.moments.mean
            && self.moments.variance == other.moments.variance;
        if !looks_alike {
            return Ok(false);
        }

        // Cross-multiplying by the ratio in lowest terms keeps the products short.
        let ratio = Fraction::new(self.total().clone(), other.total().clone());
        for index in 0..self.table.len() {
            progress.check()?;

            let own_below = self.table.below(index) * ratio.denominator();
            let other_below = other.table.below(index) * ratio.magnitude();
            if self.table.sum(index) != other.table.sum(index) || own_below != other_below {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{seeded, small_dice};

    fn summary(notation: &str) -> Summary {
        Summary::compute(&notation.parse().unwrap(), &Progress::default()).unwrap()
    }

    fn are_the_same(one: &str, other: &str) -> bool {
        let one = summary(one);
        let other = summary(other);
        one.is_same_as(&other, &Progress::default()).unwrap()
    }

    #[test]
    fn statistics_of_classroom_dice() {
        let hundred = summary("100d6");
        assert_eq!(hundred.median_in_words(), "350");
        assert_eq!(hundred.middle_in_words(), "317 to 383");

        assert_eq!(summary("3d6").modes_in_words(), "10, 11");
    }

    #[test]
    fn sameness_ignores_the_totals() {
        assert!(are_the_same("d{1,2,2,3,3,4}+d{1,3,4,5,6,8}", "2d6"));
        assert!(are_the_same("d{1,1,2,2}", "d2"));
        assert!(!are_the_same("d{-3,0,3}", "d{-6:1,0:10,6:1}"));
    }

    proptest! {
           #![proptest_config(seeded(400))]

           #[test]
           fn modes_match_enumeration(expected in small_dice(true)) {
               let peak = expected.counts.values().max().unwrap();
               let mut modes = Vec::new();
               for (&sum, count) in &expected.counts {
                   if count == peak {
                       modes.push(sum);
                   }
               }

               let summary = summary(&expected.notation);
    prop_assert_eq!(summary.modes(), Some(&modes[..]));
           }
       }
}
