//! The modes, the quantiles and the normal curve's largest error, as closely as the bounds fix
//! them.

use std::ops::RangeInclusive;

use super::Transform;
use super::steps::RoughMoments;
use super::tilt::NORMAL_REACH;
use crate::distribution::Normal;
use crate::distribution::landmarks::{Landmark, Landmarks, TAIL_ONE_IN, error_digits};
use crate::error::Result;
use crate::number::estimate;
use crate::progress::Progress;

/// A search for a peak adds up no more waves than this, which takes about a second.
const MOST_WAVES_IN_A_SEARCH: usize = 10_000_000;

/// The normal curve's error is shown to three digits at most.
const ERROR_PRECISION: f64 = 1e-5;

/// Bounds on a function at a step.
#[derive(Clone, Copy)]
struct Point {
    step: i64,
    low: f64,
    high: f64,
}

/// Bounds on the highest value of a function, and on where it has that value.
struct Peak {
    low: f64,
    high: f64,
    steps: RangeInclusive<i64>,
}

impl Peak {
    fn in_digits(&self) -> String {
        let counts = (1..=error_digits(self.high)).rev();
        let mut texts = counts.map(|count| [self.low, self.high].map(|it| estimate(it, count)));
        match texts.find(|[low, high]| low == high) {
            Some([text, _]) => text,
            None => format!("< {}", estimate(2.0 * self.high, 1)),
        }
    }
}

impl Transform {
    pub(super) fn find_landmarks(
        &self,
        normal: Option<Normal>,
        progress: &Progress,
    ) -> Result<Landmarks> {
        let tail = 1.0 / f64::from(TAIL_ONE_IN);
        let (low, high) = (self.quantile(tail), self.quantile(1.0 - tail));
        let outer_ends = *low.start()..=*high.end();
        let median = match self.is_symmetric() {
            true => self.sum((self.len() - 1) / 2)..=self.sum((self.len() - 1) / 2),
            false => self.quantile(0.5),
        };

        let is_one_sum = |sums: &RangeInclusive<i64>| sums.start() == sums.end();
        Ok(Landmarks {
            modes: self.modes(progress)?,
            median: match is_one_sum(&median) {
                true => Landmark::Exactly(*median.start()),
                false => Landmark::Within(median),
            },
            middle: match is_one_sum(&low) && is_one_sum(&high) {
                true => Landmark::Exactly(outer_ends),
                false => Landmark::Within(outer_ends),
            },
            normal_error: match normal {
                Some(normal) => self.normal_error(normal, progress)?,
                None => None,
            },
        })
    }

    fn at_most(&self, step: i64) -> (f64, f64) {
        self.untilted.tilted_sum(i64::MIN, step)
    }

    /// From the first sum whose at-most value may reach `share` to the first that surely passes it.
    fn quantile(&self, share: f64) -> RangeInclusive<i64> {
        let at_most = |index| self.at_most(self.step(index));
        let may_reach = self.first_index(|index| at_most(index).1 >= share.next_down());
        let passes = self.first_index(|index| at_most(index).0 > share.next_up());
        self.sum(may_reach)..=self.sum(passes)
    }

    fn modes(&self, progress: &Progress) -> Result<Landmark<Vec<i64>>> {
        let centre = (self.len() - 1) / 2..self.len() / 2 + 1;
        let mut candidates = centre.clone();

        // Plain dice rise all the way to their centre, unless one die outreaches all the others.
        let last_step = self.step(self.len() - 1);
        let has_plateau = self.kinds().any(|kind| 2 * kind.die.highest() > last_step);
        if has_plateau || !self.has_only_plain_dice() {
            let exactly = |step| self.untilted.tilted_sum(step, step);
            let steps = match self.peak(exactly, 0.0, progress)? {
                Some(peak) => peak.steps,
                None => self.untilted.window.clone(),
            };
            let sum = |step: &i64| self.lowest() + step * self.spacing();
            candidates = self.indices(sum(steps.start()), sum(steps.end()));
        }

        let are_known = candidates.len() == 1 || (candidates == centre && self.is_symmetric());
        Ok(match are_known {
            true => Landmark::Exactly(candidates.map(|index| self.sum(index)).collect()),
            false => Landmark::Within(self.sum(candidates.start)..=self.sum(candidates.end - 1)),
        })
    }

