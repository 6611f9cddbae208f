//! A scale of probabilities whose round numbers fall on evenly spaced rows.

use super::axes::RowMark;
use crate::chart::{round_steps, step_label};

/// A chart with fewer rows may have a mark on every one.
const FEWEST_ROWS_FOR_SPACED_MARKS: u16 = 9;
const MOST_ROWS_BETWEEN_MARKS: u16 = 12;
/// A scale with sparse marks is taken only if the others waste this much more of the height.
const PRICE_OF_SPARSE_MARKS: f64 = 1.25;
/// Smaller steps are written with an exponent, and not as percentages.
const SMALLEST_PERCENT_STEP: f64 = 1e-5;

#[derive(Clone, Copy)]
pub struct HeightScale {
    /// The probability at the top of the highest row.
    pub top: f64,
    rows: u16,
    step: f64,
    rows_per_step: u16,
}

impl HeightScale {
    /// The scale that holds `highest` in `rows` and wastes the fewest of them.
    pub fn holding(highest: f64, rows: u16) -> Self {
        let highest = highest.clamp(1e-200, 1.0);
        let without_marks = Self {
            top: highest,
            rows,
            step: highest,
            rows_per_step: u16::MAX,
        };

        round_steps(highest / 10.0)
            .take_while(|step| *step <= highest * 1.001)
            .filter_map(|step| Self::with_step(step, highest, rows))
            .min_by(|a, b| a.waste().total_cmp(&b.waste()))
            .unwrap_or(without_marks)
    }

    fn with_step(step: f64, highest: f64, rows: u16) -> Option<Self> {
        let rows_per_step = (step / highest * f64::from(rows) + 1e-9) as u16;
        let fewest = if rows < FEWEST_ROWS_FOR_SPACED_MARKS {
            1
        } else {
            2
        };
        if !(fewest..=rows).contains(&rows_per_step) {
            return None;
        }
        Some(Self {
            top: step * f64::from(rows) / f64::from(rows_per_step),
            rows,
            step,
            rows_per_step,
        })
    }

    fn waste(&self) -> f64 {
        let has_one_mark = self.rows_per_step > self.rows / 2;
        if has_one_mark || self.rows_per_step > MOST_ROWS_BETWEEN_MARKS {
            self.top * PRICE_OF_SPARSE_MARKS
        } else {
            self.top
        }
    }

    /// Each label stands in the row whose top edge has its value. The scale begins `headroom` rows
    /// below the top of the axis.
    pub fn marks(&self, headroom: u16) -> Vec<RowMark> {
        let mut marks = Vec::new();
        for multiple in 1..=self.rows / self.rows_per_step {
            let probability = f64::from(multiple) * self.step;
            if probability < 1.001 {
                marks.push(RowMark {
                    row: headroom + self.rows - multiple * self.rows_per_step,
                    label: self.label(probability),
                });
            }
        }
        marks
    }

    fn label(&self, probability: f64) -> String {
        if self.step < SMALLEST_PERCENT_STEP {
            format!("{probability:.1e}").replace(".0e", "e")
        } else {
            step_label(100.0 * probability, 100.0 * self.step) + "%"
        }
    }
}
