//! A scale of heights whose round numbers fall on evenly spaced rows.

use super::axes::RowMark;
use crate::chart::{round_steps, step_label};
use crate::tui::figures::Measure;

/// A chart with fewer rows may have a mark on every one.
const FEWEST_ROWS_FOR_SPACED_MARKS: u16 = 9;
const MOST_ROWS_BETWEEN_MARKS: u16 = 9;

// A scale with such a fault is taken only if the others waste this much more of the height.
const PRICE_OF_SPARSE_MARKS: f64 = 1.2;
const PRICE_OF_ONE_MARK: f64 = 3.0;
/// The steps between marks, within a power of ten, each with its price.
const STEPS: [(f64, f64); 5] = [(1.0, 1.0), (2.0, 1.0), (3.0, 1.12), (4.0, 1.12), (5.0, 1.0)];

#[derive(Clone, Copy)]
pub struct HeightScale {
    /// The height at the top of the highest row.
    pub top: f64,
    measure: Measure,
    rows: u16,
    step: f64,
    rows_per_step: u16,
}

impl HeightScale {
    pub fn unmarked(top: f64, measure: Measure, rows: u16) -> Self {
        Self {
            top,
            measure,
            rows,
            step: top,
            rows_per_step: u16::MAX,
        }
    }

    /// The scale that holds `highest` in `rows` and wastes the fewest of them, among those whose
    /// labels fit `label_room` if any do.
    pub fn holding(highest: f64, measure: Measure, rows: u16, label_room: usize) -> Self {
        let highest = match measure {
            Measure::Counts => highest.max(1.0),
            Measure::Probabilities => highest.clamp(1e-200, 1.0),
        };
        let without_marks = Self::unmarked(highest, measure, rows);

        let lowest_power = least_step(highest, measure).log10().floor();
        let mut priced = Vec::new();
        for power in [lowest_power, lowest_power + 1.0] {
            for (multiple, price) in STEPS {
                let scale = without_marks.with_step(multiple * 10f64.powf(power));
                priced.extend(scale.map(|scale| (scale, price * scale.waste())));
            }
        }
        if priced
            .iter()
            .any(|(scale, _)| scale.has_labels_within(label_room))
        {
            priced.retain(|(scale, _)| scale.has_labels_within(label_room));
        }
        let cheapest = priced.into_iter().min_by(|(_, a), (_, b)| a.total_cmp(b));
        cheapest.map_or(without_marks, |(scale, _)| scale)
    }

    /// A scale of counts on which each takes `rows_each`.
    pub fn of_bricks(rows: u16, rows_each: u16) -> Self {
        let step = match rows / rows_each {
            15.. => 5,
            4.. if rows_each < 3 => 2,
            _ => 1,
        };
        Self {
            top: f64::from(rows) / f64::from(rows_each),
            measure: Measure::Counts,
            rows,
            step: step.into(),
            rows_per_step: step * rows_each,
        }
    }

    /// The columns that the labels of a scale up to `highest` are likely to need.
    pub fn label_width(highest: f64, measure: Measure) -> usize {
        let step = round_steps(least_step(1.5 * highest, measure)).next();
        let step = step.unwrap_or(1.0);
        label((1.2 * highest).max(step), step, measure).len()
    }

    fn with_step(self, step: f64) -> Option<Self> {
        let rows = f64::from(self.rows);
        let rows_per_step = (step / self.top * rows + 1e-9) as u16;
        let fewest = if self.rows < FEWEST_ROWS_FOR_SPACED_MARKS {
            1
        } else {
            2
        };
        (fewest..=self.rows).contains(&rows_per_step).then(|| Self {
            top: step * rows / f64::from(rows_per_step),
            step,
            rows_per_step,
            ..self
        })
    }

    fn has_labels_within(&self, room: usize) -> bool {
        self.values()
            .all(|value| label(value, self.step, self.measure).len() <= room)
    }

    fn waste(&self) -> f64 {
        if self.values().count() < 2 {
            self.top * PRICE_OF_ONE_MARK
        } else if self.rows_per_step > MOST_ROWS_BETWEEN_MARKS {
            self.top * PRICE_OF_SPARSE_MARKS
        } else {
            self.top
        }
    }

    /// Those that get a mark, from the first above 0.
    fn values(&self) -> impl Iterator<Item = f64> {
        let multiples = 1..=self.rows / self.rows_per_step;
        multiples
            .map(|multiple| f64::from(multiple) * self.step)
            .filter(|value| self.measure == Measure::Counts || *value < 1.001)
    }

    /// The scale begins `headroom` rows below the top of the axis.
    pub fn marks(&self, headroom: u16) -> Vec<RowMark> {
        let bottom = headroom + self.rows;
        let mut marks = vec![RowMark {
            row: bottom,
            label: "0".into(),
        }];
        // Labels on every row would run together, so every other one goes if two are then left.
        let is_crowded = self.rows_per_step == 1 && self.values().count() >= 4;
        let skipped = usize::from(is_crowded);
        let all = (1..).zip(self.values());
        for (multiple, value) in all.skip(skipped).step_by(1 + skipped) {
            marks.push(RowMark {
                row: bottom - multiple * self.rows_per_step,
                label: label(value, self.step, self.measure),
            });
        }
        marks
    }
}

fn least_step(highest: f64, measure: Measure) -> f64 {
    match measure {
        Measure::Counts => (highest / 10.0).max(1.0),
        Measure::Probabilities => highest / 10.0,
    }
}

fn label(value: f64, step: f64, measure: Measure) -> String {
    match measure {
        Measure::Counts => step_label(value, step),
        Measure::Probabilities => step_label(100.0 * value, 100.0 * step) + "%",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_labels_of_a_tall_scale_fit_the_room_that_was_left_for_them() {
        for hundred_thousandths in 100..1000 {
            let highest = f64::from(hundred_thousandths) / 1e5;
            let room = HeightScale::label_width(highest, Measure::Probabilities);
            let marks = HeightScale::holding(highest, Measure::Probabilities, 16, room).marks(0);
            assert!(marks.len() > 1, "{highest}");
            assert!(
                marks.iter().all(|mark| mark.label.len() <= room),
                "{highest}"
            );
        }
    }

    #[test]
    fn even_a_short_scale_has_two_marks_above_zero_and_holds_its_bars() {
        for rows in 2..40 {
            for thousandths in 1..=1000 {
                let highest = f64::from(thousandths) / 1000.0;
                let scale = HeightScale::holding(highest, Measure::Probabilities, rows, usize::MAX);

                assert!(scale.marks(0).len() > 2, "{highest} in {rows} rows");
                assert!(scale.top > 0.999 * highest);
            }
        }
    }
}
