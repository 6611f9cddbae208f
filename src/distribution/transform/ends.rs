//! The first steps of dice that are all alike, by a recurrence in floats.
//!
//! Near an end, dice such as `d{1,5,10}` have sums that are far rarer than their neighbours under
//! every tilt. But there the recurrence for a power has no negative term, so nothing cancels, and
//! floats keep their digits. With `a(j)` for the weight of the face `j`,
//!
//! `k·a(0)·c(k) = Σ ((n + 1)·j - k) · a(j) · c(k - j)`.

use super::steps::LikeDice;
use crate::number::{Bounds, ratio_to_f64};

/// With these, all the cells take a few megabytes and a few milliseconds.
const MOST_CELLS: i64 = 250_000;
const MOST_TERMS: i64 = 2_000_000;
const MOST_FACES: u64 = 256;

/// A weight beyond this many times another could overflow a term.
const LARGEST_RATIO: f64 = 1e250;

/// In a term, and in dividing their sum. Each face adds one more.
const ROUNDINGS_IN_A_CELL: f64 = 8.0;

#[derive(Debug)]
pub(super) struct FirstSteps {
    dice: i64,
    /// Each face but the lowest, with its weight as a multiple of the lowest's.
    faces: Vec<(i64, f64)>,
    last_step: i64,
    chance_of_lowest: Bounds,
    /// So far. Each is a multiple of the first.
    cells: Vec<StepCounts>,
}

#[derive(Clone, Copy, Debug)]
struct StepCounts {
    count: Wide,
    running_total: Wide,
}

/// `mantissa · 2^exponent`, which may be far beyond the range of a double.
#[derive(Clone, Copy, Debug)]
struct Wide {
    mantissa: f64,
    exponent: i32,
}

impl FirstSteps {
    /// `None` for several kinds of dice, or for too many faces.
    pub fn of(kinds: &[LikeDice]) -> Option<Self> {
        let [LikeDice { count, die, .. }] = kinds else {
            return None;
        };
        if die.face_count() > MOST_FACES {
            return None;
        }

        let lowest_weight = &die.runs()[0].weight;
        let relative = |(face, weight)| (face, ratio_to_f64(weight, lowest_weight));
        let faces: Vec<(i64, f64)> = die.faces().skip(1).map(relative).collect();
        let ratios = 1.0 / LARGEST_RATIO..LARGEST_RATIO;
        if !faces.iter().all(|(_, weight)| ratios.contains(weight)) {
            return None;
        }

        let dice = *count as i64;
        let last_with_no_negative_term = (dice + 1) * faces[0].0;
        let last_affordable = MOST_CELLS.min(MOST_TERMS / faces.len() as i64);
        let of_one_die = Bounds::around(lowest_weight).over(&Bounds::around(&die.total()));
        let one = Wide::new(1.0, 0);
        Some(Self {
            dice,
            faces,
            last_step: last_with_no_negative_term.min(last_affordable),
            chance_of_lowest: of_one_die.pow(*count),
            cells: vec![StepCounts {
                count: one,
                running_total: one,
            }],
        })
    }

    /// That of the steps from `first` to `last`. `None` if they lie too far from the end.
    pub fn chance(&mut self, first: i64, last: i64) -> Option<Bounds> {
        if last > self.last_step {
            return None;
        }
        while self.cells.len() as i64 <= last {
            self.cells.push(self.next_cell());
        }

        let cells = &self.cells[first as usize..=last as usize];
        let count = match first {
            0 => self.cells[last as usize].running_total,
            _ => cells.iter().fold(Wide::ZERO, |sum, it| sum.plus(it.count)),
        };

        // A cell inherits the largest relative error of those that it adds up, and has its own too.
        let roundings = (last + 1) as f64 * (ROUNDINGS_IN_A_CELL + self.faces.len() as f64);
        let doubt = count.mantissa * roundings * f64::EPSILON;
        let multiple = Bounds::between(count.mantissa - doubt, count.mantissa + doubt);
        let multiple = multiple.times_power_of_two(count.exponent.into());
        Some(multiple.times(&self.chance_of_lowest))
    }

    fn next_cell(&self) -> StepCounts {
        let step = self.cells.len() as i64;
        let mut count = Wide::ZERO;
        for &(face, weight) in self.faces.iter().take_while(|(face, _)| *face <= step) {
            let earlier = self.cells[(step - face) as usize].count;
            let factor = ((self.dice + 1) * face - step) as f64 * weight / step as f64;
            count = count.plus(Wide::new(factor * earlier.mantissa, earlier.exponent));
        }

        let so_far = self.cells[self.cells.len() - 1].running_total;
        StepCounts {
            count,
            running_total: so_far.plus(count),
        }
    }
}

impl Wide {
    const ZERO: Self = Self {
        mantissa: 0.0,
        exponent: i32::MIN / 2,
    };

    fn new(number: f64, exponent: i32) -> Self {
        if number == 0.0 {
            return Self::ZERO;
        }
        let (mantissa, own_exponent) = libm::frexp(number);
        let exponent = exponent + own_exponent;
        Self { mantissa, exponent }
    }

    fn plus(self, other: Self) -> Self {
        let exponent = self.exponent.max(other.exponent);
        let scaled = |it: Self| libm::scalbn(it.mantissa, it.exponent - exponent);
        Self::new(scaled(self) + scaled(other), exponent)
    }
}