    fn normal_error(&self, normal: Normal, progress: &Progress) -> Result<Option<String>> {
        // The curve's mean is a float, whose rounding moves the curve a little.
        let moments = RoughMoments::of(&self.from_below.kinds, 0.0);
        let rounding = 1e-15 * (1.0 + moments.mean / moments.sd());

        let gap = |step| {
            let curve = normal.up_to(self.lowest() + step * self.spacing());
            let (low, high) = self.at_most(step);
            let (least, most) = (low - curve - rounding, high - curve + rounding);
            (least.max(-most).max(0.0), most.max(-least))
        };
        let peak = self.peak(gap, ERROR_PRECISION, progress)?;
        Ok(peak.map(|peak| peak.in_digits()))
    }

    /// Of the size of a function that is made of the untilted waves and those of the normal curve.
    /// `None` if the search would take too long.
    ///
    /// By Bernstein's inequality such a function bends by at most its highest value times its
    /// highest frequency squared. So a block of steps whose ends are low cannot hold the peak, and
    /// the other blocks are halved until the height is known to within `precision` of itself.
    fn peak(
        &self,
        function: impl Fn(i64) -> (f64, f64),
        precision: f64,
        progress: &Progress,
    ) -> Result<Option<Peak>> {
        let Some(waves) = &self.untilted.waves else {
            return Ok(None);
        };
        let sd = RoughMoments::of(&self.from_below.kinds, 0.0).sd();
        let frequency = waves.highest_frequency().max(NORMAL_REACH / sd);
        let point = |step| {
            progress.check()?;
            let (low, high) = function(step);
            Ok(Point { step, low, high })
        };

        let (first, last) = self.untilted.window.clone().into_inner();
        let mut width: i64 = 1 << ((2.0 / frequency) as u64).max(1).ilog2();
        let grid = (first..last + 1 + width).step_by(width as usize);
        let most_points = MOST_WAVES_IN_A_SEARCH / (waves.len() + 1);
        let Some(mut points_left) = most_points.checked_sub(((last - first) / width) as usize)
        else {
            return Ok(None);
        };
        let points = grid.map(point).collect::<Result<Vec<Point>>>()?;
        let mut blocks: Vec<[Point; 2]> = points.windows(2).map(|it| [it[0], it[1]]).collect();

        loop {
            let ends = blocks.iter().flatten();
            let low = ends.clone().map(|it| it.low).fold(0.0, f64::max);
            let highest_end = ends.map(|it| it.high).fold(0.0, f64::max);

            // Between neighbouring steps there is no step to rise to.
            let rise = match width {
                1 => 0.0,
                _ => (frequency * width as f64).powi(2) / 8.0,
            };
            let high = highest_end / (1.0 - rise);
            blocks.retain(|[left, right]| left.high.max(right.high) + rise * high >= low);

            let enough = (precision * high).max((highest_end - low) / 4.0);
            if rise * high <= enough || blocks.len() > points_left {
                let may_be_peak = |it: &&Point| width > 1 || it.high >= low;
                let mut ends = blocks.iter().flatten().filter(may_be_peak);
                let first = ends.clone().next().map_or(first, |it| it.step);
                let last = ends.next_back().map_or(last, |it| it.step);
                let steps = first..=last;
                return Ok(Some(Peak { low, high, steps }));
            }

            points_left -= blocks.len();
            width /= 2;
            let mut halves = Vec::new();
            for [left, right] in blocks {
                let middle = point(left.step + width)?;
                halves.extend([[left, middle], [middle, right]]);
            }
            blocks = halves;
        }
    }
}
